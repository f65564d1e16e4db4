#include "sandbox/stroke.h"

#include "sandbox/autosave.h"
#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"
#include "sandbox/tools.h"

// A click may miss by the larger of these, and a drag goes further than both.
enum { MISS_CELLS = 5, MISS_POINTS = 12, DRAG_CELLS = 4, DRAG_POINTS = 8 };

static void call(sandbox *box, void (*function)(sandbox *box)) {
    if (function && !box->classic.fire) function(box);
}

static void draw_fuel(sandbox *box) {
    const stroke *s = &box->stroke;
    if (box->classic.fire)
        draw_fire_fuel(box, brush_shape(s->last, s->at, box->radius), s->tool != TOOL_ERASE);
}

void stroke_begin(sandbox *box, tool_id id) {
    stroke_end(box);
    stroke *s = &box->stroke;
    ash_error error;
    s->before = undo_step_take(box->level, &error);
    if (!s->before.level) {
        show_error(box, "%s", error.message);
        return;
    }
    s->active = box->has_tried_tool = true;
    s->changed = s->has_ticked = false;
    s->tool = id;
    s->material = id == TOOL_ERASE ? ASH_AIR : box->material;
    s->makes_body = box->as_body && box->phases[s->material] == ASH_SOLID;
    s->start = s->last = s->at = s->at_last_tick = cell_under_pointer(box);
    s->began = NAN;
    s->held = 0;
    s->path_length = 0;
    classic_fire_keep_fuel(box);
    draw_fuel(box);
    call(box, TOOLS[id].press);
    box->news |= NEW_VIEW;
}

void stroke_move(sandbox *box) {
    stroke *s = &box->stroke;
    const cell at = cell_under_pointer(box);
    if (!s->active || same_cell(at, s->at)) return;
    s->last = s->at;
    s->at = at;
    draw_fuel(box);
    call(box, TOOLS[s->tool].drag);
    box->news |= NEW_VIEW;
}

void stroke_tick(sandbox *box) {
    stroke *s = &box->stroke;
    if (!s->active) return;
    stroke_move(box); // The camera may have moved under the pointer.
    call(box, TOOLS[s->tool].hold);
    s->at_last_tick = s->at;
    s->has_ticked = true;
}

bool stroke_is_click(const sandbox *box) {
    const double cells = distance(middle_of(box->stroke.start), middle_of(box->stroke.at));
    return cells < fmax(DRAG_CELLS, DRAG_POINTS / camera_scale(&box->camera));
}

ash_shape stroke_click_shape(const sandbox *box) {
    const double miss = fmax(MISS_CELLS, MISS_POINTS / camera_scale(&box->camera));
    return ash_circle(box->stroke.start.x, box->stroke.start.y, (int)ceil(miss));
}

bool stroke_is_brief(const sandbox *box) {
    return !(box->clock.now >= box->stroke.began + BRIEF_STROKE_MS);
}

void stroke_finish(sandbox *box) {
    stroke *s = &box->stroke;
    if (!s->active) return;
    s->active = false;
    box->news |= NEW_VIEW;
    if (!s->changed) {
        undo_step_free(&s->before);
        return;
    }
    history_add(&box->history, s->before);
    s->before = (undo_step){0};
    box->has_drawn = true;
    mark_edited(box);
}

void stroke_end(sandbox *box) {
    if (box->stroke.active) call(box, TOOLS[box->stroke.tool].release);
    stroke_finish(box);
}

void stroke_cancel(sandbox *box) {
    stroke *s = &box->stroke;
    if (!s->active) return;
    ash_error error;
    if (s->changed && ash_world_restore(box->world, s->before.snapshot, &error) != ASH_OK)
        show_error(box, "%s", error.message);
    classic_fire_restore_fuel(box);
    s->active = false;
    undo_step_free(&s->before);
    box->news |= NEW_VIEW;
}

bool push_undo_step(sandbox *box) {
    stroke_end(box);
    ash_error error;
    const undo_step present = undo_step_take(box->level, &error);
    if (!present.level) return show_error(box, "%s", error.message);
    history_add(&box->history, present);
    return true;
}
