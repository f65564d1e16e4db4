// An endless world's new ground: the generator's props, and the pages that a game hands over.
#pragma once

#include "world/world.h"

ash_command_step ash_apply_ground;

// Makes the props of the pages that are live for the first time. Those in `kept` were live before.
void ash_make_new_props(ash_world *world, ash_bounds kept);
