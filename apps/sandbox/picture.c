// The picture of the cells in view. Only what has changed is painted, and shells upload only that.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REGIONS = 16 }; // Each has a margin of light to work out, so more would cost more.

static ash_view view_of(const ash_world *world, area part) {
    ash_view view = ash_default_view(world);
    view.x = part.x;
    view.y = part.y;
    view.width = part.width;
    view.height = part.height;
    return view;
}

static ash_view player_view(const sandbox *box, area part, int scale) {
    ash_view view = view_of(box->world, part);
    view.scale = scale;
    view.thermal = box->thermal;
    return view;
}

bool paint_stage(sandbox *box, area part, int scale, uint8_t *pixels, size_t stride) {
    if (box->burner.fire) return !ash_fire_paint(box->burner.fire, ASH_FIRE_OPAQUE, pixels, stride);
    const ash_view view = player_view(box, part, scale);
    const ash_status status = ash_world_paint(box->world, &view, pixels, stride);
    return !status || complain(box, "The world cannot be painted: %s.", ash_status_text(status));
}

// Each pixel is the mean of the cells that it covers.
static void shrink_to_fill(const uint8_t *from, area whole, uint8_t *to, area size) {
    const double step = fmin((double)whole.width / size.width, (double)whole.height / size.height);
    const point corner = {(whole.width - size.width * step) / 2,
                          (whole.height - size.height * step) / 2};
    EACH_CELL(p, size) {
        const point at = {corner.x + p.x * step, corner.y + p.y * step};
        const cell last = cell_of((point){at.x + fmax(step - 0.5, 0), at.y + fmax(step - 0.5, 0)});
        const area part = area_shared(area_between(cell_of(at), last, 0), whole);
        size_t sums[4] = {0};
        EACH_CELL(c, part) {
            for (int i = 0; i < 4; i++) sums[i] += from[area_index(whole, c) * 4 + (size_t)i];
        }
        for (int i = 0; i < 4; i++)
            *to++ = (uint8_t)(sums[i] / (area_size(part) ? area_size(part) : 1));
    }
}

bool paint_thumbnail(ash_world *world, area part, uint8_t *pixels, area size) {
    const ash_view view = view_of(world, part);
    uint8_t *full = malloc(4 * area_size(part));
    const bool ok = full && !ash_world_paint(world, &view, full, 4 * (size_t)part.width);
    if (ok) shrink_to_fill(full, (area){0, 0, part.width, part.height}, pixels, size);
    free(full);
    return ok;
}

static void repaint(sandbox *box, area part) {
    stage_picture *p = &box->picture;
    if (!area_size(part)) return;
    uint8_t *const corner = p->pixels + 4 * area_index(p->view, (cell){part.x, part.y});
    if (!paint_stage(box, part, 1, corner, 4 * (size_t)p->view.width)) p->stale = p->view;
    p->changed = area_joined(p->changed, part);
}

static void repaint_world(sandbox *box) {
    stage_picture *p = &box->picture;
    const ash_view view = player_view(box, p->view, 1);
    const area stale = area_shared(p->stale, p->view);
    ash_region regions[MOST_REGIONS];
    const int count = ash_world_take_changes(box->world, &view, regions, MOST_REGIONS);
    p->stale = (area){0};
    repaint(box, stale);
    for (int i = 0; i < count; i++) {
        const area part = {regions[i].x, regions[i].y, regions[i].width, regions[i].height};
        if (area_size(area_shared(part, stale)) < area_size(part)) repaint(box, part);
    }
    const area draft = paint_draft(box);
    p->stale = area_joined(p->stale, draft);
    p->changed = area_joined(p->changed, draft);
}

static bool make_room(sandbox *box, area view) {
    stage_picture *p = &box->picture;
    if (area_size(view) <= p->capacity) return true;
    uint8_t *const pixels = allocate(box, area_size(view), 4);
    if (!pixels) return false;
    free(p->pixels);
    p->pixels = pixels;
    p->capacity = area_size(view);
    return true;
}

void update_picture(sandbox *box) {
    stage_picture *p = &box->picture;
    const area view = camera_view(&box->camera);
    if (memcmp(&view, &p->view, sizeof view) != 0) box->news |= NEW_VIEW;
    p->changed = (area){0};
    if (box->news & SANDBOX_NEW_PICTURE && make_room(box, view)) {
        const double started = stopwatch_ms();
        p->view = view;
        if (box->burner.fire) {
            repaint(box, view);
        } else {
            repaint_world(box);
        }
        note_time(&box->clock.paint_ms, stopwatch_ms() - started);
    }
    if (!area_size(p->changed)) box->news &= ~SANDBOX_NEW_PICTURE;
}
