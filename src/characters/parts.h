// What the files of this folder share.
#pragma once

#include "bodies/parts.h"
#include "characters/characters.h"

// space.c

// What stands in a character's way, from the least to the most firm.
typedef enum ash_obstacle {
    OBSTACLE_NONE,
    OBSTACLE_POWDER,
    OBSTACLE_BODY,
    OBSTACLE_TERRAIN
} ash_obstacle;

ash_obstacle ash_firmest_in(const ash_grid *grid, ash_bounds area);
int ash_powder_in(const ash_grid *grid, ash_bounds area);

// How many cells a box can go along one axis, up to `most`, before it meets `least` or firmer.
int ash_room_for(const ash_grid *grid, ash_bounds box, int dx, int dy, int most,
                 ash_obstacle least);

// Moves a character, across and then down, as far as it can go. False if it was stopped.
bool ash_actor_slide(const ash_grid *grid, ash_actor *actor, ash_point way, ash_obstacle least);

// Of the bodies that show a cell in an area, the one in the lowest slot; or NULL.
ash_rigid *ash_body_in(const ash_bodies *bodies, ash_bounds area);
bool ash_body_shows_in(const ash_rigid *body, ash_bounds area);

// senses.c

// What a character is in or touches, in cells.
typedef struct ash_senses {
    int liquid, powder; // In its box, and not falling past.
    int quenching, flames, embers;
    int acid;
    double bite; // The hit points that all that acid would take from a solid in a tick.
    int cover;   // The depth of the powder over its head.
} ash_senses;

ash_senses ash_actor_sense(const ash_bodies *bodies, const ash_actor *actor);

// health.c

void ash_actor_tell(ash_characters *characters, const ash_actor *actor, ash_event_kind kind,
                    ash_cause cause, double amount);
void ash_actor_suffer(ash_characters *characters, ash_actor *actor, const ash_senses *senses);

// walk.c

void ash_actor_walk(ash_characters *characters, ash_actor *actor, const ash_senses *senses);

// bear.c

// Props up the bodies that are on its head, or about to land there.
void ash_actor_bear(ash_characters *characters, ash_actor *actor);

// jostle.c

// No body's picture has just moved by more cells than this.
int ash_longest_stride(const ash_characters *characters);

// Carries and shoves a character as the bodies have just moved, and crushes it if it has no room.
void ash_actor_yield(ash_characters *characters, ash_actor *actor, int longest_stride);

static inline ash_bounds bounds_moved(ash_bounds a, int dx, int dy) {
    return (ash_bounds){a.left + dx, a.top + dy, a.right + dx, a.bottom + dy};
}

// The row or column just outside one side of a box.
static inline ash_bounds bounds_beside(ash_bounds a, int dx, int dy) {
    if (dx) a.left = a.right = dx < 0 ? a.left - 1 : a.right + 1;
    if (dy) a.top = a.bottom = dy < 0 ? a.top - 1 : a.bottom + 1;
    return a;
}

static inline int sign_of(double value) {
    return (value > 0) - (value < 0);
}

static inline int actor_area(const ash_actor *actor) {
    return actor->traits.width * actor->traits.height;
}

// A figure fills less than its box.
static inline double actor_mass(const ash_actor *actor) {
    return actor_area(actor) * 0.4;
}

// The share of its strength that a body weighs.
static inline double actor_burden(const ash_actor *actor, const ash_rigid *body) {
    return body->build.mass / max_real(actor->traits.strength, actor_mass(actor));
}

// Hit points; none at or below HARMLESS_SPEED.
static inline double actor_blow_hurt(const ash_actor *actor, const ash_rigid *body, double speed) {
    enum { HARMLESS_SPEED = 2, HURT_A_SPEED = 12 };
    return (speed - HARMLESS_SPEED) * HURT_A_SPEED * min_real(actor_burden(actor, body), 2);
}

// Gravity comes off before the first move, and half of that is made up here.
static inline double actor_jump_speed(const ash_actor *actor) {
    return sqrt(2 * BODY_GRAVITY * actor->traits.jump_height) + BODY_GRAVITY / 2;
}

// The highest step that it takes without jumping.
static inline int actor_step(const ash_actor *actor) {
    return max_int(actor->traits.height / 4, 1);
}

// Sand that is deeper than this over its head holds it fast, and crushes it.
static inline int actor_most_cover(const ash_actor *actor) {
    return 2 * actor->traits.height;
}

// The dead do nothing, whatever the controls say.
static inline ash_character_input actor_will(const ash_actor *actor) {
    return actor->health > 0 ? actor->input : (ash_character_input){0};
}
