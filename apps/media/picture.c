#include "media/picture.h"

#include "media/fail.h"

#include <stdlib.h>
#include <string.h>

bool picture_reset(picture *image, int width, int height, ash_error *error) {
    free(image->pixels);
    *image = (picture){calloc((size_t)width * (size_t)height, sizeof(uint32_t)), width, height};
    return image->pixels || fail_for_memory(error);
}

void widen_pixels(const uint32_t *from, int count, int scale, uint32_t *to) {
    if (scale == 1) {
        memcpy(to, from, (size_t)count * sizeof *to);
        return;
    }
    for (int x = 0; x < count; x++)
        for (int copy = 0; copy < scale; copy++) *to++ = from[x];
}

typedef struct span {
    int start, length;
} span;

// Which of `cells` fall to pixel `index` of `pixels`: at least one.
static span cells_under(int index, int pixels, int cells) {
    const int start = index * cells / pixels;
    const int end = (index + 1) * cells / pixels;
    return (span){start, end > start ? end - start : 1};
}

static void average(const picture *from, span across, span down, uint32_t *pixel) {
    int64_t sums[4] = {0};
    for (int y = down.start; y < down.start + down.length; y++) {
        const uint8_t *row = (const uint8_t *)&from->pixels[(ptrdiff_t)y * from->width];
        for (int x = across.start; x < across.start + across.length; x++)
            for (int channel = 0; channel < 4; channel++) sums[channel] += row[4 * x + channel];
    }
    for (int channel = 0; channel < 4; channel++)
        ((uint8_t *)pixel)[channel] = (uint8_t)(sums[channel] / (across.length * down.length));
}

void picture_fit(const picture *from, const picture *to) {
    int width = to->width;
    int height = to->height;
    if (from->width * to->height > to->width * from->height)
        height = (from->height * to->width + from->width - 1) / from->width;
    else
        width = (from->width * to->height + from->height - 1) / from->height;
    const int whole_scale = width / from->width;
    if (whole_scale >= 1) {
        width = from->width * whole_scale;
        height = from->height * whole_scale;
    }

    memset(to->pixels, 0, (size_t)to->width * (size_t)to->height * sizeof *to->pixels);
    uint32_t *corner = to->pixels + (to->height - height) / 2 * to->width + (to->width - width) / 2;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            average(from, cells_under(x, width, from->width), cells_under(y, height, from->height),
                    &corner[y * to->width + x]);
}
