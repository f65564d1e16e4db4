// The cells' own colors, before any light falls on them, a row at a time. For kernel files only.
//
// A cell's tone (tones.h) picks its color from the palette. Then, only in the vectors that have
// any, come rubble (rubble.h), textures (texture.h) and marks (mark_colors.h).
#pragma once

#include "paint/mark_colors.h"
#include "paint/rubble.h"
#include "paint/texture.h"
#include "paint/tones.h"

// What one row of a tile passes to the next. Set the first two members, and zero the rest.
typedef struct cell_rows {
    const ash_frame *frame;
    ash_bounds tile;
    foam_rows foam;
    column_depths depths[TILE_PITCH / VEC_LANES];
} cell_rows;

ASH_INLINE void clear_pixels(ash_pixel *pixels, int count) {
    for (int i = 0; i < count; i += VEC_WORDS) vec_store(pixels + i, (vec){0});
}

// Terrain that is not alight.
ASH_INLINE mask lanes_take_texture(const cell_run *run) {
    return vec_over(run->rank, RANK_BODY) & ~vec_under(run->tag, 0);
}

// The texture of a lane's material, and in `same`, the lanes that show that material as terrain.
ASH_INLINE const ash_texture *texture_of_lane(const cell_run *run, int lane, mask *same) {
    const ash_grid *grid = run->frame->grid;
    const ash_material material = grid_material(grid, run->at + lane);
    const material_run materials = materials_at(grid, run->at);
    *same = lanes_take_texture(run) & vec_is(materials.low, material & 0xFF) &
            vec_is(materials.high, material >> 8);
    return &run->frame->palette->textures[material];
}

