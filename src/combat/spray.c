// Cells in flight that hit a character. Each lands just inside its box, and from then on burns,
// corrodes or coats it as any cell of the grid does.
#include "combat/attack.h"

#include <stdlib.h>

// The share of a cell's momentum that a character takes. With all of it, rain would be a burden.
static const double MOMENTUM_SHARE = 0.05;

enum { LANDING_WORK = 64 };

// The character that a flyer enters in this tick before it meets any matter, or NULL. It passes out
// of one that it starts in, such as the one that threw it.
static ash_actor *find_victim(const ash_grid *grid, const ash_targets *targets, ash_point from,
                              ash_point move, int cell[2]) {
    const ash_bounds swept = move_bounds(from, move);
    ash_actor *victim = NULL;
    double earliest = INFINITY;
    EACH_TARGET(actor, targets, ash_targets_near(targets, swept)) {
        const ash_bounds box = actor_box(actor);
        if (actor_waits(targets->characters, actor) || !bounds_meet(box, swept) ||
            bounds_hold(box, floor_int(from.x), floor_int(from.y)))
            continue;
        ash_cell_walk walk = walk_begin(from, move);
        for (int axis; (axis = walk_axis(&walk)) >= 0 && walk.next[axis] < earliest;) {
            const double fraction = walk.next[axis];
            walk_step(&walk, axis);
            const int x = walk.cell[0], y = walk.cell[1];
            if (!grid_contains(grid, x, y)) break;
            // Matter that has just landed in the box must not shield it from what follows.
            const bool inside = bounds_hold(box, x, y);
            if (grid_rank(grid, grid_index(grid, x, y)) > (inside ? RANK_BODY - 1 : RANK_AIR))
                break;
            if (!inside) continue;
            victim = actor, earliest = fraction;
            cell[0] = x, cell[1] = y;
        }
    }
    return victim;
}

// True if the flyer has landed, and leaves the list.
static bool hit(const ash_env *env, const ash_targets *targets, ash_flyer *flyer, size_t index) {
    const ash_point from = times((ash_point){flyer->x, flyer->y}, 1.0 / FLY_CELL);
    const int pull = cell_rank(flyer->cell) > RANK_AIR ? FLY_GRAVITY : 0;
    const ash_point move = times((ash_point){flyer->vx, flyer->vy + pull}, 1.0 / FLY_CELL);
    int cell[2] = {0, 0};
    ash_actor *const victim = find_victim(env->grid, targets, from, move, cell);
    if (!victim) return false;
    const double mass = env->materials->properties[cell_material(flyer->cell)].body.mass;
    const double push =
        move.x * min_real(mass * MOMENTUM_SHARE / actor_mass(victim), MOMENTUM_SHARE);
    ash_actor_push(victim, (ash_point){push, 0});
    *flyer = flyer_make(flyer->cell, cell[0], cell[1], 0, 0);
    return ash_flyer_land(flyer, env->grid, &(ash_rng){random_mix(env->key, index)},
                          &(int){LANDING_WORK});
}

// This rules nearly all flyers out, so it is kept to a few integer steps.
static bool may_hit(const ash_flyer *flyer, ash_bounds all) {
    const int reach = ((abs(flyer->vx) + abs(flyer->vy)) >> FLY_SHIFT) + 2;
    const int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    return (x + reach >= all.left) & (x - reach <= all.right) & (y + reach >= all.top) &
               (y - reach <= all.bottom) &&
           (flyer->vx || flyer->vy);
}

void ash_sprays_hit(ash_combat *combat, const ash_targets *targets) {
    ash_flight *const flight = combat->env->flight;
    ash_flyer *const flyers = flight->items;
    const size_t count = flight->count;
    const ash_bounds all = targets->all;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (may_hit(&flyers[i], all) && hit(combat->env, targets, &flyers[i], i)) continue;
        if (kept != i) flyers[kept] = flyers[i];
        kept++;
    }
    flight->count = kept;
}
