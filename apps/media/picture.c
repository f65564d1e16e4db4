#include "media/picture.h"

#include "media/fail.h"

#include <ashfall/world.h>

#include <stdlib.h>
#include <string.h>

bool picture_reset(picture *image, int width, int height, ash_error *error) {
    free(image->pixels);
    *image = (picture){calloc((size_t)width * (size_t)height, sizeof(uint32_t)), width, height};
    return image->pixels || fail_for_memory(error);
}

bool picture_resize(picture *image, int width, int height, ash_error *error) {
    return (image->pixels && image->width == width && image->height == height) ||
           picture_reset(image, width, height, error);
}

bool picture_paint(picture *image, frame_source *source, ash_error *error) {
    return picture_resize(image, source->width, source->height, error) &&
           source->paint(source, image->pixels, error);
}

// Writes each of `count` items of `size` bytes `scale` times.
static inline void repeat_items(const uint8_t *restrict from, int count, size_t size, int scale,
                                uint8_t *restrict to) {
    for (int x = 0; x < count; x++, from += size)
        for (int copy = 0; copy < scale; copy++, to += size) memcpy(to, from, size);
}

// The usual scales are spelled out, since the compiler vectorizes only a constant one.
static inline void widen(const void *from, int count, size_t size, int scale, void *to) {
    switch (scale) {
    case 1: memcpy(to, from, (size_t)count * size); break;
    case 2: repeat_items(from, count, size, 2, to); break;
    case 3: repeat_items(from, count, size, 3, to); break;
    case 4: repeat_items(from, count, size, 4, to); break;
    default: repeat_items(from, count, size, scale, to);
    }
}

void enlarge_bytes(const uint8_t *from, int width, int scale, uint8_t *to) {
    const int count = width / scale;
    widen(from, count, 1, scale, to);
    for (int x = count * scale; x < width; x++) to[x] = from[count];
    for (int copy = 1; copy < scale; copy++) memcpy(to + copy * width, to, (size_t)width);
}

void widen_pixels(const uint32_t *from, int count, int scale, uint32_t *to) {
    widen(from, count, sizeof *from, scale, to);
}

typedef struct span {
    int start, length;
} span;

// The range of cells that pixel `index` covers, when `cells` are scaled to `pixels`: at least one.
static span cells_under(int index, int pixels, int cells) {
    const int start = index * cells / pixels;
    const int end = (index + 1) * cells / pixels;
    return (span){start, end > start ? end - start : 1};
}

// Makes each of `width` pixels the mean of its part of some rows.
static void shrink_rows(const picture *from, span down, int width, uint8_t *to) {
    uint32_t columns[4 * ASH_MAX_WORLD_SIDE]; // A sum for each channel. No source is wider.
    memset(columns, 0, 4 * (size_t)from->width * sizeof *columns);
    for (int y = down.start; y < down.start + down.length; y++) {
        const uint8_t *row = (const uint8_t *)picture_row(from, y);
        for (int i = 0; i < 4 * from->width; i++) columns[i] += row[i];
    }
    for (int x = 0; x < width; x++) {
        const span across = cells_under(x, width, from->width);
        float sums[4] = {0};
        for (int i = across.start; i < across.start + across.length; i++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += (float)columns[4 * i + channel];
        for (int channel = 0; channel < 4; channel++)
            *to++ = (uint8_t)(sums[channel] / (float)(across.length * down.length));
    }
}

void picture_fit(const picture *from, const picture *to) {
    int width = to->width;
    int height = to->height;
    if (from->width * to->height > to->width * from->height)
        height = (from->height * to->width + from->width - 1) / from->width;
    else
        width = (from->width * to->height + from->height - 1) / from->height;
    const int across = to->width / from->width, down = to->height / from->height;
    const int whole_scale = across < down ? across : down;
    if (whole_scale >= 1) {
        width = from->width * whole_scale;
        height = from->height * whole_scale;
    }

    memset(to->pixels, 0, (size_t)to->width * (size_t)to->height * sizeof *to->pixels);
    for (int y = 0; y < height; y++) {
        uint32_t *row = picture_row(to, (to->height - height) / 2 + y) + (to->width - width) / 2;
        if (whole_scale >= 1)
            widen_pixels(picture_row(from, y / whole_scale), from->width, whole_scale, row);
        else
            shrink_rows(from, cells_under(y, height, from->height), width, (uint8_t *)row);
    }
}
