// Characters and bodies: pushing, riding, being pushed and being crushed.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/motion.h"
#include "characters/actor.h"

static const double PUSH_PACE = 0.55;    // Of its running speed.
static const double PUSH_FRICTION = 0.7; // `strength` is the mass that it can push against this.

// Hit points a tick: when pinned by terrain or a kinematic body, and under a body as heavy as the
// character's strength.
static const double CRUSH_HURT = 4, WEIGHT_HURT = 1;

static double push_force(const ash_actor *actor) {
    return actor->traits.strength * PUSH_FRICTION * BODY_GRAVITY;
}

// The push goes through the center of mass, so that a crate slides and does not topple.
static void push_ahead(const ash_characters *characters, const ash_actor *actor) {
    const ash_bodies *bodies = characters->bodies;
    const double move = actor_input(actor).move;
    const int side = sign_of(move);
    if (!side || !(actor->grounded || actor->activity == ASH_SWIMMING)) return;
    ash_bounds ahead = bounds_beside(actor_box(actor), side, 0);
    ahead.bottom -= min_int(actor_step(actor), actor->traits.height - 1);
    if (ash_firmest_in(SPACE(characters, actor), ahead) != OBSTACLE_BODY) return;
    ash_rigid *const body = ash_body_in(SPACE(characters, actor), ahead);
    if (!body || body->state.traits.kinematic || body_handle(bodies, body) == actor->ground) return;
    const double lacking =
        fabs(move) * actor->traits.speed * PUSH_PACE - body->state.motion.at.x * side;
    body->state.motion.at.x +=
        side * clamp_real(lacking, 0, push_force(actor) / body->derived.mass);
    body_wake(body);
}

// Puts a character's weight on the body that it stands on. Standing still does not wake that.
static void weigh_down(const ash_bodies *bodies, const ash_actor *actor) {
    ash_rigid *const body = ash_bodies_find(bodies, actor->ground);
    if (!body || body->state.traits.kinematic || body_waits(bodies, body)) return;
    if (actor->velocity.x != 0 || actor->timers[TIMER_LANDED] || actor->timers[TIMER_JUMP])
        body_wake(body);
    if (body->state.asleep) return;
    const ash_body_derived *derived = &body->derived;
    const double x = clamp_real(actor->at.x, body->extent.left, body->extent.right + 1);
    const double arm = x - body->state.pose.at.x;
    // A plank that is lighter than the character would be flung by its whole weight.
    const double bears = 1 / (1 / derived->mass + arm * arm / derived->inertia);
    const double impulse = min_real(actor_mass(actor), 2 * bears) * BODY_GRAVITY;
    const ash_pose added = {{0, impulse / derived->mass}, impulse * arm / derived->inertia};
    body->state.motion = body_limited(body, pose_moved(body->state.motion, added, 1));
}

void ash_characters_push_bodies(ash_characters *characters) {
    ash_bodies *const bodies = characters->bodies;
    characters->frames.count = 0;
    if (!bodies->count) return;
    ash_bodies_clear_character_contacts(bodies);
    if (!characters->slots.count) return;
    EACH_ACTOR(actor, characters) {
        if (actor->trunk || actor_waits(characters, actor)) continue;
        push_ahead(characters, actor);
        weigh_down(bodies, actor);
        ash_actor_hold_up_bodies(characters, actor);
    }
    if (!RESERVE(characters, &characters->frames, bodies->slots.count)) return;
    characters->frames.count = bodies->slots.count;
    EACH_UNPARKED_SLOT(slot, bodies) {
        characters->frames.items[slot] = bodies->slots.items[slot].state.drawn;
    }
}

static ash_transform frame_before(const ash_characters *characters, const ash_rigid *body) {
    const size_t slot = (size_t)body_slot(characters->bodies, body);
    return slot < characters->frames.count && !slot_is_parked(characters->bodies, slot)
               ? characters->frames.items[slot]
               : body->state.drawn;
}

// No cell of the body's picture has just moved further than this. 0 if it has not moved.
static int move_of(const ash_characters *characters, const ash_rigid *body) {
    const double shift = body_shift(body, frame_before(characters, body), body->state.drawn);
    return shift > 0 ? floor_int(min_real(shift, 2 * ASH_MAX_SPEED)) + 2 : 0;
}

int ash_longest_body_move(const ash_characters *characters) {
    int longest = 0;
    EACH_NEAR_BODY(body, characters->bodies) longest = max_int(longest, move_of(characters, body));
    return longest;
}

// How far the body's picture has just moved, at a place.
static ash_point moved_at(const ash_characters *characters, const ash_rigid *body,
                          ash_point place) {
    const ash_transform was = frame_before(characters, body), state = body->state.drawn;
    if (frames_are_equal(was, state)) return (ash_point){0, 0};
    return no_longer_than(minus(frame_apply(state, frame_undo(was, place)), place),
                          2 * ASH_MAX_SPEED);
}

static void ride(const ash_characters *characters, ash_actor *actor) {
    const ash_rigid *body = ash_bodies_find(characters->bodies, actor->ground);
    if (!body) return;
    const ash_point way = moved_at(characters, body, actor->at);
    if (way.x == 0 && way.y == 0) return;
    // Up first and down last, so that what carries it is not in its way.
    ash_actor_slide(SPACE(characters, actor), actor, (ash_point){0, min_real(way.y, 0)},
                    OBSTACLE_TERRAIN);
    ash_actor_slide(SPACE(characters, actor), actor, (ash_point){way.x, 0}, OBSTACLE_TERRAIN);
    const int most = floor_int(max_real(way.y, 0)) + 2;
    const int drop =
        ash_room_for(SPACE(characters, actor), actor_box(actor), 0, 1, most + 1, OBSTACLE_POWDER);
    if (drop <= most) actor->at.y += drop;
}

