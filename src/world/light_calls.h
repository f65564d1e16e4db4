// The steps of the commands for light.
#pragma once

#include "world/command_table.h"

ash_command_step ash_apply_lighting, ash_check_lighting, ash_apply_to_light, ash_apply_backdrop;
