// The character that the player steers: the world's first, or one that the player has added.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

typedef struct player_character {
    ash_character handle; // 0 if there is none.
    bool has_existed;     // The world has had one, so having none means that it has died.
    bool is_steered;      // By the player, and no longer by the scene.
    point spawn_point;    // Where it respawns.
    int follow_ticks;     // How much longer the camera follows it.
    bool is_tracked; // In an endless world the camera stays with it, until the player pans away.
} player_character;

// Finds the character again after the world has been replaced or restored.
void character_find(sandbox *box, bool new_level);
void character_tick(sandbox *box);
void character_report_death(sandbox *box); // Call it after each tick.
void character_respawn(sandbox *box);
double character_health(const sandbox *box); // As SANDBOX_HEALTH.
