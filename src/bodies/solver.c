// The substeps of a tick; see solver.h.
#include "bodies/solver.h"

#include <float.h>

enum { BOUNCE_PASSES = 3 };

// How often contacts and joints take turns in a substep, in a tick with an impact.
enum { IMPACT_TURNS = 4 };

// The most that a body moves in a substep. A joint's rows are straight lines, and hold only for a
// small turn. The distance is far more than a body may go, and only keeps the joints' arms in
// range.
static const ash_float4 LONGEST_STEP = {1e4f, 1e4f, 0.2f, FLT_MAX};

typedef int32_t lane_flags __attribute__((vector_size(16)));

static void accelerate(const ash_solver *solver, float step) {
    for (int i = 1; i < solver->body_count; i++)
        solver->bodies[i].velocity += solver->bodies[i].acceleration * step;
}

static void advance(const ash_solver *solver, float step) {
    for (int i = 1; i < solver->body_count; i++) {
        ash_solver_body *const body = &solver->bodies[i];
        const ash_float4 move = body->velocity * step, most = LONGEST_STEP;
        const lane_flags over = move > most, under = move < -most;
        body->moved += (ash_float4)((over & (lane_flags)most) | (under & (lane_flags)-most) |
                                    (~(over | under) & (lane_flags)move));
    }
}

static void solve_pass(const ash_solver *solver, const ash_contact_solver *contacts,
                       ash_solver_pass pass) {
    contacts->solve(solver, pass);
    ash_joints_solve(solver, pass, pass == PASS_BIASED);
}

// Joints go first, or contacts would answer a warm start that no longer fits.
static void take_turns(const ash_solver *solver, const ash_contact_solver *contacts, int turns) {
    for (int turn = 0; turn < turns && solver->manifold_count; turn++) {
        if (turn) contacts->solve(solver, PASS_BIASED);
        ash_joints_solve(solver, PASS_BIASED, false);
    }
}

// The dot product of two of a body's vectors, weighted by its mass and inertia.
static double weighted_product(const ash_solver_body *body, ash_float4 a, ash_float4 b) {
    return ((double)a[LANE_X] * b[LANE_X] + (double)a[LANE_Y] * b[LANE_Y]) / body->inverse_mass +
           (double)a[LANE_ANGLE] * b[LANE_ANGLE] / body->inverse_inertia;
}

// Those that can move come first.
#define EACH_MOVABLE(body, solver)                                                                 \
    for (ash_solver_body * (body) = (solver)->bodies + 1;                                          \
         (body) < (solver)->bodies + (solver)->body_count && (body)->island; (body)++)

static double kinetic_energy(const ash_solver_body *body) {
    return weighted_product(body, body->velocity, body->velocity) / 2;
}

// Contacts and joints take turns, and overshoot where a blow reaches a heavy body through a light
// one. So an island is slowed if it has more energy than it had, or was given.
static void limit_energy(const ash_solver *solver) {
    EACH_MOVABLE(body, solver) {
        ash_solver_body *const island = &solver->bodies[body->island];
        island->allowed_energy += weighted_product(body, body->acceleration, body->moved);
        island->energy += kinetic_energy(body);
    }
    EACH_MOVABLE(body, solver) {
        const ash_solver_body *island = &solver->bodies[body->island];
        const double allowed = max_real(island->allowed_energy, 0);
        if (!island->pushed && island->energy > allowed)
            body->velocity *= (float)sqrt(allowed / island->energy);
    }
}

void ash_solve(ash_solver *solver, ash_simd simd) {
    const ash_contact_solver kernel = ASH_PICK_KERNEL(simd, ash_contacts), *contacts = &kernel;
    const float step = 1 / (float)solver->substeps;
    contacts->prepare(solver);
    ash_joints_prepare(solver);
    EACH_MOVABLE(body, solver) solver->bodies[body->island].allowed_energy += kinetic_energy(body);
    double joint_work = ash_joints_stored_energy(solver);
    const int turns = solver->joint_count && contacts->has_impact(solver) ? IMPACT_TURNS : 1;
    for (int substep = 0; substep < solver->substeps; substep++) {
        accelerate(solver, step);
        ash_joints_warm_start(solver);
        contacts->warm_start(solver);
        take_turns(solver, contacts, turns);
        solve_pass(solver, contacts, PASS_BIASED);
        advance(solver, step);
        ash_joints_follow_bodies(solver);
        solve_pass(solver, contacts, PASS_RELAX);
        joint_work += ash_joints_add_up(solver);
    }
    const int bounce_passes = contacts->report(solver) ? BOUNCE_PASSES : 0;
    for (int pass = 0; pass < bounce_passes; pass++) solve_pass(solver, contacts, PASS_BOUNCE);
    // A solver with joints has only one island.
    solver->bodies[1].allowed_energy += joint_work - ash_joints_stored_energy(solver);
    limit_energy(solver);
}
