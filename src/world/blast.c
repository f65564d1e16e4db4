#include "world/blast.h"

#include "base/error.h"
#include "bodies/marks.h"
#include "rules/marks.h"
#include "world/flow.h"
#include "world/light_calls.h"

// The budget for one tick's blasts, in cells that they may cover. Explosives past it stay alight,
// and go off later.
enum { WORK_A_TICK = 40000, WORK_TO_FIND = CHARGE_SIDE * CHARGE_SIDE };

static void note_edits(ash_world *world, const ash_wave *wave) {
    for (int y = wave->box.top; y <= wave->box.bottom; y++) {
        for (int x = wave->box.left; x <= wave->box.right; x++) {
            const float outcome = *wave_cell(wave, x, y);
            if (outcome == WAVE_BROKE || outcome == WAVE_BROKE_ANCHOR)
                ash_bodies_note_edits(&world->bodies,
                                      outcome == WAVE_BROKE ? EDIT_REMOVED : EDIT_SUPPORT_REMOVED,
                                      x, y, 1);
        }
    }
}

// `charge` is NULL for a command.
static void remove_explosives(ash_world *world, const ash_charge *charge) {
    for (int i = 0; charge && i < charge->count; i++) {
        const ash_coord cell = charge->cells[i];
        const int rank = grid_rank(&world->grid, grid_index(&world->grid, cell.x, cell.y));
        if (world->def.collapse)
            ash_bodies_note_edits(&world->bodies, edit_between(rank, RANK_AIR), cell.x, cell.y, 1);
        grid_set(&world->grid, cell.x, cell.y, (ash_grid_cell){{0}});
    }
}

static bool flash(ash_world *world, ash_blast_def def) {
    return ash_world_flash(world, (ash_flash){.at = middle_of(def.x, def.y),
                                              .ticks = 12 + min_int((int)def.radius / 2, 18),
                                              .reach = fminf(60 + 5 * def.radius, 240),
                                              .color = {255, 214, 160, 255}});
}

static bool explode(ash_world *world, ash_blast_def def, const ash_charge *charge, uint64_t key) {
    const ash_allocator *allocator = &world->def.allocator;
    if (!ASH_RESERVE(allocator, &world->next_events, 1)) return false;
    remove_explosives(world, charge);
    ash_wave wave;
    const bool ready = ash_wave_spread(&wave, def, &world->grid, world->materials, allocator) &&
                       ASH_RESERVE(allocator, &world->flight, wave.struck) &&
                       ash_world_gust(world, &wave, key) && flash(world, def);
    if (ready) {
        world->next_events.items[world->next_events.count++] =
            (ash_event){.kind = ASH_EVENT_BLAST,
                        .cause = charge ? ASH_CAUSE_FIRE : ASH_CAUSE_COMMAND,
                        .x = (float)def.x + 0.5f,
                        .y = (float)def.y + 0.5f,
                        .amount = def.radius};
        ash_bodies_apply_blast(&world->bodies, &wave, world->def.collapse, key);
        ash_characters_apply_blast(&world->characters, &wave);
        ash_wave_strike(&wave, &world->grid, world->materials, &world->flight, key);
        ash_scorch_blast(&wave, &world->grid, key);
        ash_bodies_take_marks(&world->bodies);
        if (world->def.collapse) note_edits(world, &wave);
    }
    ash_release(allocator, wave.reach);
    const ash_bounds touched = bounds_grown(wave.box, CHARGE_SIDE);
    ash_bodies_read_back(&world->bodies, touched, ASH_CAUSE_BLAST);
    return ready;
}

bool ash_world_explode(ash_world *world, ash_blast_def def, uint64_t key) {
    return explode(world, def, NULL, key);
}

ash_status ash_apply_blast(const ash_call *call) {
    ash_world *const world = call->world;
    const ash_command *command = call->command;
    const ash_shape *circle = &command->shape;
    if (!grid_contains(&world->grid, circle->x, circle->y) || !circle->radius ||
        command->power == 0)
        return ASH_OK;
    const ash_blast_def def = {circle->x, circle->y, (float)circle->radius, command->power};
    return explode(world, def, NULL, world_command_key(world)) ? ASH_OK
                                                               : ash_fail_memory(call->error);
}

static int area_of(ash_blast_def def) {
    return (int)(4 * def.radius * def.radius);
}

bool ash_world_detonate(ash_world *world) {
    const ash_rules *rules = &world->rules;
    const ash_band_range range = ash_chunks_awake_range(&world->grid.chunks);
    const uint64_t key = random_mix(world_tick_key(world), FOR_BLASTS);
    bool whole = true;
    int work = 0;
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const noted = &rules->bands[band];
        for (int i = 0; i < noted->spent_count && work < WORK_A_TICK; i++) {
            ash_charge charge;
            work += WORK_TO_FIND;
            if (!ash_charge_find(&charge, &world->grid, world->materials, noted->spent[i]))
                continue;
            work += area_of(charge.blast);
            whole &= explode(world, charge.blast, &charge, random_mix(key, (uint64_t)work));
        }
        noted->spent_count = 0;
    }
    return whole;
}
