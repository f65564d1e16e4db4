// The shape that burns. A mask or text is drawn once, into a plane of fuel at the grid's own size.
#pragma once

#include "ashfall/fire.h"

// Where a shape goes in the grid: its top left corner, and how many cells each of its units takes.
typedef struct fire_placement {
    float x, y, scale;
} fire_placement;

// Places a shape as large as still leaves room for flames, centered and a little low.
fire_placement ash_fire_fit(const ash_fire *fire, float width, float height);

// Allocates an empty plane of fuel, or returns NULL.
uint8_t *ash_fire_new_fuel(const ash_fire *fire);

// Takes ownership of a plane of fuel, and makes it the source. NULL selects the bottom edge.
void ash_fire_use_fuel(ash_fire *fire, uint8_t *fuel);
