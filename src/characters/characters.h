// Characters: upright boxes that move a cell at a time, by rules made for feel and not by physics.
//
// A character is not in the grid. It reads the cells in and around its box, so it can neither make
// nor lose matter, and while it stands still it dirties no chunk. Solids, bodies and settled powder
// stop it. It meets bodies through their velocities: it pushes, bears and weighs on them before
// they move, and is carried or pushed by as much as they then moved.
//
// All state is in `slots`, which is plain data with no pointers: to restore it, copy it.
#pragma once

#include "ashfall/characters.h"
#include "bodies/bodies.h"

#define DEFAULT_CHARACTER_TRAITS                                                                   \
    ((ash_character_traits){.width = 6,                                                            \
                            .height = 12,                                                          \
                            .speed = 1,                                                            \
                            .jump_height = 24,                                                     \
                            .strength = 400,                                                       \
                            .health = 100,                                                         \
                            .color = {0xD8, 0x40, 0x38, 0xFF},                                     \
                            .harm = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},                          \
                            .gravity_scale = 1,                                                    \
                            .air_control = 1,                                                      \
                            .footing = 1,                                                          \
                            .category = UINT32_MAX,                                                \
                            .mask = UINT32_MAX})
_Static_assert(ASH_CAUSE_COUNT == 12,
               "each cause has a multiplier here, and a row in state_rows.h");

// The counters in an ash_actor. Each is from 0 to MOST_TIMER.
typedef enum ash_timer {
    TIMER_COYOTE,  // Ticks for which it may still jump, having left the ground.
    TIMER_JUMP,    // Ticks for which a press of jump still counts.
    TIMER_BURNING, // Ticks until the fire on it goes out.
    TIMER_SCORCH,  // Rises in flames, and it catches fire when this is full.
    TIMER_HURT,    // Ticks left of flinching.
    TIMER_LANDED,  // Ticks left of crouching.
    TIMER_DIGGING, // Effort towards rising a cell through powder.
    TIMER_DEAD,    // Ticks since it died.
    TIMER_COUNT
} ash_timer;

enum { MOST_TIMER = 1000, MOST_JUMP_HEIGHT = 4096, MOST_MULTIPLIER = 1000 };

// A slot that is not `alive` is all zero but for its generation.
typedef struct ash_actor {
    uint32_t generation;
    bool alive; // The slot is in use. A dead character has no health, and is still `alive`.
    char name[ASH_BODY_NAME_SIZE];
    ash_character_traits traits;
    ash_character_input input;
    ash_point at;       // The middle of its feet.
    ash_point velocity; // Relative to what it stands on.
    double health;
    double stride; // How far through a pair of steps or strokes it is, from 0 to 1.
    ash_body ground;
    ash_activity activity;
    bool faces_left, grounded;
    bool rising; // In a jump that letting go would cut short.
    int32_t timers[TIMER_COUNT];
    ash_material coating;
    double coated; // From 0 to 1.
    int32_t breath_used;
    ash_body trunk; // Of the ragdoll that it has become, or 0.
} ash_actor;

typedef struct ash_characters {
    ash_env *env;
    ash_bodies *bodies;
    ASH_ARRAY(ash_actor) slots;

    // Not state: how the body in each slot was shown before this tick's move.
    ASH_ARRAY(ash_transform) frames;
    // Not state, and true only while they move: no body has a category or mask of 0, so a character
    // with the default ones need not look up which body a cell is of.
    bool no_ghosts;
} ash_characters;

void ash_characters_free(ash_characters *characters);

// Checks the part of a command that concerns characters.
ash_status ash_character_check_command(const ash_command *command, ash_error *error);

ash_status ash_character_check_traits(const ash_character_traits *traits, ash_error *error);

// Whether a slot that was read from outside is one that the rules can run on.
bool ash_actor_is_valid(const ash_actor *actor, const ash_materials *materials);

// Carries out a command that has been checked. `made` gets a new character's handle.
ash_status ash_characters_apply(ash_characters *characters, const ash_command *command,
                                uint64_t *made, ash_error *error);

// The halves of a tick, just before and just after ash_bodies_move.
void ash_characters_push_bodies(ash_characters *characters);
void ash_characters_move(ash_characters *characters);

// Hurts and throws those that a wave gets to.
void ash_characters_apply_blast(ash_characters *characters, const ash_wave *wave);

extern const char *const ash_activity_words[]; // NULL ends them.

// NULL if there is none.
ash_actor *ash_characters_find(const ash_characters *characters, ash_character handle);
ash_actor *ash_characters_named(const ash_characters *characters, const char *name);

// By its handle, or if that is 0, by its name.
ash_actor *ash_characters_referred_to(const ash_characters *characters, const ash_body_ref *ref);

// The first two emit events, and do nothing to a dead character. A hurt is multiplied by the
// character's `harm` for its cause.
void ash_actor_hurt(ash_characters *characters, ash_actor *actor, double amount, ash_cause cause);
void ash_actor_ignite(ash_characters *characters, ash_actor *actor);
void ash_actor_push(ash_actor *actor, ash_point velocity);

static inline bool command_has_character_traits(ash_command_kind kind) {
    return kind == ASH_COMMAND_MAKE_CHARACTER || kind == ASH_COMMAND_TUNE_CHARACTER;
}

static inline ash_character actor_handle(const ash_characters *characters, const ash_actor *actor) {
    return (uint64_t)actor->generation << SLOT_BITS | (uint64_t)(actor - characters->slots.items);
}

static inline ash_point actor_middle(const ash_actor *actor) {
    return (ash_point){actor->at.x, actor->at.y - actor->traits.height / 2.0};
}

// A figure fills less than its box.
static inline double actor_mass(const ash_actor *actor) {
    return actor->traits.width * actor->traits.height * 0.4;
}

static inline bool actor_is_wet(const ash_actor *actor, const ash_materials *materials) {
    return materials->properties[actor->coating].quenches.puts_out;
}

static inline bool actor_is_oily(const ash_actor *actor, const ash_materials *materials) {
    return materials->properties[actor->coating].tag & TAG_FUEL && !actor_is_wet(actor, materials);
}

// For two sets of traits, each with a `category` and a `mask`.
#define MASKS_MATCH(a, b) ((a).category & (b).mask && (b).category & (a).mask)

// The cells that it takes up.
static inline ash_bounds actor_box(const ash_actor *actor) {
    const int width = actor->traits.width, left = floor_int(actor->at.x - width * 0.5 + 0.5);
    const int bottom = floor_int(actor->at.y + 0.5) - 1;
    return (ash_bounds){left, bottom - actor->traits.height + 1, left + width - 1, bottom};
}

// A character that is not wholly where the world runs stays as it is.
static inline bool actor_waits(const ash_characters *characters, const ash_actor *actor) {
    return !bounds_cover(characters->env->grid->running, actor_box(actor));
}

#define EACH_ACTOR(actor, characters)                                                              \
    for (size_t actor##_index = 0; actor##_index < (characters)->slots.count; actor##_index++)     \
        for (ash_actor * (actor) = &(characters)->slots.items[actor##_index];                      \
             (actor) && (actor)->alive; (actor) = NULL)
