// What the command table needs for an ASH_COMMAND_PASTE.
#pragma once

#include "ashfall/queries.h"
#include "world/world.h"

ash_command_step ash_check_paste, ash_apply_paste;
int ash_paste_heat_flags(const ash_call *call);
