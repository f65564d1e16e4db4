// Pictures in memory, and changing their size.
#pragma once

#include "media/source.h"

/// Makes a picture, or a zeroed struct, transparent black at a new size. Free its `pixels`.
bool picture_reset(picture *image, int width, int height, ash_error *error);

/// Resets a picture, unless it has that size already.
bool picture_resize(picture *image, int width, int height, ash_error *error);

/// Makes a picture, or a zeroed struct, the source's present frame.
bool picture_paint(picture *image, frame_source *source, ash_error *error);

static inline uint32_t *picture_row(const picture *image, int y) {
    return image->pixels + (ptrdiff_t)y * image->width;
}

/// Makes `scale` rows of `width` bytes, in which each byte of `from` is a square. The last square
/// is cut short if the width ends within it.
void enlarge_bytes(const uint8_t *from, int width, int scale, uint8_t *to);

/// Writes each of `count` pixels `scale` times.
void widen_pixels(const uint32_t *from, int count, int scale, uint32_t *to);

/// Draws `from` in the middle of `to`, as large as fits, in its own proportions and on black.
void picture_fit(const picture *from, const picture *to);

/// A pixel's color as 0xRRGGBB.
static inline uint32_t rgb_of(const uint32_t *pixel) {
    return __builtin_bswap32(*pixel) >> 8; // The library builds only where R is the lowest byte.
}

/// Red, green or blue, by 0, 1 or 2, of a color that is 0xRRGGBB.
static inline int channel_of(uint32_t rgb, int channel) {
    return (int)(rgb >> (16 - 8 * channel) & 0xFF);
}

enum { TOTAL_WEIGHT = 9, MAX_BRIGHTNESS = 255 * TOTAL_WEIGHT };

/// How much an error in a channel shows, green the most.
static inline int channel_weight(int channel) {
    return channel == 0 ? 3 : channel == 1 ? 4 : 2;
}

/// The weighted sum of a color's channels.
static inline int brightness_of(uint32_t rgb) {
    int sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += channel_weight(channel) * channel_of(rgb, channel);
    return sum;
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
