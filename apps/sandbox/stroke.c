// A stroke takes a snapshot when it begins, and gives it to the history only if it ends having
// changed something. So a click that does nothing, or that is called off, costs no undo or redo.
#include "sandbox/state.h"

bool apply(sandbox *box, const ash_command *command) {
    ash_error error;
    if (ash_world_apply(box->world, command, &error) != ASH_OK)
        return complain(box, "That cannot be done: %s.", error.message);
    box->stroke.changed = true;
    box->news |= NEW_VIEW;
    return true;
}

static void call(sandbox *box, void (*function)(sandbox *box)) {
    if (function && !box->burner.fire) function(box);
}

static void draw_fuel(sandbox *box) {
    const stroke *s = &box->stroke;
    if (box->burner.fire)
        burner_draw(box, pen_shape(s->last, s->at, box->radius), s->tool != TOOL_ERASE);
}

void stroke_begin(sandbox *box, tool_id id) {
    stroke_end(box);
    stroke *s = &box->stroke;
    ash_error error;
    s->before = moment_take(box->level, &error);
    if (!s->before.level) {
        complain(box, "%s", error.message);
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
        moment_drop(&s->before);
        return;
    }
    history_add(&box->history, s->before);
    s->before = (moment){0};
    box->has_drawn = true;
    note_edit(box);
}

void stroke_end(sandbox *box) {
    if (box->stroke.active) call(box, TOOLS[box->stroke.tool].lift);
    stroke_finish(box);
}

void stroke_cancel(sandbox *box) {
    stroke *s = &box->stroke;
    if (!s->active) return;
    ash_error error;
    if (s->changed && ash_world_restore(box->world, s->before.snapshot, &error) != ASH_OK)
        complain(box, "%s", error.message);
    s->active = false;
    moment_drop(&s->before);
    box->news |= NEW_VIEW;
}
