// Taking hit points from cells and characters, and reporting what was mined.
#include "bodies/body.h"
#include "combat/attack.h"

#include <float.h>

// A hit that takes this many steps of life is rounded up, so that a known number of them destroys
// a cell. Less is rounded at random, so that many light hits add up to the right sum.
enum { HEAVY_WEAR = 16 };

// Debris flies off at up to this speed, in 256ths of a cell a tick.
enum { DEBRIS_SPEED = 3 * FLY_CELL / 2 };

bool ash_hit_meets(const ash_hit *hit, int x, int y) {
    const int rank = grid_rank_or_edge(hit->combat->env->grid, x, y);
    if (rank == RANK_ANCHOR && hit->combat->env->endless)
        return grid_contains(hit->combat->env->grid, x, y);
    if (rank != RANK_BODY) return rank >= RANK_POWDER;
    const ash_rigid *body = ash_bodies_at(hit->combat->bodies, x, y);
    return body && MASKS_MATCH(*hit->attack, body->state.traits);
}

double ash_hit_points_at(const ash_env *env, int x, int y) {
    if (!grid_contains(env->grid, x, y)) return INFINITY;
    const ptrdiff_t at = grid_index(env->grid, x, y);
    const ash_material_props *props = &env->materials->properties[grid_material(env->grid, at)];
    if (!props->toughness || !props->life || props->copies) return INFINITY;
    return (double)props->toughness * env->grid->plane[PLANE_LIFE][at] / props->life;
}

// Adds to the hit's event for this material, whose place is the mean of its cells'.
static void report_mined(const ash_hit *hit, ash_material material, int64_t cells, ash_point at) {
    ash_event_list *const events = hit->combat->env->events;
    for (size_t i = events->count; i-- > hit->first_event;) {
        ash_event *const event = &events->items[i];
        if (event->kind != ASH_EVENT_MINED || event->material != material) continue;
        if (event->amount + (double)cells > 1 << FLT_MANT_DIG) break; // A float would lose count.
        event->amount += (float)cells;
        event->x += ((float)at.x - event->x) * (float)cells / event->amount;
        event->y += ((float)at.y - event->y) * (float)cells / event->amount;
        return;
    }
    PUSH(hit->combat, events,
         (ash_event){.kind = ASH_EVENT_MINED,
                     .cause = hit->cause,
                     .subject = hit->shot,
                     .other = hit->attacker,
                     .user = hit->user,
                     .x = (float)at.x,
                     .y = (float)at.y,
                     .amount = (float)cells,
                     .material = material});
}

static void scatter_debris(ash_combat *combat, ash_grid_cell cell, int x, int y, ash_rng *rng) {
    const ash_materials *materials = combat->env->materials;
    const ash_material debris = outcome_pick(&cell_props(combat->bodies, cell)->blast.debris, rng);
    if (debris == ASH_AIR) return;
    if (debris != cell_material(cell)) {
        const int start = materials->properties[debris].heat.start;
        cell = cell_with_heat(cell_make(materials, debris, rng), start ? start : cell_heat(cell));
    }
    if (cell_rank(cell) >= RANK_BODY) cell = ash_rubble_of(combat->bodies, cell);
    const int vx = rng_within(rng, DEBRIS_SPEED);
    const int vy = -rng_below(rng, DEBRIS_SPEED);
    PUSH(combat, combat->env->flight, flyer_make(cell, x, y, vx, vy));
}

static void destroy(const ash_hit *hit, ash_grid_cell cell, int x, int y, ash_rng *rng) {
    ash_combat *const combat = hit->combat;
    grid_set(combat->env->grid, x, y, (ash_grid_cell){{0}});
    if (combat->collapse)
        ash_bodies_note_edits(combat->bodies, edit_between(cell_rank(cell), RANK_AIR), x, y, 1);
    if (hit->attack->debris) {
        scatter_debris(combat, cell, x, y, rng);
    } else if (cell_rank(cell) != RANK_BODY) {
        report_mined(hit, cell_material(cell), 1, middle_of(x, y));
    }
}

void ash_hit_cell(ash_hit *hit, int x, int y, double damage) {
    const ash_env *env = hit->combat->env;
    const double left = ash_hit_points_at(env, x, y);
    if (damage <= 0 || isinf(left)) return;
    ash_grid_cell cell = grid_get(env->grid, grid_index(env->grid, x, y));
    if (cell_rank(cell) == RANK_BODY) hit->body_cells = bounds_with(hit->body_cells, x, y);
    ash_rng rng = {grid_random_at(env->grid, env->key + hit->shot, x, y)};
    rng_next(&rng); // The first roll was for the density.
    int life = 0;
    if (damage < left) {
        life = cell.plane[PLANE_LIFE];
        const double wear = life * damage / left;
        life = wear >= HEAVY_WEAR ? max_int(life - (int)ceil(wear - 1e-9), 1)
                                  : life - rng_round(&rng, (uint32_t)(wear * 65536));
    }
    if (life <= 0) {
        destroy(hit, cell, x, y, &rng);
        return;
    }
    cell.plane[PLANE_LIFE] = (uint8_t)life;
    grid_set(env->grid, x, y, cell);
}

