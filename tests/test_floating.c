// Bodies in liquid.
#include "stage.h"

enum { WIDTH = 200, HEIGHT = 160, SURFACE = 100 };

static ash_world *pool(uint64_t seed) {
    ash_world *world = stage_with("foam: {inherits: wood, weight: 30}", WIDTH, HEIGHT, seed);
    put(world, "water", ash_rect(0, SURFACE, WIDTH, HEIGHT - SURFACE));
    return world;
}

static double share_under_water(const ash_world *world, const char *material) {
    const int level = top_of(world, "water", 0);
    return (double)count_in(world, material, 0, level, WIDTH, HEIGHT) /
           extent_of(world, material).cells;
}

static void wood_floats_as_deep_as_it_is_heavy_and_sleeps(void **state) {
    static const int sizes[][2] = {{16, 16}, {40, 6}, {60, 3}, {5, 5}, {6, 40}, {30, 20}, {2, 2}};
    for (int i = 0; i < 7; i++) {
        ash_world *world = pool(i);
        const ash_body body = body_of(world, "wood", ash_rect(70, 30, sizes[i][0], sizes[i][1]));
        run_until_asleep(world, 2500);
        const ash_body_info info = ash_body_get(world, body);
        const double slack = 0.05 + 1.7 / info.height;
        assert_between(share_under_water(world, "wood"), 0.6 - slack, 0.6 + slack);
        assert_true(info.width >= info.height - 1);
        assert_int_equal(count(world, "water"), WIDTH * (HEIGHT - SURFACE));
        ash_world_destroy(world);
    }
}

static void stone_sinks_slowly_and_leaves_no_hole(void **state) {
    ash_world *world = pool(1);
    const ash_body stone = body_of(world, "stone", ash_rect(90, 80, 16, 16));
    while (ash_body_get(world, stone).y < 140) run(world, 1);
    assert_between(ash_body_get(world, stone).vy, 0.5, 3);
    assert_between(count_in(world, "air", 60, SURFACE + 10, 80, 50), 0, 32);
    run_until_asleep(world, 1500);
    assert_between(ash_body_get(world, stone).y, 151.9, 152.1);
    assert_int_equal(count(world, "water"), WIDTH * (HEIGHT - SURFACE));
    ash_world_destroy(world);
}

static void wood_and_stone_both_make_a_splash(void **state) {
    for (int i = 0; i < 2; i++) {
        ash_world *world = pool(i);
        body_of(world, i ? "wood" : "stone", ash_rect(90, 10, 16, 16));
        int most_flying = 0, highest = HEIGHT;
        for (int tick = 0; tick < 80; tick++) {
            run(world, 1);
            const int flying = ash_world_get_stats(world).flying_cells;
            if (flying > most_flying) most_flying = flying;
            const int top = extent_of(world, "water").top;
            if (top < highest) highest = top;
        }
        assert_true(most_flying > 60);
        assert_true(highest < SURFACE - 1);
        ash_world_destroy(world);
    }
}

static void a_light_body_comes_up_without_leaping(void **state) {
    ash_world *world = pool(1);
    const ash_body foam = body_of(world, "foam", ash_rect(90, 140, 12, 12));
    for (int tick = 0; tick < 300; tick++) {
        run(world, 1);
        assert_true(ash_body_get(world, foam).y > SURFACE - 40);
    }
    run_until_asleep(world, 1500);
    assert_between(ash_body_get(world, foam).y, SURFACE - 8, SURFACE - 4);
    ash_world_destroy(world);
}

static void a_stone_hull_floats_dry_and_sinks_when_filled(void **state) {
    ash_world *world = pool(1);
    const ash_body hull = cup_of(world, "stone", ash_rect(60, 74, 70, 26), 2);
    run_until_asleep(world, 2500);
    const ash_body_info info = ash_body_get(world, hull);
    assert_between(info.top + info.height, SURFACE, SURFACE + 12);
    assert_int_equal(count_in(world, "water", info.left + 4, info.top, info.width - 8, 22), 0);
    pour(world, "water", ash_rect((int)info.x - 4, 40, 8, 1), 400);
    run(world, 900);
    assert_true(ash_body_get(world, hull).y > 130);
    ash_world_destroy(world);
}

