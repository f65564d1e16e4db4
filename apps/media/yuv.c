#include "media/yuv.h"

#include "media/fail.h"
#include "media/picture.h"

#include <stdlib.h>

bool yuv_init(yuv_frame *frame, int width, int height, bool has_alpha, ash_error *error) {
    *frame = (yuv_frame){
        .width = width + width % 2, .height = height + height % 2, .has_alpha = has_alpha};
    frame->size = (size_t)frame->width * (size_t)frame->height / 2 * (has_alpha ? 5 : 3);
    frame->bytes = malloc(frame->size);
    return frame->bytes ? picture_reset(&frame->rows, frame->width, 2, error)
                        : fail_for_memory(error);
}

void yuv_free(yuv_frame *frame) {
    free(frame->bytes);
    free(frame->rows.pixels);
}

// The sums fit in 16 bits, so the compiler's vectors hold twice as many pixels.
static void convert_brightness(const uint8_t *restrict rgba, int count, uint8_t *restrict y) {
    for (int x = 0; x < count; x++, rgba += 4)
        y[x] = (uint8_t)((uint16_t)(47 * rgba[0] + 157 * rgba[1] + 16 * rgba[2] + 0x1080) >> 8);
}

static uint16_t block_mean(const uint8_t *top, const uint8_t *bottom) {
    return (uint16_t)(top[0] + top[4] + bottom[0] + bottom[4] + 2) >> 2;
}

static void convert_color(const uint8_t *restrict top, const uint8_t *restrict bottom, int blocks,
                          uint8_t *restrict u, uint8_t *restrict v) {
    for (int x = 0; x < blocks; x++, top += 8, bottom += 8) {
        const uint16_t r = block_mean(top, bottom);
        const uint16_t g = block_mean(top + 1, bottom + 1);
        const uint16_t b = block_mean(top + 2, bottom + 2);
        u[x] = (uint8_t)((uint16_t)(112 * b - 26 * r - 86 * g + 0x8080) >> 8);
        v[x] = (uint8_t)((uint16_t)(112 * r - 102 * g - 10 * b + 0x8080) >> 8);
    }
}

static void copy_alpha(const uint8_t *restrict rgba, int count, uint8_t *restrict alpha) {
    for (int x = 0; x < count; x++) alpha[x] = rgba[4 * x + 3];
}

static void fetch_row(const picture *image, int scale, int y, uint32_t *row) {
    const int from = y / scale < image->height ? y / scale : image->height - 1;
    widen_pixels(&image->pixels[from * image->width], image->width, scale, row);
    const int width = image->width * scale;
    if (width % 2) row[width] = row[width - 1];
}

void yuv_convert(yuv_frame *frame, const picture *image, int scale) {
    const int width = frame->width;
    const int area = width * frame->height;
    const uint8_t *rows = (const uint8_t *)frame->rows.pixels;
    for (int y = 0; y < frame->height; y += 2) {
        fetch_row(image, scale, y, frame->rows.pixels);
        fetch_row(image, scale, y + 1, frame->rows.pixels + width);
        uint8_t *brightness = frame->bytes + y * width;
        uint8_t *u = frame->bytes + area + y * width / 4;
        convert_brightness(rows, 2 * width, brightness);
        convert_color(rows, rows + 4 * width, width / 2, u, u + area / 4);
        if (frame->has_alpha) copy_alpha(rows, 2 * width, brightness + area + area / 2);
    }
}
