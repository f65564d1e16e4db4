// What the grid's vector kernels share: rolls and tests of ranks.
#pragma once

#include "base/simd.h"
#include "base/vec.h"
#include "rules/rules.h"

#define ASH_UNROLLED _Pragma("GCC unroll 8")

// The first lane of each vector in a chunk's row.
#define EACH_VECTOR(lane)                                                                          \
    ASH_UNROLLED for (int(lane) = 0; (lane) < CHUNK_WIDTH; (lane) += VEC_LANES)

// Only those that hold any of some cells, which are a bit each and not none.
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

ASH_INLINE mask lanes_fall(vec rank) {
    return vec_over(rank, RANK_AIR) & vec_under(rank, RANK_BODY);
}

// Air and the gases.
ASH_INLINE mask lanes_open(vec rank) {
    return vec_under(rank, RANK_AIR + 1);
}

ASH_INLINE mask lanes_flame(vec tag) {
    return vec_is(tag & (int8_t)(TAG_BURNING | TAG_FUEL), TAG_BURNING);
}

ASH_INLINE vec lanes_drag(vec motion) {
    return motion & (int8_t)MOTION_DRAG;
}
