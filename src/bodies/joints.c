// What all kinds of joint share. Each end is fixed to a cell, and lasts as long as that cell does.
#include "bodies/joints.h"
#include "base/error.h"
#include "bodies/body.h"

#include <stdlib.h>
#include <string.h>

static const ash_joint_class *const CLASSES[JOINT_KIND_COUNT] = {
    [JOINT_HINGE] = &ash_hinge_class,
    [JOINT_ROPE] = &ash_rope_class,
};

const ash_joint_class *ash_joint_class_of(ash_joint_kind kind) {
    return CLASSES[kind];
}

ash_joint_kind ash_joint_kind_made_by(ash_command_kind command) {
    ash_joint_kind kind = 0;
    while (kind < JOINT_KIND_COUNT && CLASSES[kind]->command != command) kind++;
    return kind;
}

static ash_joint_end end_on_body(const ash_bodies *bodies, const ash_rigid *body, ash_point place) {
    ash_joint_end end = {body_handle(bodies, body), frame_undo(body_frame(body), place), 0, 0};
    const ash_field field = body_field(body);
    double least = INFINITY;
    for (int y = 0; y < field.height; y++) {
        for (int x = 0; x < field.width; x++) {
            const ash_point way = minus(middle_of(x, y), end.at);
            if (dot(way, way) >= least || !field_has(&field, x, y)) continue;
            least = dot(way, way);
            end.x = x;
            end.y = y;
        }
    }
    return end;
}

// A place on the side of a cell of terrain is fixed to that cell.
static ash_joint_end end_on_world(const ash_bodies *bodies, ash_point place) {
    for (int i = 0; i < 4; i++) {
        const int x = floor_int(place.x - (i & 1) * 0.01), y = floor_int(place.y - (i >> 1) * 0.01);
        if (grid_contains(bodies->env->grid, x, y) &&
            grid_rank_or_edge(bodies->env->grid, x, y) > RANK_BODY)
            return (ash_joint_end){0, place, x, y};
    }
    return (ash_joint_end){0, place, -1, -1};
}

static void wake_ends(const ash_bodies *bodies, const ash_joint_state *joint) {
    for (int i = 0; i < 2; i++) {
        ash_rigid *const body = ash_bodies_find(bodies, joint->ends[i].body);
        if (body) body_wake(body);
    }
}

ash_status ash_joint_make(ash_bodies *bodies, ash_joint_kind kind, const ash_body_order *order,
                          const ash_rigid *body, const ash_rigid *other, uint64_t *made,
                          ash_error *error) {
    if (body == other)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a joint needs two different ends");
    if (bodies->joints.count == ASH_MAX_JOINTS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world holds at most %d joints", ASH_MAX_JOINTS);
    if (!RESERVE(bodies, &bodies->joints, 1)) return ash_fail_memory(error);
    ash_joint_state *const joint = &bodies->joints.items[bodies->joints.count++];
    *joint = (ash_joint_state){.handle = ++bodies->last_joint, .kind = (uint8_t)kind};
    const ash_point second = CLASSES[kind]->init(joint, order);
    joint->ends[0] = end_on_body(bodies, body, (ash_point){order->x, order->y});
    joint->ends[1] = other ? end_on_body(bodies, other, second) : end_on_world(bodies, second);
    wake_ends(bodies, joint);
    *made = joint->handle;
    return ASH_OK;
}

void ash_joint_remove(ash_bodies *bodies, ash_joint_state *joint) {
    wake_ends(bodies, joint);
    const ash_joint_state *end = bodies->joints.items + bodies->joints.count--;
    memmove(joint, joint + 1, (size_t)(end - joint - 1) * sizeof *joint);
}

void ash_joint_hand_over(const ash_bodies *bodies, ash_joint_end *end, const ash_rigid *to,
                         ash_bounds box) {
    *end = (ash_joint_end){body_handle(bodies, to), minus(end->at, (ash_point){box.left, box.top}),
                           end->x - box.left, end->y - box.top};
}

static int by_handle(const void *handle, const void *joint) {
    const ash_joint x = *(const ash_joint *)handle, y = ((const ash_joint_state *)joint)->handle;
    return (x > y) - (x < y);
}

ash_joint_state *ash_bodies_joint(const ash_bodies *bodies, ash_joint handle) {
    if (!bodies->joints.count) return NULL;
    return bsearch(&handle, bodies->joints.items, bodies->joints.count, sizeof(ash_joint_state),
                   by_handle);
}

ash_point ash_joint_end_place(const ash_bodies *bodies, const ash_joint_end *end) {
    const ash_rigid *body = ash_bodies_find(bodies, end->body);
    return body ? frame_apply(body_frame(body), end->at) : end->at;
}

static bool holds(const ash_bodies *bodies, const ash_joint_end *end) {
    if (!end->body)
        return end->x < 0 || grid_rank_or_edge(bodies->env->grid, end->x, end->y) > RANK_BODY;
    const ash_rigid *body = ash_bodies_find(bodies, end->body);
    return body && cell_has_matter(body->cells[end->y * body->state.width + end->x]);
}

static void emit_break(ash_bodies *bodies, const ash_joint_state *joint) {
    const ash_rigid *body = ash_bodies_find(bodies, joint->ends[0].body);
    const ash_point where = ash_joint_end_place(bodies, &joint->ends[body ? 0 : 1]);
    PUSH(bodies, bodies->env->events,
         (ash_event){.kind = ASH_EVENT_JOINT_BROKE,
                     .subject = joint->handle,
                     .other = joint->ends[0].body,
                     .user = body ? body->state.traits.user : 0,
                     .x = (float)where.x,
                     .y = (float)where.y});
}

void ash_joints_check(ash_bodies *bodies) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies->joints.count; i++) {
        const ash_joint_state *joint = &bodies->joints.items[i];
        if (holds(bodies, &joint->ends[0]) && holds(bodies, &joint->ends[1])) {
            bodies->joints.items[kept++] = *joint;
        } else {
            wake_ends(bodies, joint);
            emit_break(bodies, joint);
        }
    }
    bodies->joints.count = kept;
}
