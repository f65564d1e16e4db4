// A character's own motion: running, jumping, swimming and climbing out of powder.
#include "characters/actor.h"
#include "rules/splash.h"

#include <stdlib.h>

// Ticks to reach full speed, or to lose it.
typedef struct grip {
    double start, stop;
} grip;
static const grip ON_GROUND = {6, 4}, IN_AIR = {AIR_START_TICKS, AIR_STOP_TICKS},
                  IN_LIQUID = {14, 18}, IN_FLIGHT = {9, 9};

// Ground with this much friction gives full traction. Even none gives a little, or a character
// could never leave it.
static const double FULL_TRACTION_FRICTION = 0.4, LEAST_TRACTION = 0.02;

static const double WADE_SPEED = 0.25; // The share of its running speed.

enum { COYOTE_TICKS = 6, CROUCH_TICKS = 6 };
static const double JUMP_CUT = 0.45; // The share of its rise that is left when jump is let go.
static const double HARD_LANDING = 2.5;

// Shares of a character that are under the surface: the least at which it swims, that at which it
// floats, and the most at which it can leap out.
static const double SWIMS_FROM = 0.4, FLOATS_AT = 0.52, LEAPS_TO = 0.9;
static const double BUOYANCY = 0.14, STROKE = 0.15, LIQUID_DRAG = 0.12, SPLASH_SPEED = 1.5;

// It stirs liquid that it moves through this fast, in cells a tick. For each cell that it moves, it
// takes the fluid round it this share of the way to its own velocity.
static const double STIRRING_SPEED = 0.3, STIRRING_GRIP = 0.08;

// Rising a cell through powder takes this much effort. It makes 1 a tick, and 3 when it is steered.
enum { DIGGING_EFFORT = 9, STEERED_EFFORT = 3 };

// One character in one tick.
typedef struct walker {
    ash_characters *characters;
    const ash_grid *grid;
    const ash_space *space;
    ash_actor *actor;
    ash_character_input input;
    double wet;            // The share of it that is in liquid.
    double speed, gravity; // With its coating.
    bool flies, swims, buried, held_fast;
    bool pushes;
} walker;

static double towards(double value, double goal, double by) {
    return clamp_real(goal, value - by, value + by);
}

// On slippery ground it stops much later, and gets going somewhat later.
static grip grip_on_ground(const walker *w) {
    const ash_bounds under =
        bounds_shared(bounds_beside(actor_box(w->actor), 0, 1), grid_bounds(w->grid));
    const ash_material_props *properties = w->characters->env->materials->properties;
    double friction = 0;
    int cells = 0;
    for (int x = under.left; x <= under.right && under.top <= under.bottom; x++) {
        const ptrdiff_t at = grid_index(w->grid, x, under.top);
        if (grid_rank(w->grid, at) < RANK_POWDER) continue;
        friction += properties[grid_material(w->grid, at)].body.friction;
        cells++;
    }
    if (!cells) return ON_GROUND;
    const double traction = clamp_real(
        w->actor->traits.footing * friction / cells / FULL_TRACTION_FRICTION, LEAST_TRACTION, 1);
    return (grip){ON_GROUND.start / sqrt(traction), ON_GROUND.stop / traction};
}

static grip grip_of(const walker *w) {
    if (w->swims) return IN_LIQUID;
    return w->flies ? IN_FLIGHT : w->actor->grounded ? grip_on_ground(w) : IN_AIR;
}

double ash_actor_braking(const ash_characters *characters, const ash_actor *actor) {
    const walker w = {.characters = (ash_characters *)characters,
                      .grid = characters->env->grid,
                      .actor = (ash_actor *)actor,
                      .flies = actor->traits.gravity_scale == 0,
                      .swims = actor->activity == ASH_SWIMMING};
    return actor->traits.speed / grip_of(&w).stop *
           (w.swims || actor->grounded ? 1 : actor->traits.air_control);
}

// The next speed along one axis, on the way from `now` to `goal`.
static double steered(const walker *w, grip hold, double now, double goal) {
    // A character with a speed of 0 still comes to a stop.
    const double scale = max_real(w->speed, goal == 0 ? 1 : 0);
    const bool turns = goal * now < 0;
    const bool gains = fabs(goal) > fabs(now);
    const double rate =
        (turns || gains ? 1 / hold.start : 0) + (turns || !gains ? 1 / hold.stop : 0);
    const double control = w->swims || w->actor->grounded ? 1 : w->actor->traits.air_control;
    const double drag = w->swims ? max_real(fabs(now) - w->speed, 0) * LIQUID_DRAG : 0;
    return towards(now, goal, scale * rate * control + drag);
}

