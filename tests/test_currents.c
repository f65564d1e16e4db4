// Liquid with momentum.
#include "stage.h"

#include <math.h>

static const double GRAVITY = 0.25, PI = 3.14159265358979;

static int depth_at(const ash_world *world, const char *material, int x) {
    return count_in(world, material, x, 0, 1, ash_world_get_def(world).height);
}

static int front_of(const ash_world *world) {
    int x = ash_world_get_def(world).width - 1;
    while (depth_at(world, "water", x) < 2) x--;
    return x + 1;
}

// Martin and Moyce's experiment of 1952, with the floor and the wall off the blocks' lines too.
static void a_column_of_water_collapses_as_a_real_one_does(void **state) {
    static const int cases[][3] = {{24, 0, 0}, {40, 0, 0}, {41, 7, 3}, {65, 3, 5}, {110, 0, 0}};
    for (int i = 0; i < 5; i++) {
        const int width = cases[i][0], floor = 2 * width + 30, wall = cases[i][2];
        ash_world *world = stage(7 * width, floor + cases[i][1], i);
        put(world, "wall", ash_rect(0, floor, 7 * width, 8));
        put(world, "wall", ash_rect(wall - 8, 0, 8, floor));
        put(world, "water", ash_rect(wall, 30, width, 2 * width));
        const double ticks = sqrt(width / (2 * GRAVITY));
        run(world, (int)lround(2.32 * ticks));
        assert_between((front_of(world) - wall) / (2.78 * width), 0.85, 1.15);
        run(world, (int)(lround(3.33 * ticks) - lround(2.32 * ticks)));
        assert_between((front_of(world) - wall) / (4.11 * width), 0.85, 1.15);
        ash_world_destroy(world);
    }
}

static ash_world *dam_before_a_wall(int height, bool currents) {
    ash_world_def def = stage_def(400, 160, 1);
    def.currents = currents;
    ash_world *world = stage_from(&def);
    put(world, "water", ash_rect(0, 60, 60, 100));
    put(world, "wall", ash_rect(260, 160 - height, 10, height));
    return world;
}

// At rest, this water would be 23 deep.
static void a_surge_leaps_a_low_wall_and_climbs_a_high_one(void **state) {
    for (int currents = 0; currents < 2; currents++) {
        ash_world *world = dam_before_a_wall(26, currents);
        run(world, 200);
        const int beyond = count_in(world, "water", 270, 0, 130, 160);
        assert_true(currents ? beyond > 600 : beyond == 0);
        ash_world_destroy(world);
    }
    ash_world *world = dam_before_a_wall(160, true);
    int highest = 0;
    for (int tick = 0; tick < 150; tick++) {
        run(world, 1);
        highest = fmax(highest, depth_at(world, "water", 257));
    }
    assert_between(highest, 45, 140);
    ash_world_destroy(world);
}

static ash_world *tilted_tank(const char *material, int length, int depth, int tilt) {
    const int height = depth + tilt + 30;
    ash_world *world = stage(length, height, 1);
    for (int x = 0; x < length; x++) {
        const int own = (int)lround(depth + tilt * (1 - (2 * x + 1.0) / length));
        put(world, material, ash_rect(x, height - own, 1, own));
    }
    return world;
}

// Notes the ticks at which the deeper half changes, by a row or more. Returns how many there are.
static int watch_swings(ash_world *world, const char *material, int ticks, int *swings, int most) {
    const ash_world_def def = ash_world_get_def(world);
    const int half = def.width / 2;
    int count = 0, side = 1, level_at = 0;
    for (int tick = 0; tick < ticks && count < most; tick++) {
        const int lead = side * (count_in(world, material, 0, 0, half, def.height) -
                                 count_in(world, material, half, 0, half, def.height));
        if (lead > 0) level_at = tick;
        if (lead < -half) swings[count++] = level_at, side = -side;
        run(world, 1);
    }
    return count;
}

static void water_sloshes_with_the_period_of_real_waves_and_then_sleeps(void **state) {
    static const int tanks[][3] = {{256, 64, 12}, {128, 40, 8}, {202, 35, 12}, {400, 100, 20}};
    for (int i = 0; i < 4; i++) {
        const int length = tanks[i][0], depth = tanks[i][1];
        ash_world *world = tilted_tank("water", length, depth, tanks[i][2]);
        const double k = PI / length, period = 2 * PI / sqrt(GRAVITY * k * tanh(k * depth));
        int swings[3];
        assert_int_equal(watch_swings(world, "water", 600, swings, 3), 3);
        assert_between((swings[2] - swings[0]) / period, 0.9, 1.12);
        run_until_asleep(world, 1800);
        for (int x = 0; x < length; x++)
            assert_between(depth_at(world, "water", x), depth - 1, depth + 1);
        ash_world_destroy(world);
    }
}

