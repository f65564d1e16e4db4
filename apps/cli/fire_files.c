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
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *mask = (fuel_mask){calloc(width * 2UL, height), (int)width, (int)height};
    if (!mask->fuel) return fail_for_memory(file->error);
    for (size_t row = 0; row < (size_t)passes * height; row++)
        png_read_row(png, mask->fuel + row % height * 2 * width, NULL);
    extract_fuel(mask);
    return true;
}

bool load_mask(const char *path, fuel_mask *mask, ash_error *error) {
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
