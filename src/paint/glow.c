// The light in a tile of a world that has no darkness, at one sample for each block of cells.
//
// Two things are summed over each block and blurred alike: the light that cells emit, and how many
// cells are air or gas. The first gives the glow. The second is ambient occlusion: it darkens the
// inside of terrain and deep water.
#include "base/numbers.h"
#include "base/vec_wide.h"
#include "paint/block_cells.h"

enum {
    OPEN_WEIGHT = EMISSION_MAX,
    FAR_RADIUS = 1 + 2 + 2 * WIDEST_BLUR, // Of all the blurs together, in blocks.
    DEEPEST_SHADE = LIGHT_ONE * 5 / 8,
    BRIGHTEST_GLOW = LIGHT_ONE * 11 / 8,
};
_Static_assert((FAR_RADIUS + 1) * LIGHT_BLOCK <= LIGHT_REACH, "the blur must fit its margin");
_Static_assert(LIGHT_BLOCK == sizeof(uint32_t), "a block's cells must fill one word");

static const int RADII[LIGHT_BLURS] = {1, 2, WIDEST_BLUR, WIDEST_BLUR};

// One vector's width of blocks. No cell counts twice, so the sums cannot overflow.
ASH_INLINE channel_pairs glow_of_blocks(const ash_grid *grid, const ash_cell_palette *palette,
                                        ptrdiff_t at) {
    channel_pairs sum = {{0}, {0}};
    mask left[LIGHT_BLOCK], cells[LIGHT_BLOCK];
    if (!find_matter(grid, at, left)) return sum;
    take_hot_cells(&sum, grid, at, 1, left, cells);
    EACH_BLOCK_ROW(row)
        left[row] &= lanes_passing(&palette->emitters, block_row(grid, PLANE_MATERIAL, at, row));
    while (any_cell(left)) {
        const ash_material material = take_material(grid, at, left, cells);
        add_emission(&sum, count_cells(cells), palette->emissions[material]);
    }
    return sum;
}

// Sums the blocks whose top is row y. What is outside the world counts as closed.
static void sum_cells(const ash_frame *frame, ash_bounds tile, int y, uint64_t occupied,
                      uint32_t *sums) {
    // A copy, since the compiler must assume that any vector that is stored has changed the grid.
    const ash_grid grid = *frame->grid;
    const ash_cell_palette *const palette = frame->canvas.view.glow ? frame->palette : NULL;
    const int rows = y < 0 ? 0 : clamp_int(grid.height - y, 0, LIGHT_BLOCK);
    const int origin = tile_origin(tile),
              pitch = tile_chunk_count(tile) * CHUNK_WIDTH / LIGHT_BLOCK;
    // In the thermal view, depth must not dim a color.
    if (!rows || frame->canvas.view.thermal) occupied = 0;
    for (int i = 0; i < pitch; i += VEC_WORDS) {
        const int x = origin + i * LIGHT_BLOCK;
        channel_pairs sum = {{0}, {0}};
        vec open = vec_splat(rows);
        if (occupied >> (unsigned)i / (CHUNK_WIDTH / LIGHT_BLOCK) & 1) {
            const ptrdiff_t at = grid_index(&grid, x, y);
            prefetch_blocks(&grid, at);
            open = count_open(&grid, at, rows);
            if (palette) sum = glow_of_blocks(&grid, palette, at);
        }
        if (x < 0 || x + VEC_LANES > grid.width)
            open = vec_keep(mask_from_bits(cells_inside(&grid, x)), open);
        store_pairs(sums + i, sum.green_other + per_block(open) * splat_pair(0, OPEN_WEIGHT));
        store_pairs(sums + pitch + i, sum.red_blue);
    }
}

static void sum_overlay(const ash_overlay *overlay, int left, int top, int pitch, uint32_t *sums) {
    const size_t *start = &overlay->starts[top - overlay->top];
    for (size_t i = start[0]; i < start[LIGHT_BLOCK]; i++) {
        const ash_overlay_cell *item = &overlay->items[i];
        const int offset = item->x - left;
        if (offset < 0 || offset >= pitch * LIGHT_BLOCK) continue;
        add_pair(&sums[offset / LIGHT_BLOCK], item->emission.g, 0);
        add_pair(&sums[pitch + offset / LIGHT_BLOCK], item->emission.r, item->emission.b);
    }
}

// Weighs three rows as 1:2:1.
static void blur_pass(uint32_t *to, const uint32_t *before, const uint32_t *own,
                      const uint32_t *after, int count) {
#pragma GCC unroll 2
    for (int i = 0; i < count; i += VEC_WORDS)
        store_pairs(to + i,
                    vec16_average(vec16_average(load_pairs(before + i), load_pairs(after + i)),
                                  load_pairs(own + i)));
}

// What went into a blur, some rows ago.
static uint32_t *ring_row(ash_glow *light, int blur, int age) {
    const int size = 2 * RADII[blur] + 1;
    return light->rings[blur][(light->summed_rows + size - age) % size];
}

