// What lightning does where it strikes. electricity/lightning.c finds its path.
#include "electricity/arcs.h"
#include "world/electricity.h"
#include "world/light_calls.h"

// Hot enough to fuse sand, and not to melt stone.
static const float BOLT_CELSIUS = 1100;

static const double BOLT_HURT = 60; // Hit points, to a character within BOLT_REACH of the strike.
enum { BOLT_REACH = 4 };

// A bolt's root, in cells. It goes on through powder, and a little way into anything else.
enum { ROOT_LENGTH = 22, ROOT_THICK = 9, ROOT_COST_OF_OTHER = 7 };

static void apply_around(const ash_call *call, ash_command_kind kind, ash_offset at, int radius) {
    ash_command part = ash_default_command(kind, ash_circle(at.x, at.y, radius));
    part.temperature = BOLT_CELSIUS;
    ash_command_types[kind].apply(&(ash_call){call->world, &part, call->made, call->error});
}

// Follows the bolt into the ground. It ends at a solid conductor, which takes the current unharmed.
static void take_root(const ash_call *call, ash_offset at, int length, ash_rng *rng) {
    const ash_grid *grid = &call->world->grid;
    const int lean = rng_within(rng, 1);
    while (length > 0 && grid_contains(grid, at.x, at.y)) {
        const ptrdiff_t index = grid_index(grid, at.x, at.y);
        const int rank = grid_rank(grid, index);
        const ash_material_props *props =
            &call->world->materials->properties[grid_material(grid, index)];
        if (props->electric.on) ash_add_arc(&call->world->circuits, at, at, BOLT_TICKS);
        if (rank == RANK_AIR || !props->heat.conducts || (props->electric.on && rank >= RANK_BODY))
            return;
        if (props->tag & TAG_FUEL) apply_around(call, ASH_COMMAND_IGNITE, at, 1);
        // Liquid boils only where it is struck, so that the rest of it takes the current.
        if (!rank_is_liquid(rank) || length == ROOT_LENGTH)
            apply_around(call, ASH_COMMAND_SET_TEMPERATURE, at, 0);
        const bool is_powder = rank_phase(rank) == ASH_POWDER;
        length -= is_powder ? 1 : ROOT_COST_OF_OTHER;
        const int side = rng_below(rng, 3) ? 0 : lean ? lean : rng_within(rng, 1);
        if (is_powder && length > ROOT_LENGTH - ROOT_THICK)
            take_root(call, (ash_offset){at.x + (rng_below(rng, 2) ? 1 : -1), at.y},
                      rng_below(rng, 4) ? 1 : length / 2, rng);
        at = (ash_offset){at.x + (is_powder ? side : 0), at.y + !(is_powder && side)};
    }
}

static void strike_characters(ash_world *world, ash_offset at) {
    EACH_ACTOR(actor, &world->characters) {
        if (bounds_hold(bounds_grown(actor_box(actor), BOLT_REACH), at.x, at.y))
            ash_actor_hurt(&world->characters, actor, BOLT_HURT, ASH_CAUSE_SHOCK);
    }
}

// In the dark, a bolt lights the land from halfway down.
static void flash(ash_world *world, ash_offset from, ash_offset to) {
    const ash_flash light = {.at = middle_of((from.x + to.x) / 2, (from.y + to.y) / 2),
                             .ticks = BOLT_TICKS,
                             .reach = ASH_MAX_LIGHT_REACH,
                             .color = {44, 52, 84, 255}};
    world->env.out_of_memory |= !ash_world_flash(world, light);
}

// A random cell of the part of the shape that is in the world. False if there is none.
static bool pick_start(const ash_call *call, ash_rng *rng, ash_offset *start) {
    const ash_bounds box = world_part_of(call->world, &call->command->shape);
    if (bounds_are_empty(box)) return false;
    start->y = box.top + rng_below(rng, bounds_rows(box));
    const ash_run row = shape_row_within(&call->command->shape, box, start->y);
    start->x = row.first + rng_below(rng, max_int(row.last - row.first + 1, 1));
    return row.first <= row.last;
}

ash_status ash_apply_lightning(const ash_call *call) {
    ash_world *const world = call->world;
    ash_rng rng = {world_command_key(world)};
    ash_offset start;
    if (!rng_chance(&rng, (ash_chance)(call->command->density * (float)ASH_CERTAIN)) ||
        !pick_start(call, &rng, &start))
        return ASH_OK;
    const size_t first = world->discharges.sparks.count;
    const ash_strike strike = ash_trace_bolt(&world->circuits, start, &rng);
    ash_sparks_ignite(&world->circuits, first);
    ash_bodies_read_back(&world->bodies, world_bounds(world), ASH_CAUSE_COMMAND);
    PUSH(&world->circuits, &world->next_events,
         (ash_event){.kind = ASH_EVENT_LIGHTNING,
                     .cause = ASH_CAUSE_COMMAND,
                     .x = (float)strike.at.x + 0.5f,
                     .y = (float)strike.at.y + 0.5f});
    flash(world, start, strike.at);
    if (!strike.landed) return ASH_OK;
    strike_characters(world, strike.at);
    take_root(call, strike.at, ROOT_LENGTH, &rng);
    return ASH_OK;
}

int ash_lightning_heat_flags(const ash_call *call) {
    (void)call;
    return HEAT_FLAG_SOURCE | HEAT_FLAG_ELECTRIC;
}
