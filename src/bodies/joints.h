// Joints. Each kind has a number in ash_joint_kind, a row in joints.c, and a file of its own.
#pragma once

#include "bodies/bodies.h"
#include "bodies/solver.h"

typedef struct ash_joint_class {
    ash_command_kind command; // The command that makes one.
    bool collide_connected;   // Whether its two bodies still collide with each other.
    bool painted;             // As a cord between its ends.
    // Sets what is particular to the kind, and returns where the second end is in the world.
    ash_point (*init)(ash_joint_state *joint, const ash_body_order *order);
    // Adds one constraint to the solver. False for want of memory.
    bool (*add_constraint)(ash_solver *solver, const ash_joint_state *joint,
                           const ash_constraint *constraint, const ash_allocator *allocator);
} ash_joint_class;

extern const ash_joint_class ash_hinge_class, ash_rope_class;

const ash_joint_class *ash_joint_class_of(ash_joint_kind kind);

// The kind that a command makes, or JOINT_KIND_COUNT.
ash_joint_kind ash_joint_kind_made_by(ash_command_kind command);

ash_status ash_joint_make(ash_bodies *bodies, ash_joint_kind kind, const ash_body_order *order,
                          const ash_rigid *body, const ash_rigid *other, uint64_t *made,
                          ash_error *error);
void ash_joint_remove(ash_bodies *bodies, ash_joint_state *joint);

// Fixes an end to a new body, which was made from this box of what the end was fixed to.
void ash_joint_hand_over(const ash_bodies *bodies, ash_joint_end *end, const ash_rigid *to,
                         ash_bounds box);

// Breaks those whose cell or body is gone.
void ash_joints_check(ash_bodies *bodies);