// Takes the newest row through the blurs, each of which is its radius behind the one before. They
// need not know where a row's halves end: that spoils only the margins.
static void blur(ash_glow *light, int count) {
    for (int i = 0, needed = 0; i < LIGHT_BLURS; i++) {
        const int radius = RADII[i];
        needed += 2 * radius;
        if (light->summed_rows < needed) return;
        uint32_t *const down = light->blurred_down;
        blur_pass(down, ring_row(light, i, 0), ring_row(light, i, radius),
                  ring_row(light, i, 2 * radius), count);
        blur_pass(i + 1 < LIGHT_BLURS ? ring_row(light, i + 1, 0) : light->far, down - radius, down,
                  down + radius, count);
    }
}

// Tone mapping: turns the brightest channel m into 1 - (1 - m)^16, and keeps the hue. So a small
// flame still shows, and a large fire does not clip.
ASH_INLINE channel_pairs tone_map(channel_pairs glow) {
    const uvec16 most = ~(uvec16)vec_min((vec)~glow.red_blue, (vec)~glow.green_other) | 0xFF;
    uvec16 rest = ~(uvec16)vec_max((vec)most, (vec)((uvec32)most << 16 | (uvec32)most >> 16));
    for (int i = 0; i < 4; i++) {
        glow.red_blue += vec16_multiply_high(glow.red_blue, rest);
        glow.green_other += vec16_multiply_high(glow.green_other, rest);
        rest = vec16_multiply_high(rest, rest);
    }
    return glow;
}

ASH_INLINE uvec16 blend_blurs(const uint32_t *near, const uint32_t *far) {
    return vec16_average(vec16_average(load_pairs(near), load_pairs(far)), load_pairs(far));
}

static void take_samples(ash_glow *light, int pitch) {
    const uint32_t *near = ring_row(light, 2, 2 * WIDEST_BLUR), *far = light->far;
    for (int i = 0; i < pitch; i += VEC_WORDS) {
        const uvec16 green_open = blend_blurs(near + i, far + i);
        channel_pairs glow = {blend_blurs(near + pitch + i, far + pitch + i),
                              green_open & splat_pair(UINT16_MAX, 0)};
        const uvec16 sky = vec16_min(DEEPEST_SHADE + (green_open >> 10), (uvec16){0} + LIGHT_ONE);
        vec sample = vec32_spread_top((vec)(sky << 8));
        if (!vec_is_zero((vec)(glow.red_blue | glow.green_other))) {
            const uvec16 brightest = (uvec16){0} + BRIGHTEST_GLOW;
            glow = tone_map(glow);
            sample += (vec)(vec16_multiply_high(glow.red_blue, brightest) |
                            vec16_multiply_high(glow.green_other, brightest) << 8);
        }
        vec_store(light->samples + i, sample);
    }
}

// A sample is in the middle of its block, so the cells are one and three eighths from the next.
static void stretch(const ash_pixel *samples, int pitch, ash_pixel *to) {
    enum { MARGIN = CHUNK_WIDTH / LIGHT_BLOCK };
    for (int i = MARGIN; i < pitch - MARGIN; i += VEC_WORDS) {
        const vec own = vec_load(samples + i);
        vec inner[2], outer[2], even[2], odd[2], cells[2];
        for (int side = 0; side < 2; side++) {
            const vec other = vec_load(samples + i + 2 * side - 1), half = vec_average(own, other);
            inner[side] = vec_average(own, vec_average(own, half));
            outer[side] = vec_average(own, vec_average(other, half));
        }
        vec32_interleave(outer[0], inner[1], even);
        vec32_interleave(inner[0], outer[1], odd);
        for (int half = 0; half < 2; half++) {
            vec32_interleave(even[half], odd[half], cells);
            vec_store(to + i * LIGHT_BLOCK + 2 * half * VEC_WORDS, cells[0]);
            vec_store(to + i * LIGHT_BLOCK + (2 * half + 1) * VEC_WORDS, cells[1]);
        }
    }
}

void ASH_KERNEL(ash_glow_row)(const ash_frame *frame, ash_bounds tile, int row, ash_glow *light,
                              ash_pixel *to) {
    const int pitch = tile_chunk_count(tile) * CHUNK_WIDTH / LIGHT_BLOCK;
    for (int next = row + (light->summed_rows ? FAR_RADIUS : -FAR_RADIUS); next <= row + FAR_RADIUS;
         next++, light->summed_rows++) {
        const int y = next * LIGHT_BLOCK;
        if (!light->summed_rows || y % CHUNK_HEIGHT == 0)
            light->occupied = tile_occupied(frame->grid, tile, y);
        uint32_t *const sums = ring_row(light, 0, 0);
        sum_cells(frame, tile, y, light->occupied, sums);
        if (frame->canvas.view.glow)
            sum_overlay(&frame->overlay, tile_origin(tile), y, pitch, sums);
        blur(light, 2 * pitch);
        if (next == row + FAR_RADIUS) take_samples(light, pitch);
    }
    stretch(light->samples, pitch, to);
}
