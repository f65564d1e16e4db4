// Chipmunk2D's solver, without its space. A space allocates without checking, calls libm, and keeps
// state of its own, while contacts and joints need none of that.
#include "bodies/solver.h"

// Chipmunk raises its rates to the power of the time step, which is 1 here.
#define pow(base, exponent) (base)
#include <chipmunk_solver.h>

// Overlap up to SLOP is left alone. Of the rest, a share is taken up each tick, up to a limit.
static const double SLOP = 0.02, EASE = 0.25, MOST_NUDGE = 0.5, MOST_PULL = 8;

struct ash_solver_body {
    cpBody body;
};

struct ash_solver_contact {
    struct cpContact point;
    cpBody *from, *to;
    cpVect normal;
    double friction, strength;
};

struct ash_solver_joint {
    union {
        cpConstraint any;
        cpPivotJoint hinge;
        cpSlideJoint rope;
    };
    bool is_rope;
};

static cpVect vect(ash_point a) {
    return cpv(a.x, a.y);
}

static cpBody *body_in(const ash_solver *solver, int slot) {
    return &solver->bodies.items[slot - GROUND].body;
}

bool ash_solver_begin(ash_solver *solver, size_t slots, const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &solver->bodies, slots + 1)) return false;
    ash_solver_set_body(solver, GROUND, (ash_point){0, 0}, (ash_pose){{0, 0}, 0}, 0, 0);
    return true;
}

void ash_solver_free(ash_solver *solver, const ash_allocator *allocator) {
    ash_release(allocator, solver->bodies.items);
    ash_release(allocator, solver->contacts.items);
    ash_release(allocator, solver->joints.items);
}

// Arms are given as they lie in the world, so no body is turned.
void ash_solver_set_body(ash_solver *solver, int slot, ash_point center, ash_pose motion,
                         double mass, double inertia) {
    *body_in(solver, slot) = (cpBody){.m_inv = mass > 0 ? 1 / mass : 0,
                                      .i_inv = mass > 0 ? 1 / inertia : 0,
                                      .p = vect(center),
                                      .v = vect(motion.at),
                                      .w = motion.angle,
                                      .transform = cpTransformIdentity};
}

void ash_solver_clear(ash_solver *solver) {
    solver->contacts.count = solver->joints.count = 0;
}

// Each contact has a normal of its own, so each is an arbiter for as long as it is worked on.
static inline void arbitrate(cpArbiter *arbiter, struct ash_solver_contact *contact) {
    arbiter->body_a = contact->from;
    arbiter->body_b = contact->to;
    arbiter->n = contact->normal;
    arbiter->u = contact->friction;
    arbiter->e = 0;
    arbiter->surface_vr = cpvzero;
    arbiter->contacts = &contact->point;
    arbiter->count = 1;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
}

bool ash_solver_add_contact(ash_solver *solver, const ash_contact *contact,
                            const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &solver->contacts, 1)) return false;
    struct ash_solver_contact *const added = &solver->contacts.items[solver->contacts.count++];
    *added = (struct ash_solver_contact){.point = {.r1 = vect(contact->arm_b),
                                                   .r2 = vect(contact->arm_a),
                                                   .jnAcc = contact->push,
                                                   .jtAcc = contact->rub},
                                         .from = body_in(solver, contact->b),
                                         .to = body_in(solver, contact->a),
                                         .normal = vect(contact->normal),
                                         .friction = contact->friction,
                                         .strength = contact->strength};
    cpArbiter arbiter;
    arbitrate(&arbiter, added);
    cpArbiterPreStep(&arbiter, 1, SLOP, EASE);
    // Chipmunk has no contacts across a gap, but its term for a bounce serves as one.
    const double gap = contact->gap;
    added->point.bounce = max_real(gap, 0);
    added->point.bias = gap > 0 ? -gap : clamp_real(-EASE * (gap + SLOP), 0, MOST_NUDGE);
    cpArbiterApplyCachedImpulse(&arbiter, 1);
    return true;
}

