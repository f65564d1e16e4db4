// A random byte for every cell, for the price of two loads.
//
// Hashing each cell would cost more than the rest of a step. Instead a row's bytes are the XOR of
// two windows into a table of random bytes, and a hash of seed, time and row picks their offsets.
#pragma once

#include "base/random.h"

// How many offsets each window can start at. The table is twice this long, plus one row.
enum { FIRE_RANDOM_OFFSETS = 4096 };

typedef struct fire_row_random {
    const uint8_t *first, *second;
} fire_row_random;

static inline void fire_fill_random_table(uint8_t *table, int size, uint64_t seed) {
    for (int i = 0; i < size; i++) table[i] = (uint8_t)random_at(seed, i, -1);
}

static inline uint64_t fire_step_key(uint64_t seed, int64_t time) {
    return random_mix(random_mix(seed, 0), (uint64_t)time);
}

static inline fire_row_random fire_random_for_row(const uint8_t *table, uint64_t step_key, int y) {
    const uint64_t hash = random_mix(step_key, (uint64_t)y);
    return (fire_row_random){table + hash % FIRE_RANDOM_OFFSETS,
                             table + FIRE_RANDOM_OFFSETS + (hash >> 32) % FIRE_RANDOM_OFFSETS};
}

static inline int fire_random_byte(fire_row_random randoms, int x) {
    return randoms.first[x] ^ randoms.second[x];
}
