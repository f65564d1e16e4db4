// The solver: one tick of the contacts and joints of an island, or of several that have no joints.
//
// A tick is cut into substeps. Each applies gravity and the impulses of the substep before, solves
// once with a bias that pushes overlaps apart, moves the bodies, and solves again without the bias,
// so that this leaves no speed behind. Contacts are solved by turns, a vector at a time. Joints are
// solved together and exactly, since turns cannot make a light chain hold a heavy load.
//
// The solver allocates nothing and keeps nothing, so islands can be solved on any thread, and a
// restored world has nothing hidden in it. Time is in ticks.
#pragma once

#include "base/simd.h"
#include "bodies/geometry.h"

enum { GROUND = -1 }; // In place of a slot.

// No joint bears a greater force or torque, and no contact starts a tick with one. Joints that
// contradict each other on long arms would otherwise push ever harder, until a float overflowed.
#define MOST_FORCE 1e15

typedef float ash_float4 __attribute__((vector_size(16), aligned(4)));

// The lanes of a body's vectors.
enum { LANE_X, LANE_Y, LANE_ANGLE, LANE_INVERSE_INERTIA };

// Body 0 is all zero, and stands for everything that is fixed. There is room for one more after the
// last.
typedef struct ash_solver_body {
    ash_float4 velocity; // With the inverse inertia, which joints change from substep to substep.
    ash_float4 moved;    // Since the tick began.
    ash_float4 acceleration;
    ash_float4 correction; // A move that closes joints. It is zero between passes.
    float inverse_mass, inverse_inertia;
    float pull;     // The sum of force times arm over its joints.
    int next_batch; // No batch from this on has a contact of this body yet.
    int island;     // The first body of its island; 0 if it is fixed or kinematic.
    // The rest is for a whole island, in that first body.
    bool bounces;
    bool pushed; // By a kinematic body, which can do any amount of work.
    double allowed_energy, energy;
} ash_solver_body;

typedef struct ash_manifold_point {
    float lever_a, lever_b; // The cross product of each arm with the normal.
    float gap;              // The separation. Below 0, the bodies overlap.
    float impulse;          // For a whole tick, to warm-start from.
    uint64_t feature;       // The same from tick to tick; 0 if it is not to be cached.
    int32_t cell_x, cell_y; // The cell of terrain or powder that it touches, or -1.
    float x, y;
} ash_manifold_point;

typedef enum ash_manifold_kind {
    MANIFOLD_SOLID,
    MANIFOLD_POWDER,    // It cushions an impact.
    MANIFOLD_SURFACE,   // Of a liquid. It gives no event.
    MANIFOLD_CHARACTER, // It gives no event, and keeps the body awake, since it can walk away.
} ash_manifold_kind;

// One or two points of contact that share a normal, and their friction.
typedef struct ash_manifold {
    int a, b;             // Slots. `b` may be GROUND.
    int index_a, index_b; // Among the solver's bodies.
    ash_manifold_kind kind;
    int count;
    float normal_x, normal_y; // The way that `a` is pushed.
    float tangent_lever_a, tangent_lever_b, tangent_impulse;
    float friction, bounce;
    float max_impulse; // Of each point in a tick; 0 for no limit.
    ash_manifold_point points[2];

    // The solver's results.
    float impulses[2], friction_impulse; // At the end, for a whole tick.
    float impact_speeds[2];              // 0 for a point that did not push.
} ash_manifold;

// A contact that closes faster than this is an impact: it bounces, and gives an event.
#define IMPACT_SPEED 1.0f

// Room for a batch of manifolds, whose layout depends on the width of a vector.
typedef struct ash_batch_room {
    uint8_t bytes[1216];
} ash_batch_room;

// One degree of freedom that a joint takes away. Its speed is that of `b` along `direction` less
// that of `a`, plus each body's spin times its lever.
typedef struct ash_joint_row {
    ash_point direction;
    double lever_a, lever_b;
    double error;              // How far it is from where it should be.
    double speed;              // What a motor drives it at.
    double low, high;          // Bounds on its force. With one of them 0, it is a limit.
    double stiffness, damping; // Of a spring; both 0 if it is rigid.
    double strain;             // The share of its force that counts towards breaking the joint.
} ash_joint_row;

enum { MOST_JOINT_ROWS = 5 };

// Where a joint's ends are in a substep.
typedef struct ash_joint_pose {
    ash_point arm_a, arm_b; // From each center of mass.
    ash_point apart;        // From the first end to the second.
    double angle_a, angle_b;
} ash_joint_pose;

struct ash_joint_state;

// Writes a joint's rows, and returns how many. That number must not depend on the pose.
typedef int ash_joint_rows(const struct ash_joint_state *joint, const ash_joint_pose *pose,
                           ash_joint_row *rows);

typedef struct ash_solver_joint {
    struct ash_joint_state *state;
    ash_joint_rows *write_rows;
    int a, b, index_a, index_b; // As in a manifold.
    ash_joint_pose start;
    int first_row, row_count;
    bool starts_block; // The joints from here to the next such are solved as one system.
    double force;      // The result: its mean over the tick.
} ash_solver_joint;

// A row, and its line of the block's matrix, which is zero before column `first`.
typedef struct ash_solver_row {
    ash_joint_row row;
    int a, b, first;
    float arm_a, arm_b; // The lengths of its joint's arms, or 0 if it only turns.
    double *line;       // line[0] is in column `first`, and the last is on the diagonal.
    double impulse, softness, change;
    double last, total; // The impulse of the last substep, and the sum over all.
    bool free, factored_free, held;
} ash_solver_row;

typedef struct ash_solver {
    int substeps;
    ash_solver_body *bodies;
    int body_count;

    ash_manifold *manifolds; // Those of all islands,
    int *order;              // and which of them are this one's.
    int manifold_count;
    struct ash_contact_batch *batches; // Room for as many as there are manifolds.
    int batch_count;

    ash_solver_joint *joints;
    int joint_count;
    ash_solver_row *rows; // Those of all islands.
} ash_solver;

void ash_solve(ash_solver *solver, ash_simd simd);

// The rest is for solver.c.
typedef enum ash_solver_pass { PASS_BIASED, PASS_RELAX, PASS_BOUNCE } ash_solver_pass;

typedef struct ash_contact_solver {
    void (*prepare)(ash_solver *solver);
    void (*warm_start)(const ash_solver *solver);
    void (*solve)(const ash_solver *solver, ash_solver_pass pass);
    bool (*has_impact)(const ash_solver *solver);
    // Writes the results to the manifolds. True if any is to bounce.
    bool (*report)(const ash_solver *solver);
} ash_contact_solver;
ASH_DECLARE_KERNEL(const ash_contact_solver, ash_contacts);

void ash_joints_prepare(const ash_solver *solver);
void ash_joints_follow_bodies(const ash_solver *solver);
void ash_joints_warm_start(const ash_solver *solver);
void ash_joints_solve(const ash_solver *solver, ash_solver_pass pass, bool closes_errors);
double ash_joints_stored_energy(const ash_solver *solver);

// Adds a substep's impulses to the tick's. Returns no less than the work that motors did in it.
double ash_joints_add_up(const ash_solver *solver);