// Water comes in whole rows, so one raft may rest a cell higher or lower than the mean.
static void a_raft_bears_a_load_and_lies_deeper(void **state) {
    enum { RAFTS = 6 };
    double sunk = 0;
    for (int seed = 0; seed < RAFTS; seed++) {
        ash_world *world = pool(seed);
        const ash_body raft = body_of(world, "wood", ash_rect(60, 90, 80, 10));
        run_until_asleep(world, 2000);
        const ash_body_info empty = ash_body_get(world, raft);
        const ash_body load =
            body_of(world, "stone", ash_rect((int)empty.x - 4, empty.top - 9, 8, 8));
        run_until_asleep(world, 2000);
        sunk += ash_body_get(world, raft).y - empty.y;
        assert_between(ash_body_get(world, raft).y - ash_body_get(world, load).y, 8.5, 9.5);
        ash_world_destroy(world);
    }
    assert_between(sunk / RAFTS, 0.6, 1.8);
}

static void a_sleeping_raft_rises_and_falls_with_the_water(void **state) {
    ash_world *world = pool(1);
    const ash_body raft = body_of(world, "wood", ash_rect(80, 92, 40, 8));
    run_until_asleep(world, 2000);
    pour(world, "water", ash_rect(0, 0, 10, 1), 400);
    run(world, 400);
    run_until_asleep(world, 2000);
    assert_true(top_of(world, "water", 0) < SURFACE - 10);
    assert_between(share_under_water(world, "wood"), 0.45, 0.8);
    while (count(world, "water") > 6 * WIDTH) {
        put(world, "air", ash_rect(0, HEIGHT - 1, WIDTH, 1));
        run(world, 10);
    }
    assert_between(ash_body_get(world, raft).y, 150, HEIGHT);
    ash_world_destroy(world);
}

static void a_floating_body_does_not_jitter(void **state) {
    for (int seed = 0; seed < 6; seed++) {
        ash_world *world = pool(seed);
        const ash_body body = body_of(world, "wood", ash_rect(70, 70, 24 + 5 * seed, 5 + seed));
        // A drip keeps the water awake.
        pour(world, "water", ash_rect(2, 0, 1, 1), 700);
        run(world, 400);
        for (int tick = 0; tick < 300; tick++) {
            run(world, 1);
            assert_between(ash_body_get(world, body).vy, -0.2, 0.2);
            assert_between(ash_body_get(world, body).angle, -0.08, 0.08);
        }
        ash_world_destroy(world);
    }
}

static void sand_weighs_a_raft_down_and_sinks_a_hull(void **state) {
    ash_world *world = pool(1);
    const ash_body raft = body_of(world, "wood", ash_rect(60, 90, 80, 14));
    run_until_asleep(world, 2000);
    const ash_body_info empty = ash_body_get(world, raft);
    put(world, "sand", ash_rect((int)empty.x - 20, empty.top - 5, 40, 4));
    run_until_asleep(world, 2000);
    assert_between(ash_body_get(world, raft).y - empty.y, 1, 3.5);
    ash_world_destroy(world);

    world = pool(1);
    const ash_body hull = cup_of(world, "stone", ash_rect(60, 74, 70, 26), 2);
    run_until_asleep(world, 2500);
    pour(world, "sand", ash_rect((int)ash_body_get(world, hull).x - 4, 40, 8, 1), 200);
    run(world, 900);
    assert_true(ash_body_get(world, hull).y > 130);
    ash_world_destroy(world);
}

