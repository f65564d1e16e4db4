#include "rules/pressure.h"

#include <stdlib.h>

// In one search, for one body of a liquid with no drag. Each surface moves by at most a row.
enum { MOST_TRANSFERS = 48 };

static const ash_band_range no_bands = {ASH_MAX_WORLD_SIDE, -1};

bool ash_pressure_init(ash_pressure *pressure, ash_grid *grid, const ash_allocator *allocator) {
    const size_t bands = (size_t)grid->chunks.band_count;
    const size_t words = (size_t)grid->height * (size_t)grid->chunks.column_count;
    *pressure = (ash_pressure){.grid = grid, .allocator = allocator, .pending_range = no_bands};
    pressure->pending = ash_allocate(allocator, 2 * bands, sizeof *pressure->pending);
    if (!pressure->pending) return false;
    pressure->watched = pressure->pending + bands;
    pressure->reached = ash_allocate(allocator, words, sizeof *pressure->reached);
    return pressure->reached;
}

void ash_pressure_free(ash_pressure *pressure) {
    ash_release(pressure->allocator, pressure->pending);
    ash_release(pressure->allocator, pressure->reached);
    ash_release(pressure->allocator, pressure->patches.items);
    ash_release(pressure->allocator, pressure->surface.items);
    ash_release(pressure->allocator, pressure->transfers.items);
}

static int highest_first(const void *a, const void *b) {
    const ash_surface_cell *one = a, *other = b;
    if (one->y != other->y) return one->y - other->y;
    return one->order != other->order ? (one->order < other->order ? -1 : 1) : one->x - other->x;
}

static bool is_level(const ash_surface_cell *surface, size_t count) {
    int highest = ASH_MAX_WORLD_SIDE, lowest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = min_int(highest, surface[i].y);
        lowest = max_int(lowest, surface[i].y);
    }
    return lowest - highest < 2;
}

bool ash_pressure_plan(ash_pressure *pressure, size_t first, uint64_t key) {
    for (size_t i = first; i < pressure->patches.count; i++) {
        const ash_patch *patch = &pressure->patches.items[i];
        columns_add(&pressure->watched[patch->y / CHUNK_HEIGHT], patch->column);
    }
    ash_surface_cell *const surface = pressure->surface.items;
    const size_t count = pressure->surface.count;
    if (is_level(surface, count)) return true;
    if (!ASH_RESERVE(pressure->allocator, &pressure->transfers, MOST_TRANSFERS)) return false;

    for (size_t i = 0; i < count; i++)
        surface[i].order = (uint32_t)random_at(key, surface[i].x, surface[i].y);
    qsort(surface, count, sizeof *surface, highest_first);
    const ash_grid *grid = pressure->grid;
    const int drag =
        grid->plane[PLANE_MOTION][grid_index(grid, surface->x, surface->y)] >> MOTION_DRAG_SHIFT;
    const ash_surface_cell *high = surface, *low = surface + count - 1;
    for (int left = MOST_TRANSFERS >> drag; left > 0 && low->y - high->y >= 2;
         left--, high++, low--)
        pressure->transfers.items[pressure->transfers.count++] =
            (ash_transfer){high->x, high->y, low->x, low->y - 1};
    return true;
}

bool ash_pressure_note_stirs(ash_pressure *pressure, int64_t tick) {
    const bool due = tick % PRESSURE_TICKS == PRESSURE_TICKS - 1;
    ash_chunks *const chunks = &pressure->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first) return due;
    for (int band = range.first; band <= range.last; band++) {
        const ash_columns near = ash_chunks_near_a_stir(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++) pressure->pending[band].word[w] |= near.word[w];
    }
    pressure->pending_range.first = min_int(pressure->pending_range.first, range.first);
    pressure->pending_range.last = max_int(pressure->pending_range.last, range.last);
    return due;
}

bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key) {
    // Every body is planned before any moves, so the order in which they are found cannot show.
    pressure->transfers.count = 0;
    if (!ASH_PICK_KERNEL(simd, ash_flood)(pressure, key)) return false;
    ash_grid *const grid = pressure->grid;
    for (size_t i = 0; i < pressure->transfers.count; i++) {
        const ash_transfer move = pressure->transfers.items[i];
        const ash_grain air = grid_get(grid, grid_index(grid, move.to_x, move.to_y));
        grid_set(grid, move.to_x, move.to_y,
                 grid_get(grid, grid_index(grid, move.from_x, move.from_y)));
        grid_set(grid, move.from_x, move.from_y, air);
    }
    for (int band = pressure->pending_range.first; band <= pressure->pending_range.last; band++)
        pressure->pending[band] = (ash_columns){{0}};
    pressure->pending_range = no_bands;
    return true;
}

int ash_pressure_count_pending(const ash_pressure *pressure) {
    int count = 0;
    for (int band = pressure->pending_range.first; band <= pressure->pending_range.last; band++)
        count += columns_count(&pressure->pending[band]);
    return count;
}
