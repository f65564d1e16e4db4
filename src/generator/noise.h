// Gradient noise in integers, written so that a loop over places is vectorized. Its standard
// deviation is 1,024.
#pragma once

#include "base/numbers.h"

typedef struct ash_noise_field {
    uint32_t seed;
    uint32_t step[2]; // Lattice cells for each cell across and down, in 65,536ths.
} ash_noise_field;

#define NOISE_INLINE static inline __attribute__((always_inline))

NOISE_INLINE int noise_corner(uint32_t hash, int x, int y) {
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    return (((int)(hash >> 24) - 128) * x + ((int)(hash >> 16 & 0xFF) - 128) * y) >> 4;
}

// Smoothstep, from 0 to 1,024.
NOISE_INLINE int noise_ease(int t) {
    return (t * t * (3072 - 2 * t)) >> 20;
}

NOISE_INLINE int noise_mix(int from, int to, int t) {
    return from + (((to - from) * t) >> 10);
}

// The place is in 65,536ths of a lattice cell. The noise repeats after `mask` + 1 lattice cells.
NOISE_INLINE int noise_octave(uint32_t seed, uint32_t x, uint32_t y, uint32_t mask) {
    const uint32_t left = (x >> 16 & mask) * 0x9E3779B1u + seed,
                   right = (((x >> 16) + 1) & mask) * 0x9E3779B1u + seed,
                   top = (y >> 16 & mask) * 0x85EBCA77u,
                   bottom = (((y >> 16) + 1) & mask) * 0x85EBCA77u;
    const int u = (int)(x >> 6 & 1023), v = (int)(y >> 6 & 1023), across = noise_ease(u);
    const int upper =
        noise_mix(noise_corner(left ^ top, u, v), noise_corner(right ^ top, u - 1024, v), across);
    const int lower = noise_mix(noise_corner(left ^ bottom, u, v - 1024),
                                noise_corner(right ^ bottom, u - 1024, v - 1024), across);
    return noise_mix(upper, lower, noise_ease(v));
}

// Two octaves. The second is turned, which hides the lattice.
NOISE_INLINE int noise_at(ash_noise_field field, int x, int y) {
    const uint32_t u = (uint32_t)x * field.step[0] + field.seed,
                   v = (uint32_t)y * field.step[1] + (field.seed >> 7);
    const int coarse = noise_octave(field.seed, u, v, 0xFFFF);
    const int fine = noise_octave(~field.seed, 2 * u + v, 2 * v - u, 0xFFFF);
    return ((2 * coarse + fine) * 83) >> 8;
}

static inline ash_noise_field noise_field(uint64_t key, int width, int height) {
    return (ash_noise_field){(uint32_t)key, {65536u / (uint32_t)width, 65536u / (uint32_t)height}};
}
