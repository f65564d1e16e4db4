// The sideways moves that are planned for a band. For kernel files only.
#pragma once

#include "rules/lanes.h"
#include "rules/sweep.h"

enum { LEFTWARDS, RIGHTWARDS, MOTION_GLIDE = MOTION_LEFT | MOTION_RIGHT };

// Set for the two highest drags. Such a liquid leaves a film on a gentle slope.
enum { MOTION_CLINGS = 2 << MOTION_DRAG_SHIFT };

// Cells of one chunk's row as bit masks: those that face left, and those that face right.
typedef struct facing {
    uint64_t way[2];
} facing;

// The plan for one row of one chunk, with a bit for each cell.
typedef struct row_plan {
    facing steps;        // Cells that step aside.
    facing run_ends;     // Cells that end a run of resting fluid, next to something it displaces.
    uint64_t levels_now; // The run ends that level in this tick.
    uint64_t active;     // Not zero if anything changes, or could with other random numbers.
} row_plan;

typedef struct ash_side_moves {
    ash_queue stepping; // Each chunk row that has a bit in the scratch's `steps`, once.
    ash_queue run_ends;
    ash_queue sheets; // Deep liquid that pushes through a falling sheet of itself.
    ash_queue tumbles, splashes;
    ash_queue jets; // Cells just outside a hole that deep liquid pours from.
} ash_side_moves;

// These plan the moves in some chunk rows: the first for powder and liquid, the second for gas. Gas
// that is not `on_turn` stays put, and only marks its chunk dirty if it could have moved.
void ASH_KERNEL(ash_plan_flow)(ash_sweep *sweep, ash_queue rows, ash_queue_word *spare,
                               ash_side_moves *moves);
void ASH_KERNEL(ash_plan_drift)(ash_sweep *sweep, ash_queue rows, bool on_turn,
                                ash_side_moves *moves);

void ASH_KERNEL(ash_take_steps)(const ash_sweep *sweep, ash_queue stepping, ash_queue_word *spare);

// The step bits of a chunk's row. Indices -1 and 1 give the chunks beside it, or zero at an edge.
ASH_INLINE uint64_t *steps_at(const ash_sweep *sweep, int place, int way) {
    const int column_count = sweep->grid->chunks.column_count;
    return sweep->scratch->steps[way] + 1 + place_row(place) * (column_count + 1) +
           place_x(place) / CHUNK_WIDTH;
}

ASH_INLINE void queue_steps(const ash_sweep *sweep, int place, facing steps,
                            ash_side_moves *moves) {
    uint64_t *const left = steps_at(sweep, place, LEFTWARDS), *const right = steps_at(sweep, place,
                                                                                      RIGHTWARDS);
    const bool is_new = !(*left | *right);
    *left |= steps.way[LEFTWARDS];
    *right |= steps.way[RIGHTWARDS];
    queue_add(&moves->stepping, (steps.way[LEFTWARDS] | steps.way[RIGHTWARDS]) * is_new, place);
}

ASH_INLINE void queue_facing(ash_queue *queue, facing cells, uint64_t among, int place) {
    queue_add(queue, cells.way[LEFTWARDS] & among, place);
    queue_add(queue, cells.way[RIGHTWARDS] & among, place + PLACE_FACES_RIGHT);
}

ASH_INLINE void queue_row_plan(ash_sweep *sweep, int place, const row_plan *plan,
                               ash_side_moves *moves) {
    queue_steps(sweep, place, plan->steps, moves);
    queue_facing(&moves->run_ends, plan->run_ends, plan->levels_now, place);
    sweep_mark_dirty_if(sweep, place, plan->active);
    // An end that is not due to level may still keep its chunk awake.
    if (!sweep_is_dirty(sweep, place))
        queue_facing(&moves->run_ends, plan->run_ends, ~plan->levels_now, place + PLACE_NOT_DUE);
}

// One vector of cells in a row, with their neighbors' ranks and their random bytes.
typedef struct row_vector {
    const uint8_t *ranks, *side_walls, *rolls[3];
    uint8_t *motion;
    ptrdiff_t at, stride;
    vec rank, left, right;
} row_vector;

// Where a chunk's row starts. Its vectors come from row_vector_at.
ASH_INLINE row_vector chunk_row_at(const ash_sweep *sweep, int place) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t at = sweep_index(sweep, place);
    return (row_vector){
        .ranks = grid->plane[PLANE_RANK] + at,
        .side_walls = grid->side_walls + place_x(place),
        .rolls = {sweep_rolls(sweep, place, STREAM_SLIDING),
                  sweep_rolls(sweep, place, STREAM_SLIDING + 1),
                  sweep_rolls(sweep, place, STREAM_SLIDING + 2)},
        .motion = grid->plane[PLANE_MOTION] + at,
        .at = at,
        .stride = grid->stride,
    };
}

ASH_INLINE row_vector row_vector_at(row_vector s, int lane) {
    s.ranks += lane;
    s.motion += lane;
    s.at += lane;
    ASH_UNROLLED
    for (int i = 0; i < ASH_COUNT_OF(s.rolls); i++) s.rolls[i] += lane;
    s.rank = vec_in_register(vec_load(s.ranks));
    s.left = vec_load(s.ranks - 1) | vec_load(s.side_walls + lane - 1);
    s.right = vec_load(s.ranks + 1) | vec_load(s.side_walls + lane + 1);
    return s;
}

ASH_INLINE vec glide_bits(mask left, mask right) {
    return vec_select(left, vec_splat(MOTION_LEFT), vec_keep(right, vec_splat(MOTION_RIGHT)));
}

ASH_INLINE void add_facing(facing *cells, int lane, mask left, mask right) {
    cells->way[LEFTWARDS] |= mask_bits(left) << lane;
    cells->way[RIGHTWARDS] |= mask_bits(right) << lane;
}
