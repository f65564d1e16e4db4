// Contacts with a liquid's surface and with characters, which hold a body only so hard.
#include "bodies/contacts.h"
#include "bodies/scratch.h"

static const double SURFACE_GRIP = 0.45; // In cells of depth.

// The level moves in whole cells, so there may be no depth at which a body is in balance. A little
// friction, up and down, lets it rest near one.
void ash_collide_surface(ash_collider *collider) {
    const ash_rigid *body = &collider->bodies->slots.items[collider->a];
    const double waterline = collider->bodies->scratch->sims.items[collider->a].waterline;
    const float holds =
        (float)(SURFACE_GRIP * min_real(waterline, body->derived.mass / 3) * BODY_GRAVITY);
    for (int way = -1; holds > 0 && way <= 1; way += 2) {
        const ash_contact contact = {.on_a = body->state.pose.at, .normal = {0, way}};
        ash_add_manifold(collider, (ash_manifold){.kind = MANIFOLD_SURFACE, .max_impulse = holds},
                         &contact, 1);
    }
}

void ash_bodies_clear_character_contacts(ash_bodies *bodies) {
    bodies->scratch->character_contacts.count = 0;
}

void ash_bodies_add_character_contact(ash_bodies *bodies, ash_character_contact contact) {
    PUSH(bodies, &bodies->scratch->character_contacts, contact);
}

// A character gives two contacts in a row, at the ends of what it touches.
void ash_collide_characters(ash_collider *collider) {
    const ash_body_scratch *scratch = collider->bodies->scratch;
    ash_contact ends[2];
    int count = 0;
    for (int i = scratch->sims.items[collider->a].first_character_contact; i >= 0;
         i = scratch->character_contacts.items[i].next) {
        const ash_character_contact *held = &scratch->character_contacts.items[i];
        ends[count++ % 2] = (ash_contact){.on_a = held->place,
                                          .normal = {0, -1},
                                          .gap = held->gap,
                                          .feature = FEATURE_CHARACTERS + (uint64_t)held->number,
                                          .x = -1,
                                          .y = -1};
        const ash_manifold character = {.kind = MANIFOLD_CHARACTER,
                                        .friction = (float)TERRAIN_FRICTION,
                                        .max_impulse = (float)held->max_impulse};
        if (count % 2 == 0) ash_add_manifold(collider, character, ends, 2);
    }
}
