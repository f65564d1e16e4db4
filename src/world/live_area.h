// Moving the live area of an endless world.
#pragma once

#include "world/world.h"

// Fills a new world's live area from its ground.
ash_status ash_endless_begin(ash_world *world, ash_error *error);

ash_command_step ash_apply_focus;

// Adds to the positions of the bodies, joints and characters. ash_bodies_show must follow.
void ash_world_translate(ash_world *world, ash_offset by);

// Drops the terrain edits from `first` on that lie outside a part of the grid, and moves the rest.
void ash_translate_edits(ash_bodies *bodies, size_t first, ash_bounds kept, ash_offset by);
