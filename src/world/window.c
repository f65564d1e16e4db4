#include "world/window.h"

#include "ashfall/endless.h"
#include "base/error.h"
#include "bodies/body.h"
#include "bodies/packing.h"
#include "bodies/rebase.h"
#include "world/limit.h"
#include "world/live_area.h"
#include "world/paging.h"

ash_status ash_window_fill(const ash_world *world, ash_bounds area, ash_grid *grid,
                           ash_error *error) {
    const ash_bounds pages = pages_meeting(area);
    if (!ash_grid_init(grid, bounds_columns(pages) * PAGE_SIDE, bounds_rows(pages) * PAGE_SIDE,
                       GRID_CLOSED, world->materials->count, &world->def.allocator))
        return ash_fail_memory(error);
    grid->origin = (ash_offset){pages.left * PAGE_SIDE, pages.top * PAGE_SIDE};
    grid->planes = world->grid.planes;
    grid->heat_flags = world->grid.heat_flags;
    EACH_PAGE(column, row, area) {
        const ash_status status = ash_page_read(world, &world->grid, column, row, error);
        if (status) return status;
        ash_page_put(world, grid, column, row, true);
    }
    return ASH_OK;
}

bool ash_unpack_bodies_for(ash_world *world, ash_bounds area) {
    return ash_bodies_unpack_in(&world->bodies,
                                bounds_moved(area, -world->grid.origin.x, -world->grid.origin.y));
}

void ash_world_close_view(const ash_world *world) {
    ash_world *const view = world->paging ? world->paging->view : NULL;
    if (!view) return;
    const ash_allocator *allocator = &world->def.allocator;
    EACH_BODY(body, &view->bodies) body->cells = NULL, body->colors = NULL;
    ash_circuits_clear(&view->circuits);
    ash_bodies_free(&view->bodies);
    ash_characters_free(&view->characters);
    ash_grid_free(&view->grid, allocator);
    void *const blocks[] = {view->flight.items, view->currents.regions.items,
                            view->next_events.items, view};
    for (int i = 0; i < ASH_COUNT_OF(blocks); i++) ash_release(allocator, blocks[i]);
    world->paging->view = NULL;
    if (world->paging->view_has_bodies) ash_bodies_pack_parked(&world->bodies);
}

// Points the parts of a copied world at each other, and leaves it owning nothing.
static void detach(ash_world *view) {
    view->def.endless = view->env.endless = false;
    view->grid = (ash_grid){0};
    view->flight = (ash_flight){0};
    view->next_events = (ash_event_list){0};
    view->rules.grid = view->env.grid = &view->grid;
    view->currents.rules = &view->rules;
    view->currents.flight = view->env.flight = &view->flight;
    view->currents.regions = (ash_flow_regions){0};
    view->env.currents = &view->currents;
    view->env.events = &view->next_events;
    view->env.out_of_memory = false;
    view->bodies = (ash_bodies){.env = &view->env};
    view->characters = (ash_characters){.env = &view->env, .bodies = &view->bodies};
    view->circuits = world_new_circuits(view);
    view->combat.env = &view->env;
    view->combat.bodies = &view->bodies;
    view->combat.characters = &view->characters;
}

#define COPY_ITEMS(view, to, from)                                                                 \
    for (size_t i_ = 0; i_ < (from).count; i_++) PUSH(&(view)->bodies, &(to), (from).items[i_])

// The copies share their cells with the world's bodies, and get pictures of their own.
static void copy_bodies(ash_world *view, const ash_bodies *from, ash_offset by) {
    ash_bodies *const bodies = &view->bodies;
    if (!from->count || !ash_bodies_create_scratch(bodies) ||
        !RESERVE(bodies, &bodies->slots, from->slots.count))
        return;
    bodies->slots.count = from->slots.count;
    bodies->count = from->count;
    const ash_bounds seen = bounds_moved(grid_bounds(&view->grid), -by.x, -by.y);
    EACH_BODY(body, from) {
        ash_rigid *const copy = &bodies->slots.items[body_slot(from, body)];
        copy->state = body->state;
        copy->cells = body->cells;
        copy->colors = body->colors;
        copy->derived = body->derived;
        if (body->cells && bounds_meet(body_bounds(body), bounds_grown(seen, 1)))
            ash_body_measure(bodies, copy);
    }
    COPY_ITEMS(view, bodies->joints, from->joints);
}

static void copy_moving_things(ash_world *view, const ash_world *world) {
    const ash_offset by = {world->grid.origin.x - view->grid.origin.x,
                           world->grid.origin.y - view->grid.origin.y};
    for (size_t i = 0; i < world->flight.count; i++) {
        ash_flyer flyer = world->flight.items[i];
        ash_translate_flyers(&flyer, 1, by);
        if (grid_contains(&view->grid, flyer.x >> FLY_SHIFT, flyer.y >> FLY_SHIFT))
            PUSH(&view->bodies, &view->flight, flyer);
    }
    for (size_t i = 0; i < world->currents.regions.count; i++) {
        ash_flow_region region = world->currents.regions.items[i];
        region.tiles = bounds_moved(region.tiles, by.x / TILE, by.y / TILE);
        PUSH(&view->bodies, &view->currents.regions, region);
    }
    COPY_ITEMS(view, view->characters.slots, world->characters.slots);
    if (world->paging->view_has_bodies) copy_bodies(view, &world->bodies, by);
    if (view->env.out_of_memory) return;
    ash_world_translate(view, by);
    ash_bodies_show(&view->bodies);
}

