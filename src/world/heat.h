// The world's share of heat and blasts.
#pragma once

#include "world/world.h"

// Checks a command's temperature, power and blast.
ash_status ash_check_heat(const ash_command *command, ash_error *error);

// The HEAT_FLAG_ bits of what a checked command brings into the world.
int ash_command_heat_flags(const ash_world *world, const ash_command *command);

// Carries out an ASH_COMMAND_BLAST. False for want of memory, and then nothing has changed.
bool ash_world_blast(ash_world *world, const ash_command *command);

// Sets off the explosives that burned down in this tick. False for want of memory.
bool ash_world_detonate(ash_world *world);
