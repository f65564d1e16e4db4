// Seeded worlds that use every feature at once, for the tests of snapshots, saves and recordings.
#pragma once

#include "stage.h"

// A world of an awkward size, with collapse, and sometimes endless, open or of many materials.
ash_world_def chaos_def(int trial);

// A generator whose caves, pools and bodies are small enough for these worlds.
extern const char CHAOS_GENERATOR[];

// For cmocka: they make and free the material tables that chaos_def uses.
int chaos_set_up(void **state);
int chaos_tear_down(void **state);

// A valid command of a kind, with something in every field, read or not. It may point into `room`.
typedef struct chaos_room {
    ash_material cells[64];
    ash_color colors[64];
    ash_stored_cell stored[64];
} chaos_room;
ash_command chaos_command(const ash_world *world, ash_command_kind kind, uint64_t *random,
                          chaos_room *room);

// These return ASH_ERROR_MEMORY if any call did, and go on regardless. Which calls they make
// follows from the world's state and `script` alone.

// Draws ground, liquids, fire, bodies in contact, joints, characters and, at times, a circuit.
ash_status chaos_fill(ash_world *world, uint64_t script);

// Runs ticks, and gives or schedules a command of any kind before about every fourth.
ash_status chaos_run(ash_world *world, uint64_t script, int ticks);

// A filled world.
ash_world *chaos_world(const ash_world_def *def);

// Fails unless the hashes are equal, and so is what they leave out: pictures and user data.
void assert_same_world(ash_world *a, ash_world *b);
