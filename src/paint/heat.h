// The colors of heat: the glow of hot matter, and the thermal view.
#pragma once

#include "paint/palette.h"

enum {
    TINT_STEPS = 2 * HEAT_STEPS,
    TINT_COUNT = (HEAT_MOST - HEAT_LEAST) / TINT_STEPS + 1,

    // The high bytes of the heat levels at which matter starts to glow, to cast light, and to cast
    // more. A step of that byte is 32 °C.
    GLOW_FAINT = 12,
    GLOW_RED = 18,
    GLOW_BRIGHT = 30,

    GLOW_DRIFT_TICKS = 16, // The patches on hot matter move one row in this time.
};

#define RED_HOT_EMISSION ((ash_emission){170, 40, 4})
#define BRIGHT_HOT_EMISSION ((ash_emission){380, 130, 20})

typedef struct ash_tints {
    ash_pixel glow[TINT_COUNT]; // Its alpha is how much of the cell's own color it hides.
    ash_pixel thermal[TINT_COUNT];
} ash_tints;

void ash_tints_fill(ash_tints *tints);

static inline ash_pixel tint_at(const ash_pixel *tints, int heat) {
    return tints[(unsigned)(heat - HEAT_LEAST) / TINT_STEPS];
}

static inline ash_pixel with_flags_of(ash_pixel pixel, ash_pixel original) {
    const uint32_t flags = PIXEL_MATTER | PIXEL_FLAME;
    return (pixel & ~flags) | (original & flags);
}

// Blends two channels at once, which are the low bytes of each half of a word.
static inline uint32_t glowing_pair(uint32_t own, uint32_t glow, uint32_t shown) {
    const uint32_t sum = ((own & 0xFF00FF) * shown >> 8 & 0xFF00FF) + (glow & 0xFF00FF);
    const uint32_t over = sum & 0x1000100;
    return (sum | (over - (over >> 8))) & 0xFF00FF;
}

static inline ash_pixel pixel_glowing(ash_pixel pixel, ash_pixel glow) {
    const uint32_t shown = 256 - (glow >> 24);
    return with_flags_of(
        glowing_pair(pixel, glow, shown) | glowing_pair(pixel >> 8, glow >> 8, shown) << 8, pixel);
}

// A little of the cell's own brightness is kept, so that shapes can still be told apart.
static inline ash_pixel pixel_thermal(ash_pixel pixel, ash_pixel tint) {
    const uint32_t alpha = pixel & PIXEL_MATTER ? 255 : pixel >> 24;
    const uint32_t light = (200 + (pixel >> 8 & 0xFF) * 56 / 255) * alpha / 255;
    const uint32_t red_blue = (tint & 0xFF00FF) * light >> 8 & 0xFF00FF;
    return with_flags_of(red_blue | ((tint & 0xFF00) * light >> 8 & 0xFF00) | alpha << 24, pixel);
}
