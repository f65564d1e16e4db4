// One tick of motion, an island at a time.
#include "bodies/parts.h"

// The solver works in rounds. After each, contacts are sought again for the bodies whose motion has
// changed by more than SWERVE, since they may now run into something else.
enum { MOST_ROUNDS = 8, LEAST_PASSES = 5, MOST_PASSES = 60 };
static const double SWERVE = 0.4, CONVERGED = 1e-5;

// An island with many contacts gets fewer rounds and passes, so that a huge heap costs no more for
// each body.
enum { CONTACT_ROUNDS = 2400, CONTACT_PASSES = 1000, LEAST_ROUNDS = 2 };

// One that is nearly at rest gets all rounds, or it would heave for ever. That takes this many
// still bodies for each that moves.
enum { RESTING_ODDS = 6 };

// Each island gets more passes when fewer bodies than this are awake in the whole world.
enum { FEW_BODIES = 200 };

// An island sleeps when no cell has strayed far in SLEEP_TICKS. Some body of a large heap is always
// creeping, so how far that is grows with the number of bodies.
enum { SLEEP_TICKS = 30 };
static const double LEAST_STRAY = 0.12, STRAY_A_BODY = 0.002, MOST_STRAY = 3;

// A contact that closes faster than this is a blow: it bounces, and the host hears of it.
static const double BLOW_SPEED = 1;

static const double JOINT_STIFFNESS = 0.3, GRIP_STIFFNESS = 0.35;
static const double GRIP_STRENGTH = 12 * BODY_GRAVITY, GRIP_SPIN_KEPT = 0.85;

#define EACH_MEMBER(slot, bodies, island)                                                          \
    for (int(slot) = (island); (slot) >= 0; (slot) = (bodies)->work->movers.items[slot].next_member)

static bool is_stuck(const ash_bodies *bodies, const ash_rigid *body) {
    if (!body_is_buried(body)) return false;
    size_t in_terrain = 0;
    for (size_t i = 0; i < body->hidden.count; i++)
        in_terrain += grid_rank_or_edge(bodies->grid, body->hidden.items[i].x,
                                        body->hidden.items[i].y) > RANK_BODY;
    return in_terrain > body->shown.count;
}

static void set_course(ash_bodies *bodies, int slot, ash_pose motion) {
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_mover *const mover = &bodies->work->movers.items[slot];
    body->is.motion = body_limited(body, motion);
    mover->next = body_frame_at(body, pose_moved(body->is.pose, body->is.motion, 1));
}

static void enter(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_mover *const mover = &bodies->work->movers.items[slot];
    body->is.asleep = false;
    mover->stuck = is_stuck(bodies, body);
    ash_body_let_liquid_by(bodies, body);
    ash_body_accelerate(bodies, body, mover);
    if (body->is.held) body->is.motion.angle *= GRIP_SPIN_KEPT;
    set_course(bodies, slot, mover->stuck ? (ash_pose){{0, 0}, 0} : body->is.motion);
    ash_solver_set_body(&bodies->work->solver, slot, body->is.pose.at, body->is.motion,
                        mover->stuck ? 0 : mover->mass, mover->inertia + mover->tautness);
}

static bool can_move(const ash_bodies *bodies, int slot) {
    return slot != GROUND && !bodies->slots.items[slot].is.traits.kinematic &&
           !bodies->work->movers.items[slot].stuck;
}

static void add_tie(ash_bodies *bodies, const ash_tie *tie) {
    bodies->starved |= !ash_solver_add_tie(&bodies->work->solver, tie, bodies->allocator);
}

// False if neither end can move.
static bool tie_of(const ash_bodies *bodies, const ash_link *joint, ash_tie *tie) {
    int slots[2];
    ash_point arms[2];
    for (int i = 0; i < 2; i++) {
        const ash_rigid *body = ash_bodies_find(bodies, joint->ends[i].body);
        slots[i] = body ? body_slot(bodies, body) : GROUND;
        arms[i] = joint->ends[i].at;
        if (body)
            arms[i] = minus(frame_apply(bodies->work->movers.items[slots[i]].now, arms[i]),
                            body->is.pose.at);
    }
    *tie = (ash_tie){slots[0],      slots[1],        arms[0], arms[1],       joint->rope,
                     joint->length, JOINT_STIFFNESS, 0,       joint->impulse};
    return can_move(bodies, slots[0]) || can_move(bodies, slots[1]);
}

