// Characters that walk, jump, swim, push and get hurt. docs/characters.md is the guide.
//
// Each function that changes something is short for one ash_command. Those that take a handle fail
// with ASH_ERROR_ARGUMENT if it is stale, or if a number is not finite.
#pragma once

#include "commands.h"

enum {
    ASH_MAX_CHARACTERS = 4096,
    ASH_MAX_CHARACTER_SIDE = 128,
    ASH_MAX_CHARACTER_SPEED = 16,
};

/// Start from ash_default_character_def, so that new fields get their defaults.
typedef struct ash_character_def {
    const char *name; ///< Shorter than ASH_BODY_NAME_SIZE, or NULL. It need not be unique.
    float x, y;       ///< The bottom center of its box. On ground whose top row is 170, y is 170.
    ash_character_traits traits;
} ash_character_def;

/// 6×12 cells, with 100 hit points. It runs a cell a tick and jumps 24 cells high.
ASH_API ash_character_def ash_default_character_def(float x, float y);

/// Makes a character, or returns 0. If its feet are in the ground, it is stood on top.
ASH_API ash_character ash_character_create(ash_world *world, const ash_character_def *def,
                                           ash_error *error);

/// Removes a character. One that has died stays in the world until this is called.
ASH_API ash_status ash_character_destroy(ash_world *world, ash_character character);

/// Sets the controls, which stay as they are until they are set again.
ASH_API ash_status ash_character_steer(ash_world *world, ash_character character,
                                       ash_character_input input);

/// Puts its feet at a place at once, past whatever is between, and stops it.
ASH_API ash_status ash_character_place(ash_world *world, ash_character character, float x, float y);

/// Adds to its velocity, as a spring or a punch does.
ASH_API ash_status ash_character_push(ash_world *world, ash_character character, float vx,
                                      float vy);

/// Removes hit points. A negative amount heals, up to its full health, and revives the dead.
ASH_API ash_status ash_character_hurt(ash_world *world, ash_character character, float amount);

/// Removes hit points as a cause does, so that the character's `harm` for that cause counts.
ASH_API ash_status ash_character_hurt_by(ash_world *world, ash_character character, float amount,
                                         ash_cause cause);

/// Sets it alight, unless it is immune to fire.
ASH_API ash_status ash_character_ignite(ash_world *world, ash_character character);

/// Ends the fire on it.
ASH_API ash_status ash_character_put_out(ash_world *world, ash_character character);

/// Covers it in a material, as a bath does, with all that the material `affects`. ASH_AIR cleans
/// it.
ASH_API ash_status ash_character_coat(ash_world *world, ash_character character,
                                      ash_material material);

/// Changes its traits. It keeps its share of full health. Growing where there is no room is
/// refused.
ASH_API ash_status ash_character_tune(ash_world *world, ash_character character,
                                      ash_character_traits traits);

/// What a character is doing, for a host that draws its own sprites or plays sounds.
typedef enum ash_activity {
    ASH_STANDING,
    ASH_WALKING,
    ASH_PUSHING,
    ASH_JUMPING,
    ASH_FALLING,
    ASH_SWIMMING,
    ASH_BURIED,
    ASH_DEAD,
} ash_activity;

/// The lower-case word, such as "walking"; NULL for a value outside the enum.
ASH_API const char *ash_activity_name(ash_activity activity);

typedef struct ash_character_info {
    ash_character handle; ///< 0 if there is no such character, and then all is zero.
    char name[ASH_BODY_NAME_SIZE];
    float x, y;   ///< The bottom center of its box.
    float vx, vy; ///< Relative to what it stands on.
    float health; ///< 0 when it is dead.
    int facing;   ///< -1 for left, 1 for right.
    ash_activity activity;
    bool grounded, burning;
    ash_body ground;              ///< The body that it stands on, or 0.
    int left, top, width, height; ///< The cells that it takes up.
    ash_character_input input;
    ash_character_traits traits;
    ash_material coating; ///< What clings to it, or ASH_AIR.
    float coated;         ///< How much of that: from 0 to 1.
    /// Whether its coating puts fire out, is fuel, or is anything else.
    bool wet, oily, stained;
    int breath;       ///< The ticks of breath that it has left.
    ash_body ragdoll; ///< The trunk of the ragdoll that it has become, or 0.
} ash_character_info;

/// A character's current state.
ASH_API ash_character_info ash_character_get(const ash_world *world, ash_character character);

/// Writes up to `capacity` handles, and returns how many there are. `characters` may be NULL.
ASH_API int ash_world_characters(const ash_world *world, ash_character *characters, int capacity);

/// The first character with this name, the living before the dead, or 0.
ASH_API ash_character ash_character_named(const ash_world *world, const char *name);
