// One tick of motion, an island at a time.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

// The solver works in rounds. After each, contacts are sought again for the bodies whose motion has
// changed by more than REDIRECT_SPEED, since they may now run into something else.
enum { MOST_ROUNDS = 8, LEAST_PASSES = 5, MOST_PASSES = 60 };
static const double REDIRECT_SPEED = 0.4, CONVERGED = 1e-5;

// An island with many contacts gets fewer rounds and passes, so that a huge heap costs no more for
// each body.
enum { CONTACT_ROUNDS = 2400, CONTACT_PASSES = 1000, LEAST_ROUNDS = 2 };

// An island that is nearly at rest gets all rounds, or it would jitter for ever. It counts as that
// with this many still bodies for each that moves.
enum { RESTING_ODDS = 6 };

// Each island gets more passes when fewer bodies than this are awake in the whole world.
enum { FEW_BODIES = 200 };

// An island sleeps when no cell has drifted far in SLEEP_TICKS. Some body of a large heap is always
// creeping, so how far that is grows with the number of bodies.
enum { SLEEP_TICKS = 30 };
static const double LEAST_DRIFT = 0.12, DRIFT_A_BODY = 0.002, MOST_DRIFT = 3;

// A contact that closes faster than this is an impact: it bounces, and gives an event.
static const double IMPACT_SPEED = 1;

static const double JOINT_STIFFNESS = 0.3, GRIP_STIFFNESS = 0.35;
static const double GRIP_STRENGTH = 12 * BODY_GRAVITY, GRIP_SPIN_KEPT = 0.85;

#define EACH_MEMBER(slot, bodies, island)                                                          \
    for (int(slot) = (island); (slot) >= 0;                                                        \
         (slot) = (bodies)->scratch->sims.items[slot].next_member)

static bool is_stuck(const ash_bodies *bodies, const ash_rigid *body) {
    if (!body_is_buried(body)) return false;
    size_t in_terrain = 0;
    for (size_t i = 0; i < body->hidden.count; i++)
        in_terrain += grid_rank_or_edge(bodies->env->grid, body->hidden.items[i].x,
                                        body->hidden.items[i].y) > RANK_BODY;
    return in_terrain > body->shown.count;
}

static void set_motion(ash_bodies *bodies, int slot, ash_pose motion) {
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    body->state.motion = body_limited(body, motion);
    sim->next = body_frame_at(body, pose_moved(body->state.pose, body->state.motion, 1));
}

static void begin_step(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    body->state.asleep = false;
    sim->stuck = is_stuck(bodies, body);
    ash_body_level_liquid(bodies, body);
    ash_body_accelerate(bodies, body, sim);
    if (body->state.held) body->state.motion.angle *= GRIP_SPIN_KEPT;
    set_motion(bodies, slot, sim->stuck ? (ash_pose){{0, 0}, 0} : body->state.motion);
    ash_solver_set_body(&bodies->scratch->solver, slot, body->state.pose.at, body->state.motion,
                        sim->stuck ? 0 : sim->mass, sim->inertia + sim->joint_inertia);
}

static bool can_move(const ash_bodies *bodies, int slot) {
    return slot != GROUND && !bodies->slots.items[slot].state.traits.kinematic &&
           !bodies->scratch->sims.items[slot].stuck;
}

// False if neither end can move.
static bool constraint_of(const ash_bodies *bodies, const ash_joint_state *joint,
                          ash_constraint *constraint) {
    int slots[2];
    ash_point arms[2];
    for (int i = 0; i < 2; i++) {
        const ash_rigid *body = ash_bodies_find(bodies, joint->ends[i].body);
        slots[i] = body ? body_slot(bodies, body) : GROUND;
        arms[i] = joint->ends[i].at;
        if (body)
            arms[i] = minus(frame_apply(bodies->scratch->sims.items[slots[i]].now, arms[i]),
                            body->state.pose.at);
    }
    *constraint = (ash_constraint){.a = slots[0],
                                   .b = slots[1],
                                   .arm_a = arms[0],
                                   .arm_b = arms[1],
                                   .stiffness = JOINT_STIFFNESS,
                                   .impulse = joint->impulse};
    return can_move(bodies, slots[0]) || can_move(bodies, slots[1]);
}

