// Solving contacts, a batch of four manifolds at a time. The two points of a manifold are solved
// together, so that neither goes first, and a body that lands flat stays flat.
#include "bodies/solver.h"

#include <float.h>

typedef ash_float4 float4;
typedef int32_t mask4 __attribute__((vector_size(16)));
typedef struct ash_batch_point batch_point;

#define INLINE static inline __attribute__((always_inline))

// Overlap up to SLOP is left alone. Of the rest, this share is taken up in each substep, up to a
// speed.
static const float SLOP = 0.01f, PUSH_OUT = 0.05f, FASTEST_PUSH_OUT = 0.75f;

// A contact gives way by this share of its impulse, which damps the sway of a deep heap.
static const float SOFTNESS = 0.02f;

// The gap of the second point of a manifold that has only one.
static const float NEVER_CLOSES = 1e6f;

static const float4 ZERO = {0};

INLINE float4 choose(mask4 mask, float4 yes, float4 no) {
    return (float4)((mask & (mask4)yes) | (~mask & (mask4)no));
}

INLINE float4 least(float4 a, float4 b) {
    return choose(a < b, a, b);
}

INLINE float4 most(float4 a, float4 b) {
    return choose(a > b, a, b);
}

// A vector of four bodies, with a lane for each.
typedef struct lanes {
    float4 x, y, angle, inverse_inertia;
} lanes;

INLINE lanes transposed(float4 a, float4 b, float4 c, float4 d) {
    const float4 ab_low = {a[0], b[0], a[1], b[1]}, ab_high = {a[2], b[2], a[3], b[3]};
    const float4 cd_low = {c[0], d[0], c[1], d[1]}, cd_high = {c[2], d[2], c[3], d[3]};
    return (lanes){{ab_low[0], ab_low[1], cd_low[0], cd_low[1]},
                   {ab_low[2], ab_low[3], cd_low[2], cd_low[3]},
                   {ab_high[0], ab_high[1], cd_high[0], cd_high[1]},
                   {ab_high[2], ab_high[3], cd_high[2], cd_high[3]}};
}

#define GATHER(bodies, at, member)                                                                 \
    transposed((bodies)[(at)[0]].member, (bodies)[(at)[1]].member, (bodies)[(at)[2]].member,       \
               (bodies)[(at)[3]].member)

INLINE void scatter(ash_solver_body *bodies, const int *at, lanes velocity) {
    const lanes each = transposed(velocity.x, velocity.y, velocity.angle, velocity.inverse_inertia);
    bodies[at[0]].velocity = each.x;
    bodies[at[1]].velocity = each.y;
    bodies[at[2]].velocity = each.angle;
    bodies[at[3]].velocity = each.inverse_inertia;
}

// How fast, or how far, the bodies part at a point.
INLINE float4 parting(const ash_contact_batch *batch, const batch_point *point, lanes a, lanes b) {
    return (a.x - b.x) * batch->normal_x + (a.y - b.y) * batch->normal_y +
           (a.angle * point->lever_a - b.angle * point->lever_b);
}

INLINE void push(const ash_contact_batch *batch, lanes *a, lanes *b, float4 x, float4 y,
                 float4 torque_a, float4 torque_b) {
    a->x += x * batch->inverse_mass_a;
    a->y += y * batch->inverse_mass_a;
    a->angle += torque_a * a->inverse_inertia;
    b->x -= x * batch->inverse_mass_b;
    b->y -= y * batch->inverse_mass_b;
    b->angle -= torque_b * b->inverse_inertia;
}

INLINE void push_apart(const ash_contact_batch *batch, lanes *a, lanes *b, float4 first,
                       float4 second) {
    const batch_point *p = batch->points;
    push(batch, a, b, (first + second) * batch->normal_x, (first + second) * batch->normal_y,
         first * p[0].lever_a + second * p[1].lever_a,
         first * p[0].lever_b + second * p[1].lever_b);
}

INLINE void push_along(const ash_contact_batch *batch, lanes *a, lanes *b, float4 impulse) {
    push(batch, a, b, -impulse * batch->normal_y, impulse * batch->normal_x,
         impulse * batch->tangent_lever_a, impulse * batch->tangent_lever_b);
}

// The first batch from `at` on that has a free lane. It may be a new one.
static int open_batch(ash_solver *solver, int at) {
    ash_contact_batch *const batches = solver->batches;
    int open = at;
    while (open < solver->batch_count && batches[open].count == SOLVER_LANES)
        open = batches[open].next_open;
    for (int next; at < open; at = next) {
        next = batches[at].next_open;
        batches[at].next_open = open;
    }
    if (open == solver->batch_count)
        batches[solver->batch_count++] = (ash_contact_batch){.next_open = open + 1};
    return open;
}

