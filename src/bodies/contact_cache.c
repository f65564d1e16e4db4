// What is left of a tick's contacts: impacts, and the impulses that the next tick starts from.
#include "bodies/body.h"
#include "bodies/contacts.h"
#include "bodies/scratch.h"

// A body that moves further than this in a tick may be gone from under a sleeping one by the next.
static const double LEAVING_SPEED = 0.5;

static bool is_movable(const ash_bodies *bodies, int slot) {
    return slot != GROUND && bodies->scratch->sims.items[slot].movable;
}

static void note_impact(ash_bodies *bodies, const ash_manifold *manifold, int point, int slot) {
    if (slot == GROUND) return;
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    const int other = manifold->a + manifold->b - slot;
    const double speed = manifold->impact_speeds[point];
    // A pebble does not break a boulder, however fast.
    const double mass = is_movable(bodies, other) ? bodies->slots.items[other].derived.mass : 0;
    const double share = mass > 0 ? min_real(1, sqrt(4 * mass / body->derived.mass)) : 1;
    if (manifold->kind == MANIFOLD_SOLID)
        body->pending.impact = max_real(body->pending.impact, speed * share);
    if (speed > sim->hit.speed)
        sim->hit = (ash_hit){speed, {manifold->points[point].x, manifold->points[point].y}, other};
}

// Both bodies keep a copy, since either may be solved while the other sleeps.
static void cache(ash_bodies *bodies, const ash_manifold *manifold, int index, int slot) {
    if (!is_movable(bodies, slot)) return;
    const ash_manifold_point *point = &manifold->points[index];
    const float share = manifold->impulses[index] / (manifold->impulses[0] + manifold->impulses[1]);
    const double push = min_real(manifold->impulses[index], MOST_FORCE);
    const double rub = clamp_real(manifold->friction_impulse * share, -MOST_FORCE, MOST_FORCE);
    PUSH(bodies, &bodies->slots.items[slot].contact_cache,
         (ash_cached_contact){contact_key(manifold->a + manifold->b - slot, point->feature), push,
                              rub, point->cell_x, point->cell_y});
}

static void wake_if_left(ash_bodies *bodies, int slot, int other) {
    const ash_body_sim *sims = bodies->scratch->sims.items;
    if (sims[slot].on_trial && sims[other].travel > LEAVING_SPEED)
        body_wake(&bodies->slots.items[slot]);
}

static void keep(ash_bodies *bodies, const ash_manifold *manifold) {
    const bool hits = manifold->kind == MANIFOLD_SOLID || manifold->kind == MANIFOLD_POWDER;
    for (int i = 0; i < manifold->count; i++) {
        if (hits && manifold->impact_speeds[i] > IMPACT_SPEED) {
            note_impact(bodies, manifold, i, manifold->a);
            note_impact(bodies, manifold, i, manifold->b);
        } else if (manifold->impulses[i] > 0 && manifold->points[i].feature) {
            cache(bodies, manifold, i, manifold->a);
            cache(bodies, manifold, i, manifold->b);
        }
    }
    if (manifold->impulses[0] + manifold->impulses[1] <= 0) return;
    if (manifold->kind == MANIFOLD_CHARACTER) body_wake(&bodies->slots.items[manifold->a]);
    if (manifold->b == GROUND) return;
    wake_if_left(bodies, manifold->a, manifold->b);
    wake_if_left(bodies, manifold->b, manifold->a);
}

void ash_bodies_keep_contacts(ash_bodies *bodies) {
    const ash_body_scratch *scratch = bodies->scratch;
    for (size_t i = 0; i < scratch->simulated.count; i++)
        bodies->slots.items[scratch->simulated.items[i]].contact_cache.count = 0;
    for (size_t i = 0; i < scratch->colliders[0].manifolds.count; i++)
        keep(bodies, &scratch->colliders[0].manifolds.items[i]);
}
