// Chipmunk2D's solver, without its space. A space allocates without checking, calls libm, and keeps
// state of its own, while contacts and joints need none of that.
#include "bodies/solver.h"

// Chipmunk raises its rates to the power of the time step, which is 1 here.
#define pow(base, exponent) (base)
#include <chipmunk_solver.h>

// Overlap up to SLOP is left alone. Of the rest, a share is taken up each tick, up to a limit.
static const double SLOP = 0.02, BAUMGARTE = 0.25, MOST_CORRECTION = 0.5, MOST_PULL = 8;

struct ash_solver_body {
    cpBody body;
};

struct ash_solver_contact {
    struct cpContact point;
    cpBody *from, *to;
    cpVect normal;
    double friction, max_impulse;
};

struct ash_solver_joint {
    union {
        cpConstraint any;
        cpPivotJoint pivot;
        cpSlideJoint slide;
    };
    bool is_slide;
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
static inline void fill_arbiter(cpArbiter *arbiter, struct ash_solver_contact *contact) {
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
                                                   .jnAcc = contact->normal_impulse,
                                                   .jtAcc = contact->tangent_impulse},
                                         .from = body_in(solver, contact->b),
                                         .to = body_in(solver, contact->a),
                                         .normal = vect(contact->normal),
                                         .friction = contact->friction,
                                         .max_impulse = contact->max_impulse};
    cpArbiter arbiter;
    fill_arbiter(&arbiter, added);
    cpArbiterPreStep(&arbiter, 1, SLOP, BAUMGARTE);
    // Chipmunk has no speculative contacts, but its term for a bounce serves as one.
    const double gap = contact->gap;
    added->point.bounce = max_real(gap, 0);
    added->point.bias = gap > 0 ? -gap : clamp_real(-BAUMGARTE * (gap + SLOP), 0, MOST_CORRECTION);
    cpArbiterApplyCachedImpulse(&arbiter, 1);
    return true;
}

static struct ash_solver_joint *add_joint(ash_solver *solver, const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &solver->joints, 1)) return NULL;
    return &solver->joints.items[solver->joints.count++];
}

// Returns the vector from the constraint's first point to its second.
static cpVect pre_step(cpConstraint *joint, const ash_constraint *constraint) {
    if (constraint->max_impulse > 0) joint->maxForce = constraint->max_impulse;
    joint->klass->preStep(joint, 1);
    return cpvsub(cpvadd(joint->b->p, vect(constraint->arm_b)),
                  cpvadd(joint->a->p, vect(constraint->arm_a)));
}

bool ash_solver_add_pivot(ash_solver *solver, const ash_constraint *constraint,
                          const ash_allocator *allocator) {
    struct ash_solver_joint *const joint = add_joint(solver, allocator);
    if (!joint) return false;
    joint->is_slide = false;
    cpPivotJointInit(&joint->pivot, body_in(solver, constraint->a), body_in(solver, constraint->b),
                     vect(constraint->arm_a), vect(constraint->arm_b));
    const cpVect error = pre_step(&joint->any, constraint);
    joint->pivot.bias = cpvclamp(cpvmult(error, -constraint->stiffness), MOST_PULL);
    joint->pivot.jAcc = vect(constraint->impulse);
    joint->any.klass->applyCachedImpulse(&joint->any, 1);
    return true;
}

bool ash_solver_add_max_distance(ash_solver *solver, const ash_constraint *constraint,
                                 double length, const ash_allocator *allocator) {
    struct ash_solver_joint *const joint = add_joint(solver, allocator);
    if (!joint) return false;
    joint->is_slide = true;
    cpSlideJointInit(&joint->slide, body_in(solver, constraint->a), body_in(solver, constraint->b),
                     vect(constraint->arm_a), vect(constraint->arm_b), 0, 0);
    // Chipmunk's own bias would let the points overshoot before the limit held.
    const double slack = length - cpvlength(pre_step(&joint->any, constraint));
    joint->slide.bias = slack > 0 ? slack : max_real(slack * constraint->stiffness, -MOST_PULL);
    joint->slide.jnAcc = constraint->impulse.x;
    joint->any.klass->applyCachedImpulse(&joint->any, 1);
    return true;
}

static inline double solve_contact(struct ash_solver_contact *contact) {
    struct cpContact *const point = &contact->point;
    const double normal_impulse = point->jnAcc, tangent_impulse = point->jtAcc;
    // Most speculative contacts never close.
    if (normal_impulse == 0 && point->jBias == 0 && point->bias < 0 &&
        normal_relative_velocity(contact->from, contact->to, point->r1, point->r2,
                                 contact->normal) > -point->bounce)
        return 0;
    cpArbiter arbiter;
    fill_arbiter(&arbiter, contact);
    cpArbiterApplyImpulse(&arbiter);
    if (contact->max_impulse > 0 && point->jnAcc > contact->max_impulse) {
        const double most_friction = contact->max_impulse * contact->friction;
        const cpVect borne =
            cpv(contact->max_impulse, cpfclamp(point->jtAcc, -most_friction, most_friction));
        const cpVect excess = cpvsub(borne, cpv(point->jnAcc, point->jtAcc));
        apply_impulses(contact->from, contact->to, point->r1, point->r2,
                       cpvrotate(contact->normal, excess));
        point->jnAcc = borne.x;
        point->jtAcc = borne.y;
    }
    return (fabs(point->jnAcc - normal_impulse) + fabs(point->jtAcc - tangent_impulse)) *
           (contact->from->m_inv + contact->to->m_inv);
}

double ash_solver_iterate(ash_solver *solver) {
    double change = 0;
    for (size_t i = 0; i < solver->joints.count; i++) {
        cpConstraint *const joint = &solver->joints.items[i].any;
        const ash_point before = ash_solver_joint_impulse(solver, i);
        joint->klass->applyImpulse(joint, 1);
        const ash_point added = minus(ash_solver_joint_impulse(solver, i), before);
        const double moved = fabs(added.x) + fabs(added.y);
        change = max_real(change, moved * (joint->a->m_inv + joint->b->m_inv));
    }
    for (size_t i = 0; i < solver->contacts.count; i++)
        change = max_real(change, solve_contact(&solver->contacts.items[i]));
    return change;
}

void ash_solver_apply_restitution(ash_solver *solver, size_t contact, double speed) {
    solver->contacts.items[contact].point.bounce = -speed;
    solve_contact(&solver->contacts.items[contact]);
}

ash_pose ash_solver_motion(const ash_solver *solver, int slot) {
    const cpBody *body = body_in(solver, slot);
    return (ash_pose){{body->v.x, body->v.y}, body->w};
}

ash_pose ash_solver_correction(const ash_solver *solver, int slot) {
    const cpBody *body = body_in(solver, slot);
    return (ash_pose){{body->v_bias.x, body->v_bias.y}, body->w_bias};
}

ash_point ash_solver_contact_impulse(const ash_solver *solver, size_t contact) {
    const struct cpContact *point = &solver->contacts.items[contact].point;
    return (ash_point){point->jnAcc, point->jtAcc};
}

ash_point ash_solver_joint_impulse(const ash_solver *solver, size_t constraint) {
    const struct ash_solver_joint *joint = &solver->joints.items[constraint];
    return joint->is_slide ? (ash_point){joint->slide.jnAcc, 0}
                           : (ash_point){joint->pivot.jAcc.x, joint->pivot.jAcc.y};
}
