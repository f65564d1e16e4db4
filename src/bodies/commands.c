// Carrying out the commands that concern bodies.
#include "base/error.h"
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/joints.h"
#include "bodies/packing.h"
#include "bodies/picture.h"

static ash_status find(ash_bodies *bodies, const ash_body_ref *ref, ash_rigid **body,
                       ash_error *error) {
    *body = ash_bodies_referred_to(bodies, ref);
    if (*body) return ash_body_unpack(bodies, *body) ? ASH_OK : ash_fail_memory(error);
    fail_missing("body", ref, error);
    return ASH_ERROR_ARGUMENT;
}

static void push(ash_rigid *body, const ash_command *command) {
    const ash_body_order *order = &command->body;
    ash_pose added = {{command->vx, command->vy}, order->spin};
    if (order->at_point) {
        const ash_point arm = minus((ash_point){order->x, order->y}, body->state.pose.at);
        added.angle += cross(arm, added.at) * body->derived.mass / body->derived.inertia;
    }
    body->state.motion = body_limited(body, pose_moved(body->state.motion, added, 1));
}

static void place(ash_bodies *bodies, ash_rigid *body, const ash_body_order *order) {
    ash_point at = {order->x, order->y};
    if (!bodies->env->grid->open && !bodies->env->endless && !body->state.traits.kinematic)
        at = (ash_point){clamp_real(at.x, 0.5, bodies->env->grid->width - 0.5),
                         clamp_real(at.y, 0.5, bodies->env->grid->height - 0.5)};
    ash_bodies_wake_near(bodies, body->extent);
    ash_body_erase(bodies, body);
    body->state.pose = (ash_pose){at, wrapped_angle(order->angle)};
    body->contact_cache.count = 0;
    ash_body_draw(bodies, body);
}

static void drag(ash_rigid *body, const ash_body_order *order) {
    body->state.goal = (ash_point){order->x, order->y};
    if (body->state.held) return;
    // A grip far outside the body would be a lever with no end of strength.
    const ash_point at = frame_undo(body_frame(body), body->state.goal);
    const ash_bounds box = body->derived.box;
    body->state.grip = (ash_point){clamp_real(at.x, box.left, box.right + 1),
                                   clamp_real(at.y, box.top, box.bottom + 1)};
    body->state.held = true;
}

static void release(ash_rigid *body) {
    if (body->state.held && body->state.traits.kinematic)
        body->state.motion = (ash_pose){{0, 0}, 0};
    body->state.held = false;
}

static void unjoin_all(ash_bodies *bodies, ash_body handle) {
    for (size_t i = bodies->joints.count; i-- > 0;) {
        ash_joint_state *const joint = &bodies->joints.items[i];
        if (joint->ends[0].body == handle || joint->ends[1].body == handle)
            ash_joint_remove(bodies, joint);
    }
}

static ash_status apply_to_joint(ash_bodies *bodies, const ash_command *command, ash_error *error) {
    ash_joint_state *const joint = ash_bodies_joint(bodies, command->body.joint);
    if (!joint)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no joint %llu",
                        (unsigned long long)command->body.joint);
    if (command->kind == ASH_COMMAND_TUNE_JOINT)
        return ash_joint_set_traits(bodies, joint, command->body.joint_traits, error);
    ash_joint_remove(bodies, joint);
    return ASH_OK;
}

static ash_status join(ash_bodies *bodies, const ash_command *command, const ash_rigid *body,
                       uint64_t *made, ash_error *error) {
    const ash_body_ref *ref = &command->body.other;
    ash_rigid *other = NULL;
    const ash_status status = ref_is_given(ref) ? find(bodies, ref, &other, error) : ASH_OK;
    if (status) return status;
    if (command->kind == ASH_COMMAND_ROPE && command->material != ASH_AIR)
        return ash_cord_make(bodies, command, body_handle(bodies, body),
                             other ? body_handle(bodies, other) : 0, made, error);
    return ash_joint_make(bodies, ash_joint_kind_made_by(command->kind), &command->body, body,
                          other, made, error);
}

ash_status ash_bodies_apply(ash_bodies *bodies, const ash_command *command, uint64_t *made,
                            ash_error *error) {
    const ash_body_order *order = &command->body;
    if (command->kind == ASH_COMMAND_MAKE_BODY) return ash_body_make(bodies, command, made, error);
    if (command->kind == ASH_COMMAND_TUNE_JOINT ||
        (command->kind == ASH_COMMAND_UNJOIN && order->joint))
        return apply_to_joint(bodies, command, error);
    ash_rigid *body;
    const ash_status status = find(bodies, &order->target, &body, error);
    if (status) return status;
    if (ash_joint_kind_made_by(command->kind) != ASH_JOINT_KIND_COUNT)
        return join(bodies, command, body, made, error);

    body_wake(body);
    switch (command->kind) {
    case ASH_COMMAND_DESTROY_BODY:
        ash_body_remove(bodies, body, ASH_CAUSE_COMMAND);
        ash_joints_check(bodies);
        break;
    case ASH_COMMAND_SHATTER_BODY:
        ash_body_break_into_shards(bodies, body_slot(bodies, body), ASH_CAUSE_COMMAND);
        ash_joints_check(bodies);
        break;
    case ASH_COMMAND_PUSH_BODY: push(body, command); break;
    case ASH_COMMAND_DRIVE_BODY:
        body->state.motion =
            body_limited(body, (ash_pose){{command->vx, command->vy}, order->spin});
        break;
    case ASH_COMMAND_PLACE_BODY: place(bodies, body, order); break;
    case ASH_COMMAND_DRAG_BODY: drag(body, order); break;
    case ASH_COMMAND_RELEASE_BODY: release(body); break;
    case ASH_COMMAND_TUNE_BODY:
        body_set_traits(body, order->traits);
        ash_bodies_wake_near(bodies, body->extent);
        break;
    case ASH_COMMAND_UNJOIN: unjoin_all(bodies, body_handle(bodies, body)); break;
    default: return ash_fail(error, ASH_ERROR_ARGUMENT, "this is no command for a body");
    }
    return ASH_OK;
}
