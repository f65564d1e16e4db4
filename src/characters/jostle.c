// Characters and bodies: pushing, riding, being shoved and being crushed.
#include "characters/parts.h"

static const double PUSH_PACE = 0.55;    // Of its running speed.
static const double PUSH_FRICTION = 0.7; // `strength` is the mass that it can push against this.

// Hit points a tick in the grip of what cannot give way, and of a body as heavy as its strength.
static const double VISE_HURT = 4, WEIGHT_HURT = 1;

static double push_force(const ash_actor *actor) {
    return actor->traits.strength * PUSH_FRICTION * BODY_GRAVITY;
}

// Through the center of mass, so that a crate slides and does not topple.
static void push_ahead(const ash_bodies *bodies, const ash_actor *actor) {
    const double move = actor_will(actor).move;
    const int side = sign_of(move);
    if (!side || !(actor->grounded || actor->activity == ASH_SWIMMING)) return;
    ash_bounds ahead = bounds_beside(actor_box(actor), side, 0);
    ahead.bottom -= min_int(actor_step(actor), actor->traits.height - 1);
    if (ash_firmest_in(bodies->grid, ahead) != OBSTACLE_BODY) return;
    ash_rigid *const body = ash_body_in(bodies, ahead);
    if (!body || body->is.traits.kinematic || body_handle(bodies, body) == actor->ground) return;
    const double lacking =
        fabs(move) * actor->traits.speed * PUSH_PACE - body->is.motion.at.x * side;
    body->is.motion.at.x += side * clamp_real(lacking, 0, push_force(actor) / body->build.mass);
    body_wake(body);
}

// A sleeping body has already settled under one that stands still.
static void weigh_down(const ash_bodies *bodies, const ash_actor *actor) {
    ash_rigid *const body = ash_bodies_find(bodies, actor->ground);
    if (!body || body->is.traits.kinematic) return;
    if (actor->velocity.x != 0 || actor->timers[TIMER_LANDED] || actor->timers[TIMER_JUMP])
        body_wake(body);
    if (body->is.asleep) return;
    const ash_build *build = &body->build;
    const double x = clamp_real(actor->at.x, body->extent.left, body->extent.right + 1);
    const double arm = x - body->is.pose.at.x;
    // A plank that is lighter than the character would be flung by its whole weight.
    const double bears = 1 / (1 / build->mass + arm * arm / build->inertia);
    const double impulse = min_real(actor_mass(actor), 2 * bears) * BODY_GRAVITY;
    const ash_pose added = {{0, impulse / build->mass}, impulse * arm / build->inertia};
    body->is.motion = body_limited(body, pose_moved(body->is.motion, added, 1));
}

void ash_characters_lean(ash_characters *characters) {
    ash_bodies *const bodies = characters->bodies;
    characters->frames.count = 0;
    if (!bodies->count) return;
    bodies->work->props.count = 0;
    if (!characters->slots.count) return;
    EACH_ACTOR(actor, characters) {
        push_ahead(bodies, actor);
        weigh_down(bodies, actor);
        ash_actor_bear(characters, actor);
    }
    if (!RESERVE(bodies, &characters->frames, bodies->slots.count)) return;
    for (size_t slot = 0; slot < bodies->slots.count; slot++)
        characters->frames.items[characters->frames.count++] = bodies->slots.items[slot].is.drawn;
}

static ash_transform frame_before(const ash_characters *characters, const ash_rigid *body) {
    const size_t slot = (size_t)body_slot(characters->bodies, body);
    return slot < characters->frames.count ? characters->frames.items[slot] : body->is.drawn;
}

// No cell of the body's picture has just moved further than this. 0 if it has not moved.
static int stride_of(const ash_characters *characters, const ash_rigid *body) {
    const double shift = body_shift(body, frame_before(characters, body), body->is.drawn);
    return shift > 0 ? floor_int(min_real(shift, 2 * ASH_MAX_SPEED)) + 2 : 0;
}

int ash_longest_stride(const ash_characters *characters) {
    int longest = 0;
    EACH_BODY(body, characters->bodies) longest = max_int(longest, stride_of(characters, body));
    return longest;
}

// How far the body's picture has just moved, at a place.
static ash_point moved_at(const ash_characters *characters, const ash_rigid *body,
                          ash_point place) {
    const ash_transform was = frame_before(characters, body), is = body->is.drawn;
    if (frames_are_equal(was, is)) return (ash_point){0, 0};
    return no_longer_than(minus(frame_apply(is, frame_undo(was, place)), place), 2 * ASH_MAX_SPEED);
}

static void ride(const ash_characters *characters, ash_actor *actor) {
    const ash_grid *grid = characters->bodies->grid;
    const ash_rigid *body = ash_bodies_find(characters->bodies, actor->ground);
    if (!body) return;
    const ash_point way = moved_at(characters, body, actor->at);
    if (way.x == 0 && way.y == 0) return;
    // Up first and down last, so that what carries it is not in its way.
    ash_actor_slide(grid, actor, (ash_point){0, min_real(way.y, 0)}, OBSTACLE_TERRAIN);
    ash_actor_slide(grid, actor, (ash_point){way.x, 0}, OBSTACLE_TERRAIN);
    const int most = floor_int(max_real(way.y, 0)) + 2;
    const int drop = ash_room_for(grid, actor_box(actor), 0, 1, most + 1, OBSTACLE_POWDER);
    if (drop <= most) actor->at.y += drop;
}

