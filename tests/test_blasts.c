// Blasts break, throw and shove, and explosives go off in chains.
#include "stage.h"

#include <math.h>

static void blast(ash_world *world, int x, int y, int radius) {
    assert_int_equal(ash_blast(world, x, y, radius), ASH_OK);
}

static int broken_in(const char *material) {
    ash_world *world = stage(100, 100, 1);
    put(world, material, ash_rect(0, 0, 100, 100));
    put(world, "air", ash_circle(50, 50, 3));
    const int before = count_in(world, material, 0, 0, 100, 100);
    blast(world, 50, 50, 30);
    const int broken = before - count_in(world, material, 0, 0, 100, 100);
    ash_world_destroy(world);
    return broken;
}

static void a_blast_breaks_matter_according_to_its_strength(void **state) {
    static const char *const names[] = {"glass", "wood", "stone", "concrete", "copper"};
    for (int i = 1; i < 5; i++) assert_true(broken_in(names[i]) < broken_in(names[i - 1]));
    assert_true(broken_in("copper") > 0);
    assert_int_equal(broken_in("metal") + broken_in("wall") + broken_in("diamond"), 0);
}

static void a_crater_is_round_and_centered(void **state) {
    ash_world *world = stage(128, 128, 1);
    put(world, "glass", ash_rect(0, 0, 128, 128));
    blast(world, 64, 64, 50);
    int nearest_left = 1000, farthest_gone = 0;
    for (int y = 1; y < 128; y++) {
        for (int x = 1; x < 128; x++) {
            const int distance = (int)hypot(x - 64, y - 64);
            const bool left = is(world, x, y, "glass");
            if (left && distance < nearest_left) nearest_left = distance;
            if (!left && distance > farthest_gone) farthest_gone = distance;
            assert_true(left == is(world, 128 - x, y, "glass") &&
                        left == is(world, x, 128 - y, "glass"));
        }
    }
    assert_between(farthest_gone - nearest_left, 0, 3);
    ash_world_destroy(world);
}

static void a_wall_one_cell_thick_stops_any_blast(void **state) {
    for (int slant = -40; slant <= 40; slant += 20) {
        ash_world *world = stage(160, 80, 1);
        put(world, "wall", ash_line(80 - slant, 0, 80 + slant, 79, 0));
        put(world, "gunpowder", ash_rect(130, 75, 30, 5));
        put(world, "glass", ash_rect(90, 35, 10, 10));
        put(world, "tnt", ash_rect(66, 36, 8, 8));
        ash_command command = ash_default_command(ASH_COMMAND_BLAST, ash_circle(76, 40, 400));
        command.power = ASH_MAX_BLAST_POWER;
        assert_int_equal(ash_world_apply(world, &command, NULL), ASH_OK);
        run(world, 200);
        assert_int_equal(count(world, "tnt"), 0);
        assert_int_equal(count(world, "gunpowder"), 150);
        assert_int_equal(count_in(world, "glass", 90, 35, 10, 10), 100);
        ash_world_destroy(world);
    }
}

static void strong_matter_shields_what_is_behind_it(void **state) {
    ash_world *world = stage(100, 60, 1);
    put(world, "metal", ash_rect(56, 10, 2, 40));
    put(world, "glass", ash_rect(60, 27, 6, 6));
    put(world, "glass", ash_rect(35, 27, 6, 6));
    blast(world, 50, 30, 30);
    assert_int_equal(count_in(world, "glass", 60, 27, 6, 6), 36);
    assert_int_equal(count_in(world, "glass", 35, 27, 6, 6), 0);
    ash_world_destroy(world);
}

static void grains_and_liquid_are_thrown_both_ways_and_none_is_lost(void **state) {
    static const char *const names[] = {"sand", "mercury"};
    for (int i = 0; i < 2; i++) {
        ash_world *world = stage(301, 200, 1);
        put(world, names[i], ash_rect(0, 170, 301, 30));
        run(world, 10);
        blast(world, 150, 174, 30);
        assert_true(ash_world_get_stats(world).flying_cells > 400);
        run(world, 12);
        assert_true(ash_world_get_stats(world).flying_cells > 200);
        run(world, 200);
        assert_int_equal(count_in(world, names[i], 0, 0, 301, 200), 301 * 30);
        assert_between(extent_of(world, names[i]).mean_x, 149, 151);
        ash_world_destroy(world);
    }
}

static void broken_solids_land_as_debris(void **state) {
    ash_world *world = stage(200, 100, 1);
    put(world, "stone", ash_rect(0, 70, 100, 30));
    put(world, "brick", ash_rect(100, 70, 100, 30));
    blast(world, 100, 69, 40);
    run_until_asleep(world, 1500);
    assert_int_equal(count(world, "brick"), 3000);
    assert_true(count_in(world, "brick", 0, 0, 200, 70) > 30);
    assert_between((double)count(world, "gravel") / (3000 - count(world, "stone")), 0.35, 0.65);
    ash_world_destroy(world);
}

