// How powders, liquids and gases move.
#include "stage.h"

#include <math.h>
#include <stdlib.h>

enum { SEEDS = 4 };

static void an_hourglass_keeps_every_grain(void **state) {
    ash_world *world = stage(129, 130, 1);
    put(world, "wall", ash_line(0, 0, 62, 62, 0));
    put(world, "wall", ash_line(128, 0, 66, 62, 0));
    put(world, "sand", ash_rect(40, 0, 50, 30));
    for (int tick = 0; tick < 2000; tick += 20) {
        run(world, 20);
        assert_int_equal(count(world, "sand"), 1500);
    }
    assert_int_equal(count_in(world, "sand", 0, 64, 129, 66), 1500);
    ash_world_destroy(world);
}

static void a_splash_and_a_crush_keep_every_cell(void **state) {
    ash_world *world = stage(131, 200, 2);
    put(world, "water", ash_rect(0, 170, 131, 30));
    put(world, "oil", ash_rect(50, 60, 30, 10));
    put(world, "sand", ash_rect(0, 0, 131, 40));
    for (int tick = 0; tick < 300; tick++) {
        if (tick % 50 == 49) ash_throw(world, ash_circle(64, 170, 25), 9, 12);
        run(world, 1);
        assert_int_equal(count(world, "water"), 131 * 30);
        assert_int_equal(count(world, "oil"), 300);
        assert_int_equal(count(world, "sand"), 131 * 40);
    }
    ash_world_destroy(world);
}

static void cells_thrown_in_a_full_box_all_find_room_again(void **state) {
    ash_world *world = stage(24, 24, 3);
    put(world, "water", ash_rect(0, 0, 24, 24));
    ash_throw(world, ash_circle(12, 12, 6), 5, 5);
    run_until_asleep(world, 2000);
    assert_int_equal(count_in(world, "water", 0, 0, 24, 24), 24 * 24);
    ash_world_destroy(world);
}

static void falling_speeds_up_to_six_cells_a_tick(void **state) {
    ash_world *world = stage(9, 600, 1);
    put(world, "sand", ash_rect(4, 0, 1, 1));
    run(world, 5);
    assert_between(top_of(world, "sand", 4), 4, 10);
    run(world, 65);
    const int reached = top_of(world, "sand", 4);
    assert_true(reached > 200);
    run(world, 10);
    assert_between(top_of(world, "sand", 4) - reached, 60, 70);
    ash_world_destroy(world);
}

static void a_hard_landing_scatters_and_splashes(void **state) {
    const char *const materials[] = {"sand", "water"};
    for (int m = 0; m < 2; m++) {
        int most_flying = 0;
        for (int seed = 0; seed < 4; seed++) {
            ash_world *world = stage(201, 200, seed);
            put(world, materials[m], ash_rect(90, 0, 21, 6));
            for (int tick = 0; tick < 70; tick++) {
                run(world, 1);
                most_flying = fmax(most_flying, ash_world_get_stats(world).flying_cells);
            }
            const extent heap = extent_of(world, materials[m]);
            assert_true(heap.right - heap.left > 30);
            ash_world_destroy(world);
        }
        assert_true(most_flying > 1);
    }
}

static void a_pool_does_not_heap_up_under_poured_sand(void **state) {
    ash_world *world = stage(300, 200, 1);
    put(world, "water", ash_rect(0, 120, 300, 80));
    for (int tick = 0; tick < 250; tick++) {
        put(world, "sand", ash_rect(147, 0, 7, 1));
        run(world, 1);
    }
    const int level = top_of(world, "water", 10);
    assert_between(count_in(world, "water", 0, 0, 300, level - 20), 0, 20);
    ash_world_destroy(world);
}