// A light link in a taut chain would swing back faster than ticks can follow, and zigzag. So it is
// made harder to turn by as much as its joints would pull it straight.
static void note_tautness(ash_bodies *bodies, int island) {
    const ash_workshop *work = bodies->work;
    ash_tie tie;
    for (int i = work->movers.items[island].first_joint; i >= 0; i = work->next_joint.items[i]) {
        tie_of(bodies, &bodies->joints.items[i], &tie);
        const double pull = length_of(tie.impulse);
        work->movers.items[tie.a].tautness += pull * length_of(tie.arm_a);
        if (tie.b != GROUND) work->movers.items[tie.b].tautness += pull * length_of(tie.arm_b);
    }
}

static void add_ties(ash_bodies *bodies, int island) {
    const ash_workshop *work = bodies->work;
    ash_tie tie;
    for (int i = work->movers.items[island].first_joint; i >= 0; i = work->next_joint.items[i])
        if (tie_of(bodies, &bodies->joints.items[i], &tie)) add_tie(bodies, &tie);
    EACH_MEMBER(slot, bodies, island) {
        const ash_rigid *body = &bodies->slots.items[slot];
        if (!body->is.held || !can_move(bodies, slot)) continue;
        const ash_point grip = frame_apply(work->movers.items[slot].now, body->is.grip);
        add_tie(bodies, &(ash_tie){.a = slot,
                                   .b = GROUND,
                                   .arm_a = minus(grip, body->is.pose.at),
                                   .arm_b = body->is.goal,
                                   .stiffness = GRIP_STIFFNESS,
                                   .strength = GRIP_STRENGTH * work->movers.items[slot].mass});
    }
}

static void keep_tie_impulses(ash_bodies *bodies, int island) {
    const ash_workshop *work = bodies->work;
    size_t next = 0;
    ash_tie tie;
    for (int i = work->movers.items[island].first_joint; i >= 0; i = work->next_joint.items[i])
        if (tie_of(bodies, &bodies->joints.items[i], &tie) && next < work->solver.joints.count)
            bodies->joints.items[i].impulse = ash_solver_tie_impulse(&work->solver, next++);
}

static void find_contacts(ash_bodies *bodies, int island, bool first) {
    const ash_workshop *work = bodies->work;
    const ash_mover *movers = work->movers.items;
    for (int i = movers[island].first_pair; i >= 0; i = work->pairs.items[i].next) {
        const int a = work->pairs.items[i].a, b = work->pairs.items[i].b;
        if ((first || movers[a].swerved || movers[b].swerved) &&
            (can_move(bodies, a) || can_move(bodies, b)))
            ash_collide_pair(bodies, a, b, first);
    }
    EACH_MEMBER(slot, bodies, island) {
        if (movers[slot].stuck) continue;
        if (first) {
            ash_collide_powder(bodies, slot);
            ash_collide_surface(bodies, slot);
            ash_collide_props(bodies, slot);
        }
        if (first || movers[slot].swerved) ash_collide_terrain(bodies, slot, first);
    }
}

static bool note_swerves(ash_bodies *bodies, int island) {
    bool any = false;
    EACH_MEMBER(slot, bodies, island) {
        const ash_rigid *body = &bodies->slots.items[slot];
        const ash_pose motion = ash_solver_motion(&bodies->work->solver, slot);
        const double change = length_of(minus(motion.at, body->is.motion.at)) +
                              fabs(motion.angle - body->is.motion.angle) * body->build.radius;
        const bool swerved = bodies->work->movers.items[slot].swerved = change > SWERVE;
        if (swerved) set_course(bodies, slot, motion);
        any |= swerved;
    }
    return any;
}

static bool is_nearly_at_rest(const ash_bodies *bodies, int island) {
    int balance = 0;
    EACH_MEMBER(slot, bodies, island) {
        const ash_body_state *is = &bodies->slots.items[slot].is;
        // One that burns or floats will not settle, however well it is solved.
        const bool idles =
            is->damage == 0 && length_of(is->motion.at) < 2 * BODY_GRAVITY && is->displaced == 0;
        balance += is->still_ticks >= SLEEP_TICKS || idles ? 1 : -RESTING_ODDS;
    }
    return balance > 0;
}

