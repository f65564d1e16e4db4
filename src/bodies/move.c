// One tick of motion: forces, contacts, the solver, and what comes of it.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"
#include "bodies/share.h"

// A body that the solver sends further than this from its expected path may run into something
// else. Its contacts are sought again, and a small island that has gained any is solved again.
static const double REDIRECTED = 0.4;
enum { MOST_ROUNDS = 6 };

enum { WORK_OF_FORCES = 300 }; // On a body; see share.h.

// A body that terrain holds back by more than this many cells holds back what is joined to it.
static const double HARD_STOP = 1;

static const double GRIP_SPIN_KEPT = 0.85;

// A body that touches something loses this much speed on each tick. It loses more at a
// creep, where that ends rolling and rocking, but too little to hold a ball on a slope.
static const double ROLLING_RESISTANCE = 0.0001, CREEP_SPEED = 0.25, CREEP_RESISTANCE = 0.005;

static const ash_pose AT_REST = {{0, 0}, 0};

static bool is_stuck(const ash_bodies *bodies, const ash_rigid *body) {
    if (!body_is_buried(body)) return false;
    size_t in_terrain = 0;
    for (size_t i = 0; i < body->hidden.count; i++)
        in_terrain += grid_rank_or_edge(bodies->env->grid, body->hidden.items[i].x,
                                        body->hidden.items[i].y) > RANK_BODY;
    return in_terrain > body->shown.count;
}

// How far a motion takes the fastest of a body's cells.
static double travel_of(const ash_rigid *body, ash_pose motion) {
    return length_of(motion.at) + fabs(motion.angle) * body->derived.radius;
}

static void expect_move(const ash_rigid *body, ash_body_sim *sim, ash_pose move) {
    sim->expected = move;
    sim->travel = travel_of(body, move);
    sim->next = body_frame_at(body, pose_moved(body->state.pose, move, 1));
}

static void begin_sim(const ash_bodies *bodies, size_t slot) {
    const ash_rigid *body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    *sim = (ash_body_sim){.parent = (int)slot,
                          .next_member = -1,
                          .first_pair = -1,
                          .first_end = -1,
                          .first_row = -1,
                          .first_character_contact = -1};
    if (!body->state.alive) return;
    sim->now = sim->next = body_frame(body);
    if (body_moves(bodies, body)) expect_move(body, sim, body->state.motion);
}

static bool begin_tick(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!RENEW(bodies, &scratch->sims, bodies->slots.count)) return false;
    EACH_UNPARKED_SLOT(slot, bodies) begin_sim(bodies, slot);
    // A parked body still holds what is joined to it.
    for (size_t i = 0; bodies->env->endless && i < bodies->joints.count; i++) {
        const ash_joint_state *joint = &bodies->joints.items[i];
        for (int end = 0; end < 2 && !joint_is_parked(bodies, joint); end++)
            if (end_is_parked(bodies, &joint->ends[end]))
                begin_sim(bodies, handle_slot(joint->ends[end].body));
    }
    for (int i = (int)scratch->character_contacts.count; i-- > 0;) {
        ash_body_sim *const sim = &scratch->sims.items[scratch->character_contacts.items[i].slot];
        scratch->character_contacts.items[i].next = sim->first_character_contact;
        sim->first_character_contact = i;
    }
    return true;
}

static void damp(ash_rigid *body) {
    ash_body_state *const state = &body->state;
    double kept = 1 / (1 + (double)state->traits.damping);
    if ((body->contact_cache.count || state->load > 0) && state->displaced <= 0) {
        const double speed = travel_of(body, state->motion);
        const double lost = speed < CREEP_SPEED ? CREEP_RESISTANCE : ROLLING_RESISTANCE;
        kept *= speed > lost ? 1 - lost / speed : 0;
    }
    state->motion = pose_moved(AT_REST, state->motion, kept);
    if (state->held) state->motion.angle *= GRIP_SPIN_KEPT;
}

static void apply_forces(const ash_bodies *bodies, size_t item) {
    const int slot = bodies->scratch->simulated.items[item];
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    sim->movable = !is_stuck(bodies, body);

    damp(body);
    sim->before = body->state.motion;
    ash_body_accelerate(bodies, body, sim);
    body->state.motion = sim->movable ? body_limited(body, body->state.motion) : AT_REST;
    sim->moved = sim->after = body->state.motion;
    expect_move(body, sim, sim->moved);
}

static bool note_redirected(ash_bodies *bodies) {
    const ash_body_scratch *scratch = bodies->scratch;
    bool any = false;
    for (size_t i = 0; i < scratch->islands.count; i++) {
        ash_island *const island = &scratch->islands.items[i];
        island->unsolved = false;
        EACH_IN_ISLAND(slot, scratch, island) {
            const ash_rigid *body = &bodies->slots.items[slot];
            ash_body_sim *const sim = &scratch->sims.items[slot];
            sim->redirected =
                island->size <= SMALL_ISLAND &&
                travel_of(body, pose_moved(sim->moved, sim->expected, -1)) > REDIRECTED;
            if (sim->redirected) expect_move(body, sim, body_limited(body, sim->moved));
            any |= sim->redirected;
        }
    }
    return any;
}

