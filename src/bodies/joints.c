// What all kinds of joint share. Each end is fixed to a cell, and lasts as long as that cell does.
#include "bodies/joints.h"
#include "base/error.h"
#include "bodies/body.h"

#include <string.h>

static const ash_joint_class *const CLASSES[ASH_JOINT_KIND_COUNT] = {
    [ASH_JOINT_HINGE] = &ash_hinge_class,   [ASH_JOINT_ROPE] = &ash_rope_class,
    [ASH_JOINT_WELD] = &ash_weld_class,     [ASH_JOINT_SPRING] = &ash_spring_class,
    [ASH_JOINT_SLIDER] = &ash_slider_class,
};

const ash_joint_class *ash_joint_class_of(ash_joint_kind kind) {
    return CLASSES[kind];
}

ash_joint_kind ash_joint_kind_made_by(ash_command_kind command) {
    ash_joint_kind kind = 0;
    while (kind < ASH_JOINT_KIND_COUNT && CLASSES[kind]->command != command) kind++;
    return kind;
}

static ash_joint_end end_on_body(const ash_bodies *bodies, const ash_rigid *body, ash_point place) {
    ash_joint_end end = {body_handle(bodies, body), frame_undo(body_frame(body), place), 0, 0,
                         false};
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
ash_joint_end ash_joint_end_on_world(const ash_bodies *bodies, ash_point place) {
    for (int i = 0; i < 4; i++) {
        const int x = floor_int(place.x - (i & 1) * 0.01), y = floor_int(place.y - (i >> 1) * 0.01);
        if (grid_contains(bodies->env->grid, x, y) &&
            grid_rank_or_edge(bodies->env->grid, x, y) > RANK_BODY)
            return (ash_joint_end){0, place, x, y, false};
    }
    const bool inside = grid_contains(bodies->env->grid, floor_int(place.x), floor_int(place.y)) &&
                        place.x > 0 && place.y > 0;
    return (ash_joint_end){0, place, -1, -1, bodies->env->endless && !inside};
}

void ash_joint_wake_ends(const ash_bodies *bodies, const ash_joint_state *joint) {
    for (int i = 0; i < 2; i++) {
        ash_rigid *const body = ash_bodies_find(bodies, joint->ends[i].body);
        if (body) body_wake(body);
    }
}

// Only those that have an effect, since a recording keeps no others.
static ash_joint_traits traits_in_use(ash_joint_kind kind, ash_joint_traits given) {
    const ash_joint_class *type = CLASSES[kind];
    const bool motor = type->has_axis && given.has_motor,
               limits = type->has_axis && given.has_limits, terminal = motor && given.has_terminal;
    return (ash_joint_traits){.strength = given.strength,
                              .has_motor = motor,
                              .motor = motor ? given.motor : 0,
                              .motor_force = type->has_axis ? given.motor_force : 0,
                              .has_limits = limits,
                              .lower = limits ? given.lower : 0,
                              .upper = limits ? given.upper : 0,
                              .stiffness = type->springy ? given.stiffness : 0,
                              .damping = type->springy ? given.damping : 0,
                              .has_terminal = terminal,
                              .terminal_x = terminal ? given.terminal_x : 0,
                              .terminal_y = terminal ? given.terminal_y : 0};
}

static ash_status check_traits(ash_joint_kind kind, ash_joint_traits traits, ash_error *error) {
    if (traits.has_terminal && !traits.has_motor && CLASSES[kind]->has_axis)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a joint with a terminal needs a motor");
    traits = traits_in_use(kind, traits);
    if (traits.has_limits && traits.lower > traits.upper)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a joint's lower limit is above its upper one");
    if (traits.has_limits && kind == ASH_JOINT_HINGE && traits.upper - traits.lower > 2 * PI)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "a hinge's limits are in radians, and at most a turn apart");
    return ASH_OK;
}

ash_status ash_joint_set_traits(ash_bodies *bodies, ash_joint_state *joint, ash_joint_traits traits,
                                ash_error *error) {
    if (check_traits(joint->kind, traits, error)) return ASH_ERROR_ARGUMENT;
    traits = traits_in_use(joint->kind, traits);
    if (traits.has_motor != joint->traits.has_motor ||
        traits.has_limits != joint->traits.has_limits)
        memset(joint->impulses, 0, sizeof joint->impulses);
    joint->traits = traits;
    if (CLASSES[joint->kind]->fill_in)
        CLASSES[joint->kind]->fill_in(joint, ash_bodies_find(bodies, joint->ends[0].body),
                                      ash_bodies_find(bodies, joint->ends[1].body));
    ash_joint_wake_ends(bodies, joint);
    return ASH_OK;
}

