// Contacts between two bodies that are whole rectangles, by their separating axis. Their corners
// are rounded as a corner cell's disc is, so that one slides over the seam between two others.
#include "bodies/contacts.h"
#include "bodies/scratch.h"

// Boxes that pass each other faster than this may meet on other sides than those that face now.
static const double FASTEST = 3;

// The first box keeps the choice of axis unless the second's is better by this much.
static const double PREFERENCE = 0.02;

// Without its rounded rim, which is half a cell thick.
typedef struct box {
    ash_point middle, axes[2];
    double halves[2];
} box;

typedef struct side {
    double gap;
    int axis;
    ash_point normal;
} side;

static box box_of(const ash_rigid *body, ash_transform frame) {
    const ash_bounds cells = body->derived.box;
    const ash_point middle = {(cells.left + cells.right + 1) * 0.5,
                              (cells.top + cells.bottom + 1) * 0.5};
    return (box){frame_apply(frame, middle),
                 {frame.turn, {-frame.turn.y, frame.turn.x}},
                 {(cells.right - cells.left) * 0.5, (cells.bottom - cells.top) * 0.5}};
}

// The side of one box that the other is furthest beyond.
static side facing_side(const box *own, const box *other) {
    const ash_point way = minus(other->middle, own->middle);
    const double c = fabs(dot(own->axes[0], other->axes[0]));
    const double s = fabs(dot(own->axes[0], other->axes[1]));
    const double along[2] = {dot(way, own->axes[0]), dot(way, own->axes[1])};
    const double gaps[2] = {
        fabs(along[0]) - own->halves[0] - c * other->halves[0] - s * other->halves[1],
        fabs(along[1]) - own->halves[1] - s * other->halves[0] - c * other->halves[1]};
    const int axis = gaps[1] > gaps[0];
    return (side){gaps[axis] - 1, axis, times(own->axes[axis], copysign(1, along[axis]))};
}

// `normal` points from the reference box to the incident one, on whose core `at` is.
static void add(ash_collider *collider, bool a_is_reference, ash_point at, ash_point normal,
                double gap, int end) {
    const ash_point on_incident = minus(at, times(normal, 0.5));
    const ash_point on_reference = minus(on_incident, times(normal, gap));
    const ash_contact contact = {.on_a = a_is_reference ? on_reference : on_incident,
                                 .on_b = a_is_reference ? on_incident : on_reference,
                                 .normal = a_is_reference ? times(normal, -1) : normal,
                                 .gap = gap,
                                 .feature = FEATURE_BOXES + (uint64_t)(end ^ a_is_reference),
                                 .x = -1,
                                 .y = -1};
    COLLIDER_PUSH(collider, &collider->contacts, contact);
}

// Two corners that pass each other with room to spare make no contact.
static void add_corners(ash_collider *collider, bool a_is_reference, ash_point corner, ash_point at,
                        ash_point path) {
    const ash_point way = minus(at, corner);
    const double distance = length_of(way), far = dot(path, path);
    const double nearest = far > 0 ? clamp_real(-dot(way, path) / far, 0, 1) : 0;
    if (distance > 1.05 && length_of(plus(way, times(path, nearest))) > 0.95) return;
    if (distance > 0) add(collider, a_is_reference, at, times(way, 1 / distance), distance - 1, 0);
}

// Cuts the incident box's nearest side to the width of the reference side.
static void clip(ash_collider *collider, bool a_is_reference, const box *reference,
                 const box *incident, side face, double reach, ash_point path) {
    const ash_point normal = face.normal, tangent = {-normal.y, normal.x};
    const ash_point base = plus(reference->middle, times(normal, reference->halves[face.axis]));
    const double width = reference->halves[!face.axis];
    const int axis = fabs(dot(incident->axes[1], normal)) > fabs(dot(incident->axes[0], normal));
    const double depth = copysign(incident->halves[axis], -dot(incident->axes[axis], normal));
    const ash_point middle = plus(incident->middle, times(incident->axes[axis], depth));
    const double slant = dot(incident->axes[!axis], tangent);
    const ash_point step = times(incident->axes[!axis], 1 / slant); // A cell along the tangent.
    const double offset = dot(minus(middle, base), tangent);
    const double half = incident->halves[!axis] * fabs(slant);
    const double ends[2] = {max_real(offset - half, -width), min_real(offset + half, width)};
    if (ends[0] > ends[1]) {
        add_corners(collider, a_is_reference, plus(base, times(tangent, copysign(width, offset))),
                    minus(middle, times(step, copysign(half, offset))), path);
        return;
    }
    for (int end = 0; end < 2; end++) {
        const ash_point at = plus(middle, times(step, ends[end] - offset));
        const double gap = dot(minus(at, base), normal) - 1;
        if (gap < reach + CONTACT_NEAR) add(collider, a_is_reference, at, normal, gap, end);
    }
}

bool ash_collide_boxes(ash_collider *collider) {
    const ash_rigid *slots = collider->bodies->slots.items;
    if (collider->b == GROUND || !collider->first) return false;
    const ash_rigid *a = &slots[collider->a], *b = &slots[collider->b];
    if (a->derived.outline != OUTLINE_BOX || b->derived.outline != OUTLINE_BOX) return false;
    const ash_body_sim *sim_a = &collider->bodies->scratch->sims.items[collider->a];
    const ash_body_sim *sim_b = &collider->bodies->scratch->sims.items[collider->b];
    const box box_a = box_of(a, sim_a->now), box_b = box_of(b, sim_b->now);
    const side side_a = facing_side(&box_a, &box_b), side_b = facing_side(&box_b, &box_a);
    // Either may be stopped by something else, while the other goes on.
    const double gap = max_real(side_a.gap, side_b.gap);
    const double reach = CONTACT_NEAR + sim_a->travel + sim_b->travel;
    if (gap > reach) return true;
    const ash_point path = minus(b->state.motion.at, a->state.motion.at);
    if (dot(path, path) > FASTEST * FASTEST && gap > 0) return false;
    if (side_b.gap > side_a.gap + PREFERENCE) {
        clip(collider, false, &box_b, &box_a, side_b, reach, times(path, -1));
    } else {
        clip(collider, true, &box_a, &box_b, side_a, reach, path);
    }
    return true;
}