static void run(const walker *w, double flow) {
    ash_actor *const actor = w->actor;
    const double pace = w->held_fast ? 0
                        : w->buried  ? WADE_SPEED
                                     : max_real(1 - w->wet * 0.8, SWIM_SPEED);
    actor->velocity.x =
        flow + steered(w, grip_of(w), actor->velocity.x - flow, w->input.move * w->speed * pace);
    if (w->input.move != 0) actor->faces_left = w->input.move < 0;
}

static void jump(const walker *w) {
    ash_actor *const actor = w->actor;
    int32_t *const timers = actor->timers;
    const bool footing = w->swims ? w->wet <= LEAPS_TO : timers[TIMER_COYOTE] > 0;
    // Holding jump swims up, and carries on out of the water.
    const bool wants = timers[TIMER_JUMP] || (w->swims && w->input.jump && !actor->rising);
    if (wants && footing && !w->buried && actor->health > 0 && actor->traits.jump_height > 0 &&
        actor->traits.gravity_scale > 0) {
        actor->velocity.y = -jump_speed_of(&actor->traits);
        actor->rising = true;
        actor->grounded = false;
        timers[TIMER_JUMP] = timers[TIMER_COYOTE] = 0;
    } else if (actor->rising && (!w->input.jump || actor->velocity.y >= 0)) {
        if (actor->velocity.y < 0) actor->velocity.y *= JUMP_CUT;
        actor->rising = false;
    }
}

static void fall_or_float(const walker *w, double flow) {
    ash_actor *const actor = w->actor;
    double *const speed = &actor->velocity.y;
    const double stroke = w->input.jump ? -1 : w->input.dive;
    if (w->flies) {
        *speed = flow + steered(w, IN_FLIGHT, *speed - flow,
                                stroke * w->speed * (w->swims ? SWIM_SPEED : 1));
        return;
    }
    if (!w->swims || actor->rising) {
        *speed = clamp_real(*speed + w->gravity * (actor->rising ? 1 : 1 - w->wet),
                            min_real(*speed, -FASTEST_FALL), max_real(*speed, FASTEST_FALL));
        return;
    }
    // Within a row of where it floats nothing acts on it, so that it comes to rest.
    const double depth = w->wet - FLOATS_AT;
    const double lift = fabs(depth) * actor->traits.height < 0.75 ? 0 : depth * BUOYANCY;
    *speed = flow + (*speed - flow - lift + stroke * STROKE) * (1 - LIQUID_DRAG);
    if (fabs(*speed) < 1e-3 && lift == 0) *speed = 0;
}

// The middle of the part that is wet, or of all of it.
static ash_point wet_middle(const walker *w) {
    const ash_actor *actor = w->actor;
    return (ash_point){actor->at.x,
                       actor->at.y - actor->traits.height * (w->wet > 0 ? w->wet : 1) / 2};
}

// The velocity of the liquid that it moves against. Its feet hold in the shallows.
static ash_point carrying_flow(const walker *w) {
    if (w->wet == 0 || w->buried || w->held_fast) return (ash_point){0, 0};
    const ash_point at = wet_middle(w);
    const ash_flow flow = ash_currents_at(w->characters->env->currents, (float)at.x, (float)at.y);
    const double depth = min_real(w->wet / SWIMS_FROM, 1);
    return (ash_point){flow.vx * depth * depth, w->swims && !w->actor->rising ? flow.vy : 0};
}

// As a body does, it pushes air only where that is already moving.
static void stir(const walker *w, ash_point flow) {
    ash_env *const env = w->characters->env;
    const ash_point own = w->actor->velocity, at = wet_middle(w);
    const int x = floor_int(at.x), y = floor_int(at.y);
    const double slip = length_of(minus(own, flow));
    if (min_real(slip, length_of(own)) < STIRRING_SPEED || !grid_contains(w->grid, x, y)) return;
    if (w->swims)
        env->out_of_memory |= !ash_currents_cover(env->currents, (ash_bounds){x, y, x, y});
    ash_currents_push(env->currents, x, y, (ash_flow){(float)own.x, (float)own.y},
                      (float)min_real(slip * STIRRING_GRIP, 0.5));
}

// How far up it must step to go on by one cell, or -1 if it cannot.
static int step_up(const walker *w, ash_bounds box, int side) {
    const ash_actor *actor = w->actor;
    if (actor->rising) return -1;
    const int step = actor_step(actor);
    const int most = ash_room_for(w->space, box, 0, -1, step, OBSTACLE_POWDER);
    const ash_bounds ahead = bounds_beside(box, side, 0);
    for (int rise = 1; rise <= most; rise++) {
        if (ash_firmest_in(w->space, bounds_moved(ahead, 0, -rise))) continue;
        // Steps that follow each other this closely are a cliff.
        const int x = ahead.left + 2 * side, y = box.bottom - step - 2;
        const bool cliff = rise > 1 && ash_firmest_in(w->space, (ash_bounds){x, y, x, y});
        return cliff ? -1 : rise;
    }
    return -1;
}