// They share the body's momentum along its way, unless the character is backed by something.
static void take_blow(ash_characters *characters, ash_actor *actor, ash_rigid *body, ash_point way,
                      bool backed) {
    const ash_point along = times(way, 1 / length_of(way));
    const double closing = dot(minus(body->is.motion.at, actor->velocity), along);
    if (body->is.traits.kinematic || closing <= 0) return;
    const double mass = body->build.mass, own = actor_mass(actor);
    const double slowed = closing * own / (mass + own) + (backed ? push_force(actor) / mass : 0);
    body->is.motion.at = minus(body->is.motion.at, times(along, min_real(slowed, closing)));
    if (!backed) actor->velocity = plus(actor->velocity, times(along, closing - slowed));
    ash_actor_hurt(characters, actor, actor_blow_hurt(actor, body, closing),
                   backed ? ASH_CAUSE_CRUSHING : ASH_CAUSE_BLOW);
}

// As the body sees it, the character has come from `way` further on. It is stopped where that path
// first meets the body, so not even a thin, fast one passes through it.
static void be_shoved(ash_characters *characters, ash_actor *actor, ash_rigid *body) {
    const ash_bodies *bodies = characters->bodies;
    const ash_bounds box = actor_box(actor);
    const ash_point middle = {actor->at.x, actor->at.y - actor->traits.height * 0.5};
    const ash_point way = moved_at(characters, body, middle);
    const int steps = floor_int(max_real(fabs(way.x), fabs(way.y)) + 0.5);
    ash_point clear = {0, 0};
    for (int step = steps; steps && step >= 0; step--) {
        const int dx = floor_int(way.x * step / steps + 0.5);
        const int dy = floor_int(way.y * step / steps + 0.5);
        const bool meets = ash_body_shows_in(body, bounds_moved(box, dx, dy));
        if (meets && step < steps) {
            const bool free = ash_actor_slide(bodies->grid, actor, clear, OBSTACLE_TERRAIN);
            const bool backed = !free || ash_firmest_in(bodies->grid, actor_box(actor));
            take_blow(characters, actor, body, way, backed);
        }
        if (meets) return;
        clear = (ash_point){dx, dy};
    }
}

// Moves it towards the nearest place within reach that is clear, by no more than `pace`.
static void slip_out(const ash_grid *grid, ash_actor *actor, int reach, int pace) {
    const int side = actor->faces_left ? -1 : 1;
    const int ways[4][2] = {{0, -1}, {side, 0}, {-side, 0}, {0, 1}};
    const ash_bounds box = actor_box(actor);
    int room[4];
    for (int i = 0; i < 4; i++)
        room[i] = ash_room_for(grid, box, ways[i][0], ways[i][1], reach, OBSTACLE_TERRAIN);
    for (int by = 1; by <= reach; by++) {
        for (int i = 0; i < 4; i++) {
            const ash_bounds there = bounds_moved(box, ways[i][0] * by, ways[i][1] * by);
            if (by > room[i] || ash_firmest_in(grid, there) >= OBSTACLE_BODY) continue;
            const ash_point way = {ways[i][0], ways[i][1]};
            actor->at = plus(actor->at, times(way, min_int(by, pace)));
            return;
        }
    }
}

static bool is_pinned(const ash_grid *grid, const ash_actor *actor) {
    return ash_firmest_in(grid, actor_box(actor)) >= OBSTACLE_BODY;
}

static void be_crushed(ash_characters *characters, ash_actor *actor) {
    const ash_bodies *bodies = characters->bodies;
    const ash_rigid *body = ash_body_in(bodies, actor_box(actor));
    double hurt = VISE_HURT;
    if (body && !body->is.traits.kinematic) {
        const double weight = actor_burden(actor, body);
        hurt = weight < 1 ? 0 : min_real(weight * WEIGHT_HURT, VISE_HURT);
        slip_out(bodies->grid, actor, 2 * actor->traits.height, 1);
    }
    ash_actor_hurt(characters, actor, hurt, ASH_CAUSE_CRUSHING);
}

// The body in the lowest slot after `last` that may just have run into a box, or NULL.
static ash_rigid *next_comer(const ash_characters *characters, ash_bounds box, int longest_stride,
                             const ash_rigid *last) {
    ash_rigid *next = NULL;
    EACH_BODY_IN(body, characters->bodies, bounds_grown(box, longest_stride)) {
        if ((last && body <= last) || (next && body > next)) continue;
        const int stride = stride_of(characters, body);
        if (stride && bounds_meet(body->extent, bounds_grown(box, stride))) next = body;
    }
    return next;
}

void ash_actor_yield(ash_characters *characters, ash_actor *actor, int longest_stride) {
    const ash_bodies *bodies = characters->bodies;
    ride(characters, actor);
    for (ash_rigid *body = NULL;
         longest_stride && (body = next_comer(characters, actor_box(actor), longest_stride, body));)
        if (body_handle(bodies, body) != actor->ground) be_shoved(characters, actor, body);
    if (!is_pinned(bodies->grid, actor)) return;
    slip_out(bodies->grid, actor, actor_step(actor), actor_step(actor));
    if (is_pinned(bodies->grid, actor)) be_crushed(characters, actor);
}
