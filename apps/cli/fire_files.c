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
    const size_t room = ASH_MAX_PALETTE_FILE + 1; // One extra byte reveals a file that is too long.
    char *text = malloc(room);
    const size_t size = text ? fread(text, 1, room, file) : 0;
    const bool ok = text && !ferror(file)
                        ? ash_palette_parse(palette, text, size, path, error) == ASH_OK
                        : fail_to_read(error, path);
    free(text);
    fclose(file);
    return ok;
}

bool load_palette(const char *name, ash_palette *palette, input_files *inputs, ash_error *error) {
    if (ash_palette_named(palette, name, error) == ASH_OK) return true;
    inputs_add(inputs, name);
    if (strpbrk(name, "./") || access(name, F_OK) == 0) return read_palette(name, palette, error);
    error->status = ASH_ERROR_ARGUMENT;
    return false;
}

// The median of one channel along the border, which a shape that touches the border does not shift.
static uint8_t border_median(const uint8_t *channel, size_t width, size_t height) {
    size_t counts[256] = {0};
    for (size_t x = 0; x < width; x++) {
        counts[channel[4 * x]]++;
        counts[channel[4 * ((height - 1) * width + x)]]++;
    }
    for (size_t y = 0; y < height; y++) {
        counts[channel[4 * y * width]]++;
        counts[channel[4 * (y * width + width - 1)]]++;
    }
    uint8_t median = 0;
    for (size_t seen = counts[0]; seen < width + height;) seen += counts[++median];
    return median;
}

// The largest difference in red, green or blue.
static uint8_t contrast(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int i = 0; i < 3; i++)
        if (abs(a[i] - b[i]) > largest) largest = abs(a[i] - b[i]);
    return (uint8_t)largest;
}

// Turns RGBA pixels into a byte of fuel each, in place.
static void extract_fuel(fuel_mask *mask) {
    uint8_t *bytes = mask->fuel;
    const size_t width = (size_t)mask->width, height = (size_t)mask->height;
    const size_t count = width * height;
    uint8_t background[3];
    for (int i = 0; i < 3; i++) background[i] = border_median(bytes + i, width, height);
    int strongest = 0;
    bool has_clear = false;
    for (const uint8_t *pixel = bytes; pixel < bytes + 4 * count; pixel += 4) {
        if (contrast(pixel, background) > strongest) strongest = contrast(pixel, background);
        has_clear |= pixel[3] < 128;
    }
    if (has_clear) {
        for (size_t i = 0; i < count; i++) bytes[i] = bytes[4 * i + 3];
    } else if (strongest) {
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)(contrast(bytes + 4 * i, background) * 255 / strongest);
    } else { // A picture of one color burns all over, as strongly as it is bright.
        memset(bytes, contrast(background, (const uint8_t[3]){0}), count);
    }
}

typedef struct mask_file {
    const char *path;
    ash_error *error;
} mask_file;

static void on_error(png_structp png, png_const_charp cause) {
    const mask_file *file = png_get_error_ptr(png);
    fail(file->error, ASH_ERROR_FORMAT, "%s: cannot read it as a PNG: %s", file->path, cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

// libpng's simplified interface would unpack every comment, and a small file can hold gigabytes.
static bool decode_mask(png_structp png, png_infop info, const mask_file *file, fuel_mask *mask) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const png_uint_32 width = png_get_image_width(png, info);
    const png_uint_32 height = png_get_image_height(png, info);
    if (width > ASH_MAX_MASK_SIDE || height > ASH_MAX_MASK_SIDE)
        return fail(file->error, ASH_ERROR_LIMIT,
                    "%s: a mask is at most %d pixels a side, not %ux%u", file->path,
                    ASH_MAX_MASK_SIDE, width, height);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *mask = (fuel_mask){calloc(width * 4UL, height), (int)width, (int)height};
    if (!mask->fuel) return fail_for_memory(file->error);
    for (size_t row = 0; row < (size_t)passes * height; row++)
        png_read_row(png, mask->fuel + row % height * 4 * width, NULL);
    extract_fuel(mask);
    return true;
}

bool load_mask(const char *path, fuel_mask *mask, input_files *inputs, ash_error *error) {
    inputs_add(inputs, path);
    FILE *stream = fopen(path, "rb");
    if (!stream) return fail_to_read(error, path);
    mask_file file = {path, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &file, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    const bool ok = info ? decode_mask(png, info, &file, mask) : fail_for_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return ok;
}
