#include "fire/source.h"

#include "base/bounds.h"
#include "base/error.h"
#include "fire/fire.h"

#include <math.h>

static ash_bounds box_at(int x, int y, int width, int height) {
    return (ash_bounds){x, y, x + width - 1, y + height - 1};
}

// The smallest box around the bytes that are not 0, which has no height if there are none.
static ash_bounds find_fuel(const uint8_t *bytes, int width, int height, size_t stride) {
    int left = width, right = 0, top = height, bottom = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = bytes + (size_t)y * stride;
        int start = 0, end = width;
        while (start < end && !row[start]) start++;
        while (start < end && !row[end - 1]) end--;
        if (start == end) continue;
        left = min_int(left, start);
        right = max_int(right, end);
        top = min_int(top, y);
        bottom = y + 1;
    }
    return box_at(left, top, max_int(right - left, 0), max_int(bottom - top, 0));
}

fire_placement ash_fire_fit(const ash_fire *fire, float width, float height) {
    const float columns = (float)fire->columns, rows = (float)fire->rows;
    const float scale = fminf(0.88f * columns / width, 0.5f * rows / height);
    return (fire_placement){(columns - width * scale) / 2, (rows - height * scale) * 0.76f, scale};
}

uint8_t *ash_fire_new_fuel(const ash_fire *fire) {
    return ash_allocate(&fire->def.allocator, (size_t)fire->rows, (size_t)fire->stride);
}

void ash_fire_use_fuel(ash_fire *fire, uint8_t *fuel) {
    ash_release(&fire->def.allocator, fire->fuel);
    fire->fuel = fuel;
    fire->source_row =
        fuel ? find_fuel(fuel, fire->columns, fire->rows, (size_t)fire->stride).top : fire->rows;
    if (!fire->def.classic) ash_flames_configure(fire);
}

// The pixels of `from` under cell (x, y) of `to`: at least one.
static ash_bounds pixels_under(ash_bounds from, ash_bounds to, int x, int y) {
    const int left = x * bounds_columns(from) / bounds_columns(to),
              top = y * bounds_rows(from) / bounds_rows(to);
    return box_at(from.left + left, from.top + top,
                  max_int((x + 1) * bounds_columns(from) / bounds_columns(to) - left, 1),
                  max_int((y + 1) * bounds_rows(from) / bounds_rows(to) - top, 1));
}

// Twice the pixels' mean, but at most their peak, so that a line thinner than a cell still burns.
static uint8_t fuel_in(const uint8_t *mask, size_t stride, ash_bounds pixels) {
    int64_t sum = 0;
    int peak = 0;
    for (int y = pixels.top; y <= pixels.bottom; y++) {
        for (int x = pixels.left; x <= pixels.right; x++) {
            const int value = mask[(size_t)y * stride + (size_t)x];
            sum += value;
            peak = max_int(peak, value);
        }
    }
    const int64_t area = (int64_t)bounds_columns(pixels) * bounds_rows(pixels);
    return (uint8_t)min_int((int)((2 * sum + area - 1) / area), peak);
}

static ash_bounds fit_box(const ash_fire *fire, ash_bounds shape) {
    const fire_placement place =
        ash_fire_fit(fire, (float)bounds_columns(shape), (float)bounds_rows(shape));
    return box_at((int)place.x, (int)place.y,
                  max_int((int)((float)bounds_columns(shape) * place.scale), 1),
                  max_int((int)((float)bounds_rows(shape) * place.scale), 1));
}

ash_status ash_fire_set_mask(ash_fire *fire, const uint8_t *mask, int width, int height,
                             size_t stride, ash_error *error) {
    if (!mask) {
        ash_fire_use_fuel(fire, NULL);
        return ASH_OK;
    }
    if (min_int(width, height) < 1 || max_int(width, height) > ASH_MAX_MASK_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT,
                        "a mask's size must be from 1x1 to %dx%d, not %dx%d", ASH_MAX_MASK_SIDE,
                        ASH_MAX_MASK_SIDE, width, height);
    if (stride < (size_t)width)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the mask's stride is less than its width");
    ash_bounds from = find_fuel(mask, width, height, stride);
    if (!bounds_rows(from))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the mask has nothing to burn");
    ash_bounds to = fit_box(fire, from);
    if (width == fire->def.width && height == fire->def.height) {
        from = box_at(0, 0, width, height);
        to = box_at(0, 0, fire->columns, fire->rows);
    }

    uint8_t *fuel = ash_fire_new_fuel(fire);
    if (!fuel) return ash_fail_memory(error);
    for (int y = 0; y < bounds_rows(to); y++)
        for (int x = 0; x < bounds_columns(to); x++)
            fuel[(to.top + y) * fire->stride + to.left + x] =
                fuel_in(mask, stride, pixels_under(from, to, x, y));
    ash_fire_use_fuel(fire, fuel);
    return ASH_OK;
}
