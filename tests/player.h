// A flat level, and helpers that steer a character.
#pragma once

#include "stage.h"

#include <stdlib.h>
#include <string.h>

enum { FLOOR = 100 };

static inline ash_world *level(void) {
    ash_world *world = stage(300, FLOOR + 10, 1);
    put(world, "wall", ash_rect(0, FLOOR, 300, 10));
    return world;
}

static inline ash_character hero_at(ash_world *world, float x, float y) {
    const ash_character_def def = ash_default_character_def(x, y);
    const ash_character hero = ash_character_create(world, &def, NULL);
    assert_true(hero != 0);
    return hero;
}

static inline ash_character_info get(const ash_world *world, ash_character hero) {
    return ash_character_get(world, hero);
}

static inline ash_character_info hold(ash_world *world, ash_character hero, float move, bool jump,
                                      int ticks) {
    assert_int_equal(ash_character_steer(world, hero, (ash_character_input){move, 0, jump}),
                     ASH_OK);
    run(world, ticks);
    return get(world, hero);
}

static inline ash_body lift_of(ash_world *world, ash_shape shape) {
    ash_body_def def = body_def(world, "wall", shape);
    def.traits.kinematic = true;
    return body_from(world, &def);
}

static inline ash_character character_from(ash_world *world, const ash_character_def *def) {
    const ash_character made = ash_character_create(world, def, NULL);
    assert_true(made != 0);
    return made;
}

// The events of one kind over some ticks.
typedef struct tally {
    int count;
    double amount;
    ash_event last;
} tally;

static inline tally tally_of(ash_world *world, ash_event_kind kind, int ticks) {
    tally seen = {0};
    while (ticks-- > 0) {
        run(world, 1);
        int total;
        const ash_event *events = ash_world_events(world, &total);
        for (int i = 0; i < total; i++)
            if (events[i].kind == kind)
                seen = (tally){seen.count + 1, seen.amount + events[i].amount, events[i]};
    }
    return seen;
}

static inline ash_world *world_of_scene(const char *text) {
    ash_error error;
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, &error);
    ash_world *world = scene ? ash_scene_start(scene, NULL, &error) : NULL;
    if (!world) fail_msg("%s", error.message);
    ash_scene_destroy(scene);
    return world;
}
