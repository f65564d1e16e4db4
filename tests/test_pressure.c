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

// One cell lies under the wall. The tubes cross a chunk's side at each of their three columns.
static void the_narrowest_u_tube_levels_out(void **state) {
    for (int x = 61; x <= 64; x++) {
        ash_world *world = stage(100, 48, 1);
        put(world, "wall", ash_rect(x - 1, 0, 5, 42));
        put(world, "air", ash_rect(x, 0, 3, 41));
        put(world, "wall", ash_rect(x + 1, 0, 1, 40));
        put(world, "water", ash_rect(x, 10, 1, 31));
        put(world, "water", ash_rect(x, 40, 3, 1));
        run_until_asleep(world, 1000);
        assert_true(is(world, x + 2, 26, "water"));
        assert_true(is(world, x, 23, "air"));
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

// What a column weighs from its top down to the bend of a U-tube, in cells of water.
static double weight_of_arm(const ash_world *world, int x, int bend) {
    return count_in(world, "water", x, 0, 1, bend) + 0.85 * count_in(world, "oil", x, 0, 1, bend) +
           13.5 * count_in(world, "mercury", x, 0, 1, bend);
}

// Fills an arm of a U-tube with layers that are this deep, from `bottom` upwards.
static void fill_arm(ash_world *world, int x, int width, int bottom, const int depths[3]) {
    const char *const liquids[] = {"mercury", "water", "oil"};
    for (int i = 0; i < 3; bottom -= depths[i++])
        if (depths[i]) put(world, liquids[i], ash_rect(x, bottom - depths[i], width, depths[i]));
}

static void stacks_of_liquids_balance_by_weight_and_never_swing_back(void **state) {
    const struct {
        int left[3], right[3];
        double tolerance; // A little over a cell of the heaviest liquid.
    } stacks[] = {
        {{0, 100, 100}, {0, 100, 0}, 2}, {{0, 130, 10}, {0, 20, 30}, 2},
        {{0, 20, 1}, {0, 150, 1}, 2},    {{20, 135, 0}, {20, 0, 0}, 15},
        {{20, 60, 80}, {40, 0, 25}, 15},
    };
    const int widths[][2] = {{10, 10}, {1, 1}, {3, 70}, {30, 5}};
    for (int i = 0; i < 5 * 4; i++) {
        const int left = widths[i % 4][0], right = widths[i % 4][1], far = left + 50, bend = 297;
        ash_world *world = u_tube(left, 50, right, bend + 3, i);
        if (stacks[i / 4].left[0]) put(world, "mercury", ash_rect(0, bend, far + right, 3));
        fill_arm(world, 0, left, bend, stacks[i / 4].left);
        fill_arm(world, far, right, bend, stacks[i / 4].right);
        const int water = count(world, "water"), oil = count_in(world, "oil", 0, 0, left, bend);
        const int way = weight_of_arm(world, 0, bend) > weight_of_arm(world, far, bend) ? 1 : -1;
        for (int tick = 0, air = 0; tick == 0 || !is_asleep(world); tick++) {
            const int before = air;
            run(world, 1);
            air = count_in(world, "air", 0, 0, left, bend);
            assert_true(tick == 0 || (air - before) * way >= 0);
            assert_between(tick, 0, 1500);
        }
        assert_between(weight_of_arm(world, 0, bend) - weight_of_arm(world, far, bend),
                       -stacks[i / 4].tolerance, stacks[i / 4].tolerance);
        assert_int_equal(count(world, "water"), water);
        assert_int_equal(count_in(world, "oil", 0, 0, left, bend), oil);
        ash_world_destroy(world);
    }
}

static const char COVERS[] = "cork: {phase: powder, weight: 200, colors: ['#a85']}\n"
                             "vapor: {phase: gas, colors: ['#8a8']}";

static void gas_and_floating_powder_ride_on_a_surface_and_do_not_hold_it(void **state) {
    for (int i = 0; i < 4; i++) {
        const char *const cover = i % 2 ? "cork" : "vapor";
        const int depth = i < 2 ? 3 : 50;
        ash_world *world = stage_with(COVERS, 40, 200, i);
        put(world, "wall", ash_rect(10, 0, 20, 197));
        put(world, "water", ash_rect(0, 197, 40, 3));
        put(world, "water", ash_rect(0, 80, 10, 117));
        put(world, "water", ash_rect(30, 180, 10, 17));
        put(world, cover, ash_rect(0, 80 - depth, 10, depth));
        put(world, cover, ash_rect(30, 180 - depth, 10, depth));
        run_until_asleep(world, 1500);
        assert_between(top_of(world, "water", 5), 129, 131);
        assert_between(top_of(world, "water", 35), 129, 131);
        assert_int_equal(count_in(world, cover, 0, 0, 10, 200), 10 * depth);
        ash_world_destroy(world);
    }
}

static void gas_that_fills_both_arms_does_not_hold_them(void **state) {
    ash_world *world = stage_with(COVERS, 40, 100, 1);
    put(world, "vapor", ash_rect(0, 0, 40, 100));
    put(world, "wall", ash_rect(10, 0, 20, 97));
    put(world, "water", ash_rect(0, 97, 40, 3));
    put(world, "water", ash_rect(0, 37, 10, 60));
    run_until_asleep(world, 600);
    assert_between(top_of(world, "water", 35), 66, 68);
    ash_world_destroy(world);
}

static void lifting_a_lid_off_deep_floating_powder_wakes_the_pool(void **state) {
    ash_world *world = stage_with(COVERS, 40, 300, 1);
    put(world, "wall", ash_rect(10, 0, 20, 297));
    put(world, "water", ash_rect(0, 297, 40, 3));
    put(world, "water", ash_rect(0, 200, 10, 97));
    put(world, "water", ash_rect(30, 280, 10, 17));
    put(world, "cork", ash_rect(30, 150, 10, 130));
    put(world, "wall", ash_rect(30, 149, 10, 1));
    run_until_asleep(world, 100);
    assert_int_equal(top_of(world, "water", 35), 280);
    put(world, "air", ash_rect(30, 149, 10, 1));
    run_until_asleep(world, 600);
    assert_between(top_of(world, "water", 35), 239, 241);
    ash_world_destroy(world);
}

static void powder_that_floats_between_two_liquids_moves_with_them(void **state) {
    for (int i = 0; i < 4; i++) {
        const int depth = i < 2 ? 1 : 12, left = i % 2 ? 140 : 20, right = 160 - left;
        ash_world *world = stage(40, 250, i);
        put(world, "wall", ash_rect(10, 0, 20, 247));
        put(world, "mercury", ash_rect(0, 247, 40, 3));
        put(world, "mercury", ash_rect(0, 247 - left, 10, left));
        put(world, "mercury", ash_rect(30, 247 - right, 10, right));
        put(world, "sand", ash_rect(0, 247 - left - depth, 10, depth));
        put(world, "water", ash_rect(0, 220 - left - depth, 10, 27));
        run_until_asleep(world, 1500);
        assert_between(count_in(world, "mercury", 0, 0, 10, 247), 770, 810);
        assert_int_equal(count_in(world, "sand", 0, 0, 10, 247), 10 * depth);
        assert_int_equal(count_in(world, "water", 0, 0, 10, 247), 270);
        ash_world_destroy(world);
    }
}

static void water_pushes_out_of_a_pipe_into_a_thick_liquid(void **state) {
    ash_world *world = stage(120, 100, 1);
    put(world, "water", ash_rect(0, 60, 80, 40));
    put(world, "wall", ash_rect(40, 0, 40, 99));
    put(world, "honey", ash_rect(80, 94, 40, 6));
    run(world, 1200);
    assert_between(top_of(world, "water", 20), 65, 78);
    ash_world_destroy(world);
}

static void add_random_obstacle(ash_world *world, uint64_t *dice) {
    const int x = random_below(dice, 160), y = 20 + random_below(dice, 80);
    const int a = 1 + random_below(dice, 60), b = 1 + random_below(dice, 30);
    switch (random_below(dice, 4)) {
    case 0: put(world, "wall", ash_circle(x, y, b)); break;
    case 1: put(world, "wall", ash_line(x, y, x + 2 * a - 60, y + 4 * b - 60, 0)); break;
    case 2: put(world, "wall", ash_rect(x, y, a, b)); break;
    default:
        put(world, "wall", ash_rect(x - 30, y - 20, a + 2, b + 1));
        put(world, "water", ash_rect(x - 29, y - 20, a, b));
    }
}

// Honey is left out, since it can rightly creep for minutes. So is powder that floats on water: a
// cliff of it keeps a current awake.
static ash_world *random_pool(uint64_t seed, bool sleep) {
    static const char *const contents[] = {"water", "water", "oil", "mercury", "sand"};
    ash_world_def def = stage_def(160, 100, seed);
    def.currents = seed % 2;
    def.sleep = sleep;
    ash_world *world = stage_from(&def);
    for (int i = 0; i < 4; i++) {
        const int x = random_below(&seed, 120), y = random_below(&seed, 60);
        const int width = 20 + random_below(&seed, 50), height = 20 + random_below(&seed, 30);
        put(world, contents[random_below(&seed, sizeof contents / sizeof *contents)],
            ash_rect(x, y, width, height));
    }
    for (int i = 0; i < 5; i++) add_random_obstacle(world, &seed);
    return world;
}

static void random_pools_fall_asleep_and_sleep_changes_nothing(void **state) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        ash_world *world = random_pool(seed, true), *awake = random_pool(seed, false);
        const int water = count(world, "water");
        run(awake, run_until_asleep(world, 6000));
        assert_int_equal(count(world, "water"), water);
        assert_int_equal(ash_world_hash(world), ash_world_hash(awake));
        ash_world_destroy(awake);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arms_of_a_u_tube_level_out_and_then_sleep),
        cmocka_unit_test(the_narrowest_u_tube_levels_out),
        cmocka_unit_test(water_added_far_from_the_bend_still_crosses_it),
        cmocka_unit_test(liquids_of_one_weight_level_the_same_after_a_save),
        cmocka_unit_test(a_deep_pool_drains_quickly_over_an_open_side),
        cmocka_unit_test(vessels_that_are_not_connected_keep_their_levels),
        cmocka_unit_test(a_deep_tank_squirts_from_a_hole_and_further_the_deeper_it_is),
        cmocka_unit_test(stacks_of_liquids_balance_by_weight_and_never_swing_back),
        cmocka_unit_test(gas_and_floating_powder_ride_on_a_surface_and_do_not_hold_it),
        cmocka_unit_test(gas_that_fills_both_arms_does_not_hold_them),
        cmocka_unit_test(lifting_a_lid_off_deep_floating_powder_wakes_the_pool),
        cmocka_unit_test(powder_that_floats_between_two_liquids_moves_with_them),
        cmocka_unit_test(water_pushes_out_of_a_pipe_into_a_thick_liquid),
        cmocka_unit_test(random_pools_fall_asleep_and_sleep_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
