#include "sandbox/joints.h"

#include "sandbox/grab.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

enum { HINGE, MOTOR, WELD, ROPE, SPRING };
enum { WIDEST_COVER = 16 }; // Cells from a pin to where the body behind it shows.
enum { AXLE_MARGIN = 6 };   // Cells that a pin may be outside of that body.

static const float MOTOR_SPEED = 0.1F;

const list_item JOINT_OPTIONS[JOINT_OPTION_COUNT] = {
    [HINGE] = {"hinge", "Hinge", NULL,
               "Click a body to pin it to the one behind it, or else to the background."},
    [MOTOR] = {"motor", "Motor", NULL, "A hinge that turns its body. Click it to reverse it."},
    [WELD] = {"weld", "Weld", NULL, "Drag from one body to another to make them one."},
    [ROPE] = {"rope", "Rope", NULL, "Drag between a body and any other place."},
    [SPRING] = {"spring", "Spring", NULL, "Drag between a body and any other place."},
};

static const ash_joint_kind KINDS[JOINT_OPTION_COUNT] = {
    ASH_JOINT_HINGE, ASH_JOINT_HINGE, ASH_JOINT_WELD, ASH_JOINT_ROPE, ASH_JOINT_SPRING};

int list_joints(const sandbox *box, ash_joint joints[MAX_LISTED_JOINTS]) {
    return min_int(ash_world_joints(box->world, joints, MAX_LISTED_JOINTS), MAX_LISTED_JOINTS);
}

// A click on a joint removes it, but first reverses a motor that turns clockwise.
static bool change_clicked_joint(sandbox *box) {
    const ash_shape near = stroke_click_shape(box);
    ash_joint joints[MAX_LISTED_JOINTS];
    for (int i = list_joints(box, joints); i-- > 0;) {
        ash_joint_info j = ash_joint_get(box->world, joints[i]);
        if (!shape_contains(&near, cell_of((point){j.x, j.y})) &&
            !shape_contains(&near, cell_of((point){j.other_x, j.other_y})))
            continue;
        j.traits.motor = -j.traits.motor;
        const bool reverses = j.traits.has_motor && j.traits.motor < 0;
        box->stroke.changed = ASH_OK == (reverses ? ash_joint_tune(box->world, j.handle, j.traits)
                                                  : ash_joint_destroy(box->world, j.handle));
        show_message(box, "%s", reverses ? "Reversed. Another click removes it." : "Removed.");
        return true;
    }
    return false;
}

// The nearest other body whose bounding box holds a place, as a cart's does its wheel's axle.
static ash_body body_behind(const sandbox *box, ash_body front, cell at) {
    for (int margin = 1; margin <= WIDEST_COVER; margin++) {
        const area around = area_between(at, at, margin);
        EACH_CELL(c, around) {
            const ash_body body = ash_body_at(box->world, c.x, c.y);
            if (!body || body == front) continue;
            const ash_body_info b = ash_body_get(box->world, body);
            if (area_contains(area_between((cell){b.left, b.top},
                                           (cell){b.left + b.width - 1, b.top + b.height - 1},
                                           AXLE_MARGIN),
                              at))
                return body;
        }
    }
    return 0;
}

// A wheel that is pinned near its center is pinned at it, so that it does not wobble.
static point pin_place(const sandbox *box, ash_body body) {
    const ash_body_info b = ash_body_get(box->world, body);
    const point center = {b.x, b.y}, at = middle_of(box->stroke.start);
    return distance(center, at) <= fmin(min_int(b.width, b.height) / 3.0, 4) ? center : at;
}

void joint_release(sandbox *box) {
    const stroke *s = &box->stroke;
    const int option = box->options[TOOL_JOINT];
    const bool is_click = stroke_is_click(box), has_two_ends = option >= ROPE;
    if (is_click && change_clicked_joint(box)) return;
    ash_body body = body_near(box, s->start);
    ash_body other = is_click ? body_behind(box, body, s->start) : body_near(box, s->at);
    point at = has_two_ends ? middle_of(s->start) : pin_place(box, body), end = middle_of(s->at);
    if (!body && !is_click) {
        body = other, other = 0;
        at = end, end = middle_of(s->start);
    }
    if (!body) {
        show_message(box, "Joints hold bodies. Turn on “As a body”, and draw a solid.");
        return;
    }
    if (is_click && has_two_ends) {
        show_message(box, "%s", JOINT_OPTIONS[option].about);
        return;
    }
    ash_joint_def def = ash_default_joint_def(KINDS[option], body, other == body ? 0 : other,
                                              (float)at.x, (float)at.y);
    def.other_x = (float)(has_two_ends ? end.x : at.x);
    def.other_y = (float)(has_two_ends ? end.y : at.y);
    def.traits.has_motor = option == MOTOR;
    def.traits.motor = option == MOTOR ? MOTOR_SPEED : 0;
    ash_error error;
    box->stroke.changed = ash_joint_create(box->world, &def, &error) ||
                          show_error(box, "That cannot be done: %s.", error.message);
}
