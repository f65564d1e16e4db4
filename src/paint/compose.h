// The last step for a row of a tile in a lit world, or of one layer. For kernel files only.
//
// Cells are lit before their gas is blurred. So flames keep their own colors in any light, while
// the smoke among them takes the light that falls on it.
#pragma once

#include "base/vec_wide.h"
#include "paint/haze_rows.h"
#include "paint/light_rows.h"

enum { BLOOM_START = 108 * 0x010101, OWN_LIGHT = 160 * 0x010101 };

ASH_INLINE vec halved(vec bytes, int times) {
    return (vec)((uvec)bytes >> times);
}

ASH_INLINE vec light_in_layer(vec light, ash_layer layer) {
    if (layer == ASH_LAYER_COLOR) return splat_pixel(LIT_ONE * 0x010101);
    return layer == ASH_LAYER_EMISSION ? (vec){0} : light;
}

// Gas scatters light towards the eye, and so shows a beam more than a wall does. Strong light gains
// nothing, or smoke would outshine the flames in it.
ASH_INLINE vec light_on_gas(vec light, vec ambient) {
    const uvec16 gain = spread_alpha(vec_sub_saturated(vec_splat(170), peak_as_alpha(light)));
    return vec_add_saturated(light, amplified(cast_part(light, ambient), 2 * gain));
}

// Cells that glow are shown brightly in their own colors, in every layer but that of color.
ROW_PASS void light_cells(const light_rows *rows, const ash_frame *frame, int y, uint64_t hazy,
                          const ash_pixel *light, ash_pixel *colors) {
    const ash_light_field *field = rows->field;
    const ash_layer layer = frame->canvas.view.layer;
    const vec flags = splat_pixel(PIXEL_MATTER | PIXEL_FLAME);
    const vec ambient = splat_pixel(frame->canvas.ambient);
    const vec own_light = splat_pixel(layer == ASH_LAYER_COLOR ? 0 : OWN_LIGHT);
    const char *const bits =
        (const char *)(field->glowing + (y - field->cells.top) * field->words) + rows->offset / 8;
    if (layer != ASH_LAYER_PICTURE) hazy = 0;
    for (ptrdiff_t start = rows->first, end = rows->end; start < end; start += LIT_RUN) {
        vec any = {0};
        for (int i = 0; i < LIT_RUN; i += VEC_WORDS) any |= vec_load(colors + start + i);
        if (vec_is_zero(any)) continue;
        uint16_t glowing;
        memcpy(&glowing, bits + (size_t)start / 8, sizeof glowing);
        for (int i = 0; i < LIT_RUN; i += VEC_WORDS) {
            const vec own = vec_load(colors + start + i);
            vec falls = light_in_layer(vec_load(light + start + i), layer);
            if (hazy >> (size_t)start / CHUNK_WIDTH & 1)
                falls = vec32_select(matter_in(own), falls, light_on_gas(falls, ambient));
            if (glowing) falls = vec32_select(pixels_of((uint32_t)glowing >> i), own_light, falls);
            vec_store(colors + start + i, (own & flags) | (lit_by(own, falls) & ~flags));
        }
    }
}

// What is behind the cells and the backdrop in one row.
typedef struct distance {
    vec dark, sky; // Where no daylight falls, and where it all does.
    uint16_t least_daylight, most_daylight;
} distance;

// With enough ambient light the sky shows even in a closed room, so that the gaps among trees and
// crates are not black.
static distance distance_at(const ash_canvas *canvas, int y) {
    const ash_lighting *now = &canvas->lighting;
    const float level = canvas->view.layer == ASH_LAYER_PICTURE ? now->sky * LIT_ONE : 0;
    const float above = (float)clamp_int(now->horizon + SKY_DEPTH - y, 0, SKY_DEPTH) / SKY_DEPTH;
    const float shown = now->ambient < 0.4f ? now->ambient / 0.4f : 1;
    return (distance){splat_pixel(ash_canvas_background(canvas, y)),
                      splat_pixel(level > 0 ? ash_canvas_sky(canvas, y) : 0),
                      (uint16_t)(level * shown * shown * above), (uint16_t)level};
}