// A light link in a taut chain would swing back faster than ticks can follow, and zigzag. So it is
// made harder to turn by as much as its joints would pull it straight.
static void add_joint_inertia(ash_bodies *bodies, int island) {
    const ash_body_scratch *scratch = bodies->scratch;
    ash_constraint constraint;
    for (int i = scratch->sims.items[island].first_joint; i >= 0;
         i = scratch->next_joint.items[i]) {
        constraint_of(bodies, &bodies->joints.items[i], &constraint);
        const double pull = length_of(constraint.impulse);
        scratch->sims.items[constraint.a].joint_inertia += pull * length_of(constraint.arm_a);
        if (constraint.b != GROUND)
            scratch->sims.items[constraint.b].joint_inertia += pull * length_of(constraint.arm_b);
    }
}

static void add_constraints(ash_bodies *bodies, int island) {
    const ash_body_scratch *scratch = bodies->scratch;
    ash_constraint constraint;
    for (int i = scratch->sims.items[island].first_joint; i >= 0;
         i = scratch->next_joint.items[i]) {
        const ash_joint_state *joint = &bodies->joints.items[i];
        if (constraint_of(bodies, joint, &constraint))
            bodies->env->out_of_memory |=
                !ash_joint_class_of(joint->kind)
                     ->add_constraint(&bodies->scratch->solver, joint, &constraint,
                                      bodies->env->allocator);
    }
    EACH_MEMBER(slot, bodies, island) {
        const ash_rigid *body = &bodies->slots.items[slot];
        if (!body->state.held || !can_move(bodies, slot)) continue;
        const ash_point grip = frame_apply(scratch->sims.items[slot].now, body->state.grip);
        constraint =
            (ash_constraint){.a = slot,
                             .b = GROUND,
                             .arm_a = minus(grip, body->state.pose.at),
                             .arm_b = body->state.goal,
                             .stiffness = GRIP_STIFFNESS,
                             .max_impulse = GRIP_STRENGTH * scratch->sims.items[slot].mass};
        bodies->env->out_of_memory |=
            !ash_solver_add_pivot(&bodies->scratch->solver, &constraint, bodies->env->allocator);
    }
}

static void store_joint_impulses(ash_bodies *bodies, int island) {
    const ash_body_scratch *scratch = bodies->scratch;
    size_t next = 0;
    ash_constraint constraint;
    for (int i = scratch->sims.items[island].first_joint; i >= 0; i = scratch->next_joint.items[i])
        if (constraint_of(bodies, &bodies->joints.items[i], &constraint) &&
            next < scratch->solver.joints.count)
            bodies->joints.items[i].impulse = ash_solver_joint_impulse(&scratch->solver, next++);
}

static void find_contacts(ash_bodies *bodies, int island, bool first) {
    const ash_body_scratch *scratch = bodies->scratch;
    const ash_body_sim *sims = scratch->sims.items;
    for (int i = sims[island].first_pair; i >= 0; i = scratch->pairs.items[i].next) {
        const int a = scratch->pairs.items[i].a, b = scratch->pairs.items[i].b;
        if ((first || sims[a].redirected || sims[b].redirected) &&
            (can_move(bodies, a) || can_move(bodies, b)))
            ash_collide_pair(bodies, a, b, first);
    }
    EACH_MEMBER(slot, bodies, island) {
        if (sims[slot].stuck) continue;
        if (first) {
            ash_collide_powder(bodies, slot);
            ash_collide_surface(bodies, slot);
            ash_collide_characters(bodies, slot);
        }
        if (first || sims[slot].redirected) ash_collide_terrain(bodies, slot, first);
    }
}

static bool note_redirected(ash_bodies *bodies, int island) {
    bool any = false;
    EACH_MEMBER(slot, bodies, island) {
        const ash_rigid *body = &bodies->slots.items[slot];
        const ash_pose motion = ash_solver_motion(&bodies->scratch->solver, slot);
        const double change = length_of(minus(motion.at, body->state.motion.at)) +
                              fabs(motion.angle - body->state.motion.angle) * body->derived.radius;
        const bool redirected = bodies->scratch->sims.items[slot].redirected =
            change > REDIRECT_SPEED;
        if (redirected) set_motion(bodies, slot, motion);
        any |= redirected;
    }
    return any;
}

static bool is_nearly_at_rest(const ash_bodies *bodies, int island) {
    int balance = 0;
    EACH_MEMBER(slot, bodies, island) {
        const ash_body_state *state = &bodies->slots.items[slot].state;
        // A body that burns or floats will not settle, however well it is solved.
        const bool idles = state->damage == 0 && length_of(state->motion.at) < 2 * BODY_GRAVITY &&
                           state->displaced == 0;
        balance += state->still_ticks >= SLEEP_TICKS || idles ? 1 : -RESTING_ODDS;
    }
    return balance > 0;
}

