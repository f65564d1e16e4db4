// What leaves the grid for the air: splashes, and jets from a hole.
#pragma once

#include "rules/sweep.h"

// Takes a drop or grain out of the grid where powder or liquid has landed hard. The caller stirs.
ash_flyer ash_splash_at(const ash_grid *grid, int x, int y, ash_dice dice);

// Throws up a drop or grain from each cell that has landed hard, into the band's list of flyers.
void ash_splash(ash_sweep *sweep, ash_queue landed);

// Takes the liquid at each mouth of a hole, and some behind it, into the band's list of jets.
void ash_squirt(ash_sweep *sweep, ash_queue mouths);

// Gives a drop of a jet the speed that the depth behind it allows. That looks far up, so it is for
// when the threads are done.
ash_flyer ash_jet_launched(const ash_grid *grid, ash_flyer drop, uint64_t key);
