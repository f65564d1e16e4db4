// Endless worlds, and running only a part of any world. docs/endless.md is the guide.
//
// With `endless` in its definition, a world reaches ASH_MAX_COORDINATE cells from the origin in
// each direction. A live area of the definition's size runs, and the rest waits, compressed.
// Positions and handles are the same wherever the live area is, and every call works anywhere.
#pragma once

#include "queries.h"

enum {
    ASH_PAGE_SIDE = 64, ///< The live area moves, and new ground is made, in squares of this side.
    /// In an endless world, a command or a query covers at most this many pages.
    ASH_MAX_PAGES_A_CALL = 131072,
};

/// Short for applying an ASH_COMMAND_FOCUS, which moves the live area at once to be about centered
/// on a place. Give it on every tick: it costs nothing until the place is most of a page from the
/// center. A world that is not endless ignores it. After a move it fails as ash_world_spill does,
/// as on a full disk. That move stands, and play can go on.
ASH_API ash_status ash_set_focus(ash_world *world, float x, float y, ash_error *error);

typedef struct ash_focus {
    float x, y;
} ash_focus;

/// The last focus that a world was given, for a camera to follow. At first it is the middle.
ASH_API ash_focus ash_world_focus(const ash_world *world);

/// The cells that are in memory as they are. That is all of a world that is not endless.
ASH_API ash_region ash_world_live_area(const ash_world *world);

/// The pages within `margin` cells of the live area whose ground has not been handed over, from the
/// middle outwards. Writes up to `capacity`, and returns how many there are. `pages` may be NULL. A
/// world wants none if it has a generator or is not endless. The margin is from 0 to
/// ASH_MAX_WORLD_SIDE.
ASH_API int ash_world_wanted_pages(const ash_world *world, int margin, ash_region *pages,
                                   int capacity);

/// Short for applying an ASH_COMMAND_GROUND, which hands over the ground of one or more pages.
/// `cells` has the region's rows, top first, or is NULL for air. It fills only air, and does
/// nothing if the pages have been handed over before.
ASH_API ash_status ash_fill_page(ash_world *world, ash_region page, const ash_material *cells,
                                 ash_error *error);

/// Short for applying an ASH_COMMAND_SIMULATE. Only the pages that meet the region run, and all
/// else waits. A region with no cells lifts the limit.
ASH_API ash_status ash_limit_simulation(ash_world *world, ash_region region);

/// The cells that run: the live area, within the limit if there is one.
ASH_API ash_region ash_world_simulated_area(const ash_world *world);