static void solve(ash_bodies *bodies, int island) {
    ash_solver *const solver = &bodies->work->solver;
    find_contacts(bodies, island, true);
    add_ties(bodies, island);
    if (!solver->contacts.count && !solver->joints.count) return;
    const bool resting = is_nearly_at_rest(bodies, island);
    const int rounds = clamp_int(CONTACT_ROUNDS / (int)(solver->contacts.count + 1),
                                 resting ? MOST_ROUNDS : LEAST_ROUNDS, MOST_ROUNDS);
    const int budget =
        CONTACT_PASSES * clamp_int(FEW_BODIES / bodies->work->awake_bodies, 1, resting ? 8 : 2);
    const int passes = clamp_int(budget / (int)(solver->contacts.count + solver->joints.count),
                                 LEAST_PASSES, MOST_PASSES);
    for (int round = 1;; round++) {
        bool converged = false;
        for (int pass = 0; pass < passes && !converged; pass++)
            converged = ash_solver_iterate(solver) < CONVERGED;
        if (round == rounds) return;
        const size_t known = solver->contacts.count;
        if (note_swerves(bodies, island)) find_contacts(bodies, island, false);
        if (converged && solver->contacts.count == known) return;
    }
}

static void advance(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const ash_solver *solver = &bodies->work->solver;
    const ash_pose motion = body_limited(
        body, pose_moved(ash_solver_motion(solver, slot), ash_solver_nudge(solver, slot), 1));
    // The solver can be overpowered, as when a body is crushed. Terrain cannot.
    const double share = ash_free_share(bodies, slot, motion);
    bodies->work->movers.items[slot].blocked = share < 1;
    body->is.pose = pose_moved(body->is.pose, motion, share);
    body->is.pose.angle = wrapped_angle(body->is.pose.angle);
    body->touches.count = 0;
}

static void note_blow(ash_bodies *bodies, int slot, int other, const ash_meeting *meeting) {
    if (slot == GROUND) return;
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_mover *const mover = &bodies->work->movers.items[slot];
    // A pebble does not break a boulder, however fast.
    const double other_mass = can_move(bodies, other) ? bodies->slots.items[other].build.mass : 0;
    const double share = other_mass > 0 ? min_real(1, sqrt(4 * other_mass / body->build.mass)) : 1;
    if (!meeting->soft) body->news.blow = max_real(body->news.blow, meeting->speed * share);
    if (meeting->speed <= mover->hit.speed) return;
    mover->hit = (ash_hit){meeting->speed, meeting->where, other};
}

// Bounces the blows, and keeps the impulses of the other contacts for the next tick.
static void close_meetings(ash_bodies *bodies) {
    ash_workshop *const work = bodies->work;
    size_t blows = 0;
    for (size_t i = 0; i < work->meetings.count; i++) {
        ash_meeting *const meeting = &work->meetings.items[i];
        const ash_point impulse = ash_solver_contact_impulse(&work->solver, i);
        if (impulse.x <= 0 || meeting->silent) meeting->speed = 0;
        if (impulse.x <= 0) continue;
        if (meeting->wakeful) body_wake(&bodies->slots.items[meeting->owner]);
        if (meeting->speed > BLOW_SPEED) {
            note_blow(bodies, meeting->owner, meeting->other, meeting);
            note_blow(bodies, meeting->other, meeting->owner, meeting);
            blows++;
        } else if (meeting->touch.key) {
            meeting->touch.push = impulse.x;
            meeting->touch.rub = impulse.y;
            PUSH(bodies, &bodies->slots.items[meeting->owner].touches, meeting->touch);
        }
    }
    for (int pass = 0; blows && pass < LEAST_PASSES; pass++) {
        for (size_t i = 0; i < work->meetings.count; i++) {
            const ash_meeting *meeting = &work->meetings.items[i];
            if (meeting->speed > BLOW_SPEED)
                ash_solver_rebound(&work->solver, i, meeting->speed * meeting->bounce);
        }
    }
}

