// Pictures in memory, and changing their size.
#pragma once

#include "media/source.h"

/// Makes a picture, or a zeroed struct, transparent black at a new size. Free its `pixels`.
bool picture_reset(picture *image, int width, int height, ash_error *error);

/// Writes each of `count` pixels `scale` times.
void widen_pixels(const uint32_t *from, int count, int scale, uint32_t *to);

/// Draws `from` in the middle of `to`, as large as fits, in its own proportions and on black.
void picture_fit(const picture *from, const picture *to);

/// A pixel's color as 0xRRGGBB.
static inline uint32_t rgb_of(const uint32_t *pixel) {
    const uint8_t *bytes = (const uint8_t *)pixel;
    return (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
}

/// Red, green or blue, by 0, 1 or 2, of a color that is 0xRRGGBB.
static inline int channel_of(uint32_t rgb, int channel) {
    return (int)(rgb >> (16 - 8 * channel) & 0xFF);
}

/// How much an error in a channel shows, green the most. The weights add up to 9.
static inline int channel_weight(int channel) {
    return channel == 0 ? 3 : channel == 1 ? 4 : 2;
}

/// The weighted, squared distance of two colors.
static inline int color_distance(uint32_t a, uint32_t b) {
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int difference = channel_of(a, channel) - channel_of(b, channel);
        sum += channel_weight(channel) * difference * difference;
    }
    return sum;
}
