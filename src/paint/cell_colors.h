// The cells' own colors, before any light falls on them, a row at a time. For kernel files only.
//
// A row takes several short passes, which work out each cell's tone (tones.h), look its color up,
// and add rubble (rubble.h), textures and marks. Each goes through a list of the vectors that need
// it. One long loop would run out of registers, and mispredict its branches where matter is mixed.
#pragma once

#include "paint/liquid_depths.h"
#include "paint/mark_run.h"
#include "paint/rubble.h"
#include "paint/texture_run.h"

// What one row of a tile passes to the next. Set the first three members, and zero the rest.
typedef struct cell_rows {
    const ash_frame *frame;
    ash_bounds tile;
    pixel_span span; // Of whole vectors: the cells that need colors.
    foam_rows foam;
    depth_rows depths;
    column_surfaces surfaces[TILE_RUNS];
} cell_rows;

typedef struct row_work {
    _Alignas(VEC_LANES) uint16_t entries[TILE_PITCH]; // See look_up_run.
    int8_t levels[TILE_PITCH];
    bool textured[TILE_RUNS]; // All over, so that it needs no tones.
    run_list filled, liquid, foaming, firm;
} row_work;

ASH_INLINE void clear_pixels(ash_pixel *pixels) {
    EACH_PIXEL_VECTOR(i) vec_store(pixels + i, (vec){0});
}

// Lists the vectors that are not all air, and gives them the levels of their surfaces. Returns a
// bit for each chunk that has gas.
ROW_PASS uint64_t sort_runs(const cell_rows *rows, uint64_t occupied, int y, row_work *work,
                            ash_pixel *colors) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    int filled = 0, liquid = 0, firm = 0;
    uint64_t hazy = 0;
    for (int i = rows->span.start, end = rows->span.end; i < end; i += VEC_LANES) {
        const unsigned chunk = (unsigned)i / CHUNK_WIDTH;
        if (!(occupied >> chunk & 1) || vec_is_zero(vec_load(row.ranks + origin + i))) {
            clear_pixels(colors + i);
            continue;
        }
        const cell_run run = cell_run_at(&row, origin + i);
        __builtin_prefetch(row.lives + run.x + 2 * row.stride);
        __builtin_prefetch(row.motions + run.x + row.stride);
        vec_store(work->levels + i, surface_levels(&run));
        filled = add_run_if(true, &work->filled, filled, i);
        liquid = add_run_if(mask_any(lanes_liquid(run.rank)), &work->liquid, liquid, i);
        firm = add_run_if(mask_any(vec_over(run.rank, RANK_HEAVIEST_LIQUID)), &work->firm, firm, i);
        hazy |= (uint64_t)mask_any(vec_under(run.rank, RANK_AIR)) << chunk;
    }
    work->filled.count = filled;
    work->liquid.count = liquid;
    work->firm.count = firm;
    return hazy;
}

ROW_PASS void shade_liquid(cell_rows *rows, int y, row_work *work) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    const uint64_t in_currents = foamy_chunks(&rows->foam);
    int foaming = 0;
    EACH_LISTED(i, work->liquid) {
        const cell_run run = cell_run_at(&row, origin + i);
        const mask liquid = lanes_liquid(run.rank);
        const vec motion = vec_load(row.motions + run.x);
        const vec steps = liquid_steps(&run, motion, depths_at(&rows->depths, i, y));
        vec_store(work->levels + i, vec_load(work->levels + i) + vec_keep(liquid, steps));
        const bool falls = mask_any(liquid & vec_over(motion & MOTION_SPEED, FOAM_FALL));
        foaming =
            add_run_if(falls | (in_currents >> i / CHUNK_WIDTH & 1), &work->foaming, foaming, i);
    }
    work->foaming.count = foaming;
}

ROW_PASS void add_foam(cell_rows *rows, int y, row_work *work) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    const uint64_t in_currents = foamy_chunks(&rows->foam);
    foam_span span;
    int stretched = -1;
    EACH_LISTED(i, work->foaming) {
        const int chunk = i / CHUNK_WIDTH;
        const bool has_span = in_currents >> chunk & 1;
        if (has_span && chunk != stretched) stretch_foam(&rows->foam, stretched = chunk, y, &span);
        const cell_run run = cell_run_at(&row, origin + i);
        const vec steps = foam_steps(&run, has_span ? &span : NULL, &rows->surfaces[i / VEC_LANES]);
        vec_store(work->levels + i, vec_load(work->levels + i) + steps);
    }
}

// Takes the vectors that are all of one texture off the list of those to look up.
ROW_PASS void pick_tones(const cell_rows *rows, int y, row_work *work, ash_pixel *colors) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    const bool has_textures = row.frame->palette->textures;
    int left = 0;
    EACH_LISTED(i, work->filled) {
        const cell_run run = cell_run_at(&row, origin + i);
        const vec level = vec_load(work->levels + i);
        work->textured[i / VEC_LANES] = has_textures && lay_only_texture(&run, level, colors + i);
        if (work->textured[i / VEC_LANES]) continue;
        vec_store_interleaved(work->entries + i, run_tones(&run, level),
                              vec_load(row.materials + run.x));
        left = add_run_if(true, &work->filled, left, i);
    }
    work->filled.count = left;
}

ROW_PASS void look_up_row(const cell_rows *rows, int y, const row_work *work, ash_pixel *colors) {
    const ash_grid *grid = rows->frame->grid;
    const ash_swatch *const swatches = rows->frame->palette->swatches;
    const ptrdiff_t at = grid_index(grid, tile_origin(rows->tile), y);
    const uint8_t *const high =
        grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH] : NULL;
    EACH_LISTED(i, work->filled)
    look_up_run(swatches, work->entries + i, high ? high + at + i : NULL, colors + i);
}

ROW_PASS void add_details(const cell_rows *rows, int y, const row_work *work, ash_pixel *colors) {
    const cell_row row = cell_row_at(rows->frame, y);
    const int origin = tile_origin(rows->tile);
    const bool has_textures = row.frame->palette->textures;
    const bool has_marks = row.frame->grid->planes & PLANES_MARKS;
    EACH_LISTED(i, work->firm) {
        const cell_run run = cell_run_at(&row, origin + i);
        if (may_have_rubble(&run)) paint_rubble(&run, work->entries + i, colors + i);
        if (has_textures && !work->textured[i / VEC_LANES])
            lay_textures(&run, vec_load(work->levels + i), colors + i);
        if (has_marks) prefetch_marks(&run);
        if (has_marks && run_has_marks(&run)) mark_run(&run, colors + i);
    }
}

// Takes a tile's rows in order, from above its top. Returns a bit for each chunk that has gas.
static uint64_t color_row(cell_rows *rows, uint64_t occupied, int y, ash_pixel *colors) {
    const ash_frame *frame = rows->frame;
    const int top = rows->tile.top;
    if (y == top) find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK);
    if (y == top || (y > top && y % BLOCK == 0))
        find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK + 1);
    row_work work;
    const uint64_t hazy_chunks = sort_runs(rows, occupied, y, &work, colors);
    if (!work.filled.count) return 0;
    if (work.liquid.count) {
        if (y >= rows->depths.end)
 find_depths(&rows->depths, frame, tile_origin(rows->tile), rows->span, occupied, y);
        shade_liquid(rows, y, &work);
        if (work.foaming.count) add_foam(rows, y, &work);
    }
    pick_tones(rows, y, &work, colors);
    look_up_row(rows, y, &work, colors);
    add_details(rows, y, &work, colors);
    return hazy_chunks;
}
