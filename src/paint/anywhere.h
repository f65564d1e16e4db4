// Painting works in a grid's positions. The public calls in anywhere.c bring a view to the live
// area's grid, and to windows for the parts of it that are outside an endless world's live area.
#pragma once

#include "ashfall/queries.h"

// ash_world_paint and ash_world_take_changes for checked arguments, in the grid's positions.
ash_status ash_paint_grid(ash_world *world, const ash_view *view, void *pixels, size_t stride);
int ash_take_grid_changes(ash_world *world, const ash_view *view, ash_region *regions,
                          int capacity);
