// The light in a tile of a world that has no darkness, at one sample for each block of cells.
//
// Two things are summed over each block and blurred alike: the light that cells emit, and how many
// cells are air or gas. The first gives the glow. The second is ambient occlusion: it darkens the
// inside of terrain and deep water.
#include "base/numbers.h"
#include "paint/block_cells.h"

enum {
    OPEN_WEIGHT = EMISSION_MAX,
    // A blur moves its result up and left by its radius, in blocks.
    NEAR_RADIUS = 1 + 2,
    FAR_RADIUS = NEAR_RADIUS + 4 + 4,
    DEEPEST_SHADE = LIGHT_ONE * 5 / 8,
    BRIGHTEST_GLOW = LIGHT_ONE * 11 / 8,
};
_Static_assert((FAR_RADIUS + 1) * LIGHT_BLOCK <= LIGHT_REACH, "the blur must fit its margin");
_Static_assert(LIGHT_BLOCK == sizeof(uint32_t), "a block's cells must fill one word");

// One vector's width of blocks. No cell counts twice, so the sums cannot overflow.
ASH_INLINE void add_glow(channel_pairs *sum, const ash_frame *frame, ptrdiff_t at) {
    const ash_grid *grid = frame->grid;
    mask left[LIGHT_BLOCK];
    if (!find_matter(grid, at, LIGHT_BLOCK, left)) return;
    uint64_t glowing[LIGHT_BLOCK];
    take_hot_cells(sum, grid, at, LIGHT_BLOCK, 1, left, glowing);
    for (ptrdiff_t first; (first = first_left(grid, at, LIGHT_BLOCK, left)) >= 0;) {
        mask cells[LIGHT_BLOCK];
        const ash_material material = take_material(grid, at, LIGHT_BLOCK, first, left, cells);
        add_emission(sum, count_cells(cells, LIGHT_BLOCK), frame->palette->emissions[material]);
    }
}

// What is outside the world counts as closed.
ASH_INLINE channel_pairs sum_blocks(const ash_frame *frame, int x, int y, bool occupied) {
    const ash_grid *grid = frame->grid;
    const int rows = y < 0 ? 0 : clamp_int(grid->height - y, 0, LIGHT_BLOCK);
    channel_pairs sum = {{0}, {0}};
    vec open = vec_splat(rows);
    // In the thermal view, depth must not dim a color.
    if (occupied && !frame->canvas.view.thermal) {
        open = (vec){0};
        for (int row = 0; row < rows; row++) {
            const vec rank = vec_load(grid->plane[PLANE_RANK] + grid_index(grid, x, y + row));
            open = count_lanes(open, vec_under(rank, RANK_AIR + 1));
        }
        if (frame->canvas.view.glow) add_glow(&sum, frame, grid_index(grid, x, y));
    }
    open = vec_keep(mask_from_bits(cells_inside(grid, x)), open);
    sum.green_other += per_block(open) * splat_pair(0, OPEN_WEIGHT);
    return sum;
}

static void sum_cells(const ash_frame *frame, ash_bounds tile, ash_glow *light) {
    uint64_t occupied = 0;
    for (int row = 0; row < light->rows; row++) {
        const int y = light->top + row * LIGHT_BLOCK;
        if (row == 0 || y % CHUNK_HEIGHT == 0) occupied = tile_occupied(frame->grid, tile, y);
        if (y >= frame->grid->height) occupied = 0;
        for (int i = 0; i < light->pitch; i += VEC_WORDS) {
            const int offset = i * LIGHT_BLOCK;
            const channel_pairs sum =
                sum_blocks(frame, light->left + offset, y, occupied >> offset / CHUNK_WIDTH & 1);
            vec_store(&light->near[0][row * light->pitch + i], (vec)sum.red_blue);
            vec_store(&light->near[1][row * light->pitch + i], (vec)sum.green_other);
        }
    }
}

