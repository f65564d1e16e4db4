#include "ashfall/inspect.h"

#include "world/window.h"

static bool overlaps(int start, int size, int other_start, int other_size) {
    return start < (int64_t)other_start + other_size && other_start < start + size;
}

int ash_world_awake_chunks(const ash_world *world, ash_region within, ash_region *chunks,
                           int capacity) {
    if (!world) return 0;
    const ash_grid *grid = &world->grid;
    int count = 0;
    for (int b = grid->chunks.first_live; b <= grid->chunks.last_live; b++) {
        const ash_band *band = &grid->chunks.bands[b];
        const int y = grid->origin.y + b * CHUNK_HEIGHT,
                  height = min_int(CHUNK_HEIGHT, grid->height - b * CHUNK_HEIGHT);
        if (!overlaps(y, height, within.y, within.height)) continue;
        for (int c = 0; c < grid->chunks.column_count; c++) {
            const int x = grid->origin.x + c * CHUNK_WIDTH,
                      width = min_int(CHUNK_WIDTH, grid->width - c * CHUNK_WIDTH);
            const bool awake = columns_has(&band->dirty, c) || columns_has(&band->dirty_before, c);
            if (!awake || !overlaps(x, width, within.x, within.width)) continue;
            if (chunks && count < capacity) chunks[count] = (ash_region){x, y, width, height};
            count++;
        }
    }
    return count;
}

void ash_body_read(const ash_world *world, ash_body body, ash_material *cells) {
    const ash_body_info info = ash_body_get(world, body);
    if (!info.handle || !cells) return;
    for (int i = 0; i < info.width * info.height; i++) cells[i] = ASH_NO_MATERIAL;
    const ash_world *view;
    if (ash_world_view(world,
                       region_bounds((ash_region){info.left, info.top, info.width, info.height}),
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
