// Takes the awake bands through the sweep and the fall, on one thread or several.
//
// The cells come out as if every other band were swept, then the rest, and then all fell from the
// bottom up. One thread does all three to a few bands at a time, while those are in its cache.
// With several threads, each keeps one slab: a range of adjacent bands. Moving cells between
// processors' caches can cost more than the rules do, so a thread helps with another's slab only
// when it has finished sweeping its own. In the fall, each slab waits for the one below, a strip of
// columns at a time.
#pragma once

#include "rules/rules.h"

// How many threads the world can keep busy.
int ash_most_slabs(const ash_rules *rules);

void ash_sweep_and_fall(ash_rules *rules);

// Runs ash_pressure_filter for the awake bands.
void ash_pressure_filter_bands(ash_rules *rules);
