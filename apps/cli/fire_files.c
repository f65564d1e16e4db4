#include "cli/fire_files.h"

#include "media/fail.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_to_read(ash_error *error, const char *path) {
    return fail(error, ASH_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
}

static bool read_palette(const char *path, ash_palette *palette, ash_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail_to_read(error, path);
    const size_t room = ASH_MAX_PALETTE_FILE + 1; // One more, so that the parser sees an excess.
    char *text = malloc(room);
    const size_t size = text ? fread(text, 1, room, file) : 0;
    const bool ok = text && !ferror(file)
                        ? ash_palette_parse(palette, text, size, path, error) == ASH_OK
                        : fail_to_read(error, path);
    free(text);
    fclose(file);
    return ok;
}

bool load_palette(const char *name, ash_palette *palette, ash_error *error) {
    if (ash_palette_named(palette, name, error) == ASH_OK) return true;
    if (strpbrk(name, "./") || access(name, F_OK) == 0) return read_palette(name, palette, error);
    error->status = ASH_ERROR_ARGUMENT;
    return false;
}

// Turns pairs of gray and alpha into fuel, in place.
static void extract_fuel(fuel_mask *mask) {
    uint8_t *bytes = mask->fuel;
    const size_t width = (size_t)mask->width;
    const size_t count = width * (size_t)mask->height;
    uint8_t darkest = 255;
    uint8_t lightest = 0;
    bool has_clear = false;
    for (size_t i = 0; i < count; i++) {
        darkest = bytes[2 * i] < darkest ? bytes[2 * i] : darkest;
        lightest = bytes[2 * i] > lightest ? bytes[2 * i] : lightest;
        has_clear |= bytes[2 * i + 1] < 128;
    }
    if (has_clear || darkest == lightest) {
        for (size_t i = 0; i < count; i++) bytes[i] = bytes[2 * i + has_clear];
        return;
    }
    int64_t border = 0; // Above 0 if it is nearer to the lightest gray.
    for (size_t x = 0; x < width; x++)
        border += bytes[2 * x] + bytes[2 * (count - 1 - x)] - darkest - lightest;
    for (size_t row = 0; row < count; row += width)
        border += bytes[2 * row] + bytes[2 * (row + width - 1)] - darkest - lightest;
    const int background = border > 0 ? lightest : darkest;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(abs(bytes[2 * i] - background) * 255 / (lightest - darkest));
}

static bool fail_as_png(const png_image *image, const char *path, ash_error *error) {
    return fail(error, ASH_ERROR_FORMAT, "%s: cannot read it as a PNG: %s", path, image->message);
}

static bool decode_mask(png_image *image, const char *path, fuel_mask *mask, ash_error *error) {
    if (image->width > ASH_MAX_MASK_SIDE || image->height > ASH_MAX_MASK_SIDE)
        return fail(error, ASH_ERROR_LIMIT, "%s: a mask is at most %d pixels a side, not %ux%u",
                    path, ASH_MAX_MASK_SIDE, image->width, image->height);
    image->format = PNG_FORMAT_GA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    *mask = (fuel_mask){calloc(image->width * 2UL, image->height), (int)image->width,
                        (int)image->height};
    if (!mask->fuel) return fail_for_memory(error);
    if (!png_image_finish_read(image, NULL, mask->fuel, 0, NULL))
        return fail_as_png(image, path, error);
    extract_fuel(mask);
    return true;
}

bool load_mask(const char *path, fuel_mask *mask, ash_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail_to_read(error, path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool ok = png_image_begin_read_from_stdio(&image, file)
                        ? decode_mask(&image, path, mask, error)
                        : fail_as_png(&image, path, error);
    png_image_free(&image);
    fclose(file);
    return ok;
}
