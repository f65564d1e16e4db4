// Solving a block of joints exactly. Its rows are a symmetric system of equations, which is
// factored as L D Lt. Joined rows lie near each other, so a chain costs only as much as its length.
// A row whose force has reached a bound is left out, and the rest are solved again.
#include "bodies/bodies.h"
#include "bodies/solver.h"

// The share of a joint's error that is taken up in each substep, and the furthest in cells that
// this moves a body.
static const double PULL_IN = 0.8, LONGEST_PULL = 1;

// Every row gives way a little, or joints that repeat or contradict each other would have no
// answer.
static const double SOFTNESS = 5e-5;

enum { MOST_ATTEMPTS = 6 };

typedef struct block {
    ash_solver_body *bodies;
    ash_solver_row *rows; // Those of all blocks.
    int first, end;
    double step;
} block;

// With no joints, the list may be NULL.
#define EACH_JOINT(joint, solver)                                                                  \
    for (ash_solver_joint * (joint) = (solver)->joints;                                            \
         (joint) && (joint) < (solver)->joints + (solver)->joint_count; (joint)++)

#define EACH_ROW(each, solver, joint)                                                              \
    for (ash_solver_row * (each) = (solver)->rows + (joint)->first_row;                            \
         (each) < (solver)->rows + (joint)->first_row + (joint)->row_count; (each)++)

static ash_joint_pose pose_now(const ash_solver *solver, const ash_solver_joint *joint) {
    const ash_float4 a = solver->bodies[joint->index_a].moved;
    const ash_float4 b = solver->bodies[joint->index_b].moved;
    const ash_joint_pose *start = &joint->start;
    const ash_point arm_a = turned(start->arm_a, turn_of(a[LANE_ANGLE]));
    const ash_point arm_b = turned(start->arm_b, turn_of(b[LANE_ANGLE]));
    const ash_point shift = {(double)b[LANE_X] - a[LANE_X], (double)b[LANE_Y] - a[LANE_Y]};
    const ash_point swing = minus(minus(arm_b, start->arm_b), minus(arm_a, start->arm_a));
    return (ash_joint_pose){arm_a, arm_b, plus(start->apart, plus(shift, swing)),
                            start->angle_a + a[LANE_ANGLE], start->angle_b + b[LANE_ANGLE]};
}

// A light link in a taut chain would swing back faster than substeps can follow, and zigzag. So it
// is made harder to turn, by as much as its joints pull it straight.
static void stiffen(ash_solver_body *body, float step) {
    const float needed = body->pull * step;
    body->velocity[LANE_INVERSE_INERTIA] =
        needed * body->inverse_inertia > 1 ? 1 / needed : body->inverse_inertia;
}

void ash_joints_follow_bodies(const ash_solver *solver) {
    ash_solver_body *const bodies = solver->bodies;
    EACH_JOINT(joint, solver) bodies[joint->index_a].pull = bodies[joint->index_b].pull = 0;
    EACH_JOINT(joint, solver) {
        const ash_joint_pose pose = pose_now(solver, joint);
        ash_joint_row written[MOST_JOINT_ROWS];
        joint->write_rows(joint->state, &pose, written);
        const ash_joint_row *next = written;
        const float arm_a = (float)length_of(pose.arm_a), arm_b = (float)length_of(pose.arm_b);
        EACH_ROW(row, solver, joint) {
            row->row = *next++;
            const bool linear = row->row.direction.x != 0 || row->row.direction.y != 0;
            row->arm_a = linear ? arm_a : 0;
            row->arm_b = linear ? arm_b : 0;
            bodies[row->a].pull += (float)fabs(row->impulse) * row->arm_a;
            bodies[row->b].pull += (float)fabs(row->impulse) * row->arm_b;
        }
        solver->rows[joint->first_row].line[0] = NAN; // The block has to be factored again.
    }
    EACH_JOINT(joint, solver) {
        stiffen(&bodies[joint->index_a], 1 / (float)solver->substeps);
        stiffen(&bodies[joint->index_b], 1 / (float)solver->substeps);
    }
}

