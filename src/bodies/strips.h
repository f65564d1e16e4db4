// Terrain as strips: 64 cells of a row, with a bit for each, so that a search takes a word at a
// time.
#pragma once

#include "grid/grid.h"

enum { STRIP = 64 };
_Static_assert((int)CHUNK_WIDTH == (int)STRIP, "rows are padded to whole strips");

// Some of the 64 cells from `left` on, which is a multiple of 64.
typedef struct ash_strip {
    uint64_t cells;
    int left, y;
} ash_strip;

typedef ASH_ARRAY(ash_strip) ash_strip_list;

// Connected terrain. Its strips lie together in the scratch memory's `strips`.
typedef struct ash_piece {
    size_t first, count;
    size_t cells, drawn; // `drawn` leaves out the cells that formed in play.
    ash_bounds box;
} ash_piece;

// What this tick's searches know of a strip's cells.
typedef struct ash_marks {
    uint64_t seen;      // Terrain that a search has reached.
    uint64_t supported; // Those of `seen` whose search found support.
    uint64_t removed;   // Terrain until this tick, and not yet followed.
    uint64_t was_solid; // All that were `removed`, followed or not.
    uint64_t was_support;
} ash_marks;

static inline ash_strip strip_of_cell(int x, int y) {
    return (ash_strip){(uint64_t)1 << x % STRIP, x - x % STRIP, y};
}

static inline int strip_first(ash_strip strip) {
    return strip.left + __builtin_ctzll(strip.cells);
}

static inline int strip_last(ash_strip strip) {
    return strip.left + STRIP - 1 - __builtin_clzll(strip.cells);
}

// The unbroken run of set bits that has the lowest bit of `cells`.
static inline uint64_t run_around(uint64_t bits, uint64_t cells) {
    const uint64_t gaps = ~bits & (cells - 1) & ~cells;
    return bits & ~(bits + ((uint64_t)1 << (gaps ? 64 - __builtin_clzll(gaps) : 0)));
}