// With `whole`, the texture covers the run, and the colors need not have been looked up.
ASH_INLINE void lay_texture(const cell_run *run, const ash_texture *texture, mask lanes, vec level,
                            bool whole, ash_pixel *colors) {
    const uvec steps = (uvec)level_within(level, TEXTURE_BRIGHTEST);
    const uvec light = steps * TEXTURE_LEVEL_LIGHT + (128 - TONE_PLAIN * TEXTURE_LEVEL_LIGHT);
    uint8_t lights[VEC_LANES];
    vec_store(lights, vec_keep(lanes, (vec)light));
    const ash_offset origin = run->frame->grid->origin;
    const ash_pixel *texels = texels_at(texture, run->x + origin.x, run->y + origin.y);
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
ASH_INLINE bool lay_only_texture(const cell_run *run, vec level, ash_pixel *colors) {
    mask same;
    const ash_texture *texture = texture_of_lane(run, 0, &same);
    if (!texture->pixels || mask_any(~same)) return false;
    lay_texture(run, texture, same, level, true, colors);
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

// Embers hide marks.
ASH_INLINE vec marks_shown(const cell_run *run, ash_plane plane) {
    const ash_grid *grid = run->frame->grid;
    if (!grid_uses(grid, plane)) return (vec){0};
    return vec_keep(vec_over(run->tag, -1), vec_load(grid->plane[plane] + run->at));
}

static void tint_run(const cell_run *run, const uint8_t *scorch, ash_pixel *restrict colors) {
    uint8_t low[VEC_LANES], high[VEC_LANES], shades[VEC_LANES], lives[VEC_LANES];
    const vec strength = vec_load(scorch) & TINT_STRENGTH_BITS;
    const mask pictured = vec_is(strength, TINT_STRENGTH_BITS);
    vec_store(low, marks_shown(run, PLANE_TINT_LOW));
    vec_store(high, marks_shown(run, PLANE_TINT_HIGH));
    vec_store(shades, vec_keep(pictured, run->tag));
    vec_store(lives, run->life);
    uint32_t tints[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++)
        tints[i] = tint_color(low[i], high[i], scorch[i], shades[i]);
    if (mask_any(pictured)) {
        for (int i = 0; i < VEC_LANES; i++) {
            const ash_pixel pixel = pixel_pictured(colors[i], tints[i], lives[i]);
            colors[i] = tint_strength(scorch[i]) == TINT_PICTURE ? pixel : colors[i];
        }
    }
    if (!mask_any(~pictured & ~vec_is(strength, 0))) return;
    for (int i = 0; i < VEC_LANES; i++)
        colors[i] = pixel_dyed(colors[i], dye_of_tint(tints[i], scorch[i]));
}

static void mark_run(const cell_run *run, vec scorches, vec stains, ash_pixel *restrict colors) {
    uint8_t scorch[VEC_LANES], stain[VEC_LANES];
    vec_store(scorch, scorches);
    vec_store(stain, stains);
    if (mask_any(vec_has_any(scorches, TINT_STRENGTH_BITS))) tint_run(run, scorch, colors);
    if (mask_any(vec_has_any(scorches, MARK_LEVEL_BITS)))
        for (int i = 0; i < VEC_LANES; i++)
            colors[i] = pixel_dyed(colors[i], dye_of_scorch(scorch[i]));
    if (!mask_any(~vec_is(stains, 0))) return;
    uint32_t dyes[VEC_LANES];
    for (int i = 0; i < VEC_LANES; i++) dyes[i] = run->frame->palette->stains[stain[i]];
    for (int i = 0; i < VEC_LANES; i++) colors[i] = pixel_dyed(colors[i], dyes[i]);
}

// Returns whether any of the cells is a gas or a flame.
ASH_INLINE bool color_run(const cell_run *run, column_depths *depths, ash_pixel *colors) {
    const ash_frame *frame = run->frame;
    const bool firm = mask_any(vec_over(run->rank, RANK_POWDER - 1));
    const bool textured = firm && frame->palette->textures;
    const vec level = matter_levels(run, depths);
    bool hazy = false;
    if (!textured || !lay_only_texture(run, level, colors)) {
        const vec tones = run_tones(run, level, &hazy);
        look_up_run(frame, materials_at(frame->grid, run->at), tones, colors);
        const mask powder = lanes_powder(run->rank);
        if (mask_any(powder)) {
            const mask mixed = lanes_mixed(run, powder);
            if (mask_any(mixed)) paint_rubble(&(cell_run[]){*run}[0], mixed, tones, colors);
        }
        if (textured) lay_textures(run, level, colors);
    }
    if (firm && frame->grid->planes & PLANES_MARKS) {
        const vec scorches = marks_shown(run, PLANE_SCORCH), stains = marks_shown(run, PLANE_STAIN);
        if (mask_any(~vec_is(scorches | stains, 0)))
            mark_run(&(cell_run[]){*run}[0], scorches, stains, colors);
    }
    return hazy;
}

ASH_INLINE bool color_chunk(cell_rows *rows, int chunk, int y, ash_pixel *colors) {
    const ash_grid *grid = rows->frame->grid;
    const int origin = tile_origin(rows->tile);
    foam_span span;
    const foam_span *foam = stretch_foam(&rows->foam, chunk, y, &span);
    bool hazy = false;
    for (int i = chunk * CHUNK_WIDTH; i < (chunk + 1) * CHUNK_WIDTH; i += VEC_LANES) {
        const ptrdiff_t at = grid_index(grid, origin + i, y);
        const vec rank = vec_load(grid->plane[PLANE_RANK] + at);
        if (!mask_any(~vec_is(rank, RANK_AIR))) {
            clear_pixels(colors + i, VEC_LANES);
            continue;
        }
        const cell_run run = {.frame = rows->frame,
                              .x = origin + i,
                              .y = y,
                              .at = at,
                              .foam = foam,
                              .rank = rank,
                              .tag = vec_load(grid->plane[PLANE_TAG] + at),
                              .life = (vec)((uvec)vec_load(grid->plane[PLANE_LIFE] + at) - 1)};
        hazy |= color_run(&run, &rows->depths[i / VEC_LANES], colors + i);
    }
    return hazy;
}

// Takes a tile's rows in order, from above its top. Returns a bit for each chunk that may have gas.
static uint64_t color_row(cell_rows *rows, uint64_t occupied, int y, ash_pixel *colors) {
    const ash_frame *frame = rows->frame;
    const int top = rows->tile.top;
    if (y == top) find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK);
    if (y == top || (y > top && y % BLOCK == 0))
        find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK + 1);
    uint64_t hazy_chunks = 0;
    for (int chunk = 0; chunk < tile_chunk_count(rows->tile); chunk++) {
        if (occupied >> chunk & 1) {
            hazy_chunks |= (uint64_t)color_chunk(rows, chunk, y, colors) << chunk;
        } else {
            clear_pixels(colors + (ptrdiff_t)chunk * CHUNK_WIDTH, CHUNK_WIDTH);
        }
    }
    return hazy_chunks;
}
