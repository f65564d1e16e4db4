// Opens the links between a light field's nodes, and gives each block's emission to the nodes at
// its corners that its sources can see. Paths are followed as bits, for 16 blocks at a time.
#include "base/vec_wide.h"
#include "paint/light_nodes.h"

// A block's emission is at most the first, and half that when its cells add up to the second. So a
// spark still shows, and a blaze does not blind.
enum { BLOCK_EMISSION = 5200, HALF_EMISSION = 9000 };
enum { SKY_EMISSION = 1300 }; // Of a block under the open sky.

// A bit for the node to the right of each block.
static uint64_t next_nodes(const uint64_t *bits) {
    return bits[0] >> NODE_STEP | bits[1] << (64 - NODE_STEP);
}

// For each block, a bit if a source on the row of nodes sees the left node, and one for the right.
static uint64_t reach_sideways(uint64_t sources, const uint64_t *opaque) {
    const uint64_t clear = ~opaque[0];
    uint64_t left = sources, right = sources;
    for (int i = 1; i < NODE_STEP; i++) {
        left |= (left & ~NODE_BITS) >> 1 & clear;
        right |= right << 1 & ~NODE_BITS & clear;
    }
    return (left & NODE_BITS) | (right >> 3 & ~next_nodes(opaque) & NODE_BITS) << 1;
}

// Four bits for each block: top left, top right, bottom left and bottom right.
static uint64_t corners_reached(const uint64_t *sources, const uint64_t *opaque, ptrdiff_t words) {
    uint64_t up = 0, down = 0;
    for (int i = 0; i < NODE_STEP; i++) {
        const int from_bottom = NODE_STEP - 1 - i;
        up = (up | sources[from_bottom * words]) & ~opaque[from_bottom * words];
        down = (down | sources[i * words]) & ~opaque[i * words];
    }
    const uint64_t *below = opaque + NODE_STEP * words;
    return reach_sideways(up, opaque) | reach_sideways(down & ~*below, below) << 2;
}

ASH_INLINE void share_emission(const ash_lattice *lattice, int at, uint64_t corners) {
    const uvec32 reached = (uvec32)vec_keep(mask_from_bits(corners), vec_splat(1));
    const fvec count = fvec_max(low_halves(per_block((vec)reached)), fvec_splat(1));
    const uvec16 red_blue = load_pairs(lattice->light[0] + at);
    const fvec red = low_halves(red_blue), blue = high_halves(red_blue);
    const fvec green = low_halves(load_pairs(lattice->light[1] + at));
    const fvec peak = fvec_max(fvec_max(red, green), blue);
    const fvec gain = (float)BLOCK_EMISSION / ((peak + (float)HALF_EMISSION) * count);
    const uvec16 shares[2] = {pairs_of(red * gain, blue * gain), pairs_of(green * gain, (fvec){0})};
    for (int corner = 0; corner < 4; corner++) {
        const uvec16 taken = (uvec16)((reached >> 8 * corner & 1) != 0);
        for (int c = 0; c < 2; c++) {
            uint32_t *const to =
                lattice->emission[c] + at + corner / 2 * lattice->pitch + corner % 2;
            store_pairs(to, load_pairs(to) + (shares[c] & taken));
        }
    }
}

static void link_word(const ash_light_field *field, int row, int word) {
    const ash_lattice *lattice = &field->upright;
    const ptrdiff_t words = field->words, start = row * NODE_STEP * words + word;
    const uint64_t *opaque = field->opaque + start, *sources = field->sources + start;
    const uint64_t own = *opaque,
                   across = own | own >> 1 | own >> 2 | own >> 3 | next_nodes(opaque);
    uint64_t down = own, any_source = 0;
    for (int i = 0; i < NODE_STEP; i++) {
        down |= opaque[(i + 1) * words];
        any_source |= sources[i * words];
    }
    const uint64_t flags =
        (~across & NODE_BITS) | (~down & NODE_BITS) << 1 | (own & NODE_BITS) << 2;
    const uint64_t corners = any_source ? corners_reached(sources, opaque, words) : 0;
    for (int i = 0; i < 64; i += VEC_LANES) {
        const int at = row * lattice->pitch + (word * 64 + i) / NODE_STEP;
        vec_store(lattice->passage + at, vec_load(lattice->passage + at) |
                                             vec_keep(mask_from_bits(flags >> i), vec_splat(1)));
        if (corners >> i << (64 - VEC_LANES)) share_emission(lattice, at, corners >> i);
    }
}

// Starts a row's emission with the sky's.
static void start_row(const ash_light_field *field, int row) {
    const ash_lattice *lattice = &field->upright;
    for (int at = row * lattice->pitch; at < row * lattice->pitch + lattice->columns;
         at += VEC_WORDS) {
        const uvec16 sky = load_pairs(field->exposure + at) & splat_pair(0, UINT16_MAX);
        store_pairs(lattice->emission[0] + at, (uvec16){0});
        store_pairs(lattice->emission[1] + at, scaled(sky, SKY_EMISSION));
    }
}

// The last row and column read bits from past the field, but no light that matters comes by them.
void ASH_KERNEL(ash_light_link)(const ash_light_field *field) {
    const ash_lattice *from = &field->upright, *to = &field->transposed;
    start_row(field, 0);
    for (int row = 0; row < from->rows; row++) {
        start_row(field, row + 1);
        for (int word = 0; word < field->words; word++) link_word(field, row, word);
    }
    const ash_bounds all = {0, 0, from->columns - 1, from->rows - 1};
    transpose(to->passage, to->pitch, from->passage, from->pitch, all, false);
    for (int c = 0; c < 2; c++)
        transpose(to->emission[c], to->pitch, from->emission[c], from->pitch, all, false);
}
