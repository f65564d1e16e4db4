// Values and queries that follow from a fuzzer's choices.
#pragma once

#include "fuzz.h"

// Mostly near a small world, and otherwise at or past a limit, or not a number at all.
int take_int(choices *from);
float take_real(choices *from);

// Any but a stamp.
ash_shape take_shape(choices *from);

// Asks a world something or paints it, into buffers of the exact size.
void look_at(ash_world *world, choices *from);
