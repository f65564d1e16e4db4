// The two original rules, a cell for each pixel.
//
// Both go down the plane in place, since a row needs only the old rows below it. Threads take bands
// of rows, and the two rows under each band are copied before any of them starts.
#pragma once

#include "ashfall/fire.h"
#include "base/simd.h"
#include "fire/dice.h"

enum {
    DOOM_MAX_HEAT = 37,
    DOOM_LEFT_BELOW = 96,  // Three rolls in eight send a cell's heat to the left.
    DOOM_COOLING_BITS = 3, // These bits of the same roll, plus 1, are what it loses.
    BLUR_GROUP = 4,
    CLASSIC_ROWS_BELOW = 2, // Under the plane: the blur fire's cold row, then its embers.
};

typedef struct fire_classic {
    uint8_t *seams; // CLASSIC_ROWS_BELOW for each band.
} fire_classic;

void ash_classic_step(ash_fire *fire);
void ash_classic_settle(ash_fire *fire);

typedef void ash_doom_row_kernel(uint8_t *row, const uint8_t *below, fire_dice dice, int width);
ASH_DECLARE_KERNEL(ash_doom_row_kernel, ash_doom_row);

// Blurs up to BLUR_GROUP rows. The list goes on for CLASSIC_ROWS_BELOW more, which are only read.
// The cell before each row and the cell after it are 0.
typedef void ash_blur_rows_kernel(uint8_t *const *rows, int count, int width);
ASH_DECLARE_KERNEL(ash_blur_rows_kernel, ash_blur_rows);
