// Carrying out a command wherever in the world it is. Its `apply` sees only a grid, and positions
// in that: the live area's if that holds all that it needs, and otherwise a window's.
#pragma once

#include "world/window.h"

ash_command_step ash_apply_anywhere;

// For the command table's `reach`: a character's new place, and the body that a command is for.
ash_command_reach ash_reach_of_character, ash_reach_of_body;

// Gives world positions to the events from `first` on, which have those of the present grid.
void ash_place_events(ash_world *world, size_t first);
