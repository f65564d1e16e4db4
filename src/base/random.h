// Random numbers are a hash of seed, tick and position, so the order of work cannot affect them.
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

// A short stream of random numbers for one event. Start it from random_at, random_mix or rng_for.
typedef struct ash_rng {
    uint64_t state;
} ash_rng;

// Quicker than random_mix, for a key that is random already and a small number to tell events
// apart.
static inline ash_rng rng_for(uint64_t key, int event) {
    const uint64_t h = (key + (uint32_t)event) * 0x9E3779B97F4A7C15u;
    return (ash_rng){(h ^ h >> 32) * 0xBF58476D1CE4E5B9u};
}

// From 0 up to ASH_CERTAIN, which it never reaches.
static inline uint32_t rng_next(ash_rng *rng) {
    const uint32_t roll = (uint32_t)(rng->state >> 48);
    rng->state = rng->state * 0xD1342543DE82EF95u + 1;
    return roll;
}

static inline bool rng_chance(ash_rng *rng, ash_chance chance) {
    return rng_next(rng) < chance;
}

// From 0 to `count` - 1, for a count up to ASH_CERTAIN.
static inline int rng_below(ash_rng *rng, int count) {
    return (int)(rng_next(rng) * (uint32_t)count >> 16);
}

// From -most to most.
static inline int rng_within(ash_rng *rng, int most) {
    return rng_below(rng, 2 * most + 1) - most;
}

// Rounds an amount in 65,536ths to a whole number, up or down so that its mean is kept.
static inline int rng_round(ash_rng *rng, uint32_t amount) {
    return (int)((amount + rng_next(rng)) >> 16);
}
