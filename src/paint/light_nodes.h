// What the light field's kernels share. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/blocks.h"
#include "paint/light_field.h"

// The share of one pair of channels that some nodes' blocks stop, in 65,536ths.
ASH_INLINE uvec16 stopped_by(uvec16 passage, int channels) {
    const uvec16 stopped = ~passage & 0xFEFE;
    return channels ? stopped & 0xFF00 : stopped << 8;
}

ASH_INLINE uvec16 dimmed(uvec16 light, uvec16 stopped) {
    return light - vec16_multiply_high(light, stopped);
}

ASH_INLINE uvec16 scaled(uvec16 light, int share) {
    return vec16_multiply_high(light, (uvec16){0} + (uint16_t)share);
}

// For lanes below 32,768.
ASH_INLINE uvec16 at_most(uvec16 light, int most) {
    return vec16_min(light, (uvec16){0} + (uint16_t)most);
}

ASH_INLINE bool any_light(uvec16 light) {
    return !vec_is_zero((vec)light);
}

ASH_INLINE fvec low_halves(uvec16 pairs) {
    return fvec_from_ints((ivec32)pairs & 0xFFFF);
}

ASH_INLINE fvec high_halves(uvec16 pairs) {
    return fvec_from_ints((ivec32)((uvec32)pairs >> 16));
}

// For values from 0 to 65,535.
ASH_INLINE uvec16 pairs_of(fvec low, fvec high) {
    return (uvec16)((uvec32)fvec_to_ints(low) | (uvec32)fvec_to_ints(high) << 16);
}

typedef uint32_t four_words __attribute__((vector_size(16)));

// Copies or adds 4×4 words, transposed.
ASH_INLINE void transpose_square(uint32_t *to, ptrdiff_t to_pitch, const uint32_t *from,
                                 ptrdiff_t from_pitch, bool adds) {
    four_words rows[4], halves[4];
    for (int i = 0; i < 4; i++) memcpy(&rows[i], from + i * from_pitch, sizeof *rows);
    for (int i = 0; i < 2; i++) {
        halves[i] = __builtin_shufflevector(rows[2 * i], rows[2 * i + 1], 0, 4, 1, 5);
        halves[2 + i] = __builtin_shufflevector(rows[2 * i], rows[2 * i + 1], 2, 6, 3, 7);
    }
    for (int i = 0; i < 2; i++) {
        rows[2 * i] = __builtin_shufflevector(halves[2 * i], halves[2 * i + 1], 0, 1, 4, 5);
        rows[2 * i + 1] = __builtin_shufflevector(halves[2 * i], halves[2 * i + 1], 2, 3, 6, 7);
    }
    for (int i = 0; i < 4; i++) {
        four_words sum = {0};
        if (adds) memcpy(&sum, to + i * to_pitch, sizeof sum);
        sum += rows[i];
        memcpy(to + i * to_pitch, &sum, sizeof sum);
    }
}

// Copies or adds some nodes of a plane to the other lattice's, and a few round them too.
ASH_INLINE void transpose(uint32_t *to, int to_pitch, const uint32_t *from, int from_pitch,
                          ash_bounds nodes, bool adds) {
    for (int y = nodes.top & ~3; y <= nodes.bottom; y += 4)
        for (int x = nodes.left & ~3; x <= nodes.right; x += 4)
            transpose_square(to + x * to_pitch + y, to_pitch, from + y * from_pitch + x, from_pitch,
                             adds);
}

// Zeroes the light of a lattice's target, and of the nodes that `transpose` takes with it.
static inline void clear_light(const ash_lattice *lattice, int channels) {
    const int top = lattice->target.top & ~3, rows = (lattice->target.bottom | 3) + 1 - top;
    memset(lattice->light[channels] + top * lattice->pitch, 0,
           (size_t)rows * (size_t)lattice->pitch * sizeof(uint32_t));
}
