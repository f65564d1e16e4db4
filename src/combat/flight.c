// One tick of a shot: through the open, through characters and cells, and off walls.
#include "bodies/body.h"
#include "combat/attack.h"

#include <string.h>

static const double LIQUID_DRAG = 0.15; // The share of its speed that it loses in a tick.

// A shot that bounces and meets a surface slower than this slides on, uncounted and unreported.
static const double SLIDING_SPEED = 0.6;
static const double FRICTION = 0.3;

static const double INSET = 1.0 / 256; // How far inside its cell it stops.

enum { MOST_BOUNCES_A_TICK = 4, MOST_EDGE_CELLS = 2 * ASH_MAX_SHOT_RADIUS + 1 };

// Past this the oldest end, or all that a game fires into the sky would build up.
enum { MOST_WAITING = 1024 };

typedef enum outcome { FLIES_ON, BOUNCED, STOPPED, LEFT_THE_WORLD } outcome;

typedef struct flight {
    ash_hit hit;
    ash_projectile *shot;
    const ash_grid *grid;
    const ash_targets *targets;
    ash_point at;
    double time_left; // The share of the tick.
    bool reported;    // It has reported a cell since it last turned.
} flight;

// Whether an area is in the world, and holds no powder or solid.
static bool is_open(const ash_grid *grid, ash_bounds area) {
    if (!bounds_cover(grid_bounds(grid), area)) return false;
    const int width = bounds_columns(area);
    uint64_t firm = 0;
    for (int y = area.top; y <= area.bottom; y++) {
        const uint8_t *row = grid->plane[PLANE_RANK] + grid_index(grid, area.left, y);
        for (int x = 0; x < width; x += 8) {
            uint64_t ranks; // It may reach into the grid's margin.
            memcpy(&ranks, row + x, sizeof ranks);
            // A rank of RANK_POWDER or more has that bit, and no sign.
            firm |= (ranks & ~(ranks >> 1)) << 8 * max_int(x + 8 - width, 0);
        }
    }
    return !(firm & RANK_POWDER * 0x0101010101010101u);
}

static void report(const flight *f, ash_event_kind kind, uint64_t other, ash_material material,
                   ash_point at) {
    PUSH(f->hit.combat, f->hit.combat->env->events,
         (ash_event){.kind = kind,
                     .cause = f->hit.cause,
                     .subject = f->shot->handle,
                     .other = other,
                     .user = f->shot->traits.user,
                     .x = (float)at.x,
                     .y = (float)at.y,
                     .amount = (float)length_of(f->shot->velocity),
                     .material = material});
}

static bool has_pierced(const ash_projectile *shot, ash_character character) {
    for (int i = 0; i < PIERCED_KEPT; i++)
        if (shot->pierced[i] == character) return true;
    return false;
}

// Hits the characters that the shot touches from a cell. False if one of them stops it.
static bool pass_characters(flight *f, uint64_t near, const int cell[2]) {
    ash_projectile *const shot = f->shot;
    EACH_TARGET(actor, f->targets, near) {
        if (!bounds_hold(bounds_grown(actor_box(actor), shot->traits.radius), cell[0], cell[1]))
            continue;
        const ash_character handle = actor_handle(f->targets->characters, actor);
        if (handle == shot->attacker || has_pierced(shot, handle) ||
            !MASKS_MATCH(shot->attack, actor->traits))
            continue;
        report(f, ASH_EVENT_SHOT_HIT_CHARACTER, handle, ASH_AIR, middle_of(cell[0], cell[1]));
        ash_hit_actor(&f->hit, actor, shot->velocity);
        if (!shot->traits.pierces) return false;
        shot->traits.pierces--;
        memmove(shot->pierced + 1, shot->pierced, sizeof shot->pierced - sizeof handle);
        shot->pierced[0] = handle;
    }
    return true;
}