// The sky shows wholly in all but deep shade.
ASH_INLINE vec distance_in(const distance *far, vec light) {
    if (!far->most_daylight) return far->dark;
    const uvec16 share = 2 * vec16_min(spread_alpha(light) * 2 + far->least_daylight,
                                       (uvec16){0} + far->most_daylight);
    const uvec16 dark = (uvec16)far->dark, sky = (uvec16)far->sky, rest = 256 - share;
    return (vec)(((dark & 0xFF) * rest + (sky & 0xFF) * share) >> 8 |
                 (((dark >> 8) * rest + (sky >> 8) * share) & 0xFF00));
}

ASH_INLINE bool are_opaque(vec pixels) {
    return !mask_any(~vec_is(pixels | splat_pixel(0xFFFFFF), -1));
}

// Lays a row's lit cells over the backdrop, which may be NULL, and the distance. The air itself
// scatters a little of the light that is cast through it, and the strongest light blooms.
ROW_PASS void compose_lit_row(const ash_frame *frame, int y, const ash_pixel *colors,
                              const ash_pixel *light, const ash_pixel *backdrop, pixel_span span,
                              ash_pixel *to) {
    const ash_canvas *canvas = &frame->canvas;
    const ash_layer layer = canvas->view.layer;
    const bool is_picture = layer == ASH_LAYER_PICTURE;
    const distance far = distance_at(canvas, y);
    const vec ambient = splat_pixel(canvas->ambient);
    const vec scattered = splat_pixel(is_picture ? 0xFFFFFF : 0);
    for (int i = span.start; i < span.end; i += VEC_WORDS) {
        const vec falls = vec_load(light + i);
        const vec cast = cast_part(falls, ambient) & scattered, glow = halved(cast, 4);
        const vec bloom = halved(vec_sub_saturated(cast, splat_pixel(BLOOM_START)), 1);
        vec behind = {0};
        if (backdrop) {
            const vec wall = vec_load(backdrop + i);
            behind = lit_by(wall, light_in_layer(falls, layer));
        }
        if (!backdrop || !are_opaque(behind)) {
            const vec beyond = vec_add_saturated(distance_in(&far, falls), halved(cast, 2));
            behind = backdrop ? lay_over(behind, beyond) : beyond;
        }
        const vec cells = vec_load(colors + i) & ~splat_pixel(PIXEL_MATTER);
        vec_store(to + i,
                  vec_add_saturated(lay_over(cells, vec_add_saturated(behind, glow)), bloom));
    }
}

static ash_pixel occlusion_at(const ash_light_field *field, int x, int y) {
    if (field_bit(field, field->opaque, x - field->cells.left, y - field->cells.top))
        return UINT32_MAX;
    const ash_grid *grid = field->grid;
    const ash_optics *optics = &field->optics[grid_material(grid, grid_index(grid, x, y))];
    int stopped[3];
    for (int c = 0; c < 3; c++) {
        const int depth = optics->opaque ? GLOWING_DEPTH : optics->depth[c];
        stopped[c] = min_int(depth * 255 / (DEPTH_ONE + depth * 3 / 4), 254);
    }
    return pixel_pack(stopped[0], stopped[1], stopped[2], 255);
}

// Paints a tile of one of the layers that need no cell's color.
static void paint_field_layer(const ash_frame *frame, ash_bounds tile, ash_tile_scratch *scratch) {
    light_rows rows = start_light_rows(frame->field, tile, scratch);
    ash_pixel *const pixels = scratch->spare + tile.left - tile_origin(tile);
    const bool is_light = frame->canvas.view.layer == ASH_LAYER_LIGHT;
    for (int y = tile.top; y <= tile.bottom; y++) {
        if (is_light) light_row(&rows, y, frame->canvas.ambient, scratch->spare);
        for (int i = 0; i < bounds_columns(tile); i++)
            pixels[i] =
                is_light ? pixels[i] | 0xFF000000 : occlusion_at(frame->field, tile.left + i, y);
        ash_canvas_put(&frame->canvas, tile.left, y, pixels, bounds_columns(tile));
    }
}