static double mean_drift(const char *material, int source_y, int ticks) {
    enum { MANY = 24 };
    double drift = 0;
    for (int seed = 0; seed < MANY; seed++) {
        const int middle = 120 + seed * 5;
        ash_world *world = stage(2 * middle + 1, 100, seed);
        pour(world, material, ash_rect(middle - 2, source_y, 5, 1), ticks);
        run(world, ticks);
        drift += (extent_of(world, material).mean_x - middle) / MANY;
        ash_world_destroy(world);
    }
    return drift;
}

static void piles_puddles_and_plumes_stay_centered(void **state) {
    assert_between(mean_drift("sand", 10, 200), -0.5, 0.5);
    assert_between(mean_drift("water", 10, 90), -1, 1);
    assert_between(mean_drift("smoke", 95, 100), -1, 1);
}

static void a_throw_to_the_left_mirrors_one_to_the_right(void **state) {
    double reach[2] = {0};
    for (int i = 0; i < 2 * 20; i++) {
        ash_world *world = stage(401, 100, i / 2);
        put(world, "sand", ash_circle(200, 80, 4));
        ash_throw(world, ash_circle(200, 80, 4), i % 2 ? 3.5f : -3.5f, -4);
        run_until_asleep(world, 500);
        reach[i % 2] += (extent_of(world, "sand").mean_x - 200) / 20;
        ash_world_destroy(world);
    }
    assert_between(reach[1], 100, 150);
    assert_between(reach[0] + reach[1], -1, 1);
}

static double pile_degrees(const ash_world *world, int middle, int floor) {
    double height = 0;
    for (int x = middle - 2; x <= middle + 2; x++)
        height = fmax(height, floor - top_of(world, "sand", x));
    // As a triangle of the same height and area.
    return atan(height * height / count_in(world, "sand", 0, floor - height, 2 * middle, height)) *
           180 / acos(-1);
}

static void poured_sand_grows_as_a_cone_and_rests_at_30_to_45_degrees(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        const int height = 110 + 40 * seed;
        ash_world *world = stage(301, height, seed);
        pour(world, "sand", ash_rect(147, 0, 7, 1), 500);
        for (int stage_number = 0; stage_number < 5; stage_number++) {
            run(world, 100);
            assert_true(count_in(world, "sand", 145, 10, 11, height - 90) <
                        0.35 * 11 * (height - 90));
            int solid_height = 0;
            while (count_in(world, "sand", 147, height - 1 - solid_height, 7, 1) >= 6)
                solid_height++;
            assert_true(solid_height < 1.1 * sqrt(count(world, "sand")));
        }
        run_until_asleep(world, 1000);
        assert_between(pile_degrees(world, 150, height), 30, 45);
        ash_world_destroy(world);
    }
}

static void a_falling_stream_has_no_stripes_or_seams(void **state) {
    enum { WIDTH = 200, TOP = 70, BOTTOM = 230, SAMPLES = 100 };
    ash_world *world = stage(WIDTH, 500, 5);
    pour(world, "water", ash_rect(0, 0, WIDTH, 1), 1000);
    run(world, 50);
    double by_row[16] = {0}, by_column[64] = {0}, total = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        run(world, 1);
        for (int y = TOP; y < BOTTOM; y++) {
            const int in_row = count_in(world, "water", 0, y, WIDTH, 1);
            assert_between(in_row, 8, 64); // An even stream has about 30.
            by_row[y % 16] += in_row;
        }
        for (int x = 0; x < 192; x++)
            by_column[x % 64] += count_in(world, "water", x, TOP, 1, BOTTOM - TOP);
    }
    for (int i = 0; i < 16; i++) total += by_row[i];
    for (int i = 0; i < 16; i++) assert_between(by_row[i] / total * 16, 0.95, 1.05);
    for (int i = 0; i < 64; i++) assert_between(by_column[i] / total * 64 * WIDTH / 192, 0.9, 1.1);
    ash_world_destroy(world);
}

