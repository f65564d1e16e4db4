// Lets crevices take the light that soaks into the matter round them.
//
// No light travels along a gap that lies between the nodes, so it would be black among lit stones.
// A square of the lattice is a crevice if none of its corners has an open link. No square of a room
// is like that, so a thin wall still keeps a room dark.
#include "paint/light_field.h"

// Of a word of cells on a row of nodes, the nodes that have no open link.
static uint64_t closed_nodes(const uint64_t *opaque, ptrdiff_t words) {
    uint64_t left = 0, right = 0, above = 0, below = 0;
    for (int i = 1; i <= NODE_STEP; i++) {
        left |= opaque[0] << i | opaque[-1] >> (64 - i);
        right |= opaque[0] >> i | opaque[1] << (64 - i);
        above |= opaque[-i * words];
        below |= opaque[i * words];
    }
    return (*opaque | (left & right & above & below)) & NODE_BITS;
}

// The top left nodes of the squares that have four closed corners.
static uint64_t closed_squares(const uint64_t *closed, ptrdiff_t words) {
    const uint64_t sides = closed[0] & closed[words], next = closed[1] & closed[words + 1];
    return sides & (sides >> NODE_STEP | next << (64 - NODE_STEP));
}

// Makes the cells opaque from a row of nodes down to the next, and the nodes among them.
static void fill(const ash_light_field *field, int row, int word, uint64_t cells) {
    for (int i = 0; i <= NODE_STEP; i++) {
        uint64_t *const opaque = &field->opaque[(row * NODE_STEP + i) * field->words + word];
        for (uint64_t nodes = i % NODE_STEP ? 0 : cells & ~*opaque & NODE_BITS; nodes;) {
            const int column = (word * 64 + take_lowest_bit(&nodes)) / NODE_STEP;
            field->upright.passage[(row + i / NODE_STEP) * field->upright.pitch + column] |=
                NODE_OPAQUE;
        }
        *opaque |= cells;
    }
}

void ash_fill_crevices(const ash_light_field *field) {
    const ash_bounds nodes = bounds_grown(field->upright.target, 1);
    const int first = nodes.left * NODE_STEP / 64, last = nodes.right * NODE_STEP / 64;
    const ptrdiff_t words = field->words;
    uint64_t *const closed = field->sources; // They are spent by now.
    for (int row = nodes.top; row <= nodes.bottom; row++)
        for (int word = first; word <= last; word++)
            closed[row * words + word] =
                closed_nodes(field->opaque + row * NODE_STEP * words + word, words);
    for (int row = nodes.top; row < nodes.bottom; row++) {
        uint64_t before = 0;
        for (int word = first; word <= last; word++) {
            // Those of a square past `nodes` may not have been set.
            const uint64_t squares = closed_squares(closed + row * words + word, words) &
                                     (word == last ? UINT64_MAX >> NODE_STEP : UINT64_MAX);
            const uint64_t cells = squares * 15 | squares << NODE_STEP | before >> (64 - NODE_STEP);
            if (cells) fill(field, row, word, cells);
            before = squares;
        }
    }
}
