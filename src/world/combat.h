// Combat's commands, and its part of a tick.
#pragma once

#include "world/world.h"

ash_command_step ash_apply_damage, ash_apply_to_shot;
int ash_shot_heat_flags(const ash_call *call);

void ash_world_step_combat(ash_world *world);
