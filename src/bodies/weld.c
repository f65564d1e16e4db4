// A weld holds two bodies together as one.
#include "bodies/joints.h"

static int write_rows(const ash_joint_state *joint, const ash_joint_pose *pose,
                      ash_joint_row *rows) {
    ash_pin_rows(pose, rows);
    rows[2] = ash_angle_row(joint, pose, 0);
    return 3;
}

const ash_joint_class ash_weld_class = {.command = ASH_COMMAND_WELD, .write_rows = write_rows};