static void thick_liquid_creeps_to_level_and_does_not_slosh(void **state) {
    static const char *const liquids[] = {"honey", "mud", "acid"};
    for (int i = 0; i < 3; i++) {
        ash_world *world = tilted_tank(liquids[i], 128, 40, 16);
        int swing;
        assert_int_equal(watch_swings(world, liquids[i], 600, &swing, 1), 0);
        run_until_asleep(world, 2000);
        assert_between(depth_at(world, liquids[i], 0) - depth_at(world, liquids[i], 127), -1, 1);
        ash_world_destroy(world);
    }
}

// The most that the surface rises in a column, over some ticks, at each end of a pool.
static void watch_crests(ash_world *world, int ticks, int from_middle, int crests[2]) {
    const int middle = ash_world_get_def(world).width / 2;
    crests[0] = crests[1] = 0;
    for (int tick = 0; tick < ticks; tick++) {
        run(world, 1);
        for (int side = 0; side < 2; side++)
            crests[side] =
                fmax(crests[side], depth_at(world, "water", middle + (2 * side - 1) * from_middle));
    }
}

static void a_splash_and_a_blast_send_waves_both_ways(void **state) {
    for (int blast = 0; blast < 2; blast++) {
        ash_world *world = stage(480, 160, 1);
        put(world, "water", ash_rect(0, 110, 480, 50));
        if (blast) {
            assert_int_equal(ash_blast(world, 240, 125, 28), ASH_OK);
        } else {
            put(world, "water", ash_circle(240, 30, 16));
        }
        int crests[2];
        watch_crests(world, 100, 100, crests);
        assert_between(crests[0], 53, 75);
        assert_between(crests[1], 53, 75);
        ash_world_destroy(world);
    }
}

static void a_stream_falls_straight_into_a_pool(void **state) {
    for (int width = 2; width <= 16; width *= 2) {
        ash_world *world = stage(300, 240, width);
        put(world, "water", ash_rect(0, 200, 300, 40));
        pour(world, "water", ash_rect(83, 0, width, 2), 400);
        for (int i = 0; i < 40; i++) {
            run(world, 10);
            assert_int_equal(count_in(world, "water", 81, 0, width + 4, 100),
                             count_in(world, "water", 0, 0, 300, 100));
        }
        ash_world_destroy(world);
    }
}

// How far the highest row with more than splashes in it is above the lowest that is not full.
static int mound_height(const ash_world *world, int least_width) {
    const ash_world_def def = ash_world_get_def(world);
    int top = 0, bottom = def.height - 1;
    while (def.width - count_in(world, "air", 0, top, def.width, 1) < least_width) top++;
    while (bottom > top && count_in(world, "air", 0, bottom, def.width, 1) < def.width / 4)
        bottom--;
    return bottom - top;
}

static void sinking_sand_neither_dams_a_pool_nor_raises_a_mound(void **state) {
    ash_world *world = stage(80, 120, 1);
    put(world, "water", ash_rect(0, 90, 80, 30));
    pour(world, "sand", ash_rect(36, 0, 8, 1), 120);
    for (int i = 0; i < 12; i++) {
        run(world, 10);
        assert_between(mound_height(world, 12), 0, 8);
        assert_between(top_of(world, "water", 5) - top_of(world, "water", 74), -4, 4);
    }
    ash_world_destroy(world);
}

static void no_liquid_stands_in_a_cone(void **state) {
    ash_world *world = stage(200, 120, 1);
    put(world, "oil", ash_rect(0, 80, 200, 40));
    pour(world, "water", ash_rect(94, 0, 12, 2), 200);
    run(world, 150);
    assert_between(mound_height(world, 20), 0, 6);
    ash_world_destroy(world);

    world = stage(200, 120, 1);
    pour(world, "honey", ash_rect(96, 0, 8, 1), 200);
    run(world, 200);
    const extent honey = extent_of(world, "honey");
    assert_true(depth_at(world, "honey", 92) < (honey.right - honey.left) / 6);
    ash_world_destroy(world);
}

static double mean_temperature(const ash_world *world, int y) {
    double sum = 0;
    for (int x = 0; x < 40; x++) sum += ash_world_cell(world, x, y).temperature / 40;
    return sum;
}

