// The steps of one character's tick, and what follows from its traits.
#pragma once

#include "characters/space.h"

// In the air, the ticks that it takes to reach full speed, and to lose it.
enum { AIR_START_TICKS = 9, AIR_STOP_TICKS = 24 };

#define FASTEST_FALL (SPEED_MOST / 2.0)
#define SWIM_SPEED 0.6 // The share of its running speed.

// Matter that is hotter than this burns as an ember does.
enum { SEARING = 250 * HEAT_STEPS };

// What a character is in or touches, in cells.
typedef struct ash_sensors {
    int liquid, powder; // In its box, and not falling past.
    int quenching, flames, embers;
    int acid;
    double bite;  // The hit points that all that acid would take from a solid in a tick.
    int cover;    // The depth of the powder over its head.
    bool airless; // Its head is in liquid or powder.

    // The commonest material that could coat it, and its cells.
    ash_material coating;
    int coating_cells;

    // The sums of what the cells `affect`, in hit points a tick for each cell of its outline.
    double hurts[ASH_CAUSE_COUNT], heals;
    int affecting;
} ash_sensors;

ash_sensors ash_actor_sense(const ash_env *env, const ash_actor *actor);

void ash_actor_emit(ash_characters *characters, const ash_actor *actor, ash_event_kind kind,
                    ash_cause cause, double amount);
void ash_actor_take_damage(ash_characters *characters, ash_actor *actor,
                           const ash_sensors *sensors);

// Hurts it as ash_actor_hurt does, and names a body in the events. `body` may be NULL.
void ash_actor_hurt_by_body(ash_characters *characters, ash_actor *actor, double amount,
                            ash_cause cause, const ash_rigid *body);
void ash_actor_put_out(ash_characters *characters, ash_actor *actor);

// With air, or a share of 0 or less, it is clean.
void ash_actor_coat(ash_characters *characters, ash_actor *actor, ash_material material,
                    double share);

// Its coating builds up, washes off or dries. That, and what it touches, hurts and heals it.
void ash_actor_feel_matter(ash_characters *characters, ash_actor *actor,
                           const ash_sensors *sensors);

// Makes the ragdoll of a dead character, if there is room in the world for its bodies.
void ash_actor_make_ragdoll(ash_characters *characters, ash_actor *actor);

void ash_actor_walk(ash_characters *characters, ash_actor *actor, const ash_sensors *sensors);

// The speed that it loses in a tick with its controls let go, where it is now.
double ash_actor_braking(const ash_characters *characters, const ash_actor *actor);

// Adds contacts under the bodies that are on a character's head, or about to land there.
void ash_actor_hold_up_bodies(ash_characters *characters, ash_actor *actor);

// An upper bound, in cells, on how far any body's picture moved in this tick.
int ash_longest_body_move(const ash_characters *characters);

// Carries and pushes a character as the bodies have just moved, and crushes it if it has no room.
void ash_actor_follow_bodies(ash_characters *characters, ash_actor *actor, int longest_move);

static inline int actor_area(const ash_actor *actor) {
    return actor->traits.width * actor->traits.height;
}

// The share of its outline that so many cells could cover.
static inline double actor_share_touched(const ash_actor *actor, int cells) {
    return min_real(cells / (2.0 * (actor->traits.width + actor->traits.height)), 1);
}

// What is left of one of its coating's multipliers.
static inline double actor_coated_by(const ash_actor *actor, double multiplier) {
    return 1 + (multiplier - 1) * actor->coated;
}

// In cells a tick squared.
static inline double actor_gravity(const ash_actor *actor, const ash_materials *materials) {
    const double scale = actor->health > 0 ? actor->traits.gravity_scale : 1;
    return BODY_GRAVITY * scale *
           actor_coated_by(actor, materials->properties[actor->coating].affects.gravity);
}

// A body's mass as a share of what the character can hold up.
static inline double actor_load_share(const ash_actor *actor, const ash_rigid *body) {
    return body->derived.mass / max_real(actor->traits.strength, actor_mass(actor));
}

// The hit points that a body takes by hitting the character at this speed.
static inline double actor_impact_damage(const ash_actor *actor, const ash_rigid *body,
                                         double speed) {
    enum { HARMLESS_SPEED = 2, HURT_A_SPEED = 12 };
    return (speed - HARMLESS_SPEED) * HURT_A_SPEED * min_real(actor_load_share(actor, body), 2);
}

// The upward speed that reaches `jump_height`. Gravity applies before the first move, and half of
// that is made up here.
static inline double jump_speed_of(const ash_character_traits *traits) {
    const double gravity = BODY_GRAVITY * max_real(traits->gravity_scale, 0);
    return min_real(sqrt(2 * gravity * traits->jump_height) + gravity / 2, ASH_MAX_SPEED);
}

// The highest step that it takes without jumping.
static inline int step_height_of(const ash_character_traits *traits) {
    return max_int(traits->height / 4, 1);
}

static inline int actor_step(const ash_actor *actor) {
    return step_height_of(&actor->traits);
}

// Sand that is deeper than this over its head holds it fast, and crushes it.
static inline int actor_most_cover(const ash_actor *actor) {
    return 2 * actor->traits.height;
}

// A dead character ignores its input.
static inline ash_character_input actor_input(const ash_actor *actor) {
    return actor->health > 0 ? actor->input : (ash_character_input){0};
}
