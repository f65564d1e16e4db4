#include "sandbox/picture.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/paint.h"
#include "sandbox/state.h"
#include "sandbox/stopwatch.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REGIONS = 16 }; // Each region relights a margin around it, so many small ones cost more.

static void repaint(sandbox *box, area part) {
    stage_picture *p = &box->picture;
    if (!area_size(part)) return;
    uint8_t *const corner = p->pixels + 4 * area_index(p->view, (cell){part.x, part.y});
    if (!paint_stage(box, part, 1, corner, 4 * (size_t)p->view.width)) p->stale = p->view;
    p->changed = area_union(p->changed, part);
}

static void repaint_world(sandbox *box) {
    stage_picture *p = &box->picture;
    const ash_view view = player_view(box, p->view, 1);
    const area stale = area_intersection(p->stale, p->view);
    ash_region regions[MAX_REGIONS];
    const int count = ash_world_take_changes(box->world, &view, regions, MAX_REGIONS);
    p->stale = (area){0};
    repaint(box, stale);
    for (int i = 0; i < count; i++) {
        const area part = {regions[i].x, regions[i].y, regions[i].width, regions[i].height};
        if (area_size(area_intersection(part, stale)) < area_size(part)) repaint(box, part);
    }
    const area preview = area_union(paint_stroke_preview(box), paint_selection_preview(box));
    p->stale = area_union(p->stale, preview);
    p->changed = area_union(p->changed, preview);
}

// A fire can only be painted whole, so the rows in view are then moved to the buffer's start.
static void repaint_fire(sandbox *box, area whole) {
    stage_picture *p = &box->picture;
    const size_t row_size = 4 * (size_t)p->view.width;
    paint_stage(box, whole, 1, p->pixels, 4 * (size_t)whole.width);
    for (int row = 0; row < p->view.height; row++)
        memmove(p->pixels + (size_t)row * row_size,
                p->pixels + 4 * area_index(whole, (cell){p->view.x, p->view.y + row}), row_size);
    p->changed = p->view;
}

static bool reserve_pixels(sandbox *box, area view) {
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
    const area painted = box->classic.fire ? classic_fire_area(&box->classic) : view;
    if (memcmp(&view, &p->view, sizeof view) != 0) box->news |= NEW_VIEW;
    p->changed = (area){0};
    if (box->news & SANDBOX_NEW_PICTURE && reserve_pixels(box, painted)) {
        const double started = stopwatch_ms();
        p->view = view;
        if (box->classic.fire) {
            repaint_fire(box, painted);
        } else {
            repaint_world(box);
        }
        add_time_sample(&box->clock.paint_ms, stopwatch_ms() - started);
    }
    if (!area_size(p->changed)) box->news &= ~SANDBOX_NEW_PICTURE;
}
