// What the cells of one block amount to, for the field. For kernel files only.
#pragma once

#include "base/simd.h"
#include "currents/currents.h"

enum { LEAST_APERTURE = 2 }; // A block with fewer open rows is closed.

// A set of a block's cells: a byte for each column, with the top row in its lowest bit.
typedef uint64_t block_bits;

// Solids and the powder that rests on them are a floor, which the flow passes over. Powder that is
// sinking counts as the liquid that it is in, and light or falling powder as air.
typedef struct ash_block_sample {
    block_bits resting; // The liquid that is not falling. Only this has weight.
    block_bits afloat;  // Powder heavier than water that floats. It may be under another liquid.
    float weight;       // Of a cell of its liquid, with water's about 1.
    float lightest, heaviest; // Of its liquids.
    float expansion;          // The share of that weight that heat has taken off.
    float drag;               // The mean of its liquid's drags, from 0 to 3.
    float fall_speed;         // The mean for its liquid, in cells a tick.
    float lift;               // The sum for its rising gas, with up to 1 for each cell.
    uint8_t aperture;         // The rows from the top down to the floor; 0 if the block is closed.
    uint8_t liquid, gas, rising_gas; // Counts of cells, as are the next two:
    uint8_t grains, landed;          // of loose powder, and of liquid that has just landed hard.
    bool has_dust;
} ash_block_sample;

// Samples the row of blocks whose top row of cells is `y`, in some columns of chunks. Rows must
// come from the bottom up: `support` passes on what lies under each column, and starts as
// RANK_SOLID.
void ASH_KERNEL(ash_sample_row)(const ash_currents *currents, int first_column, int column_count,
                                int y, uint8_t *support, ash_block_sample *samples);

// Takes `support` up from the row of cells `end` to the row `y`, without sampling.
void ASH_KERNEL(ash_find_support)(const ash_currents *currents, int first_column, int column_count,
                                  int y, int end, uint8_t *support);

static inline bool sample_can_move(const ash_block_sample *sample) {
    return sample->aperture && (sample->liquid || sample->grains || sample->gas);
}

// How much lighter heat makes one block's liquid than another's. Between different liquids it
// counts for nothing, or lava would rise through water.
static inline float expansion_beyond(const ash_block_sample *hot, const ash_block_sample *cold) {
    return hot->weight == cold->weight ? hot->expansion - cold->expansion : 0;
}

static inline block_bits top_rows(int count) {
    return 0x0101010101010101u * ((1u << count) - 1);
}

static inline int count_cells(block_bits cells) {
    return __builtin_popcountll(cells);
}

// How far the middles of the cells are below the block's top, in all.
static inline float sum_of_depths(block_bits cells) {
    const int rows = count_cells(cells & 0xAAAAAAAAAAAAAAAAu) +
                     2 * count_cells(cells & 0xCCCCCCCCCCCCCCCCu) +
                     4 * count_cells(cells & 0xF0F0F0F0F0F0F0F0u);
    return (float)rows + 0.5f * (float)count_cells(cells);
}
