// Carrying out a command on each cell of its shape.
#pragma once

#include "world/world.h"

// The command has been checked. False for want of memory, and then nothing has changed.
bool ash_brush_apply(ash_world *world, const ash_command *command);
