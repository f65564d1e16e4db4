// A picture becomes matter, by nearest color.
#include "sandbox/state.h"

#include <limits.h>
#include <stdlib.h>

enum {
    WIDEST = 640,
    TALLEST = 360,
    LARGEST_LEVEL = 1024, // Pixel art up to this size is kept cell for pixel.
    MOST_LEVEL_COLORS = 64,
    LEAST_OPAQUE = 128,
    // What vanishes, eats or explodes has to be a clearly better match than what stays.
    UNRULY_HANDICAP = 9 * 40 * 40,
};

typedef struct swatch {
    ash_color color;
    ash_material material;
    int handicap;
} swatch;

typedef struct mosaic {
    swatch *swatches;
    int count;
    ash_material known[1 << 12]; // The answers so far, by a hash of the color.
    uint32_t known_colors[1 << 12];
} mosaic;

static uint32_t packed(ash_color c) {
    return 1U << 24 | (uint32_t)(c.r << 16 | c.g << 8 | c.b);
}

static void add_sky(mosaic *m, uint32_t rgba) {
    const ash_color color = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                             255};
    m->swatches[m->count++] = (swatch){color, ASH_AIR, 0};
}

// Air has the colors that it is shown in.
static void collect_swatches(mosaic *m, const ash_world *world) {
    const ash_materials *materials = ash_world_get_def(world).materials;
    add_sky(m, ash_default_view(world).background_top);
    add_sky(m, ash_default_view(world).background_bottom);
    for (int i = 1; i < ash_materials_count(materials); i++) {
        const ash_material_info info = ash_materials_info(materials, (ash_material)i);
        const bool unruly = info.phase == ASH_GAS || info.lifetime || info.corrodes ||
                            info.explodes || info.temperature > 100;
        for (int c = 0; c < info.color_count; c++)
            m->swatches[m->count++] =
                (swatch){info.colors[c], (ash_material)i, unruly ? UNRULY_HANDICAP : 0};
    }
}

static ash_material nearest(mosaic *m, ash_color color) {
    if (color.a < LEAST_OPAQUE) return ASH_AIR;
    const uint32_t slot = packed(color) * 2654435761U >> 20;
    if (m->known_colors[slot] == packed(color)) return m->known[slot];
    int least = INT_MAX;
    for (const swatch *s = m->swatches; s < m->swatches + m->count; s++) {
        const int r = color.r - s->color.r, g = color.g - s->color.g, b = color.b - s->color.b;
        const int apart = 3 * r * r + 4 * g * g + 2 * b * b, cost = apart ? apart + s->handicap : 0;
        if (cost >= least) continue;
        least = cost;
        m->known[slot] = s->material;
    }
    m->known_colors[slot] = packed(color);
    return m->known[slot];
}

static bool is_pixel_art(const ash_color *pixels, area size) {
    if (larger(size.width, size.height) > LARGEST_LEVEL) return false;
    uint32_t seen[MOST_LEVEL_COLORS + 1];
    int count = 0;
    for (size_t i = 0; i < area_size(size) && count <= MOST_LEVEL_COLORS; i++) {
        int at = 0;
        while (at < count && seen[at] != packed(pixels[i])) at++;
        if (at == count) seen[count++] = packed(pixels[i]);
    }
    return count <= MOST_LEVEL_COLORS;
}

// Cells to a pixel: an icon grows by a whole number, and a photograph shrinks to fit.
static double scale_for(const ash_color *pixels, area size) {
    const double fitting = fmin((double)WIDEST / size.width, (double)TALLEST / size.height);
    if (fitting >= 1) return fmax(floor(fitting / 2), 1);
    return is_pixel_art(pixels, size) ? 1 : fitting;
}

static ash_world *lay(sandbox *box, mosaic *m, const ash_color *pixels, area size) {
    const double scale = scale_for(pixels, size);
    const area whole = {0, 0, larger((int)(size.width * scale), 1),
                        larger((int)(size.height * scale), 1)};
    ash_material *cells = allocate(box, area_size(whole), sizeof *cells);
    if (!cells) return NULL;
    EACH_CELL(c, whole) {
        const cell from = {smaller((int)(middle_of(c).x / scale), size.width - 1),
                           smaller((int)(middle_of(c).y / scale), size.height - 1)};
        cells[area_index(whole, c)] = nearest(m, pixels[area_index(size, from)]);
    }
    ash_world *world = create_world(box, whole.width, whole.height, materials_of(box));
    const ash_command command = stamp_command(ASH_COMMAND_DRAW, whole, cells);
    if (world && ash_world_apply(world, &command, NULL)) {
        complain(box, OUT_OF_MEMORY);
        ash_world_destroy(world);
        world = NULL;
    }
    free(cells);
    return world;
}

bool sandbox_open_pixels(sandbox *box, const char *name, const uint8_t *pixels, int width,
                         int height) {
    if (!pixels || width < 1 || height < 1)
        return complain(box, "%s: the picture is empty", base_name(name));
    const size_t most = (size_t)sandbox_count(box, SANDBOX_MATERIALS) * ASH_MAX_COLORS;
    mosaic m = {.swatches = allocate(box, most, sizeof *m.swatches)};
    if (!m.swatches) return false;
    collect_swatches(&m, box->world);
    ash_world *world = lay(box, &m, (const ash_color *)pixels, (area){0, 0, width, height});
    free(m.swatches);
    char title[TITLE_SIZE];
    title_from_path(title, name);
    if (!enter_world(box, world, title, -1)) return false;
    box->paused = true;
    note_edit(box);
    say(box, "%s is now matter. Press play to let it go.", base_name(name));
    return true;
}
