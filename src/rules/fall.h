// The vertical pass: falling with gravity, sinking through what is lighter, and rising of gas.
#pragma once

#include "base/simd.h"
#include "rules/rules.h"

// Some chunk columns on their way up through the bands.
typedef struct ash_strip {
    ash_columns columns;
    ash_columns passed, dirty; // In the last band that it went through.
} ash_strip;

// Takes a strip through the bands of `range`, from the last to the first. With `to_the_top` it goes
// on for as long as cells keep following those below them.
typedef void ash_fall_kernel(const ash_rules *rules, ash_strip *strip, ash_band_range range,
                             bool to_the_top);
ASH_DECLARE_KERNEL(ash_fall_kernel, ash_fall);
