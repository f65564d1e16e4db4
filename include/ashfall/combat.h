// Damage in hit points, and shots that the engine flies. docs/combat.md is the guide.
//
// Each function that changes something is short for one ash_command. Those that take a handle fail
// with ASH_ERROR_ARGUMENT if it is stale, or if a number is not finite.
#pragma once

#include "commands.h"

enum {
    ASH_MAX_SHOTS = 65536,
    ASH_MAX_SHOT_RADIUS = 8,
    ASH_MAX_SHOT_CELLS = 1024,
};

/// A plain attack, in category 1, that meets every body and character.
ASH_API ash_attack ash_default_attack(float damage);

/// Takes hit points from each cell of powder or a solid, and from each character, in a shape.
/// Damage adds up, and a cell with none left turns to air. Returns how many did; -1 for a bad
/// argument or a lack of memory. `counts` is NULL, or has room for every material and gets each
/// one's count.
ASH_API int64_t ash_damage(ash_world *world, ash_shape shape, float damage, int64_t *counts);

/// The same with all the choices of an attack. It spares `attacker`, which may be 0.
/// It too returns -1 for a bad argument.
ASH_API int64_t ash_damage_with(ash_world *world, ash_shape shape, ash_attack attack,
                                ash_character attacker, int64_t *counts);

/// Start from ash_default_shot_def, so that new fields get their defaults.
typedef struct ash_shot_def {
    float x, y;
    float vx, vy;           ///< Cells a tick, up to ASH_MAX_SPEED.
    ash_character attacker; ///< The character that it never hits, or 0.
    ash_attack attack;
    ash_shot_traits traits;
} ash_shot_def;

/// A point that flies straight for 10 seconds, and deals 10 hit points to the first thing it hits.
ASH_API ash_shot_def ash_default_shot_def(float x, float y, float vx, float vy);

/// Fires a shot, or returns 0. Its handle is never that of a body or a character.
ASH_API ash_shot ash_shot_create(ash_world *world, const ash_shot_def *def, ash_error *error);

/// Sets a shot's velocity, as for a homing missile.
ASH_API ash_status ash_shot_steer(ash_world *world, ash_shot shot, float vx, float vy);

/// Ends a shot now, with its blast and the matter that it carries.
ASH_API ash_status ash_shot_burst(ash_world *world, ash_shot shot);

/// Removes a shot, with no blast and no matter.
ASH_API ash_status ash_shot_destroy(ash_world *world, ash_shot shot);

typedef struct ash_shot_info {
    ash_shot handle; ///< 0 if there is no such shot, and then all is zero.
    float x, y;
    float vx, vy;
    ash_character attacker;
    ash_attack attack;
    ash_shot_traits traits; ///< With what is left of `lifetime`, `pierces`, `digs` and `bounces`.
} ash_shot_info;

/// A shot's current state.
ASH_API ash_shot_info ash_shot_get(const ash_world *world, ash_shot shot);

/// Writes up to `capacity` handles, oldest first, and returns how many shots there are. `shots` may
/// be NULL.
ASH_API int ash_world_shots(const ash_world *world, ash_shot *shots, int capacity);