static void hot_water_rises_through_cold_and_stays_on_top_of_it(void **state) {
    for (int hot_on_top = 0; hot_on_top < 2; hot_on_top++) {
        ash_world *world = stage(40, 60, 1);
        put(world, "water", ash_rect(0, 0, 40, 60));
        ash_set_temperature(world, ash_rect(0, 0, 40, 60), 10);
        ash_set_temperature(world, ash_rect(0, hot_on_top ? 0 : 30, 40, 30), 90);
        run(world, 600);
        assert_between(mean_temperature(world, 5), hot_on_top ? 80 : 50, 90);
        assert_between(mean_temperature(world, 55), 10, hot_on_top ? 20 : 50);
        ash_world_destroy(world);
    }
}

static void a_current_carries_what_floats_and_what_sinks_but_not_the_bed(void **state) {
    ash_world *world = stage(400, 120, 1);
    put(world, "water", ash_rect(0, 50, 400, 66));
    put(world, "gravel", ash_rect(0, 116, 400, 4));
    put(world, "sawdust", ash_rect(150, 49, 10, 1));
    put(world, "sand", ash_rect(150, 52, 10, 1));
    for (int tick = 0; tick < 25; tick++) {
        assert_int_equal(ash_stir(world, ash_rect(100, 48, 150, 30), 2, 0), ASH_OK);
        run(world, 1);
    }
    assert_between(extent_of(world, "sawdust").mean_x, 175, 215);
    assert_between(extent_of(world, "sand").mean_x, 175, 215);
    assert_int_equal(count_in(world, "gravel", 0, 116, 400, 4), 1600);
    ash_world_destroy(world);
}

static void a_river_runs_off_an_open_edge(void **state) {
    for (int leftwards = 0; leftwards < 2; leftwards++) {
        ash_world_def def = stage_def(203, 100, 1);
        def.edges = ASH_EDGES_OPEN;
        ash_world *world = stage_from(&def);
        put(world, "wall", ash_rect(0, 90, 203, 10));
        put(world, "wall", ash_rect(leftwards ? 202 : 0, 0, 1, 100));
        put(world, "water", ash_rect(leftwards ? 152 : 1, 20, 50, 70));
        for (int tick = 0; tick < 150; tick++) {
            run(world, 1);
            assert_between(depth_at(world, "water", leftwards ? 2 : 200), 0, 18);
        }
        assert_true(count(world, "water") < 2200);
        ash_world_destroy(world);
    }
}

// Walls one cell thick at any slope, through water on one side and oil on the other.
static void violent_stirring_loses_nothing_and_takes_nothing_through_a_wall(void **state) {
    uint64_t random = 1;
    for (int trial = 0; trial < 12; trial++) {
        const int width = 150 + random_below(&random, 70), height = 100 + random_below(&random, 40);
        ash_world *world = stage(width, height, trial);
        const int top = 40 + random_below(&random, 70), bottom = 40 + random_below(&random, 70);
        put(world, "wall", ash_line(top, 0, bottom, height - 1, 0));
        int wall[140];
        for (int y = 0; y < height; y++) {
            for (wall[y] = 0; !is(world, wall[y], y, "wall");) wall[y]++;
            for (int x = 0; y > height / 3 && x < width; x++)
                if (is(world, x, y, "air"))
                    put(world, x < wall[y] ? "water" : "oil", ash_rect(x, y, 1, 1));
        }
        const int water = count(world, "water"), oil = count(world, "oil");
        ash_set_wind(world, trial % 3 - 1);
        for (int tick = 0; tick < 150; tick++) {
            const ash_shape spoon =
                ash_circle(random_below(&random, width), random_below(&random, height), 16);
            ash_stir(world, spoon, random_below(&random, 41) - 20, random_below(&random, 41) - 20);
            run(world, 1);
        }
        assert_int_equal(count(world, "water"), water);
        assert_int_equal(count(world, "oil"), oil);
        for (int y = 0; y < height; y++) {
            assert_int_equal(count_in(world, "oil", 0, y, wall[y], 1), 0);
            assert_int_equal(count_in(world, "water", wall[y], y, width - wall[y], 1), 0);
        }
        ash_world_destroy(world);
    }
}

static void put_a_random_obstacle(ash_world *world, uint64_t *random) {
    const int x = random_below(random, 180), y = 20 + random_below(random, 100);
    const int width = 20 + random_below(random, 50), height = 10 + random_below(random, 30);
    switch (random_below(random, 3)) {
    case 0: put(world, "wall", ash_circle(x, y, height - 8)); break;
    case 1: put(world, "wall", ash_line(x, y, x + 2 * width - 90, y + 2 * height - 50, 0)); break;
    default:
        put(world, "wall", ash_rect(x, y, width, height));
        put(world, "water", ash_rect(x + 1, y, width - 2, height - 1));
    }
}

