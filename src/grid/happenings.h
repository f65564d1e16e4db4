// Counts of what happened in each chunk in this step, for a game's sounds. It is not state.
//
// Nothing is cleared in bulk: a band's tallies are valid only if it has this step's number. A
// thread writes only to its own band, so no locks are needed.
#pragma once

#include "ashfall/queries.h"
#include "grid/chunks.h"

// A chunk has a slot for each kind, and after those, more for ASH_REACTED.
enum { REACTION_SLOTS = 8, HAPPENING_SLOTS = ASH_HAPPENING_KIND_COUNT + REACTION_SLOTS - 1 };

typedef struct ash_happening_tally {
    uint32_t cells, x_sum, y_sum; // From the chunk's corner.
    ash_material material, other;
} ash_happening_tally;

typedef struct ash_happening_band {
    uint64_t step;
    ash_columns counted[HAPPENING_SLOTS];
} ash_happening_band;

typedef struct ash_happening_log {
    uint64_t step;
    int origin_x, origin_y; // The grid's, during that step.
    ash_happening_band *bands;
    ash_happening_tally (*tallies)[HAPPENING_SLOTS]; // For each chunk.
    int column_count;
} ash_happening_log;

static inline ash_happening_tally *happenings_find(const ash_happening_log *log, int slot,
                                                   int column, int band) {
    return &log->tallies[(ptrdiff_t)band * log->column_count + column][slot];
}

static inline void happenings_add_to(const ash_happening_log *log, int slot, int x, int y,
                                     ash_material material, ash_material other) {
    const int column = x / CHUNK_WIDTH;
    ash_happening_band *const band = &log->bands[y / CHUNK_HEIGHT];
    ash_happening_tally *const tally = happenings_find(log, slot, column, y / CHUNK_HEIGHT);
    if (band->step != log->step) *band = (ash_happening_band){.step = log->step};
    if (!columns_has(&band->counted[slot], column))
        *tally = (ash_happening_tally){.material = material, .other = other};
    columns_add(&band->counted[slot], column);
    tally->cells++;
    tally->x_sum += (uint32_t)x % CHUNK_WIDTH;
    tally->y_sum += (uint32_t)y % CHUNK_HEIGHT;
}

static inline void happenings_add(const ash_happening_log *log, ash_happening_kind kind, int x,
                                  int y, ash_material material) {
    happenings_add_to(log, (int)kind, x, y, material, ASH_NO_MATERIAL);
}

// Takes the slot that has this pair, or else the first free one, or else the last.
static inline void happenings_add_reaction(const ash_happening_log *log, int x, int y,
                                           ash_material material, ash_material other) {
    const int column = x / CHUNK_WIDTH;
    const ash_happening_band *const band = &log->bands[y / CHUNK_HEIGHT];
    int slot = ASH_REACTED;
    while (band->step == log->step && slot < HAPPENING_SLOTS - 1 &&
           columns_has(&band->counted[slot], column)) {
        const ash_happening_tally *tally = happenings_find(log, slot, column, y / CHUNK_HEIGHT);
        if (tally->material == material && tally->other == other) break;
        slot = max_int(slot + 1, ASH_HAPPENING_KIND_COUNT);
    }
    happenings_add_to(log, slot, x, y, material, other);
}
