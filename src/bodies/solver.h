// The one interface to the physics library, which works out the impulses of contacts and joints.
//
// It is filled anew for each island and keeps nothing, so a restored world has nothing hidden in
// it. It runs in our memory, and time is in ticks.
#pragma once

#include "base/memory.h"
#include "bodies/geometry.h"

enum { GROUND = -1 }; // In place of a slot.

typedef struct ash_solver {
    ASH_ARRAY(struct ash_solver_body) bodies;
    ASH_ARRAY(struct ash_solver_contact) contacts;
    ASH_ARRAY(struct ash_solver_joint) joints;
} ash_solver;

typedef struct ash_contact {
    int a, b;
    ash_point arm_a, arm_b; // From each center of mass.
    ash_point normal;       // The way that `a` is pushed.
    double gap;             // The separation. Below 0, they overlap.
    double friction;
    double max_impulse;                     // 0 for no limit.
    double normal_impulse, tangent_impulse; // To warm-start from.
} ash_contact;

// What every constraint between two points has.
typedef struct ash_constraint {
    int a, b;
    ash_point arm_a, arm_b;
    double stiffness;   // The share of its error that it takes up in a tick.
    double max_impulse; // 0 for no limit.
    ash_point impulse;
} ash_constraint;

// Those that return bool are false for want of memory.
bool ash_solver_begin(ash_solver *solver, size_t slots, const ash_allocator *allocator);
void ash_solver_free(ash_solver *solver, const ash_allocator *allocator);

// A mass of 0 cannot be moved.
void ash_solver_set_body(ash_solver *solver, int slot, ash_point center, ash_pose motion,
                         double mass, double inertia);

// Forgets the contacts and joints.
void ash_solver_clear(ash_solver *solver);
bool ash_solver_add_contact(ash_solver *solver, const ash_contact *contact,
                            const ash_allocator *allocator);

// Keeps the two points together, or no further apart than `length`.
bool ash_solver_add_pivot(ash_solver *solver, const ash_constraint *constraint,
                          const ash_allocator *allocator);
bool ash_solver_add_max_distance(ash_solver *solver, const ash_constraint *constraint,
                                 double length, const ash_allocator *allocator);

// One pass over everything. Returns the largest change that it made to a speed.
double ash_solver_iterate(ash_solver *solver);

// Solves one contact again, so that its bodies part at this speed.
void ash_solver_apply_restitution(ash_solver *solver, size_t contact, double speed);

ash_pose ash_solver_motion(const ash_solver *solver, int slot);

// The position correction that resolves overlaps, and gives the body no speed.
ash_pose ash_solver_correction(const ash_solver *solver, int slot);

// The normal impulse as x, and the tangent impulse as y.
ash_point ash_solver_contact_impulse(const ash_solver *solver, size_t contact);
ash_point ash_solver_joint_impulse(const ash_solver *solver, size_t constraint);
