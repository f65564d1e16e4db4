// What makes poured powder a cone and not a tower. Sliding a cell a tick cannot carry off what a
// stream brings, so a grain that finds itself on a slope runs several cells down it at once.
#pragma once

#include "rules/sweep.h"

void ash_tumble(ash_sweep *sweep, ash_queue grains);