// A flow that gained energy anywhere, by a wall or round a cup in the air, would never stop.
static void water_comes_to_rest_among_any_obstacles(void **state) {
    uint64_t random = 2;
    for (int trial = 0; trial < 40; trial++) {
        ash_world *world = stage(180 + trial, 110 + trial, trial);
        put(world, "water", ash_rect(random_below(&random, 100), 10, 80, 60));
        for (int i = 0; i < 6; i++) put_a_random_obstacle(world, &random);
        run_until_asleep(world, 3000);
        ash_world_destroy(world);
    }
}

static void powder_that_floats_under_another_liquid_comes_to_rest(void **state) {
    ash_world *world = stage(100, 80, 1);
    put(world, "water", ash_rect(0, 50, 100, 30));
    put(world, "sand", ash_rect(0, 25, 60, 25));
    put(world, "mercury", ash_rect(0, 0, 50, 25));
    run_until_asleep(world, 3000);
    ash_world_destroy(world);
}

static void the_flow_can_be_pushed_and_read(void **state) {
    ash_world *world = stage(256, 192, 1);
    put(world, "water", ash_rect(0, 0, 256, 192));
    assert_true(ash_world_flow(world, 128, 96).vx == 0);
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(ash_stir(world, ash_rect(96, 80, 64, 32), 2, -1), ASH_OK);
        run(world, 1);
    }
    const ash_flow middle = ash_world_flow(world, 128.5f, 96.5f);
    assert_between(middle.vx, 1.5, 2.5);
    assert_between(middle.vy, -1.5, -0.5);
    assert_true(ash_world_cell(world, 128, 96).vx == middle.vx);

    const ash_region region = {101, 83, 30, 21};
    ash_flow flows[21][30];
    assert_int_equal(ash_world_read_flow(world, region, 1, flows[0]), ASH_OK);
    assert_true(flows[13][27].vx == middle.vx && flows[13][27].vy == middle.vy);
    double sum = 0;
    for (int y = 0; y < 21; y++)
        for (int x = 0; x < 30; x++) sum += flows[y][x].vx;
    assert_between(ash_world_mean_flow(world, region).vx - sum / (21 * 30), -0.001, 0.001);
    // What goes one way comes back the other.
    assert_between(ash_world_mean_flow(world, (ash_region){-9, -9, 999, 999}).vx, -0.02, 0.02);

    assert_int_equal(ash_world_read_flow(world, region, 0, flows[0]), ASH_ERROR_ARGUMENT);
    assert_true(ash_world_flow(world, -1, NAN).vx == 0);
    ash_world_destroy(world);
}

static void without_currents_nothing_flows(void **state) {
    ash_world *world = dam_before_a_wall(26, false);
    assert_int_equal(ash_stir(world, ash_rect(0, 0, 100, 100), 3, 0), ASH_OK);
    run(world, 30);
    assert_true(ash_world_mean_flow(world, (ash_region){0, 0, 100, 100}).vx == 0);
    assert_true(front_of(world) < 150);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_of_water_collapses_as_a_real_one_does),
        cmocka_unit_test(a_surge_leaps_a_low_wall_and_climbs_a_high_one),
        cmocka_unit_test(water_sloshes_with_the_period_of_real_waves_and_then_sleeps),
        cmocka_unit_test(thick_liquid_creeps_to_level_and_does_not_slosh),
        cmocka_unit_test(a_splash_and_a_blast_send_waves_both_ways),
        cmocka_unit_test(a_stream_falls_straight_into_a_pool),
        cmocka_unit_test(sinking_sand_neither_dams_a_pool_nor_raises_a_mound),
        cmocka_unit_test(no_liquid_stands_in_a_cone),
        cmocka_unit_test(hot_water_rises_through_cold_and_stays_on_top_of_it),
        cmocka_unit_test(a_current_carries_what_floats_and_what_sinks_but_not_the_bed),
        cmocka_unit_test(a_river_runs_off_an_open_edge),
        cmocka_unit_test(violent_stirring_loses_nothing_and_takes_nothing_through_a_wall),
        cmocka_unit_test(water_comes_to_rest_among_any_obstacles),
        cmocka_unit_test(powder_that_floats_under_another_liquid_comes_to_rest),
        cmocka_unit_test(the_flow_can_be_pushed_and_read),
        cmocka_unit_test(without_currents_nothing_flows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
