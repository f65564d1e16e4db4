// Blasts, from commands, shots and explosives.
#pragma once

#include "rules/blast.h"
#include "world/world.h"

ash_command_step ash_apply_blast;

// False if memory runs out.
bool ash_world_explode(ash_world *world, ash_blast_def def, uint64_t key);

// Sets off the explosives that burned down in this tick. False if memory runs out.
bool ash_world_detonate(ash_world *world);
