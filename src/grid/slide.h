// Moving a grid over an endless world, at the cost of the strips that leave and enter.
//
// Each plane is a window into a longer buffer, so a move adds to its pointer and copies nothing.
// The cells that leave on one side are cleared, and become the padding and the new cells of the
// other. On each move one plane, in turn, is copied back to the middle of its buffer.
#pragma once

#include "grid/grid.h"

// A grid's origin is a multiple of this.
enum { SLIDE_STEP = CHUNK_WIDTH };

// The rows of room above and below a plane: enough for a step on each move until its turn comes.
enum { SLIDE_ROOM = (PLANE_COUNT + 1) * SLIDE_STEP };

typedef struct ash_slide {
    ash_offset to, by; // The new origin, and how far that is from the old.
    // What stays in the grid, in world positions. A square of SLIDE_STEP stays only if the grid has
    // the same part of it before and after.
    ash_bounds kept;
} ash_slide;

ash_slide ash_slide_to(const ash_grid *grid, ash_offset origin);

// Afterwards, all but the kept cells are air, and count as touched.
void ash_grid_slide(ash_grid *grid, const ash_slide *slide);

// Moves a set of chunks for each band with the cells. The sets are `step` bytes apart.
void ash_slide_columns(const ash_grid *grid, const ash_slide *slide, ash_columns *sets,
                       size_t step);
