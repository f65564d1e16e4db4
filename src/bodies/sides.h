// A body's `sides`: a byte for each of its cells that says whether the cell is filled, and which of
// its sides have a filled cell across them. It is far smaller than the cells and needs no test
// of bounds, so drawing, colliding and splitting pass quickly over the air in a sparse body.
//
// The map has a margin of two cells. Rows share it: column -1 is the last byte of the row above.
#pragma once

#include "bodies/bodies.h"

#include <string.h>

enum { FILLED_RIGHT = 1, FILLED_DOWN = 2, FILLED_LEFT = 4, FILLED_UP = 8, FILLED_HERE = 0x40 };
enum { SIDES_MARGIN = 2, SIDES_READ_AHEAD = 32 };

static inline ptrdiff_t sides_pitch(const ash_rigid *body) {
    return body->state.width + SIDES_MARGIN;
}

static inline size_t sides_size(const ash_rigid *body) {
    return (size_t)(sides_pitch(body) * (body->state.height + 2 * SIDES_MARGIN) + SIDES_READ_AHEAD);
}

static inline uint8_t *sides_row(const ash_rigid *body, int y) {
    return body->sides.items + (y + SIDES_MARGIN) * sides_pitch(body) + SIDES_MARGIN;
}

static inline ash_field body_field(const ash_rigid *body) {
    return (ash_field){sides_row(body, 0), sides_pitch(body), body->state.width,
                       body->state.height, FILLED_HERE,       false,
                       SIDES_MARGIN};
}

// Fills or empties a cell of the map.
static inline void sides_toggle(uint8_t *cell, ptrdiff_t pitch) {
    cell[0] ^= FILLED_HERE;
    cell[-1] ^= FILLED_RIGHT;
    cell[1] ^= FILLED_LEFT;
    cell[-pitch] ^= FILLED_DOWN;
    cell[pitch] ^= FILLED_UP;
}

// The first column from `x` on that is filled, or that is not; past `last` if there is none.
static inline int sides_seek(const uint8_t *row, int x, int last, bool filled) {
    for (uint64_t word; x <= last; x += (int)sizeof word) {
        memcpy(&word, row + x, sizeof word);
        word = (filled ? word : ~word) & 0x0101010101010101u * FILLED_HERE;
        if (word) return x + __builtin_ctzll(word) / 8;
    }
    return x;
}

// The next run of filled cells that starts from `x` to `last`. It is empty if there is none.
static inline ash_run sides_run(const uint8_t *row, int x, int last) {
    const int first = sides_seek(row, x, last, true);
    return (ash_run){first, sides_seek(row, first, last, false) - 1};
}

// Goes through the runs of filled cells in a row of a box that holds all of the body's cells.
#define EACH_RUN(run, body, box, y)                                                                \
    for (ash_run(run) = sides_run(sides_row(body, y), (box).left, (box).right);                    \
         (run).first <= (run).last;                                                                \
         (run) = sides_run(sides_row(body, y), (run).last + 2, (box).right))
