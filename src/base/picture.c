#include "base/picture.h"

#include "base/folder.h"
#include "base/text.h"

#include <png.h>
#include <string.h>

typedef struct reader {
    const ash_yaml *yaml;
    const ash_node *path;
    ash_picture_sink sink;
    ash_named_file file;
    size_t bytes_read;
    bool out_of_memory;
    ash_color *row;
} reader;

// An interlaced file is seven smaller images, whose pixels go straight to their places.
static bool read_pixels(const reader *r, png_structp png, int width, int height, bool interlaced) {
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        const int left = interlaced ? PNG_PASS_START_COL(pass) : 0;
        const int top = interlaced ? PNG_PASS_START_ROW(pass) : 0;
        const int across = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        const int down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (int y = top; y < height && left < width; y += down) {
            png_read_row(png, (png_bytep)r->row, NULL);
            if (!r->sink.row(r->sink.context, r->row, y, left, across)) return false;
        }
    }
    return true;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    reader *r = png_get_io_ptr(png);
    if (count > r->file.bytes.count - r->bytes_read) png_error(png, "it is cut short");
    memcpy(bytes, r->file.bytes.items + r->bytes_read, count);
    r->bytes_read += count;
}

static bool decode(reader *r, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, r, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // The sink has its own.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const png_uint_32 width = png_get_image_width(png, info);
    const png_uint_32 height = png_get_image_height(png, info);
    if (!r->sink.begin(r->sink.context, width, height)) return false;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    r->row = ash_allocate(r->yaml->allocator, width, sizeof *r->row);
    if (!r->row) return yaml_fail_memory(r->yaml);
    return read_pixels(r, png, (int)width, (int)height,
                       png_get_interlace_type(png, info) != PNG_INTERLACE_NONE);
}

static void on_error(png_structp png, png_const_charp cause) {
    const reader *r = png_get_error_ptr(png);
    if (r->out_of_memory) {
        yaml_fail_memory(r->yaml);
    } else {
        ash_yaml_fail(r->yaml, r->path->line, "cannot read %s as a PNG image: %s",
                      ash_quote(r->path->text).text, cause);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    reader *r = png_get_mem_ptr(png);
    void *memory = ash_allocate(r->yaml->allocator, size, 1);
    r->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    const reader *r = png_get_mem_ptr(png);
    ash_release(r->yaml->allocator, memory);
}

bool ash_read_picture(const ash_yaml *yaml, const char *key, const ash_node *path,
                      ash_picture_sink sink) {
    reader r = {.yaml = yaml, .path = path, .sink = sink};
    bool loaded = ash_open_named(yaml, key, path, &r.file);
    if (loaded) {
        png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &r, on_error, on_warning,
                                                   &r, allocate, release);
        png_infop info = png_create_info_struct(png);
        loaded = info ? decode(&r, png, info) : yaml_fail_memory(yaml);
        png_destroy_read_struct(&png, &info, NULL);
    }
    ash_release(yaml->allocator, r.row);
    ash_close_named(yaml, &r.file);
    return loaded;
}
