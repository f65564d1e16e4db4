// Solving contacts, a batch of manifolds at a time. The two points of a manifold are solved
// together, so that neither goes first, and a body that lands flat stays flat.
#include "bodies/contact_batch.h"

#include <float.h>

// Overlap up to SLOP is left alone. Of the rest, this share is taken up in each substep, up to a
// speed.
static const float SLOP = 0.01f, PUSH_OUT = 0.05f, FASTEST_PUSH_OUT = 0.75f;

// A contact gives way by this share of its impulse, which damps the sway of a deep heap.
static const float SOFTNESS = 0.02f;

// The gap of the second point of a manifold that has only one.
static const float NEVER_CLOSES = 1e6f;

static const floats ZERO = {0};

ASH_INLINE floats choose(flags where, floats yes, floats no) {
    return (floats)((where & (flags)yes) | (~where & (flags)no));
}

ASH_INLINE floats least(floats a, floats b) {
    return choose(a < b, a, b);
}

ASH_INLINE floats most(floats a, floats b) {
    return choose(a > b, a, b);
}

// How fast, or how far, the bodies part at a point.
ASH_INLINE floats parting(const ash_contact_batch *batch, const batch_point *point, lanes a,
                          lanes b) {
    return (a.x - b.x) * batch->normal_x + (a.y - b.y) * batch->normal_y +
           (a.angle * point->lever_a - b.angle * point->lever_b);
}

ASH_INLINE void push(const ash_contact_batch *batch, lanes *a, lanes *b, floats x, floats y,
                     floats torque_a, floats torque_b) {
    a->x += x * batch->inverse_mass_a;
    a->y += y * batch->inverse_mass_a;
    a->angle += torque_a * a->inverse_inertia;
    b->x -= x * batch->inverse_mass_b;
    b->y -= y * batch->inverse_mass_b;
    b->angle -= torque_b * b->inverse_inertia;
}

ASH_INLINE void push_apart(const ash_contact_batch *batch, lanes *a, lanes *b, floats first,
                           floats second) {
    const batch_point *p = batch->points;
    push(batch, a, b, (first + second) * batch->normal_x, (first + second) * batch->normal_y,
         first * p[0].lever_a + second * p[1].lever_a,
         first * p[0].lever_b + second * p[1].lever_b);
}

ASH_INLINE void push_along(const ash_contact_batch *batch, lanes *a, lanes *b, floats impulse) {
    push(batch, a, b, -impulse * batch->normal_y, impulse * batch->normal_x,
         impulse * batch->tangent_lever_a, impulse * batch->tangent_lever_b);
}

// The first batch from `at` on that has a free lane. It may be a new one.
static int open_batch(ash_solver *solver, int at) {
    ash_contact_batch *const batches = solver->batches;
    int open = at;
    while (open < solver->batch_count && batches[open].count == LANES)
        open = batches[open].next_open;
    for (int next; at < open; at = next) {
        next = batches[at].next_open;
        batches[at].next_open = open;
    }
    if (open < solver->batch_count) return open;
    batches[solver->batch_count++] = (ash_contact_batch){.next_open = open + 1};
    for (int lane = 0; lane < LANES; lane++)
        batches[open].a.to[lane] = batches[open].b.to[lane] = solver->body_count;
    return open;
}

static void set_lane(batch_side *side, int lane, int body) {
    side->from[lane] = body;
    if (body) side->to[lane] = body;
}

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
    set_lane(&batch->a, lane, manifold->index_a);
    set_lane(&batch->b, lane, manifold->index_b);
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
ASH_INLINE floats inverse(floats value) {
    const flags used = value > ZERO;
    return choose(used, 1 / choose(used, value, ZERO + 1), ZERO);
}

