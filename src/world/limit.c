#include "world/limit.h"

#include "ashfall/endless.h"
#include "base/error.h"
#include "world/paging.h"

enum { NO_LIMIT = INT32_MAX / 4 };

// A side of a limit that reaches a bounded world's edge is no limit, so things still leave by it.
static ash_bounds find_running(const ash_world *world) {
    const ash_grid *grid = &world->grid;
    const ash_region limit = world->limit;
    ash_bounds part = grid_bounds(grid);
    if (limit.width && limit.height) {
        const ash_bounds pages = pages_meeting(region_bounds(limit));
        part = grid_part_of(grid, bounds_joined(page_bounds(pages.left, pages.top),
                                                page_bounds(pages.right, pages.bottom)));
    }
    if (bounds_are_empty(part)) return NO_BOUNDS;
    if (world->def.endless) return part;
    return (ash_bounds){part.left ? part.left : -NO_LIMIT, part.top ? part.top : -NO_LIMIT,
                        part.right < grid->width - 1 ? part.right : NO_LIMIT,
                        part.bottom < grid->height - 1 ? part.bottom : NO_LIMIT};
}

void ash_refresh_running(ash_world *world) {
    world->grid.running = find_running(world);
    ash_chunks_limit(&world->grid.chunks, grid_running_cells(&world->grid));
}

void ash_translate_flyers(ash_flyer *flyers, size_t count, ash_offset by) {
    for (size_t i = 0; i < count; i++) {
        flyers[i].x += by.x * FLY_CELL;
        flyers[i].y += by.y * FLY_CELL;
    }
}

// Moves the flyers that are inside an area, or else those outside it, to the end of another list.
static void transfer(ash_flight *from, ash_flight *to, ash_bounds area, bool inside,
                     ash_offset by) {
    size_t kept = 0;
    for (size_t i = 0; i < from->count; i++) {
        const ash_flyer *flyer = &from->items[i];
        if (bounds_hold(area, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT) == inside) {
            to->items[to->count] = *flyer;
            ash_translate_flyers(&to->items[to->count++], 1, by);
        } else {
            from->items[kept++] = *flyer;
        }
    }
    from->count = kept;
}

void ash_park_flyers(ash_world *world) {
    transfer(&world->flight, &world->waiting_flight, grid_running_cells(&world->grid), false,
             world->grid.origin);
}

bool ash_reserve_for_waiting(ash_world *world) {
    return ASH_RESERVE(&world->def.allocator, &world->waiting_flight, world->flight.count) &&
           ASH_RESERVE(&world->def.allocator, &world->flight, world->waiting_flight.count);
}

void ash_update_running(ash_world *world, ash_offset moved) {
    const ash_grid *grid = &world->grid;
    const ash_offset origin = grid->origin;
    const ash_bounds before = bounds_moved(grid_running_cells(grid), moved.x, moved.y);
    const bool was_limited = grid->chunks.limited;
    ash_refresh_running(world);
    const ash_bounds now = grid_running_cells(grid);
    ash_park_flyers(world);
    transfer(&world->waiting_flight, &world->flight, bounds_moved(now, origin.x, origin.y), true,
             (ash_offset){-origin.x, -origin.y});
    world->env.out_of_memory |= !ash_currents_translate(&world->currents, moved);
    if (!was_limited && !grid->chunks.limited) return;
    // Whatever has waited, or has had the limit's wall come or go beside it, may have work to do.
    const ash_bounds settled = bounds_grown(bounds_shared(before, now), -1);
    EACH_PAGE(column, row, now) {
        if (!bounds_cover(settled, page_bounds(column, row)))
            ash_wake_matter(&world->grid, page_bounds(column, row));
    }
}

ash_status ash_apply_simulate(const ash_call *call) {
    ash_world *const world = call->world;
    const ash_shape *rect = &call->command->shape;
    if (!ash_reserve_for_waiting(world)) return ash_fail_memory(call->error);
    world->limit = shape_stamp_size(rect)
                       ? (ash_region){rect->x, rect->y, rect->width, rect->height}
                       : (ash_region){0};
    const ash_bounds running = find_running(world);
    if (memcmp(&running, &world->grid.running, sizeof running) != 0)
        ash_update_running(world, (ash_offset){0});
    return ASH_OK;
}

static void cover_side(ash_world *world, ash_bounds side) {
    const ash_grid *grid = &world->grid;
    side = bounds_shared(side, grid_bounds(grid));
    for (int y = side.top; y <= side.bottom; y++) {
        for (int x = side.left; x <= side.right; x++) {
            const ptrdiff_t at = grid_index(grid, x, y);
            world->under_wall.items[world->under_wall.count++] =
                (ash_placed_cell){at, grid_get(grid, at)};
            grid_put(grid, at,
                     (ash_grid_cell){{[PLANE_RANK] = RANK_ANCHOR, [PLANE_TAG] = TAG_SEALS}});
        }
    }
}

bool ash_raise_limit_wall(ash_world *world) {
    if (!world->grid.chunks.limited) return true;
    const ash_bounds in = grid_running_cells(&world->grid), out = bounds_grown(in, 1);
    if (!ASH_RESERVE(&world->def.allocator, &world->waiting_flight, world->flight.count))
        return false;
    ash_park_flyers(world);
    if (bounds_are_empty(in)) return true;
    if (!ASH_RESERVE(&world->def.allocator, &world->under_wall,
                     2 * (size_t)(bounds_columns(out) + bounds_rows(out))))
        return false;
    cover_side(world, (ash_bounds){out.left, out.top, out.right, out.top});
    cover_side(world, (ash_bounds){out.left, in.top, out.left, in.bottom});
    cover_side(world, (ash_bounds){out.right, in.top, out.right, in.bottom});
    cover_side(world, (ash_bounds){out.left, out.bottom, out.right, out.bottom});
    return true;
}

void ash_lower_limit_wall(ash_world *world) {
    for (size_t i = 0; i < world->under_wall.count; i++)
        grid_put(&world->grid, world->under_wall.items[i].at, world->under_wall.items[i].cell);
    world->under_wall.count = 0;
}

ash_status ash_limit_simulation(ash_world *world, ash_region region) {
    const ash_command command = ash_default_command(
        ASH_COMMAND_SIMULATE, ash_rect(region.x, region.y, region.width, region.height));
    return ash_world_apply(world, &command, NULL);
}

ash_region ash_world_simulated_area(const ash_world *world) {
    if (!world || bounds_are_empty(world->grid.running)) return (ash_region){0};
    const ash_grid *grid = &world->grid;
    return bounds_region(bounds_moved(grid_running_cells(grid), grid->origin.x, grid->origin.y));
}
