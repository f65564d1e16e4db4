// Operations on the pixels of a vector of cells. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/cell_run.h"

#define EACH_PIXEL_VECTOR(i)                                                                       \
    _Pragma("GCC unroll 4") for (int(i) = 0; (i) < VEC_LANES; (i) += VEC_WORDS)

// The low and high bytes of each cell's material.
typedef struct material_run {
    vec low, high;
} material_run;

ASH_INLINE material_run materials_at(const ash_grid *grid, ptrdiff_t at) {
    return (material_run){vec_load(grid->plane[PLANE_MATERIAL] + at),
                          grid_uses(grid, PLANE_MATERIAL_HIGH)
                              ? vec_load(grid->plane[PLANE_MATERIAL_HIGH] + at)
                              : (vec){0}};
}

// A load for each word is quicker than a gather on most processors, and far quicker than the
// imitation of one that a compiler would make of this loop without the empty assembly.
ASH_INLINE uint32_t scalar_word(uint32_t word) {
    __asm__("" : "+r"(word));
    return word;
}

// Each entry is the low byte of a material above a tone. `high` has the materials' high bytes, or
// is NULL in a world that has none.
ASH_INLINE void look_up_run(const ash_swatch *swatches, const uint16_t *entries,
                            const uint8_t *high, ash_pixel *colors) {
    const ash_pixel *const table = (const ash_pixel *)swatches;
    if (high) {
        for (int i = 0; i < VEC_LANES; i++)
            colors[i] = scalar_word(table[high[i] << 16 | entries[i]]);
        return;
    }
#pragma GCC unroll 64
    for (int i = 0; i < VEC_LANES; i++) colors[i] = scalar_word(table[entries[i]]);
}

// Scales the colors of matter by each pixel's `light` / 128, which is below 2.
ASH_INLINE uvec32 pixels_lit(uvec32 pixels, uvec32 light) {
    const uvec16 most = (uvec16){0} + 255;
    const uvec16 red_blue = ((uvec16)pixels & 0xFF) * (uvec16)(light | light << 16) >> 7;
    const uvec16 green_alpha = ((uvec16)pixels >> 8) * (uvec16)(light | 128 << 16) >> 7;
    const uvec32 lit = (uvec32)(vec16_min(red_blue, most) | vec16_min(green_alpha, most) << 8);
    return (lit & ~(uint32_t)PIXEL_FLAME) | PIXEL_MATTER;
}

// Writes the pixels whose light is not 0.
ASH_INLINE void store_lit(ash_pixel *to, uvec32 pixels, uvec32 light) {
    const uvec32 kept = (uvec32)(light == 0);
    vec_store(to, (vec)(((uvec32)vec_load(to) & kept) | (pixels_lit(pixels, light) & ~kept)));
}