void ash_joints_prepare(const ash_solver *solver) {
    EACH_JOINT(joint, solver) {
        const double *cached = joint->state->impulses;
        EACH_ROW(row, solver, joint) {
            row->a = joint->index_a;
            row->b = joint->index_b;
            row->impulse = *cached++ / solver->substeps;
            row->total = 0;
        }
    }
    ash_joints_follow_bodies(solver);
}

static ash_float4 response(const ash_solver_body *body, ash_point direction, double lever,
                           double impulse) {
    const double linear = impulse * body->inverse_mass;
    return (ash_float4){(float)(direction.x * linear), (float)(direction.y * linear),
                        (float)(lever * impulse * body->velocity[LANE_INVERSE_INERTIA]), 0};
}

static void apply(ash_solver_body *bodies, const ash_solver_row *row, double impulse) {
    bodies[row->a].velocity +=
        response(&bodies[row->a], times(row->row.direction, -1), row->row.lever_a, impulse);
    bodies[row->b].velocity +=
        response(&bodies[row->b], row->row.direction, row->row.lever_b, impulse);
}

// The inertia that stiffens a link must bring no momentum of its own.
static void shed_spin(ash_solver_body *body) {
    if (body->pull > 0 && body->inverse_inertia > 0)
        body->velocity[LANE_ANGLE] *= body->velocity[LANE_INVERSE_INERTIA] / body->inverse_inertia;
    body->pull = 0;
}

void ash_joints_warm_start(const ash_solver *solver) {
    EACH_JOINT(joint, solver) {
        shed_spin(&solver->bodies[joint->index_a]);
        shed_spin(&solver->bodies[joint->index_b]);
        EACH_ROW(row, solver, joint) {
            row->impulse = clamp_real(row->impulse, row->row.low / solver->substeps,
                                      row->row.high / solver->substeps);
            apply(solver->bodies, row, row->impulse);
        }
    }
}

double ash_joints_stored_energy(const ash_solver *solver) {
    double energy = 0;
    EACH_JOINT(joint, solver) {
        EACH_ROW(row, solver, joint)
        energy += row->row.stiffness * row->row.error * row->row.error / 2;
    }
    return energy;
}

double ash_joints_add_up(const ash_solver *solver) {
    double work = 0;
    EACH_JOINT(joint, solver) {
        double sum = 0;
        EACH_ROW(row, solver, joint) {
            row->last = row->impulse;
            work += fabs(row->impulse * row->row.speed);
            row->total += row->impulse;
            sum += row->total * row->row.strain * row->total * row->row.strain;
        }
        joint->force = sqrt(sum);
    }
    return work;
}

// The speed that a unit impulse in one row gives another.
static double coupling(const block *system, const ash_solver_row *p, const ash_solver_row *q) {
    const ash_solver_body *a = &system->bodies[p->a], *b = &system->bodies[p->b];
    const double along = dot(p->row.direction, q->row.direction);
    const double turn_a = p->row.lever_a * a->velocity[LANE_INVERSE_INERTIA];
    const double turn_b = p->row.lever_b * b->velocity[LANE_INVERSE_INERTIA];
    double sum = 0;
    if (p->a == q->a) sum += turn_a * q->row.lever_a + along * a->inverse_mass;
    if (p->a == q->b) sum += turn_a * q->row.lever_b - along * a->inverse_mass;
    if (p->b == q->a) sum += turn_b * q->row.lever_a - along * b->inverse_mass;
    if (p->b == q->b) sum += turn_b * q->row.lever_b + along * b->inverse_mass;
    return sum;
}

static bool is_spring(const ash_joint_row *row) {
    return row->stiffness > 0;
}

static bool is_slack(const ash_joint_row *row) {
    return (row->low == 0 && row->error > 0) || (row->high == 0 && row->error < 0);
}

static bool is_bounded(const ash_joint_row *row) {
    return row->low > -MOST_FORCE || row->high < MOST_FORCE;
}

static double softness_of(const block *system, const ash_solver_row *row) {
    const double least = SOFTNESS * coupling(system, row, row) + 1e-30;
    if (!is_spring(&row->row)) return least;
    return least + 1 / (system->step * (row->row.damping + system->step * row->row.stiffness));
}

