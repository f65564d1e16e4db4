#include "paint/canvas.h"

#include "base/numbers.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pixel's lowest byte must come first");

enum { SKY_HEIGHT = 256 }; // Above the horizon, where the sky has come to its upper color.

static int byte_of(uint32_t word, int index) {
    return (int)(word >> 8 * index & 0xFF);
}

ash_pixel ash_canvas_background(const ash_canvas *canvas, int64_t y) {
    const int last = max_int(canvas->world_height - 1, 1);
    y += canvas->top;
    const int down = y < 0 ? 0 : y > last ? last : (int)y;
    const uint32_t top = canvas->view.background_top, bottom = canvas->view.background_bottom;
    const int top_share = byte_of(top, 0) * (last - down), bottom_share = byte_of(bottom, 0) * down;
    int channel[4];
    for (int c = 0; c < 3; c++)
        channel[c] = (byte_of(top, 3 - c) * top_share + byte_of(bottom, 3 - c) * bottom_share) /
                     (255 * last) * byte_of(canvas->ambient, c) / LIT_ONE;
    return pixel_pack(channel[0], channel[1], channel[2], (top_share + bottom_share) / last);
}

static ash_pixel mix_pixels(ash_pixel from, ash_pixel to, int share) {
    int channel[4];
    for (int c = 0; c < 4; c++)
        channel[c] = (byte_of(from, c) * (256 - share) + byte_of(to, c) * share) / 256;
    return pixel_pack(channel[0], channel[1], channel[2], channel[3]);
}

// The sky is as transparent as the background that it replaces. Its lower color hugs the horizon.
ash_pixel ash_canvas_sky(const ash_canvas *canvas, int64_t y) {
    const ash_lighting *now = &canvas->lighting;
    const int64_t up = now->horizon - y;
    const int near = up <= 0 ? SKY_HEIGHT : up >= SKY_HEIGHT ? 0 : SKY_HEIGHT - (int)up;
    const ash_color top = now->sky_top, bottom = now->sky_bottom;
    const ash_pixel sky = mix_pixels(pixel_pack(top.r, top.g, top.b, 255),
                                     pixel_pack(bottom.r, bottom.g, bottom.b, 255),
                                     near * near / SKY_HEIGHT * 256 / SKY_HEIGHT);
    const int alpha = byte_of(ash_canvas_background(canvas, y), 3);
    return mix_pixels(0, sky, alpha + alpha / 128);
}

// Outside the grid there is open sky, down to the horizon.
static ash_pixel outside_pixel(const ash_canvas *canvas, int64_t y) {
    if (canvas->view.layer == ASH_LAYER_LIGHT) return canvas->ambient | 0xFF000000;
    const ash_pixel background = ash_canvas_background(canvas, y);
    if (canvas->view.layer || y >= canvas->lighting.horizon) return background;
    return mix_pixels(background, ash_canvas_sky(canvas, y), (int)(canvas->lighting.sky * 256));
}

// Glow adds color where alpha is low, so alpha is first raised to the brightest channel.
static ash_pixel unpremultiply(ash_pixel pixel) {
    if (pixel == 0 || byte_of(pixel, 3) == 255) return pixel;
    const int r = byte_of(pixel, 0), g = byte_of(pixel, 1), b = byte_of(pixel, 2);
    const int alpha = max_int(max_int(r, g), max_int(b, byte_of(pixel, 3)));
    const int gain = divide_up(255 << 16, alpha);
    return pixel_pack(r * gain >> 16, g * gain >> 16, b * gain >> 16, alpha);
}

static inline void repeat_pixel(uint8_t *to, ash_pixel pixel, int times) {
    for (int i = 0; i < times; i++) memcpy(to + (size_t)i * sizeof pixel, &pixel, sizeof pixel);
}

static inline void widen_by(uint8_t *to, const ash_pixel *cells, int count, int scale) {
    for (int i = 0; i < count; i++)
        repeat_pixel(to + (size_t)i * (size_t)scale * sizeof *cells, cells[i], scale);
}

// With a constant scale the compiler drops the inner loop, which is most of a small scale's cost.
static void widen(uint8_t *to, const ash_pixel *cells, int count, int scale) {
    switch (scale) {
    case 1: memcpy(to, cells, (size_t)count * sizeof *cells); break;
    case 2: widen_by(to, cells, count, 2); break;
    case 3: widen_by(to, cells, count, 3); break;
    case 4: widen_by(to, cells, count, 4); break;
    default: widen_by(to, cells, count, scale);
    }
}

// The first pixel of a cell, counted from the view's corner.
static uint8_t *cell_address(const ash_canvas *canvas, int column, int row) {
    return canvas->pixels + (size_t)canvas->view.scale *
                                ((size_t)row * canvas->stride + (size_t)column * sizeof(ash_pixel));
}

static void repeat_row(const ash_canvas *canvas, uint8_t *first, int cell_count) {
    const size_t size = (size_t)cell_count * (size_t)canvas->view.scale * sizeof(ash_pixel);
    for (int i = 1; i < canvas->view.scale; i++)
        memcpy(first + (size_t)i * canvas->stride, first, size);
}

static bool is_opaque(const ash_view *view) {
    return byte_of(view->background_top & view->background_bottom, 0) == 255;
}

uint8_t *ash_canvas_direct(const ash_canvas *canvas, int x, int y) {
    const ash_view *view = &canvas->view;
    return view->scale == 1 && is_opaque(view) ? cell_address(canvas, x - view->x, y - view->y)
                                               : NULL;
}

void ash_canvas_put(const ash_canvas *canvas, int x, int y, ash_pixel *cells, int count) {
    const ash_view *view = &canvas->view;
    if (!is_opaque(view))
        for (int i = 0; i < count; i++) cells[i] = unpremultiply(cells[i]);
    uint8_t *to = cell_address(canvas, x - view->x, y - view->y);
    widen(to, cells, count, view->scale);
    repeat_row(canvas, to, count);
}

static void fill_row(const ash_canvas *canvas, int row, int first_column, int end_column) {
    if (first_column == end_column) return;
    const ash_pixel pixel = outside_pixel(canvas, (int64_t)canvas->view.y + row);
    uint8_t *to = cell_address(canvas, first_column, row);
    repeat_pixel(to, unpremultiply(pixel), (end_column - first_column) * canvas->view.scale);
    repeat_row(canvas, to, end_column - first_column);
}

void ash_canvas_fill_around(const ash_canvas *canvas, ash_bounds area) {
    const ash_view *view = &canvas->view;
    for (int row = 0; row < view->height; row++) {
        const int64_t y = (int64_t)view->y + row;
        if (y < area.top || y > area.bottom) {
            fill_row(canvas, row, 0, view->width);
            continue;
        }
        fill_row(canvas, row, 0, area.left - view->x);
        fill_row(canvas, row, area.right + 1 - view->x, view->width);
    }
}
