// The vertical pass: falling with gravity, sinking through what is lighter, and rising of gas.
#pragma once

#include "base/simd.h"
#include "rules/rules.h"

// Takes some chunk columns from the last band of `range` up, and on past its first for as long as
// cells keep following those below them.
typedef void ash_fall_kernel(const ash_rules *rules, const ash_scratch *scratch,
                             ash_band_range range, int first_column, int end_column);
ASH_DECLARE_KERNEL(ash_fall_kernel, ash_fall);