static void gunpowder_leaves_a_crater_in_stone(void **state) {
    int left = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        ash_world *world = stage(200, 140, seed);
        put(world, "stone", ash_rect(0, 90, 200, 50));
        const int width = seed % 3 == 0 ? 20 : seed % 3 == 1 ? 40 : 80, height = 400 / width;
        put(world, "gunpowder", ash_rect(60, 90 - height, width, height));
        run(world, seed < 6 ? 0 : 200);
        ash_ignite(world, ash_circle(70, top_of(world, "gunpowder", 70), 1));
        run(world, 300);
        left += count(world, "gunpowder");
        assert_between(200 * 50 - count(world, "stone"), 101, 1500);
        ash_world_destroy(world);
    }
    assert_between(left / 12.0, 0, 2); // A grain may have bounced out of reach.
}

static void gunpowder_goes_off_in_a_chain(void **state) {
    ash_world *world = stage(400, 40, 1);
    put(world, "gunpowder", ash_rect(0, 38, 400, 2));
    ash_ignite(world, ash_circle(0, 38, 1));
    ash_event last = {0};
    int ticks_with_blasts = 0;
    for (int tick = 0; tick < 600; tick++)
        ticks_with_blasts += step_for(world, ASH_EVENT_BLAST, &last) > 0;
    assert_int_equal(count(world, "gunpowder"), 0);
    assert_true(ticks_with_blasts > 15 && last.x > 350 && last.cause == ASH_CAUSE_FIRE);
    ash_world_destroy(world);
}

static void a_great_mass_goes_off_over_many_ticks_and_to_the_last_cell(void **state) {
    ash_world *world = stage(300, 200, 1);
    put_burning(world, "tnt", ash_rect(0, 0, 300, 200));
    run(world, 20);
    assert_between(count(world, "tnt"), 30000, 59999);
    run(world, 600);
    assert_int_equal(count(world, "tnt"), 0);
    ash_world_destroy(world);
}

static void heat_and_a_buried_fuse_set_explosives_off(void **state) {
    ash_world *world = stage(200, 40, 1);
    put(world, "diamond", ash_rect(0, 10, 200, 30));
    put(world, "fuse", ash_rect(0, 20, 60, 1));
    put(world, "tnt", ash_rect(60, 18, 5, 5));
    put(world, "wall", ash_rect(100, 0, 1, 40));
    put(world, "nitro", ash_rect(150, 18, 5, 5));
    ash_ignite(world, ash_circle(0, 20, 0));
    ash_set_temperature(world, ash_rect(160, 10, 20, 30), 400);
    run(world, 100);
    assert_int_equal(count(world, "tnt"), 25);
    run(world, 500);
    assert_int_equal(count(world, "tnt") + count(world, "nitro"), 0);
    ash_world_destroy(world);
}

static void a_blast_is_an_event(void **state) {
    ash_world *world = stage(100, 100, 1);
    blast(world, 30, 40, 12);
    ash_event event;
    assert_true(step_for(world, ASH_EVENT_BLAST, &event) == 12);
    assert_true(event.x == 30.5f && event.y == 40.5f && event.cause == ASH_CAUSE_COMMAND);
    assert_true(step_for(world, ASH_EVENT_BLAST, NULL) == 0);
    ash_world_destroy(world);
}

static void bodies_are_shoved_by_their_weight_unless_they_are_shielded(void **state) {
    ash_world *world = stage(200, 100, 1);
    const ash_body light = body_of(world, "wood", ash_rect(70, 88, 12, 12));
    const ash_body heavy = body_of(world, "metal", ash_rect(119, 88, 12, 12));
    put(world, "wall", ash_rect(70, 80, 60, 1));
    const ash_body safe = body_of(world, "wood", ash_rect(95, 72, 8, 8));
    run(world, 120);
    blast(world, 100, 95, 30);
    assert_between(ash_body_get(world, light).vx, -8, -2);
    assert_between(ash_body_get(world, heavy).vx, 0.05, 1);
    assert_true(ash_body_get(world, safe).asleep);
    ash_world_destroy(world);
}

static void a_blast_shatters_a_brittle_body(void **state) {
    ash_world *world = stage(200, 100, 1);
    body_of(world, "stone", ash_rect(80, 60, 40, 40));
    blast(world, 76, 90, 30);
    ash_event event = {0};
    step_for(world, ASH_EVENT_BODY_SHATTERED, &event);
    assert_int_equal(event.kind, ASH_EVENT_BODY_SHATTERED);
    assert_true(ash_world_bodies(world, NULL, 0) > 2);
    ash_world_destroy(world);
}

