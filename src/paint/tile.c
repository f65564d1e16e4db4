// Paints one tile, a row at a time. Colors are picked HAZE_REACH rows ahead of the row that is
// being finished, so that the gas can be blurred.
#include "base/numbers.h"
#include "base/vec_wide.h"
#include "paint/cell_colors.h"
#include "paint/compose.h"

enum { RUN_PIXELS = 32 }; // So many pixels of plain air are finished by a shorter way.

typedef struct tile_job {
    const ash_frame *frame;
    ash_bounds tile;
    ash_tile_scratch *scratch;
    int origin, chunk_count;
    uint64_t occupied;
    haze_rows haze;
    cell_rows cells;
    light_rows light;
} tile_job;

static void draw_overlay(const tile_job *job, int y, ash_pixel *colors) {
    const ash_overlay *overlay = &job->frame->overlay;
    const size_t *start = &overlay->starts[y - overlay->top];
    for (size_t i = start[0]; i < start[1]; i++) {
        const ash_overlay_cell *item = &overlay->items[i];
        // What is just outside the tile can still hold its haze back.
        if (item->x >= job->tile.left - HAZE_REACH && item->x <= job->tile.right + HAZE_REACH)
            colors[item->x - job->origin] = item->pixel;
    }
}

static void show_temperatures(const tile_job *job, int y, ash_pixel *colors) {
    const ash_frame *frame = job->frame;
    const ptrdiff_t row = grid_index(frame->grid, job->origin, y);
    for (uint64_t rest = job->occupied; rest;) {
        const int start = take_lowest_bit(&rest) * CHUNK_WIDTH;
        for (int i = start; i < start + CHUNK_WIDTH; i++) {
            if (!colors[i]) continue;
            const int heat = grid_felt_heat(frame->grid, frame->materials, row + i);
            colors[i] = pixel_thermal(colors[i], tint_at(frame->tints->thermal, heat));
        }
    }
}

// Drifting patches are drawn up to a quarter cooler, or molten matter would be one flat color.
static void make_hot_matter_glow(const tile_job *job, int y, ash_pixel *restrict colors) {
    const ash_grid *grid = job->frame->grid;
    const ptrdiff_t row = grid_index(grid, job->origin, y);
    for (uint64_t rest = job->occupied; rest;) {
        const int start = take_lowest_bit(&rest) * CHUNK_WIDTH;
        __builtin_prefetch(grid->plane[PLANE_HEAT_HIGH] + row + 2 * grid->stride + start);
        for (int x = start; x < start + CHUNK_WIDTH; x += VEC_LANES) {
            const mask hot = lanes_hot(grid, row + x, GLOW_FAINT);
            if (!mask_any(hot)) continue;
            uint8_t low[VEC_LANES], high[VEC_LANES];
            vec_store(low, vec_keep(hot, vec_load(grid->plane[PLANE_HEAT_LOW] + row + x)));
            vec_store(high, vec_keep(hot, vec_load(grid->plane[PLANE_HEAT_HIGH] + row + x)));
            const uint8_t *patches =
                pattern_at(job->frame->patterns, PATTERN_CLOUD, job->origin + x,
                           y + job->frame->clock / GLOW_DRIFT_TICKS);
            uint16_t heats[VEC_LANES];
            for (int i = 0; i < VEC_LANES; i++) {
                const uint16_t heat = (uint16_t)(high[i] << 8 | low[i]);
                heats[i] = (uint16_t)(heat - (heat * patches[i] >> 10));
            }
            ash_pixel glows[VEC_LANES];
            for (int i = 0; i < VEC_LANES; i++)
                glows[i] = tint_at(job->frame->tints->glow, heats[i]);
            for (int i = 0; i < VEC_LANES; i++)
                colors[x + i] = pixel_glowing(colors[x + i], glows[i]);
        }
    }
}

// Haze must not go round the end of a wall, through the outside of the grid.
static void close_edges(const tile_job *job, int y, ash_pixel *colors) {
    const ash_grid *grid = job->frame->grid;
    const int count = job->chunk_count * CHUNK_WIDTH;
    for (int i = 0; (y == -1 || y == grid->height) && i < count; i++) colors[i] = PIXEL_MATTER;
    if (job->origin < 0) colors[-1 - job->origin] = PIXEL_MATTER;
    if (grid->width - job->origin < count) colors[grid->width - job->origin] = PIXEL_MATTER;
}

