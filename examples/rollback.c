// Rollback, as netcode does it: when another player's input arrives late, go back to the tick that
// it was meant for, and play the ticks since then again. The result is the very same world.
#include <ashfall/ashfall.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { INPUT_TICK = 50, DELAY = 6, LAST_TICK = 200, KEPT = 8 };

static ash_error error;

static void require(bool done) {
    if (done) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

static ash_world *start(void) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = ash_world_create(&def, &error);
    require(world);
    ash_draw(world, ash_rect(0, 150, 320, 30), ash_material_named(world, "oil"));
    ash_body_def crate =
        ash_default_body_def(ash_rect(150, 60, 16, 16), ash_material_named(world, "wood"));
    crate.spin = 0.05F;
    require(ash_body_create(world, &crate, &error));
    return world;
}

static void play_tick(ash_world *world, bool input_known) {
    if (input_known && ash_world_tick(world) == INPUT_TICK)
        ash_ignite(world, ash_circle(160, 148, 6));
    ash_world_step(world);
}

static uint64_t play_on_time(void) {
    ash_world *world = start();
    while (ash_world_tick(world) < LAST_TICK) play_tick(world, true);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static uint64_t play_late(void) {
    ash_world *world = start();
    ash_snapshot *recent[KEPT] = {0}; // They share what has not changed, so each is cheap.
    bool input_known = false;
    while (ash_world_tick(world) < LAST_TICK) {
        if (!input_known && ash_world_tick(world) == INPUT_TICK + DELAY) {
            input_known = true;
            require(ash_world_restore(world, recent[INPUT_TICK % KEPT], &error) == ASH_OK);
        }
        ash_snapshot **slot = &recent[ash_world_tick(world) % KEPT];
        ash_snapshot_destroy(*slot);
        *slot = ash_world_snapshot(world, &error);
        require(*slot);
        play_tick(world, input_known);
    }
    const uint64_t hash = ash_world_hash(world);
    for (int i = 0; i < KEPT; i++) ash_snapshot_destroy(recent[i]);
    ash_world_destroy(world);
    return hash;
}

int main(void) {
    const uint64_t on_time = play_on_time(), late = play_late();
    printf("on time:     %016" PRIx64 "\nrolled back: %016" PRIx64 "\n", on_time, late);
    return on_time == late ? 0 : 1;
}
