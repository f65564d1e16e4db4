// Blurs single cells of gas and flame into smoke and fire. For kernel files only.
//
// The simulation's gas is single cells with air between them. A blur spreads each one out, though
// never past matter, so that a thin roof is seen to hold smoke in. Then the thin parts are
// thickened, so that a sparse plume still shows.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// A mask of the pixels that do not have this flag.
ASH_INLINE vec without(vec pixels, uint32_t flag) {
    return (vec)(((uvec32)pixels & flag) == 0);
}

ASH_INLINE vec open_at(const ash_pixel *colors) {
    return without(vec_load(colors), PIXEL_MATTER);
}

// The alpha of each pixel, in both of its halves.
ASH_INLINE uvec16 spread_alpha(vec pixels) {
    const uvec32 alpha = (uvec32)pixels >> 24;
    return (uvec16)(alpha | alpha << 16);
}

// Packs the even and the odd channels into pixels, clamping each to 255.
ASH_INLINE vec join_channels(uvec16 red_blue, uvec16 green_alpha) {
    const uvec16 most = (uvec16){0} + 255;
    return (vec)(vec16_min(red_blue, most) | vec16_min(green_alpha, most) << 8);
}

ASH_INLINE vec haze_from_side(const ash_pixel *colors, int step) {
    const vec outer = vec_load(colors + 2 * step) & open_at(colors + 2 * step);
    const vec inner = vec_load(colors + step);
    return vec_average(vec_average(outer, inner), inner) & open_at(colors + step);
}

ASH_INLINE vec blur_across(const ash_pixel *colors) {
    const vec sides = vec_average(haze_from_side(colors, -1), haze_from_side(colors, 1));
    return vec_average(vec_average(vec_load(colors), sides), sides) & open_at(colors);
}

// The rows around the one that is being finished, from the top.
typedef struct haze_window {
    const ash_pixel *colors[HAZE_ROWS], *across[HAZE_ROWS];
} haze_window;

ASH_INLINE vec haze_from_rows(const haze_window *rows, int at, int step) {
    vec haze = vec_load(rows->across[HAZE_REACH + HAZE_REACH * step] + at);
    for (int distance = HAZE_REACH - 1; distance > 0; distance--) {
        const int row = HAZE_REACH + distance * step;
        haze =
            vec_average(haze & open_at(rows->colors[row] + at), vec_load(rows->across[row] + at));
    }
    return haze;
}

ASH_INLINE vec blur_down(const haze_window *rows, int at) {
    const vec sides = vec_average(haze_from_rows(rows, at, -1), haze_from_rows(rows, at, 1));
    return vec_average(vec_average(vec_load(rows->across[HAZE_REACH] + at), sides), sides);
}

// Multiplies the haze by up to four: the more transparent it is, the more.
ASH_INLINE vec thicken(vec haze) {
    const uvec16 clear = spread_alpha(~haze);
    const uvec16 gain = 64 + vec16_multiply_high(clear * clear, (uvec16){0} + 192); // In 64ths.
    return join_channels(((uvec16)haze & 0xFF) * gain >> 6, ((uvec16)haze >> 8) * gain >> 6);
}

// Puts the haze in the pixels that are not matter, and leaves PIXEL_MATTER as it was.
ASH_INLINE vec add_haze(vec colors, vec haze) {
    const vec flame = colors & ~without(colors, PIXEL_FLAME);
    const uvec32 gas = (uvec32)vec_max(haze, vec_average(haze, flame)) & ~(uint32_t)PIXEL_MATTER;
    const vec open = without(colors, PIXEL_MATTER);
    return ((vec)gas & open) | (colors & ~open);
}
