// The steps of the commands for light.
#pragma once

#include "world/world.h"

ash_command_step ash_apply_lighting, ash_check_lighting, ash_apply_to_light, ash_apply_backdrop;

// Starts a flash at a place in the grid, unless all is fully lit. False if memory runs out.
bool ash_world_flash(ash_world *world, ash_flash flash);