static int first_row(ash_bounds tile) {
    return tile.top - HAZE_REACH;
}

static void prepare_row(tile_job *job, int y) {
    const ash_grid *grid = job->frame->grid;
    if (y == first_row(job->tile) || y % CHUNK_HEIGHT == 0 || y == grid->height)
        job->occupied = tile_occupied(grid, job->tile, y);
    ash_pixel *colors = job->scratch->ring[slot_of(y)].colors;
    const uint64_t gas = color_row(&job->cells, job->occupied, y, colors);
    const bool thermal = job->frame->canvas.view.thermal;
    if (thermal) show_temperatures(job, y, colors);
    close_edges(job, y, colors);
    draw_overlay(job, y, colors);
    if (job->frame->field) {
        ash_pixel *const light = job->scratch->ring[slot_of(y)].light;
        light_row(&job->light, y, job->frame->canvas.ambient, light);
        light_cells(&job->light, job->frame, y, gas, light, colors);
    }
    note_gas(&job->haze, y, gas);
    if (!thermal && grid_has_heat(grid) && job->frame->canvas.view.layer != ASH_LAYER_COLOR)
        make_hot_matter_glow(job, y, colors);
}

ASH_INLINE bool is_clear(const ash_pixel *colors) {
    vec any = {0};
    for (int i = 0; i < RUN_PIXELS; i += VEC_WORDS) any |= vec_load(colors + i);
    return vec_is_zero(any);
}

ASH_INLINE void prefetch_pixels(const uint8_t *run) {
    for (size_t i = 0; i < RUN_PIXELS * sizeof(ash_pixel); i += ASH_CACHE_LINE)
        __builtin_prefetch(run + i, true, 2);
}

// What the pixels of a row share.
typedef struct row_light {
    const ash_pixel *upper, *quarter, *half; // Two averages of these give the light.
    vec background, most_gain;
} row_light;

// Lights the colors, and lays them over the background, to which the glow is added.
ASH_INLINE vec compose(const row_light *row, const ash_pixel *colors, int i, bool is_air) {
    const vec light = vec_average(vec_average(vec_load(row->upper + i), vec_load(row->quarter + i)),
                                  vec_load(row->half + i));
    const vec behind = vec_add_saturated(row->background, light - vec32_spread_top(light));
    if (is_air) return behind;
    const vec own = vec_load(colors + i);
    const vec clear = vec_average(vec_average(~vec32_spread_top(own), (vec){0}), (vec){0});
    return vec_weigh(own, vec_min(light | splat_pixel(0xFF000000), row->most_gain), behind, clear);
}

static pixel_span span_of(const tile_job *job) {
    return (pixel_span){(job->tile.left - job->origin) / VEC_WORDS * VEC_WORDS,
                        job->tile.right + 1 - job->origin};
}

// Into the scratch's `backdrop`. False if the row has none.
static bool paint_backdrop(const tile_job *job, int y) {
    return job->frame->backdrops.indices.count &&
           ash_backdrop_row(job->frame, job->tile.left, y, bounds_columns(job->tile),
                            job->scratch->backdrop + job->tile.left - job->origin);
}

static void finish_lit_row(const tile_job *job, int y) {
    ash_tile_scratch *scratch = job->scratch;
    compose_lit_row(
        job->frame, y, scratch->ring[slot_of(y)].colors, scratch->ring[slot_of(y)].light,
        paint_backdrop(job, y) ? scratch->backdrop : NULL, span_of(job), scratch->spare);
    ash_canvas_put(&job->frame->canvas, job->tile.left, y,
                   scratch->spare + job->tile.left - job->origin, bounds_columns(job->tile));
}

// The row's colors, laid over its backdrop if it has one.
static const ash_pixel *colors_on_backdrop(const tile_job *job, int y) {
    const ash_pixel *colors = job->scratch->ring[slot_of(y)].colors;
    if (!paint_backdrop(job, y)) return colors;
    ash_pixel *const wall = job->scratch->backdrop;
    const pixel_span span = span_of(job);
    for (int i = span.start; i < span.end; i += VEC_WORDS)
        vec_store(wall + i, lay_over(vec_load(colors + i), vec_load(wall + i)));
    return wall;
}

