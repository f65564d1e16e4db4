// The rows that joints are made of.
#include "bodies/joints.h"

ash_joint_row ash_linear_row(const ash_joint_pose *pose, ash_point direction) {
    return (ash_joint_row){.direction = direction,
                           .lever_a = -cross(pose->arm_a, direction),
                           .lever_b = cross(pose->arm_b, direction),
                           .error = dot(pose->apart, direction),
                           .low = -MOST_FORCE,
                           .high = MOST_FORCE,
                           .strain = 1};
}

// Both bodies bear the force at one point. Otherwise a joint that has opened would resist their
// turning together, and fight any other joint between them.
ash_joint_pose ash_pose_at_first_end(const ash_joint_pose *pose) {
    ash_joint_pose shared = *pose;
    shared.arm_b = minus(pose->arm_b, pose->apart);
    return shared;
}

void ash_pin_rows(const ash_joint_pose *pose, ash_joint_row *rows) {
    const ash_joint_pose shared = ash_pose_at_first_end(pose);
    rows[0] = ash_linear_row(&shared, (ash_point){1, 0});
    rows[1] = ash_linear_row(&shared, (ash_point){0, 1});
}

ash_joint_row ash_distance_row(const ash_joint_pose *pose, double length) {
    const double distance = length_of(pose->apart);
    ash_joint_row row =
        ash_linear_row(pose, distance > 0 ? times(pose->apart, 1 / distance) : (ash_point){0, 1});
    row.error -= length;
    return row;
}

// A torque strains a joint as a force would at the nearer center of mass.
ash_joint_row ash_angle_row(const ash_joint_state *joint, const ash_joint_pose *pose, double near) {
    const double arm = joint->ends[1].body
                           ? min_real(length_of(pose->arm_a), length_of(pose->arm_b))
                           : length_of(pose->arm_a);
    return (ash_joint_row){
        .lever_a = 1,
        .lever_b = -1,
        .error = near + wrapped_angle(pose->angle_a - pose->angle_b - joint->angle - near),
        .low = -MOST_FORCE,
        .high = MOST_FORCE,
        .strain = 1 / max_real(arm, 1)};
}

int ash_drive_rows(const ash_joint_state *joint, ash_joint_row axis, ash_joint_row *rows) {
    const ash_joint_traits *traits = &joint->traits;
    int count = 0;
    if (traits->has_motor) {
        ash_joint_row *const motor = &rows[count++];
        *motor = axis;
        motor->error = motor->strain = 0;
        motor->speed = joint_motor_speed(joint);
        motor->high = min_real(traits->motor_force, MOST_FORCE);
        motor->low = -motor->high;
    }
    if (traits->has_limits) {
        rows[count] = rows[count + 1] = axis;
        rows[count].error -= traits->lower;
        rows[count++].low = 0;
        rows[count].error -= traits->upper;
        rows[count++].high = 0;
    }
    return count;
}
