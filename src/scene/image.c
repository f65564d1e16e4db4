// PNG levels.
//
// A pixel's color is a name, and not a light: it must come out as the number that the artist
// picked. libpng's simplified interface would correct it for the file's gamma, so this uses the
// full one, which skips those chunks and also needs memory for only one row.
#include "scene/loader.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_OPAQUE = 128 };

typedef struct level {
    ash_loader *loader;
    const ash_node *path;
    const ash_legend *legend;
    ash_shape *stamp;
    ash_named_file file;
    size_t bytes_read;
    bool out_of_memory;
    ash_color *row;
    const ash_color **colors;
} level;

static uint32_t mark_of(ash_color color) {
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static bool read_color(const ash_yaml *yaml, const ash_node *key, uint32_t *mark) {
    ash_color color;
    const ash_form form = {.yaml = yaml};
    if (!ash_read_color(&form, &(ash_key){.name = "legend"}, key, &color) || color.a != 0xFF) {
        return ash_yaml_fail(yaml, key->line,
                             "an image's legend has an opaque color for each key, such as "
                             "\"#c2b280\", not %s",
                             ash_quote(key->text).text);
    }
    *mark = mark_of(color);
    return true;
}

// A color that is nearly in the legend comes from a soft brush or a lossy save.
static ash_phrase suggest_color(const level *l, ash_color color) {
    ash_guess guess = {0};
    int nearest = 48;
    for (size_t i = 0; i < l->legend->places.capacity; i++) {
        const ash_map_slot *slot = &l->legend->places.items[i];
        const int mark = (int)slot->key;
        const int distance = abs((mark >> 16) - color.r) + abs((mark >> 8 & 0xFF) - color.g) +
                             abs((mark & 0xFF) - color.b);
        if (!slot->taken || distance >= nearest) continue;
        nearest = distance;
        guess.nearest = node_key(l->legend->node, slot->value)->text;
    }
    return ash_guess_phrase(&guess);
}

// Turns the row that was just read into every `step`th cell of row `y`, from `first` on.
static bool place_row(const level *l, int y, int first, int step) {
    const int width = l->stamp->width;
    ash_material *cells = (ash_material *)l->stamp->cells + (ptrdiff_t)y * width;
    const ash_color *pixel = l->row, *known = NULL;
    ash_material material = ASH_NO_MATERIAL;
    for (int x = first; x < width; x += step, pixel++) {
        if (!known || memcmp(pixel, known, sizeof *pixel) != 0) {
            known = pixel;
            material = ASH_NO_MATERIAL;
            if (pixel->a >= LEAST_OPAQUE && !legend_find(l->legend, mark_of(*pixel), &material)) {
                return ash_yaml_fail(&l->loader->yaml, l->path->line,
                                     "pixel (%d, %d) of %s is \"#%06x\", which is not in the "
                                     "legend%s",
                                     x, y, ash_quote(l->path->text).text, (unsigned)mark_of(*pixel),
                                     suggest_color(l, *pixel).text);
            }
        }
        cells[x] = material;
        if (l->colors) ((ash_color *)*l->colors)[(ptrdiff_t)y * width + x] = *pixel;
    }
    return true;
}

// An interlaced file is seven smaller images, whose pixels go straight to their places.
static bool read_pixels(const level *l, png_structp png, bool interlaced) {
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        const int left = interlaced ? PNG_PASS_START_COL(pass) : 0;
        const int top = interlaced ? PNG_PASS_START_ROW(pass) : 0;
        const int across = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        const int down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (int y = top; y < l->stamp->height && left < l->stamp->width; y += down) {
            png_read_row(png, (png_bytep)l->row, NULL);
            if (!place_row(l, y, left, across)) return false;
        }
    }
    return true;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    level *l = png_get_io_ptr(png);
    if (count > l->file.bytes.count - l->bytes_read) png_error(png, "it is cut short");
    memcpy(bytes, l->file.bytes.items + l->bytes_read, count);
    l->bytes_read += count;
}

static bool decode(level *l, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, l, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // The stamp has its own.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const png_uint_32 width = png_get_image_width(png, info);
    if (!ash_stamp_allocate(l->loader, l->path->line, ash_quote(l->path->text).text, width,
                            png_get_image_height(png, info), l->stamp)) {
        return false;
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    l->row = ash_allocate(l->loader->yaml.allocator, width, sizeof *l->row);
    const size_t area = (size_t)width * (size_t)l->stamp->height;
    if (l->colors) *l->colors = ash_allocate(l->loader->yaml.allocator, area, sizeof *l->row);
    if (!l->row || (l->colors && !*l->colors)) return yaml_fail_memory(&l->loader->yaml);
    return read_pixels(l, png, png_get_interlace_type(png, info) != PNG_INTERLACE_NONE);
}

static void on_error(png_structp png, png_const_charp cause) {
    const level *l = png_get_error_ptr(png);
    if (l->out_of_memory) {
        yaml_fail_memory(&l->loader->yaml);
    } else {
        ash_yaml_fail(&l->loader->yaml, l->path->line, "cannot read %s as a PNG image: %s",
                      ash_quote(l->path->text).text, cause);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    level *l = png_get_mem_ptr(png);
    void *memory = ash_allocate(l->loader->yaml.allocator, size, 1);
    l->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    const level *l = png_get_mem_ptr(png);
    ash_release(l->loader->yaml.allocator, memory);
}

bool ash_load_image(ash_loader *loader, const ash_node *path, ash_legend *legend, ash_shape *stamp,
                    const ash_color **colors) {
    level l = {.loader = loader, .path = path, .legend = legend, .stamp = stamp, .colors = colors};
    bool loaded = ash_legend_read(loader, legend, read_color) &&
                  ash_loader_open(loader, "image", path, &l.file);
    if (loaded) {
        png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &l, on_error, on_warning,
                                                   &l, allocate, release);
        png_infop info = png_create_info_struct(png);
        loaded = info ? decode(&l, png, info) : yaml_fail_memory(&loader->yaml);
        png_destroy_read_struct(&png, &info, NULL);
    }
    ash_release(loader->yaml.allocator, l.row);
    ash_loader_close(loader, &l.file);
    return loaded;
}