// Each body meets its contacts in the order of the list, however they fall into batches.
static void add_to_batch(ash_solver *solver, int index, float step) {
    const ash_manifold *manifold = &solver->manifolds[index];
    ash_solver_body *const a = &solver->bodies[manifold->index_a];
    ash_solver_body *const b = &solver->bodies[manifold->index_b];
    const int at = open_batch(solver, max_int(a->next_batch, b->next_batch));
    a->next_batch = b->next_batch = at + 1;
    solver->bodies[0].next_batch = 0;

    ash_contact_batch *const batch = &solver->batches[at];
    const int lane = batch->count++;
    batch->manifolds[lane] = index;
    batch->a[lane] = manifold->index_a;
    batch->b[lane] = manifold->index_b;
    batch->normal_x[lane] = manifold->normal_x;
    batch->normal_y[lane] = manifold->normal_y;
    batch->inverse_mass_a[lane] = a->inverse_mass;
    batch->inverse_mass_b[lane] = b->inverse_mass;
    batch->tangent_lever_a[lane] = manifold->tangent_lever_a;
    batch->tangent_lever_b[lane] = manifold->tangent_lever_b;
    batch->tangent_impulse[lane] = manifold->tangent_impulse * step;
    batch->friction[lane] = manifold->friction;
    batch->bounce[lane] = manifold->bounce;
    batch->max_impulse[lane] = manifold->max_impulse > 0 ? manifold->max_impulse * step : FLT_MAX;
    for (int i = 0; i < 2; i++) {
        const bool exists = i < manifold->count;
        const ash_manifold_point *point = &manifold->points[exists ? i : 0];
        batch->points[i].lever_a[lane] = point->lever_a;
        batch->points[i].lever_b[lane] = point->lever_b;
        batch->points[i].first_gap[lane] = exists ? point->gap : NEVER_CLOSES;
        batch->points[i].impulse[lane] = exists ? point->impulse * step : 0;
    }
}

// 0 in a lane that is not in use.
INLINE float4 inverse(float4 value) {
    const mask4 used = value > ZERO;
    return choose(used, 1 / choose(used, value, ZERO + 1), ZERO);
}

static void prepare_batch(const ash_solver *solver, ash_contact_batch *batch) {
    const lanes a = GATHER(solver->bodies, batch->a, velocity);
    const lanes b = GATHER(solver->bodies, batch->b, velocity);
    const float4 linear = batch->inverse_mass_a + batch->inverse_mass_b;
    batch_point *const p = batch->points;
    for (int i = 0; i < 2; i++) {
        p[i].diagonal = (linear + p[i].lever_a * p[i].lever_a * a.inverse_inertia +
                         p[i].lever_b * p[i].lever_b * b.inverse_inertia) *
                        (1 + SOFTNESS);
        p[i].mass = inverse(p[i].diagonal);
        p[i].gap = p[i].first_gap;
        p[i].approach = -parting(batch, &p[i], a, b);
    }
    batch->coupling = linear + p[0].lever_a * p[1].lever_a * a.inverse_inertia +
                      p[0].lever_b * p[1].lever_b * b.inverse_inertia;
    batch->inverse_determinant =
        inverse(p[0].diagonal * p[1].diagonal - batch->coupling * batch->coupling);
    batch->tangent_mass =
        inverse(linear + batch->tangent_lever_a * batch->tangent_lever_a * a.inverse_inertia +
                batch->tangent_lever_b * batch->tangent_lever_b * b.inverse_inertia);
}

#define EACH_BATCH(batch, solver)                                                                  \
    for (ash_contact_batch * (batch) = (solver)->batches;                                          \
         (batch) < (solver)->batches + (solver)->batch_count; (batch)++)

void ash_contacts_prepare(ash_solver *solver) {
    solver->batch_count = 0;
    const float step = 1 / (float)solver->substeps;
    for (int i = 0; i < solver->manifold_count; i++) add_to_batch(solver, solver->order[i], step);
    EACH_BATCH(batch, solver) prepare_batch(solver, batch);
}

void ash_contacts_warm_start(const ash_solver *solver) {
    ash_solver_body *const bodies = solver->bodies;
    EACH_BATCH(batch, solver) {
        lanes a = GATHER(bodies, batch->a, velocity), b = GATHER(bodies, batch->b, velocity);
        push_apart(batch, &a, &b, batch->points[0].impulse, batch->points[1].impulse);
        push_along(batch, &a, &b, batch->tangent_impulse);
        scatter(bodies, batch->a, a);
        scatter(bodies, batch->b, b);
    }
}

INLINE mask4 bounces(const ash_contact_batch *batch, const batch_point *point) {
    return (point->approach > ZERO + IMPACT_SPEED) & (point->most_impulse > ZERO) &
           (batch->bounce > ZERO);
}

// What is added to a point's speed of parting before that is brought to 0. An open gap may close.
INLINE float4 bias_of(const ash_contact_batch *batch, const batch_point *point, float rate,
                      ash_solver_pass pass) {
    const float4 open = most(point->gap, ZERO) * rate;
    if (pass == PASS_RELAX) return open;
    if (pass == PASS_BOUNCE)
        return choose(bounces(batch, point), -batch->bounce * point->approach, open);
    const float4 overlap = least(point->gap + SLOP, ZERO);
    // What bears only so much has no overlap to push back from, so it would creep if it gave way.
    const float4 give = point->impulse * point->diagonal * (SOFTNESS / (1 + SOFTNESS));
    return open + most(overlap * (PUSH_OUT * rate), ZERO - FASTEST_PUSH_OUT) +
           choose(batch->max_impulse < ZERO + FLT_MAX, ZERO, give);
}

