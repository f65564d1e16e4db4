// The steps that damage, shots and sprays share. Positions are the grid's.
#pragma once

#include "combat/combat.h"

// One damage command, or one shot in one tick.
typedef struct ash_hit {
    ash_combat *combat;
    const ash_attack *attack;
    ash_cause cause;
    ash_shot shot; // 0 for a command.
    uint64_t user;
    ash_character attacker;
    size_t first_event;    // Its ASH_EVENT_MINED events are here or later.
    ash_bounds body_cells; // Around the cells of bodies that it has worn, and not yet read back.
} ash_hit;

// Whether a cell in the grid is powder or a solid that the attack's masks do not pass through.
bool ash_hit_meets(const ash_hit *hit, int x, int y);

// The hit points that a cell has left; infinite if it cannot be damaged.
double ash_hit_points_at(const ash_env *env, int x, int y);

// Takes hit points from a cell that the attack meets. ash_hit_finish must follow.
void ash_hit_cell(ash_hit *hit, int x, int y, double damage);
void ash_hit_finish(ash_hit *hit);

// Hurts a character, and knocks it along `way`, whose length does not matter.
void ash_hit_actor(const ash_hit *hit, ash_actor *actor, ash_point way);

// What is lighter than a character of the default size is knocked faster, up to twice as fast.
static inline double knockback_speed(const ash_attack *attack, double mass) {
    return attack->knockback * min_real(28.8 / mass, 2);
}

// Ends a shot at a place. The caller takes it off the list.
void ash_shot_end(ash_combat *combat, const ash_projectile *shot, ash_point at, ash_cause cause,
                  bool bursts);

// A new cell of the matter that a shot carries, with a solid as a crumb.
ash_grid_cell ash_shot_matter(const ash_combat *combat, const ash_projectile *shot,
                              ash_material material, ash_rng *rng);

// Where the living characters are: for each tile, a bit for each slot, modulo 64. The tiles wrap
// around, so that a world of any size needs only these.
enum { TARGET_TILE_SHIFT = 5, TARGET_TILES = 32 };
typedef struct ash_targets {
    const ash_characters *characters;
    ash_bounds all;
    uint64_t tiles[TARGET_TILES][TARGET_TILES];
} ash_targets;

// The bits of those that may be in an area.
uint64_t ash_targets_near(const ash_targets *targets, ash_bounds area);

// Goes through the living characters that have these bits.
#define EACH_TARGET(actor, targets, bits)                                                          \
    for (uint64_t actor##_bits = (bits); actor##_bits;)                                            \
        for (size_t actor##_slot = (size_t)take_lowest_bit(&actor##_bits);                         \
             actor##_slot < (targets)->characters->slots.count; actor##_slot += 64)                \
            for (ash_actor * (actor) = &(targets)->characters->slots.items[actor##_slot];          \
                 (actor) && (actor)->health > 0; (actor) = NULL)

void ash_shots_fly(ash_combat *combat, const ash_targets *targets);
void ash_sprays_hit(ash_combat *combat, const ash_targets *targets);

// A walk along a move, across one side of a cell at a time.
typedef struct ash_cell_walk {
    int cell[2], step[2];    // x, then y.
    double next[2], each[2]; // The fractions of the move at the next side, and between sides.
} ash_cell_walk;

static inline ash_cell_walk walk_begin(ash_point from, ash_point move) {
    const double start[2] = {from.x, from.y}, delta[2] = {move.x, move.y};
    ash_cell_walk walk;
    for (int axis = 0; axis < 2; axis++) {
        const bool moves = fabs(delta[axis]) > 1e-9;
        walk.cell[axis] = floor_int(start[axis]);
        walk.step[axis] = delta[axis] < 0 ? -1 : 1;
        walk.each[axis] = moves ? 1 / fabs(delta[axis]) : 0;
        walk.next[axis] =
            moves ? fabs(walk.cell[axis] + (delta[axis] > 0) - start[axis]) * walk.each[axis]
                  : INFINITY;
    }
    return walk;
}

// The axis of the next step, or -1 at the end of the move.
static inline int walk_axis(const ash_cell_walk *walk) {
    const int axis = walk->next[1] < walk->next[0];
    return walk->next[axis] <= 1 ? axis : -1;
}

static inline void walk_step(ash_cell_walk *walk, int axis) {
    walk->cell[axis] += walk->step[axis];
    walk->next[axis] += walk->each[axis];
}

// The cells that a move may cross.
static inline ash_bounds move_bounds(ash_point from, ash_point move) {
    const int x = floor_int(from.x), y = floor_int(from.y);
    return bounds_with((ash_bounds){x, y, x, y}, floor_int(from.x + move.x),
                       floor_int(from.y + move.y));
}

static inline bool point_is_in(const ash_grid *grid, ash_point at) {
    return at.x >= 0 && at.y >= 0 && at.x < grid->width && at.y < grid->height;
}

// Rounds down, so the shot stays in its cell.
static inline void shot_place(ash_projectile *shot, const ash_grid *grid, ash_point at) {
    shot->at = (ash_point){floor(at.x * 65536) / 65536 + grid->origin.x,
                           floor(at.y * 65536) / 65536 + grid->origin.y};
}
