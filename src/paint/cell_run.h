// A vector of cells that is being painted, and what lies round it. For kernel files only.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// A vector of cells in the grid, some of which are not air.
typedef struct cell_run {
    const ash_frame *frame;
    int x, y;
    ptrdiff_t at;
    const struct foam_span *foam; // Of its chunk, or NULL where the currents make none.
    vec rank, tag;
    vec life; // One less than the cell's, so that what has no life byte counts as whole.
} cell_run;

ASH_INLINE vec top_bits(vec v, int count) {
    return (vec)((uvec)v >> (8 - count));
}

ASH_INLINE vec shifted(vec v, int shift) {
    return (vec)((uvec)v << shift);
}

ASH_INLINE vec run_pattern(const cell_run *run, ash_pattern pattern, int rows_down) {
    const ash_offset origin = run->frame->grid->origin;
    return vec_load(pattern_at(run->frame->patterns, pattern, run->x + origin.x,
                               run->y + origin.y + rows_down));
}

// The ranks of the neighbors in one direction. The world's edge is not a surface, so what is past
// it counts as solid.
ASH_INLINE vec run_neighbors(const cell_run *run, int dx, int dy) {
    const ash_grid *grid = run->frame->grid;
    const vec solid = vec_splat(RANK_SOLID);
    if ((unsigned)(run->y + dy) >= (unsigned)grid->height) return solid;
    const vec rank = vec_load(grid->plane[PLANE_RANK] + run->at + dy * grid->stride + dx);
    if (dx == 0 || (run->x > 0 && run->x + VEC_LANES < grid->width)) return rank;
    return vec_select(mask_from_bits(cells_inside(grid, run->x + dx)), rank, solid);
}