// Currents make a cloud billow, so it is even only without them.
static void a_cloud_shows_no_seams(void **state) {
    ash_world_def def = stage_def(256, 400, 6);
    def.currents = false;
    ash_world *world = stage_from(&def);
    pour(world, "smoke", ash_rect(0, 399, 256, 1), 1000);
    run(world, 150);
    double by_row[16] = {0}, by_column[64] = {0}, total = 0;
    for (int sample = 0; sample < 150; sample++) {
        run(world, 3);
        for (int y = 320; y < 384; y++)
            for (int x = 0; x < 256; x++) {
                const bool smoke = ash_world_cell(world, x, y).material != ASH_AIR;
                by_row[y % 16] += smoke, by_column[x % 64] += smoke, total += smoke;
            }
    }
    for (int i = 1; i < 16; i++) assert_between(by_row[i] / by_row[i - 1], 0.97, 1.03);
    for (int i = 0; i < 64; i++) assert_between(by_column[i] / total * 64, 0.93, 1.07);
    ash_world_destroy(world);
}

static int unevenness(const ash_world *world, const char *material, int width) {
    int highest = top_of(world, material, 0), lowest = highest;
    for (int x = 1; x < width; x++) {
        highest = fmin(highest, top_of(world, material, x));
        lowest = fmax(lowest, top_of(world, material, x));
    }
    return lowest - highest;
}

static void a_column_of_water_levels_and_then_sleeps(void **state) {
    for (int seed = 0; seed < 2 * SEEDS; seed++) {
        const int height = 100 + 3 * seed;
        ash_world *world = stage(240, height, seed);
        put(world, "water", ash_rect(seed % 2 ? 0 : 200, height - 70, 40, 70));
        run(world, 400);
        assert_between(unevenness(world, "water", 240), 0, 2);
        run_until_asleep(world, 1100);
        assert_between(unevenness(world, "water", 240), 0, 1);
        ash_world_destroy(world);
    }
}

static void water_runs_off_a_gentle_slope_and_leaves_no_film(void **state) {
    ash_world *world = stage(240, 100, 1);
    put(world, "wall", ash_line(0, 20, 180, 80, 1));
    put(world, "water", ash_rect(2, 0, 30, 15));
    run_until_asleep(world, 2000);
    assert_between(count_in(world, "water", 0, 0, 240, 85), 0, 20);
    ash_world_destroy(world);
}

static void deep_water_pours_over_a_cliff_and_does_not_stand_like_a_wall(void **state) {
    ash_world *world = stage(300, 200, 1);
    put(world, "wall", ash_rect(0, 80, 64, 120));
    put(world, "water", ash_rect(0, 10, 64, 70));
    run(world, 120);
    assert_between(count_in(world, "water", 0, 0, 64, 80), 0, 64 * 25);
    ash_world_destroy(world);
}

static void acid_in_a_glass_cup_sleeps(void **state) {
    ash_world *world = stage(100, 60, 1);
    put(world, "stone", ash_rect(0, 50, 100, 10));
    put(world, "glass", ash_rect(30, 20, 40, 30));
    put(world, "air", ash_rect(31, 20, 38, 29));
    put(world, "acid", ash_rect(31, 35, 20, 14));
    run_until_asleep(world, 1000);
    assert_int_equal(count(world, "acid"), 280);
    ash_world_destroy(world);
}

static void trapped_smoke_still_fades(void **state) {
    ash_world *world = stage(70, 40, 1);
    put(world, "wall", ash_rect(0, 0, 70, 40));
    put(world, "smoke", ash_rect(60, 10, 8, 8));
    run(world, 60);
    assert_int_equal(count(world, "smoke"), 64);
    run_until_asleep(world, 1000);
    assert_int_equal(count(world, "smoke"), 0);
    ash_world_destroy(world);
}

static void sand_wakes_when_its_support_goes(void **state) {
    ash_world *world = stage(64, 200, 1);
    put(world, "wall", ash_rect(0, 128, 64, 1));
    put(world, "sand", ash_rect(0, 0, 64, 128));
    run_until_asleep(world, 10);
    put(world, "air", ash_rect(0, 128, 64, 1));
    run(world, 1);
    assert_int_equal(count_in(world, "sand", 0, 0, 64, 1), 0);
    run_until_asleep(world, 500);
    assert_true(count_in(world, "sand", 0, 128, 64, 72) == 64 * 72);
    ash_world_destroy(world);
}

