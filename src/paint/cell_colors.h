// The cells' own colors, before any light falls on them, a row at a time. For kernel files only.
#pragma once

#include "paint/tones.h"

// What one row of a tile passes to the next. Set the first two members, and zero the rest.
typedef struct cell_rows {
    const ash_frame *frame;
    ash_bounds tile;
    foam_rows foam;
} cell_rows;

static void clear_chunk(ash_pixel *pixels) {
    for (int i = 0; i < CHUNK_WIDTH; i += VEC_WORDS) vec_store(pixels + i, (vec){0});
}

static void look_up_chunk(const ash_frame *frame, ptrdiff_t at, const uint8_t *tones,
                          ash_pixel *restrict colors) {
    const ash_grid *grid = frame->grid;
    const ash_swatch *swatches = frame->palette->swatches;
    if (grid_uses(grid, PLANE_MATERIAL_HIGH)) {
        for (int i = 0; i < CHUNK_WIDTH; i++)
            colors[i] = swatches[grid_material(grid, at + i)].tones[tones[i]];
        return;
    }
    const uint8_t *materials = grid->plane[PLANE_MATERIAL] + at;
#pragma GCC unroll 8
    for (int i = 0; i < CHUNK_WIDTH; i++) colors[i] = swatches[materials[i]].tones[tones[i]];
}

// Takes a tile's rows in order, from above its top. Returns a bit for each chunk that may have gas.
static uint64_t color_row(cell_rows *rows, uint64_t occupied, int y, uint8_t *tones,
                          ash_pixel *colors) {
    const ash_frame *frame = rows->frame;
    const int origin = tile_origin(rows->tile), top = rows->tile.top;
    if (y == top) find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK);
    if (y == top || (y > top && y % BLOCK == 0))
        find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK + 1);
    uint64_t filled_chunks = 0, hazy_chunks = 0;
    for (uint64_t rest = occupied; rest;) {
        const int chunk = take_lowest_bit(&rest);
        bool filled = false, hazy = false;
        foam_span span;
        const foam_span *foam = stretch_foam(&rows->foam, chunk, y, &span);
        for (int i = chunk * CHUNK_WIDTH; i < (chunk + 1) * CHUNK_WIDTH; i += VEC_LANES)
            filled |= pick_tones(frame, origin + i, y, foam, tones + i, &hazy);
        filled_chunks |= (uint64_t)filled << chunk;
        hazy_chunks |= (uint64_t)hazy << chunk;
    }
    for (int chunk = 0; chunk < tile_chunk_count(rows->tile); chunk++) {
        const int i = chunk * CHUNK_WIDTH;
        if (filled_chunks >> chunk & 1)
            look_up_chunk(frame, grid_index(frame->grid, origin + i, y), tones + i, colors + i);
        else
            clear_chunk(colors + i);
    }
    for (uint64_t rest = frame->palette->textured ? filled_chunks : 0; rest;) {
        const int i = take_lowest_bit(&rest) * CHUNK_WIDTH;
        ash_texture_chunk(frame, origin + i, y, tones + i, colors + i);
    }
    return hazy_chunks;
}
