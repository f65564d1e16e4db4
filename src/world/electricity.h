// The commands of electricity.
#pragma once

#include "world/command_table.h"

// ash_apply_switch both flips and sets.
ash_command_step ash_apply_switch, ash_apply_lightning;

int ash_lightning_heat_flags(const ash_call *call);