// Leaves L in each line, and the inverse of D on the diagonal. A row that is not free is all zero.
static void factor(const block *system) {
    for (int i = system->first; i < system->end; i++) {
        ash_solver_row *const row = &system->rows[i];
        double *const line = row->line;
        const int width = i - row->first;
        row->factored_free = row->free;
        for (int j = 0; j <= width; j++) line[j] = 0;
        if (!row->free) continue;
        for (int j = 0; j < width; j++) {
            const ash_solver_row *other = &system->rows[row->first + j];
            if (!other->free) continue;
            const int offset = row->first - other->first;
            double sum = coupling(system, row, other);
            for (int k = max_int(-offset, 0); k < j; k++) sum -= line[k] * other->line[k + offset];
            line[j] = sum;
        }
        double diagonal = coupling(system, row, row) + row->softness;
        for (int j = 0; j < width; j++) {
            const ash_solver_row *other = &system->rows[row->first + j];
            const double scaled = line[j] * other->line[row->first + j - other->first];
            diagonal -= scaled * line[j];
            line[j] = scaled;
        }
        line[width] = 1 / max_real(diagonal, row->softness);
    }
}

// Turns each row's `change` from the speed that it lacks into the impulse that gives it.
static void substitute(const block *system) {
    ash_solver_row *const rows = system->rows;
    for (int i = system->first; i < system->end; i++)
        for (int j = rows[i].first; j < i; j++)
            rows[i].change -= rows[i].line[j - rows[i].first] * rows[j].change;
    for (int i = system->first; i < system->end; i++)
        rows[i].change *= rows[i].line[i - rows[i].first];
    for (int i = system->end; i-- > system->first;)
        for (int j = rows[i].first; j < i; j++)
            rows[j].change -= rows[i].line[j - rows[i].first] * rows[i].change;
}

static double lacking_speed(const block *system, const ash_solver_row *solved,
                            ash_solver_pass pass) {
    const ash_joint_row *row = &solved->row;
    const ash_float4 a = system->bodies[solved->a].velocity, b = system->bodies[solved->b].velocity;
    const ash_point linear = {(double)b[LANE_X] - a[LANE_X], (double)b[LANE_Y] - a[LANE_Y]};
    const double lack = row->speed - dot(linear, row->direction) - row->lever_a * a[LANE_ANGLE] -
                        row->lever_b * b[LANE_ANGLE];
    const double give = solved->softness * solved->impulse;
    if (is_spring(row)) {
        const double rate = row->stiffness / (row->damping + system->step * row->stiffness);
        return pass == PASS_BIASED ? lack - rate * row->error - give : 0;
    }
    if (is_slack(row)) return lack - row->error / system->step;
    return pass == PASS_BIASED ? lack - give : lack;
}

// Frees each row that is within its bounds, or is being drawn back within them. True if the factors
// are not those of these rows.
static bool choose_free_rows(const block *system, ash_solver_pass pass, bool last) {
    bool stale = isnan(system->rows[system->first].line[0]);
    const bool moved = stale;
    for (int i = system->first; i < system->end; i++) {
        ash_solver_row *const row = &system->rows[i];
        if (moved) row->softness = softness_of(system, row);
        const double lack = lacking_speed(system, row, pass);
        const double low = row->row.low * system->step, high = row->row.high * system->step;
        row->free = !row->held && (row->impulse > low || lack > 0) &&
                    (row->impulse < high || lack < 0) && !(last && is_bounded(&row->row));
        row->change = row->free ? lack : 0;
        stale |= row->free != row->factored_free;
    }
    return stale;
}

// Holds at its bound each row that the solution would take past it. True if there is any.
static bool hold_at_bounds(const block *system) {
    bool any = false;
    for (int i = system->first; i < system->end; i++) {
        ash_solver_row *const row = &system->rows[i];
        const double wanted = row->impulse + row->change;
        const double allowed =
            clamp_real(wanted, row->row.low * system->step, row->row.high * system->step);
        if (!row->free || allowed == wanted) continue;
        apply(system->bodies, row, allowed - row->impulse);
        row->impulse = allowed;
        any = row->held = true;
    }
    return any;
}

