// A spring pushes and pulls two points towards its length.
#include "bodies/joints.h"

// By default, the weight of the heavier body stretches it by this many cells.
static const double USUAL_STRETCH = 4;

static void fill_in(ash_joint_state *joint, const ash_rigid *body, const ash_rigid *other) {
    joint->mass = max_real(body->derived.mass, other ? other->derived.mass : 0);
    if (joint->traits.stiffness == 0)
        joint->traits.stiffness = (float)(joint->mass * BODY_GRAVITY / USUAL_STRETCH);
}

static int write_rows(const ash_joint_state *joint, const ash_joint_pose *pose,
                      ash_joint_row *rows) {
    rows[0] = ash_distance_row(pose, joint->length);
    rows[0].stiffness = joint->traits.stiffness;
    rows[0].damping = 2 * joint->traits.damping * sqrt(joint->mass * joint->traits.stiffness);
    return 1;
}

const ash_joint_class ash_spring_class = {.command = ASH_COMMAND_SPRING,
                                          .spans = true,
                                          .collide_connected = true,
                                          .springy = true,
                                          .fill_in = fill_in,
                                          .write_rows = write_rows};
