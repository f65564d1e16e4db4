#include "ashfall/inspect.h"

#include "world/window.h"

int ash_world_awake_chunks(const ash_world *world, ash_region within, ash_region *chunks,
                           int capacity) {
    if (!world) return 0;
    const ash_grid *grid = &world->grid;
    const ash_bounds part = grid_part_of(grid, region_bounds(within));
    if (bounds_are_empty(part)) return 0;
    int count = 0;
    const int last = min_int(part.bottom / CHUNK_HEIGHT, grid->chunks.last_live);
    for (int b = max_int(part.top / CHUNK_HEIGHT, grid->chunks.first_live); b <= last; b++) {
        const ash_band *band = &grid->chunks.bands[b];
        for (int c = part.left / CHUNK_WIDTH; c <= part.right / CHUNK_WIDTH; c++) {
            if (!columns_has(&band->dirty, c) && !columns_has(&band->dirty_before, c)) continue;
            const int x = c * CHUNK_WIDTH, y = b * CHUNK_HEIGHT;
            if (chunks && count < capacity)
                chunks[count] = (ash_region){grid->origin.x + x, grid->origin.y + y,
                                             min_int(CHUNK_WIDTH, grid->width - x),
                                             min_int(CHUNK_HEIGHT, grid->height - y)};
            count++;
        }
    }
    return count;
}

ash_world_stats ash_world_get_stats(const ash_world *world) {
    if (!world) return (ash_world_stats){0};
    const int dirty = ash_chunks_count_dirty(&world->grid.chunks);
    // With no dirty chunks, some may still be waiting for the pressure pass, or have a current.
    const int waiting =
        ash_pressure_count_pending(&world->rules.pressure) + (int)world->currents.regions.count;
    const int awake = dirty ? dirty : waiting;
    int awake_bodies = 0;
    EACH_NEAR_BODY(body, &world->bodies) awake_bodies += body_moves(&world->bodies, body);
    return (ash_world_stats){.awake_chunks = awake,
                             .flying_cells = (int)world->flight.count,
                             .bodies = world->bodies.count,
                             .awake_bodies = awake_bodies};
}

void ash_body_read(const ash_world *world, ash_body body, ash_material *cells) {
    const ash_body_info info = ash_body_get(world, body);
    if (!info.handle || !cells) return;
    for (int i = 0; i < info.width * info.height; i++) cells[i] = ASH_NO_MATERIAL;
    const ash_world *view;
    if (ash_world_view_with_bodies(
            world, region_bounds((ash_region){info.left, info.top, info.width, info.height}),
            &view))
        return;
    const ash_rigid *found = ash_bodies_find(&view->bodies, body);
    for (size_t i = 0; i < found->shown.count; i++) {
        const ash_shown shown = found->shown.items[i];
        const int x = view->grid.origin.x + shown.x - info.left,
                  y = view->grid.origin.y + shown.y - info.top;
        if (x >= 0 && y >= 0 && x < info.width && y < info.height)
            cells[y * info.width + x] = cell_material(found->cells[shown.cell]);
    }
}

bool ash_world_scheduled(const ash_world *world, bool only_repeating, size_t *cursor,
                         ash_command *command, ash_timing *timing) {
    if (!world || !cursor || !command || !timing) return false;
    for (ash_timed_command timed; ash_schedule_next(&world->schedule, cursor, &timed);) {
        if (only_repeating && !timed.timing.every) continue;
        *command = timed.command;
        *timing = timed.timing;
        return true;
    }
    return false;
}
