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

#include "base/vec_wide.h"
#include "paint/frame.h"
#include "paint/pixel_math.h"

// How much thicker each blur makes the thinnest haze, in 256ths.
enum { NARROW_GAIN = 768, WIDE_GAIN = 480 };

// Haze starts to count as bright at this value of its strongest channel, and is all bright 64
// above.
enum { BRIGHT_HAZE = 88 };

// Zero in a word mask.
ASH_INLINE vec unless(vec word_mask, vec pixels) {
    return vec32_select(word_mask, (vec){0}, pixels);
}

ASH_INLINE vec gas_at(const ash_pixel *colors) {
    const vec pixels = vec_in_register(vec_load(colors));
    return unless(matter_in(pixels), pixels);
}

// Weighs them as 1:2:1.
ASH_INLINE vec blend(vec before, vec own, vec after) {
    return vec_average(vec_average(before, after), own);
}

ASH_INLINE vec blur_row(const ash_pixel *at) {
    return blend(vec_load(at - 1), vec_load(at), vec_load(at + 1));
}

// A node's own haze stands in for that behind a closed link, so smoke stays dense beside a wall.
ASH_INLINE vec linked_haze(const uint32_t *closed, const ash_pixel *haze, vec own) {
    return vec32_select(vec_load(closed), own, vec_load(haze));
}

// The more transparent the haze is, the more of the gain it gets.
ASH_INLINE uvec16 gain_of(vec haze, uint16_t most_gain) {
    const uvec16 clear = (uvec16)vec32_spread_top(~haze);
    return 256 + vec16_multiply_high(vec16_multiply_high(clear, clear), (uvec16){0} + most_gain);
}

ASH_INLINE vec thicken_narrow(vec haze) {
    return amplified(haze, gain_of(haze, NARROW_GAIN));
}

// What is as faint as a stray cell gains nothing, so that plumes stand out and specks do not.
ASH_INLINE vec thicken_wide(vec haze) {
    const uvec16 most = 208 + ((uvec16)vec32_spread_top(haze) >> 4);
    return amplified(haze, vec16_min(gain_of(haze, WIDE_GAIN), most));
}

ASH_INLINE bool any_bright(vec haze) {
    return !vec_is_zero(vec_sub_saturated(haze, splat_pixel(0xFF000000 | BRIGHT_HAZE * 0x010101)));
}

ASH_INLINE vec bright_part(vec haze) {
    const vec over = vec_sub_saturated(peak_as_alpha(haze), vec_splat(BRIGHT_HAZE));
    return faded(haze, (uvec16)vec32_spread_top(vec_min(over, vec_splat(64))) >> 8 << 2);
}

// The haze of the cells between two others. Those of them that are matter are PIXEL_MATTER alone,
// and so is the result if it is next to matter and has no haze.
ASH_INLINE vec haze_between(vec one, vec other) {
    return vec32_select(matter_in(one | other), one | other, vec_average(one, other));
}

// Puts the haze in the pixels that are not matter. A flame shows through it as a spark. Gas in a
// crack that has no node is left as it is.
ASH_INLINE vec add_haze(vec colors, vec haze) {
    const vec flame = vec32_select(vec32_having(colors, PIXEL_FLAME), colors, (vec){0});
    const vec gas = vec_max(haze, vec_average(haze, vec_average(haze, flame)));
    return vec32_select(matter_in(colors) | (vec)((uvec32)haze == PIXEL_MATTER), colors, gas);
}