static void solve(ash_bodies *bodies, int island) {
    ash_solver *const solver = &bodies->scratch->solver;
    find_contacts(bodies, island, true);
    add_constraints(bodies, island);
    if (!solver->contacts.count && !solver->joints.count) return;
    const bool resting = is_nearly_at_rest(bodies, island);
    const int rounds = clamp_int(CONTACT_ROUNDS / (int)(solver->contacts.count + 1),
                                 resting ? MOST_ROUNDS : LEAST_ROUNDS, MOST_ROUNDS);
    const int budget =
        CONTACT_PASSES * clamp_int(FEW_BODIES / bodies->scratch->awake_bodies, 1, resting ? 8 : 2);
    const int passes = clamp_int(budget / (int)(solver->contacts.count + solver->joints.count),
                                 LEAST_PASSES, MOST_PASSES);
    for (int round = 1;; round++) {
        bool converged = false;
        for (int pass = 0; pass < passes && !converged; pass++)
            converged = ash_solver_iterate(solver) < CONVERGED;
        if (round == rounds) return;
        const size_t known = solver->contacts.count;
        if (note_redirected(bodies, island)) find_contacts(bodies, island, false);
        if (converged && solver->contacts.count == known) return;
    }
}

static void advance(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const ash_solver *solver = &bodies->scratch->solver;
    const ash_pose motion = body_limited(
        body, pose_moved(ash_solver_motion(solver, slot), ash_solver_correction(solver, slot), 1));
    // The solver may fail to stop a body, as when that is crushed, so terrain also clamps its move.
    const double share = ash_free_share(bodies, slot, motion);
    bodies->scratch->sims.items[slot].blocked = share < 1;
    body->state.pose = pose_moved(body->state.pose, motion, share);
    body->state.pose.angle = wrapped_angle(body->state.pose.angle);
    body->contact_cache.count = 0;
}

static void note_impact(ash_bodies *bodies, int slot, int other, const ash_contact_info *info) {
    if (slot == GROUND) return;
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    // A pebble does not break a boulder, however fast.
    const double other_mass = can_move(bodies, other) ? bodies->slots.items[other].derived.mass : 0;
    const double share =
        other_mass > 0 ? min_real(1, sqrt(4 * other_mass / body->derived.mass)) : 1;
    if (!info->with_powder)
        body->pending.impact = max_real(body->pending.impact, info->speed * share);
    if (info->speed <= sim->hit.speed) return;
    sim->hit = (ash_hit){info->speed, info->where, other};
}

// Applies restitution to the impacts, and caches the impulses of the other contacts.
static void finish_contacts(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    size_t impacts = 0;
    for (size_t i = 0; i < scratch->contact_infos.count; i++) {
        ash_contact_info *const info = &scratch->contact_infos.items[i];
        const ash_point impulse = ash_solver_contact_impulse(&scratch->solver, i);
        if (impulse.x <= 0 || info->never_hits) info->speed = 0;
        if (impulse.x <= 0) continue;
        if (info->keeps_awake) body_wake(&bodies->slots.items[info->owner]);
        if (info->speed > IMPACT_SPEED) {
            note_impact(bodies, info->owner, info->other, info);
            note_impact(bodies, info->other, info->owner, info);
            impacts++;
        } else if (info->cached.key) {
            info->cached.normal_impulse = impulse.x;
            info->cached.tangent_impulse = impulse.y;
            PUSH(bodies, &bodies->slots.items[info->owner].contact_cache, info->cached);
        }
    }
    for (int pass = 0; impacts && pass < LEAST_PASSES; pass++) {
        for (size_t i = 0; i < scratch->contact_infos.count; i++) {
            const ash_contact_info *info = &scratch->contact_infos.items[i];
            if (info->speed > IMPACT_SPEED)
                ash_solver_apply_restitution(&scratch->solver, i, info->speed * info->bounce);
        }
    }
}