static void sand_sinks_and_oil_floats_with_no_blobs_left(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        ash_world *world = stage(150, 90, seed);
        put(world, "oil", ash_rect(0, 80, 150, 10));
        put(world, "water", ash_rect(0, 50, 150, 30));
        put(world, "oil", ash_circle(40, 65, 9));
        const int water = count(world, "water");
        run_until_asleep(world, 3000);
        assert_true(extent_of(world, "oil").bottom <= extent_of(world, "water").top);

        put(world, "sand", ash_rect(60, 30, 20, 10));
        run_until_asleep(world, 3000);
        assert_int_equal(count_in(world, "sand", 0, 70, 150, 20), 200);
        assert_int_equal(count(world, "water"), water);
        assert_true(extent_of(world, "oil").bottom <= extent_of(world, "water").top);
        ash_world_destroy(world);
    }
}

static void a_light_powder_floats_up_through_water(void **state) {
    ash_world *world = stage(40, 60, 1);
    put(world, "ash", ash_rect(0, 55, 40, 5));
    put(world, "water", ash_rect(0, 35, 40, 20));
    run_until_asleep(world, 1000);
    assert_int_equal(count_in(world, "water", 0, 40, 40, 20), 800);
    ash_world_destroy(world);
}

static void a_powder_never_sinks_through_another(void **state) {
    ash_world *world = stage(40, 60, 1);
    put(world, "ash", ash_rect(0, 50, 40, 10));
    put(world, "sand", ash_rect(0, 20, 40, 10));
    run_until_asleep(world, 500);
    assert_int_equal(count_in(world, "ash", 0, 50, 40, 10), 400);
    ash_world_destroy(world);
}

static void nothing_passes_a_thin_wall_straight_or_diagonal(void **state) {
    const char *const materials[] = {"sand", "water", "oil", "smoke", "fire"};
    uint64_t random = 9;
    for (int trial = 0; trial < 20; trial++) {
        // A diamond or a square, with matter on the inside only.
        ash_world *world = stage(161, 161, trial);
        const int reach = 60, slant = trial % 2 ? reach : 0, middle = 80;
        const int corners[5][2] = {{-reach, -reach + slant},
                                   {reach - slant, -reach},
                                   {reach, reach - slant},
                                   {-reach + slant, reach},
                                   {-reach, -reach + slant}};
        for (int i = 0; i < 4; i++)
            put(world, "wall",
                ash_line(middle + corners[i][0], middle + corners[i][1], middle + corners[i + 1][0],
                         middle + corners[i + 1][1], 0));
        put(world, materials[trial / 2 % 5], ash_circle(middle, middle, 30));
        for (int burst = 0; burst < 12; burst++) {
            ash_throw(world, ash_rect(0, 0, 161, 161), random_below(&random, 129) - 64,
                      random_below(&random, 129) - 64);
            run(world, 12);
        }
        run(world, 60);
        for (int y = 0; y < 161; y++)
            for (int x = 0; x < 161; x++) {
                const int dx = abs(x - middle), dy = abs(y - middle);
                if ((slant ? dx + dy : fmax(dx, dy)) > reach)
                    assert_int_equal(ash_world_cell(world, x, y).material, ASH_AIR);
            }
        ash_world_destroy(world);
    }
}

static void smoke_rises_pools_under_a_ceiling_and_fades(void **state) {
    ash_world *world = stage(200, 60, 1);
    put(world, "smoke", ash_rect(90, 40, 20, 20));
    run(world, 150);
    const extent pool = extent_of(world, "smoke");
    assert_true(pool.cells > 350 && pool.mean_y < 8 && pool.right - pool.left > 70);
    run(world, 400);
    assert_int_equal(count(world, "air"), 200 * 60);
    ash_world_destroy(world);
}