// True if it has been still for long enough to sleep.
static bool leave(ash_bodies *bodies, int slot, double most_stray) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const double kept = bodies->work->movers.items[slot].blocked ? 0.5 : 1;
    const ash_pose motion = ash_solver_motion(&bodies->work->solver, slot);
    body->is.motion = body_limited(body, pose_moved((ash_pose){{0, 0}, 0}, motion, kept));
    const ash_transform frame = body_frame(body);
    const bool strayed = body->is.held || body_shift(body, frame, body->is.rest) > most_stray;
    // The mark is renewed now and then, or the slowest creep would add up to a move.
    if (strayed || body->is.still_ticks >= 2 * SLEEP_TICKS) {
        body->is.rest = frame;
        body->is.still_ticks = strayed ? 0 : SLEEP_TICKS;
    }
    return ++body->is.still_ticks >= SLEEP_TICKS;
}

static void move_island(ash_bodies *bodies, int island) {
    ash_solver_clear(&bodies->work->solver);
    bodies->work->meetings.count = 0;
    note_tautness(bodies, island);
    int members = 0;
    EACH_MEMBER(slot, bodies, island) {
        enter(bodies, slot);
        members++;
    }
    solve(bodies, island);
    keep_tie_impulses(bodies, island);
    EACH_MEMBER(slot, bodies, island) advance(bodies, slot);
    close_meetings(bodies);

    const double most_stray = clamp_real(STRAY_A_BODY * members, LEAST_STRAY, MOST_STRAY);
    bool sleeps = true;
    EACH_MEMBER(slot, bodies, island) sleeps &= leave(bodies, slot, most_stray);
    EACH_MEMBER(slot, bodies, island) {
        ash_rigid *const body = &bodies->slots.items[slot];
        body->is.asleep = sleeps;
        if (sleeps) body->is.motion = (ash_pose){{0, 0}, 0};
        ash_body_plan_redraw(bodies, body, true);
    }
}

static void steer_kinematic(ash_rigid *body) {
    if (body->is.held) {
        const ash_point way = minus(body->is.goal, frame_apply(body_frame(body), body->is.grip));
        body->is.motion = body_limited(body, (ash_pose){way, 0});
    }
    const ash_pose motion = body->is.motion;
    if (motion.at.x != 0 || motion.at.y != 0 || motion.angle != 0) body_wake(body);
}

static void move_kinematic(ash_bodies *bodies, ash_rigid *body) {
    body->touches.count = 0;
    if (body->is.asleep) return;
    const ash_pose motion = body->is.motion, to = pose_moved(body->is.pose, motion, 1);
    const double most = ASH_MAX_COORDINATE;
    body->is.pose = (ash_pose){{clamp_real(to.at.x, -most, most), clamp_real(to.at.y, -most, most)},
                               wrapped_angle(to.angle)};
    body->is.asleep = motion.at.x == 0 && motion.at.y == 0 && motion.angle == 0;
    ash_body_plan_redraw(bodies, body, true);
}

static void tell_of_hit(ash_bodies *bodies, const ash_rigid *body) {
    const ash_hit *hit = &bodies->work->movers.items[body_slot(bodies, body)].hit;
    if (hit->speed == 0) return;
    const ash_body other =
        hit->other == GROUND ? 0 : body_handle(bodies, &bodies->slots.items[hit->other]);
    ash_body_tell(bodies, body,
                  (ash_event){.kind = ASH_EVENT_BODY_HIT,
                              .cause = ASH_CAUSE_BLOW,
                              .other = other,
                              .amount = (float)hit->speed},
                  hit->where);
}

void ash_bodies_move(ash_bodies *bodies) {
    int awake = 0;
    EACH_BODY(body, bodies) {
        if (body->is.traits.kinematic) steer_kinematic(body);
        awake += !body->is.asleep;
    }
    if (!awake || !ash_bodies_find_islands(bodies)) return;
    bodies->work->awake_bodies = awake;
    ash_solver *const solver = &bodies->work->solver;
    if (!ash_solver_begin(solver, bodies->slots.count, bodies->allocator)) {
        bodies->starved = true;
        return;
    }
    EACH_BODY(body, bodies) {
        if (body->is.traits.kinematic)
            ash_solver_set_body(solver, body_slot(bodies, body), body->is.pose.at, body->is.motion,
                                0, 0);
    }
    for (int slot = 0; slot < (int)bodies->slots.count; slot++)
        if (bodies->work->movers.items[slot].active) move_island(bodies, slot);
    EACH_BODY(body, bodies) {
        if (body->is.traits.kinematic) move_kinematic(bodies, body);
        tell_of_hit(bodies, body);
    }
    ash_bodies_redraw(bodies);
}
