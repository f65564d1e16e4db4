// Random bytes for the vector kernels, at the price of one load.
//
// Each row hashes seed, tick, row and purpose into a place in a shuffled table and a byte to XOR
// with. A cell's roll then depends on its position alone, and never on the width of a vector.
#pragma once

#include "base/random.h"
#include "grid/chunks.h"

enum { NOISE_PERIOD = 4096 };

// Both tables repeat for the width of any world, so a load needs no wrap.
typedef struct ash_noise {
    uint8_t white[NOISE_PERIOD + ASH_MAX_WORLD_SIDE];
    int8_t
        smooth[NOISE_PERIOD + ASH_MAX_WORLD_SIDE]; // Gentle waves from -60 to 60, with a mean of 0.
} ash_noise;

void ash_noise_init(ash_noise *noise, uint64_t seed);

// Keeps the rules from sharing rolls.
typedef enum ash_purpose {
    FOR_FALLING,
    FOR_SLIDING,
    FOR_TUMBLING,

    FOR_CONTACT,
    FOR_CATCHING,
    FOR_VISITS,
    FOR_EXPIRY,
    FOR_SPLASHES,
    FOR_FLIGHT,
    FOR_WIND,
    FOR_PRESSURE,
    FOR_CONDUCTION,
    FOR_THRESHOLDS,
    FOR_BLASTS,
} ash_purpose;
