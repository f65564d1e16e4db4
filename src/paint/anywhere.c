#include "paint/anywhere.h"

#include "paint/overlay.h"
#include "world/window.h"

// A window has this much round what is painted from it, for the light that comes from there.
enum { PAINTED_MARGIN = 2 * PAGE_SIDE };

static ash_view view_in_grid(ash_view view, const ash_grid *grid) {
    view.x = saturated((int64_t)view.x - grid->origin.x);
    view.y = saturated((int64_t)view.y - grid->origin.y);
    return view;
}

static ash_bounds bounds_shown(const ash_view *view) {
    return region_bounds((ash_region){view->x, view->y, view->width, view->height});
}

typedef struct painting {
    ash_world *world;
    const ash_view *view;
    char *pixels;
    size_t stride;
} painting;

static ash_status paint_tile(void *context, ash_bounds tile) {
    const painting *p = context;
    const ash_world *found;
    const int margin = ash_view_is_lit(p->world, p->view) ? FIELD_MARGIN : PAINTED_MARGIN;
    ash_status status = ash_world_view_with_bodies(p->world, bounds_grown(tile, margin), &found);
    if (status) return status;
    ash_world *const window = (ash_world *)found;
    ash_view part = *p->view;
    part.x = tile.left - window->grid.origin.x;
    part.y = tile.top - window->grid.origin.y;
    part.width = bounds_columns(tile);
    part.height = bounds_rows(tile);
    const size_t offset = (size_t)(tile.top - p->view->y) * p->stride +
                          (size_t)(tile.left - p->view->x) * sizeof(ash_pixel);
    window->painter = p->world->painter;
    window->light_planes = p->world->light_planes;
    status = ash_paint_grid(window, &part, p->pixels + offset * (size_t)part.scale, p->stride);
    p->world->painter = window->painter;
    p->world->light_planes = window->light_planes;
    return status;
}

static ash_status paint_outside(painting *p) {
    const ash_bounds all = bounds_shown(p->view), live = grid_area(&p->world->grid);
    const ash_bounds sides[] = {{all.left, all.top, all.right, live.top - 1},
                                {all.left, live.top, live.left - 1, live.bottom},
                                {live.right + 1, live.top, all.right, live.bottom},
                                {all.left, live.bottom + 1, all.right, all.bottom}};
    ash_status status = ASH_OK;
    for (int i = 0; !status && i < ASH_COUNT_OF(sides); i++) {
        const ash_shape rect = rect_in_world(p->world, bounds_region(bounds_shared(sides[i], all)));
        status = ash_each_tile(p->world, &rect, paint_tile, p, NULL);
    }
    return status;
}

ash_status ash_world_paint(ash_world *world, const ash_view *view, void *pixels, size_t stride) {
    if (!world || !view || !pixels) return ASH_ERROR_ARGUMENT;
    const ash_view live = view_in_grid(*view, &world->grid);
    ash_status status = ash_check_view(view, stride);
    if (!status) status = ash_paint_grid(world, &live, pixels, stride);
    if (status || world_holds(world, bounds_shown(view))) return status;
    return paint_outside(&(painting){world, view, pixels, stride});
}

// Nothing tracks the changes outside the live area, so a view that shows some of that is all new.
int ash_world_take_changes(ash_world *world, const ash_view *view, ash_region *regions,
                           int capacity) {
    if (!world || !view || !regions || capacity < 1 || ash_check_view(view, SIZE_MAX)) return -1;
    const ash_view live = view_in_grid(*view, &world->grid);
    const int count = ash_take_grid_changes(world, &live, regions, capacity);
    if (!world_holds(world, bounds_shown(view))) {
        regions[0] = (ash_region){view->x, view->y, view->width, view->height};
        return 1;
    }
    for (int i = 0; i < count; i++) {
        regions[i].x += view->x - live.x;
        regions[i].y += view->y - live.y;
    }
    return count;
}