// Both points push, or the first alone, or the second alone; a point may push with 0.
INLINE void solve_normal(ash_contact_batch *batch, lanes *a, lanes *b, float rate,
                         ash_solver_pass pass) {
    batch_point *const p = &batch->points[0], *const q = &batch->points[1];
    const float4 lack_p = p->diagonal * p->impulse + batch->coupling * q->impulse -
                          bias_of(batch, p, rate, pass) - parting(batch, p, *a, *b);
    const float4 lack_q = q->diagonal * q->impulse + batch->coupling * p->impulse -
                          bias_of(batch, q, rate, pass) - parting(batch, q, *a, *b);
    const float4 both_p =
        (q->diagonal * lack_p - batch->coupling * lack_q) * batch->inverse_determinant;
    const float4 both_q =
        (p->diagonal * lack_q - batch->coupling * lack_p) * batch->inverse_determinant;
    const float4 only_p = most(lack_p * p->mass, ZERO), only_q = most(lack_q * q->mass, ZERO);
    const mask4 both = (both_p >= ZERO) & (both_q >= ZERO);
    const mask4 first = only_p * batch->coupling >= lack_q;
    const float4 new_p =
        least(choose(both, both_p, choose(first, only_p, ZERO)), batch->max_impulse);
    const float4 new_q =
        least(choose(both, both_q, choose(first, ZERO, only_q)), batch->max_impulse);
    push_apart(batch, a, b, new_p - p->impulse, new_q - q->impulse);
    p->impulse = new_p;
    q->impulse = new_q;
    if (pass == PASS_BOUNCE) return;
    p->most_impulse = most(p->most_impulse, new_p);
    q->most_impulse = most(q->most_impulse, new_q);
}

INLINE void solve_friction(ash_contact_batch *batch, lanes *a, lanes *b) {
    const float4 sliding = (a->y - b->y) * batch->normal_x - (a->x - b->x) * batch->normal_y +
                           (a->angle * batch->tangent_lever_a - b->angle * batch->tangent_lever_b);
    const float4 limit = batch->friction * (batch->points[0].impulse + batch->points[1].impulse);
    const float4 impulse =
        most(least(batch->tangent_impulse - sliding * batch->tangent_mass, limit), -limit);
    push_along(batch, a, b, impulse - batch->tangent_impulse);
    batch->tangent_impulse = impulse;
}

INLINE void solve_all(const ash_solver *solver, ash_solver_pass pass) {
    ash_solver_body *const bodies = solver->bodies;
    const float rate = (float)solver->substeps;
    EACH_BATCH(batch, solver) {
        if (pass == PASS_RELAX) {
            const lanes a = GATHER(bodies, batch->a, moved), b = GATHER(bodies, batch->b, moved);
            for (int i = 0; i < 2; i++)
                batch->points[i].gap =
                    batch->points[i].first_gap + parting(batch, &batch->points[i], a, b);
        }
        lanes a = GATHER(bodies, batch->a, velocity), b = GATHER(bodies, batch->b, velocity);
        solve_normal(batch, &a, &b, rate, pass);
        if (pass != PASS_BOUNCE) solve_friction(batch, &a, &b);
        scatter(bodies, batch->a, a);
        scatter(bodies, batch->b, b);
    }
}

void ash_contacts_solve(const ash_solver *solver, ash_solver_pass pass) {
    switch (pass) {
    case PASS_BIASED: solve_all(solver, PASS_BIASED); break;
    case PASS_RELAX: solve_all(solver, PASS_RELAX); break;
    case PASS_BOUNCE: solve_all(solver, PASS_BOUNCE); break;
    }
}

bool ash_contacts_have_impact(const ash_solver *solver) {
    mask4 any = {0};
    EACH_BATCH(batch, solver) {
        for (const batch_point *point = batch->points; point < batch->points + 2; point++)
            any |= point->approach > most(point->gap, ZERO + IMPACT_SPEED);
    }
    return any[0] | any[1] | any[2] | any[3];
}

bool ash_contacts_bounce(const ash_solver *solver) {
    mask4 any = {0};
    EACH_BATCH(batch, solver)
    any |= bounces(batch, &batch->points[0]) | bounces(batch, &batch->points[1]);
    return any[0] | any[1] | any[2] | any[3];
}

void ash_contacts_report(const ash_solver *solver) {
    const float rate = (float)solver->substeps;
    EACH_BATCH(batch, solver) {
        for (int lane = 0; lane < batch->count; lane++) {
            ash_manifold *const manifold = &solver->manifolds[batch->manifolds[lane]];
            manifold->friction_impulse = batch->tangent_impulse[lane] * rate;
            for (int i = 0; i < 2; i++) {
                const batch_point *point = &batch->points[i];
                manifold->impulses[i] = point->impulse[lane] * rate;
                manifold->impact_speeds[i] =
                    point->most_impulse[lane] > 0 ? point->approach[lane] : 0;
            }
        }
    }
}
