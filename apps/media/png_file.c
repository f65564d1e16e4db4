#include "media/png_file.h"

#include "media/fail.h"
#include "media/picture.h"
#include "media/signals.h"

#include <png.h>
#include <stdlib.h>

// The last of zlib's quick levels. The default takes four times as long on noisy sand.
enum { COMPRESSION_LEVEL = 3 };

static void on_png_error(png_structp png, png_const_charp message) {
    (void)message; // What fails here is a write or an allocation, and errno says more.
    png_longjmp(png, 1);
}

static void write_header(png_structp png, png_infop info, const png_rows *rows) {
    png_set_IHDR(png, info, (png_uint_32)(rows->width * rows->scale),
                 (png_uint_32)(rows->height * rows->scale), 8,
                 rows->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    // Every filter that a row may ask for has to be named before the first.
    png_set_filter(png, 0, PNG_FILTER_NONE | (rows->scale > 1 ? PNG_FILTER_UP : 0));
    png_write_info(png, info);
    if (!rows->has_alpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
}

static bool write_rows(png_structp png, const png_rows *rows, uint32_t *wide, ash_error *error) {
    for (int y = 0; y < rows->height; y++) {
        const uint32_t *row = rows->row(rows->context, y, error);
        if (!row || !check_not_stopped(error)) return false;
        widen_pixels(row, rows->width, rows->scale, wide);
        for (int copy = 0; copy < rows->scale; copy++) {
            // Pixel art packs best unfiltered, and "up" turns a repeated row into zeros.
            if (y > 0) png_set_filter(png, 0, copy ? PNG_FILTER_UP : PNG_FILTER_NONE);
            png_write_row(png, (png_const_bytep)wide);
        }
    }
    png_write_end(png, NULL);
    return true;
}

static bool encode(png_structp png, png_infop info, const char *path, const png_rows *rows,
                   uint32_t *wide, ash_error *error) {
    if (setjmp(png_jmpbuf(png))) return fail_to_write(error, path);
    write_header(png, info, rows);
    return write_rows(png, rows, wide, error);
}

bool write_png_and_close(FILE *file, const char *path, const png_rows *rows, ash_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    uint32_t *wide = malloc((size_t)(rows->width * rows->scale) * sizeof *wide);
    png_init_io(png, file);
    const bool written =
        info && wide ? encode(png, info, path, rows, wide, error) : fail_for_memory(error);
    free(wide);
    png_destroy_write_struct(&png, &info);
    return staging_close(file, path, written, error);
}

bool write_png(staging *files, const char *path, const png_rows *rows, ash_error *error) {
    FILE *file = staging_open(files, path, error);
    return file && write_png_and_close(file, path, rows, error);
}
