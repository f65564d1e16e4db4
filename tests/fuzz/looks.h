// Values and queries that follow from a fuzzer's choices.
#pragma once

#include "fuzz.h"
#include "world/state.h"

// Mostly near a small world, and otherwise at or past a limit, or not a number at all.
int take_int(choices *from);
float take_real(choices *from);

// Gives a number of the library's state such a value, or an end of its range. It leaves any other
// member alone, such as a list or an enum.
void spoil_member(choices *from, const ash_member *member, void *owner);

// Any but a stamp.
ash_shape take_shape(const ash_world *world, choices *from);

// Asks a world something or paints it, into buffers of the exact size.
void look_at(ash_world *world, choices *from);