// Lists the cells in the way of a step along an axis, from the middle outwards. With no axis, that
// is the shot's own cell, which something may have moved into.
static int find_blockers(const flight *f, const ash_cell_walk *walk, int axis,
                         ash_offset *blockers) {
    const int radius = axis < 0 ? 0 : f->shot->traits.radius;
    int count = 0;
    for (int i = 0, reach = radius; i <= 2 * radius; i++) {
        const int aside = i % 2 ? (i + 1) / 2 : -i / 2;
        while (reach * reach + aside * aside > radius * radius + radius / 2) reach--;
        int cell[2] = {walk->cell[0], walk->cell[1]};
        if (axis >= 0) cell[axis] += walk->step[axis] * (reach + 1), cell[!axis] += aside;
        if (ash_hit_meets(&f->hit, cell[0], cell[1]))
            blockers[count++] = (ash_offset){cell[0], cell[1]};
    }
    return count;
}

static void knock_body(const flight *f, ash_rigid *body, ash_point at) {
    const double speed = length_of(f->shot->velocity);
    if (body->state.traits.kinematic || f->shot->attack.knockback == 0 || speed == 0) return;
    const double mass = body->derived.mass;
    const ash_point added =
        times(f->shot->velocity, knockback_speed(&f->shot->attack, mass) / speed);
    const double spin = cross(minus(at, body->state.pose.at), added) * mass / body->derived.inertia;
    body->state.motion =
        body_limited(body, pose_moved(body->state.motion, (ash_pose){added, spin}, 1));
    body_wake(body);
}

// The closed edge of the world is reported as air.
static void report_cell(flight *f, ash_offset cell) {
    if (f->reported) return;
    f->reported = true;
    const ash_bodies *bodies = f->hit.combat->bodies;
    const bool in_body = grid_rank_or_edge(f->grid, cell.x, cell.y) == RANK_BODY;
    ash_rigid *const body = in_body ? ash_bodies_at(bodies, cell.x, cell.y) : NULL;
    const ash_material material = grid_contains(f->grid, cell.x, cell.y)
                                      ? grid_material(f->grid, grid_index(f->grid, cell.x, cell.y))
                                      : ASH_AIR;
    report(f, ASH_EVENT_SHOT_HIT, body ? body_handle(bodies, body) : 0, material,
           middle_of(cell.x, cell.y));
    if (body) knock_body(f, body, middle_of(cell.x, cell.y));
}

// Destroys the cells if it can afford them all.
static bool dig(flight *f, const ash_offset *cells, int count) {
    float *const digs = &f->shot->traits.digs;
    if (*digs == 0) return false;
    double cost = 0;
    for (int i = 0; i < count; i++)
        cost += ash_hit_points_at(f->hit.combat->env, cells[i].x, cells[i].y);
    if (cost > *digs) return false;
    report_cell(f, cells[0]);
    for (int i = 0; i < count; i++) ash_hit_cell(&f->hit, cells[i].x, cells[i].y, INFINITY);
    *digs = (float)(*digs - cost);
    return true;
}

// The way out of the surface at a cell: towards the open cells near it, on the shot's side.
static ash_point normal_at(const flight *f, ash_offset cell, ash_point side) {
    enum { NEAR = 2 };
    ash_point sum = {0, 0};
    for (int dy = -NEAR; dy <= NEAR; dy++)
        for (int dx = -NEAR; dx <= NEAR; dx++)
            if (dx * side.x + dy * side.y >= 0 &&
                grid_rank_or_edge(f->grid, cell.x + dx, cell.y + dy) < RANK_POWDER)
                sum = plus(sum, (ash_point){dx, dy});
    return dot(sum, f->shot->velocity) < 0 ? times(sum, 1 / length_of(sum)) : side;
}

static ash_point reflected(const ash_projectile *shot, ash_point normal) {
    const double into = -dot(shot->velocity, normal);
    const ash_point along = plus(shot->velocity, times(normal, into));
    const double restitution = into < SLIDING_SPEED ? 0 : shot->traits.restitution;
    // A perfect bounce has no friction either.
    const double kept = length_of(along) - FRICTION * into * (1 - restitution);
    return plus(no_longer_than(along, max_real(kept, 0)), times(normal, into * restitution));
}

