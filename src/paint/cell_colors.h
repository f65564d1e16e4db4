// The cells' own colors, before any light falls on them, a row at a time. For kernel files only.
//
// A row takes several short passes, which work out each cell's tone (tones.h), look its color up,
// and add rubble (rubble.h), textures and marks. Each goes through a list of the vectors that need
// it. One long loop would run out of registers, and mispredict its branches where matter is mixed.
#pragma once

#include "base/vec_wide.h"
#include "paint/liquid_depths.h"
#include "paint/mark_run.h"
#include "paint/rubble.h"
#include "paint/texture_run.h"

// What one row of a tile passes to the next.
typedef struct cell_rows {
    const ash_frame *frame;
    ash_bounds tile;
    pixel_span span; // Of whole vectors: the cells that need colors.
    world_edges edges;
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

// The processor does not foresee reads from so many planes.
ASH_INLINE void prefetch_cells(const cell_row *row, ptrdiff_t x) {
    x += 2 * row->stride;
    __builtin_prefetch(row->motions + x);
    __builtin_prefetch(row->tags + x);
    __builtin_prefetch(row->materials + x);
    __builtin_prefetch(row->lives + x);
    __builtin_prefetch(row->ranks + x + row->stride);
}

// Lists the vectors that are not all air, and clears the colors of the rest.
ROW_PASS void find_runs(const cell_row *shared, pixel_span span, uint64_t occupied, row_work *work,
                        ash_pixel *colors) {
    const cell_row row = *shared;
    ptrdiff_t filled = 0;
    for (ptrdiff_t i = span.start; i < span.end; i += VEC_LANES) {
        if (occupied >> (size_t)i / CHUNK_WIDTH & 1) {
            if (i % CHUNK_WIDTH == 0) prefetch_cells(&row, i);
            if (!vec_is_zero(vec_load(row.ranks + i))) {
                filled = add_run_if(true, &work->filled, filled, i);
                continue;
            }
        }
        clear_pixels(colors + i);
    }
    work->filled.count = filled;
}

// Gives the vectors with matter the levels of their surfaces. Returns a bit for each chunk that has
// gas.
ROW_PASS uint64_t sort_runs(const cell_row *shared, row_work *work) {
    const cell_row row = *shared;
    ptrdiff_t liquid = 0, firm = 0;
    uint64_t hazy = 0;
    EACH_LISTED(i, work->filled) {
        const cell_run run = cell_run_at(&row, i);
        hazy |= (uint64_t)mask_any(vec_under(run.rank, RANK_AIR)) << i / CHUNK_WIDTH;
        if (!mask_any(vec_over(run.rank, RANK_AIR))) continue;
        vec_store(work->levels + i, surface_levels(&run));
        liquid = add_run_if(mask_any(lanes_liquid(run.rank)), &work->liquid, liquid, i);
        firm = add_run_if(mask_any(vec_over(run.rank, RANK_HEAVIEST_LIQUID)), &work->firm, firm, i);
    }
    work->liquid.count = liquid;
    work->firm.count = firm;
    return hazy;
}

ROW_PASS void shade_liquid(const cell_rows *rows, const cell_row *shared, row_work *work) {
    const cell_row row = *shared;
    const uint64_t in_currents = foamy_chunks(&rows->foam);
    ptrdiff_t foaming = 0;
    EACH_LISTED(i, work->liquid) {
        const cell_run run = cell_run_at(&row, i);
        const mask liquid = lanes_liquid(run.rank);
        const vec motion = vec_load(row.motions + i);
        const vec steps = liquid_steps(&run, motion, depths_at(&rows->depths, i, row.y));
        vec_store(work->levels + i, vec_load(work->levels + i) + vec_keep(liquid, steps));
        // The sign leaves thick liquid out.
        const vec speed = motion & (int8_t)(FOAM_DRAG_BIT | MOTION_SPEED);
        const vec least = in_currents >> i / CHUNK_WIDTH & 1 ? vec_splat(-1) : vec_splat(FOAM_FALL);
        foaming = add_run_if(mask_any(liquid & vec_less(least, speed)), &work->foaming, foaming, i);
    }
    work->foaming.count = foaming;
}

// Does what only some vectors need for their foam, which keeps the loop of add_foam short.
ROW_PASS void prepare_foam(cell_rows *rows, const cell_row *row, const row_work *work) {
    uint64_t stretched = ~foamy_chunks(&rows->foam);
    const int y = row->y;
    EACH_LISTED(i, work->foaming) {
        column_surfaces *const columns = &rows->surfaces[i / VEC_LANES];
        if (columns->next_row != y - 1 || y <= 1)
            catch_up_surface(columns, row->ranks + i, row->stride, y);
        const int chunk = (int)i / CHUNK_WIDTH;
        if (!(stretched >> chunk & 1)) stretch_foam(&rows->foam, chunk, y);
        stretched |= (uint64_t)1 << chunk;
    }
}

ROW_PASS void add_foam(cell_rows *rows, const cell_row *shared, row_work *work) {
    const cell_row row = *shared;
    const uint64_t in_currents = foamy_chunks(&rows->foam);
    EACH_LISTED(i, work->foaming) {
        const cell_run run = cell_run_at(&row, i);
        const vec steps = foam_steps(&run, &rows->foam, in_currents >> i / CHUNK_WIDTH & 1,
                                     &rows->surfaces[i / VEC_LANES]);
        vec_store(work->levels + i, vec_load(work->levels + i) + steps);
    }
}

// Takes the vectors that are all of one texture off the list of those to look up.
ROW_PASS void lay_whole_textures(const cell_row *shared, row_work *work, ash_pixel *colors) {
    const cell_row row = *shared;
    ptrdiff_t left = 0;
    EACH_LISTED(i, work->filled) {
        const cell_run run = cell_run_at(&row, i);
        const bool laid = lay_only_texture(&run, work->levels + i, colors + i);
        work->textured[i / VEC_LANES] = laid;
        left = add_run_if(!laid, &work->filled, left, i);
    }
    work->filled.count = left;
}

ROW_PASS void pick_tones(const cell_row *shared, row_work *work, ash_pixel *colors) {
    const cell_row row = *shared;
    const ash_grid *grid = row.frame->grid;
    const ash_swatch *const swatches = row.frame->palette->swatches;
    const uint8_t *const high =
        grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH] + row.start : NULL;
    EACH_LISTED(i, work->filled) {
        const cell_run run = cell_run_at(&row, i);
        vec_store_interleaved(work->entries + i, run_tones(&run, work->levels + i),
                              vec_load(row.materials + i));
    }
    EACH_LISTED(i, work->filled)
        look_up_run(swatches, work->entries + i, high ? high + i : NULL, colors + i);
}

