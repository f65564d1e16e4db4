// Reaching an endless world's cells outside its live area.
//
// A window is a scratch grid over some pages, filled from the store, the ground and the live area,
// with the bodies drawn in. A world whose grid is a window looks like a small bounded one with an
// origin, so the code of commands, queries and painting runs on it as it is. A command swaps a
// window into the world itself (anywhere.c). A query gets a view, which is a copy of the world that
// shares what it only reads, and lasts until the world changes or another view is needed.
#pragma once

#include "world/world.h"

enum {
    WINDOW_TILE = 512,  // What is too large for one window is cut along multiples of this.
    WINDOW_SIDE = 4096, // The most that a call may need in one piece.
};

// Fills a zeroed grid over the pages that meet an area. The caller frees it, after a failure too.
ash_status ash_window_fill(const ash_world *world, ash_bounds area, ash_grid *grid,
                           ash_error *error);

// Whether any body meets an area of the world, or comes within a cell of it.
bool ash_any_body_in(const ash_world *world, ash_bounds area);

// Unpacks the bodies in an area that a grid is about to cover. False if memory runs out.
bool ash_unpack_bodies_for(ash_world *world, ash_bounds area);

// Sets `*view` to a world whose grid holds all of an area that is in the world. It is the world
// itself if that is bounded, or if the area is live. Subtract its grid's origin from a position.
ash_status ash_world_view(const ash_world *world, ash_bounds area, const ash_world **view);

// That view has no bodies at all if none is in its grid, since copying them takes long. This one
// has them all, as for a lamp or a rope that reaches in from outside.
ash_status ash_world_view_with_bodies(const ash_world *world, ash_bounds area,
                                      const ash_world **view);

// Whatever changes a world calls this first.
void ash_world_close_view(const ash_world *world);

// Visits the part of a shape's bounds that is in the world, in world positions: at once if the grid
// holds it or it is small, and otherwise in tiles that the shape meets, until a visit fails. It
// visits none and fails with ASH_ERROR_LIMIT if they have more than ASH_MAX_PAGES_A_CALL.
typedef ash_status ash_tile_visitor(void *context, ash_bounds tile);
ash_status ash_each_tile(const ash_world *world, const ash_shape *shape, ash_tile_visitor *visit,
                         void *context, ash_error *error);

// The same, with a view for each tile. `part` is the tile in the positions of the view's grid.
typedef void ash_view_visitor(void *context, const ash_world *view, ash_bounds part);
ash_status ash_each_view(const ash_world *world, const ash_shape *shape, ash_view_visitor *visit,
                         void *context);

ash_status ash_fail_too_many_pages(ash_error *error);

// Whether the world's own grid has all of an area that is in the world.
static inline bool world_holds(const ash_world *world, ash_bounds area) {
    return !world->def.endless || bounds_are_empty(area) ||
           bounds_cover(grid_area(&world->grid), area);
}

// A rect for the part of any rectangle that is in the world.
static inline ash_shape rect_in_world(const ash_world *world, ash_region region) {
    const ash_bounds box = bounds_shared(region_bounds(region), world_extent(world));
    return bounds_are_empty(box)
               ? (ash_shape){0}
               : ash_rect(box.left, box.top, bounds_columns(box), bounds_rows(box));
}

// A view that holds a cell, whose position it turns into the view's. NULL if there is no such cell.
static inline const ash_world *view_of_cell(const ash_world *world, int *x, int *y) {
    const ash_world *view;
    if (!bounds_hold(world_extent(world), *x, *y) ||
        ash_world_view(world, (ash_bounds){*x, *y, *x, *y}, &view))
        return NULL;
    *x -= view->grid.origin.x;
    *y -= view->grid.origin.y;
    return view;
}

// Where a cell of a grid comes among the cells of a region of the world, row by row.
static inline size_t region_index_of(ash_region region, const ash_grid *grid, int x, int y) {
    return (size_t)((int64_t)grid->origin.y + y - region.y) * (size_t)region.width +
           (size_t)((int64_t)grid->origin.x + x - region.x);
}
