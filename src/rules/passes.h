// Takes the awake bands through the sweep and the fall, on one thread or several.
//
// The cells come out as if every other band were swept, then the rest, and then all fell from the
// bottom up. One thread does all three to a few bands at a time, while those are in its cache.
//
// Several threads each keep a slab of bands, because moving cells from one processor's cache to
// another's can cost more than the rules do; only one that runs out of sweeping helps the others.
// In the fall, a thread takes over each strip of columns as soon as the slab below has finished
// with it.
#pragma once

#include "rules/rules.h"

// How many threads the world can keep busy.
int ash_most_slabs(const ash_rules *rules);

void ash_sweep_and_fall(ash_rules *rules);

// Runs ash_sift for the awake bands.
void ash_sift_bands(ash_rules *rules);