// True if the body has been still for long enough to sleep.
static bool finish_step(ash_bodies *bodies, int slot, double most_drift) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const double kept = bodies->scratch->sims.items[slot].blocked ? 0.5 : 1;
    const ash_pose motion = ash_solver_motion(&bodies->scratch->solver, slot);
    body->state.motion = body_limited(body, pose_moved((ash_pose){{0, 0}, 0}, motion, kept));
    const ash_transform frame = body_frame(body);
    const bool drifted = body->state.held || body_shift(body, frame, body->state.rest) > most_drift;
    // The rest frame is renewed now and then, or the slowest creep would add up to a move.
    if (drifted || body->state.still_ticks >= 2 * SLEEP_TICKS) {
        body->state.rest = frame;
        body->state.still_ticks = drifted ? 0 : SLEEP_TICKS;
    }
    return ++body->state.still_ticks >= SLEEP_TICKS;
}

static void move_island(ash_bodies *bodies, int island) {
    ash_solver_clear(&bodies->scratch->solver);
    bodies->scratch->contact_infos.count = 0;
    add_joint_inertia(bodies, island);
    int members = 0;
    EACH_MEMBER(slot, bodies, island) {
        begin_step(bodies, slot);
        members++;
    }
    solve(bodies, island);
    store_joint_impulses(bodies, island);
    EACH_MEMBER(slot, bodies, island) advance(bodies, slot);
    finish_contacts(bodies);

    const double most_drift = clamp_real(DRIFT_A_BODY * members, LEAST_DRIFT, MOST_DRIFT);
    bool sleeps = true;
    EACH_MEMBER(slot, bodies, island) sleeps &= finish_step(bodies, slot, most_drift);
    EACH_MEMBER(slot, bodies, island) {
        ash_rigid *const body = &bodies->slots.items[slot];
        body->state.asleep = sleeps;
        if (sleeps) body->state.motion = (ash_pose){{0, 0}, 0};
        ash_body_plan_redraw(bodies, body, true);
    }
}

static void steer_kinematic(ash_rigid *body) {
    if (body->state.held) {
        const ash_point way =
            minus(body->state.goal, frame_apply(body_frame(body), body->state.grip));
        body->state.motion = body_limited(body, (ash_pose){way, 0});
    }
    const ash_pose motion = body->state.motion;
    if (motion.at.x != 0 || motion.at.y != 0 || motion.angle != 0) body_wake(body);
}

static void move_kinematic(ash_bodies *bodies, ash_rigid *body) {
    body->contact_cache.count = 0;
    if (body->state.asleep) return;
    const ash_pose motion = body->state.motion, to = pose_moved(body->state.pose, motion, 1);
    const double most = ASH_MAX_COORDINATE;
    body->state.pose =
        (ash_pose){{clamp_real(to.at.x, -most, most), clamp_real(to.at.y, -most, most)},
                   wrapped_angle(to.angle)};
    body->state.asleep = motion.at.x == 0 && motion.at.y == 0 && motion.angle == 0;
    ash_body_plan_redraw(bodies, body, true);
}

static void emit_hit(ash_bodies *bodies, const ash_rigid *body) {
    const ash_hit *hit = &bodies->scratch->sims.items[body_slot(bodies, body)].hit;
    if (hit->speed == 0) return;
    const ash_body other =
        hit->other == GROUND ? 0 : body_handle(bodies, &bodies->slots.items[hit->other]);
    ash_body_emit(bodies, body,
                  (ash_event){.kind = ASH_EVENT_BODY_HIT,
                              .cause = ASH_CAUSE_BLOW,
                              .other = other,
                              .amount = (float)hit->speed},
                  hit->where);
}

void ash_bodies_move(ash_bodies *bodies) {
    int awake = 0;
    EACH_BODY(body, bodies) {
        if (body->state.traits.kinematic) steer_kinematic(body);
        awake += !body->state.asleep;
    }
    if (!awake || !ash_bodies_find_islands(bodies)) return;
    bodies->scratch->awake_bodies = awake;
    ash_solver *const solver = &bodies->scratch->solver;
    if (!ash_solver_begin(solver, bodies->slots.count, bodies->env->allocator)) {
        bodies->env->out_of_memory = true;
        return;
    }
    EACH_BODY(body, bodies) {
        if (body->state.traits.kinematic)
            ash_solver_set_body(solver, body_slot(bodies, body), body->state.pose.at,
                                body->state.motion, 0, 0);
    }
    for (int slot = 0; slot < (int)bodies->slots.count; slot++)
        if (bodies->scratch->sims.items[slot].active) move_island(bodies, slot);
    EACH_BODY(body, bodies) {
        if (body->state.traits.kinematic) move_kinematic(bodies, body);
        emit_hit(bodies, body);
    }
    ash_bodies_redraw(bodies);
}
