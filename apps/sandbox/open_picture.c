// Opening a picture as a world: each pixel becomes the material of the nearest color.
#include "sandbox/autosave.h"
#include "sandbox/draw.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

#include <limits.h>
#include <stdlib.h>

enum {
    WIDEST = 640,
    TALLEST = 360,
    LARGEST_LEVEL = 1024, // Pixel art up to this size is kept cell for pixel.
    MAX_LEVEL_COLORS = 64,
    MIN_OPAQUE = 128,
    // A material that vanishes, corrodes or explodes must be a clearly better match than a stable
    // one.
    UNSTABLE_PENALTY = 9 * 40 * 40,
};

typedef struct swatch {
    ash_color color;
    ash_material material;
    int penalty;
} swatch;

typedef struct color_matcher {
    swatch *swatches;
    int count;
    ash_material cached[1 << 12]; // Earlier matches, by a hash of the color.
    uint32_t cached_colors[1 << 12];
} color_matcher;

static uint32_t packed(ash_color c) {
    return 1U << 24 | (uint32_t)(c.r << 16 | c.g << 8 | c.b);
}

static void add_sky(color_matcher *m, uint32_t rgba) {
    const ash_color color = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                             255};
    m->swatches[m->count++] = (swatch){color, ASH_AIR, 0};
}

// Air is matched by the colors of the background.
static void collect_swatches(color_matcher *m, const ash_world *world) {
    const ash_materials *materials = ash_world_get_def(world).materials;
    add_sky(m, ash_default_view(world).background_top);
    add_sky(m, ash_default_view(world).background_bottom);
    for (int i = 1; i < ash_materials_count(materials); i++) {
        const ash_material_info info = ash_materials_info(materials, (ash_material)i);
        const bool unstable = info.phase == ASH_GAS || info.lifetime || info.corrodes ||
                              info.explodes || info.temperature > 100;
        for (int c = 0; c < info.color_count; c++)
            m->swatches[m->count++] =
                (swatch){info.colors[c], (ash_material)i, unstable ? UNSTABLE_PENALTY : 0};
    }
}

static ash_material nearest(color_matcher *m, ash_color color) {
    if (color.a < MIN_OPAQUE) return ASH_AIR;
    const uint32_t slot = packed(color) * 2654435761U >> 20;
    if (m->cached_colors[slot] == packed(color)) return m->cached[slot];
    int least = INT_MAX;
    for (const swatch *s = m->swatches; s < m->swatches + m->count; s++) {
        const int r = color.r - s->color.r, g = color.g - s->color.g, b = color.b - s->color.b;
        const int apart = 3 * r * r + 4 * g * g + 2 * b * b, cost = apart ? apart + s->penalty : 0;
        if (cost >= least) continue;
        least = cost;
        m->cached[slot] = s->material;
    }
    m->cached_colors[slot] = packed(color);
    return m->cached[slot];
}

static bool is_pixel_art(const ash_color *pixels, area size) {
    if (max_int(size.width, size.height) > LARGEST_LEVEL) return false;
    uint32_t seen[MAX_LEVEL_COLORS + 1];
    int count = 0;
    for (size_t i = 0; i < area_size(size) && count <= MAX_LEVEL_COLORS; i++) {
        int at = 0;
        while (at < count && seen[at] != packed(pixels[i])) at++;
        if (at == count) seen[count++] = packed(pixels[i]);
    }
    return count <= MAX_LEVEL_COLORS;
}

// Returns cells per pixel: an icon grows by a whole number, and a photograph shrinks to fit.
static double scale_for(const ash_color *pixels, area size) {
    const double fitting = fmin((double)WIDEST / size.width, (double)TALLEST / size.height);
    if (fitting >= 1) return fmax(floor(fitting / 2), 1);
    return is_pixel_art(pixels, size) ? 1 : fitting;
}

static ash_world *build_world(sandbox *box, color_matcher *m, const ash_color *pixels, area size) {
    const double scale = scale_for(pixels, size);
    const area whole = {0, 0, max_int((int)(size.width * scale), 1),
                        max_int((int)(size.height * scale), 1)};
    ash_material *cells = allocate(box, area_size(whole), sizeof *cells);
    if (!cells) return NULL;
    EACH_CELL(c, whole) {
        const cell from = {min_int((int)(middle_of(c).x / scale), size.width - 1),
                           min_int((int)(middle_of(c).y / scale), size.height - 1)};
        cells[area_index(whole, c)] = nearest(m, pixels[area_index(size, from)]);
    }
    ash_world *world = create_world(box, whole.width, whole.height, materials_of(box));
    const ash_command command = stamp_command(ASH_COMMAND_DRAW, whole, cells);
    if (world && ash_world_apply(world, &command, NULL)) {
        show_error(box, OUT_OF_MEMORY);
        ash_world_destroy(world);
        world = NULL;
    }
    free(cells);
    return world;
}

bool sandbox_open_pixels(sandbox *box, const char *name, const uint8_t *pixels, int width,
                         int height) {
    if (!pixels || width < 1 || height < 1)
        return show_error(box, "%s: the picture is empty", base_name(name));
    const size_t most = (size_t)ash_materials_count(materials_of(box)) * ASH_MAX_COLORS;
    color_matcher m = {.swatches = allocate(box, most, sizeof *m.swatches)};
    if (!m.swatches) return false;
    collect_swatches(&m, box->world);
    ash_world *world = build_world(box, &m, (const ash_color *)pixels, (area){0, 0, width, height});
    free(m.swatches);
    char title[TITLE_SIZE];
    title_from_path(title, name);
    if (!enter_world(box, world, title, -1)) return false;
    box->paused = true;
    mark_edited(box);
    show_message(box, "%s is now matter. Press play to let it go.", base_name(name));
    return true;
}
