// A random byte for every cell, for the price of two loads.
//
// Hashing each cell would cost more than the rest of a step. Instead a row's bytes are the XOR of
// two windows on a table of random bytes, and the hash of seed, time and row only places them.
#pragma once

#include "base/random.h"

// Places for each window. The table is twice as long, and one row more.
enum { FIRE_DICE_PLACES = 4096 };

typedef struct fire_dice {
    const uint8_t *first, *second;
} fire_dice;

static inline void fire_fill_dice(uint8_t *table, int size, uint64_t seed) {
    for (int i = 0; i < size; i++) table[i] = (uint8_t)random_at(seed, i, -1);
}

static inline uint64_t fire_step_key(uint64_t seed, int64_t time) {
    return random_mix(random_mix(seed, 0), (uint64_t)time);
}

static inline fire_dice fire_row_dice(const uint8_t *table, uint64_t step_key, int y) {
    const uint64_t hash = random_mix(step_key, (uint64_t)y);
    return (fire_dice){table + hash % FIRE_DICE_PLACES,
                       table + FIRE_DICE_PLACES + (hash >> 32) % FIRE_DICE_PLACES};
}

static inline int fire_roll(fire_dice dice, int x) {
    return dice.first[x] ^ dice.second[x];
}
