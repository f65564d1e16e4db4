// How depth, shimmer and glints change the brightness of liquid. For kernel files only.
//
// A cell's depth is how many of the LIQUID_DEPTH cells above it are matter. A bubble or a drop
// hardly changes that, so neither trails a streak, and what floats casts a faint shadow.
#pragma once

#include "paint/cell_run.h"

// The depths of one vector of a tile's columns, as of the last row in which it had liquid.
typedef struct column_depths {
    vec depth;
    int next_row; // 0 until it is first worked out.
} column_depths;

// -1 for matter. The world's top is open.
ASH_INLINE vec matter_above(const cell_run *run, int rows) {
    if (rows > run->row.y) return (vec){0};
    return vec_keep(vec_over(run_ranks(run, 0, -rows), RANK_AIR), vec_splat(-1));
}

ASH_INLINE vec depth_of(const cell_run *run, column_depths *columns) {
    vec depth = {0};
    if (columns->next_row && run->row.y - columns->next_row < LIQUID_DEPTH / 2) {
        depth = columns->depth;
        for (int up = run->row.y - columns->next_row + 1; up > 0; up--)
            depth += matter_above(run, up + LIQUID_DEPTH) - matter_above(run, up);
    } else {
        for (int up = 1; up <= LIQUID_DEPTH; up++) depth -= matter_above(run, up);
    }
    columns->next_row = run->row.y + 1;
    return columns->depth = depth;
}

// Two patterns slide past each other. Where they are equal is a net of lines, which keeps changing
// shape as light under ripples does. The result is 0 on those lines.
ASH_INLINE vec distance_from_ripple(const cell_run *run) {
    const int phase = run->row.shimmer_phase;
    const vec one = run_pattern(run, PATTERN_RIPPLE, phase / 2);
    const vec other = run_pattern(run, PATTERN_RIPPLE, PATTERN_HEIGHT / 2 - (phase + 1) / 2);
    return vec_sub_saturated(one, other) | vec_sub_saturated(other, one);
}

// The cells' shades blur the steps of depth into each other. Thick liquid does not shimmer.
ASH_INLINE vec liquid_steps(const cell_run *run, vec motion, vec above, column_depths *columns) {
    const vec depth = depth_of(run, columns);
    const vec steps = -top_bits(depth + (run->tag & TAG_SHADE), 5);
    const mask shallow = vec_under(depth, LIQUID_DEPTH);
    if (!mask_any(shallow)) return steps;
    const vec ripple = distance_from_ripple(run), one = vec_splat(1);
    const vec dimness = vec_add_saturated(ripple, top_bits(depth, 6));
    const vec shimmer = vec_keep(vec_under(dimness, LIQUID_DEPTH / 4), one) +
                        vec_keep(vec_under(dimness, LIQUID_DEPTH / 8), one);
    const vec glint = vec_keep(vec_under(ripple, 8), one) - vec_keep(vec_over(ripple, 20), one);
    return steps + vec_select(vec_under(above, RANK_AIR + 1), glint,
                              vec_keep(vec_is(motion & (int8_t)FOAM_DRAG_BIT, 0), shimmer));
}
