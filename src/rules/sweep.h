// The pass that crosses columns, one band at a time.
//
// Each rule takes the whole band before the next begins: a vector kernel queues the few chunks or
// cells that need more, and the next stage goes through the queue. Long loops with one job avoid
// mispredicted branches, which would cost more than the rules do.
#pragma once

#include "base/simd.h"
#include "rules/rules.h"

// A place packs a cell of the band into an int: x + row * PLACE_ROW, plus any flags.
enum {
    PLACE_FACES_RIGHT = ASH_MAX_WORLD_SIDE,
    PLACE_NOT_DUE = 2 * ASH_MAX_WORLD_SIDE, // The end of a run that does not level in this tick.
    PLACE_ROW = 4 * ASH_MAX_WORLD_SIDE,
};

typedef struct ash_sweep {
    const ash_rules *rules;
    const ash_grid *grid;
    const ash_scratch *scratch;
    ash_band_work *work;
    int band, top, row_count;
    ptrdiff_t origin; // The index of the band's first cell.
    uint64_t row_keys[CHUNK_HEIGHT];

    ash_columns dirty, awake;
    ash_columns inert; // They had nothing that burns, ages or reacts when ash_contact looked.
    uint8_t columns[MAX_CHUNK_COLUMNS]; // The awake ones, in order.
    int column_count;
} ash_sweep;

typedef void ash_sweep_kernel(ash_sweep *sweep);

// Ages cells, and runs fire, acid and reactions where they touch something.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_contact);

// Moves cells sideways.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_slide);

// Marks dirty the chunks in which ash_contact could act with other random numbers.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_mark_reactive_dirty);

void ash_sweep_band(const ash_rules *rules, const ash_scratch *scratch, int band);

static inline int place_x(int place) {
    return place & (ASH_MAX_WORLD_SIDE - 1);
}

static inline int place_row(int place) {
    return (int)((unsigned)place / PLACE_ROW);
}

// -1 for left, or 1 for right.
static inline int place_heading(int place) {
    return (place & PLACE_FACES_RIGHT) / (PLACE_FACES_RIGHT / 2) - 1;
}

static inline ptrdiff_t sweep_index(const ash_sweep *sweep, int place) {
    return sweep->origin + place_row(place) * sweep->grid->stride + place_x(place);
}

// The band's random key for one rule. It follows the band's position in the world.
static inline uint64_t sweep_key(const ash_sweep *sweep, ash_purpose purpose) {
    return random_at(sweep->rules->key, (int)purpose, sweep->grid->origin.y + sweep->top);
}

// For rng_for, which adds a place to a key. With this, the sum follows the world position.
static inline uint64_t key_for_places(const ash_grid *grid, uint64_t key) {
    return key + (uint64_t)grid->origin.x;
}

// A random byte for each cell of a row, starting at a place.
static inline const uint8_t *sweep_rolls(const ash_sweep *sweep, int place, ash_stream stream) {
    return noise_stream(&sweep->rules->noise, sweep->row_keys[place_row(place)], stream) +
           place_x(place);
}

static inline void sweep_mark_dirty_if(ash_sweep *sweep, int place, bool wanted) {
    columns_add_if(&sweep->dirty, place_x(place) / CHUNK_WIDTH, wanted);
}

static inline void sweep_mark_dirty(ash_sweep *sweep, int place) {
    sweep_mark_dirty_if(sweep, place, true);
}

static inline bool sweep_is_dirty(const ash_sweep *sweep, int place) {
    return columns_has(&sweep->dirty, place_x(place) / CHUNK_WIDTH);
}
