// A palette as the painter needs it: a pixel for each heat.
#pragma once

#include "ashfall/fire.h"

typedef struct fire_colors {
    uint8_t pixels[256][4];
    uint8_t channels[4][256]; // The same by channel, for SIMD byte lookups.
} fire_colors;

// Spreads a palette over the heat from 0 to `max_heat`.
void ash_spread_palette(fire_colors *colors, const ash_palette *palette, int max_heat,
                        ash_fire_background background);

// From 0xRRGGBB.
static inline void set_packed_color(uint8_t color[3], uint32_t packed) {
    for (int i = 0; i < 3; i++) color[i] = (uint8_t)(packed >> (16 - 8 * i));
}
