// A flat level, and helpers that steer a character.
#pragma once

#include "stage.h"

#include <stdlib.h>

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
