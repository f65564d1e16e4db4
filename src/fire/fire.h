// The state of a fire.
//
// A rule (classic.h or flames.h) updates a plane of heat, and frame.c turns the plane into pixels.
// Both rules take their random numbers from the seed and a time that wraps at the loop's length,
// and old heat rises out of the frame. So the frames repeat exactly, with no cross-fade.
#pragma once

#include "ashfall/fire.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "fire/classic.h"
#include "fire/flames.h"
#include "fire/frame.h"

// Rows are padded to whole vectors of the widest set, with one more for reading neighbors.
enum { FIRE_PADDING = 64 };

struct ash_fire {
    ash_fire_def def;
    ash_jobs jobs;
    int64_t tick;
    bool source_on;

    int zoom; // A cell is 2^zoom pixels wide. Below 0, several cells make a pixel.
    int columns, rows, stride;
    uint8_t *heat;         // The heat that is drawn. Row 0 has padding before it.
    uint8_t *fuel;         // The source's shape, laid out as `heat` is; NULL for the bottom edge.
    int source_row;        // The first row with fuel; `rows` for the bottom edge.
    uint8_t *random_table; // See row_random.h.

    fire_classic classic;
    fire_flames flames;
    fire_colors colors[2]; // By ash_fire_background.
    uint8_t *scratch;      // FRAME_SCRATCH_ROWS for each worker.
    void *memory;          // One block for all of the above but `fuel`.
};

// A bump allocator over one allocation. While `memory` is NULL, it only adds up the sizes.
typedef struct fire_arena {
    uint8_t *memory;
    size_t size;
} fire_arena;

static inline int fire_padded(int width) {
    return (divide_up(width, FIRE_PADDING) + 1) * FIRE_PADDING;
}

static inline void *fire_arena_alloc(fire_arena *arena, int count, int item_size) {
    const size_t start = arena->size + FIRE_PADDING;
    arena->size = start + (size_t)fire_padded(count * item_size);
    return arena->memory ? arena->memory + start : NULL;
}

static inline uint8_t *fire_row(const ash_fire *fire, int y) {
    return fire->heat + (ptrdiff_t)y * fire->stride;
}

// A fire that is dying down does not loop, or a cell that the loop never touches would stay lit.
static inline int fire_period(const ash_fire *fire) {
    return fire->source_on ? fire->def.loop : 0;
}

static inline int64_t fire_time(const ash_fire *fire) {
    return fire_period(fire) ? fire->tick % fire_period(fire) : fire->tick;
}

// The rows from `top` to just before `bottom`.
typedef struct fire_band {
    int top, bottom;
} fire_band;

static inline fire_band fire_split_band(fire_band all, int part, int parts) {
    const int rows = all.bottom - all.top;
    return (fire_band){all.top + rows * part / parts, all.top + rows * (part + 1) / parts};
}

// How many threads to use for some rows, so that each gets at least `cells_each` cells.
static inline int fire_worker_count(const ash_fire *fire, int rows, int width, int cells_each) {
    return clamp_int(min_int(rows * width / cells_each, rows / 2), 1, fire->jobs.threads);
}

// Zooming in makes a row of whole cells, which can be wider than the frame.
static inline int fire_scratch_stride(const ash_fire *fire) {
    return fire_padded(fire->columns << max_int(fire->zoom, 0)) + FIRE_PADDING;
}
