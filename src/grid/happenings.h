// Counts of what happened in each chunk in this step, for a game's sounds. It is not state.
//
// Nothing is cleared in bulk: a band's tallies are valid only if it has this step's number. A
// thread writes only to its own band, so no locks are needed.
#pragma once

#include "ashfall/queries.h"
#include "grid/chunks.h"

typedef struct ash_happening_tally {
    uint32_t cells, x_sum, y_sum; // From the chunk's corner.
    ash_material material;
} ash_happening_tally;

typedef struct ash_happening_band {
    uint64_t step;
    ash_columns counted[ASH_HAPPENING_KIND_COUNT];
} ash_happening_band;

typedef struct ash_happening_log {
    uint64_t step;
    ash_happening_band *bands;
    ash_happening_tally (*tallies)[ASH_HAPPENING_KIND_COUNT]; // For each chunk.
    int column_count;
} ash_happening_log;

static inline ash_happening_tally *happenings_find(const ash_happening_log *log,
                                                   ash_happening_kind kind, int column, int band) {
    return &log->tallies[(ptrdiff_t)band * log->column_count + column][kind];
}

static inline void happenings_add(const ash_happening_log *log, ash_happening_kind kind, int x,
                                  int y, ash_material material) {
    const int column = x / CHUNK_WIDTH;
    ash_happening_band *const band = &log->bands[y / CHUNK_HEIGHT];
    ash_happening_tally *const tally = happenings_find(log, kind, column, y / CHUNK_HEIGHT);
    if (band->step != log->step) *band = (ash_happening_band){.step = log->step};
    if (!columns_has(&band->counted[kind], column))
        *tally = (ash_happening_tally){.material = material};
    columns_add(&band->counted[kind], column);
    tally->cells++;
    tally->x_sum += (uint32_t)x % CHUNK_WIDTH;
    tally->y_sum += (uint32_t)y % CHUNK_HEIGHT;
}
