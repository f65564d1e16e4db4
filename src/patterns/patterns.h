// Rules as data: the patterns that materials have (materials/pattern.h), run once a tick.
//
// Every pattern sees the cells as they were before any acted, which a cellular automaton needs. So
// the threads first match all the bands, and one then carries the matches out from the top down. No
// cell is written twice in a tick: a match that would do so is dropped, so swaps keep matter.
//
//     survey.c   sorts a chunk's cells into a bitmap for each material, or finds no pattern there
//     match.c    tests a pattern on 64 cells at a time, by shifts and ANDs of those bitmaps
//     apply.c    carries out the matches
//
// A match keeps its chunk awake whether or not its chance comes up, and nothing else does.
#pragma once

#include "base/simd.h"
#include "materials/pattern.h"
#include "rules/rules.h"
#include "rules/slabs.h"

// A bit for each cell of a chunk and of the ring around it. Row 0 is the one above the chunk.
enum { RINGED_ROWS = CHUNK_HEIGHT + 2, RINGED_CELLS = RINGED_ROWS * (CHUNK_WIDTH + 2) };
typedef struct ash_bitmap {
    uint64_t rows[RINGED_ROWS];
    uint32_t sides[2]; // The columns to the left and right, with a bit for each row.
} ash_bitmap;

// The materials in a chunk and its ring. Cells beyond where the world runs are ASH_NO_MATERIAL.
typedef struct ash_survey {
    int left, top;
    int count;
    ash_material materials[RINGED_CELLS];
    ash_bitmap cells[RINGED_CELLS];
    ash_bitmap fixed; // What no pattern may write: bodies, and cells beyond the world.
    uint16_t slots[ASH_MAX_MATERIALS + 1]; // For each material, its index here plus 1, or 0.
} ash_survey;

// The cells of one row of a chunk at which a pattern is to act, in one of its orientations.
typedef struct ash_match {
    uint64_t cells;
    uint16_t left, y;
    ash_material owner;
    uint8_t pattern, orientation;
} ash_match;

typedef ASH_ARRAY(ash_match) ash_matches;

// What one thread has for matching its slab.
typedef struct ash_slab_matches {
    ash_survey *survey;
    ash_matches matches; // Band by band.
    int band, chunk;     // Where it has got to, among the chunks that are awake.
} ash_slab_matches;

// Working memory, which is not state. Zeroed, it is ready, and it allocates on first use.
typedef struct ash_pattern_work {
    ash_slab_matches slabs[ASH_MAX_THREADS];
    uint64_t *written; // A bit for each cell of a band and the rows around it.
} ash_pattern_work;

struct ash_characters;

// False if memory runs out, and then some patterns did not act.
bool ash_patterns_step(ash_pattern_work *patterns, ash_rules *rules,
                       const struct ash_characters *characters, int64_t tick, uint64_t key,
                       const ash_allocator *allocator);
void ash_patterns_free(ash_pattern_work *patterns, const ash_allocator *allocator);

// Surveys the chunk at the survey's `left` and `top`. False if no material there has patterns.
typedef bool ash_survey_kernel(ash_survey *survey, const ash_grid *grid,
                               const ash_materials *materials);
ASH_DECLARE_KERNEL(ash_survey_kernel, ash_survey_chunk);

// A cell is in one match at most, and matching writes one past the last.
enum { CHUNK_MATCHES = CHUNK_WIDTH * CHUNK_HEIGHT + 1 };

// Adds a surveyed chunk's matches, for which there must be room, and marks it dirty if it has any.
// It leaves the range of live bands to the caller.
void ash_match_chunk(const ash_rules *rules, const ash_survey *survey, ash_matches *matches);

// Call it for each band in order, from the top down.
void ash_apply_matches(ash_rules *rules, int band, const ash_match *matches, size_t count,
                       uint64_t *written);

// The words in a row of `written`, which has a spare one at each end.
static inline size_t written_stride(const ash_grid *grid) {
    return (size_t)grid->chunks.column_count + 2;
}

// The word of `written` that has a cell, in a row of the band from -1 to CHUNK_HEIGHT.
static inline uint64_t *written_word(const ash_grid *grid, uint64_t *written, int x, int row) {
    return written + (size_t)(row + 1) * written_stride(grid) + x / CHUNK_WIDTH + 1;
}

// An orientation has a bit for each of these. They apply in this order.
enum { FLIP_X = 1, FLIP_Y = 2, TRANSPOSE = 4, ORIENTATIONS = 8 };

// The bit of a cell's shade that says which way it faces, so a new cell faces either way at random.
enum { TAG_FACES_LEFT = 1 };

static inline ash_offset spot_offset(int spot, int orientation) {
    const int x = (spot % 3 - 1) * (orientation & FLIP_X ? -1 : 1);
    const int y = (spot / 3 - 1) * (orientation & FLIP_Y ? -1 : 1);
    return orientation & TRANSPOSE ? (ash_offset){y, x} : (ash_offset){x, y};
}

// The spots that a pattern changes.
static inline uint32_t pattern_written(const ash_cell_pattern *pattern) {
    const bool marks_self = pattern->turns || pattern_writes_counter(pattern);
    return pattern->made | pattern->swapped | (uint32_t)marks_self << SPOT_SELF;
}
