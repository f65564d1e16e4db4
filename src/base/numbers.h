// Small helpers for numbers.
#pragma once

#include <stdint.h>
#include <string.h>

#define ASH_COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline int divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

// For hashing. Both zeros give the same bits.
static inline uint32_t float_bits(float value) {
    const float same_zero = value + 0;
    uint32_t bits;
    memcpy(&bits, &same_zero, sizeof bits);
    return bits;
}

// Clears the lowest set bit and returns its index.
static inline int take_lowest_bit(uint64_t *bits) {
    const int index = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return index;
}
