// The shape that burns. A mask or text is drawn once, into a plane of fuel at the grid's own size.
#pragma once

#include "ashfall/fire.h"

// Where a shape goes in the grid: its top left corner, and how many cells each of its units takes.
typedef struct fire_place {
    float x, y, scale;
} fire_place;

// As large as leaves room for flames, in the middle and a little low.
fire_place ash_fire_fit(const ash_fire *fire, float width, float height);

// An empty plane of fuel, or NULL.
uint8_t *ash_fire_new_fuel(const ash_fire *fire);

// Takes over a plane of fuel; NULL stands for the bottom edge.
void ash_fire_use_fuel(ash_fire *fire, uint8_t *fuel);
