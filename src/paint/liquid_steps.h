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

ASH_INLINE void pass_row(column_depths *columns, vec rank) {
    columns->covering =
        vec_keep(vec_over(rank, RANK_AIR), vec_min(columns->covering + 1, vec_splat(LIQUID_DEPTH)));
    columns->liquid -= minus_one(lanes_liquid(rank));
}

// The world's top is open.
ASH_INLINE vec depth_of(const cell_run *run, column_depths *columns) {
    const int y = run->row.y, first = max_int(y - LIQUID_DEPTH, 0);
    column_depths now = *columns;
    if (__builtin_expect(now.row == y - 1 && first > 0, true)) {
        pass_row(&now, run_ranks(run, 0, -1));
        now.liquid += minus_one(lanes_liquid(run_ranks(run, 0, -1 - LIQUID_DEPTH)));
    } else {
        const int first_to_drop = now.row > first ? LIQUID_DEPTH : y;
        if (now.row <= first) now = (column_depths){.row = first};
        for (int row = now.row; row < y; row++) {
            pass_row(&now, run_ranks(run, 0, row - y));
            if (row >= first_to_drop)
                now.liquid += minus_one(lanes_liquid(run_ranks(run, 0, row - y - LIQUID_DEPTH)));
        }
    }
    columns->liquid = now.liquid;
    columns->covering = now.covering;
    columns->row = y;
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

_Static_assert(FOAM_DRAG_BIT == 0x80, "a motion byte's sign tells thick liquid");

// The cells' shades blur the steps of depth into each other. Thick liquid does not shimmer.
ASH_INLINE vec liquid_steps(const cell_run *run, vec motion, column_depths *columns) {
    const vec depth = depth_of(run, columns), ripple = distance_from_ripple(run);
    const vec dimness = vec_min(ripple, vec_splat(LIQUID_DEPTH)) + top_bits(depth, 6);
    const vec shimmer = minus_one(vec_under(dimness, LIQUID_DEPTH / 4)) +
                        minus_one(vec_under(dimness, LIQUID_DEPTH / 8));
    const vec glint = minus_one(vec_under(ripple, 8)) - minus_one(vec_over(ripple, 20));
    return -top_bits(depth + (run->tag & TAG_SHADE), 5) -
           vec_select(vec_over(run_neighbors(run).above, RANK_AIR),
                      vec_keep(~vec_under(motion, 0), shimmer), glint);
}