ROW_PASS void add_rubble(const cell_row *shared, const row_work *work, ash_pixel *colors) {
    const cell_row row = *shared;
    EACH_LISTED(i, work->firm) {
        const cell_run run = cell_run_at(&row, i);
        if (may_have_rubble(&run)) paint_rubble(shared, i, work->entries + i, colors + i);
    }
}

ROW_PASS void add_textures(const cell_row *shared, const row_work *work, ash_pixel *colors) {
    const cell_row row = *shared;
    EACH_LISTED(i, work->firm) {
        const cell_run run = cell_run_at(&row, i);
        if (!work->textured[i / VEC_LANES])
            lay_textures(&run, vec_load(work->levels + i), colors + i);
    }
}

ROW_PASS void add_marks(const cell_row *shared, const row_work *work, ash_pixel *colors) {
    const ash_grid *grid = shared->frame->grid;
    const uint8_t *scorch = marks_row(shared, PLANE_SCORCH, PLANE_STAIN);
    const uint8_t *stain = marks_row(shared, PLANE_STAIN, PLANE_SCORCH);
    const ptrdiff_t ahead = 2 * grid->stride;
    EACH_LISTED(i, work->firm) {
        __builtin_prefetch(scorch + i + ahead);
        __builtin_prefetch(stain + i + ahead);
        if (!vec_is_zero(vec_load(scorch + i) | vec_load(stain + i)))
            mark_run(shared, i, colors + i);
    }
}

static void start_cell_rows(cell_rows *rows, const ash_frame *frame, ash_bounds tile,
                            pixel_span span) {
    *rows = (cell_rows){.frame = frame, .tile = tile, .span = span};
    find_edges(&rows->edges, frame->grid, tile);
}

static void color_liquid(cell_rows *rows, const cell_row *row, uint64_t occupied, row_work *work) {
    if (row->y >= rows->depths.end) {
        const cell_row first =
            cell_row_at(rows->frame, &rows->edges, tile_origin(rows->tile), row->y & -DEPTH_ROWS);
        find_depths(&rows->depths, &first, rows->span, occupied);
    }
    shade_liquid(rows, row, work);
    if (!work->foaming.count) return;
    prepare_foam(rows, row, work);
    add_foam(rows, row, work);
}

// Takes a tile's rows in order, from above its top. Returns a bit for each chunk that has gas.
static uint64_t color_row(cell_rows *rows, uint64_t occupied, int y, ash_pixel *colors) {
    const ash_frame *frame = rows->frame;
    const int top = rows->tile.top;
    if (y == top) find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK);
    if (y == top || (y > top && y % BLOCK == 0))
        find_foam_row(&rows->foam, frame, rows->tile, y / BLOCK + 1);
    const cell_row row = cell_row_at(frame, &rows->edges, tile_origin(rows->tile), y);
    row_work work;
    find_runs(&row, rows->span, occupied, &work, colors);
    if (!work.filled.count) return 0;
    const uint64_t hazy_chunks = sort_runs(&row, &work);
    if (work.liquid.count) color_liquid(rows, &row, occupied, &work);
    if (frame->palette->textures) lay_whole_textures(&row, &work, colors);
    pick_tones(&row, &work, colors);
    add_rubble(&row, &work, colors);
    if (frame->palette->textures) add_textures(&row, &work, colors);
    if (frame->grid->planes & PLANES_MARKS) add_marks(&row, &work, colors);
    return hazy_chunks;
}