// An inelastic collision along the body's path. `backed` means that something stops the character
// from giving way.
static void take_impact(ash_characters *characters, ash_actor *actor, ash_rigid *body,
                        ash_point way, bool backed) {
    const ash_point along = times(way, 1 / length_of(way));
    const double closing = dot(minus(body->state.motion.at, actor->velocity), along);
    if (body->state.traits.kinematic || closing <= 0) return;
    const double mass = body->derived.mass, own = actor_mass(actor);
    const double slowed = closing * own / (mass + own) + (backed ? push_force(actor) / mass : 0);
    body->state.motion.at = minus(body->state.motion.at, times(along, min_real(slowed, closing)));
    if (!backed) actor->velocity = plus(actor->velocity, times(along, closing - slowed));
    ash_actor_hurt_by_body(characters, actor, actor_impact_damage(actor, body, closing),
                           backed ? ASH_CAUSE_CRUSHING : ASH_CAUSE_BLOW, body);
}

// Sweeps the character along its path relative to the body, and stops it where the two first meet,
// so not even a thin, fast body passes through it.
static void be_pushed(ash_characters *characters, ash_actor *actor, ash_rigid *body) {
    const ash_bounds box = actor_box(actor);
    const ash_point way = moved_at(characters, body, actor_middle(actor));
    const int steps = floor_int(max_real(fabs(way.x), fabs(way.y)) + 0.5);
    ash_point clear = {0, 0};
    for (int step = steps; steps && step >= 0; step--) {
        const int dx = floor_int(way.x * step / steps + 0.5);
        const int dy = floor_int(way.y * step / steps + 0.5);
        const bool meets = ash_body_shows_in(body, bounds_moved(box, dx, dy));
        if (meets && step < steps) {
            const bool free =
                ash_actor_slide(SPACE(characters, actor), actor, clear, OBSTACLE_TERRAIN);
            const bool backed = !free || ash_firmest_in(SPACE(characters, actor), actor_box(actor));
            take_impact(characters, actor, body, way, backed);
        }
        if (meets) return;
        clear = (ash_point){dx, dy};
    }
}

// Moves it towards the nearest place within reach that is clear, by no more than `pace`.
static void slip_out(const ash_characters *characters, ash_actor *actor, int reach, int pace) {
    const int side = actor->faces_left ? -1 : 1;
    const int ways[4][2] = {{0, -1}, {side, 0}, {-side, 0}, {0, 1}};
    const ash_bounds box = actor_box(actor);
    int room[4];
    for (int i = 0; i < 4; i++)
        room[i] = ash_room_for(SPACE(characters, actor), box, ways[i][0], ways[i][1], reach,
                               OBSTACLE_TERRAIN);
    for (int by = 1; by <= reach; by++) {
        for (int i = 0; i < 4; i++) {
            const ash_bounds there = bounds_moved(box, ways[i][0] * by, ways[i][1] * by);
            if (by > room[i] || ash_firmest_in(SPACE(characters, actor), there) >= OBSTACLE_BODY)
                continue;
            const ash_point way = {ways[i][0], ways[i][1]};
            actor->at = plus(actor->at, times(way, min_int(by, pace)));
            return;
        }
    }
}

static bool is_pinned(const ash_characters *characters, const ash_actor *actor) {
    return ash_firmest_in(SPACE(characters, actor), actor_box(actor)) >= OBSTACLE_BODY;
}

static void be_crushed(ash_characters *characters, ash_actor *actor) {
    const ash_rigid *body = ash_body_in(SPACE(characters, actor), actor_box(actor));
    double hurt = CRUSH_HURT;
    if (body && !body->state.traits.kinematic) {
        const double weight = actor_load_share(actor, body);
        hurt = weight < 1 ? 0 : min_real(weight * WEIGHT_HURT, CRUSH_HURT);
        slip_out(characters, actor, 2 * actor->traits.height, 1);
    }
    ash_actor_hurt_by_body(characters, actor, hurt, ASH_CAUSE_CRUSHING, body);
}

// The body in the lowest slot after `last` that may just have run into a box, or NULL.
static ash_rigid *next_moved_body(const ash_characters *characters, ash_bounds box,
                                  int longest_move, const ash_rigid *last) {
    ash_rigid *next = NULL;
    EACH_BODY_IN(body, characters->bodies, bounds_grown(box, longest_move)) {
        if ((last && body <= last) || (next && body > next)) continue;
        const int stride = move_of(characters, body);
        if (stride && bounds_meet(body->extent, bounds_grown(box, stride))) next = body;
    }
    return next;
}

void ash_actor_follow_bodies(ash_characters *characters, ash_actor *actor, int longest_move) {
    const ash_bodies *bodies = characters->bodies;
    ride(characters, actor);
    for (ash_rigid *body = NULL;
         longest_move &&
         (body = next_moved_body(characters, actor_box(actor), longest_move, body));)
        if (body_handle(bodies, body) != actor->ground &&
            MASKS_MATCH(actor->traits, body->state.traits))
            be_pushed(characters, actor, body);
    if (!is_pinned(characters, actor)) return;
    slip_out(characters, actor, actor_step(actor), actor_step(actor));
    if (is_pinned(characters, actor)) be_crushed(characters, actor);
}
