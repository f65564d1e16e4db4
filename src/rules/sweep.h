// The pass that crosses columns, one row of one band at a time, from the top down.
#pragma once

#include "base/simd.h"
#include "rules/rules.h"

typedef struct ash_sweep {
    const ash_rules *rules;
    const ash_grid *grid;
    const ash_scratch *scratch;
    ash_band_work *work;
    int y;
    ptrdiff_t row; // The index of the row's first cell.
    ash_columns stirred;
    ash_columns awake;
    uint8_t columns[MAX_CHUNK_COLUMNS]; // The awake ones, in order.
    int column_count;

    uint8_t launches[MAX_CHUNK_COLUMNS]; // How many each chunk has asked for.

    // A bit for each cell that trades places with the one to its left, a word for each chunk from
    // the one before the first to two after the last. All zero between rows.
    uint64_t trades[MAX_CHUNK_COLUMNS + 3];
} ash_sweep;

typedef void ash_sweep_kernel(ash_sweep *sweep);

// Ages the row's cells, and runs fire, acid and reactions where they touch something.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_contact_row);

// Moves the row's cells sideways.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_slide_row);

void ash_sweep_band(const ash_rules *rules, const ash_scratch *scratch, int band);

static inline uint64_t sweep_key(const ash_sweep *sweep, ash_purpose purpose) {
    return rules_row_key(sweep->rules, purpose, sweep->y);
}

static inline void sweep_stir(ash_sweep *sweep, int x) {
    columns_add(&sweep->stirred, x / CHUNK_WIDTH);
}

static inline bool sweep_is_stirred(const ash_sweep *sweep, int x) {
    return columns_has(&sweep->stirred, x / CHUNK_WIDTH);
}

static inline void sweep_note_launch(ash_sweep *sweep, int x, int heading) {
    uint8_t *const asked = &sweep->launches[x / CHUNK_WIDTH];
    if (*asked == LAUNCHES_PER_CHUNK) return;
    ++*asked;
    sweep->work->launches[sweep->work->launch_count++] =
        (ash_launch){(uint16_t)x, (uint16_t)sweep->y, (int16_t)heading};
}
