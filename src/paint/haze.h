// Turns grains of gas and flame into smoke and tongues of fire. For kernel files only.
//
// The simulation's gas is single cells with air between them. A blur spreads each one out, though
// never past matter, so that a thin roof is seen to hold smoke in. Then the thin parts are
// thickened, so that a loose plume has a body.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// All of each pixel that has this bit set.
ASH_INLINE vec flagged(vec pixels, int bit) {
    return (vec)((ivec32)((uvec32)pixels << (31 - bit)) >> 31);
}

ASH_INLINE vec matter_at(const ash_pixel *colors) {
    return flagged(vec_load(colors), PIXEL_MATTER_BIT);
}

// The alpha of each pixel, in both of its halves.
ASH_INLINE uvec16 spread_alpha(vec pixels) {
    const uvec32 alpha = (uvec32)pixels >> 24;
    return (uvec16)(alpha | alpha << 16);
}

// From the even and the odd bytes, which may have grown past 255.
ASH_INLINE vec join_channels(uvec16 red_blue, uvec16 green_alpha) {
    const uvec16 most = (uvec16){0} + 255;
    return (vec)(vec16_min(red_blue, most) | vec16_min(green_alpha, most) << 8);
}

ASH_INLINE vec haze_from_side(const ash_pixel *colors, int step) {
    const vec outer = vec_load(colors + 2 * step) & ~matter_at(colors + 2 * step);
    const vec inner = vec_load(colors + step);
    return vec_average(vec_average(outer, inner), inner) & ~matter_at(colors + step);
}

ASH_INLINE vec blur_across(const ash_pixel *colors) {
    const vec sides = vec_average(haze_from_side(colors, -1), haze_from_side(colors, 1));
    return vec_average(vec_average(vec_load(colors), sides), sides) & ~matter_at(colors);
}

// The rows around the one that is being finished, from the top.
typedef struct haze_window {
    const ash_pixel *colors[HAZE_ROWS], *across[HAZE_ROWS];
} haze_window;

ASH_INLINE vec haze_from_rows(const haze_window *rows, int at, int step) {
    vec haze = vec_load(rows->across[HAZE_REACH + HAZE_REACH * step] + at);
    for (int distance = HAZE_REACH - 1; distance > 0; distance--) {
        const int row = HAZE_REACH + distance * step;
        haze = vec_average(haze & ~matter_at(rows->colors[row] + at),
                           vec_load(rows->across[row] + at));
    }
    return haze;
}

ASH_INLINE vec blur_down(const haze_window *rows, int at) {
    const vec sides = vec_average(haze_from_rows(rows, at, -1), haze_from_rows(rows, at, 1));
    return vec_average(vec_average(vec_load(rows->across[HAZE_REACH] + at), sides), sides);
}

// As four layers of it would look, one over another.
ASH_INLINE vec thicken(vec haze) {
    const uvec16 clear = spread_alpha(~haze);
    const uvec16 gain = (128 + (clear >> 1)) * (128 + (clear * clear >> 9)) >> 8; // In 64ths.
    return join_channels(((uvec16)haze & 0xFF) * gain >> 6, ((uvec16)haze >> 8) * gain >> 6);
}
