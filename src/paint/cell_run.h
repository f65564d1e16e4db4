// A vector of cells that is being painted, and what lies round it. For kernel files only.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

enum { TILE_RUNS = TILE_PITCH / VEC_LANES };

// Rows of ranks that stand in for what is outside the world, since its edge is not a surface.
typedef struct world_edges {
    uint8_t sides[TILE_PITCH]; // Solid beyond the sides, and air between them.
    uint8_t solid[TILE_PITCH];
} world_edges;

// What the vectors of a row share. These are copies, since the compiler must assume that any
// vector that is stored has changed the frame and the grid. All start where the tile's rows do.
typedef struct cell_row {
    const ash_frame *frame;
    const uint8_t *ranks, *motions, *tags, *materials, *lives;
    const uint8_t *above, *two_above, *below, *sides; // Ranks.
    const ash_patterns *patterns;
    ptrdiff_t start, stride; // In the grid's planes.
    ash_offset position;     // In the world.
    int y, clock, shimmer_phase;
} cell_row;

// A vector of cells in the grid, some of which are not air.
typedef struct cell_run {
    cell_row row;
    ptrdiff_t x; // In the tile's rows.
    vec rank, tag;
    vec life; // One less than the cell's, so that what has no life byte counts as whole.
} cell_run;

// The places of some vectors in a tile's rows.
typedef struct run_list {
    ptrdiff_t count;
    uint16_t places[TILE_RUNS + 1];
} run_list;

// With no branch. Returns the new count.
ASH_INLINE ptrdiff_t add_run_if(bool wanted, run_list *list, ptrdiff_t count, ptrdiff_t place) {
    list->places[count] = (uint16_t)place;
    return count + wanted;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is declared.
#define EACH_LISTED(i, list)                                                                       \
    for (ptrdiff_t n_ = 0, count_ = (list).count, i; n_ < count_ && (i = (list).places[n_], true); \
         n_++)
// NOLINTEND(bugprone-macro-parentheses)

// A loop over a row gets a function of its own, and so all the registers. Not every file that
// includes one calls it.
#define ROW_PASS static __attribute__((noinline, unused))

static inline void find_edges(world_edges *edges, const ash_grid *grid, ash_bounds tile) {
    const int count = tile_chunk_count(tile) * CHUNK_WIDTH, origin = tile_origin(tile);
    const int first = max_int(-origin, 0), end = min_int(grid->width - origin, count);
    memset(edges->solid, RANK_SOLID, (size_t)count);
    memset(edges->sides, RANK_SOLID, (size_t)count);
    memset(edges->sides + first, RANK_AIR, (size_t)(end - first));
}

ASH_INLINE cell_row cell_row_at(const ash_frame *frame, const world_edges *edges, int x, int y) {
    const ash_grid *grid = frame->grid;
    const ptrdiff_t at = grid_index(grid, x, y);
    const uint8_t *ranks = grid->plane[PLANE_RANK] + at;
    return (cell_row){.frame = frame,
                      .ranks = ranks,
                      .motions = grid->plane[PLANE_MOTION] + at,
                      .tags = grid->plane[PLANE_TAG] + at,
                      .materials = grid->plane[PLANE_MATERIAL] + at,
                      .lives = grid->plane[PLANE_LIFE] + at,
                      .above = y >= 1 ? ranks - grid->stride : edges->solid,
                      .two_above = y >= 2 ? ranks - 2 * grid->stride : edges->solid,
                      .below = y + 1 < grid->height ? ranks + grid->stride : edges->solid,
                      .sides = edges->sides,
                      .patterns = frame->patterns,
                      .start = at,
                      .stride = grid->stride,
                      .position = {x + grid->origin.x, y + grid->origin.y},
                      .y = y,
                      .clock = frame->clock,
                      .shimmer_phase =
                          frame->canvas.view.shimmer ? frame->clock / SHIMMER_TICKS : 0};
}

ASH_INLINE cell_run cell_run_at(const cell_row *row, ptrdiff_t x) {
    return (cell_run){.row = *row,
                      .x = x,
                      .rank = vec_load(row->ranks + x),
                      .tag = vec_load(row->tags + x),
                      .life = (vec)((uvec)vec_load(row->lives + x) - 1)};
}

ASH_INLINE ptrdiff_t run_index(const cell_run *run) {
    return run->row.start + run->x;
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
    return vec_load(pattern_at(row->patterns, pattern, (int)run->x + row->position.x,
                               row->position.y + rows_down));
}

// The ranks around each cell.
typedef struct neighbors {
    vec above, two_above, left, right, below;
} neighbors;

ASH_INLINE neighbors run_neighbors(const cell_run *run) {
    const cell_row *row = &run->row;
    return (neighbors){vec_load(row->above + run->x), vec_load(row->two_above + run->x),
                       run_ranks(run, -1, 0) | vec_load(row->sides + run->x - 1),
                       run_ranks(run, 1, 0) | vec_load(row->sides + run->x + 1),
                       vec_load(row->below + run->x)};
}
