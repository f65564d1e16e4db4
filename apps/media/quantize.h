// Chooses one palette for a whole animation. A color then always maps to the same entry, so nothing
// flickers and whatever stands still costs no bytes.
//
// Colors are counted exactly, in a table with a slot for each of the 2^24. Only the pages that are
// touched take memory, and the length of the animation makes no difference.
#pragma once

#include "media/source.h"

/// One of a GIF's 256 entries is kept for "transparent".
enum { MAX_PALETTE_COLORS = 255 };

typedef struct seen_color {
    uint32_t rgb;
    float weight; ///< How much it influences the palette; set once counting is over.
} seen_color;

typedef struct quantizer {
    uint32_t *slots; ///< By 0xRRGGBB: first how often a color was seen, later its entry.
    seen_color *seen;
    int seen_count;
    uint32_t palette[MAX_PALETTE_COLORS];
    int palette_count;
} quantizer;

bool quantizer_init(quantizer *colors, ash_error *error);
void quantizer_free(quantizer *colors);

/// Counts `pixels` pixels of one color.
void quantizer_count(quantizer *colors, uint32_t rgb, uint32_t pixels);

/// Chooses the palette, which has at least one entry. It is exact if the colors fit.
void quantizer_choose(quantizer *colors);

/// The entry for a color that was counted.
static inline uint8_t quantizer_entry(const quantizer *colors, uint32_t rgb) {
    return (uint8_t)colors->slots[rgb];
}
