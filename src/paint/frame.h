// One call to paint, as its kernels see it.
//
// The view is cut into tiles, and one thread paints a tile from start to finish in scratch memory
// that stays in its cache. A tile reads as far past its edges as light and haze carry, and every
// pattern is fixed to the world, so the tiles' borders are invisible. For each tile:
//
//     glow.c   sums what glows, and what is open air, over blocks of cells, and blurs the sums
//     cell_colors.h gives each cell its own color
//     liquid_depths.h tells it how deep liquid lies
//     heat.h   tints what is hot
//     haze.h   blurs the gas and the flames
//     tile.c   lights the colors and lays them over the background
//     compose.h does that in place of both, where there is a light field (see light_field.h)
//     canvas.c scales the rows out to the caller's pixels
#pragma once

#include "base/simd.h"
#include "grid/grid.h"
#include "paint/backdrop.h"
#include "paint/canvas.h"
#include "paint/foam.h"
#include "paint/heat.h"
#include "paint/light_field.h"
#include "paint/patterns.h"

enum {
    TILE_WIDTH = 32 * CHUNK_WIDTH, // At most, from the start of its first chunk.
    TILE_PITCH = TILE_WIDTH + 2 * CHUNK_WIDTH,

    HAZE_REACH = 6, // How many cells away gas can show.
    RING_ROWS = 8,  // The rows of colors that its blurs need at one time.
    HAZE_ROWS = RING_ROWS / 2,
    HAZE_PITCH = TILE_PITCH / 2,

    LIGHT_BLOCK = 4,  // Cells on each side of one sample of light.
    LIGHT_REACH = 48, // How many cells past its own blocks a tile reads.
    LIGHT_PITCH = TILE_PITCH / LIGHT_BLOCK,
    LIGHT_BLURS = 4,
    WIDEST_BLUR = 4, // A radius, in blocks.
    LIGHT_ONE = 64,  // The light level that leaves a color unchanged.
};

// One cell of the overlay; see overlay.h.
typedef struct ash_overlay_cell {
    int x;
    ash_pixel pixel;
    ash_emission emission;
} ash_overlay_cell;

// Sorted by row. The cells of row `top + i` run from starts[i] up to starts[i + 1].
typedef struct ash_overlay {
    ash_overlay_cell *items;
    size_t *starts;
    int top;
} ash_overlay;

typedef struct ash_frame {
    const ash_grid *grid;
    const ash_currents *currents;
    const ash_cell_palette *palette;
    const ash_patterns *patterns;
    const ash_tints *tints;
    const ash_materials *materials;
    ash_overlay overlay; // Covers every row that a tile reads.
    ash_backdrop_list backdrops;
    const ash_light_field *field; // NULL where all is fully lit, and glow.c adds the glow.
    ash_canvas canvas;
    int clock; // The tick, wrapped, for what flickers and drifts.
} ash_frame;

ash_status ash_check_view(const ash_view *view, size_t stride);

// The part of the view that is in the world. If there is none it is empty, with its corner at (0,
// 0).
ash_bounds ash_visible_area(const ash_grid *grid, const ash_view *view);

// A place within a pattern that repeats, from 0 up to `size`.
static inline int wrapped(int place, int size) {
    if (!(size & (size - 1))) return place & (size - 1);
    return place % size + (place % size < 0 ? size : 0);
}

// For a material with a texture, which repeats.
static inline ash_color look_texel(const ash_look *look, int x, int y) {
    return look->texture[wrapped(y, look->texture_height) * look->texture_width +
                         wrapped(x, look->texture_width)];
}

// A tile's light, on its way through the blurs. Each word holds two channels. A row has green and
// openness for each block, and then red and blue.
typedef struct ash_glow {
    uint32_t rings[LIGHT_BLURS][2 * WIDEST_BLUR + 1][2 * LIGHT_PITCH];
    uint32_t blurred_down[2 * LIGHT_PITCH], far[2 * LIGHT_PITCH];
    ash_pixel samples[LIGHT_PITCH];
    _Alignas(ASH_CACHE_LINE) int summed_rows;
    uint64_t occupied;
} ash_glow;

// What a tile keeps of one row while its gas is blurred.
typedef struct ash_ring_row {
    ash_pixel colors[TILE_PITCH];
    ash_pixel light[TILE_PITCH]; // On each cell, from a light field.
} ash_ring_row;

// A row of the nodes at which gas is blurred; see haze.h.
typedef struct ash_haze_row {
    ash_pixel stages[3][HAZE_PITCH];
    // Word masks: the nodes that are matter, and whose links to the right, and upwards, are closed.
    uint32_t matter[HAZE_PITCH], right[HAZE_PITCH], up[HAZE_PITCH];
} ash_haze_row;

// One thread's scratch memory. Each row starts one chunk before the tile's first.
typedef struct ash_tile_scratch {
    ash_glow light;
    ash_ring_row ring[RING_ROWS];
    ash_haze_row haze[HAZE_ROWS];
    ash_pixel last_haze[TILE_PITCH]; // Of the cells in the last row of nodes that was finished.
    ash_pixel light_rows[2][TILE_PITCH];
    ash_pixel backdrop[TILE_PITCH];
    ash_pixel spare[TILE_PITCH];
} ash_tile_scratch;

// The tile is in both the world and the view.
typedef void ash_tile_kernel(const ash_frame *frame, ash_bounds tile, ash_tile_scratch *scratch);
ASH_DECLARE_KERNEL(ash_tile_kernel, ash_paint_tile);

// Writes the light along a row of blocks, for each cell of a tile: its gain in R, G and B, and the
// part of that which is not glow in A. Takes rows in order, once `summed_rows` has been zeroed.
typedef void ash_glow_kernel(const ash_frame *frame, ash_bounds tile, int row, ash_glow *light,
                             ash_pixel *to);
ASH_DECLARE_KERNEL(ash_glow_kernel, ash_glow_row);

// Pixels of a scratch row, from `start` up to `end`.
typedef struct pixel_span {
    int start, end;
} pixel_span;

// The x of the first cell in a tile's scratch rows.
static inline int tile_origin(ash_bounds tile) {
    return tile.left / CHUNK_WIDTH * CHUNK_WIDTH - CHUNK_WIDTH;
}

// How many chunks a tile's scratch rows hold.
static inline int tile_chunk_count(ash_bounds tile) {
    return tile.right / CHUNK_WIDTH - tile.left / CHUNK_WIDTH + 3;
}

// A bit for each of those chunks that may hold matter in row y. The others must not be read.
static inline uint64_t tile_occupied(const ash_grid *grid, ash_bounds tile, int y) {
    if (y < 0 || y >= grid->height) return 0;
    const ash_columns occupied = ash_chunks_occupied(&grid->chunks, y / CHUNK_HEIGHT);
    uint64_t bits = 0;
    for (int i = 0; i < tile_chunk_count(tile); i++) {
        const int column = tile_origin(tile) / CHUNK_WIDTH + i;
        if (column >= 0 && column < grid->chunks.column_count && columns_has(&occupied, column))
            bits |= (uint64_t)1 << i;
    }
    return bits;
}

// A bit for each of the 64 cells from x on that is within the world's width.
static inline uint64_t cells_inside(const ash_grid *grid, int x) {
    if (x <= -64 || x >= grid->width) return 0;
    const uint64_t before_end =
        grid->width - x >= 64 ? UINT64_MAX : ((uint64_t)1 << (grid->width - x)) - 1;
    return x < 0 ? before_end & UINT64_MAX << -x : before_end;
}
