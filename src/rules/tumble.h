// What makes poured powder a cone and not a tower. Sliding a cell a tick cannot carry off what a
// stream brings, so a grain that finds itself on a slope runs several cells down it at once.
#pragma once

#include "rules/sweep.h"

// Takes the grains of one chunk's row, a bit each from column `x` on, and the way that they face.
void ash_tumble(ash_sweep *sweep, int x, uint64_t grains, int heading);
