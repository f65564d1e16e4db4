// Lets the flow pass through things that move with it, such as a floating crate. As an obstacle,
// which stands still, a crate would dam a river.
//
// For the tick's flow, their cells give way to placeholders, which look like the fluid beside them.
// Afterwards the cells are put back. A real cell that was carried into their place goes on along
// its contour, to where the placeholder ahead of it came out.
#pragma once

#include "currents/currents.h"

// Not a speed: it marks a placeholder, which counts as resting liquid or as pooled gas.
enum { SPEED_PLACEHOLDER = SPEED_MOST + 1 };
_Static_assert(SPEED_PLACEHOLDER &GAS_POOLED, "a placeholder must have no lift");

// For the runs that were given to ash_currents_let_through. False for want of memory, in which case
// they stay obstacles.
bool ash_put_placeholders(ash_currents *currents);

void ash_remove_placeholders(ash_currents *currents);