ROW_PASS void finish_row(const tile_job *job, int y) {
    ash_tile_scratch *scratch = job->scratch;
    const ash_canvas *canvas = &job->frame->canvas;
    const int block = (y + 3) / LIGHT_BLOCK, quarters = (y + 3) % LIGHT_BLOCK;
    const int first = job->tile.left - job->origin, count = bounds_columns(job->tile);
    const ash_pixel *upper = scratch->light_rows[block % 2] + first;
    const ash_pixel *lower = scratch->light_rows[1 - block % 2] + first;
    const ash_pixel background = ash_canvas_background(canvas, y);
    // Over an opaque background alpha has the most gain too, so that rounding cannot lower it.
    const int alpha_gain = background >> 24 == 255 ? INT8_MAX : LIGHT_ONE;
    const row_light row = {upper, quarters & 1 ? lower : upper, quarters & 2 ? lower : upper,
                           splat_pixel(background),
                           splat_pixel(pixel_pack(INT8_MAX, INT8_MAX, INT8_MAX, alpha_gain))};
    const ash_pixel *colors = colors_on_backdrop(job, y) + first;
    uint8_t *const direct = ash_canvas_direct(canvas, job->tile.left, y);
    const int whole = direct ? count / RUN_PIXELS * RUN_PIXELS : 0;
    const size_t ahead = y + 2 <= job->tile.bottom ? 2 * canvas->stride : 0;
    for (int start = 0; start < count; start += RUN_PIXELS) {
        uint8_t *const to = start < whole ? direct : (uint8_t *)scratch->spare;
        if (start < whole) prefetch_pixels(to + ahead + (size_t)start * sizeof *colors);
        if (is_clear(colors + start)) {
            for (int i = start; i < start + RUN_PIXELS; i += VEC_WORDS)
                vec_store(to + (size_t)i * sizeof *colors, compose(&row, colors, i, true));
        } else {
            for (int i = start; i < start + RUN_PIXELS; i += VEC_WORDS)
                vec_store(to + (size_t)i * sizeof *colors, compose(&row, colors, i, false));
        }
    }
    ash_canvas_put(canvas, job->tile.left + whole, y, scratch->spare + whole, count - whole);
}

// Keeps the light of the rows of blocks above and below row y. They alternate in `light_rows`.
static void prepare_light(const tile_job *job, int y) {
    const int lower = (y + 3) / LIGHT_BLOCK;
    ash_tile_scratch *scratch = job->scratch;
    if (y == job->tile.top) {
        scratch->light.summed_rows = 0;
        ASH_KERNEL(ash_glow_row)
        (job->frame, job->tile, lower - 1, &scratch->light, scratch->light_rows[lower % 2]);
    }
    if (y == job->tile.top || (y + 3) % LIGHT_BLOCK == 0) ASH_KERNEL(ash_glow_row)
    (job->frame, job->tile, lower, &scratch->light, scratch->light_rows[1 - lower % 2]);
}

void ASH_KERNEL(ash_paint_tile)(const ash_frame *frame, ash_bounds tile,
                                ash_tile_scratch *scratch) {
    if (frame->canvas.view.layer >= ASH_LAYER_LIGHT) {
        paint_field_layer(frame, tile, scratch);
        return;
    }
    tile_job job = {.frame = frame,
                    .tile = tile,
                    .scratch = scratch,
                    .origin = tile_origin(tile),
                    .chunk_count = tile_chunk_count(tile)};
    const int reach = max_int(HAZE_REACH, DEPTH_REACH);
    const pixel_span colored = {(tile.left - job.origin - reach) & -VEC_LANES,
                                (tile.right - job.origin + reach + VEC_LANES) & -VEC_LANES};
    start_cell_rows(&job.cells, frame, tile, colored);
    start_haze_rows(&job.haze, scratch, colored);
    if (frame->field) job.light = start_light_rows(frame->field, tile, scratch);
    for (int y = first_row(tile) - HAZE_REACH; y <= tile.bottom; y++) {
        prepare_row(&job, y + HAZE_REACH);
        if (y % 2 == 0) continue;
        blur_gas(&job.haze, y + HAZE_REACH);
        // Both rows are in the nearest cache now, and they share their light.
        for (int row = max_int(y, tile.top); row <= min_int(y + 1, tile.bottom); row++) {
            if (frame->field) {
                finish_lit_row(&job, row);
            } else {
                prepare_light(&job, row);
                finish_row(&job, row);
            }
        }
    }
}
