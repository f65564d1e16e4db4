// What the cells of one row are about to do sideways. For kernel files only.
#pragma once

#include "rules/lanes.h"
#include "rules/sweep.h"

enum { LEFTWARDS, RIGHTWARDS, MOTION_GLIDE = MOTION_LEFT | MOTION_RIGHT };

// The upper half of the drags: such a liquid leaves a film on a gentle slope.
enum { MOTION_CLINGS = 2 << MOTION_DRAG_SHIFT };

// One chunk's share of the row, a bit for each cell.
typedef struct ash_intent {
    uint64_t steps[2], tumbles[2];
    uint64_t run_ends[2]; // The last cell of a pool's run, where it faces something to displace.
    uint64_t sheets[2];   // It has falling liquid beside it, and pushes that now.
    uint64_t levels_now, splashes;
    uint64_t restless; // Not zero if anything changes, or could on another roll.
} ash_intent;

typedef struct ash_row_plan {
    const uint8_t *columns;
    int count;
    uint64_t key;
    ash_intent *intents; // One for each of the columns.
} ash_row_plan;

// Fills the intents in, for powder and liquid. Returns whether the row has any gas.
bool ASH_KERNEL(ash_plan_flow)(const ash_sweep *sweep, const ash_row_plan *plan);

// Adds those of the gas.
void ASH_KERNEL(ash_plan_drift)(const ash_sweep *sweep, const ash_row_plan *plan);

// Lets the wind overrule them.
void ASH_KERNEL(ash_plan_wind)(const ash_sweep *sweep, const ash_row_plan *plan);

// The row as the planners see it.
typedef struct row_view {
    const uint8_t *rank, *fence;
    uint8_t *motion;
    ptrdiff_t stride;
    row_rolls rolls[3];
} row_view;

ASH_INLINE row_view view_row(const ash_sweep *sweep, uint64_t key) {
    const ash_grid *grid = sweep->grid;
    const ash_rules *rules = sweep->rules;
    return (row_view){
        .rank = grid->plane[PLANE_RANK] + sweep->row,
        .fence = grid->fence,
        .motion = grid->plane[PLANE_MOTION] + sweep->row,
        .stride = grid->stride,
        .rolls = {rolls_for(rules, key, 0), rolls_for(rules, key, 1), rolls_for(rules, key, 2)},
    };
}

typedef struct neighbors {
    vec rank, left, right;
} neighbors;

ASH_INLINE neighbors neighbors_at(const row_view *row, int x, vec rank) {
    return (neighbors){rank, vec_load(row->rank + x - 1) | vec_load(row->fence + x - 1),
                       vec_load(row->rank + x + 1) | vec_load(row->fence + x + 1)};
}

ASH_INLINE vec glide_bits(mask left, mask right) {
    return vec_select(left, vec_splat(MOTION_LEFT), vec_keep(right, vec_splat(MOTION_RIGHT)));
}

ASH_INLINE void note_both(uint64_t bits[2], int lane, mask left, mask right) {
    bits[LEFTWARDS] |= mask_bits(left) << lane;
    bits[RIGHTWARDS] |= mask_bits(right) << lane;
}
