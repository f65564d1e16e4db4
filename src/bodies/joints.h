// Joints. Each kind has a number in ash_joint_kind, a row in joints.c, and a file of its own.
#pragma once

#include "bodies/bodies.h"

typedef struct ash_joint_class {
    ash_command_kind command; // The command that makes one.
    bool collide_connected;   // Whether its two bodies still collide with each other.
    bool spans;               // Its ends are in two places, and a line is painted between them.
    bool has_axis;            // It can have a motor and limits.
    bool springy;             // It has a stiffness and a damping.
    // NULL, or gives the traits that are 0 their defaults. `other` is NULL for the world.
    void (*fill_in)(ash_joint_state *joint, const ash_rigid *body, const ash_rigid *other);
    ash_joint_rows *write_rows;
} ash_joint_class;

extern const ash_joint_class ash_hinge_class, ash_rope_class, ash_weld_class, ash_spring_class,
    ash_slider_class;

// Rows that hold the ends level along a direction, together (two rows), or a length apart.
ash_joint_pose ash_pose_at_first_end(const ash_joint_pose *pose);
ash_joint_row ash_linear_row(const ash_joint_pose *pose, ash_point direction);
void ash_pin_rows(const ash_joint_pose *pose, ash_joint_row *rows);
ash_joint_row ash_distance_row(const ash_joint_pose *pose, double length);

// A row that keeps the bodies at their first angle. Its error is within half a turn of `near`.
ash_joint_row ash_angle_row(const ash_joint_state *joint, const ash_joint_pose *pose, double near);

// Writes the rows of a motor and limits along a row's axis, and returns how many.
int ash_drive_rows(const ash_joint_state *joint, ash_joint_row axis, ash_joint_row *rows);

static inline float joint_motor_speed(const ash_joint_state *joint) {
    return joint->traits.has_terminal && !joint->powered ? 0 : joint->traits.motor;
}

const ash_joint_class *ash_joint_class_of(ash_joint_kind kind);

// The kind that a command makes, or ASH_JOINT_KIND_COUNT.
ash_joint_kind ash_joint_kind_made_by(ash_command_kind command);

ash_status ash_joint_make(ash_bodies *bodies, ash_joint_kind kind, const ash_body_order *order,
                          const ash_rigid *body, const ash_rigid *other, uint64_t *made,
                          ash_error *error);

// Makes a rope of the command's material. `other` is 0 for the world.
ash_status ash_cord_make(ash_bodies *bodies, const ash_command *command, ash_body body,
                         ash_body other, uint64_t *made, ash_error *error);

ash_status ash_joint_set_traits(ash_bodies *bodies, ash_joint_state *joint, ash_joint_traits traits,
                                ash_error *error);
void ash_joint_remove(ash_bodies *bodies, ash_joint_state *joint);
void ash_joint_wake_ends(const ash_bodies *bodies, const ash_joint_state *joint);

// Fixes an end to a new body, which was made from this box of what the end was fixed to.
void ash_joint_hand_over(const ash_bodies *bodies, ash_joint_end *end, const ash_rigid *to,
                         ash_bounds box);

// Breaks those whose cell or body is gone, or that bear more than their strength.
void ash_joints_check(ash_bodies *bodies);