// It wades into powder up to half its bulk, and through more only if it is in that already.
static bool can_wade(const walker *w, ash_bounds box, int side) {
    if (w->held_fast || w->input.move == 0) return false;
    return ash_powder_in(w->grid, bounds_moved(box, side, 0)) <=
           max_int(actor_area(w->actor) / 2, ash_powder_in(w->grid, box));
}

// Goes on by one cell, and follows the ground up or down. Returns the way that it took, or 0.
static double advance(walker *w, int side) {
    ash_actor *const actor = w->actor;
    const ash_bounds box = actor_box(actor);
    const ash_obstacle ahead = ash_firmest_in(w->space, bounds_beside(box, side, 0));
    int rise = ahead ? step_up(w, box, side) : 0;
    if (rise < 0) {
        w->pushes = ahead == OBSTACLE_BODY && sign_of(w->input.move) == side;
        if (ahead != OBSTACLE_POWDER || !can_wade(w, box, side)) return 0;
        rise = 0;
    }
    if (!rise && actor->grounded && !w->flies) {
        const int step = actor_step(actor);
        const int drop =
            ash_room_for(w->space, bounds_moved(box, side, 0), 0, 1, step + 1, OBSTACLE_POWDER);
        if (drop <= step) rise = -drop;
    }
    actor->at = plus(actor->at, (ash_point){side, -rise});
    return 1 + max_int(rise, 0) * 0.25;
}

static void move_across(walker *w) {
    ash_actor *const actor = w->actor;
    const int side = sign_of(actor->velocity.x);
    const double half = actor->traits.width * 0.5;
    for (double left = fabs(actor->velocity.x); left > 0;) {
        const ash_bounds box = actor_box(actor);
        const double flush = box.left + half, way = min_real(left, 1);
        const double past = (actor->at.x - flush) * side + way;
        if (past <= 0 || (past < 0.499 && !ash_firmest_in(w->space, bounds_beside(box, side, 0)))) {
            actor->at.x += side * way;
            return;
        }
        actor->at.x = flush;
        const double cost = advance(w, side);
        if (cost == 0) {
            // It keeps some pace behind what it pushes, to follow that as it gives way.
            actor->velocity.x = w->pushes ? side * min_real(fabs(actor->velocity.x), 0.7) : 0;
            return;
        }
        actor->at.x += side * clamp_real(past - cost, -0.49, 0.49);
        left -= way * cost;
    }
}

// A jump that only clips a corner goes on past it.
static bool round_corner(const walker *w) {
    ash_actor *const actor = w->actor;
    const ash_bounds box = actor_box(actor);
    for (int by = 1; by <= actor->traits.width / 3; by++) {
        for (int side = -1; side <= 1; side += 2) {
            if (side * actor->velocity.x < 0 ||
                ash_room_for(w->space, box, side, 0, by, OBSTACLE_POWDER) < by ||
                !ash_room_for(w->space, bounds_moved(box, side * by, 0), 0, -1, 1, OBSTACLE_POWDER))
                continue;
            actor->at.x += side * by;
            return true;
        }
    }
    return false;
}

static void move_down(const walker *w) {
    ash_actor *const actor = w->actor;
    const double speed = actor->velocity.y;
    const bool free = ash_actor_slide(w->space, actor, (ash_point){0, speed}, OBSTACLE_POWDER);
    if (!free && speed < 0 && !(actor->rising && round_corner(w))) actor->velocity.y = 0;

    const ash_bounds box = actor_box(actor), under = bounds_beside(box, 0, 1);
    const ash_obstacle floor = speed >= 0 ? ash_firmest_in(w->space, under) : OBSTACLE_NONE;
    const ash_rigid *body = floor == OBSTACLE_BODY ? ash_body_in(w->space, under) : NULL;
    actor->ground = body ? body_handle(w->characters->bodies, body) : 0;
    actor->grounded = floor != OBSTACLE_NONE;
    if (!actor->grounded) return;
    if (speed > HARD_LANDING) actor->timers[TIMER_LANDED] = CROUCH_TICKS;
    actor->at.y = box.bottom + 1;
    actor->velocity.y = 0;
}

