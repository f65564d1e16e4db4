// The commands of electricity.
#pragma once

#include "world/command_table.h"

// ash_apply_switch both flips and sets.
ash_command_step ash_check_switching, ash_apply_switch, ash_apply_lightning;

// One grid for the whole shape and what is around it, so that a switch is not worked in parts.
ash_command_reach ash_reach_of_switching;

int ash_lightning_heat_flags(const ash_call *call);
