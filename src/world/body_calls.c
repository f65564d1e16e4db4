// The short forms of the commands for bodies and joints.
#include "ashfall/bodies.h"
#include "base/error.h"
#include "bodies/joints.h"
#include "world/world.h"

ash_body_def ash_default_body_def(ash_shape shape, ash_material material) {
    return (ash_body_def){.shape = shape, .material = material, .traits = DEFAULT_TRAITS};
}

ash_body ash_body_create(ash_world *world, const ash_body_def *def, ash_error *error) {
    if (!def) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a body needs a definition");
        return 0;
    }
    ash_command command = ash_default_command(ASH_COMMAND_MAKE_BODY, def->shape);
    command.material = def->material;
    command.burning = def->burning;
    command.vx = def->vx;
    command.vy = def->vy;
    command.body = (ash_body_order){
        .traits = def->traits, .colors = def->colors, .angle = def->angle, .spin = def->spin};
    command.stored = def->stored;
    command.body.damage = def->damage;
    command.body.target = ref_named(def->name);
    return ash_world_make(world, &command, error);
}

static ash_command command_for(ash_command_kind kind, ash_body body, ash_body_order order) {
    ash_command command = ash_default_command(kind, (ash_shape){0});
    command.body = order;
    command.body.target.handle = body;
    return command;
}

static ash_status apply_order(ash_world *world, ash_command_kind kind, ash_body body, float vx,
                              float vy, ash_body_order order) {
    ash_command command = command_for(kind, body, order);
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_body_destroy(ash_world *world, ash_body body) {
    return apply_order(world, ASH_COMMAND_DESTROY_BODY, body, 0, 0, (ash_body_order){0});
}

ash_status ash_body_shatter(ash_world *world, ash_body body) {
    return apply_order(world, ASH_COMMAND_SHATTER_BODY, body, 0, 0, (ash_body_order){0});
}

ash_status ash_body_push(ash_world *world, ash_body body, float vx, float vy) {
    return apply_order(world, ASH_COMMAND_PUSH_BODY, body, vx, vy, (ash_body_order){0});
}

ash_status ash_body_push_at(ash_world *world, ash_body body, float vx, float vy, float x, float y) {
    return apply_order(world, ASH_COMMAND_PUSH_BODY, body, vx, vy,
                       (ash_body_order){.x = x, .y = y, .at_point = true});
}

ash_status ash_body_drive(ash_world *world, ash_body body, float vx, float vy, float spin) {
    return apply_order(world, ASH_COMMAND_DRIVE_BODY, body, vx, vy, (ash_body_order){.spin = spin});
}

ash_status ash_body_place(ash_world *world, ash_body body, float x, float y, float angle) {
    return apply_order(world, ASH_COMMAND_PLACE_BODY, body, 0, 0,
                       (ash_body_order){.x = x, .y = y, .angle = angle});
}

ash_status ash_body_drag(ash_world *world, ash_body body, float x, float y) {
    return apply_order(world, ASH_COMMAND_DRAG_BODY, body, 0, 0, (ash_body_order){.x = x, .y = y});
}

ash_status ash_body_release(ash_world *world, ash_body body) {
    return apply_order(world, ASH_COMMAND_RELEASE_BODY, body, 0, 0, (ash_body_order){0});
}

ash_status ash_body_tune(ash_world *world, ash_body body, ash_body_traits traits) {
    return apply_order(world, ASH_COMMAND_TUNE_BODY, body, 0, 0,
                       (ash_body_order){.traits = traits});
}

ash_joint_def ash_default_joint_def(ash_joint_kind kind, ash_body body, ash_body other, float x,
                                    float y) {
    return (ash_joint_def){
        .kind = kind, .body = body, .other = other, .x = x, .y = y, .traits = DEFAULT_JOINT_TRAITS};
}

ash_joint ash_joint_create(ash_world *world, const ash_joint_def *def, ash_error *error) {
    if (!def || (unsigned)def->kind >= ASH_JOINT_KIND_COUNT) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a joint needs a definition, of a known kind");
        return 0;
    }
    const ash_body_order order = {.other.handle = def->other,
                                  .x = def->x,
                                  .y = def->y,
                                  .other_x = def->other_x,
                                  .other_y = def->other_y,
                                  .length = def->length,
                                  .joint_traits = def->traits};
    ash_command command = command_for(ash_joint_class_of(def->kind)->command, def->body, order);
    command.material = def->material;
    return ash_world_make(world, &command, error);
}

ash_joint ash_hinge_create(ash_world *world, ash_body body, ash_body other, float x, float y,
                           ash_error *error) {
    const ash_joint_def def = ash_default_joint_def(ASH_JOINT_HINGE, body, other, x, y);
    return ash_joint_create(world, &def, error);
}

ash_joint ash_rope_create(ash_world *world, ash_body body, float x, float y, ash_body other,
                          float other_x, float other_y, float length, ash_error *error) {
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_ROPE, body, other, x, y);
    def.other_x = other_x;
    def.other_y = other_y;
    def.length = length;
    return ash_joint_create(world, &def, error);
}

ash_status ash_joint_tune(ash_world *world, ash_joint joint, ash_joint_traits traits) {
    return apply_order(world, ASH_COMMAND_TUNE_JOINT, 0, 0, 0,
                       (ash_body_order){.joint = joint, .joint_traits = traits});
}

ash_status ash_joint_destroy(ash_world *world, ash_joint joint) {
    return apply_order(world, ASH_COMMAND_UNJOIN, 0, 0, 0, (ash_body_order){.joint = joint});
}
