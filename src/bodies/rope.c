// A rope keeps two points within its length of each other, and does nothing while it is slack.
#include "bodies/joints.h"

static int write_rows(const ash_joint_state *joint, const ash_joint_pose *pose,
                      ash_joint_row *rows) {
    rows[0] = ash_distance_row(pose, joint->length);
    rows[0].high = 0;
    return 1;
}

const ash_joint_class ash_rope_class = {.command = ASH_COMMAND_ROPE,
                                        .spans = true,
                                        .collide_connected = true,
                                        .write_rows = write_rows};
