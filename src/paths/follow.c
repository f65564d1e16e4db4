// Working a character's controls so that it follows a path.
#include "ashfall/paths.h"
#include "characters/actor.h"
#include "world/world.h"

// It is lost after this many ticks with no headway, in which it could have steered.
enum { PATIENCE = 40 };

// It plans to brake with this share of what it can, since it steers a tick late.
static const double BRAKING_SHARE = 0.7;

// A swimmer's stroke, for each cell a tick by which its speed is wrong.
static const double STROKE_GAIN = 8;

// It leaves a straight leg this far from its end, if the way to the next is clear.
static const double CORNER_CUT = 6;

// A jump was planned from rest at the middle of a cell, so it starts this near to that.
static const double TAKEOFF_ERROR = 0.1;

// It may come down this far past the middle of the cell that it aims for.
static const double LANDING_ERROR = 0.3;

typedef struct follower {
    const ash_characters *characters;
    const ash_actor *actor;
    ash_path *path;
    bool afloat, supported;
    double braking; // In cells a tick squared.
} follower;

// From its feet to a waypoint.
static ash_point way_to(const follower *f, int index) {
    const ash_offset origin = f->characters->env->grid->origin;
    const ash_waypoint *point = &f->path->waypoints[index];
    return minus((ash_point){(double)point->x - origin.x, (double)point->y - origin.y},
                 f->actor->at);
}

static bool leg_is(const follower *f, int index, ash_leg leg) {
    return index >= 0 && index < f->path->count && f->path->waypoints[index].leg == leg;
}

// Whether the character could slide along a straight way.
static bool can_slide(const follower *f, ash_point way) {
    ash_actor ghost = *f->actor;
    const int steps = (int)min_real(length_of(way), 4 * CORNER_CUT) + 1;
    const ash_point step = times(way, 1 / max_real(length_of(way), steps));
    for (int i = 0; i < steps; i++)
        if (!ash_actor_slide(SPACE(f->characters, &ghost), &ghost, step, OBSTACLE_POWDER))
            return false;
    return true;
}

static bool has_reached(const follower *f, int index) {
    const ash_actor *actor = f->actor;
    const ash_point way = way_to(f, index);
    const bool level = f->supported && fabs(way.y) <= actor_step(actor) + (f->afloat ? 2 : 0);
    const bool last = index == f->path->count - 1;
    switch (f->path->waypoints[index].leg) {
    case ASH_LEG_JUMP: return actor->rising && !actor->grounded && way.y > -0.5;
    case ASH_LEG_FALL:
        // A drop has not begun while the ledge that it leaves is still under it.
        return f->supported && fabs(way.x) <= actor->traits.width + 4.0 * actor->traits.speed &&
               (leg_is(f, index - 1, ASH_LEG_WALK) ? level && way.y < actor_step(actor)
                                                   : fabs(way.y) <= 2 * actor_step(actor) + 2);
    case ASH_LEG_WALK:
        if (leg_is(f, index + 1, ASH_LEG_FALL))
            return level && fabs(way.x) < 1 + actor->traits.speed;
        if (last || f->afloat) return level && fabs(way.x) < 0.5;
        return level && fabs(way.x) < TAKEOFF_ERROR && fabs(actor->velocity.x) < 2 * TAKEOFF_ERROR;
    default:
        if (fabs(way.x) < 0.5 && fabs(way.y) < 0.5) return true;
        return !last && length_of(way) < CORNER_CUT && can_slide(f, way_to(f, index + 1));
    }
}

// The greatest speed from which it can stop within a distance.
static double approach_speed(const follower *f, double distance) {
    return min_real(sqrt(2 * BRAKING_SHARE * f->braking * distance), 0.6 * distance);
}

// The stick that gives a speed.
static float stick_for(const follower *f, double speed) {
    const double most = f->actor->traits.speed * (f->afloat ? SWIM_SPEED : 1);
    return most > 0 ? (float)clamp_real(speed / most, -1, 1) : 0;
}

static ash_character_input along_line(const follower *f, ash_point way) {
    const double distance = length_of(way);
    if (distance == 0) return (ash_character_input){0};
    const double most = f->actor->traits.speed * (f->afloat ? SWIM_SPEED : 1);
    ash_point velocity = times(way, min_real(approach_speed(f, distance), most) / distance);
    // It lines up with a level or upright leg at once, since that may lead through a tight gap.
    const ash_point leg = minus(way, way_to(f, max_int(f->path->next - 1, 0)));
    if (fabs(leg.x) < 0.5) velocity.x = sign_of(way.x) * approach_speed(f, fabs(way.x));
    if (fabs(leg.y) < 0.5) velocity.y = sign_of(way.y) * approach_speed(f, fabs(way.y));
    const bool flies = f->actor->traits.gravity_scale == 0;
    const double stroke = clamp_real((velocity.y - f->actor->velocity.y) * STROKE_GAIN, -1, 1);
    return (ash_character_input){stick_for(f, velocity.x),
                                 flies ? stick_for(f, velocity.y) : (float)stroke, false};
}

// Letting go hardly slows a character in the air, so it brakes by steering the other way.
static double air_braking(const ash_actor *actor) {
    return actor->traits.speed * actor->traits.air_control *
           (1.0 / AIR_START_TICKS + 1.0 / AIR_STOP_TICKS);
}

// The ticks until it comes down to a height, or if it cannot get that high, until it is highest.
static double ticks_to_fall(const ash_actor *actor, double down) {
    const double gravity = max_real(BODY_GRAVITY * actor->traits.gravity_scale, 1e-3),
                 speed = actor->velocity.y;
    return max_real(sqrt(max_real(speed * speed + 2 * gravity * down, 0)) - speed, 0) / gravity;
}