static void sum_overlay(const ash_frame *frame, ash_glow *light) {
    const ash_overlay *overlay = &frame->overlay;
    for (int y = light->top; y < light->top + light->rows * LIGHT_BLOCK; y++) {
        const size_t *start = &overlay->starts[y - overlay->top];
        for (size_t i = start[0]; i < start[1]; i++) {
            const ash_overlay_cell *item = &overlay->items[i];
            const int offset = item->x - light->left;
            if (offset < 0 || offset >= light->pitch * LIGHT_BLOCK) continue;
            const int at = (y - light->top) / LIGHT_BLOCK * light->pitch + offset / LIGHT_BLOCK;
            add_pair(&light->near[0][at], item->emission.r, item->emission.b);
            add_pair(&light->near[1][at], item->emission.g, 0);
        }
    }
}

// Weighs three samples, `step` apart, as 1:2:1, and puts the result in the place of the first. So
// it can work in place, and need not know where rows end: that spoils only the margins.
static void blur_pass(uint32_t *to, const uint32_t *from, int sample_count, int step) {
    for (int i = 0; i < sample_count - 2 * step; i += VEC_WORDS) {
        const uvec16 ends =
            vec16_average((uvec16)vec_load(from + i), (uvec16)vec_load(from + i + 2 * step));
        vec_store(to + i, (vec)vec16_average(ends, (uvec16)vec_load(from + i + step)));
    }
}

static void blur(const ash_glow *light, uint32_t *to, const uint32_t *from, int radius) {
    blur_pass(to, from, light->rows * light->pitch, radius * light->pitch);
    blur_pass(to, to, (light->rows - 2 * radius) * light->pitch, radius);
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

ASH_INLINE uvec16 blend_blurs(const ash_glow *light, int channels, int at) {
    const int near_at = at + (FAR_RADIUS - NEAR_RADIUS) * (light->pitch + 1);
    const uvec16 far = (uvec16)vec_load(&light->far[channels][at]);
    return vec16_average(vec16_average((uvec16)vec_load(&light->near[channels][near_at]), far),
                         far);
}

static void finish(ash_glow *light) {
    const int sample_count = (light->rows - 2 * FAR_RADIUS) * light->pitch;
    for (int i = 0; i < sample_count; i += VEC_WORDS) {
        const uvec16 green_open = blend_blurs(light, 1, i);
        const channel_pairs glow = tone_map(
            (channel_pairs){blend_blurs(light, 0, i), green_open & splat_pair(UINT16_MAX, 0)});
        const uvec16 sky = vec16_min(DEEPEST_SHADE + (green_open >> 10), (uvec16){0} + LIGHT_ONE);
        const uvec16 brightest = (uvec16){0} + BRIGHTEST_GLOW;
        const uvec16 red_blue = vec16_multiply_high(glow.red_blue, brightest);
        const uvec16 green = vec16_multiply_high(glow.green_other, brightest);
        vec_store(&light->samples[i],
                  (vec)(red_blue | (green | (sky & splat_pair(0, UINT16_MAX))) << 8));
    }
    light->left += FAR_RADIUS * LIGHT_BLOCK;
    light->top += FAR_RADIUS * LIGHT_BLOCK;
}

void ASH_KERNEL(ash_glow_tile)(const ash_frame *frame, ash_bounds tile, ash_tile_scratch *scratch) {
    ash_glow *light = &scratch->light;
    light->left = tile_origin(tile);
    light->top = tile.top / LIGHT_BLOCK * LIGHT_BLOCK - LIGHT_REACH;
    light->pitch = tile_chunk_count(tile) * CHUNK_WIDTH / LIGHT_BLOCK;
    light->rows = divide_up(tile.bottom + 1 + LIGHT_REACH - light->top, LIGHT_BLOCK);
    sum_cells(frame, tile, light);
    if (frame->canvas.view.glow) sum_overlay(frame, light);
    for (int channels = 0; channels < 2; channels++) {
        uint32_t *near = light->near[channels], *far = light->far[channels];
        blur(light, near, near, 1);
        blur(light, near, near, 2);
        blur(light, far, near, 4);
        blur(light, far, far, 4);
    }
    finish(light);
}
