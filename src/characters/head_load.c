// Bodies that come down on a character. It holds up on its head what it is strong enough to push.
#include "bodies/broadphase.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "characters/actor.h"

// How far over its head a falling body is seen coming.
enum { OVERHEAD = SPEED_MOST / 2 + 2 };

// Columns whose gaps differ by less than this rest on it alike.
static const double LEVEL = 0.6;

// The two ends of the part of a body that would meet a head first. False if none is over it.
static bool find_ends(const ash_rigid *body, ash_bounds head, ash_character_contact ends[2]) {
    const ash_transform frame = body_frame(body);
    const ash_bounds over = bounds_shared(head, body->extent);
    double nearest = INFINITY;
    for (int x = over.left; body->bottom_rows.count && x <= over.right; x++) {
        const int sole = body->bottom_rows.items[x - body->extent.left];
        if (sole < head.top || sole > head.bottom) continue;
        const ash_point place = body_true_place(body, frame, (ash_point){x + 0.5, sole + 1});
        const ash_character_contact contact = {.place = place, .gap = head.bottom + 1 - place.y};
        if (contact.gap > nearest + LEVEL) continue;
        if (contact.gap < nearest - LEVEL) ends[0] = contact;
        ends[1] = contact;
        nearest = min_real(nearest, contact.gap);
    }
    return nearest < INFINITY;
}

// Returns the damage that the body does by landing.
static double hold_up(ash_characters *characters, const ash_actor *actor, ash_rigid *body,
                      ash_bounds head) {
    ash_bodies *const bodies = characters->bodies;
    ash_character_contact ends[2] = {{0}};
    if (!find_ends(body, head, ends)) return 0;
    const double fall = max_real(body->state.motion.at.y, 0);
    const double gap = min_real(ends[0].gap, ends[1].gap);
    for (int i = 0; i < 2; i++) {
        ends[i].slot = body_slot(bodies, body);
        ends[i].number = 2 * (int)(actor - characters->slots.items) + i;
        ends[i].max_impulse = actor->traits.strength * BODY_GRAVITY + body->derived.mass * fall;
        ash_bodies_add_character_contact(bodies, ends[i]);
    }
    // A jump tosses it up.
    if (actor->timers[TIMER_JUMP] && gap < 1)
        body->state.motion.at.y = -jump_speed_of(&actor->traits) - BODY_GRAVITY;
    return fall + BODY_GRAVITY > gap ? actor_impact_damage(actor, body, fall) : 0;
}

void ash_actor_hold_up_bodies(ash_characters *characters, ash_actor *actor) {
    if (!actor->grounded || actor->health <= 0) return;
    ash_bounds head = bounds_beside(actor_box(actor), 0, -1);
    head.top -= OVERHEAD;
    double worst = 0;
    const ash_rigid *culprit = NULL;
    EACH_BODY_IN(body, characters->bodies, head) {
        if (body->state.asleep || body->state.traits.kinematic ||
            actor_load_share(actor, body) > 1 || !MASKS_MATCH(actor->traits, body->state.traits))
            continue;
        const double hurt = hold_up(characters, actor, body, head);
        if (hurt > worst || (hurt == worst && culprit && body < culprit))
            worst = hurt, culprit = body;
    }
    ash_actor_hurt_by_body(characters, actor, worst, ASH_CAUSE_CRUSHING, culprit);
}
