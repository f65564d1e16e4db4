// PNG levels, in which a color is the name of a material.
#include "base/picture.h"
#include "scene/loader.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_OPAQUE = 128 };

typedef struct level {
    ash_loader *loader;
    const ash_node *path;
    const ash_legend *legend;
    ash_shape *stamp;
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

static bool place_row(void *context, const ash_color *pixel, int y, int first, int step) {
    const level *l = context;
    const int width = l->stamp->width;
    ash_material *cells = (ash_material *)l->stamp->cells + (ptrdiff_t)y * width;
    const ash_color *known = NULL;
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

static bool begin_level(void *context, int64_t width, int64_t height) {
    const level *l = context;
    if (!ash_stamp_allocate(l->loader, l->path->line, ash_quote(l->path->text).text, width, height,
                            l->stamp))
        return false;
    if (!l->colors) return true;
    *l->colors =
        ash_allocate(l->loader->yaml.allocator, (size_t)(width * height), sizeof **l->colors);
    return *l->colors || yaml_fail_memory(&l->loader->yaml);
}

bool ash_load_image(ash_loader *loader, const ash_node *path, ash_legend *legend, ash_shape *stamp,
                    const ash_color **colors) {
    level l = {.loader = loader, .path = path, .legend = legend, .stamp = stamp, .colors = colors};
    return ash_legend_read(&loader->yaml, loader->scene->materials, legend, read_color) &&
           ash_read_picture(&loader->yaml, "image", path,
                            (ash_picture_sink){begin_level, place_row, &l});
}
