// Carrying the bodies over to a grid with another origin.
//
// Every body of an endless world stays in its slot, wherever it is. Its picture is the part of it
// that is in the grid, and it waits unless all of it is where the world runs; see body_waits.
#pragma once

#include "bodies/bodies.h"

// Takes a body's picture out of the grid, if the grid will not keep it as it is.
typedef bool ash_picture_test(ash_bounds picture, const void *context);
void ash_bodies_erase_if(ash_bodies *bodies, ash_picture_test *test, const void *context);

// Adds to every position of the bodies and joints. Until ash_bodies_show, nothing finds a body by
// its place.
void ash_bodies_translate(ash_bodies *bodies, ash_offset by);

// Moves the remaining pictures, and the contacts with terrain, for a grid that moves the cells
// of `kept`. It comes before ash_bodies_translate.
void ash_bodies_translate_pictures(ash_bodies *bodies, ash_bounds kept, ash_offset by);

// Draws the bodies that meet the grid and have no picture, and fixes joints to the terrain in it.
void ash_bodies_show(ash_bodies *bodies);