static void a_body_of_tnt_goes_off(void **state) {
    ash_world *world = stage(100, 100, 1);
    ash_body_def def = body_def(world, "tnt", ash_rect(40, 10, 10, 10));
    def.burning = true;
    def.spin = 0.1f;
    body_from(world, &def);
    double radii = 0;
    for (int tick = 0; tick < 200; tick++) radii += step_for(world, ASH_EVENT_BLAST, NULL);
    assert_true(radii > 30);
    assert_int_equal(count(world, "tnt") + ash_world_bodies(world, NULL, 0), 0);
    ash_world_destroy(world);
}

static void what_a_blast_cuts_loose_falls(void **state) {
    ash_world_def def = stage_def(100, 100, 1);
    def.collapse = true;
    ash_world *world = stage_from(&def);
    put(world, "stone", ash_rect(48, 40, 4, 60));
    put(world, "metal", ash_rect(30, 30, 40, 10));
    blast(world, 46, 80, 20);
    run(world, 200);
    assert_between(extent_of(world, "metal").mean_y, 42, 100); // It may lie on pieces of its post.
    ash_world_destroy(world);
}

static void a_blast_hurts_and_throws_characters_that_are_not_shielded(void **state) {
    ash_world *world = stage(200, 60, 1);
    put(world, "wall", ash_rect(105, 0, 1, 60));
    const ash_character_def defs[] = {ash_default_character_def(85, 60),
                                      ash_default_character_def(112, 60)};
    const ash_character exposed = ash_character_create(world, &defs[0], NULL);
    const ash_character safe = ash_character_create(world, &defs[1], NULL);
    blast(world, 100, 56, 26);
    ash_event hurt;
    assert_between(step_for(world, ASH_EVENT_CHARACTER_HURT, &hurt), 20, 80);
    int count;
    const ash_event *events = ash_world_events(world, &count);
    assert_true(events[1].cause == ASH_CAUSE_BLAST && events[1].subject == exposed);
    run(world, 30);
    assert_true(ash_character_get(world, exposed).x < 75);
    assert_true(ash_character_get(world, safe).health == 100);
    ash_world_destroy(world);
}

static void bad_blasts_are_refused_and_those_outside_do_nothing(void **state) {
    ash_world *world = stage(20, 20, 1);
    put(world, "glass", ash_rect(0, 0, 20, 20));
    assert_int_equal(ash_blast(world, 5, 5, ASH_MAX_BLAST_RADIUS + 1), ASH_ERROR_LIMIT);
    ash_command command = ash_default_command(ASH_COMMAND_BLAST, ash_rect(0, 0, 5, 5));
    assert_int_equal(ash_world_apply(world, &command, NULL), ASH_ERROR_ARGUMENT);
    command.shape = ash_circle(5, 5, 5);
    command.power = NAN;
    assert_int_equal(ash_world_apply(world, &command, NULL), ASH_ERROR_ARGUMENT);
    blast(world, -1, 5, 100);
    assert_int_equal(count_in(world, "glass", 0, 0, 20, 20), 400);
    blast(world, 19, 19, ASH_MAX_BLAST_RADIUS);
    assert_int_equal(count_in(world, "glass", 0, 0, 20, 20), 0);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blast_breaks_matter_according_to_its_strength),
        cmocka_unit_test(a_crater_is_round_and_centered),
        cmocka_unit_test(a_wall_one_cell_thick_stops_any_blast),
        cmocka_unit_test(strong_matter_shields_what_is_behind_it),
        cmocka_unit_test(grains_and_liquid_are_thrown_both_ways_and_none_is_lost),
        cmocka_unit_test(broken_solids_land_as_debris),
        cmocka_unit_test(gunpowder_leaves_a_crater_in_stone),
        cmocka_unit_test(gunpowder_goes_off_in_a_chain),
        cmocka_unit_test(a_great_mass_goes_off_over_many_ticks_and_to_the_last_cell),
        cmocka_unit_test(heat_and_a_buried_fuse_set_explosives_off),
        cmocka_unit_test(a_blast_is_an_event),
        cmocka_unit_test(bodies_are_shoved_by_their_weight_unless_they_are_shielded),
        cmocka_unit_test(a_blast_shatters_a_brittle_body),
        cmocka_unit_test(a_body_of_tnt_goes_off),
        cmocka_unit_test(what_a_blast_cuts_loose_falls),
        cmocka_unit_test(a_blast_hurts_and_throws_characters_that_are_not_shielded),
        cmocka_unit_test(bad_blasts_are_refused_and_those_outside_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