// A turned body shows some cells twice and some not at all, so bodies count their own losses.
void ash_hit_finish(ash_hit *hit) {
    ash_combat *const combat = hit->combat;
    ash_bodies *const bodies = combat->bodies;
    const ash_bounds worn = hit->body_cells;
    if (bounds_are_empty(worn)) return;
    hit->body_cells = NO_BOUNDS;
    const int materials = combat->env->materials->count;
    const bool counts = !hit->attack->debris && RENEW(combat, &combat->body_losses, materials);
    const size_t first = combat->env->events->count;
    bodies->lost.total = 0;
    bodies->lost.counts = counts ? combat->body_losses.items : NULL;
    ash_bodies_read_back(bodies, worn, hit->cause);
    bodies->lost.counts = NULL;
    events_blame(combat->env, first, hit->shot);
    const ash_point middle = {(worn.left + worn.right + 1) / 2.0,
                              (worn.top + worn.bottom + 1) / 2.0};
    for (int material = 0; counts && bodies->lost.total && material < materials; material++) {
        int64_t *const cells = &combat->body_losses.items[material];
        if (*cells) report_mined(hit, (ash_material)material, *cells, middle);
        *cells = 0;
    }
}

void ash_hit_actor(const ash_hit *hit, ash_actor *actor, ash_point way) {
    const ash_env *env = hit->combat->env;
    const size_t first = env->events->count;
    ash_actor_hurt(hit->combat->characters, actor, hit->attack->damage, hit->cause);
    events_blame(env, first, hit->shot);
    if (hit->attack->knockback == 0 || length_of(way) == 0) return;
    const double speed = knockback_speed(hit->attack, actor_mass(actor));
    ash_actor_push(actor, times(way, speed / length_of(way)));
}

// An endless world may carry a command out on several grids in turn. A character is hit on the one
// that has the first cell which it shares with the shape.
static bool shape_meets(const ash_combat *combat, const ash_shape *shape, ash_bounds box) {
    box = bounds_shared(box, ash_shape_bounds(shape));
    for (int y = box.top; y <= box.bottom && box.left <= box.right; y++) {
        const ash_run run = shape_row_within(shape, box, y);
        for (int x = run.first; x <= run.last; x++)
            if (!shape_has_gap_at(shape, x, y))
                return !combat->env->endless || grid_contains(combat->env->grid, x, y);
    }
    return false;
}

static void damage_cells(ash_hit *hit, const ash_command *command) {
    const ash_env *env = hit->combat->env;
    const ash_shape *shape = &command->shape;
    const ash_bounds box = bounds_shared(ash_shape_bounds(shape), grid_bounds(env->grid));
    const ash_chance density = (ash_chance)(command->density * (float)ASH_CERTAIN);
    for (int y = box.bottom; y >= box.top && box.left <= box.right; y--) {
        const ash_columns occupied = ash_chunks_occupied(&env->grid->chunks, y / CHUNK_HEIGHT);
        const ash_run run = shape_row_within(shape, box, y);
        for (int x = run.first; x <= run.last; x++) {
            if (!columns_has(&occupied, x / CHUNK_WIDTH)) {
                x |= CHUNK_WIDTH - 1;
            } else if (!shape_has_gap_at(shape, x, y) && ash_hit_meets(hit, x, y) &&
                       rng_chance(&(ash_rng){grid_random_at(env->grid, env->key, x, y)}, density)) {
                ash_hit_cell(hit, x, y, command->attack.damage);
            }
        }
    }
    ash_hit_finish(hit);
}

void ash_combat_damage(ash_combat *combat, const ash_command *command) {
    const ash_actor *attacker =
        ash_characters_referred_to(combat->characters, &command->character.target);
    ash_hit hit = {.combat = combat,
                   .attack = &command->attack,
                   .cause = command->attack.cause ? command->attack.cause : ASH_CAUSE_COMMAND,
                   .attacker = attacker ? actor_handle(combat->characters, attacker) : 0,
                   .first_event = combat->env->events->count,
                   .body_cells = NO_BOUNDS};
    damage_cells(&hit, command);
    const ash_bounds box = ash_shape_bounds(&command->shape);
    const ash_point middle = {(box.left + box.right + 1) / 2.0, (box.top + box.bottom + 1) / 2.0};
    EACH_ACTOR(actor, combat->characters) {
        if (actor == attacker || actor->health <= 0 ||
            !MASKS_MATCH(command->attack, actor->traits) ||
            !shape_meets(combat, &command->shape, actor_box(actor)))
            continue;
        const ash_point from = attacker ? actor_middle(attacker) : middle;
        ash_hit_actor(&hit, actor, minus(actor_middle(actor), from));
    }
}
