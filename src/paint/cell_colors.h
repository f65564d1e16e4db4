// The cells' own colors, before any light falls on them, a row at a time. For kernel files only.
//
// A first pass over a row works out each cell's tone (tones.h), and a second looks its color up.
// A third takes only the vectors that have rubble (rubble.h), textures or marks.
#pragma once

#include "paint/mark_run.h"
#include "paint/rubble.h"
#include "paint/texture_run.h"

enum { TILE_RUNS = TILE_PITCH / VEC_LANES };

// What one row of a tile passes to the next. Set the first two members, and zero the rest.
typedef struct cell_rows {
    const ash_frame *frame;
    ash_bounds tile;
    foam_rows foam;
    column_state columns[TILE_RUNS];
} cell_rows;

// What the first pass leaves for a vector.
enum {
    NEEDS_COLORS = 1,
    NEEDS_TEXTURES = 2,
    NEEDS_MARKS = 4,
    HAS_POWDER_CHANGE = 8, // So it or a vector next to it may have rubble.
    HAS_GAS = 16,
    NOT_AIR = 32,
};

typedef struct row_work {
    uint16_t entries[TILE_PITCH]; // See look_up_run.
    int8_t levels[TILE_PITCH];    // Only where it needs textures.
    uint8_t needs[TILE_RUNS + 1];
} row_work;

ASH_INLINE void clear_pixels(ash_pixel *pixels, int count) {
    for (int i = 0; i < count; i += VEC_WORDS) vec_store(pixels + i, (vec){0});
}

// `i` is the run's place in the tile's rows, and `extras` what any terrain may need in this world.
ASH_INLINE int pick_tones(const cell_run *run, column_state *columns, int extras, row_work *work,
                          int i, ash_pixel *colors) {
    const vec level = matter_levels(run, columns);
    int needs = 0;
    if (mask_any(vec_over(run->rank, RANK_POWDER - 1))) {
        needs = extras & NEEDS_TEXTURES;
        if (extras & NEEDS_MARKS && run_has_marks(run)) needs |= NEEDS_MARKS;
        if (needs & NEEDS_TEXTURES) {
            if (lay_only_texture(run, level, colors + i)) return needs & ~NEEDS_TEXTURES;
            vec_store(work->levels + i, level);
        }
        if (mask_any(powder_changes(run, 0))) needs |= HAS_POWDER_CHANGE;
    }
    bool hazy = false;
    vec_store_interleaved(work->entries + i, run_tones(run, level, &hazy),
                          vec_load(run->row.materials + run->x));
    return needs | NEEDS_COLORS | (hazy ? HAS_GAS : 0);
}

// Returns a bit for each chunk that has gas.
static __attribute__((noinline)) uint64_t pick_row(cell_rows *rows, uint64_t occupied, int y,
                                                   row_work *work, ash_pixel *colors) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    const int extras = (row.frame->palette->textures ? NEEDS_TEXTURES : 0) |
                       (row.frame->grid->planes & PLANES_MARKS ? NEEDS_MARKS : 0);
    uint64_t hazy_chunks = 0;
    while (occupied) {
        const int chunk = take_lowest_bit(&occupied);
        foam_span span;
        const foam_span *foam = stretch_foam(&rows->foam, chunk, y, &span);
        for (int n = chunk * (CHUNK_WIDTH / VEC_LANES); n < (chunk + 1) * (CHUNK_WIDTH / VEC_LANES);
             n++) {
            const int i = n * VEC_LANES;
            if (!mask_any(~vec_is(vec_load(row.ranks + origin + i), RANK_AIR))) continue;
            cell_run run = cell_run_at(&row, origin + i);
            run.foam = foam;
            const int needs = pick_tones(&run, &rows->columns[n], extras, work, i, colors);
            work->needs[n] = (uint8_t)(needs | NOT_AIR);
            hazy_chunks |= (uint64_t)((needs & HAS_GAS) != 0) << chunk;
        }
    }
    return hazy_chunks;
}

static __attribute__((noinline)) void look_up_row(const cell_rows *rows, int y,
                                                  const row_work *work, ash_pixel *colors) {
    const ash_grid *grid = rows->frame->grid;
    const ash_swatch *const swatches = rows->frame->palette->swatches;
    const ptrdiff_t at = grid_index(grid, tile_origin(rows->tile), y);
    const uint8_t *const high =
        grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH] : NULL;
    for (int i = 0, end = tile_chunk_count(rows->tile) * CHUNK_WIDTH; i < end; i += VEC_LANES) {
        const int needs = work->needs[i / VEC_LANES];
        if (needs & NEEDS_COLORS) {
            look_up_run(swatches, work->entries + i, high ? high + at + i : NULL, colors + i);
        } else if (!needs) {
            clear_pixels(colors + i, VEC_LANES);
        }
    }
}

static __attribute__((noinline)) void add_details(const cell_rows *rows, int y,
                                                  const row_work *work, ash_pixel *colors) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    for (int i = VEC_LANES, end = tile_chunk_count(rows->tile) * CHUNK_WIDTH; i < end;
         i += VEC_LANES) {
        const uint8_t *const needs = &work->needs[i / VEC_LANES];
        const bool rubble =
            (needs[-1] | needs[0] | needs[1]) & HAS_POWDER_CHANGE && *needs & NEEDS_COLORS;
        if (!rubble && !(*needs & (NEEDS_TEXTURES | NEEDS_MARKS))) continue;
        const cell_run run = cell_run_at(&row, origin + i);
        if (rubble) paint_rubble(&run, work->entries + i, colors + i);
        if (*needs & NEEDS_TEXTURES) lay_textures(&run, vec_load(work->levels + i), colors + i);
        if (*needs & NEEDS_MARKS) mark_run(&run, colors + i);
    }
}

// Takes a tile's rows in order, from above its top. Returns a bit for each chunk that may have gas.
static uint64_t color_row(cell_rows *rows, uint64_t occupied, int y, ash_pixel *colors) {
    const ash_frame *frame = rows->frame;
    const int top = rows->tile.top;
    if (y == top) find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK);
    if (y == top || (y > top && y % BLOCK == 0))
        find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK + 1);
    if (!occupied) {
        clear_pixels(colors, tile_chunk_count(rows->tile) * CHUNK_WIDTH);
        return 0;
    }
    row_work work;
    memset(work.needs, 0, sizeof work.needs);
    const uint64_t hazy_chunks = pick_row(rows, occupied, y, &work, colors);
    look_up_row(rows, y, &work, colors);
    int any = 0;
    for (int n = 0; n < TILE_RUNS; n++) any |= work.needs[n];
    if (any & (NEEDS_TEXTURES | NEEDS_MARKS | HAS_POWDER_CHANGE))
        add_details(rows, y, &work, colors);
    return hazy_chunks;
}
