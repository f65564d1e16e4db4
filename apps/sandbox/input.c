#include "sandbox/input.h"

#include "sandbox/state.h"
#include "sandbox/stroke.h"
#include "sandbox/tools.h"

#include <stdlib.h>

enum { CLICK_POINTS = 4, RESTING_POINTS = 16 };

static void pan(sandbox *box, point by) {
    camera_pan(&box->camera, by);
    box->character.is_tracked = false;
}

static const float ZOOM_PER_NOTCH = 1.2f;

static point clamp_point(double x, double y) {
    return (point){clamp(x, -1e6, 1e6), clamp(y, -1e6, 1e6)};
}

static void press(sandbox *box) {
    input *in = &box->input;
    in->pressed_at = in->at;
    in->panning = in->buttons & SANDBOX_MIDDLE || in->modifiers & SANDBOX_CONTROL;
    if (in->panning) return;
    const tool_id left_tool = in->modifiers & SANDBOX_ALT ? TOOL_PICKER : box->tool;
    stroke_begin(box, in->buttons & SANDBOX_RIGHT ? TOOL_ERASE : left_tool);
}

void sandbox_pointer(sandbox *box, double x, double y, int buttons, int modifiers) {
    input *in = &box->input;
    const point at = clamp_point(x, y);
    if (in->panning) pan(box, (point){at.x - in->at.x, at.y - in->at.y});
    if (box->stroke.active && modifiers != in->modifiers) box->news |= NEW_VIEW;
    in->at = at;
    in->over = true;
    in->modifiers = modifiers;
    box->news |= box->selection.is_pasting ? NEW_VIEW : SANDBOX_NEW_STATUS;
    stroke_move(box);

    buttons &= SANDBOX_LEFT | SANDBOX_RIGHT | SANDBOX_MIDDLE;
    const int before = in->buttons;
    if (buttons == before) return;
    if (before == SANDBOX_MIDDLE && distance(at, in->pressed_at) < CLICK_POINTS) pick_material(box);
    stroke_end(box);
    in->panning = false;
    in->buttons = buttons;
    if (buttons & ~before) press(box);
}

void sandbox_pointer_leave(sandbox *box) {
    box->input.over = box->input.buttons != 0;
    box->news |= box->selection.is_pasting ? NEW_VIEW : SANDBOX_NEW_STATUS;
}

static point between(const touch_point *two) {
    return (point){(two[0].at.x + two[1].at.x) / 2, (two[0].at.y + two[1].at.y) / 2};
}

static void move_finger(sandbox *box, touch_point *moved, point to) {
    input *in = &box->input;
    const point middle = between(in->fingers);
    const double spread = distance(in->fingers[0].at, in->fingers[1].at);
    moved->at = to;
    if (in->finger_count == 1) {
        in->at = to;
        in->has_strayed |= distance(to, in->pressed_at) >= RESTING_POINTS;
        stroke_move(box);
        return;
    }
    const point now = between(in->fingers);
    if (spread > 1)
        camera_zoom(&box->camera, middle, distance(in->fingers[0].at, in->fingers[1].at) / spread);
    pan(box, (point){now.x - middle.x, now.y - middle.y});
}

// Two fingers never land together, so the second takes back what the first has just drawn. A longer
// stroke is kept, unless the finger only rested there and has poured nothing yet.
static void add_finger(sandbox *box, touch_point added) {
    input *in = &box->input;
    in->fingers[in->finger_count++] = added;
    in->over = in->finger_count == 1;
    in->has_touched = true;
    const bool has_poured = box->stroke.changed && box->stroke.has_ticked;
    if (in->finger_count == 1) {
        in->at = in->pressed_at = added.at;
        in->modifiers = 0;
        in->has_strayed = false;
        stroke_begin(box, box->tool);
    } else if (stroke_is_brief(box) || !(in->has_strayed || has_poured)) {
        stroke_cancel(box);
    } else {
        stroke_end(box);
    }
}

void sandbox_touch(sandbox *box, int finger, double x, double y, bool down) {
    input *in = &box->input;
    touch_point *known = NULL;
    for (int i = 0; i < in->finger_count; i++)
        if (in->fingers[i].finger == finger) known = &in->fingers[i];
    box->news |= SANDBOX_NEW_STATUS;
    if (known) move_finger(box, known, clamp_point(x, y));
    if (known && !down) {
        stroke_end(box);
        *known = in->fingers[--in->finger_count];
        in->over = false;
    } else if (!known && down && in->finger_count < MAX_FINGERS) {
        add_finger(box, (touch_point){finger, clamp_point(x, y)});
    }
}

void sandbox_pinch(sandbox *box, double x, double y, double factor) {
    if (!(factor > 0)) return;
    camera_zoom(&box->camera, clamp_point(x, y), factor);
    box->news |= SANDBOX_NEW_STATUS;
}

void sandbox_wheel(sandbox *box, double dx, double dy, int modifiers) {
    input *in = &box->input;
    if (!isfinite(dx) || !isfinite(dy)) return;
    // A trackpad's swipe is never quite straight, so only the stronger axis counts.
    const bool sideways = fabs(dx) > fabs(dy);
    const double notches = clamp(sideways ? dx : -dy, -20, 20);
    if (sideways || modifiers & SANDBOX_CONTROL) {
        sandbox_pinch(box, in->at.x, in->at.y, powf(ZOOM_PER_NOTCH, (float)notches));
        return;
    }
    in->wheel += notches;
    const int steps = (int)in->wheel;
    in->wheel -= steps;
    for (int i = 0; i < abs(steps); i++)
        sandbox_do(box, steps > 0 ? SANDBOX_DO_LARGER : SANDBOX_DO_SMALLER);
}

void sandbox_release_input(sandbox *box) {
    stroke_end(box);
    box->input = (input){.at = box->input.at, .has_touched = box->input.has_touched};
    box->news |= SANDBOX_NEW_STATUS;
}
