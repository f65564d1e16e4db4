// Which parts of the world need work.
// A chunk is marked dirty when a cell in it changes, or when a rule could have fired there with
// other random numbers. It is awake while it or one of its eight neighbors is dirty from this tick
// or the last. A mark counts at once, so a chain of changes runs as far in one tick as it would
// with no sleep. A rule may write a little past the chunk that it marks: one cell, or the length of
// a fall.
//
// A row of chunks is a band. An ash_columns is a set of chunks in one band, with a bit for each.
#pragma once

#include "ashfall/world.h"
#include "base/bounds.h"
#include "base/memory.h"
#include "base/numbers.h"

enum {
    CHUNK_WIDTH = 64,
    CHUNK_HEIGHT = 16,
    MAX_CHUNK_COLUMNS = ASH_MAX_WORLD_SIDE / CHUNK_WIDTH,
    BAND_WORDS = MAX_CHUNK_COLUMNS / 64,
};

typedef struct ash_columns {
    uint64_t word[BAND_WORDS];
} ash_columns;

typedef struct ash_band {
    ash_columns dirty, dirty_before; // In this tick, and in the last.
    ash_columns used; // Has been awake. Any other chunk is air, and may have no memory behind it.
    ash_columns touched;    // Has been awake since the last snapshot was taken or restored.
    ash_columns unreported; // Has been dirty since the last ash_world_take_changes.
    ash_columns restored;   // A snapshot has replaced its cells since the circuits last looked.
    ash_columns unmarked;   // Its marks may change on its next turn; see rules/marks.h.
    ash_columns remarked;   // Has new marks, which bodies have yet to take.
} ash_band;

typedef struct ash_chunks {
    int column_count, band_count;
    ash_band *bands; // With an empty one before the first and after the last.
    ash_columns all;
    bool sleepless;
    bool any_remarked;
    bool limited; // Only the chunks in these columns and bands are ever awake.
    ash_columns running;
    int first_running, last_running;
    int first_live, last_live; // No band outside these is dirty from this tick or the last.
} ash_chunks;

bool ash_chunks_init(ash_chunks *chunks, int width, int height, const ash_allocator *allocator);
void ash_chunks_free(ash_chunks *chunks, const ash_allocator *allocator);

// Lets only the chunks that meet some cells be awake. The others are still marked dirty.
void ash_chunks_limit(ash_chunks *chunks, ash_bounds cells);

// Those of a set that are within the limit.
ash_columns ash_chunks_running(const ash_chunks *chunks, int band, ash_columns columns);

ash_columns ash_chunks_awake(const ash_chunks *chunks, int band);

// The chunks that would be awake even with sleep turned on.
ash_columns ash_chunks_near_dirty(const ash_chunks *chunks, int band);

// The chunks of a band that may hold matter.
ash_columns ash_chunks_occupied(const ash_chunks *chunks, int band);

// The chunks that may have changed since ash_chunks_forget_touches.
ash_columns ash_chunks_touched(const ash_chunks *chunks, int band);
void ash_chunks_forget_touches(ash_chunks *chunks);

// The first and last band that may have a chunk awake; `last` is below `first` if none has. It
// also extends the live range over the marks that threads have written straight into the bands.
typedef struct ash_band_range {
    int first, last;
} ash_band_range;
ash_band_range ash_chunks_awake_range(ash_chunks *chunks);

// Moves `dirty` to `dirty_before`.
void ash_chunks_end_tick(ash_chunks *chunks);

int ash_chunks_count_dirty(const ash_chunks *chunks);

// Adds a chunk and its neighbors to the `unmarked`.
void ash_chunks_unmark_around(ash_chunks *chunks, int column, int band);

// Notes that a chunk's marks have changed, without waking it.
void ash_chunks_note_marks(ash_chunks *chunks, int column, int band);

static inline bool columns_has(const ash_columns *columns, int column) {
    return columns->word[(unsigned)column / 64] >> (unsigned)column % 64 & 1;
}

static inline void columns_add(ash_columns *columns, int column) {
    columns->word[(unsigned)column / 64] |= (uint64_t)1 << (unsigned)column % 64;
}

static inline void columns_add_if(ash_columns *columns, int column, bool wanted) {
    columns->word[(unsigned)column / 64] |= (uint64_t)wanted << (unsigned)column % 64;
}

static inline bool columns_any(const ash_columns *columns) {
    uint64_t any = 0;
    for (int w = 0; w < BAND_WORDS; w++) any |= columns->word[w];
    return any != 0;
}

// Writes the columns in order, and returns how many there are.
static inline int columns_list(const ash_columns *columns, uint8_t list[MAX_CHUNK_COLUMNS]) {
    int count = 0;
    for (int w = 0; w < BAND_WORDS; w++)
        for (uint64_t bits = columns->word[w]; bits;)
            list[count++] = (uint8_t)(w * 64 + take_lowest_bit(&bits));
    return count;
}

static inline int columns_count(const ash_columns *columns) {
    int count = 0;
    for (int w = 0; w < BAND_WORDS; w++)
        if (columns->word[w]) count += __builtin_popcountll(columns->word[w]);
    return count;
}

// Marks the chunk that holds a cell. It is not thread-safe.
static inline void chunks_mark_dirty(ash_chunks *chunks, int x, int y) {
    const int band = y / CHUNK_HEIGHT;
    columns_add(&chunks->bands[band].dirty, x / CHUNK_WIDTH);
    if (band < chunks->first_live) chunks->first_live = band;
    if (band > chunks->last_live) chunks->last_live = band;
}
