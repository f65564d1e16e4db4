// What a blast's wave does to a body as a whole. Its cells are broken as the terrain's are,
// apart from those that fragments.c spares.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/support.h"

// For a blast force of 1: the impulse on a cell, and the speed of the impact that may shatter its
// body.
static const double IMPULSE = 2.2, IMPACT = 0.6;

// A blast on the ground lifts what stands beside it, which only sliding would not show.
static const double LIFT = 0.45;

static const double FASTEST_PUSH = 8, FASTEST_SPIN = 0.25;

static void apply_blast(ash_rigid *body, const ash_wave *wave) {
    const ash_point center = middle_of(wave->def.x, wave->def.y);
    ash_point impulse = {0, 0};
    double torque = 0, hardest = 0;
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown cell = body->shown.items[i];
        const double force = wave_force(wave, cell.x, cell.y);
        if (force <= 0) continue;
        const ash_point place = middle_of(cell.x, cell.y), away = minus(place, center);
        const double distance = length_of(away) + 0.5;
        const ash_point push = {IMPULSE * force * away.x / distance,
                                IMPULSE * force * (away.y / distance - LIFT)};
        impulse = plus(impulse, push);
        torque += cross(minus(place, body->state.pose.at), push);
        hardest = max_real(hardest, force);
    }
    if (hardest == 0 || body->state.traits.kinematic) return;
    const ash_point velocity = {impulse.x / body->derived.mass, impulse.y / body->derived.mass};
    const ash_pose added = {
        no_longer_than(velocity, FASTEST_PUSH),
        clamp_real(torque / body->derived.inertia, -FASTEST_SPIN, FASTEST_SPIN)};
    body_wake(body);
    body->state.motion = body_limited(body, pose_moved(body->state.motion, added, 1));
    body->pending.impact = IMPACT * hardest;
}

void ash_bodies_apply_blast(ash_bodies *bodies, ash_wave *wave, bool collapse, uint64_t key) {
    const bool spares = ash_bodies_find_fragments(bodies, wave, collapse, key);
    EACH_BODY_IN(body, bodies, wave->box) apply_blast(body, wave);
    for (size_t i = 0; spares && i < bodies->scratch->found.count; i++) {
        const ash_coord cell = bodies->scratch->found.items[i];
        *wave_cell(wave, cell.x, cell.y) = 0;
    }
}
