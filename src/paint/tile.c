// Paints one tile, a row at a time. Colors are picked HAZE_REACH rows ahead of the row that is
// being finished, so that the gas can be blurred.
#include "base/numbers.h"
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

// One row of samples, stretched to a value for each cell. A sample is in the middle of its block.
static void stretch_light(const tile_job *job, int y, ash_pixel *to) {
    const ash_glow *light = &job->scratch->light;
    const ash_pixel *samples = &light->samples[(y - light->top) / LIGHT_BLOCK * light->pitch];
    // Each weight is for both halves of a pixel, in eighths.
    static const uint32_t weights[] = {0x50005, 0x70007, 0x70007, 0x50005};
    uvec32 own_weight, is_left;
    for (int i = 0; i < VEC_WORDS; i++) {
        own_weight[i] = weights[i % LIGHT_BLOCK];
        is_left[i] = i % LIGHT_BLOCK < LIGHT_BLOCK / 2 ? UINT32_MAX : 0;
    }
    const uvec16 own_share = (uvec16)own_weight, other_share = 8 - own_share;
    for (int i = CHUNK_WIDTH; i < (job->chunk_count - 1) * CHUNK_WIDTH; i += VEC_WORDS) {
        const ash_pixel *sample = samples + (job->origin + i - light->left) / LIGHT_BLOCK;
        const uvec16 own = (uvec16)vec32_load_repeated(sample);
        const uvec16 other = (uvec16)((vec32_load_repeated(sample - 1) & is_left) |
                                      (vec32_load_repeated(sample + 1) & ~is_left));
        const uvec16 even = (own & 0xFF) * own_share + (other & 0xFF) * other_share;
        const uvec16 odd = (own >> 8) * own_share + (other >> 8) * other_share;
        vec_store(to + i, (vec)(even >> 3 | odd >> 3 << 8));
    }
}

ASH_INLINE bool is_clear(const ash_pixel *colors) {
    vec any = {0};
    for (int i = 0; i < RUN_PIXELS; i += VEC_WORDS) any |= vec_load(colors + i);
    return !mask_any(~vec_is(any, 0));
}

ASH_INLINE vec glow_of(vec light) {
    return (vec)((uvec32)light & 0x00FFFFFF);
}

ASH_INLINE vec lit_background(vec light, vec background) {
    return vec_add_saturated(background, glow_of(light));
}

// Lights the colors, and lays them over the background, to which the glow is added.
ASH_INLINE vec compose(vec colors, vec light, vec background) {
    const vec glow = glow_of(light);
    const uvec16 behind = (uvec16)lit_background(light, background);
    const uvec16 clear = 256 - spread_alpha(colors);

    const uvec16 sky = spread_alpha(light);
    const uvec16 sky_green = (uvec16)((uvec32)light >> 24 | LIGHT_ONE << 16);
    const uvec16 red_blue = ((uvec16)colors & 0xFF) * (sky + ((uvec16)glow & 0xFF)) / LIGHT_ONE;
    const uvec16 green_alpha =
        ((uvec16)colors >> 8) * (sky_green + ((uvec16)glow >> 8)) / LIGHT_ONE;

    return join_channels(red_blue + ((behind & 0xFF) * clear >> 8),
                         green_alpha + ((behind >> 8) * clear >> 8));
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

static void finish_row(const tile_job *job, int y) {
    ash_tile_scratch *scratch = job->scratch;
    // Two averages go any number of quarters of the way from the upper samples to the lower.
    const int block = (y + 3) / LIGHT_BLOCK, quarters = (y + 3) % LIGHT_BLOCK;
    const ash_pixel *upper = scratch->light_rows[block % 2];
    const ash_pixel *lower = scratch->light_rows[1 - block % 2];
    const ash_pixel *quarter = quarters & 1 ? lower : upper, *half = quarters & 2 ? lower : upper;

    const ash_pixel *colors = colors_on_backdrop(job, y);
    const vec background = (vec)((uvec32){0} + ash_canvas_background(&job->frame->canvas, y));
    const int first = job->tile.left - job->origin, end = job->tile.right + 1 - job->origin;
    for (int start = first / VEC_WORDS * VEC_WORDS; start < end; start += RUN_PIXELS) {
        const bool is_air = is_clear(colors + start);
        for (int i = start; i < start + RUN_PIXELS; i += VEC_WORDS) {
            const vec light = vec_average(vec_average(vec_load(upper + i), vec_load(quarter + i)),
                                          vec_load(half + i));
            vec_store(scratch->spare + i, is_air
                                              ? lit_background(light, background)
                                              : compose(vec_load(colors + i), light, background));
        }
    }
    ash_canvas_put(&job->frame->canvas, job->tile.left, y, scratch->spare + first, end - first);
}

// Keeps the rows of samples above and below row y stretched. They alternate in `light_rows`.
static void prepare_light(const tile_job *job, int y) {
    const int lower = (y + 3) / LIGHT_BLOCK;
    ash_pixel(*rows)[TILE_PITCH] = job->scratch->light_rows;
    if (y == job->tile.top) stretch_light(job, (lower - 1) * LIGHT_BLOCK, rows[lower % 2]);
    if (y == job->tile.top || (y + 3) % LIGHT_BLOCK == 0)
        stretch_light(job, lower * LIGHT_BLOCK, rows[1 - lower % 2]);
}

void ASH_KERNEL(ash_paint_tile)(const ash_frame *frame, ash_bounds tile,
                                ash_tile_scratch *scratch) {
    if (frame->canvas.view.layer >= ASH_LAYER_LIGHT) {
        paint_field_layer(frame, tile, scratch);
        return;
    }
    if (!frame->field) ASH_KERNEL(ash_glow_tile)(frame, tile, scratch);
    tile_job job = {.frame = frame,
                    .tile = tile,
                    .scratch = scratch,
                    .origin = tile_origin(tile),
                    .chunk_count = tile_chunk_count(tile)};
    job.cells = (cell_rows){.frame = frame, .tile = tile};
    start_haze_rows(&job.haze, scratch,
                    (pixel_span){(tile.left - job.origin - HAZE_REACH) & -VEC_LANES,
                                 (tile.right - job.origin + HAZE_REACH + VEC_LANES) & -VEC_LANES});
    if (frame->field) job.light = start_light_rows(frame->field, tile, scratch);
    for (int y = first_row(tile) - HAZE_REACH; y <= tile.bottom; y++) {
        prepare_row(&job, y + HAZE_REACH);
        if (y & 1) blur_gas(&job.haze, y + HAZE_REACH);
        if (y < tile.top) continue;
        if (frame->field) {
            finish_lit_row(&job, y);
        } else {
            prepare_light(&job, y);
            finish_row(&job, y);
        }
    }
}
