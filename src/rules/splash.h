// What leaves the grid for the air: splashes, and jets from a hole.
#pragma once

#include "rules/sweep.h"

// Takes a drop or grain out of the grid where powder or liquid has landed hard. The caller marks
// the chunk dirty.
ash_flyer ash_splash_at(const ash_grid *grid, int x, int y, ash_rng rng);

// Throws up a drop or grain from each cell that has landed hard, into the band's list of flyers.
void ash_splash(ash_sweep *sweep, ash_queue landed);

// Takes the liquid at each mouth of a hole, and some behind it, into the band's list of jets.
void ash_emit_jets(ash_sweep *sweep, ash_queue mouths);

// Moves every band's splashes and jets to the flight, once the threads are done. For want of memory
// it puts them back down, and returns false.
bool ash_launch_all(ash_rules *rules, ash_flight *flight, const ash_allocator *allocator);
