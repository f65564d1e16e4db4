// The colors of the wall behind the cells, before light falls on them.
#pragma once

#include "base/bounds.h"
#include "base/memory.h"
#include "paint/palette.h"

struct ash_backdrop;
struct ash_frame;
struct ash_lights;

// The backdrops that meet a view, from the back.
typedef struct ash_backdrop_list {
    const struct ash_backdrop *all;
    ASH_ARRAY(uint32_t) indices;
} ash_backdrop_list;

// `area` is in the world's positions. False for want of memory.
bool ash_list_backdrops(ash_backdrop_list *list, const struct ash_lights *lights, ash_bounds area,
                        const ash_allocator *allocator);

// Writes `count` pixels of the grid's row `y`, from `x` on. If the row has no wall there, it writes
// nothing and returns false.
bool ash_backdrop_row(const struct ash_frame *frame, int x, int y, int count, ash_pixel *pixels);
