// Textures, as the painter keeps them, and the colors of terrain that has come loose.
#pragma once

#include "paint/frame.h"

// Textured terrain keeps the light on its edges and its damage, and loses the built-in pattern.
enum {
    TEXTURE_LEVEL_LIGHT = 7, // In 128ths, for each level of brightness.
    TEXTURE_BRIGHTEST = TONE_MAX_LEVEL - 2,
};

// The bytes that ash_textures_fill needs.
size_t ash_textures_size(const ash_materials *materials);

// Sets the palette's `textures`, in zeroed memory that is aligned for a pointer.
void ash_textures_fill(ash_cell_palette *palette, const ash_materials *materials, void *memory);

// The color of a cell at a level of brightness, with the pattern or texture that terrain has at the
// world position (x, y).
ash_pixel ash_terrain_pixel(const ash_frame *frame, const ash_grid_cell *cell, int level, int x,
                            int y);

// The row goes on from here for a chunk's width.
static inline const ash_pixel *texels_at(const ash_texture *texture, int x, int y) {
    return texture->pixels +
           (ptrdiff_t)wrapped(y, texture->height) * (texture->width + CHUNK_WIDTH) +
           wrapped(x, texture->width);
}
