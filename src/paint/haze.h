// Blurs single cells of gas and flame into smoke and fire. For kernel files only.
//
// The simulation's gas is single cells with air between them. A blur spreads each one out, though
// never past matter, so that a thin roof is seen to hold smoke in. Then the thin parts are
// thickened, so that a sparse plume still shows. What is bright after this narrow blur is the body
// of a flame, and keeps its sharp edge. The rest gets a wide blur too, which joins scattered cells
// into the shape that they lie in.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// How much thicker each blur makes the thinnest haze, in 64ths.
enum { NARROW_GAIN = 192, WIDE_GAIN = 120 };

// Haze starts to count as bright at this value of its strongest channel, and is all bright 64
// above.
enum { BRIGHT_HAZE = 88 };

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

// It reaches one cell less than the blur down does, so that flames are tall.
ASH_INLINE vec blur_across(const ash_pixel *colors) {
    const vec sides = vec_average(haze_from_side(colors, -1), haze_from_side(colors, 1));
    return vec_average(vec_average(vec_load(colors), sides), sides) & open_at(colors);
}

// The rows around the one that is being finished, from the top.
typedef struct haze_window {
    const ash_pixel *colors[HAZE_ROWS], *haze[HAZE_ROWS];
} haze_window;

ASH_INLINE vec haze_from_rows(const haze_window *rows, int at, int step) {
    vec haze = vec_load(rows->haze[HAZE_REACH + HAZE_REACH * step] + at);
#pragma GCC unroll 2
    for (int distance = HAZE_REACH - 1; distance > 0; distance--) {
        const int row = HAZE_REACH + distance * step;
        haze = vec_average(haze & open_at(rows->colors[row] + at), vec_load(rows->haze[row] + at));
    }
    return haze;
}

ASH_INLINE vec blur_down(const haze_window *rows, int at) {
    const vec sides = vec_average(haze_from_rows(rows, at, -1), haze_from_rows(rows, at, 1));
    return vec_average(vec_average(vec_load(rows->haze[HAZE_REACH] + at), sides), sides);
}

// In 64ths. The more transparent the haze is, the more of the gain it gets.
ASH_INLINE uvec16 gain_of(vec haze, uint16_t most_gain) {
    const uvec16 clear = spread_alpha(~haze);
    return 64 + vec16_multiply_high(clear * clear, (uvec16){0} + most_gain);
}

ASH_INLINE vec amplify(vec haze, uvec16 gain) {
    return join_channels(((uvec16)haze & 0xFF) * gain >> 6, ((uvec16)haze >> 8) * gain >> 6);
}

ASH_INLINE vec thicken_narrow(vec haze) {
    return amplify(haze, gain_of(haze, NARROW_GAIN));
}

// What is as faint as a stray cell gains nothing, so that plumes stand out and specks do not.
ASH_INLINE vec thicken_wide(vec haze) {
    return amplify(haze, vec16_min(gain_of(haze, WIDE_GAIN), 42 + 5 * spread_alpha(haze)));
}

ASH_INLINE bool any_bright(vec haze) {
    const vec color = (vec)((uvec32)haze & 0xFFFFFF);
    return mask_any(~vec_is(vec_sub_saturated(color, vec_splat(BRIGHT_HAZE)), 0));
}

ASH_INLINE vec bright_part(vec haze) {
    const vec peak = vec_max(haze, vec_max((vec)((uvec32)haze >> 8), (vec)((uvec32)haze >> 16)));
    const vec over = vec_min(vec_sub_saturated(peak, vec_splat(BRIGHT_HAZE)), vec_splat(64));
    const uvec16 share = spread_alpha((vec)((uvec32)over << 24));
    return (vec)(((uvec16)haze & 0xFF) * share >> 6 | ((uvec16)haze >> 8) * share >> 6 << 8);
}

// The mean of a pixel and the three on one side of it. If there is matter among those, it is the
// pixel's own haze, so that smoke stays dense beside a wall.
ASH_INLINE vec mean_to_side(const haze_window *line, int at, int step) {
    const ash_pixel *const *haze = line->haze + HAZE_REACH;
    const ash_pixel *const *colors = line->colors + HAZE_REACH;
    const vec own = vec_load(haze[0] + at);
    const vec far = vec_average(vec_load(haze[2 * step] + at), vec_load(haze[3 * step] + at));
    const vec mean = vec_average(vec_average(own, vec_load(haze[step] + at)), far);
    const vec passed = vec_load(colors[step] + at) | vec_load(colors[2 * step] + at) |
                       vec_load(colors[3 * step] + at);
    const vec open = without(passed, PIXEL_MATTER);
    return (mean & open) | (own & ~open);
}

// The wide blur, down the rows of a window or, if those are one row shifted, across it.
ASH_INLINE vec spread(const haze_window *line, int at) {
    return vec_average(mean_to_side(line, at, -1), mean_to_side(line, at, 1));
}

ASH_INLINE vec lay_over(vec front, vec back) {
    const uvec16 clear = spread_alpha(~front) + 1;
    const uvec16 shown =
        ((uvec16)back & 0xFF) * clear >> 8 | (((uvec16)back >> 8) * clear & 0xFF00);
    return vec_add_saturated(front, (vec)shown);
}

// Puts the haze in the pixels that are not matter, and leaves PIXEL_MATTER as it was.
ASH_INLINE vec add_haze(vec colors, vec haze) {
    const vec flame = colors & ~without(colors, PIXEL_FLAME);
    const uvec32 gas = (uvec32)vec_max(haze, vec_average(haze, vec_average(haze, flame))) &
                       ~(uint32_t)PIXEL_MATTER;
    const vec open = without(colors, PIXEL_MATTER);
    return ((vec)gas & open) | (colors & ~open);
}
