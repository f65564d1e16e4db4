// Every color that a cell can have, worked out once, so that painting it is one lookup.
//
// A material has 256 colors. A cell's tone, which tones.h works out from its bytes and its
// neighbors, picks one. What the bits of a tone mean depends on what the cell is:
//
//     a flame             its life
//     fuel that is alight TONE_ALIGHT | fuel left (3 bits) | flicker (4 bits)
//     another gas         life left (4 bits) | cloud pattern (3 bits)
//     anything else       TONE_GLINT | brightness (4 bits) | shade (3 bits)
#pragma once

#include "base/numbers.h"
#include "materials/table.h"

enum {
    TONE_COUNT = 256,
    TONE_ALIGHT = 0x80,
    TONE_GLINT = 0x80, // For solids that are not fuel. Only a translucent one shows it.
    TONE_FUEL_SHIFT = 4,
    TONE_LEVEL_SHIFT = 3, // Of brightness, and of a gas's life.
    TONE_MAX_LEVEL = 15,
    TONE_PLAIN = 8,     // The brightness at which a cell has its material's own color.
    TONE_GAS_FADE = 63, // A gas thins out over this many last steps of its life.
};

enum {
    LIQUID_DEPTH = 48, // Liquid is darkest this many cells down.
    DEPTH_ROWS = 4,    // So many rows share one count of that depth.
    SHIMMER_TICKS = 8, // Between the frames of its shimmer.
};

// R in the lowest byte, then G, B and A, with premultiplied alpha. The lowest bits of R and G say
// how the color is drawn. With neither, it is a gas, and is blurred into the air around it.
typedef uint32_t ash_pixel;
enum {
    PIXEL_MATTER = 0x001, // Drawn as it is, and holds the blur back.
    PIXEL_FLAME = 0x100,  // Blurred as a gas is, but still shows as a spark.
};

static inline ash_pixel pixel_pack(int r, int g, int b, int a) {
    return (uint32_t)r | (uint32_t)g << 8 | (uint32_t)b << 16 | (uint32_t)a << 24;
}

// A pixel of matter, with its color scaled by `light` / 256.
static inline ash_pixel pixel_of(ash_color color, int light) {
    const int scale = light * color.a / 255;
    const ash_pixel pixel =
        pixel_pack(min_int(color.r * scale >> 8, 255), min_int(color.g * scale >> 8, 255),
                   min_int(color.b * scale >> 8, 255), color.a);
    return (pixel & ~(uint32_t)PIXEL_FLAME) | PIXEL_MATTER;
}

// The light that one cell emits, with each channel up to EMISSION_MAX.
typedef struct ash_emission {
    uint16_t r, g, b;
} ash_emission;
enum { EMISSION_MAX = 4095 };

// Squaring deepens the hue, which adding many lights together would otherwise wash out. It also
// spreads `glow` evenly over what the eye sees.
static inline ash_emission emission_of(ash_color color, int glow) {
    const int peak = max_int(max_int(color.r, color.g), max_int(color.b, 1));
    const int strength = glow * glow * EMISSION_MAX / (255 * 255);
    return (ash_emission){(uint16_t)(strength * color.r * color.r / (peak * peak)),
                          (uint16_t)(strength * color.g * color.g / (peak * peak)),
                          (uint16_t)(strength * color.b * color.b / (peak * peak))};
}

// Light is summed in words that each hold two channels.
static inline uint32_t pair(uint32_t low, uint32_t high) {
    return low | high << 16;
}

// Adds to each half of a word, and stops at the most that it can hold.
static inline void add_pair(uint32_t *sum, uint32_t low, uint32_t high) {
    *sum = pair((uint32_t)min_int((int)((*sum & UINT16_MAX) + low), UINT16_MAX),
                (uint32_t)min_int((int)((*sum >> 16) + high), UINT16_MAX));
}

// Holds each material that was added, and those whose index has the same low byte.
typedef struct ash_material_filter {
    uint8_t bits[2][16];
} ash_material_filter;

static inline void filter_add(ash_material_filter *filter, int material) {
    filter->bits[material / 128 % 2][material % 16] |= (uint8_t)(1 << material / 16 % 8);
}

typedef struct ash_swatch {
    ash_pixel tones[TONE_COUNT];
} ash_swatch;

// Each row is followed by its own start again, for the width of a chunk.
typedef struct ash_texture {
    const ash_pixel *pixels; // NULL for a material that has none.
    int width, height;
} ash_texture;

// Each array has room for every material.
typedef struct ash_cell_palette {
    ash_swatch *swatches;
    ash_emission *emissions;
    ash_material_filter emitters, see_through;
    const ash_texture *textures; // NULL if no material has one.
    uint32_t stains[256]; // The dye for each value of a cell's stain byte; see mark_colors.h.
} ash_cell_palette;

// What any fuel emits while it is alight.
#define EMBER_EMISSION ((ash_emission){1100, 380, 70})

// The caller has set the pointers, to zeroed memory.
void ash_cell_palette_fill(ash_cell_palette *palette, const ash_materials *materials);