// `side` points out of the side of the cell that stopped it, and is zero if the shot is buried.
static outcome collide(flight *f, const ash_offset *cells, int count, ash_point side) {
    ash_projectile *const shot = f->shot;
    const bool bounces = shot->traits.bounces && dot(side, side) > 0;
    const ash_point normal = bounces ? normal_at(f, cells[0], side) : side;
    if (!bounces || -dot(shot->velocity, normal) >= SLIDING_SPEED) {
        report_cell(f, cells[0]);
        for (int i = 0; i < count; i++)
            ash_hit_cell(&f->hit, cells[i].x, cells[i].y, shot->attack.damage);
        if (!bounces) return STOPPED;
        shot->traits.bounces--;
        memset(shot->pierced, 0, sizeof shot->pierced);
    }
    shot->velocity = reflected(shot, normal);
    // A slope is a staircase, and a shot that follows it may still be headed into this step.
    if (dot(shot->velocity, side) < 0)
        shot->velocity = minus(shot->velocity, times(side, dot(shot->velocity, side)));
    f->reported = false;
    return BOUNCED;
}

// Moves the shot along a fraction of its move, and keeps it in the walk's cell.
static void advance(flight *f, const ash_cell_walk *walk, ash_point move, double fraction,
                    double inset) {
    const ash_point at = plus(f->at, times(move, fraction));
    f->at = (ash_point){clamp_real(at.x, walk->cell[0] + inset, walk->cell[0] + 1 - 1e-6 - inset),
                        clamp_real(at.y, walk->cell[1] + inset, walk->cell[1] + 1 - 1e-6 - inset)};
    f->time_left *= 1 - fraction;
}

// Flies straight until the tick ends or something turns or stops the shot.
static outcome fly_straight(flight *f) {
    const ash_point move = times(f->shot->velocity, f->time_left);
    const ash_bounds swept = bounds_grown(move_bounds(f->at, move), f->shot->traits.radius);
    if (!bounds_cover(f->grid->running, swept)) return FLIES_ON; // After a bounce; see `waits`.
    const uint64_t near = ash_targets_near(f->targets, swept);
    const bool open = is_open(f->grid, swept);
    if (open && !near) {
        f->at = plus(f->at, move);
        return FLIES_ON;
    }
    ash_cell_walk walk = walk_begin(f->at, move);
    for (int axis = -1;;) {
        const double fraction = axis < 0 ? 0 : walk.next[axis];
        ash_offset blockers[MOST_EDGE_CELLS];
        const int count = open ? 0 : find_blockers(f, &walk, axis, blockers);
        if (count && !dig(f, blockers, count)) {
            advance(f, &walk, move, fraction, INSET);
            return collide(
                f, blockers, count,
                (ash_point){axis == 0 ? -walk.step[0] : 0, axis == 1 ? -walk.step[1] : 0});
        }
        if (axis >= 0) walk_step(&walk, axis);
        if (near && !pass_characters(f, near, walk.cell)) {
            advance(f, &walk, move, fraction, INSET);
            return STOPPED;
        }
        if ((axis = walk_axis(&walk)) < 0) break;
    }
    advance(f, &walk, move, 1, 0);
    return FLIES_ON;
}

static bool is_too_far(const ash_projectile *shot) {
    return fabs(shot->at.x) + fabs(shot->at.y) > 4 * ASH_MAX_COORDINATE;
}

// Nothing is known of the cells where the world does not run, so a shot waits short of them.
static bool waits(const ash_projectile *shot, const ash_grid *grid) {
    const ash_point move =
        plus(shot->velocity, (ash_point){0, BODY_GRAVITY * shot->traits.gravity_scale});
    return !is_too_far(shot) &&
           !bounds_cover(grid->running, bounds_grown(move_bounds(shot_in_grid(shot, grid), move),
                                                     shot->traits.radius));
}

// A shot above an open world may fall back, so it has not left.
static bool has_left(const flight *f) {
    if (is_too_far(f->shot)) return true;
    const bool falls_back =
        f->grid->open && f->shot->traits.gravity_scale > 0 && f->at.y > -ASH_MAX_COORDINATE;
    return !point_is_in(f->grid, (ash_point){f->at.x, falls_back ? max_real(f->at.y, 0) : f->at.y});
}

