// The vertical pass: falling with gravity, sinking through what is lighter, and rising of gas.
#pragma once

#include "base/simd.h"
#include "rules/rules.h"

// A set of chunk columns, which the fall takes up through the bands together.
typedef struct ash_strip {
    ash_columns columns;
    ash_columns passed, dirty; // The chunks that it processed, and changed, in its last band.
} ash_strip;

// Takes a strip through the bands of `range`, from the last to the first. With `to_the_top` it goes
// on above the range for as long as the band below had cells that moved.
typedef void ash_fall_kernel(const ash_rules *rules, ash_strip *strip, ash_band_range range,
                             bool to_the_top);
ASH_DECLARE_KERNEL(ash_fall_kernel, ash_fall);
