#include "sandbox/paint.h"

#include "sandbox/message.h"
#include "sandbox/state.h"

#include <stdlib.h>

static ash_view view_of(const ash_world *world, area part) {
    ash_view view = ash_default_view(world);
    view.x = part.x;
    view.y = part.y;
    view.width = part.width;
    view.height = part.height;
    return view;
}

ash_view player_view(const sandbox *box, area part, int scale) {
    ash_view view = view_of(box->world, part);
    view.scale = scale;
    view.thermal = box->thermal;
    return view;
}

bool paint_stage(sandbox *box, area part, int scale, uint8_t *pixels, size_t stride) {
    if (box->classic.fire)
        return !ash_fire_paint(box->classic.fire, ASH_FIRE_OPAQUE, pixels, stride);
    const ash_view view = player_view(box, part, scale);
    const ash_status status = ash_world_paint(box->world, &view, pixels, stride);
    return !status || show_error(box, "The world cannot be painted: %s.", ash_status_text(status));
}

// Each pixel is the mean of the cells that it covers, or of a few of them if they are many.
static void shrink_to_fill(const uint8_t *from, area whole, uint8_t *to, area size) {
    const double step = fmin((double)whole.width / size.width, (double)whole.height / size.height);
    const point corner = {(whole.width - size.width * step) / 2,
                          (whole.height - size.height * step) / 2};
    EACH_CELL(p, size) {
        const point at = {corner.x + p.x * step, corner.y + p.y * step};
        const cell last = cell_of((point){at.x + fmax(step - 0.5, 0), at.y + fmax(step - 0.5, 0)});
        const area part = area_intersection(area_between(cell_of(at), last, 0), whole);
        const int skip = max_int((int)step / 2, 1);
        int sums[4] = {0}, count = 0;
        for (cell c = {part.x, part.y}; c.y < part.y + part.height; c.y += skip)
            for (c.x = part.x; c.x < part.x + part.width; c.x += skip, count++)
                for (int i = 0; i < 4; i++) sums[i] += from[area_index(whole, c) * 4 + (size_t)i];
        for (int i = 0; i < 4; i++) *to++ = (uint8_t)(sums[i] / max_int(count, 1));
    }
}

static area thumbnail_part(const ash_world *world, point center) {
    enum { WIDEST = 768, ENDLESS_WIDTH = 400, ENDLESS_HEIGHT = 240 };
    const ash_world_def def = ash_world_get_def(world);
    const cell at = cell_of(center);
    const area whole = {0, 0, def.width, def.height};
    if (def.endless)
        return (area){at.x - ENDLESS_WIDTH / 2, at.y - ENDLESS_HEIGHT / 2, ENDLESS_WIDTH,
                      ENDLESS_HEIGHT};
    if (max_int(def.width, def.height) <= WIDEST) return whole;
    return area_intersection(area_between(at, at, WIDEST / 2), whole);
}

bool paint_thumbnail(ash_world *world, point center, uint8_t *pixels, area size) {
    const area part = thumbnail_part(world, center);
    const ash_view view = view_of(world, part);
    if (!area_size(part)) return false;
    uint8_t *full = malloc(4 * area_size(part));
    const bool ok = full && !ash_world_paint(world, &view, full, 4 * (size_t)part.width);
    if (ok) shrink_to_fill(full, (area){0, 0, part.width, part.height}, pixels, size);
    free(full);
    return ok;
}
