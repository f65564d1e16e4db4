// Blurs single cells of gas and flame into smoke and fire. For kernel files only.
//
// The simulation's gas is single cells with air between them. A blur spreads each one out, though
// never past matter, so that a thin roof is seen to hold smoke in. Then the thin parts are
// thickened, so that a sparse plume still shows. What is bright after this narrow blur is the body
// of a flame, and keeps its edge. The rest gets a wide blur too, which joins scattered cells into
// the shape that they lie in.
//
// Both blurs work on nodes, at every second cell of every second row. A node gathers the gas of the
// cells round it, and in the end gives its haze back to them. Between nodes, haze goes only along
// links, and one cell of matter closes a link.
#pragma once

#include "base/vec.h"
#include "paint/frame.h"

// How much thicker each blur makes the thinnest haze, in 64ths.
enum { NARROW_GAIN = 192, WIDE_GAIN = 120 };

// Haze starts to count as bright at this value of its strongest channel, and is all bright 64
// above.
enum { BRIGHT_HAZE = 88 };

ASH_INLINE vec splat_pixel(ash_pixel pixel) {
    return (vec)((uvec32){0} + pixel);
}

// A mask of the pixels that do not have this flag.
ASH_INLINE vec without(vec pixels, uint32_t flag) {
    return (vec)(((uvec32)pixels & flag) == 0);
}

ASH_INLINE vec open_in(vec pixels) {
    return without(pixels, PIXEL_MATTER);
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

ASH_INLINE vec gas_at(const ash_pixel *colors) {
    return vec_load(colors) & open_in(vec_load(colors));
}

// Weighs them as 1:2:1.
ASH_INLINE vec blend(vec before, vec own, vec after) {
    return vec_average(vec_average(before, after), own);
}

ASH_INLINE vec blur_row(const ash_pixel *at) {
    return blend(vec_load(at - 1), vec_load(at), vec_load(at + 1));
}

// A node's own haze stands in for that behind a closed link, so smoke stays dense beside a wall.
ASH_INLINE vec linked_haze(const uint32_t *links, const ash_pixel *haze, vec own) {
    return vec_choose(vec_load(links), vec_load(haze), own);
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
    return amplify(haze, vec16_min(gain_of(haze, WIDE_GAIN), 52 + 4 * spread_alpha(haze)));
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

ASH_INLINE vec lay_over(vec front, vec back) {
    const uvec16 clear = spread_alpha(~front) + 1;
    const uvec16 shown =
        ((uvec16)back & 0xFF) * clear >> 8 | (((uvec16)back >> 8) * clear & 0xFF00);
    return vec_add_saturated(front, (vec)shown);
}

// The haze of the cells between two others. Those of them that are matter are PIXEL_MATTER alone,
// and so is the result if it is next to matter and has no haze.
ASH_INLINE vec haze_between(vec one, vec other) {
    return vec_choose(open_in(one | other), vec_average(one, other), one | other);
}

// Puts the haze in the pixels that are not matter, and leaves PIXEL_MATTER as it was. A flame shows
// through it as a spark. Gas in a crack that has no node is left as it is.
ASH_INLINE vec add_haze(vec colors, vec haze) {
    const vec flame = colors & ~without(colors, PIXEL_FLAME);
    const vec gas = vec_max(haze, vec_average(haze, vec_average(haze, flame)));
    const vec blurred = open_in(colors) & ~(vec)((uvec32)haze == PIXEL_MATTER);
    return vec_choose(blurred, gas & ~splat_pixel(PIXEL_MATTER), colors);
}
