#include "base/vec_wide.h"
#include "fire/fire.h"

static void color_row(uint8_t *pixels, const uint8_t *heat, int width, const fire_colors *colors) {
    uint32_t cold;
    memcpy(&cold, colors->pixels[0], sizeof cold);
    int x = 0;
    for (; x + VEC_LANES <= width; x += VEC_LANES) {
        uint8_t *to = pixels + 4 * x;
        if (!vec_is_zero(vec_load(heat + x))) {
            vec_look_up_words(to, heat + x, colors->pixels, colors->channels);
            continue;
        }
        for (int i = 0; i < 4; i++) vec_store(to + i * VEC_LANES, (vec)((uvec32){0} + cold));
    }
    for (; x < width; x++) memcpy(pixels + 4 * x, colors->pixels[heat[x]], 4);
}

static void put_row(const ash_fire *fire, const fire_canvas *canvas, int y, const uint8_t *heat) {
    uint8_t *to = canvas->bytes + (size_t)y * canvas->stride;
    if (canvas->colors)
        color_row(to, heat, fire->def.width, canvas->colors);
    else
        memcpy(to, heat, (size_t)fire->def.width);
}

// Doubles a row's width. With `smooth`, each new cell is 3/4 of its source and 1/4 of the nearer
// neighbor.
ASH_INLINE void double_row(uint8_t *to, uint8_t *from, int width, bool smooth) {
    from[-1] = from[0];
    from[width] = from[width - 1];
    for (int x = 0; x < width; x += VEC_LANES / 2) {
        uvec16 left = vec_load_widened(from + x), right = left;
        if (smooth) {
            const uvec16 own = left + left + left + 2;
            left = (own + vec_load_widened(from + x - 1)) >> 2;
            right = (own + vec_load_widened(from + x + 1)) >> 2;
        }
        vec_store(to + 2 * x, (vec)(left | right << 8));
    }
}

// Scales a row of the grid up to the frame's width.
ASH_INLINE void widen_row(const ash_fire *fire, int row, uint8_t *to, uint8_t *spare, bool smooth) {
    uint8_t *const buffers[2] = {to, spare};
    memcpy(buffers[fire->zoom & 1], fire_row(fire, clamp_int(row, 0, fire->rows - 1)),
           (size_t)fire->columns);
    for (int left = fire->zoom, width = fire->columns; left > 0; left--, width *= 2)
        double_row(buffers[~left & 1], buffers[left & 1], width, smooth);
}

// Interpolates (2 * subrow + 1) / 2^(zoom + 1) of the way from `upper` to `lower`, by repeated
// averaging.
static void blend_rows(uint8_t *to, const uint8_t *upper, const uint8_t *lower, int width,
                       int subrow, int zoom) {
    for (int bit = -1; bit < zoom; bit++) {
        const uint8_t *a = bit < 0 ? upper : to;
        const uint8_t *b = bit < 0 || (subrow >> bit & 1) ? lower : upper;
        for (int x = 0; x < width; x += VEC_LANES)
            vec_store(to + x, vec_average(vec_load(a + x), vec_load(b + x)));
    }
}

static void draw_smooth(const ash_fire *fire, const fire_canvas *canvas, fire_band band,
                        uint8_t *scratch) {
    const int size = 1 << fire->zoom, stride = fire_scratch_stride(fire);
    uint8_t *const widened[2] = {scratch + stride, scratch + 2 * stride};
    for (int y = band.top; y < band.bottom; y++) {
        // Pixel row y lies between the centers of grid rows `row` - 1 and `row`.
        const int row = (y + size / 2) >> fire->zoom, subrow = (y + size / 2) & (size - 1);
        uint8_t *upper = widened[~row & 1], *lower = widened[row & 1];
        if (y == band.top) widen_row(fire, row - 1, upper, scratch, true);
        if (y == band.top || subrow == 0) widen_row(fire, row, lower, scratch, true);
        blend_rows(scratch, upper, lower, fire->def.width, subrow, fire->zoom);
        put_row(fire, canvas, y, scratch);
    }
}

static void draw_blocks(const ash_fire *fire, const fire_canvas *canvas, fire_band band,
                        uint8_t *scratch) {
    for (int y = band.top; y < band.bottom; y++) {
        if (y == band.top || y % (1 << fire->zoom) == 0) {
            widen_row(fire, y >> fire->zoom, scratch, scratch + fire_scratch_stride(fire), false);
            put_row(fire, canvas, y, scratch);
            continue;
        }
        uint8_t *to = canvas->bytes + (size_t)y * canvas->stride;
        memcpy(to, to - canvas->stride, (size_t)fire->def.width * (canvas->colors ? 4 : 1));
    }
}

// Each pixel is the mean of its cells.
static void draw_downsampled(const ash_fire *fire, const fire_canvas *canvas, fire_band band,
                             uint8_t *scratch) {
    const int size = 1 << -fire->zoom;
    for (int y = band.top; y < band.bottom; y++) {
        for (int x = 0; x < fire->def.width; x++) {
            int sum = 0;
            for (int row = 0; row < size; row++)
                for (int i = 0; i < size; i++) sum += fire_row(fire, y * size + row)[x * size + i];
            scratch[x] = (uint8_t)(sum >> 2 * -fire->zoom);
        }
        put_row(fire, canvas, y, scratch);
    }
}

void ASH_KERNEL(ash_draw_fire)(const ash_fire *fire, const fire_canvas *canvas, int top, int bottom,
                               uint8_t *scratch) {
    const fire_band band = {top, bottom};
    if (fire->zoom == 0)
        for (int y = top; y < bottom; y++) put_row(fire, canvas, y, fire_row(fire, y));
    else if (fire->zoom < 0)
        draw_downsampled(fire, canvas, band, scratch);
    else if (fire->def.kind == ASH_FIRE_BLUR)
        draw_smooth(fire, canvas, band, scratch);
    else
        draw_blocks(fire, canvas, band, scratch);
}