static void accelerate(const flight *f) {
    ash_projectile *const shot = f->shot;
    const bool wet =
        rank_is_liquid(grid_rank_or_edge(f->grid, floor_int(f->at.x), floor_int(f->at.y)));
    shot->velocity.y += BODY_GRAVITY * shot->traits.gravity_scale;
    const double kept = (1.0 - shot->traits.drag) * (wet ? 1 - LIQUID_DRAG : 1);
    shot->velocity = no_longer_than(times(shot->velocity, kept), ASH_MAX_SPEED);
}

// Leaves a cell somewhere on the way that it came, so that a fast trail is not evenly dotted.
static void leave_trail(const flight *f, ash_point from) {
    const ash_env *env = f->hit.combat->env;
    ash_rng rng = {random_mix(~env->key, f->shot->handle)};
    const ash_point at =
        plus(from, times(minus(f->at, from), (double)rng_next(&rng) / ASH_CERTAIN));
    const int x = floor_int(at.x), y = floor_int(at.y);
    if (!grid_contains(f->grid, x, y) || grid_rank_or_edge(f->grid, x, y) != RANK_AIR) return;
    const ash_grid_cell cell = ash_shot_matter(f->hit.combat, f->shot, f->shot->traits.trail, &rng);
    // Powder or liquid in the shot's own cell would stop or slow it.
    if (cell_rank(cell) < RANK_AIR || x != floor_int(f->at.x) || y != floor_int(f->at.y))
        grid_set(env->grid, x, y, cell);
}

static outcome fly(flight *f) {
    if (has_left(f)) return LEFT_THE_WORLD;
    accelerate(f);
    const ash_point from = f->at;
    outcome result = fly_straight(f);
    if (f->shot->traits.trail) leave_trail(f, from);
    for (int i = 0; i < MOST_BOUNCES_A_TICK && result == BOUNCED; i++) result = fly_straight(f);
    ash_hit_finish(&f->hit);
    return result != STOPPED && has_left(f) ? LEFT_THE_WORLD : result;
}

void ash_shots_fly(ash_combat *combat, const ash_targets *targets) {
    const ash_env *env = combat->env;
    const bool may_wait = env->endless || env->grid->chunks.limited;
    size_t kept = 0, waiting = 0;
    for (size_t i = 0; may_wait && i < combat->shots.count; i++)
        waiting += waits(&combat->shots.items[i], env->grid);
    for (size_t i = 0; i < combat->shots.count; i++) {
        ash_projectile *const shot = &combat->shots.items[i];
        if (waiting && waits(shot, env->grid)) {
            if (waiting-- > MOST_WAITING) {
                ash_shot_end(combat, shot, shot_in_grid(shot, env->grid), ASH_CAUSE_EDGE, false);
            } else {
                combat->shots.items[kept++] = *shot;
            }
            continue;
        }
        flight f = {.hit = {.combat = combat,
                            .attack = &shot->attack,
                            .cause = shot->attack.cause ? shot->attack.cause : ASH_CAUSE_SHOT,
                            .shot = shot->handle,
                            .user = shot->traits.user,
                            .attacker = shot->attacker,
                            .first_event = env->events->count,
                            .body_cells = NO_BOUNDS},
                    .shot = shot,
                    .grid = env->grid,
                    .targets = targets,
                    .at = shot_in_grid(shot, env->grid),
                    .time_left = 1};
        const outcome result = fly(&f);
        if (result >= STOPPED || !--shot->traits.lifetime) {
            const ash_cause cause = result == STOPPED          ? ASH_CAUSE_BLOW
                                    : result == LEFT_THE_WORLD ? ASH_CAUSE_EDGE
                                                               : ASH_CAUSE_NONE;
            ash_shot_end(combat, shot, f.at, cause, result != LEFT_THE_WORLD);
            continue;
        }
        shot_place(shot, env->grid, f.at);
        if (kept != i) combat->shots.items[kept] = *shot;
        kept++;
    }
    combat->shots.count = kept;
}
