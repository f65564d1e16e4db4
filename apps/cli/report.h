// What `ashfall run` prints about a world.
#pragma once

#include "cli/options.h"

#include <ashfall/world.h>

typedef struct tick_times {
    double mean_ms, worst_ms;
} tick_times;

/// Prints to standard output, as text or JSON, with the grids that the options ask for.
bool print_report(const ash_world *world, tick_times times, const options *given, ash_error *error);
