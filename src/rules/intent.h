// What the cells of a band are about to do sideways. For kernel files only.
#pragma once

#include "rules/lanes.h"
#include "rules/sweep.h"

enum { LEFTWARDS, RIGHTWARDS, MOTION_GLIDE = MOTION_LEFT | MOTION_RIGHT };

// The upper half of the drags: such a liquid leaves a film on a gentle slope.
enum { MOTION_CLINGS = 2 << MOTION_DRAG_SHIFT };

// Some cells of one chunk's row, a bit each, for each way that they may face.
typedef struct facing {
    uint64_t way[2];
} facing;

// One row of one chunk.
typedef struct row_intent {
    facing steps;
    facing run_ends; // The last cell of a pool's run, where it faces something to displace.
    uint64_t levels_now;
    uint64_t restless; // Not zero if anything changes, or could on another roll.
} row_intent;

typedef struct ash_intents {
    ash_queue stepping; // The rows of chunks that have a bit in the scratch's `steps`, once each.
    ash_queue run_ends;
    ash_queue sheets; // It has falling liquid beside it, and pushes that now.
    ash_queue tumbles, splashes;
    ash_queue jets; // The mouths of holes.
} ash_intents;

// These add the intents of some rows of chunks: of their powder and liquid, and of their gas. A row
// of gas that is not `on_turn` only dirties its chunk, unless it has come to rest.
void ASH_KERNEL(ash_plan_flow)(ash_sweep *sweep, ash_queue rows, ash_queue_word *spare,
                               ash_intents *intents);
void ASH_KERNEL(ash_plan_drift)(ash_sweep *sweep, ash_queue rows, bool on_turn,
                                ash_intents *intents);

// Lets the wind overrule the steps.
void ASH_KERNEL(ash_plan_wind)(ash_sweep *sweep, ash_intents *intents);

void ASH_KERNEL(ash_take_steps)(const ash_sweep *sweep, ash_queue stepping, ash_queue_word *spare);

// The words before and after it are those of the chunks beside it, or zero.
ASH_INLINE uint64_t *steps_at(const ash_sweep *sweep, int place, int way) {
    const int column_count = sweep->grid->chunks.column_count;
    return sweep->scratch->steps[way] + 1 + place_row(place) * (column_count + 1) +
           place_x(place) / CHUNK_WIDTH;
}

ASH_INLINE void note_steps(const ash_sweep *sweep, int place, facing steps, ash_intents *intents) {
    uint64_t *const left = steps_at(sweep, place, LEFTWARDS), *const right = steps_at(sweep, place,
                                                                                      RIGHTWARDS);
    const bool is_new = !(*left | *right);
    *left |= steps.way[LEFTWARDS];
    *right |= steps.way[RIGHTWARDS];
    queue_add(&intents->stepping, (steps.way[LEFTWARDS] | steps.way[RIGHTWARDS]) * is_new, place);
}

ASH_INLINE void queue_facing(ash_queue *queue, facing cells, uint64_t among, int place) {
    queue_add(queue, cells.way[LEFTWARDS] & among, place);
    queue_add(queue, cells.way[RIGHTWARDS] & among, place + PLACE_FACES_RIGHT);
}

ASH_INLINE void note_intent(ash_sweep *sweep, int place, const row_intent *intent,
                            ash_intents *intents) {
    note_steps(sweep, place, intent->steps, intents);
    queue_facing(&intents->run_ends, intent->run_ends, intent->levels_now, place);
    sweep_mark_dirty_if(sweep, place, intent->restless);
    // An end that is not due to level may still keep its chunk awake.
    if (!sweep_is_dirty(sweep, place))
        queue_facing(&intents->run_ends, intent->run_ends, ~intent->levels_now,
                     place + PLACE_NOT_DUE);
}

// One vector of a row, as the planners see it.
typedef struct stretch {
    const uint8_t *ranks, *rolls[3];
    uint8_t *motion;
    ptrdiff_t stride;
    vec rank, left, right;
} stretch;

ASH_INLINE stretch stretch_at(const ash_sweep *sweep, int place) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t at = sweep_index(sweep, place);
    const uint8_t *ranks = grid->plane[PLANE_RANK] + at,
                  *side_walls = grid->side_walls + place_x(place);
    return (stretch){
        .ranks = ranks,
        .rolls = {sweep_rolls(sweep, place, STREAM_SLIDING),
                  sweep_rolls(sweep, place, STREAM_SLIDING + 1),
                  sweep_rolls(sweep, place, STREAM_SLIDING + 2)},
        .motion = grid->plane[PLANE_MOTION] + at,
        .stride = grid->stride,
        .rank = vec_load(ranks),
        .left = vec_load(ranks - 1) | vec_load(side_walls - 1),
        .right = vec_load(ranks + 1) | vec_load(side_walls + 1),
    };
}

ASH_INLINE vec glide_bits(mask left, mask right) {
    return vec_select(left, vec_splat(MOTION_LEFT), vec_keep(right, vec_splat(MOTION_RIGHT)));
}

ASH_INLINE void add_facing(facing *cells, int lane, mask left, mask right) {
    cells->way[LEFTWARDS] |= mask_bits(left) << lane;
    cells->way[RIGHTWARDS] |= mask_bits(right) << lane;
}
