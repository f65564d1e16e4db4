// Immunities, coatings, breath, flight, masks and ragdolls.
#include "player.h"

#include <math.h>

static void harm_multiplies_each_cause(void **state) {
    ash_world *world = world_of_scene("{size: [80, 60], draw: ["
                                      "{character: imp, at: [40, 60], harm: {fire: 0, shock: 2}},"
                                      "{material: fire, rect: [20, 40, 40, 20], every: 1},"
                                      "{character: imp, hurt: 10, cause: shock}]}");
    const ash_character imp = ash_character_named(world, "imp");
    assert_int_equal(tally_of(world, ASH_EVENT_CHARACTER_LIT, 60).count, 0);
    assert_true(get(world, imp).health == 80);
    assert_int_equal(ash_character_hurt_by(world, imp, 1, ASH_CAUSE_COUNT), ASH_ERROR_ARGUMENT);
    ash_world_destroy(world);
}

static void it_can_be_lit_and_put_out(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    ash_character_ignite(world, hero);
    assert_true(hold(world, hero, 0, false, 5).burning);
    ash_character_put_out(world, hero);
    assert_int_equal(tally_of(world, ASH_EVENT_CHARACTER_PUT_OUT, 5).count, 1);
    assert_false(get(world, hero).burning);
    ash_world_destroy(world);
}

static int ticks_to_catch_fire(const char *coating) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    ash_character_coat(world, hero, ash_material_named(world, coating));
    int ticks = 0;
    for (; ticks < 500 && !get(world, hero).burning; ticks++) {
        put(world, "fire", ash_rect(47, FLOOR - 2, 6, 2));
        run(world, 1);
    }
    ash_world_destroy(world);
    return ticks;
}

static void oil_makes_it_catch_sooner_and_water_later(void **state) {
    const int dry = ticks_to_catch_fire("air");
    assert_true(ticks_to_catch_fire("oil") * 2 <= dry);
    assert_between(ticks_to_catch_fire("water"), 4 * dry, 200);
}

static void a_coating_builds_up_acts_washes_off_and_dries(void **state) {
    ash_world *world = stage_with(
        "goo: {phase: liquid, weight: 1000, affects: {hurts: 6, speed: 0.5}}", 300, FLOOR, 1);
    const ash_character hero = hero_at(world, 20, FLOOR);
    put(world, "goo", ash_rect(0, FLOOR - 4, 300, 4));
    assert_int_equal(tally_of(world, ASH_EVENT_CHARACTER_COATED, 30).last.material,
                     ash_material_named(world, "goo"));
    put(world, "air", ash_rect(0, 0, 300, FLOOR));
    const ash_character_info soaked = get(world, hero), later = hold(world, hero, 1, false, 30);
    assert_true(soaked.stained && soaked.coated == 1 && !soaked.wet && !soaked.oily);
    assert_between(soaked.health - later.health, 2.6, 3);
    assert_between(later.vx, 0.5, 0.6);
    put(world, "water", ash_rect(0, FLOOR - 4, 300, 4));
    assert_true(hold(world, hero, 0, false, 40).wet);
    put(world, "air", ash_rect(0, 0, 300, FLOOR));
    assert_true(hold(world, hero, 0, false, 280).wet);
    assert_int_equal(hold(world, hero, 0, false, 30).coating, ASH_AIR);
    ash_world_destroy(world);
}

static void it_drowns_once_its_breath_is_gone(void **state) {
    ash_world *world = level();
    put(world, "water", ash_rect(0, 60, 300, 40));
    ash_character_def def = ash_default_character_def(50, FLOOR);
    def.traits.breath = 60;
    const ash_character diver = character_from(world, &def), fish = hero_at(world, 90, FLOOR);
    ash_character_steer(world, diver, (ash_character_input){.dive = 1});
    ash_character_steer(world, fish, (ash_character_input){.dive = 1});
    assert_int_equal(tally_of(world, ASH_EVENT_CHARACTER_HURT, 60).count, 0);
    const tally hurts = tally_of(world, ASH_EVENT_CHARACTER_HURT, 20);
    assert_true(hurts.count == 20 && hurts.last.cause == ASH_CAUSE_DROWNING);
    assert_int_equal(hold(world, diver, 0, false, 200).breath, 60);
    ash_world_destroy(world);
}

