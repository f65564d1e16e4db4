// Bodies that come down on a character. It bears on its head what it is strong enough to push.
#include "characters/parts.h"

// How far over its head a falling body is seen coming.
enum { OVERHEAD = SPEED_MOST / 2 + 2 };

// Columns whose gaps differ by less than this rest on it alike.
static const double LEVEL = 0.6;

// The two ends of the part of a body that would meet a head first. False if none is over it.
static bool find_ends(const ash_rigid *body, ash_bounds head, ash_prop ends[2]) {
    const ash_transform frame = body_frame(body);
    const ash_bounds over = bounds_shared(head, body->extent);
    double nearest = INFINITY;
    for (int x = over.left; body->soles.count && x <= over.right; x++) {
        const int sole = body->soles.items[x - body->extent.left];
        if (sole < head.top || sole > head.bottom) continue;
        const ash_point place = body_true_place(body, frame, (ash_point){x + 0.5, sole + 1});
        const ash_prop prop = {.place = place, .gap = head.bottom + 1 - place.y};
        if (prop.gap > nearest + LEVEL) continue;
        if (prop.gap < nearest - LEVEL) ends[0] = prop;
        ends[1] = prop;
        nearest = min_real(nearest, prop.gap);
    }
    return nearest < INFINITY;
}

// Returns the hurt of its landing.
static double prop_up(ash_characters *characters, const ash_actor *actor, ash_rigid *body,
                      ash_bounds head) {
    ash_bodies *const bodies = characters->bodies;
    ash_prop ends[2] = {{0}};
    if (!find_ends(body, head, ends)) return 0;
    const double fall = max_real(body->is.motion.at.y, 0);
    const double gap = min_real(ends[0].gap, ends[1].gap);
    for (int i = 0; i < 2; i++) {
        ends[i].slot = body_slot(bodies, body);
        ends[i].number = 2 * (int)(actor - characters->slots.items) + i;
        ends[i].strength = actor->traits.strength * BODY_GRAVITY + body->build.mass * fall;
        PUSH(bodies, &bodies->work->props, ends[i]);
    }
    // A jump tosses it up.
    if (actor->timers[TIMER_JUMP] && gap < 1)
        body->is.motion.at.y = -actor_jump_speed(actor) - BODY_GRAVITY;
    return fall + BODY_GRAVITY > gap ? actor_blow_hurt(actor, body, fall) : 0;
}

void ash_actor_bear(ash_characters *characters, ash_actor *actor) {
    if (!actor->grounded || actor->health <= 0) return;
    ash_bounds head = bounds_beside(actor_box(actor), 0, -1);
    head.top -= OVERHEAD;
    double hurt = 0;
    EACH_BODY_IN(body, characters->bodies, head) {
        if (!body->is.asleep && !body->is.traits.kinematic && actor_burden(actor, body) <= 1)
            hurt = max_real(hurt, prop_up(characters, actor, body, head));
    }
    ash_actor_hurt(characters, actor, hurt, ASH_CAUSE_CRUSHING);
}
