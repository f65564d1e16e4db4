// Random bytes for the vector kernels, at the price of one load.
//
// Each row hashes seed, tick and row into a place in a shuffled table. A cell's roll then depends
// on its position alone, and never on the width of a vector.
#pragma once

#include "base/random.h"
#include "grid/chunks.h"

enum { NOISE_BITS = 12, NOISE_PERIOD = 1 << NOISE_BITS };

// Both tables repeat for the width of any world, so a load needs no wrap.
typedef struct ash_noise {
    uint8_t white[NOISE_PERIOD + ASH_MAX_WORLD_SIDE];
    int8_t smooth[NOISE_PERIOD + ASH_MAX_WORLD_SIDE]; // Waves from -60 to 60, with a mean of 0.
} ash_noise;

void ash_noise_init(ash_noise *noise, uint64_t seed);

// One 64-bit key gives five independent streams of random bytes.
typedef enum ash_stream {
    STREAM_SLIDING, // And the next two.
    STREAM_AGEING = 3,
    STREAM_VISITS,
} ash_stream;

// A random byte for each column.
static inline const uint8_t *noise_stream(const ash_noise *noise, uint64_t key, ash_stream stream) {
    return noise->white + (key >> NOISE_BITS * stream) % NOISE_PERIOD;
}

// A key whose streams start `x` columns further on, for a grid with that origin.
static inline uint64_t noise_key_from(uint64_t key, int x) {
    for (int stream = 0; x && stream <= STREAM_VISITS; stream++) {
        const uint64_t field = (uint64_t)(NOISE_PERIOD - 1) << NOISE_BITS * stream;
        key = (key & ~field) | ((key + ((uint64_t)x << NOISE_BITS * stream)) & field);
    }
    return key;
}

// Mixed into the tick's key, so that no two rules get the same random numbers.
typedef enum ash_purpose {
    FOR_FALLING,
    FOR_SWEEPING,
    FOR_LEVELLING,
    FOR_TUMBLING,
    FOR_CATCHING,
    FOR_BURNING,
    FOR_VISITS,
    FOR_CORROSION_SIDES,
    FOR_CORRODING,
    FOR_EXPIRY,
    FOR_SPLASHES,
    FOR_JETS,
    FOR_FLIGHT,
    FOR_DUST,
    FOR_PRESSURE,
    FOR_CONDUCTION,
    FOR_THRESHOLDS,
    FOR_BLASTS,
    FOR_MATCHING,
    FOR_PATTERNS,
} ash_purpose;
