// Random numbers are a hash of seed, tick and position, so no order of work can show in them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Folds a value into a key. Every bit of the result depends on every bit of both.
static inline uint64_t random_mix(uint64_t key, uint64_t value) {
    uint64_t h = key + (value + 1) * 0x9E3779B97F4A7C15u;
    h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9u;
    h = (h ^ h >> 27) * 0x94D049BB133111EBu;
    return h ^ h >> 31;
}

static inline uint64_t random_at(uint64_t key, int x, int y) {
    return random_mix(key, (uint64_t)(uint32_t)y << 32 | (uint32_t)x);
}

// A probability, out of ASH_CERTAIN.
typedef uint32_t ash_chance;
enum { ASH_CERTAIN = 1 << 16 };

// A short stream of rolls for one event. Start it from random_at, random_mix or dice_for.
typedef struct ash_dice {
    uint64_t state;
} ash_dice;

// Quicker than random_mix, for a key that is random already and a small number to tell events
// apart.
static inline ash_dice dice_for(uint64_t key, int event) {
    const uint64_t h = (key + (uint32_t)event) * 0x9E3779B97F4A7C15u;
    return (ash_dice){(h ^ h >> 32) * 0xBF58476D1CE4E5B9u};
}

// From 0 up to ASH_CERTAIN, which it never reaches.
static inline uint32_t dice_roll(ash_dice *dice) {
    const uint32_t roll = (uint32_t)(dice->state >> 48);
    dice->state = dice->state * 0xD1342543DE82EF95u + 1;
    return roll;
}

static inline bool dice_pass(ash_dice *dice, ash_chance chance) {
    return dice_roll(dice) < chance;
}

// From 0 to `count` - 1, for a count up to ASH_CERTAIN.
static inline int dice_below(ash_dice *dice, int count) {
    return (int)(dice_roll(dice) * (uint32_t)count >> 16);
}

// Rounds an amount in 65,536ths to a whole number, up or down so that its mean is kept.
static inline int dice_round(ash_dice *dice, uint32_t amount) {
    return (int)((amount + dice_roll(dice)) >> 16);
}
