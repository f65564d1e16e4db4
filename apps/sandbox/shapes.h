// Which cells a circle, a line or a rectangle covers.
#pragma once

#include "sandbox/geometry.h"

#include <ashfall/ashfall.h>

// The shape that a round brush sweeps from one cell to another.
ash_shape brush_shape(cell from, cell to, int radius);

area shape_bounds(const ash_shape *shape); // Its bounding box.
bool shape_contains(const ash_shape *shape, cell c);

// The cells of a shape in one row of an area. Every shape is convex, so they are one run.
area shape_row(const ash_shape *shape, int y, area within);

// `items` has an item of `size` bytes for each cell of `whole`. This copies `item` to those that
// the shape covers, and returns their bounding box.
area rasterize_shape(const ash_shape *shape, area whole, void *items, const void *item,
                     size_t size);
