// A slider lets the first body move along a line that is fixed in the second, and not turn.
#include "bodies/joints.h"

// By default, its motor lifts this many times the weight of the first body.
static const double USUAL_LIFT = 10;

static void fill_in(ash_joint_state *joint, const ash_rigid *body, const ash_rigid *other) {
    (void)other;
    if (joint->traits.motor_force == 0)
        joint->traits.motor_force = (float)(USUAL_LIFT * body->derived.mass * BODY_GRAVITY);
}

static int write_rows(const ash_joint_state *joint, const ash_joint_pose *pose,
                      ash_joint_row *rows) {
    const ash_joint_pose slid = ash_pose_at_first_end(pose);
    const ash_point axis = turned(joint->axis, turn_of(pose->angle_b));
    rows[0] = ash_linear_row(&slid, (ash_point){-axis.y, axis.x});
    rows[1] = ash_angle_row(joint, pose, 0);
    return 2 + ash_drive_rows(joint, ash_linear_row(&slid, times(axis, -1)), rows + 2);
}

const ash_joint_class ash_slider_class = {
    .command = ASH_COMMAND_SLIDER, .has_axis = true, .fill_in = fill_in, .write_rows = write_rows};