static void with_no_gravity_it_hovers_and_flies(void **state) {
    ash_world *world = level();
    ash_character_def def = ash_default_character_def(50, 80);
    def.traits.gravity_scale = 0;
    const ash_character bat = character_from(world, &def);
    assert_true(hold(world, bat, 0, false, 30).y == 80);
    ash_character_steer(world, bat, (ash_character_input){.move = 1, .dive = -1});
    run(world, 30);
    const ash_character_info end = hold(world, bat, 0, false, 30);
    assert_true(fabsf(end.x - 80) < 2 && fabsf(end.y - 50) < 2 && end.vy == 0);
    ash_world_destroy(world);
}

static void a_light_character_jumps_as_high_and_for_longer(void **state) {
    ash_world *world = level();
    ash_character_def def = ash_default_character_def(50, FLOOR);
    def.traits.gravity_scale = 0.25f;
    def.traits.air_control = 0;
    const ash_character hero = character_from(world, &def);
    hold(world, hero, 0, true, 2);
    const ash_character_info top = hold(world, hero, 1, true, 26);
    assert_between(FLOOR - top.y, 23, 25);
    assert_true(top.x == 50);
    ash_world_destroy(world);
}

static void footing_stops_it_on_ice(void **state) {
    ash_world *world = level();
    put(world, "ice", ash_rect(0, FLOOR, 300, 2));
    ash_character_def def = ash_default_character_def(20, FLOOR);
    def.traits.footing = 20;
    const ash_character hero = character_from(world, &def);
    const float from = hold(world, hero, 1, false, 30).x;
    assert_between(hold(world, hero, 0, false, 60).x - from, 0, 3);
    ash_world_destroy(world);
}

static void it_walks_past_a_speck_and_through_a_body_that_it_does_not_meet(void **state) {
    ash_world *world = level();
    put(world, "stone", ash_rect(40, FLOOR - 9, 1, 1));
    put(world, "stone", ash_rect(60, FLOOR - 9, 1, 3));
    put(world, "stone", ash_rect(150, FLOOR - 9, 2, 2));
    ash_body_def hitbox = body_def(world, "wood", ash_rect(90, FLOOR - 12, 6, 12));
    hitbox.traits = (ash_body_traits){.kinematic = true};
    body_from(world, &hitbox);
    const ash_character_info end = hold(world, hero_at(world, 20, FLOOR), 1, false, 200);
    assert_true(end.x == 147 && end.health == 100);
    ash_world_destroy(world);
}

static void a_hurt_names_the_body(void **state) {
    ash_world *world = level();
    hero_at(world, 50, FLOOR);
    const ash_body rock = body_of(world, "stone", ash_rect(44, 10, 12, 12));
    assert_int_equal(tally_of(world, ASH_EVENT_CHARACTER_HURT, 60).last.other, rock);
    ash_world_destroy(world);
}

static void the_dead_become_ragdolls_that_fall_and_hold_together(void **state) {
    for (int height = 1; height <= 36; height += height < 12 ? 11 : 12) {
        ash_world *world = level();
        ash_character_def def = ash_default_character_def(150, FLOOR);
        def.traits.width = (height + 1) / 2;
        def.traits.height = height;
        def.traits.ragdoll = ash_material_named(world, "water");
        assert_int_equal(ash_character_create(world, &def, NULL), 0);
        def.traits.ragdoll = ash_material_named(world, "wood");
        const ash_character hero = character_from(world, &def);
        ash_character_hurt(world, hero, 100);
        const tally made = tally_of(world, ASH_EVENT_CHARACTER_RAGDOLL, 200);
        assert_true(made.count == 1 && made.last.other == get(world, hero).ragdoll);
        assert_between(FLOOR - get(world, hero).y, 0, height * 0.4 + 1);
        if (height > 1) assert_int_equal(ash_world_joints(world, NULL, 0), 5);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(harm_multiplies_each_cause),
        cmocka_unit_test(it_can_be_lit_and_put_out),
        cmocka_unit_test(oil_makes_it_catch_sooner_and_water_later),
        cmocka_unit_test(a_coating_builds_up_acts_washes_off_and_dries),
        cmocka_unit_test(it_drowns_once_its_breath_is_gone),
        cmocka_unit_test(with_no_gravity_it_hovers_and_flies),
        cmocka_unit_test(a_light_character_jumps_as_high_and_for_longer),
        cmocka_unit_test(footing_stops_it_on_ice),
        cmocka_unit_test(it_walks_past_a_speck_and_through_a_body_that_it_does_not_meet),
        cmocka_unit_test(a_hurt_names_the_body),
        cmocka_unit_test(the_dead_become_ragdolls_that_fall_and_hold_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
