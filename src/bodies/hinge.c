// A hinge pins two bodies together at one point, about which they turn freely.
#include "bodies/joints.h"

static ash_point init(ash_joint_state *joint, const ash_body_order *order) {
    (void)joint;
    return (ash_point){order->x, order->y};
}

static bool add_constraint(ash_solver *solver, const ash_joint_state *joint,
                           const ash_constraint *constraint, const ash_allocator *allocator) {
    (void)joint;
    return ash_solver_add_pivot(solver, constraint, allocator);
}

const ash_joint_class ash_hinge_class = {
    .command = ASH_COMMAND_HINGE, .init = init, .add_constraint = add_constraint};
