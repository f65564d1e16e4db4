#include "media/yuv.h"

#include "media/fail.h"
#include "media/picture.h"

#include <stdlib.h>
#include <string.h>

bool yuv_init(yuv_frame *frame, int width, int height, bool has_alpha, ash_error *error) {
    *frame = (yuv_frame){
        .width = width + width % 2, .height = height + height % 2, .has_alpha = has_alpha};
    frame->size = (size_t)frame->width * (size_t)frame->height / 2 * (has_alpha ? 5 : 3);
    frame->bytes = malloc(frame->size);
    frame->samples = calloc(2, (size_t)frame->width);
    return frame->bytes && frame->samples ? picture_reset(&frame->rows, frame->width, 2, error)
                                          : fail_for_memory(error);
}

void yuv_free(yuv_frame *frame) {
    free(frame->bytes);
    free(frame->samples);
    free(frame->rows.pixels);
}

// The sums here fit in 16 bits, so the compiler's vectors hold twice as many pixels.
static uint8_t y_of(uint16_t r, uint16_t g, uint16_t b) {
    return (uint8_t)((uint16_t)(47 * r + 157 * g + 16 * b + 0x1080) >> 8);
}

static uint8_t u_of(uint16_t r, uint16_t g, uint16_t b) {
    return (uint8_t)((uint16_t)(112 * b - 26 * r - 86 * g + 0x8080) >> 8);
}

static uint8_t v_of(uint16_t r, uint16_t g, uint16_t b) {
    return (uint8_t)((uint16_t)(112 * r - 102 * g - 10 * b + 0x8080) >> 8);
}

typedef void row_converter(const uint8_t *restrict rgba, int count, uint8_t *restrict samples);

static void convert_y(const uint8_t *restrict rgba, int count, uint8_t *restrict y) {
    for (int x = 0; x < count; x++, rgba += 4) y[x] = y_of(rgba[0], rgba[1], rgba[2]);
}

static void convert_alpha(const uint8_t *restrict rgba, int count, uint8_t *restrict alpha) {
    for (int x = 0; x < count; x++) alpha[x] = rgba[4 * x + 3];
}

static void convert_uv(const uint8_t *restrict rgba, int count, uint8_t *restrict u,
                       uint8_t *restrict v) {
    for (int x = 0; x < count; x++, rgba += 4) {
        u[x] = u_of(rgba[0], rgba[1], rgba[2]);
        v[x] = v_of(rgba[0], rgba[1], rgba[2]);
    }
}

static uint16_t block_mean(const uint8_t *top, const uint8_t *bottom) {
    return (uint16_t)(top[0] + top[4] + bottom[0] + bottom[4] + 2) >> 2;
}

static void convert_uv_of_blocks(const uint8_t *restrict top, const uint8_t *restrict bottom,
                                 int blocks, uint8_t *restrict u, uint8_t *restrict v) {
    for (int x = 0; x < blocks; x++, top += 8, bottom += 8) {
        const uint16_t r = block_mean(top, bottom);
        const uint16_t g = block_mean(top + 1, bottom + 1);
        const uint16_t b = block_mean(top + 2, bottom + 2);
        u[x] = u_of(r, g, b);
        v[x] = v_of(r, g, b);
    }
}

// For Y or alpha, which have a sample for every pixel.
static void fill_full_plane(const yuv_frame *frame, const picture *image, int scale,
                            row_converter *convert, uint8_t *plane) {
    const int width = frame->width;
    for (int y = 0; y < image->height; y++, plane += scale * width) {
        convert((const uint8_t *)picture_row(image, y), image->width, frame->samples);
        frame->samples[image->width] = frame->samples[image->width - 1];
        enlarge_bytes(frame->samples, width, scale, plane);
    }
    if (image->height * scale < frame->height) memcpy(plane, plane - width, (size_t)width);
}

// At an even scale, every block lies within one cell.
static void fill_color_by_cells(const yuv_frame *frame, const picture *image, int scale, uint8_t *u,
                                uint8_t *v) {
    const int width = frame->width / 2, step = scale / 2 * width;
    uint8_t *cell_u = frame->samples, *cell_v = frame->samples + frame->width;
    for (int y = 0; y < image->height; y++) {
        convert_uv((const uint8_t *)picture_row(image, y), image->width, cell_u, cell_v);
        enlarge_bytes(cell_u, width, scale / 2, u + y * step);
        enlarge_bytes(cell_v, width, scale / 2, v + y * step);
    }
}

// Row `y` of the enlarged and padded picture, which is put in `spare` unless it is there already.
static const uint8_t *enlarged_row(const picture *image, int scale, int y, uint32_t *spare) {
    const uint32_t *cells =
        picture_row(image, y / scale < image->height ? y / scale : (y - 1) / scale);
    const int width = image->width * scale;
    if (scale == 1 && width % 2 == 0) return (const uint8_t *)cells;
    widen_pixels(cells, image->width, scale, spare);
    if (width % 2) spare[width] = spare[width - 1];
    return (const uint8_t *)spare;
}

static void fill_color_by_blocks(const yuv_frame *frame, const picture *image, int scale,
                                 uint8_t *u, uint8_t *v) {
    const int width = frame->width / 2;
    for (int y = 0; y < frame->height; y += 2, u += width, v += width)
        convert_uv_of_blocks(enlarged_row(image, scale, y, picture_row(&frame->rows, 0)),
                             enlarged_row(image, scale, y + 1, picture_row(&frame->rows, 1)), width,
                             u, v);
}

void yuv_convert(yuv_frame *frame, const picture *image, int scale) {
    const int area = frame->width * frame->height;
    uint8_t *u = frame->bytes + area, *v = u + area / 4, *alpha = v + area / 4;
    fill_full_plane(frame, image, scale, convert_y, frame->bytes);
    (scale % 2 ? fill_color_by_blocks : fill_color_by_cells)(frame, image, scale, u, v);
    if (frame->has_alpha) fill_full_plane(frame, image, scale, convert_alpha, alpha);
}
