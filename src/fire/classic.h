// The two original rules, a cell for each pixel.
//
// Both go down the plane in place, since a row needs only the old rows below it. Threads take bands
// of rows, and the two rows under each band are copied before any of them starts.
#pragma once

#include "ashfall/fire.h"
#include "base/simd.h"
#include "fire/row_random.h"

enum {
    DOOM_MAX_HEAT = 37,
    DOOM_LEFT_THRESHOLD = 96, // A random byte below this, 3 in 8, sends heat to the left.
    DOOM_COOLING_BITS = 3,    // These bits of that byte, plus 1, are the heat lost.
    BLUR_GROUP = 4,
    CLASSIC_ROWS_BELOW = 2, // Under the plane: the blur fire's cold row, then its embers.
};

typedef struct fire_classic {
    uint8_t *halo_rows; // Copies of the CLASSIC_ROWS_BELOW rows under each band.
} fire_classic;

void ash_classic_step(ash_fire *fire);
void ash_classic_settle(ash_fire *fire);

typedef void ash_doom_row_kernel(uint8_t *row, const uint8_t *below, fire_row_random randoms,
                                 int width);
ASH_DECLARE_KERNEL(ash_doom_row_kernel, ash_doom_row);

// Blurs `count` rows, at most BLUR_GROUP. `rows` has CLASSIC_ROWS_BELOW more, which are only read.
// The cell before each row and the cell after it must be 0.
typedef void ash_blur_rows_kernel(uint8_t *const *rows, int count, int width);
ASH_DECLARE_KERNEL(ash_blur_rows_kernel, ash_blur_rows);