ash_status ash_joint_make(ash_bodies *bodies, ash_joint_kind kind, const ash_body_order *order,
                          const ash_rigid *body, const ash_rigid *other, uint64_t *made,
                          ash_error *error) {
    if (body == other)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a joint needs two different ends");
    const ash_point first = {order->x, order->y}, end = {order->other_x, order->other_y};
    const double distance = length_of(minus(end, first));
    if (kind == ASH_JOINT_SLIDER && distance == 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "a slider needs two different places on its line");
    if (check_traits(kind, order->joint_traits, error)) return ASH_ERROR_ARGUMENT;
    if (bodies->joints.count == ASH_MAX_JOINTS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world holds at most %d joints", ASH_MAX_JOINTS);
    if (!RESERVE(bodies, &bodies->joints, 1)) return ash_fail_memory(error);
    ash_joint_state *const joint = &bodies->joints.items[bodies->joints.count++];
    *joint = (ash_joint_state){.handle = ++bodies->last_joint, .kind = (uint8_t)kind};
    const double other_angle = other ? other->state.pose.angle : 0;
    const ash_point second = CLASSES[kind]->spans ? end : first;
    joint->angle = body->state.pose.angle - other_angle;
    if (CLASSES[kind]->spans) joint->length = order->length > 0 ? order->length : distance;
    if (kind == ASH_JOINT_SLIDER)
        joint->axis = turned_back(times(minus(end, first), 1 / distance), turn_of(other_angle));
    joint->ends[0] = end_on_body(bodies, body, first);
    joint->ends[1] =
        other ? end_on_body(bodies, other, second) : ash_joint_end_on_world(bodies, second);
    *made = joint->handle;
    return ash_joint_set_traits(bodies, joint, order->joint_traits, error);
}

void ash_joint_remove(ash_bodies *bodies, ash_joint_state *joint) {
    ash_joint_wake_ends(bodies, joint);
    const ash_joint_state *end = bodies->joints.items + bodies->joints.count--;
    memmove(joint, joint + 1, (size_t)(end - joint - 1) * sizeof *joint);
}

void ash_joint_hand_over(const ash_bodies *bodies, ash_joint_end *end, const ash_rigid *to,
                         ash_bounds box) {
    *end = (ash_joint_end){body_handle(bodies, to), minus(end->at, (ash_point){box.left, box.top}),
                           end->x - box.left, end->y - box.top, false};
}

ash_joint_state *ash_bodies_joint(const ash_bodies *bodies, ash_joint handle) {
    return FIND_BY_HANDLE(bodies->joints, handle);
}

ash_point ash_joint_end_place(const ash_bodies *bodies, const ash_joint_end *end) {
    const ash_rigid *body = ash_bodies_find(bodies, end->body);
    return body ? frame_apply(body_frame(body), end->at) : end->at;
}

static bool holds(const ash_bodies *bodies, const ash_joint_end *end) {
    if (!end->body)
        return end->x < 0 || grid_rank_or_edge(bodies->env->grid, end->x, end->y) > RANK_BODY;
    const ash_rigid *body = ash_bodies_find(bodies, end->body);
    return body &&
           (body->packed || cell_has_matter(body->cells[end->y * body->state.width + end->x]));
}

static bool is_overloaded(const ash_joint_state *joint) {
    return joint->traits.strength > 0 && joint->force > joint->traits.strength;
}

static void emit_break(ash_bodies *bodies, const ash_joint_state *joint) {
    const ash_rigid *body = ash_bodies_find(bodies, joint->ends[0].body);
    const ash_point where = ash_joint_end_place(bodies, &joint->ends[body ? 0 : 1]);
    PUSH(bodies, bodies->env->events,
         (ash_event){.kind = ASH_EVENT_JOINT_BROKE,
                     .cause = is_overloaded(joint) ? ASH_CAUSE_BLOW : 0,
                     .amount = is_overloaded(joint) ? (float)joint->force : 0,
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
        if (holds(bodies, &joint->ends[0]) && holds(bodies, &joint->ends[1]) &&
            !is_overloaded(joint)) {
            if (kept != i) bodies->joints.items[kept] = *joint;
            kept++;
        } else {
            ash_joint_wake_ends(bodies, joint);
            emit_break(bodies, joint);
        }
    }
    bodies->joints.count = kept;
}