static void gas_gives_way_to_water(void **state) {
    ash_world *world = stage(30, 40, 1);
    put(world, "water", ash_rect(0, 0, 30, 20));
    put(world, "smoke", ash_rect(0, 20, 30, 20));
    run(world, 100);
    assert_int_equal(count_in(world, "water", 0, 20, 30, 20), 600);
    assert_true(count_in(world, "smoke", 0, 0, 30, 20) > 590);
    ash_world_destroy(world);
}

static void a_gas_that_lasts_lies_level_under_a_ceiling_and_sleeps(void **state) {
    ash_world *world =
        stage_with("helium: {phase: gas, weight: 0.2, colors: ['#ffffff']}", 200, 80, 1);
    put(world, "helium", ash_rect(10, 40, 30, 30));
    run_until_asleep(world, 2000);
    assert_int_equal(count_in(world, "helium", 0, 0, 200, 4), 800);
    assert_int_equal(count_in(world, "helium", 0, 4, 200, 1), 100);
    ash_world_destroy(world);
}

static void what_passes_an_open_edge_is_gone(void **state) {
    for (int width = 63; width <= 65; width++) {
        ash_world_def def = stage_def(width, 35, width);
        def.edges = ASH_EDGES_OPEN;
        ash_world *world = stage_from(&def);
        put(world, "wall", ash_rect(0, 20, width, 1));
        put(world, "water", ash_rect(0, 10, width, 10));
        put(world, "sand", ash_rect(0, 22, width, 5));
        put(world, "smoke", ash_rect(0, 0, width, 5));
        run(world, 150); // The smoke would last for 240.
        assert_int_equal(count(world, "sand") + count(world, "smoke"), 0);
        run_until_asleep(world, 2000);
        assert_true(count(world, "water") < width);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hourglass_keeps_every_grain),
        cmocka_unit_test(a_splash_and_a_crush_keep_every_cell),
        cmocka_unit_test(cells_thrown_in_a_full_box_all_find_room_again),
        cmocka_unit_test(falling_speeds_up_to_six_cells_a_tick),
        cmocka_unit_test(a_hard_landing_scatters_and_splashes),
        cmocka_unit_test(a_pool_does_not_heap_up_under_poured_sand),
        cmocka_unit_test(piles_puddles_and_plumes_stay_centered),
        cmocka_unit_test(a_throw_to_the_left_mirrors_one_to_the_right),
        cmocka_unit_test(poured_sand_grows_as_a_cone_and_rests_at_30_to_45_degrees),
        cmocka_unit_test(a_falling_stream_has_no_stripes_or_seams),
        cmocka_unit_test(a_cloud_shows_no_seams),
        cmocka_unit_test(a_column_of_water_levels_and_then_sleeps),
        cmocka_unit_test(water_runs_off_a_gentle_slope_and_leaves_no_film),
        cmocka_unit_test(deep_water_pours_over_a_cliff_and_does_not_stand_like_a_wall),
        cmocka_unit_test(acid_in_a_glass_cup_sleeps),
        cmocka_unit_test(trapped_smoke_still_fades),
        cmocka_unit_test(sand_wakes_when_its_support_goes),
        cmocka_unit_test(sand_sinks_and_oil_floats_with_no_blobs_left),
        cmocka_unit_test(a_light_powder_floats_up_through_water),
        cmocka_unit_test(a_powder_never_sinks_through_another),
        cmocka_unit_test(nothing_passes_a_thin_wall_straight_or_diagonal),
        cmocka_unit_test(smoke_rises_pools_under_a_ceiling_and_fades),
        cmocka_unit_test(gas_gives_way_to_water),
        cmocka_unit_test(a_gas_that_lasts_lies_level_under_a_ceiling_and_sleeps),
        cmocka_unit_test(what_passes_an_open_edge_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