static void prepare_batch(const ash_solver *solver, ash_contact_batch *batch) {
    const lanes a = GATHER(solver->bodies, batch->a, velocity);
    const lanes b = GATHER(solver->bodies, batch->b, velocity);
    const floats linear = batch->inverse_mass_a + batch->inverse_mass_b;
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

static void prepare(ash_solver *solver) {
    solver->batch_count = 0;
    const float step = 1 / (float)solver->substeps;
    for (int i = 0; i < solver->manifold_count; i++) add_to_batch(solver, solver->order[i], step);
    EACH_BATCH(batch, solver) prepare_batch(solver, batch);
}

static void warm_start(const ash_solver *solver) {
    ash_solver_body *const bodies = solver->bodies;
    EACH_BATCH(batch, solver) {
        lanes a = GATHER(bodies, batch->a, velocity), b = GATHER(bodies, batch->b, velocity);
        push_apart(batch, &a, &b, batch->points[0].impulse, batch->points[1].impulse);
        push_along(batch, &a, &b, batch->tangent_impulse);
        scatter(bodies, &batch->a, a);
        scatter(bodies, &batch->b, b);
    }
}

ASH_INLINE flags bounces(const ash_contact_batch *batch, const batch_point *point) {
    return (point->approach > ZERO + IMPACT_SPEED) & (point->most_impulse > ZERO) &
           (batch->bounce > ZERO);
}

// What is added to a point's speed of parting before that is brought to 0. An open gap may close.
ASH_INLINE floats bias_of(const ash_contact_batch *batch, const batch_point *point, float rate,
                          ash_solver_pass pass) {
    const floats open = most(point->gap, ZERO) * rate;
    if (pass == PASS_RELAX) return open;
    if (pass == PASS_BOUNCE)
        return choose(bounces(batch, point), -batch->bounce * point->approach, open);
    const floats overlap = least(point->gap + SLOP, ZERO);
    // What bears only so much has no overlap to push back from, so it would creep if it gave way.
    const floats give = point->impulse * point->diagonal * (SOFTNESS / (1 + SOFTNESS));
    return open + most(overlap * (PUSH_OUT * rate), ZERO - FASTEST_PUSH_OUT) +
           choose(batch->max_impulse < ZERO + FLT_MAX, ZERO, give);
}

// Both points push, or the first alone, or the second alone; a point may push with 0.
ASH_INLINE void solve_normal(ash_contact_batch *batch, lanes *a, lanes *b, float rate,
                             ash_solver_pass pass) {
    batch_point *const p = &batch->points[0], *const q = &batch->points[1];
    const floats lack_p = p->diagonal * p->impulse + batch->coupling * q->impulse -
                          bias_of(batch, p, rate, pass) - parting(batch, p, *a, *b);
    const floats lack_q = q->diagonal * q->impulse + batch->coupling * p->impulse -
                          bias_of(batch, q, rate, pass) - parting(batch, q, *a, *b);
    const floats both_p =
        (q->diagonal * lack_p - batch->coupling * lack_q) * batch->inverse_determinant;
    const floats both_q =
        (p->diagonal * lack_q - batch->coupling * lack_p) * batch->inverse_determinant;
    const floats only_p = most(lack_p * p->mass, ZERO), only_q = most(lack_q * q->mass, ZERO);
    const flags both = (both_p >= ZERO) & (both_q >= ZERO);
    const flags first = only_p * batch->coupling >= lack_q;
    floats new_p = least(choose(both, both_p, choose(first, only_p, ZERO)), batch->max_impulse);
    floats new_q = least(choose(both, both_q, choose(first, ZERO, only_q)), batch->max_impulse);
    if (pass == PASS_BOUNCE) {
        new_p = choose(batch->island_bounces, new_p, p->impulse);
        new_q = choose(batch->island_bounces, new_q, q->impulse);
    }
    push_apart(batch, a, b, new_p - p->impulse, new_q - q->impulse);
    p->impulse = new_p;
    q->impulse = new_q;
    if (pass == PASS_BOUNCE) return;
    p->most_impulse = most(p->most_impulse, new_p);
    q->most_impulse = most(q->most_impulse, new_q);
}

ASH_INLINE void solve_friction(ash_contact_batch *batch, lanes *a, lanes *b) {
    const floats sliding = (a->y - b->y) * batch->normal_x - (a->x - b->x) * batch->normal_y +
                           (a->angle * batch->tangent_lever_a - b->angle * batch->tangent_lever_b);
    const floats limit = batch->friction * (batch->points[0].impulse + batch->points[1].impulse);
    const floats impulse =
        most(least(batch->tangent_impulse - sliding * batch->tangent_mass, limit), -limit);
    push_along(batch, a, b, impulse - batch->tangent_impulse);
    batch->tangent_impulse = impulse;
}

ASH_INLINE void solve_all(const ash_solver *solver, ash_solver_pass pass) {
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
        scatter(bodies, &batch->a, a);
        scatter(bodies, &batch->b, b);
    }
}

static void solve(const ash_solver *solver, ash_solver_pass pass) {
    switch (pass) {
    case PASS_BIASED: solve_all(solver, PASS_BIASED); break;
    case PASS_RELAX: solve_all(solver, PASS_RELAX); break;
    case PASS_BOUNCE: solve_all(solver, PASS_BOUNCE); break;
    }
}

static bool has_impact(const ash_solver *solver) {
    flags found = {0};
    EACH_BATCH(batch, solver) {
        for (const batch_point *point = batch->points; point < batch->points + 2; point++)
            found |= point->approach > most(point->gap, ZERO + IMPACT_SPEED);
    }
    bool any = false;
    for (int lane = 0; lane < LANES; lane++) any |= found[lane] != 0;
    return any;
}

static ash_solver_body *island_of(const ash_solver *solver, const ash_contact_batch *batch,
                                  int lane) {
    ash_solver_body *const bodies = solver->bodies;
    return &bodies[max_int(bodies[batch->a.from[lane]].island, bodies[batch->b.from[lane]].island)];
}

static bool report(const ash_solver *solver) {
    const float rate = (float)solver->substeps;
    bool any = false;
    EACH_BATCH(batch, solver) {
        const flags bouncing =
            bounces(batch, &batch->points[0]) | bounces(batch, &batch->points[1]);
        for (int lane = 0; lane < batch->count; lane++) {
            ash_manifold *const manifold = &solver->manifolds[batch->manifolds[lane]];
            manifold->friction_impulse = batch->tangent_impulse[lane] * rate;
            for (int i = 0; i < 2; i++) {
                const batch_point *point = &batch->points[i];
                manifold->impulses[i] = point->impulse[lane] * rate;
                manifold->impact_speeds[i] =
                    point->most_impulse[lane] > 0 ? point->approach[lane] : 0;
            }
            if (bouncing[lane]) any = island_of(solver, batch, lane)->bounces = true;
        }
    }
    if (!any) return false;
    EACH_BATCH(batch, solver) {
        for (int lane = 0; lane < batch->count; lane++)
            batch->island_bounces[lane] = -island_of(solver, batch, lane)->bounces;
    }
    return true;
}

const ash_contact_solver ASH_KERNEL(ash_contacts) = {prepare, warm_start, solve, has_impact,
                                                     report};
