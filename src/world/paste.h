// What commands.c needs for an ASH_COMMAND_PASTE.
#pragma once

#include "ashfall/queries.h"
#include "world/world.h"

ash_status ash_check_paste(const ash_world *world, const ash_command *command, ash_error *error);
int ash_paste_heat_flags(const ash_world *world, const ash_command *command);
void ash_world_paste(ash_world *world, const ash_command *command);
