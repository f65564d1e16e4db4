// Combat: damage in hit points, shots, and sprays that hit characters.
//
// Damage wears a cell's life byte, as acid does, so it needs no state of its own and bodies read it
// back like any other change. A shot is not in the grid. It crosses one side of a cell at a time,
// so no speed takes it through a wall, and it skips that walk where its whole move is in the open.
#pragma once

#include "ashfall/combat.h"
#include "characters/characters.h"

#define DEFAULT_ATTACK ((ash_attack){.damage = 10, .category = 1, .mask = UINT32_MAX})
#define DEFAULT_SHOT_TRAITS                                                                        \
    ((ash_shot_traits){.lifetime = 600,                                                            \
                       .restitution = 0.6f,                                                        \
                       .blast_power = 1,                                                           \
                       .cells = 12,                                                                \
                       .color = {0xFF, 0xE0, 0x90, 0xFF}})

// Handles of bodies and characters stay below this, and those of shots count up from it.
#define FIRST_SHOT ((uint64_t)1 << 52)

enum { PIERCED_KEPT = 4 };

typedef struct ash_projectile {
    ash_shot handle;
    // A world position, so that it needs nothing when the live area moves. It is a multiple of
    // 1/65,536, so subtracting the origin is exact.
    ash_point at;
    ash_point velocity;
    ash_attack attack;
    ash_shot_traits traits; // Its counts go down as they are used.
    ash_character attacker;
    ash_character pierced[PIERCED_KEPT]; // The last ones that it hit, which it may still be inside.
} ash_projectile;

// A blast that a shot has ended in, at a cell of the grid.
typedef struct ash_shot_blast {
    ash_shot shot;
    ash_blast_def blast;
} ash_shot_blast;

typedef struct ash_combat {
    ash_env *env;
    ash_bodies *bodies;
    ash_characters *characters;
    bool collapse; // Terrain that is cut loose falls.

    ASH_ARRAY(ash_projectile) shots; // In order of handle.
    uint64_t shots_fired;

    // Not state. The world sets the blasts off, and empties the list.
    ASH_ARRAY(ash_shot_blast) blasts;
    ASH_ARRAY(int64_t) body_losses; // By material.
} ash_combat;

void ash_combat_free(ash_combat *combat);

// These carry out commands that have been checked. `made` gets a new shot's handle.
void ash_combat_damage(ash_combat *combat, const ash_command *command);
ash_status ash_shots_apply(ash_combat *combat, const ash_command *command, uint64_t *made,
                           ash_error *error);

// NULL if there is none.
ash_projectile *ash_shots_find(const ash_combat *combat, ash_shot handle);

// Whether shots that were read from outside are ones that the rules can run on.
bool ash_shots_are_valid(const ash_combat *combat);

// Flies the shots, and lands the cells in flight that are about to hit a character.
void ash_combat_step(ash_combat *combat);

static inline ash_point shot_in_grid(const ash_projectile *shot, const ash_grid *grid) {
    return minus(shot->at, (ash_point){grid->origin.x, grid->origin.y});
}
