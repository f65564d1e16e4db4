// What the grid's vector kernels share: rolls, ranks and lists of cells.
#pragma once

#include "base/simd.h"
#include "base/vec.h"
#include "rules/rules.h"

#define ASH_UNROLLED _Pragma("GCC unroll 8")

// A stream of random bytes along one row.
typedef struct row_rolls {
    const uint8_t *table;

    vec flip;
} row_rolls;

// A key holds three streams, numbered from 0.
ASH_INLINE row_rolls rolls_for(const ash_rules *rules, uint64_t key, int stream) {
    const uint64_t bits = key >> 20 * stream;
    return (row_rolls){rules->noise.white + (bits >> 8) % NOISE_PERIOD,
                       vec_splat((int)(bits & 0xFF))};
}

ASH_INLINE vec rolls_at(const row_rolls *rolls, int x) {
    return vec_load(rolls->table + x) ^ rolls->flip;
}

// True with a chance of `odds` in 256, which is read as unsigned.
ASH_INLINE mask rolls_pass(vec rolls, vec odds) {
    return vec_less(rolls, odds ^ -128);
}

ASH_INLINE mask rolls_one_in(vec rolls, int count) {
    return vec_under(rolls, -128 + 256 / count);
}

ASH_INLINE mask lanes_fall(vec rank) {
    return vec_over(rank, RANK_AIR) & vec_under(rank, RANK_BODY);
}

ASH_INLINE mask lanes_powder(vec rank) {
    return vec_over(rank, RANK_POWDER) & vec_under(rank, RANK_BODY);
}

// Air and the gases.
ASH_INLINE mask lanes_open(vec rank) {
    return vec_under(rank, RANK_AIR + 1);
}

ASH_INLINE vec lanes_drag(vec motion) {
    return motion & (int8_t)MOTION_DRAG;
}

ASH_INLINE vec lanes_halved(vec v) {
    return (vec)((uvec16)v >> 1) & 0x7F;
}

// Lists the set bits as columns from `x` on, and returns the new count. It writes four at a time,
// which keeps the loop predictable, so the list needs three spare places.
ASH_INLINE int list_bits(uint16_t *list, int count, uint64_t bits, int x) {
    const int end = count + __builtin_popcountll(bits);
    do {
        ASH_UNROLLED
        for (int i = 0; i < 4; i++) {
            list[count++] = (uint16_t)(x + __builtin_ctzll(bits | (uint64_t)1 << 63));
            bits &= bits - 1;
        }
    } while (bits);
    return end;
}
