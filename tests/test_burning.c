// How flames and fuel behave.
#include "stage.h"

enum { SEEDS = 4 };

static void a_flame_with_no_fuel_rises_dims_and_ends_as_smoke(void **state) {
    ash_world *world = stage(60, 120, 1);
    put(world, "fire", ash_rect(0, 110, 60, 1));
    run(world, 10);
    const extent flames = extent_of(world, "fire");
    assert_int_equal(flames.cells, 60);
    assert_true(flames.mean_y < 105);
    assert_between(ash_world_cell(world, flames.left, top_of(world, "fire", flames.left)).life, 0.3,
                   0.8);
    run(world, 60);
    assert_int_equal(count(world, "fire"), 0);
    assert_true(count(world, "smoke") > 0);
    ash_world_destroy(world);
}

static void a_flame_lights_fuel_and_spawns_flames_above_itself(void **state) {
    ash_world *world = stage(60, 80, 1);
    put(world, "wood", ash_rect(0, 70, 60, 10));
    put(world, "fire", ash_rect(25, 69, 10, 1));
    run(world, 60);
    assert_true(count_burning(world) >= 10);
    assert_true(count_in(world, "fire", 0, 0, 60, 68) > 30);

    // Those on the fuel are fresher than those that have left it.
    double life[2] = {0}, flames[2] = {0};
    for (int y = 0; y < 70; y++)
        for (int x = 0; x < 60; x++)
            if (is(world, x, y, "fire") && (y == 69 || y < 62))
                life[y == 69] += ash_world_cell(world, x, y).life, flames[y == 69]++;
    assert_true(life[1] / flames[1] > life[0] / flames[0] + 0.1);
    ash_world_destroy(world);
}

static void falling_coal_and_flowing_oil_stay_alight(void **state) {
    ash_world *world = stage(200, 200, 1);
    put_burning(world, "coal", ash_rect(20, 0, 20, 1));
    run(world, 60);
    assert_int_equal(count_in(world, "coal", 0, 190, 200, 10), 20);
    assert_true(count_burning(world) >= 18);
    ash_world_destroy(world);

    world = stage(200, 40, 1);
    put_burning(world, "oil", ash_rect(0, 30, 10, 10));
    run(world, 25);
    int carried = 0;
    for (int y = 30; y < 40; y++)
        for (int x = 14; x < 200; x++) carried += ash_world_cell(world, x, y).burning;
    assert_true(carried >= 5);
    ash_world_destroy(world);
}

static void sand_or_a_load_of_coal_smothers_a_fire(void **state) {
    for (int trial = 0; trial < 4 * SEEDS; trial++) {
        ash_world *world = stage(100, 140, trial);
        put(world, "coal", ash_rect(0, 130, 100, 10));
        put_burning(world, "coal", ash_rect(40, 130, 20, 1));
        run(world, 60);
        assert_true(count_burning(world) >= 20);
        put(world, trial % 2 ? "sand" : "coal", ash_rect(0, trial % 4 < 2 ? 50 : 95, 100, 30));
        run(world, 300);
        assert_int_equal(count_burning(world) + count(world, "fire"), 0);
        ash_world_destroy(world);
    }
}

static void powder_that_sinks_through_a_flame_puts_it_out(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        ash_world *world = stage(100, 40, seed);
        put(world, "fire", ash_rect(0, 39, 100, 1));
        put(world, "sand", ash_rect(0, 38, 100, 1));
        run(world, 8);
        assert_in_range(count_in(world, "sand", 0, 39, 100, 1), 90, 100);
        assert_int_equal(count_in(world, "fire", 0, 0, 100, 38), 0);
        ash_world_destroy(world);
    }
}

static void buried_fuel_burns_only_if_it_needs_no_air(void **state) {
    const char *const fuels[] = {"wood", "fuse"};
    for (int f = 0; f < 2; f++) {
        ash_world *world = stage_with(
            "fuse: {inherits: wood, burns: {needs_air: false, leaves: sand}}", 40, 20, 1);
        put(world, "sand", ash_rect(0, 0, 40, 20));
        put(world, fuels[f], ash_rect(5, 10, 30, 1));
        put_burning(world, fuels[f], ash_rect(5, 10, 3, 1));
        run_until_asleep(world, 3000);
        assert_int_equal(count(world, fuels[f]), f == 0 ? 30 : 0);
        ash_world_destroy(world);
    }
}

// Returns the ticks until 95% of a 40×20 pile, lit at one corner, is gone.
static int burn_pile(const char *fuel, bool roofed, int trial, int limit) {
    ash_world *world = stage(140, 90, trial);
    if (roofed) put(world, "wall", ash_rect(20, 62, 100, 1));
    put(world, fuel, ash_rect(50, 70, 40, 20));
    run_until_asleep(world, 1000);
    const extent pile = extent_of(world, fuel);
    const int corner = trial % 2 ? pile.left : pile.right;
    int foot = trial % 2 ? 50 : 89;
    while (foot != corner && is(world, foot + (trial % 2 ? -1 : 1), 89, fuel))
        foot += trial % 2 ? -1 : 1;
    ash_ignite(world, ash_circle(foot, trial % 4 < 2 ? 89 : top_of(world, fuel, foot), 2));
    int ticks = 0;
    for (; count(world, fuel) > 40; ticks += 50) {
        if (ticks > limit)
            fail_msg("%d cells of %s are left in trial %d", count(world, fuel), fuel, trial);
        run(world, 50);
    }
    ash_world_destroy(world);
    return ticks;
}

