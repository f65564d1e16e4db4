#include "sandbox/stroke.h"

#include "sandbox/autosave.h"
#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"
#include "sandbox/tools.h"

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
    s->active = true;
    s->changed = false;
    s->tool = id;
    s->material = id == TOOL_ERASE ? ASH_AIR : box->material;
    s->makes_body = box->as_body && box->phases[s->material] == ASH_SOLID;
    s->start = s->last = s->at = s->at_last_tick = cell_under_pointer(box);
    s->began = NAN;
    s->held = 0;
    s->path_length = 0;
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
