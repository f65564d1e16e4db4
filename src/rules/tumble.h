// Tumbling, which makes poured powder form a cone and not a tower. Sliding one cell a tick is too
// slow to carry away what a stream brings, so a grain on a slope runs several cells down it at
// once.
#pragma once

#include "rules/sweep.h"

void ASH_KERNEL(ash_tumble)(ash_sweep *sweep, ash_queue grains);
