// The time of day, and the lamp tool. Both act through the world's own commands.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

// From 0, night, through dusk at a half, to 1.
double daylight_of(const sandbox *box);
bool set_daylight(sandbox *box, double daylight);

void lamp_release(sandbox *box);
void remove_lamps(sandbox *box, ash_shape shape);

// Writes up to `capacity` places of lamps that shine, and returns how many it wrote.
int find_lamps(const sandbox *box, point *places, int capacity);