static void solve_block(const block *system, ash_solver_pass pass) {
    bool solved = false;
    for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
        const bool stale = choose_free_rows(system, pass, attempt == MOST_ATTEMPTS);
        if (solved && !stale) return;
        if (stale) factor(system);
        substitute(system);
        solved = !hold_at_bounds(system);
        if (!solved) continue;
        bool all_free = true;
        for (int i = system->first; i < system->end; i++) {
            ash_solver_row *const row = &system->rows[i];
            apply(system->bodies, row, row->change);
            row->impulse += row->change;
            row->held = false;
            all_free &= row->free;
        }
        if (all_free) return;
    }
}

// A rough measure in cells, which counts a turn at the end of a short link.
static float size_of(ash_float4 move) {
    return fabsf(move[LANE_X]) + fabsf(move[LANE_Y]) + 5 * fabsf(move[LANE_ANGLE]);
}

// Leaves in each row's `change` the impulse that closes its error, were that a speed.
static void solve_errors(const block *system, bool stale) {
    for (int i = system->first; i < system->end; i++) {
        ash_solver_row *const row = &system->rows[i];
        const bool closes = !is_spring(&row->row) && !is_slack(&row->row) && row->row.error != 0;
        row->free |= closes;
        row->change = closes ? -PULL_IN * row->row.error : 0;
        stale |= row->free != row->factored_free;
    }
    if (stale) factor(system);
    substitute(system);
    for (int i = system->first; i < system->end; i++)
        system->rows[i].change = clamp_real(system->rows[i].change, -MOST_FORCE, MOST_FORCE);
}

// Lifting a heavy load to close an error pulls a chain straight, as its weight does, and so its
// links are stiffened for that too. True if any is.
static bool stiffen_for_errors(const block *system) {
    ash_solver_body *const bodies = system->bodies;
    const ash_solver_row *const first = system->rows + system->first,
                                *end = system->rows + system->end;
    for (const ash_solver_row *row = first; row < end; row++) {
        bodies[row->a].pull += (float)fabs(row->change) * row->arm_a;
        bodies[row->b].pull += (float)fabs(row->change) * row->arm_b;
    }
    bool any = false;
    for (const ash_solver_row *row = first; row < end; row++) {
        for (int i = 0; i < 2; i++) {
            ash_solver_body *const body = &bodies[i ? row->b : row->a];
            if (body->pull * body->velocity[LANE_INVERSE_INERTIA] > 1) {
                body->velocity[LANE_INVERSE_INERTIA] = 1 / body->pull;
                any = true;
            }
            body->pull = 0;
        }
    }
    return any;
}

// Moves the bodies to close the rows' errors. That gives them no speed, and so no energy, which it
// would in plenty where a loop of joints is nearly locked.
static void close_errors(const block *system) {
    ash_solver_row *const first = system->rows + system->first, *const end =
                                                                    system->rows + system->end;
    ash_solver_body *const bodies = system->bodies;
    solve_errors(system, false);
    if (stiffen_for_errors(system)) solve_errors(system, true);
    for (const ash_solver_row *row = first; row < end; row++) {
        bodies[row->a].correction +=
            response(&bodies[row->a], times(row->row.direction, -1), row->row.lever_a, row->change);
        bodies[row->b].correction +=
            response(&bodies[row->b], row->row.direction, row->row.lever_b, row->change);
    }
    double longest = LONGEST_PULL;
    for (const ash_solver_row *row = first; row < end; row++)
        longest = max_real(longest, max_real(size_of(bodies[row->a].correction),
                                             size_of(bodies[row->b].correction)));
    for (const ash_solver_row *row = first; row < end; row++) {
        for (int i = 0; i < 2; i++) {
            ash_solver_body *const body = &bodies[i ? row->b : row->a];
            body->moved += body->correction * (float)(LONGEST_PULL / longest);
            body->correction = (ash_float4){0};
        }
    }
}

void ash_joints_solve(const ash_solver *solver, ash_solver_pass pass, bool closes_errors) {
    for (int i = 0; i < solver->joint_count;) {
        const int first = solver->joints[i].first_row;
        while (++i < solver->joint_count && !solver->joints[i].starts_block) {
        }
        const ash_solver_joint *last = &solver->joints[i - 1];
        const block system = {solver->bodies, solver->rows, first,
                              last->first_row + last->row_count, 1.0 / solver->substeps};
        solve_block(&system, pass);
        if (closes_errors) close_errors(&system);
    }
}
