// What has happened in each chunk in this step, for a host's sounds. It is not state.
//
// Nothing is ever cleared in bulk: a band's notes count only if it has this step's number. A job
// writes only to its own band, so threads need no locks.
#pragma once

#include "ashfall/queries.h"
#include "grid/chunks.h"

typedef struct ash_happening_tally {
    uint32_t cells, x_sum, y_sum; // From the chunk's corner.
    ash_material material;
} ash_happening_tally;

typedef struct ash_happening_band {
    uint64_t step;
    ash_columns noted[ASH_HAPPENING_KIND_COUNT];
} ash_happening_band;

typedef struct ash_happening_log {
    uint64_t step;
    ash_happening_band *bands;
    ash_happening_tally (*notes)[ASH_HAPPENING_KIND_COUNT]; // For each chunk.
    int column_count;
} ash_happening_log;

static inline ash_happening_tally *happenings_find(const ash_happening_log *book,
                                                   ash_happening_kind kind, int column, int band) {
    return &book->notes[(ptrdiff_t)band * book->column_count + column][kind];
}

static inline void happenings_add(const ash_happening_log *book, ash_happening_kind kind, int x,
                                  int y, ash_material material) {
    const int column = x / CHUNK_WIDTH;
    ash_happening_band *const band = &book->bands[y / CHUNK_HEIGHT];
    ash_happening_tally *const note = happenings_find(book, kind, column, y / CHUNK_HEIGHT);
    if (band->step != book->step) *band = (ash_happening_band){.step = book->step};
    if (!columns_has(&band->noted[kind], column))
        *note = (ash_happening_tally){.material = material};
    columns_add(&band->noted[kind], column);
    note->cells++;
    note->x_sum += (uint32_t)x % CHUNK_WIDTH;
    note->y_sum += (uint32_t)y % CHUNK_HEIGHT;
}