static bool solve(ash_bodies *bodies) {
    const ash_collider *found = bodies->scratch->colliders;
    ash_bodies_find_contacts(bodies, true);
    for (size_t round = 1, known = 0;; round++) {
        if (!ash_bodies_solve_islands(bodies, known)) return false;
        if (round == MOST_ROUNDS || !note_redirected(bodies)) return true;
        known = found->manifolds.count;
        ash_bodies_find_contacts(bodies, false);
        if (found->manifolds.count == known) return true;
    }
}

static void clamp_move(ash_bodies *bodies, int slot) {
    const ash_rigid *body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    ash_pose move = body_limited(body, sim->moved);
    // A link of a chain that whips has to turn as far as the solver says, or its joints would open.
    if (sim->first_end >= 0) move.angle = sim->moved.angle;
    sim->travel = travel_of(body, move);
    // The solver may fail to stop a body, as when that is crushed, so terrain also clamps its move.
    const bool near = sim->near_terrain || travel_of(body, pose_moved(move, sim->expected, -1)) > 1;
    sim->share = near ? ash_free_share(bodies->scratch->colliders, slot, move) : 1;
    sim->moved = move;
}

static bool is_stopped_hard(const ash_body_sim *sim) {
    return sim->movable && (1 - sim->share) * sim->travel > HARD_STOP;
}

// Otherwise the rest of an assembly would go on, and its joints would open and then lift it again.
static void hold_back_joined(const ash_bodies *bodies) {
    const ash_body_scratch *scratch = bodies->scratch;
    for (bool any = true; any;) {
        any = false;
        for (size_t end = 0; end < scratch->joint_ends.count; end++) {
            const int from = scratch->joint_ends.items[end].slot,
                      to = scratch->joint_ends.items[end ^ 1].slot;
            if (from == GROUND || to == GROUND || !is_stopped_hard(&scratch->sims.items[from]) ||
                ash_joint_class_of(bodies->joints.items[end / 2].kind)->spans)
                continue;
            ash_body_sim *const held = &scratch->sims.items[to];
            if (!held->movable || held->share <= scratch->sims.items[from].share) continue;
            held->share = scratch->sims.items[from].share;
            any = true;
        }
    }
}

static void advance(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    body->state.pose = pose_moved(body->state.pose, sim->moved, sim->share);
    body->state.pose.angle = wrapped_angle(body->state.pose.angle);
    body->state.motion =
        body_limited(body, pose_moved(AT_REST, sim->after, sim->share < 1 ? 0.5 : 1));
}

static void move_simulated(ash_bodies *bodies) {
    const ash_body_scratch *scratch = bodies->scratch;
    const int *simulated = scratch->simulated.items;
    ash_bodies_share(bodies, threads_for(bodies, WORK_OF_FORCES * scratch->simulated.count),
                     apply_forces, scratch->simulated.count);
    for (size_t i = 0; i < scratch->simulated.count; i++) {
        const ash_body_sim *sim = &scratch->sims.items[simulated[i]];
        if (sim->calm && !sim->on_trial)
            ash_body_level_liquid(bodies, &bodies->slots.items[simulated[i]]);
    }
    if (!ash_bodies_find_islands(bodies) || !ash_bodies_list_joints(bodies) || !solve(bodies))
        return;
    for (size_t i = 0; i < scratch->simulated.count; i++) clamp_move(bodies, simulated[i]);
    hold_back_joined(bodies);
    for (size_t i = 0; i < scratch->simulated.count; i++) advance(bodies, simulated[i]);
    ash_bodies_keep_joint_impulses(bodies);
    ash_bodies_keep_contacts(bodies);
    for (size_t i = 0; i < scratch->simulated.count; i++) {
        ash_rigid *const body = &bodies->slots.items[simulated[i]];
        const ash_body_sim *sim = &scratch->sims.items[simulated[i]];
        ash_body_settle(body, sim, scratch->islands.items[sim->island].size);
        if (!sim->on_trial || !body->state.asleep) ash_body_plan_redraw(bodies, body, true);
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
    if (!body_moves(bodies, body)) return;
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
    bool awake = false;
    EACH_NEAR_BODY(body, bodies) {
        if (body->state.traits.kinematic) steer_kinematic(body);
        awake = awake || body_moves(bodies, body);
    }
    if (!awake || !begin_tick(bodies) || !ash_bodies_link_joints(bodies)) return;
    ash_bodies_find_pairs(bodies);
    if (ash_bodies_choose_simulated(bodies)) move_simulated(bodies);
    EACH_NEAR_BODY(body, bodies) {
        if (body->state.traits.kinematic) move_kinematic(bodies, body);
        emit_hit(bodies, body);
    }
    ash_bodies_redraw(bodies);
}
