// What a fire is made of.
//
// A rule (classic.h or flames.h) keeps a plane of heat up to date, and frame.c turns the plane into
// pixels. Both rules take their randomness from the seed and a time that wraps at the loop's
// length, and both forget their past as it rises out of the frame. That is all a seamless loop
// needs.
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
    uint8_t *heat;  // What is shown. Row 0 has padding before it.
    uint8_t *fuel;  // The source's shape, laid out as `heat` is; NULL for the bottom edge.
    int source_row; // The first row with fuel; `rows` for the bottom edge.
    uint8_t *dice;  // See dice.h.

    fire_classic classic;
    fire_flames flames;
    fire_colors colors[2]; // By ash_fire_background.
    uint8_t *scratch;      // FRAME_SCRATCH_ROWS for each worker.
    void *memory;          // One block for all of the above but `fuel`.
};

// Hands out the parts of one block. With no memory yet, it only adds up their sizes.
typedef struct fire_block {
    uint8_t *memory;
    size_t size;
} fire_block;

static inline int fire_padded(int width) {
    return (divide_up(width, FIRE_PADDING) + 1) * FIRE_PADDING;
}

static inline void *fire_take(fire_block *block, int count, int item_size) {
    const size_t start = block->size + FIRE_PADDING;
    block->size = start + (size_t)fire_padded(count * item_size);
    return block->memory ? block->memory + start : NULL;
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

// Rows from `top` up to `bottom`.
typedef struct fire_band {
    int top, bottom;
} fire_band;

static inline fire_band fire_share(fire_band all, int part, int parts) {
    const int rows = all.bottom - all.top;
    return (fire_band){all.top + rows * part / parts, all.top + rows * (part + 1) / parts};
}

// How many workers some rows are worth, if it takes `cells_each` to repay waking one.
static inline int fire_workers(const ash_fire *fire, int rows, int width, int cells_each) {
    return clamp_int(min_int(rows * width / cells_each, rows / 2), 1, fire->jobs.threads);
}

// Zooming in makes a row of whole cells, which can be wider than the frame.
static inline int fire_scratch_stride(const ash_fire *fire) {
    return fire_padded(fire->columns << max_int(fire->zoom, 0)) + FIRE_PADDING;
}
