// Sums over blocks of 4×4 cells, two 16-bit channels to a word. For kernel files only.
#pragma once

#include "base/vec.h"
#include "paint/palette.h"

typedef struct channel_pairs {
    uvec16 red_blue, green_other;
} channel_pairs;

ASH_INLINE uvec16 splat_pair(uint32_t low, uint32_t high) {
    return (uvec16)((uvec32){0} + pair(low, high));
}

ASH_INLINE uvec16 load_pairs(const uint32_t *from) {
    return (uvec16)vec_load(from);
}

ASH_INLINE void store_pairs(uint32_t *to, uvec16 pairs) {
    vec_store(to, (vec)pairs);
}

// All ones in the words that have a flag.
ASH_INLINE uvec16 words_with(const uint32_t *from, uint32_t flag) {
    return (uvec16)(((uvec32)vec_load(from) & flag) == flag);
}

ASH_INLINE vec count_lanes(vec so_far, mask cells) {
    return so_far - vec_keep(cells, vec_splat(-1));
}

// From a count for each column of cells to one for each block, in both halves of its word.
ASH_INLINE uvec16 per_block(vec counts) {
    const uvec32 halves = (uvec32)counts + ((uvec32)counts << 16 | (uvec32)counts >> 16);
    return (uvec16)halves * 0x0101 >> 8;
}

ASH_INLINE void add_emission(channel_pairs *sum, uvec16 cells, ash_emission emission) {
    sum->red_blue += cells * splat_pair(emission.r, emission.b);
    sum->green_other += cells * splat_pair(emission.g, 0);
}