static void liquid_with_no_room_waits_and_comes_back_when_there_is_some(void **state) {
    ash_world *world = stage(WIDTH, HEIGHT, 1);
    put(world, "water", ash_rect(0, 0, WIDTH, HEIGHT));
    body_of(world, "stone", ash_rect(20, 120, 60, 40));
    run(world, 200);
    assert_int_equal(ash_world_get_stats(world).flying_cells, 60 * 40);
    assert_int_equal(count(world, "water"), WIDTH * HEIGHT);
    put(world, "air", ash_rect(WIDTH - 50, 0, 50, 60));
    run(world, 120);
    assert_int_equal(count(world, "water"), WIDTH * HEIGHT - 50 * 60);
    assert_between(ash_world_get_stats(world).flying_cells, 0, 50);
    ash_world_destroy(world);
}

static void all_of_a_pool_that_is_thrown_into_a_corner_lands(void **state) {
    ash_world *world = stage(400, 300, 1);
    put(world, "sand", ash_rect(0, 150, 400, 150));
    ash_command throw = ash_default_command(ASH_COMMAND_THROW, ash_rect(0, 0, 400, 300));
    throw.vx = 8;
    throw.vy = -9;
    assert_int_equal(ash_world_apply(world, &throw, NULL), ASH_OK);
    run(world, 150);
    assert_int_equal(count(world, "sand"), 400 * 150);
    assert_between(ash_world_get_stats(world).flying_cells, 0, 300);
    ash_world_destroy(world);
}

static void ragged_bodies_that_sink_together_leave_the_water_where_it_is(void **state) {
    enum { DEPTH = 500, RAGGED = 60 };
    ash_world *world = stage(WIDTH, DEPTH + 20, 1);
    for (int i = 0; i < RAGGED; i++) {
        ash_material cells[5 * 60];
        uint64_t seed = (uint64_t)i + 1;
        for (int cell = 0; cell < 5 * 60; cell++)
            cells[cell] = cell % 5 == 2 || (cell / 5 % 6 < 2 && random_below(&seed, 8))
                              ? ash_material_named(world, "stone")
                              : ASH_AIR;
        ash_body_def def =
            body_def(world, "stone", ash_stamp(10 + i % 12 * 15, 30 + i / 12 * 64, 5, 60, cells));
        def.spin = (float)(i % 5 - 2) / 100;
        body_from(world, &def);
    }
    pour(world, "water", ash_rect(0, 20, WIDTH, DEPTH), 1);
    run(world, 2);
    const int water = count(world, "water");
    for (int tick = 0; tick < 400; tick++) {
        run(world, 1);
        assert_between(ash_world_get_stats(world).flying_cells, 0, 0.03 * water);
    }
    assert_int_equal(count(world, "water"), water);
    ash_world_destroy(world);
}

static void crates_that_float_side_by_side_go_to_sleep(void **state) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        ash_world *world = pool(seed);
        for (int i = 0; i < 8; i++) body_of(world, "wood", ash_rect(6 + 14 * i, 80, 12, 12));
        run_until_asleep(world, 1200);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wood_floats_as_deep_as_it_is_heavy_and_sleeps),
        cmocka_unit_test(stone_sinks_slowly_and_leaves_no_hole),
        cmocka_unit_test(wood_and_stone_both_make_a_splash),
        cmocka_unit_test(a_light_body_comes_up_without_leaping),
        cmocka_unit_test(a_stone_hull_floats_dry_and_sinks_when_filled),
        cmocka_unit_test(a_raft_bears_a_load_and_lies_deeper),
        cmocka_unit_test(a_sleeping_raft_rises_and_falls_with_the_water),
        cmocka_unit_test(a_floating_body_does_not_jitter),
        cmocka_unit_test(sand_weighs_a_raft_down_and_sinks_a_hull),
        cmocka_unit_test(liquid_with_no_room_waits_and_comes_back_when_there_is_some),
        cmocka_unit_test(all_of_a_pool_that_is_thrown_into_a_corner_lands),
        cmocka_unit_test(ragged_bodies_that_sink_together_leave_the_water_where_it_is),
        cmocka_unit_test(crates_that_float_side_by_side_go_to_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
