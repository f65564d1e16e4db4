// A hinge pins two bodies together at one point, about which they turn.
#include "bodies/joints.h"

// Enough to turn the first body against the weight of both; and several times that against the
// world, which cannot be turned over by it.
static void fill_in(ash_joint_state *joint, const ash_rigid *body, const ash_rigid *other) {
    if (joint->traits.motor_force > 0) return;
    const double lever =
        body->derived.radius + length_of(minus(joint->ends[0].at, body->derived.center));
    const double mass = other ? body->derived.mass + other->derived.mass : 4 * body->derived.mass;
    joint->traits.motor_force = (float)(mass * BODY_GRAVITY * lever);
}

static int write_rows(const ash_joint_state *joint, const ash_joint_pose *pose,
                      ash_joint_row *rows) {
    const ash_joint_traits *traits = &joint->traits;
    ash_pin_rows(pose, rows);
    if (!traits->has_motor && !traits->has_limits) return 2;
    const double middle = ((double)traits->lower + traits->upper) / 2;
    return 2 + ash_drive_rows(joint, ash_angle_row(joint, pose, middle), rows + 2);
}

const ash_joint_class ash_hinge_class = {
    .command = ASH_COMMAND_HINGE, .has_axis = true, .fill_in = fill_in, .write_rows = write_rows};
