// How depth, shimmer and glints change the brightness of liquid. For kernel files only.
#pragma once

#include "paint/cell_run.h"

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
ASH_INLINE vec liquid_steps(const cell_run *run, vec motion, vec depth) {
    const vec ripple = distance_from_ripple(run);
    const vec dimness = vec_min(ripple, vec_splat(LIQUID_DEPTH)) + top_bits(depth, 6);
    const vec shimmer = minus_one(vec_under(dimness, LIQUID_DEPTH / 4)) +
                        minus_one(vec_under(dimness, LIQUID_DEPTH / 8));
    const vec glint = minus_one(vec_under(ripple, 8)) - minus_one(vec_over(ripple, 20));
    return -top_bits(depth + (run->tag & TAG_SHADE), 5) -
           vec_select(vec_over(run_neighbors(run).above, RANK_AIR),
                      vec_keep(~vec_under(motion, 0), shimmer), glint);
}
