// Pressure in liquids.
#include "stage.h"

#include <stdlib.h>

// Two arms, `gap` apart, joined by a pipe along the bottom.
static ash_world *u_tube(int left_width, int gap, int right_width, int height, int seed) {
    const int width = left_width + gap + right_width;
    ash_world *world = stage(width, height, seed);
    put(world, "wall", ash_rect(left_width, 0, gap, height - 3));
    put(world, "water", ash_rect(0, height - 3, width, 3));
    return world;
}

static void the_arms_of_a_u_tube_level_out_and_then_sleep(void **state) {
    const int shapes[][4] = {{10, 20, 10, 100}, {1, 1, 30, 60}, {60, 300, 3, 150}, {90, 5, 90, 70}};
    for (int i = 0; i < 4; i++) {
        const int left = shapes[i][0], gap = shapes[i][1], right = shapes[i][2],
                  height = shapes[i][3];
        ash_world *world = u_tube(left, gap, right, height, i);
        put(world, "water", ash_rect(0, 5, left, height - 5));
        const int water = count(world, "water");
        run_until_asleep(world, 1200);
        assert_between(abs(top_of(world, "water", 0) - top_of(world, "water", left + gap)), 0, 1);
        assert_int_equal(count(world, "water"), water);
        ash_world_destroy(world);
    }
}

static void water_added_far_from_the_bend_still_crosses_it(void **state) {
    ash_world *world = u_tube(8, 200, 8, 300, 1);
    put(world, "water", ash_rect(0, 100, 8, 200));
    put(world, "water", ash_rect(208, 100, 8, 200));
    run_until_asleep(world, 100);
    put(world, "water", ash_rect(0, 60, 8, 40));
    run_until_asleep(world, 600);
    assert_between(top_of(world, "water", 0), 79, 81);
    assert_between(top_of(world, "water", 210), 79, 81);
    ash_world_destroy(world);
}

static void liquids_of_one_weight_level_the_same_after_a_save(void **state) {
    ash_world *world = stage_with("goo: {phase: liquid, flow: 0, colors: ['#fff']}", 400, 200, 1);
    put(world, "wall", ash_rect(100, 0, 200, 190));
    put(world, "water", ash_rect(0, 190, 400, 10));
    put(world, "goo", ash_rect(0, 20, 100, 170));
    put(world, "water", ash_rect(300, 170, 100, 20));
    for (int trial = 0; trial < 30; trial++) {
        ash_buffer save = {0};
        assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
        ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
        run(world, 9);
        run(loaded, 9);
        assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
        ash_world_destroy(loaded);
        ash_buffer_free(&save);
    }
    ash_world_destroy(world);
}

static void a_deep_pool_drains_quickly_over_an_open_side(void **state) {
    ash_world_def def = stage_def(100, 100, 1);
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "wall", ash_rect(0, 90, 100, 1));
    put(world, "water", ash_rect(0, 10, 100, 80));
    run(world, 300);
    assert_between(count(world, "water"), 0, 1200);
    ash_world_destroy(world);
}

static void vessels_that_are_not_connected_keep_their_levels(void **state) {
    ash_world *world = u_tube(10, 20, 10, 60, 1);
    put(world, "wall", ash_line(18, 57, 20, 59, 0));
    put(world, "water", ash_rect(0, 10, 10, 50));
    run_until_asleep(world, 100);
    assert_int_equal(top_of(world, "water", 0), 10);
    assert_int_equal(top_of(world, "water", 35), 57);
    ash_world_destroy(world);
}

// How far from the tank the water comes down, on average.
static double squirt_reach(int depth, int heading) {
    ash_world_def def = stage_def(400, 200, 1);
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "wall", ash_rect(149, 0, 102, 131));
    put(world, "air", ash_rect(151, 0, 98, 130));
    put(world, "water", ash_rect(151, 120 - depth, 98, 10 + depth));
    put(world, "air", ash_rect(heading > 0 ? 249 : 149, 120, 2, 2));
    put(world, "wall", ash_rect(0, 170, 400, 1));
    for (int x = 0; x < 400; x += 4) put(world, "wall", ash_rect(x, 150, 1, 20));
    run(world, 60);
    put(world, "air", ash_rect(151, 0, 98, 130));
    const double reach = (extent_of(world, "water").mean_x - 200) * heading - 51;
    ash_world_destroy(world);
    return reach;
}

static void a_deep_tank_squirts_from_a_hole_and_further_the_deeper_it_is(void **state) {
    const double shallow = squirt_reach(4, 1), middling = squirt_reach(25, 1),
                 deep = squirt_reach(100, 1);
    assert_true(shallow < 12);
    assert_true(middling > 25);
    assert_true(deep > 1.5 * middling);
    assert_between(squirt_reach(100, -1) / deep, 0.85, 1.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arms_of_a_u_tube_level_out_and_then_sleep),
        cmocka_unit_test(water_added_far_from_the_bend_still_crosses_it),
        cmocka_unit_test(liquids_of_one_weight_level_the_same_after_a_save),
        cmocka_unit_test(a_deep_pool_drains_quickly_over_an_open_side),
        cmocka_unit_test(vessels_that_are_not_connected_keep_their_levels),
        cmocka_unit_test(a_deep_tank_squirts_from_a_hole_and_further_the_deeper_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
