// Wind and fans.
#include "stage.h"

#include <string.h>

static double plume_offset(const char *material, float wind) {
    ash_world *world = stage(301, 100, 1);
    assert_int_equal(ash_set_wind(world, wind), ASH_OK);
    pour(world, material, ash_rect(148, 95, 5, 1), 100);
    run(world, 80);
    const double offset = extent_of(world, material).mean_x - 150;
    ash_world_destroy(world);
    return offset;
}

static void wind_bends_smoke_and_flames_by_its_strength(void **state) {
    assert_between(plume_offset("smoke", 0.3f), 5, 16);
    assert_between(plume_offset("smoke", -1), -42, -20);
    assert_between(plume_offset("fire", 1), 6, 16);
}

static void wind_wakes_and_carries_light_powder_only_and_then_sleeps(void **state) {
    ash_world *world = stage(200, 40, 1);
    put(world, "ash", ash_rect(40, 39, 10, 1));
    put(world, "sand", ash_rect(20, 39, 10, 1));
    run_until_asleep(world, 100);
    ash_set_wind(world, 0.8f);
    run_until_asleep(world, 2000);
    assert_int_equal(count_in(world, "ash", 190, 0, 10, 40), 10);
    assert_int_equal(count_in(world, "sand", 20, 39, 10, 1), 10);
    assert_between(ash_world_wind(world), 0.79, 0.81);
    ash_world_destroy(world);
}

static void a_fan_lifts_ash_but_not_through_a_wall(void **state) {
    ash_world *world = stage(30, 100, 1);
    put(world, "ash", ash_rect(0, 97, 30, 3));
    put(world, "wall", ash_line(0, 20, 29, 49, 0));
    for (int tick = 0; tick < 60; tick++) {
        assert_int_equal(ash_blow(world, ash_rect(0, 0, 30, 100), 0, -9), ASH_OK);
        run(world, 1);
    }
    assert_true(extent_of(world, "ash").mean_y < 60);
    assert_int_equal(count(world, "ash"), 90);
    for (int x = 0; x < 30; x++) assert_int_equal(count_in(world, "ash", x, 0, 1, 20 + x), 0);
    ash_world_destroy(world);
}

static void a_scene_sets_the_wind_and_runs_a_fan(void **state) {
    const char *text = "size: [300, 120]\n"
                       "draw:\n"
                       "  - {wind: -0.5, tick: 20}\n"
                       "  - {material: smoke, rect: [30, 60, 5, 5]}\n"
                       "  - {blow: [4, 0], rect: [20, 44, 200, 32], every: 1}\n";
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, NULL);
    assert_non_null(scene);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    run(world, 20);
    assert_between(extent_of(world, "smoke").mean_x, 85, 115);
    assert_true(ash_world_wind(world) == 0);
    run(world, 1);
    assert_between(ash_world_wind(world), -0.51, -0.49);
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

static void a_change_of_wind_wakes_no_empty_chunk(void **state) {
    ash_world *world = stage(300, 200, 1);
    put(world, "stone", ash_rect(0, 0, 300, 200));
    run(world, 1);
    put(world, "air", ash_rect(0, 0, 300, 200));
    run_until_asleep(world, 10);
    assert_int_equal(ash_set_wind(world, 0.5f), ASH_OK);
    assert_true(is_asleep(world));
    ash_world_destroy(world);
}

static void wind_goes_round_an_obstacle_and_stays_out_of_a_closed_room(void **state) {
    ash_world *world = stage_with("smoke: {lifetime: {ticks: 900}}", 400, 200, 1);
    put(world, "wall", ash_rect(150, 110, 120, 90));
    put(world, "air", ash_rect(151, 111, 118, 89));
    put(world, "ash", ash_rect(200, 199, 10, 1));
    ash_set_wind(world, 0.8f);
    pour(world, "smoke", ash_rect(60, 190, 4, 1), 300);
    run(world, 300);
    assert_true(ash_world_mean_flow(world, (ash_region){120, 100, 24, 40}).vy < -0.2);
    assert_true(ash_world_mean_flow(world, (ash_region){160, 20, 40, 80}).vx > 0.8);
    assert_between(ash_world_flow(world, 210, 150).vx, -0.001, 0.001);
    assert_int_equal(count_in(world, "ash", 200, 199, 10, 1), 10);
    assert_true(count_in(world, "smoke", 150, 0, 250, 110) > 50);
    ash_world_destroy(world);
}

static void gas_that_the_wind_takes_to_a_wall_is_kept(void **state) {
    for (int i = 0; i < 4; i++) {
        ash_world *world = stage_with("helium: {phase: gas, weight: 0.2}", 189 + i, 300, i);
        put(world, "helium", ash_rect(70, 250, 50, 40));
        ash_set_wind(world, i % 2 ? 1 : -1);
        run(world, 200);
        assert_int_equal(count(world, "helium"), 2000);
        assert_true(count_in(world, "helium", i % 2 ? 130 : 0, 0, 60, 300) > 1000);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wind_goes_round_an_obstacle_and_stays_out_of_a_closed_room),
        cmocka_unit_test(gas_that_the_wind_takes_to_a_wall_is_kept),
        cmocka_unit_test(a_change_of_wind_wakes_no_empty_chunk),
        cmocka_unit_test(wind_bends_smoke_and_flames_by_its_strength),
        cmocka_unit_test(wind_wakes_and_carries_light_powder_only_and_then_sleeps),
        cmocka_unit_test(a_fan_lifts_ash_but_not_through_a_wall),
        cmocka_unit_test(a_scene_sets_the_wind_and_runs_a_fan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
