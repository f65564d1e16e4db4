// What the grid's vector kernels share. A roll is a random byte, and a lane holds one cell.
#pragma once

#include "base/simd.h"
#include "base/vec.h"
#include "rules/rules.h"

#define ASH_UNROLLED _Pragma("GCC unroll 8")
#define ASH_NOT_UNROLLED _Pragma("GCC unroll 1")

enum { CHUNK_VECTORS = CHUNK_WIDTH / VEC_LANES };

// Loops over the vectors of a chunk's row; `lane` is the offset of each.
#define EACH_VECTOR(lane)                                                                          \
    ASH_UNROLLED for (int(lane) = 0; (lane) < CHUNK_WIDTH; (lane) += VEC_LANES)

// The same, but skips vectors that have no bit in `cells`, which must not be zero.
#define EACH_VECTOR_WITH(lane, cells)                                                              \
    EACH_VECTOR(lane)                                                                              \
        if (VEC_LANES == CHUNK_WIDTH || ((cells) >> (lane)&UINT64_MAX >> (64 - VEC_LANES)))

// True with a chance of `odds` in 256, which is read as unsigned.
ASH_INLINE mask rolls_pass(vec rolls, vec odds) {
    return vec_less(rolls, odds ^ -128);
}

ASH_INLINE mask rolls_one_in(vec rolls, int count) {
    return vec_under(rolls, -128 + 256 / count);
}

// From `least` to `most`, in one comparison: the range is moved to the top of a signed byte.
ASH_INLINE mask lanes_within(vec v, int least, int most) {
    return vec_over((vec)((uvec)v + (uint8_t)(INT8_MAX - most)), INT8_MAX - (most - least) - 1);
}

// Powders and liquids.
ASH_INLINE mask lanes_fall(vec rank) {
    return lanes_within(rank, RANK_AIR + 1, RANK_BODY - 1);
}

// Air and the gases.
ASH_INLINE mask lanes_open(vec rank) {
    return vec_under(rank, RANK_AIR + 1);
}

ASH_INLINE mask lanes_flame(vec tag) {
    return vec_is(tag & (int8_t)(TAG_BURNING | TAG_FUEL), TAG_BURNING);
}

// Meaningful only for liquid.
ASH_INLINE mask lanes_held(vec motion) {
    return vec_is(motion & MOTION_HELD, MOTION_HELD);
}

ASH_INLINE vec lanes_drag(vec motion) {
    return motion & (int8_t)MOTION_DRAG;
}