static void a_pile_lit_at_a_corner_burns_away_under_a_roof_too(void **state) {
    for (int trial = 0; trial < 2 * SEEDS; trial++) {
        const int wood = burn_pile("wood", trial >= SEEDS, trial, 3600);
        const int coal = burn_pile("coal", trial >= SEEDS, trial, 20000);
        assert_true(wood > 400);
        assert_between((double)coal / wood, 1.5, 8);
    }
}

static void a_coal_heap_that_slumps_over_its_lit_corner_keeps_burning(void **state) {
    for (int trial = 0; trial < 4 * SEEDS; trial++) {
        ash_world *world = stage(240, 90, trial);
        const int width = 40 + 20 * (trial % 3), top = 110 - width;
        put(world, "coal", ash_rect(80, top, width, 90));
        put_burning(world, "coal",
                    ash_rect(trial % 2 ? 80 : 76 + width, trial % 4 < 3 ? 86 : top, 4, 4));
        run(world, 400);
        assert_true(count_burning(world) > 0);
        ash_world_destroy(world);
    }
}

static void fuel_with_a_lifetime_lasts_as_long_with_no_fire_about(void **state) {
    ash_world *world = stage_with("fume: {inherits: methane, lifetime: {ticks: 400}}", 64, 64, 1);
    put(world, "fume", ash_rect(0, 0, 20, 20));
    run(world, 250);
    assert_int_equal(count(world, "fume"), 400);
    run(world, 350);
    assert_int_equal(count(world, "fume"), 0);
    ash_world_destroy(world);
}

static void water_puts_fire_out_as_steam_and_the_steam_condenses(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        ash_world *world = stage(60, 100, seed);
        put(world, "wood", ash_rect(10, 90, 40, 10));
        ash_ignite(world, ash_rect(10, 89, 40, 2));
        run(world, 60);
        put(world, "water", ash_rect(0, 10, 60, 15));
        int most_steam = 0;
        for (int tick = 0; tick < 1500; tick += 5) {
            run(world, 5);
            const int steam = count(world, "steam");
            assert_int_equal(count(world, "water") + steam, 900);
            if (steam > most_steam) most_steam = steam;
            if (tick > 150) assert_int_equal(count_burning(world), 0);
        }
        assert_true(most_steam >= 20);
        assert_int_equal(count(world, "steam"), 0);
        assert_true(count(world, "wood") > 250);
        ash_world_destroy(world);
    }
}

static void oil_burns_away_on_top_of_water(void **state) {
    ash_world *world = stage(120, 80, 1);
    put(world, "water", ash_rect(0, 70, 120, 10));
    put(world, "oil", ash_rect(0, 66, 120, 4));
    ash_ignite(world, ash_circle(5, 66, 2));
    run(world, 1500);
    assert_between(count(world, "oil"), 0, 48);
    ash_world_destroy(world);
}

// The far ends of lines from (40, 40), at many slopes and in every quarter.
static const int ENDS[][2] = {{70, 40}, {70, 47}, {70, 70}, {52, 70}, {40, 70}, {10, 70},
                              {10, 52}, {10, 10}, {33, 10}, {40, 10}, {62, 10}, {70, 25}};
enum { END_COUNT = sizeof ENDS / sizeof *ENDS };

static void check_trail(const char *fuel, const char *ground, int trial) {
    const int *end = ENDS[trial % END_COUNT], *turn = ENDS[(trial + 2) % END_COUNT];
    ash_world *world = stage(80, 80, (uint64_t)trial);
    put(world, ground, ash_rect(0, 0, 80, 80));
    put(world, fuel, ash_line(40, 40, end[0], end[1], 0));
    put(world, fuel, ash_line(end[0], end[1], turn[0], turn[1], 0));
    put_burning(world, fuel, ash_rect(40, 40, 1, 1));
    run_until_asleep(world, 30000);
    if (count(world, fuel))
        fail_msg("%d cells of %s in %s are left in trial %d", count(world, fuel), fuel, ground,
                 trial);
    ash_world_destroy(world);
}

static void fire_follows_any_line_of_fuel_corners_included(void **state) {
    static const char *const fuels[] = {"fuse",   "wood",  "rubber", "foam",
                                        "leaves", "plant", "grass"};
    for (int trial = 0; trial < END_COUNT; trial++) {
        check_trail("fuse", "wall", trial);
        for (size_t i = 0; i < sizeof fuels / sizeof *fuels; i++)
            check_trail(fuels[i], "air", trial);
    }
}

