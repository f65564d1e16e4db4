// The commands that push the currents.
#pragma once

#include "rules/blast.h"
#include "world/world.h"

ash_command_step ash_apply_stir, ash_apply_blow;

// Sends a blast's gust through the air and its wave through liquid. False if memory runs out.
bool ash_world_gust(ash_world *world, const ash_wave *wave, uint64_t key);
