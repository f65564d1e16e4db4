// A rope that is made of cells. It is a chain of thin bodies, and so collides, burns and is cut as
// any body is.
#include "base/error.h"
#include "bodies/body.h"
#include "bodies/joints.h"
#include "bodies/picture.h"

#include <string.h>

enum { LONGEST_LINK = 6 };

// Newton's method from the nearest quarter turn, since the library's atan2 differs between
// platforms.
static double angle_of(ash_point way) {
    double angle = fabs(way.x) >= fabs(way.y) ? (way.x < 0) * PI : copysign(PI / 2, way.y);
    for (int i = 0; i < 4; i++) angle += cross(turn_of(angle), way) / length_of(way);
    return wrapped_angle(angle);
}

static ash_rigid *add_link(ash_bodies *bodies, ash_material material, ash_point from, ash_point to,
                           int cells) {
    ash_rigid *const link = ash_body_add(bodies, cells, 1, false);
    if (!link) return NULL;
    ash_rng rng = {random_mix(bodies->env->key, (uint64_t)body_slot(bodies, link))};
    for (int i = 0; i < cells; i++) {
        link->cells[i] = cell_make(bodies->env->materials, material, &rng);
        link->cells[i].plane[PLANE_RANK] = RANK_BODY;
    }
    ash_body_measure(bodies, link);
    memcpy(link->state.name, "rope", sizeof "rope");
    link->state.traits = DEFAULT_TRAITS;
    link->state.pose = (ash_pose){times(plus(from, to), 0.5), angle_of(minus(to, from))};
    link->state.rest = body_frame(link);
    ash_body_draw(bodies, link);
    return link;
}

// `other` is 0 for the world.
static void tie(ash_bodies *bodies, const ash_body_order *rope, ash_body body, ash_body other,
                ash_point place) {
    const ash_body_order order = {.x = (float)place.x,
                                  .y = (float)place.y,
                                  .joint_traits.strength = rope->joint_traits.strength};
    uint64_t made = 0;
    ash_joint_make(bodies, ASH_JOINT_HINGE, &order, ash_bodies_find(bodies, body),
                   ash_bodies_find(bodies, other), &made, NULL);
}

ash_status ash_cord_make(ash_bodies *bodies, const ash_command *command, ash_body body,
                         ash_body other, uint64_t *made, ash_error *error) {
    const ash_body_order *order = &command->body;
    const ash_point start = {order->x, order->y};
    const ash_point way = minus((ash_point){order->other_x, order->other_y}, start);
    const double distance = length_of(way), length = order->length > 0 ? order->length : distance;
    if (body == other)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a joint needs two different ends");
    if (length < 2 || length < distance - 1 || length > ASH_MAX_WORLD_SIDE)
        return ash_fail(
            error, ASH_ERROR_ARGUMENT,
            "a rope with a material must reach from end to end, and be from 2 to %d cells long",
            ASH_MAX_WORLD_SIDE);
    const int links = 2 * (int)ceil(length / (2 * LONGEST_LINK));
    if (bodies->count + links > ASH_MAX_BODIES ||
        bodies->joints.count + (size_t)links >= ASH_MAX_JOINTS)
        return ash_fail(error, ASH_ERROR_LIMIT, "the world has no room for a rope of %d links",
                        links);
    if (!RESERVE(bodies, &bodies->joints, links + 1)) return ash_fail_memory(error);

    // Slack is folded into a zigzag, which stays near the line between the ends.
    const ash_point along = distance > 0 ? times(way, 1 / distance) : (ash_point){1, 0};
    const double fold = sqrt(max_real(length * length - distance * distance, 0)) / links;
    const ash_point aside = times((ash_point){-along.y, along.x}, copysign(fold, along.x));
    ash_point from = start;
    *made = bodies->last_joint + 1;
    for (int i = 1; i <= links; i++) {
        const ash_point to = plus(plus(start, times(way, (double)i / links)), times(aside, i % 2));
        const ash_rigid *link =
            add_link(bodies, command->material, from, to, (int)ceil(length / links));
        // Memory has run out, which the next step reports.
        if (!link) return ASH_OK;
        tie(bodies, order, body, body_handle(bodies, link), from);
        body = body_handle(bodies, link);
        from = to;
    }
    tie(bodies, order, body, other, from);
    return ASH_OK;
}