// A buried character rises through the powder, which does not have to move.
static void climb_out(const walker *w, const ash_sensors *sensors) {
    ash_actor *const actor = w->actor;
    int32_t *const effort = &actor->timers[TIMER_DIGGING];
    const ash_bounds box = actor_box(actor);
    const ash_bounds feet = {box.left, box.bottom, box.right, box.bottom};
    if (!sensors->powder || w->held_fast || actor->health <= 0 || !ash_powder_in(w->grid, feet)) {
        *effort = 0;
        return;
    }
    *effort += w->input.jump || w->input.move != 0 || w->input.dive < 0 ? STEERED_EFFORT : 1;
    if (*effort < DIGGING_EFFORT) return;
    *effort = 0;
    ash_actor_slide(w->space, actor, (ash_point){0, -1}, OBSTACLE_BODY);
}

// Throws up the surface that it has just fallen through.
static void splash(const walker *w) {
    ash_env *const env = w->characters->env;
    const ash_bounds area = bounds_shared(actor_box(w->actor), grid_bounds(w->grid));
    for (int x = area.left; x <= area.right; x++) {
        int y = area.top;
        while (y <= area.bottom && grid_rank_or_edge(w->grid, x, y) <= RANK_AIR) y++;
        if (y == area.top || y > area.bottom ||
            rank_phase(grid_rank_or_edge(w->grid, x, y)) != ASH_LIQUID ||
            !RESERVE(w->characters, env->flight, 1))
            continue;
        env->flight->items[env->flight->count++] =
            ash_splash_at(env->grid, x, y, (ash_rng){grid_random_at(env->grid, env->key, x, y)});
        chunks_mark_dirty(&env->grid->chunks, x, y);
    }
}

// What it pushes moves a cell at a time, and so is often just ahead of its hands.
static bool keeps_pushing(const walker *w) {
    const int side = sign_of(w->input.move);
    if (w->actor->activity != ASH_PUSHING || !side) return false;
    const ash_bounds ahead = bounds_beside(actor_box(w->actor), side, 0);
    return ash_firmest_in(w->space, bounds_joined(ahead, bounds_moved(ahead, side, 0))) ==
           OBSTACLE_BODY;
}

static ash_activity activity_of(const walker *w) {
    const ash_actor *actor = w->actor;
    if (actor->health <= 0) return ASH_DEAD;
    if (w->buried) return ASH_BURIED;
    if (w->swims && !actor->rising) return ASH_SWIMMING;
    if (!actor->grounded) return actor->velocity.y < 0 ? ASH_JUMPING : ASH_FALLING;
    if (w->pushes || keeps_pushing(w)) return ASH_PUSHING;
    return actor->velocity.x != 0 ? ASH_WALKING : ASH_STANDING;
}

// Advances the walking animation in step with the ground.
static void keep_stride(const walker *w) {
    ash_actor *const actor = w->actor;
    const bool strains = actor->activity == ASH_PUSHING || actor->activity == ASH_SWIMMING ||
                         (actor->activity == ASH_BURIED && !w->held_fast);
    const double gained =
        strains ? 1.0 / 40 : fabs(actor->velocity.x) / (2.2 * actor->traits.height);
    const double stride = actor->activity == ASH_STANDING ? 0 : actor->stride + gained;
    actor->stride = stride - floor(stride);
}

void ash_actor_walk(ash_characters *characters, ash_actor *actor, const ash_sensors *sensors) {
    const double area = actor_area(actor), wet = sensors->liquid / area;
    const ash_materials *materials = characters->env->materials;
    walker w = {.characters = characters,
                .grid = characters->env->grid,
                .space = SPACE(characters, actor),
                .actor = actor,
                .speed = min_real(
                    actor->traits.speed *
                        actor_coated_by(actor, materials->properties[actor->coating].affects.speed),
                    ASH_MAX_CHARACTER_SPEED),
                .gravity = actor_gravity(actor, materials),
                .flies = actor->traits.gravity_scale == 0 && actor->health > 0,
                .input = actor_input(actor),
                .wet = wet,
                .swims = wet >= SWIMS_FROM,
                .buried = sensors->powder * 4 > area,
                .held_fast = sensors->cover > actor_most_cover(actor)};
    if (actor->grounded) actor->timers[TIMER_COYOTE] = COYOTE_TICKS + 1;
    const ash_point flow = carrying_flow(&w);
    run(&w, flow.x);
    jump(&w);
    fall_or_float(&w, flow.y);
    move_across(&w);
    move_down(&w);
    stir(&w, flow);
    climb_out(&w, sensors);
    if (wet < 1 && actor->velocity.y > SPLASH_SPEED) splash(&w);
    actor->activity = activity_of(&w);
    keep_stride(&w);
}
