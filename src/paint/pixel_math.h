// Arithmetic on the channels of a vector of pixels. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/palette.h"

ASH_INLINE vec splat_pixel(ash_pixel pixel) {
    return (vec)((uvec32){0} + pixel);
}

// A word mask of the pixels that have PIXEL_MATTER.
ASH_INLINE vec matter_in(vec pixels) {
    return vec32_having(pixels, PIXEL_MATTER);
}

// The alpha of each pixel, in both of its halves.
ASH_INLINE uvec16 spread_alpha(vec pixels) {
    return (uvec16)vec32_spread_top(pixels) >> 8;
}

// The strongest of red, green and blue, in place of alpha. The other bytes are of no use.
ASH_INLINE vec peak_as_alpha(vec pixels) {
    const uvec32 words = (uvec32)pixels;
    return vec_max((vec)(words << 8), vec_max((vec)(words << 16), (vec)(words << 24)));
}

// By a share in 256ths, up to 256.
ASH_INLINE vec faded(vec pixels, uvec16 share) {
    return (vec)(((uvec16)pixels & 0xFF) * share >> 8 | (((uvec16)pixels >> 8) * share & 0xFF00));
}

// By a gain in 256ths. Each channel stops at 255.
ASH_INLINE vec amplified(vec pixels, uvec16 gain) {
    return vec16_join(vec16_multiply_high((uvec16)pixels << 8, gain),
                      vec16_multiply_high((uvec16)pixels & 0xFF00, gain));
}

ASH_INLINE vec lay_over(vec front, vec back) {
    return vec_add_saturated(front, faded(back, 256 - spread_alpha(front)));
}
