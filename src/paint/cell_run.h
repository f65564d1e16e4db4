// A vector of cells that is being painted, and what lies round it. For kernel files only.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// What the vectors of a row share. These are copies, since the compiler must assume that any
// vector that is stored has changed the frame and the grid.
typedef struct cell_row {
    const ash_frame *frame;
    const uint8_t *ranks, *motions, *tags, *materials, *lives; // Each at x = 0.
    const ash_patterns *patterns;
    ptrdiff_t stride;
    ash_offset origin;
    int y, clock, shimmer_phase;
    unsigned inner_width; // 0 in the rows next to the world's top and bottom.
} cell_row;

// A vector of cells in the grid, some of which are not air.
typedef struct cell_run {
    cell_row row;
    int x;
    vec rank, tag;
    vec life; // One less than the cell's, so that what has no life byte counts as whole.
} cell_run;

enum { TILE_RUNS = TILE_PITCH / VEC_LANES };

// The places of some vectors in a tile's rows.
typedef struct run_list {
    int count;
    uint16_t places[TILE_RUNS + 1];
} run_list;

// With no branch. Returns the new count.
ASH_INLINE int add_run_if(bool wanted, run_list *list, int count, int place) {
    list->places[count] = (uint16_t)place;
    return count + wanted;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared.
#define EACH_LISTED(i, list)                                                                       \
    for (int n_ = 0, count_ = (list).count, i; n_ < count_ && (i = (list).places[n_], true); n_++)
// NOLINTEND(bugprone-macro-parentheses)

// A loop over a row gets a function of its own, and so all the registers.
#define ROW_PASS static __attribute__((noinline, unused))

ASH_INLINE cell_row cell_row_at(const ash_frame *frame, int y) {
    const ash_grid *grid = frame->grid;
    const ptrdiff_t at = grid_index(grid, 0, y);
    const bool inner = y >= 2 && y < grid->height - 1 && grid->width > VEC_LANES;
    return (cell_row){.frame = frame,
                      .ranks = grid->plane[PLANE_RANK] + at,
                      .motions = grid->plane[PLANE_MOTION] + at,
                      .tags = grid->plane[PLANE_TAG] + at,
                      .materials = grid->plane[PLANE_MATERIAL] + at,
                      .lives = grid->plane[PLANE_LIFE] + at,
                      .patterns = frame->patterns,
                      .stride = grid->stride,
                      .origin = grid->origin,
                      .y = y,
                      .clock = frame->clock,
                      .shimmer_phase =
                          frame->canvas.view.shimmer ? frame->clock / SHIMMER_TICKS : 0,
                      .inner_width = inner ? (unsigned)(grid->width - VEC_LANES - 1) : 0};
}

ASH_INLINE cell_run cell_run_at(const cell_row *row, int x) {
    return (cell_run){.row = *row,
                      .x = x,
                      .rank = vec_load(row->ranks + x),
                      .tag = vec_load(row->tags + x),
                      .life = (vec)((uvec)vec_load(row->lives + x) - 1)};
}

ASH_INLINE ptrdiff_t run_index(const cell_run *run) {
    return run->row.y * run->row.stride + run->x;
}

// The ranks at an offset, within the grid's margin.
ASH_INLINE vec run_ranks(const cell_run *run, int dx, int dy) {
    return vec_load(run->row.ranks + run->x + dy * run->row.stride + dx);
}

ASH_INLINE vec top_bits(vec v, int count) {
    return (vec)((uvec)v >> (8 - count));
}

// GCC would shift bytes by adding them again and again.
ASH_INLINE vec shifted(vec v, int shift) {
    return (vec)((uvec16)(v & (int8_t)(0xFF >> shift)) << shift);
}

// Ranks from `least` to `most`, in one comparison.
ASH_INLINE mask ranks_between(vec rank, int least, int most) {
    return vec_under((vec)((uvec)rank + (uint8_t)(128 - least)), most - least - 127);
}

ASH_INLINE mask lanes_liquid(vec rank) {
    return ranks_between(rank, RANK_AIR + 1, RANK_HEAVIEST_LIQUID);
}

ASH_INLINE mask lanes_powder(vec rank) {
    return ranks_between(rank, RANK_POWDER, RANK_BODY - 1);
}

// -1 in the mask, which most sets have at no cost.
ASH_INLINE vec minus_one(mask lanes) {
    return vec_keep(lanes, vec_splat(-1));
}

ASH_INLINE vec run_pattern(const cell_run *run, ash_pattern pattern, int rows_down) {
    const cell_row *row = &run->row;
    return vec_load(pattern_at(row->patterns, pattern, run->x + row->origin.x,
                               row->y + row->origin.y + rows_down));
}

// The ranks around each cell.
typedef struct neighbors {
    vec above, two_above, left, right, below;
} neighbors;

// The world's edge is not a surface, so what is past it counts as solid.
ASH_INLINE neighbors run_neighbors(const cell_run *run) {
    neighbors near = {run_ranks(run, 0, -1), run_ranks(run, 0, -2), run_ranks(run, -1, 0),
                      run_ranks(run, 1, 0), run_ranks(run, 0, 1)};
    if (__builtin_expect((unsigned)(run->x - 1) < run->row.inner_width, true)) return near;
    const ash_grid *grid = run->row.frame->grid;
    const vec solid = vec_splat(RANK_SOLID);
    if (run->row.y < 1) near.above = solid;
    if (run->row.y < 2) near.two_above = solid;
    if (run->row.y == grid->height - 1) near.below = solid;
    near.left = vec_select(mask_from_bits(cells_inside(grid, run->x - 1)), near.left, solid);
    near.right = vec_select(mask_from_bits(cells_inside(grid, run->x + 1)), near.right, solid);
    return near;
}
