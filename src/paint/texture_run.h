// Lays textures over a vector of cells. For kernel files only.
#pragma once

#include "base/vec_wide.h"
#include "paint/pixel_run.h"
#include "paint/texture.h"
#include "paint/tones.h"

// Terrain that is not alight.
ASH_INLINE mask lanes_take_texture(const cell_run *run) {
    return vec_over(run->rank, RANK_BODY) & ~vec_under(run->tag, 0);
}

// The texture of a lane's material, and in `same`, the lanes that show that material as terrain.
ASH_INLINE const ash_texture *texture_of_lane(const cell_run *run, int lane, mask *same) {
    const ash_grid *grid = run->row.frame->grid;
    const ash_material material = grid_material(grid, run_index(run) + lane);
    const material_run materials = materials_at(grid, run_index(run));
    *same = lanes_take_texture(run) & vec_is(materials.low, material & 0xFF) &
            vec_is(materials.high, material >> 8);
    return &run->row.frame->palette->textures[material];
}

// With `whole`, the texture covers the run, and the colors need not have been looked up.
ASH_INLINE void lay_texture(const cell_run *run, const ash_texture *texture, mask lanes, vec level,
                            bool whole, ash_pixel *colors) {
    const uvec steps = (uvec)level_within(level, TEXTURE_BRIGHTEST);
    const uvec light = steps * TEXTURE_LEVEL_LIGHT + (128 - TONE_PLAIN * TEXTURE_LEVEL_LIGHT);
    uint8_t lights[VEC_LANES];
    vec_store(lights, vec_keep(lanes, (vec)light));
    const ash_offset position = run->row.position;
    const ash_pixel *texels = texels_at(texture, (int)run->x + position.x, position.y);
    EACH_PIXEL_VECTOR(i) {
        const uvec32 pixels = (uvec32)vec_load(texels + i), own = vec32_load_bytes(lights + i);
        if (whole) {
            vec_store(colors + i, (vec)pixels_lit(pixels, own));
        } else {
            store_lit(colors + i, pixels, own);
        }
    }
}

// The shorter way, for a run that is all of one textured material. False if it is not.
ASH_INLINE bool lay_only_texture(const cell_run *run, const int8_t *level, ash_pixel *colors) {
    mask same;
    const ash_texture *texture = texture_of_lane(run, 0, &same);
    if (!texture->pixels || mask_any(~same)) return false;
    lay_texture(run, texture, same, vec_load(level), true, colors);
    return true;
}

ASH_INLINE void lay_textures(const cell_run *run, vec level, ash_pixel *colors) {
    for (uint64_t rest = mask_bits(lanes_take_texture(run)); rest;) {
        mask same;
        const ash_texture *texture = texture_of_lane(run, __builtin_ctzll(rest), &same);
        if (texture->pixels) lay_texture(run, texture, same, level, false, colors);
        rest &= ~mask_bits(same);
    }
}
