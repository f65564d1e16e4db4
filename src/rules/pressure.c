#include "rules/pressure.h"

// The most cells that one search moves in a pool with no drag. Each surface moves by at most a row.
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

// The smallest keys seen so far, in order.
typedef struct least_keys {
    uint64_t keys[MOST_TRANSFERS];
    int count;
} least_keys;

static void offer(least_keys *least, uint64_t key) {
    if (least->count == MOST_TRANSFERS && key > least->keys[MOST_TRANSFERS - 1]) return;
    least->count = min_int(least->count + 1, MOST_TRANSFERS);
    int place = least->count - 1;
    for (; place > 0 && least->keys[place - 1] > key; place--)
        least->keys[place] = least->keys[place - 1];
    least->keys[place] = key;
}

// Keys order cells from the highest down, and at random within a row.
static uint64_t key_of(ash_coord cell, uint64_t seed) {
    return (uint64_t)cell.y << 48 | random_at(seed, cell.x, cell.y) >> 32 << 16 | cell.x;
}

static ash_coord coord_of(uint64_t key) {
    return (ash_coord){(uint16_t)key, (uint16_t)(key >> 48)};
}

static bool is_level(const ash_coord *surface, size_t count) {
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
    const ash_coord *surface = pressure->surface.items;
    const size_t count = pressure->surface.count;
    if (is_level(surface, count)) return true;
    if (!ASH_RESERVE(pressure->allocator, &pressure->transfers, MOST_TRANSFERS)) return false;

    least_keys highest = {0}, lowest = {0};
    for (size_t i = 0; i < count; i++) {
        const uint64_t order = key_of(surface[i], key);
        offer(&highest, order);
        offer(&lowest, ~order);
    }
    // A pool may mix liquids of one weight. Using the top cell's drag hides where the fill began.
    const ash_coord top = coord_of(highest.keys[0]);
    const int motion =
        pressure->grid->plane[PLANE_MOTION][grid_index(pressure->grid, top.x, top.y)];
    for (int i = 0; i < min_int(highest.count, MOST_TRANSFERS >> (motion >> MOTION_DRAG_SHIFT));
         i++) {
        const ash_coord high = coord_of(highest.keys[i]), low = coord_of(~lowest.keys[i]);
        if (low.y - high.y < 2) break;
        pressure->transfers.items[pressure->transfers.count++] =
            (ash_transfer){high, {low.x, (uint16_t)(low.y - 1)}};
    }
    return true;
}

bool ash_pressure_collect_dirty(ash_pressure *pressure, int64_t tick) {
    const bool due = tick % PRESSURE_TICKS == PRESSURE_TICKS - 1;
    ash_chunks *const chunks = &pressure->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first) return due;
    for (int band = range.first; band <= range.last; band++) {
        const ash_columns near = ash_chunks_near_dirty(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++) pressure->pending[band].word[w] |= near.word[w];
    }
    pressure->pending_range.first = min_int(pressure->pending_range.first, range.first);
    pressure->pending_range.last = max_int(pressure->pending_range.last, range.last);
    return due;
}

bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key) {
    // Every pool is planned before any moves, so the order in which they are found cannot show.
    pressure->transfers.count = 0;
    if (!ASH_PICK_KERNEL(simd, ash_flood)(pressure, key)) return false;
    ash_grid *const grid = pressure->grid;
    for (size_t i = 0; i < pressure->transfers.count; i++) {
        const ash_transfer move = pressure->transfers.items[i];
        grid_swap(grid, grid_index(grid, move.from.x, move.from.y),
                  grid_index(grid, move.to.x, move.to.y));
        chunks_mark_dirty(&grid->chunks, move.from.x, move.from.y);
        chunks_mark_dirty(&grid->chunks, move.to.x, move.to.y);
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