// How far it goes from a speed while it brakes, within some ticks.
static double braking_distance(const ash_actor *actor, double speed, double ticks) {
    const double braking = max_real(air_braking(actor), 1e-3);
    ticks = clamp_real(floor(speed / braking), 0, max_real(ticks, 0));
    return (speed - braking * (ticks + 1) / 2) * ticks;
}

// It goes as fast as it can and still be over its landing when it comes down, and holds the jump
// until it is there.
static ash_character_input through_air(const follower *f, ash_point way) {
    const ash_actor *actor = f->actor;
    const int side = way.x < 0 ? -1 : 1;
    const double most = actor->traits.speed, speed = actor->velocity.x * side;
    const double faster =
        min_real(speed + most * actor->traits.air_control / AIR_START_TICKS, most);
    const double room = fabs(way.x) + LANDING_ERROR, ticks = ticks_to_fall(actor, way.y) - 1;
    // The least stick against its motion brakes it fully. That ends in a nudge backwards, which
    // would take it up again onto a ledge that it has just left.
    const bool coasts =
        fabs(speed) < 0.02 * most || (fabs(speed) < air_braking(actor) &&
                                      !can_slide(f, (ash_point){-sign_of(actor->velocity.x), 0}));
    double wanted = coasts ? 0 : -0.01 * most * sign_of(speed);
    if (fabs(way.x) > LANDING_ERROR) {
        if (speed > 0 && speed + braking_distance(actor, speed, ticks) <= room) wanted = speed;
        if (faster + braking_distance(actor, faster, ticks) <= room) wanted = fabs(way.x);
    }
    return (ash_character_input){stick_for(f, side * wanted), 0,
                                 actor->rising && (fabs(way.x) > 1 || way.y < 1)};
}

static ash_character_input input_for(const follower *f, int index) {
    const ash_point way = way_to(f, index);
    const ash_leg leg = f->path->waypoints[index].leg;
    if (leg == ASH_LEG_LINE) return along_line(f, way);
    // A jump needs a fresh press.
    if (leg == ASH_LEG_JUMP)
        return (ash_character_input){.jump = (f->actor->rising && !f->actor->grounded) ||
                                             f->afloat || !f->actor->input.jump};
    if (!f->supported) return through_air(f, way);
    double speed = approach_speed(f, fabs(way.x));
    // It leaves a ledge slowly enough to stop over its landing.
    const int fall = index + (leg == ASH_LEG_WALK);
    if (leg_is(f, fall, ASH_LEG_FALL)) {
        const double distance = fabs(way_to(f, fall).x);
        speed = min_real(sqrt(air_braking(f->actor) * distance), 0.4 * distance + 0.1);
    }
    return (ash_character_input){.move = stick_for(f, sign_of(way.x) * speed)};
}

static bool is_lost(const follower *f) {
    ash_path *const path = f->path;
    const ash_point way = way_to(f, path->next);
    if (leg_is(f, path->next, ASH_LEG_FALL) && leg_is(f, path->next - 1, ASH_LEG_JUMP) &&
        f->actor->grounded && way.y < 0)
        return true;
    const float distance =
        (float)(leg_is(f, path->next, ASH_LEG_WALK) ? fabs(way.x) : length_of(way));
    if (!path->stalled || distance < path->nearest - 0.5f)
        path->nearest = distance, path->stalled = 1;
    path->stalled +=
        path->stalled < PATIENCE && (f->supported || leg_is(f, path->next, ASH_LEG_LINE));
    return path->stalled >= PATIENCE;
}

static bool is_sound(const ash_path *path) {
    if (path->count < 1 || path->count > ASH_MAX_WAYPOINTS || path->next < 0) return false;
    for (int i = max_int(path->next - 1, 0); i < path->count; i++)
        if (!(fabsf(path->waypoints[i].x) + fabsf(path->waypoints[i].y) <= 4 * ASH_MAX_COORDINATE))
            return false;
    return true;
}

static ash_progress advance(const follower *f) {
    ash_path *const path = f->path;
    if (!is_sound(path)) return ASH_PROGRESS_LOST;
    for (; path->next < path->count && has_reached(f, path->next); path->next++) path->stalled = 0;
    if (path->next >= path->count)
        return path->truncated ? ASH_PROGRESS_LOST : ASH_PROGRESS_ARRIVED;
    return is_lost(f) ? ASH_PROGRESS_LOST : ASH_PROGRESS_MOVING;
}

ash_progress ash_character_follow(ash_world *world, ash_character character, ash_path *path) {
    const ash_actor *actor =
        world && path ? ash_characters_find(&world->characters, character) : NULL;
    if (!actor || actor->health <= 0) return ASH_PROGRESS_LOST;
    const bool afloat = actor->activity == ASH_SWIMMING;
    const follower f = {&world->characters,
                        actor,
                        path,
                        afloat,
                        actor->grounded || afloat,
                        ash_actor_braking(&world->characters, actor)};
    const ash_progress progress = advance(&f);
    const ash_character_input input =
        progress == ASH_PROGRESS_MOVING ? input_for(&f, path->next) : (ash_character_input){0};
    // The controls stay as they are, so a recording needs only the changes.
    if (input.move != actor->input.move || input.dive != actor->input.dive ||
        input.jump != actor->input.jump)
        ash_character_steer(world, character, input);
    return progress;
}