bool ash_solver_add_tie(ash_solver *solver, const ash_tie *tie, const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &solver->joints, 1)) return false;
    struct ash_solver_joint *const joint = &solver->joints.items[solver->joints.count++];
    cpBody *const a = body_in(solver, tie->a), *const b = body_in(solver, tie->b);
    const cpVect arm_a = vect(tie->arm_a), arm_b = vect(tie->arm_b);
    const cpVect error = cpvsub(cpvadd(b->p, arm_b), cpvadd(a->p, arm_a));
    joint->is_rope = tie->rope;
    if (tie->rope) {
        cpSlideJointInit(&joint->rope, a, b, arm_a, arm_b, 0, 0);
    } else {
        cpPivotJointInit(&joint->hinge, a, b, arm_a, arm_b);
    }
    if (tie->strength > 0) joint->any.maxForce = tie->strength;
    joint->any.klass->preStep(&joint->any, 1);

    // Chipmunk's own bias would let a rope overshoot before it held.
    if (tie->rope) {
        const double slack = tie->length - cpvlength(error);
        joint->rope.bias = slack > 0 ? slack : max_real(slack * tie->stiffness, -MOST_PULL);
        joint->rope.jnAcc = tie->impulse.x;
    } else {
        joint->hinge.bias = cpvclamp(cpvmult(error, -tie->stiffness), MOST_PULL);
        joint->hinge.jAcc = vect(tie->impulse);
    }
    joint->any.klass->applyCachedImpulse(&joint->any, 1);
    return true;
}

static inline double solve_contact(struct ash_solver_contact *contact) {
    struct cpContact *const point = &contact->point;
    const double push = point->jnAcc, rub = point->jtAcc;
    // Most contacts across a gap never close.
    if (push == 0 && point->jBias == 0 && point->bias < 0 &&
        normal_relative_velocity(contact->from, contact->to, point->r1, point->r2,
                                 contact->normal) > -point->bounce)
        return 0;
    cpArbiter arbiter;
    arbitrate(&arbiter, contact);
    cpArbiterApplyImpulse(&arbiter);
    if (contact->strength > 0 && point->jnAcc > contact->strength) {
        const double most_rub = contact->strength * contact->friction;
        const cpVect borne = cpv(contact->strength, cpfclamp(point->jtAcc, -most_rub, most_rub));
        const cpVect excess = cpvsub(borne, cpv(point->jnAcc, point->jtAcc));
        apply_impulses(contact->from, contact->to, point->r1, point->r2,
                       cpvrotate(contact->normal, excess));
        point->jnAcc = borne.x;
        point->jtAcc = borne.y;
    }
    return (fabs(point->jnAcc - push) + fabs(point->jtAcc - rub)) *
           (contact->from->m_inv + contact->to->m_inv);
}

double ash_solver_iterate(ash_solver *solver) {
    double change = 0;
    for (size_t i = 0; i < solver->joints.count; i++) {
        cpConstraint *const joint = &solver->joints.items[i].any;
        const ash_point before = ash_solver_tie_impulse(solver, i);
        joint->klass->applyImpulse(joint, 1);
        const ash_point added = minus(ash_solver_tie_impulse(solver, i), before);
        const double moved = fabs(added.x) + fabs(added.y);
        change = max_real(change, moved * (joint->a->m_inv + joint->b->m_inv));
    }
    for (size_t i = 0; i < solver->contacts.count; i++)
        change = max_real(change, solve_contact(&solver->contacts.items[i]));
    return change;
}

void ash_solver_rebound(ash_solver *solver, size_t contact, double speed) {
    solver->contacts.items[contact].point.bounce = -speed;
    solve_contact(&solver->contacts.items[contact]);
}

ash_pose ash_solver_motion(const ash_solver *solver, int slot) {
    const cpBody *body = body_in(solver, slot);
    return (ash_pose){{body->v.x, body->v.y}, body->w};
}

ash_pose ash_solver_nudge(const ash_solver *solver, int slot) {
    const cpBody *body = body_in(solver, slot);
    return (ash_pose){{body->v_bias.x, body->v_bias.y}, body->w_bias};
}

ash_point ash_solver_contact_impulse(const ash_solver *solver, size_t contact) {
    const struct cpContact *point = &solver->contacts.items[contact].point;
    return (ash_point){point->jnAcc, point->jtAcc};
}

ash_point ash_solver_tie_impulse(const ash_solver *solver, size_t tie) {
    const struct ash_solver_joint *joint = &solver->joints.items[tie];
    return joint->is_rope ? (ash_point){joint->rope.jnAcc, 0}
                          : (ash_point){joint->hinge.jAcc.x, joint->hinge.jAcc.y};
}
