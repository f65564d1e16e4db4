#pragma once

#include "bodies/bodies.h"

// Gives bodies the marks that have been made in the grid since the last call. Whatever makes marks
// calls this before a body can move.
void ash_bodies_take_marks(ash_bodies *bodies);