bool ash_any_body_in(const ash_world *world, ash_bounds area) {
    // Rounding may give a body other bounds in the other grid's positions.
    area = bounds_moved(bounds_grown(area, 1), -world->grid.origin.x, -world->grid.origin.y);
    EACH_BODY(body, &world->bodies) {
        if (bounds_meet(body_bounds(body), area)) return true;
    }
    return false;
}

static ash_status open_view(const ash_world *world, ash_bounds area, bool all_bodies,
                            const ash_world **view) {
    area = bounds_shared(area, world_extent(world));
    *view = world;
    if (world_holds(world, area)) return ASH_OK;
    *view = world->paging->view;
    if (*view && bounds_cover(grid_area(&(*view)->grid), area) &&
        (world->paging->view_has_bodies || !all_bodies))
        return ASH_OK;
    if (max_int(bounds_columns(area), bounds_rows(area)) > WINDOW_SIDE) return ASH_ERROR_LIMIT;

    ash_world_close_view(world);
    ash_world *const copy = ash_allocate(&world->def.allocator, 1, sizeof *copy);
    if (!copy) return ASH_ERROR_MEMORY;
    *copy = *world;
    detach(copy);
    *view = world->paging->view = copy;
    ash_status status = ash_window_fill(world, area, &copy->grid, NULL);
    world->paging->view_has_bodies = all_bodies || ash_any_body_in(world, grid_area(&copy->grid));
    // Whether a body is packed is no part of the world's state, so even a query may change it.
    if (!status && world->paging->view_has_bodies &&
        !ash_unpack_bodies_for((ash_world *)world, grid_area(&copy->grid)))
        status = ASH_ERROR_MEMORY;
    if (!status) copy_moving_things(copy, world);
    if (!status && copy->env.out_of_memory) status = ASH_ERROR_MEMORY;
    if (status) ash_world_close_view(world);
    return status;
}

ash_status ash_world_view(const ash_world *world, ash_bounds area, const ash_world **view) {
    return open_view(world, area, false, view);
}

ash_status ash_world_view_with_bodies(const ash_world *world, ash_bounds area,
                                      const ash_world **view) {
    return open_view(world, area, true, view);
}

// The part of some rows of a box that a shape spans.
static ash_bounds span_of(const ash_shape *shape, ash_bounds rows) {
    ash_bounds span = NO_BOUNDS;
    for (int y = rows.top; y <= rows.bottom; y++) {
        const ash_run run = ash_shape_row(shape, y);
        if (run.first <= run.last)
            span = bounds_joined(span, (ash_bounds){run.first, y, run.last, y});
    }
    return bounds_shared(span, rows);
}

static int end_of_tile(int position, int side, int last) {
    return min_int(position | (side - 1), last);
}

static ash_status visit_tiles(const ash_shape *shape, ash_bounds box, ash_tile_visitor *visit,
                              void *context) {
    // A slanting line meets few of a large tile's pages.
    const int height = shape->kind == ASH_SHAPE_LINE ? 2 * PAGE_SIDE : WINDOW_TILE;
    ash_status status = ASH_OK;
    for (int y = box.top, bottom; !status && y <= box.bottom; y = bottom + 1) {
        bottom = end_of_tile(y, height, box.bottom);
        const ash_bounds span = span_of(shape, (ash_bounds){box.left, y, box.right, bottom});
        for (int x = span.left, right; !status && x <= span.right; x = right + 1) {
            right = end_of_tile(x, WINDOW_TILE, span.right);
            status = visit(context, (ash_bounds){x, span.top, right, span.bottom});
        }
    }
    return status;
}

static ash_status count_pages(void *count, ash_bounds tile) {
    const ash_bounds pages = pages_meeting(tile);
    *(int *)count += bounds_columns(pages) * bounds_rows(pages);
    return *(int *)count > ASH_MAX_PAGES_A_CALL ? ASH_ERROR_LIMIT : ASH_OK;
}

ash_status ash_fail_too_many_pages(ash_error *error) {
    return ash_fail(error, ASH_ERROR_LIMIT,
                    "in an endless world, a shape covers at most %d pages of %dx%d cells",
                    ASH_MAX_PAGES_A_CALL, PAGE_SIDE, PAGE_SIDE);
}

ash_status ash_each_tile(const ash_world *world, const ash_shape *shape, ash_tile_visitor *visit,
                         void *context, ash_error *error) {
    const ash_bounds box = bounds_shared(ash_shape_bounds(shape), world_extent(world));
    if (bounds_are_empty(box)) return ASH_OK;
    if (world_holds(world, box) || max_int(bounds_columns(box), bounds_rows(box)) <= WINDOW_TILE)
        return visit(context, box);
    if (visit_tiles(shape, box, count_pages, &(int){0})) return ash_fail_too_many_pages(error);
    return visit_tiles(shape, box, visit, context);
}

typedef struct viewing {
    const ash_world *world;
    ash_view_visitor *visit;
    void *context;
} viewing;

static ash_status view_tile(void *context, ash_bounds tile) {
    const viewing *v = context;
    const ash_world *view;
    const ash_status status = ash_world_view(v->world, tile, &view);
    if (!status) v->visit(v->context, view, grid_part_of(&view->grid, tile));
    return status;
}

ash_status ash_each_view(const ash_world *world, const ash_shape *shape, ash_view_visitor *visit,
                         void *context) {
    return ash_each_tile(world, shape, view_tile, &(viewing){world, visit, context}, NULL);
}
