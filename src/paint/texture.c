#include "paint/texture.h"

static size_t texel_count(const ash_look *look) {
    return look->texture
               ? (size_t)(look->texture_width + CHUNK_WIDTH) * (size_t)look->texture_height
               : 0;
}

// Materials that inherit a texture share one copy: that of the first to have it.
static int first_with_texture(const ash_materials *materials, int material) {
    int first = 0;
    while (materials->looks[first].texture != materials->looks[material].texture) first++;
    return first;
}

size_t ash_textures_size(const ash_materials *materials) {
    size_t texels = 0;
    for (int m = 0; m < materials->count; m++)
        if (first_with_texture(materials, m) == m) texels += texel_count(&materials->looks[m]);
    return texels ? (size_t)materials->count * sizeof(ash_texture) + texels * sizeof(ash_pixel) : 0;
}

void ash_textures_fill(ash_cell_palette *palette, const ash_materials *materials, void *memory) {
    ash_texture *const textures = memory;
    ash_pixel *next = NULL;
    for (int m = 0; m < materials->count; m++) {
        const ash_look *look = &materials->looks[m];
        if (!look->texture) continue;
        if (!next) next = (ash_pixel *)(textures + materials->count);
        palette->textures = textures;
        const int first = first_with_texture(materials, m);
        textures[m] = first < m ? textures[first]
                                : (ash_texture){next, look->texture_width, look->texture_height};
        for (int y = 0; first == m && y < look->texture_height; y++)
            for (int x = 0; x < look->texture_width + CHUNK_WIDTH; x++)
                *next++ = pixel_of(look_texel(look, x, y), 256);
    }
}

ash_pixel ash_terrain_pixel(const ash_frame *frame, const ash_grid_cell *cell, int level, int x,
                            int y) {
    const ash_material material = cell_material(*cell);
    const ash_look *look = &frame->materials->looks[material];
    if (look->texture) {
        const int steps = clamp_int(level, 0, TEXTURE_BRIGHTEST) - TONE_PLAIN;
        return pixel_of(look_texel(look, x, y), 256 + 2 * TEXTURE_LEVEL_LIGHT * steps);
    }
    const int tag = cell->plane[PLANE_TAG];
    const bool fuel = tag & TAG_FUEL;
    level += (int8_t)*pattern_at(frame->patterns, fuel ? PATTERN_WOOD : PATTERN_ROCK, x, y);
    const int glint = fuel ? 0 : *pattern_at(frame->patterns, PATTERN_GLINT, x, y);
    return frame->palette->swatches[material]
        .tones[glint | clamp_int(level, 0, TONE_MAX_LEVEL) << TONE_LEVEL_SHIFT | (tag & TAG_SHADE)];
}
