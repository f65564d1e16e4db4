// How depth, shimmer and glints change the brightness of liquid. For kernel files only.
//
// A cell's depth comes from two counts over the LIQUID_DEPTH cells above it: of those that are
// liquid, and of those up to the first open one. By the second alone a bubble would trail a streak,
// and by the first alone it would be shallow under a boat or a ledge. What covers liquid counts for
// five eighths, about as much of it as is under water when it floats, so a raft leaves no band.
#pragma once

#include "paint/cell_run.h"

// Those counts for one vector of a tile's columns, as of the last row in which it had liquid.
typedef struct column_depths {
    vec liquid, covering;
    int row;
} column_depths;

// 1 for liquid.
ASH_INLINE vec liquid_count(vec rank) {
    return vec_keep(vec_over(rank, RANK_AIR) & vec_under(rank, RANK_POWDER), vec_splat(1));
}

// The world's top is open.
ASH_INLINE vec depth_of(const cell_run *run, column_depths *columns) {
    const int y = run->row.y, first = max_int(y - LIQUID_DEPTH, 0);
    column_depths now = columns->row > first ? *columns : (column_depths){.row = first};
    const int first_to_drop = columns->row > first ? LIQUID_DEPTH : y;
    for (; now.row < y; now.row++) {
        const vec rank = run_ranks(run, 0, now.row - y);
        now.covering =
            vec_keep(vec_over(rank, RANK_AIR), vec_min(now.covering + 1, vec_splat(LIQUID_DEPTH)));
        now.liquid += liquid_count(rank);
        if (now.row >= first_to_drop)
            now.liquid -= liquid_count(run_ranks(run, 0, now.row - y - LIQUID_DEPTH));
    }
    *columns = now;
    const vec most = vec_max(now.liquid, now.covering);
    return vec_average(most, vec_average(now.liquid, vec_average(now.liquid, most)));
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
