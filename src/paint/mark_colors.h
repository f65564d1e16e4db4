// How marks (see grid/marks.h) change the color of a cell. These have no branches, so that a loop
// over them is vectorized.
#pragma once

#include "grid/marks.h"
#include "paint/heat.h"

enum {
    SOOT = 0x0A0A0E, // Blue, green and red.
    SOOT_PER_LEVEL = 31,
    TINT_PER_STRENGTH = 37,
    DARKEST_PICTURE = 110, // In 256ths: damage darkens a picture or a sprite down to this.
};

// Scales the color channels by `light` / 128, which is below 2, and leaves out the alpha.
static inline uint32_t channels_scaled(uint32_t pixel, uint32_t light) {
    const uint32_t red_blue = (pixel & 0xFF00FF) * light >> 7 & 0x1FF01FF;
    const uint32_t green = (pixel & 0xFF00) * light >> 7 & 0x1FF00;
    const uint32_t over = (red_blue & 0x1000100) | (green & 0x10000);
    return (red_blue & 0xFF00FF) | (green & 0xFF00) | (over - (over >> 8));
}

// Goes `share` / 256 of the way from one pixel to the other, in all four channels.
static inline uint32_t pixels_mixed(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t rest = 256 - share;
    return (((from & 0xFF00FF) * rest + (to & 0xFF00FF) * share) >> 8 & 0xFF00FF) |
           (((from >> 8 & 0xFF00FF) * rest + (to >> 8 & 0xFF00FF) * share) & 0xFF00FF00);
}

// The dye's alpha is its strength. It is brighter on a bright cell, so the texture shows through.
static inline ash_pixel pixel_dyed(ash_pixel pixel, uint32_t dye) {
    const uint32_t sum = (pixel & 0xFF) + (pixel >> 7 & 0x1FE) + (pixel >> 16 & 0xFF);
    const uint32_t light = (7 * sum + (pixel >> 24)) >> 5;
    const uint32_t dyed = channels_scaled(dye, light) | (pixel & 0xFF000000);
    return with_flags_of(pixels_mixed(pixel, dyed, dye >> 24), pixel);
}

// `life` is one less than the cell's life byte, as in a cell_run.
static inline uint32_t light_of_damaged(uint32_t life) {
    return DARKEST_PICTURE + ((256 - DARKEST_PICTURE) * (life + 2) >> 8);
}

static inline uint32_t tint_color(uint32_t low, uint32_t high, uint32_t scorch, uint32_t tag) {
    return tint_channel(low, high, scorch, tag, 0) | tint_channel(low, high, scorch, tag, 1) << 8 |
           tint_channel(low, high, scorch, tag, 2) << 16;
}

// A cell of a picture keeps only the alpha of its material.
static inline ash_pixel pixel_pictured(ash_pixel pixel, uint32_t color, uint32_t life) {
    const uint32_t light = light_of_damaged(life) * ((pixel >> 24) + 1) >> 8;
    return with_flags_of((pixels_mixed(0, color, light) & 0xFFFFFF) | (pixel & 0xFF000000), pixel);
}

// This has no strength for a picture.
static inline uint32_t dye_of_tint(uint32_t color, uint32_t scorch) {
    const uint32_t strength = (uint32_t)tint_strength(scorch);
    return color | (strength == TINT_PICTURE ? 0 : strength * TINT_PER_STRENGTH) << 24;
}

static inline uint32_t dye_of_scorch(uint32_t scorch) {
    return SOOT | (scorch >> MARK_LEVEL_SHIFT) * SOOT_PER_LEVEL << 24;
}

// For one cell outside the grid. mark_run.h does the same for those in it.
static inline ash_pixel pixel_marked(const ash_cell_palette *palette, ash_pixel pixel,
                                     const ash_grid_cell *cell) {
    const uint8_t *const bytes = cell->plane;
    const uint32_t scorch = bytes[PLANE_SCORCH];
    if (!(scorch | bytes[PLANE_STAIN]) || bytes[PLANE_TAG] & TAG_BURNING) return pixel;
    const bool is_picture = tint_strength(scorch) == TINT_PICTURE;
    const uint32_t color = tint_color(bytes[PLANE_TINT_LOW], bytes[PLANE_TINT_HIGH], scorch,
                                      is_picture ? bytes[PLANE_TAG] : 0);
    pixel = is_picture ? pixel_pictured(pixel, color, (uint8_t)(bytes[PLANE_LIFE] - 1))
                       : pixel_dyed(pixel, dye_of_tint(color, scorch));
    return pixel_dyed(pixel_dyed(pixel, dye_of_scorch(scorch)),
                      palette->stains[bytes[PLANE_STAIN]]);
}
