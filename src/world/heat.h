// The commands for heat and blasts, and setting off explosives.
#pragma once

#include "ashfall/heat.h"
#include "world/world.h"

enum { MOST_TEMPERATURE_CHANGE = ASH_MAX_TEMPERATURE - ASH_MIN_TEMPERATURE };

// Checks a command's temperature and power.
ash_status ash_check_heat(const ash_command *command, ash_error *error);

// The HEAT_FLAG_ bits of what a checked command brings into the world.
int ash_drawing_heat_flags(const ash_call *call); // Its materials, temperature and `burning`.
int ash_flame_heat_flags(const ash_call *call);   // Flames.
int ash_burning_heat_flags(const ash_call *call); // Only its `burning`.
int ash_source_heat_flags(const ash_call *call);  // Heat or cold.

// Carries out an ASH_COMMAND_BLAST. False if memory runs out, and then nothing has changed.
bool ash_world_blast(ash_world *world, const ash_command *command);
bool ash_world_explode(ash_world *world, ash_blast_def def, uint64_t key);

// Sets off the explosives that burned down in this tick. False if memory runs out.
bool ash_world_detonate(ash_world *world);