static void a_sloped_fuse_burns_into_the_ground_and_out_again(void **state) {
    for (int trial = 0; trial < 12; trial++) {
        ash_world *world = stage(80, 40, (uint64_t)trial);
        put(world, "stone", ash_rect(0, 15, 80, 3 + trial % 3));
        put(world, "fuse", ash_line(5, 10, 5 + 6 * trial, 25, 0));
        put_burning(world, "fuse", ash_rect(5, 10, 1, 1));
        run_until_asleep(world, 5000);
        assert_int_equal(count(world, "fuse"), 0);
        ash_world_destroy(world);
    }
}

static void a_fuse_burns_through_a_layer_two_cells_thick(void **state) {
    for (int trial = 0; trial < 40; trial++) {
        const bool upright = trial % 2;
        const int run_length = 10 + trial / 2 * (upright ? 3 : 9), x = trial & 2 ? 195 : 5;
        const int end = x + (trial & 2 ? -run_length : run_length), y = trial & 4 ? 95 : 105;
        ash_world *world = stage(200, 200, (uint64_t)trial);
        put(world, "stone", upright ? ash_rect(100, 0, 2, 200) : ash_rect(0, 100, 200, 2));
        put(world, "fuse",
            upright ? ash_line(y, x, 200 - y, end, 0) : ash_line(x, y, end, 200 - y, 0));
        put_burning(world, "fuse", upright ? ash_rect(y, x, 1, 1) : ash_rect(x, y, 1, 1));
        run_until_asleep(world, 9000);
        assert_int_equal(count(world, "fuse"), 0);
        ash_world_destroy(world);
    }
}

static void a_shallow_fuse_is_cut_by_a_shallow_wall(void **state) {
    ash_world *world = stage(60, 30, 1);
    put(world, "fuse", ash_line(0, 10, 59, 19, 0));
    put(world, "wall", ash_line(0, 19, 59, 10, 0));
    put_burning(world, "fuse", ash_rect(0, 10, 1, 1));
    run_until_asleep(world, 3000);
    assert_int_equal(count(world, "fuse"), 30);
    ash_world_destroy(world);
}

static void fire_does_not_pass_a_diagonal_wall(void **state) {
    static const char *const fuels[] = {"wood", "fuse", "oil", "methane"};
    static const int walls[][4] = {{0, 29, 29, 0}, {0, 0, 29, 29}, {0, 22, 29, 9}, {8, 0, 19, 29}};
    for (int trial = 0; trial < 16; trial++) {
        const int *wall = walls[trial / 4];
        ash_world *world = stage(30, 30, (uint64_t)trial);
        put(world, fuels[trial % 4], ash_rect(0, 0, 30, 30));
        put(world, "wall", ash_line(wall[0], wall[1], wall[2], wall[3], 0));
        const int before = count(world, fuels[trial % 4]);
        put(world, "fire", ash_rect(trial / 4 % 2 ? 26 : 0, 0, 4, 4));
        run(world, 2500);
        assert_between(count(world, fuels[trial % 4]), before * 0.4, before * 0.6);
        ash_world_destroy(world);
    }
}

static void a_fuse_is_cut_by_a_diagonal_wall_that_only_crosses_it(void **state) {
    ash_world *world = stage(30, 30, 1);
    put(world, "fuse", ash_line(5, 5, 24, 24, 0));
    put(world, "wall", ash_line(0, 29, 29, 0, 0));
    put_burning(world, "fuse", ash_rect(5, 5, 1, 1));
    run_until_asleep(world, 3000);
    assert_int_equal(count(world, "fuse"), 10);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flame_with_no_fuel_rises_dims_and_ends_as_smoke),
        cmocka_unit_test(a_flame_lights_fuel_and_spawns_flames_above_itself),
        cmocka_unit_test(falling_coal_and_flowing_oil_stay_alight),
        cmocka_unit_test(sand_or_a_load_of_coal_smothers_a_fire),
        cmocka_unit_test(powder_that_sinks_through_a_flame_puts_it_out),
        cmocka_unit_test(buried_fuel_burns_only_if_it_needs_no_air),
        cmocka_unit_test(a_pile_lit_at_a_corner_burns_away_under_a_roof_too),
        cmocka_unit_test(a_coal_heap_that_slumps_over_its_lit_corner_keeps_burning),
        cmocka_unit_test(fuel_with_a_lifetime_lasts_as_long_with_no_fire_about),
        cmocka_unit_test(water_puts_fire_out_as_steam_and_the_steam_condenses),
        cmocka_unit_test(oil_burns_away_on_top_of_water),
        cmocka_unit_test(fire_follows_any_line_of_fuel_corners_included),
        cmocka_unit_test(a_sloped_fuse_burns_into_the_ground_and_out_again),
        cmocka_unit_test(a_fuse_burns_through_a_layer_two_cells_thick),
        cmocka_unit_test(a_shallow_fuse_is_cut_by_a_shallow_wall),
        cmocka_unit_test(fire_does_not_pass_a_diagonal_wall),
        cmocka_unit_test(a_fuse_is_cut_by_a_diagonal_wall_that_only_crosses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
