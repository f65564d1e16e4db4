// A rope keeps two points within its length of each other, and does nothing while it is slack.
#include "bodies/joints.h"

static ash_point init(ash_joint_state *joint, const ash_body_order *order) {
    const ash_point start = {order->x, order->y}, end = {order->other_x, order->other_y};
    joint->length = order->length > 0 ? order->length : length_of(minus(start, end));
    return end;
}

static bool add_constraint(ash_solver *solver, const ash_joint_state *joint,
                           const ash_constraint *constraint, const ash_allocator *allocator) {
    return ash_solver_add_max_distance(solver, constraint, joint->length, allocator);
}

const ash_joint_class ash_rope_class = {.command = ASH_COMMAND_ROPE,
                                        .collide_connected = true,
                                        .painted = true,
                                        .init = init,
                                        .add_constraint = add_constraint};
