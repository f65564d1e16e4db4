// Heat flows, and matter melts, boils, freezes, condenses and catches light.
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static float at(const ash_world *world, int x, int y) {
    return ash_world_cell(world, x, y).temperature;
}

static void set(ash_world *world, ash_shape shape, float celsius) {
    assert_int_equal(ash_set_temperature(world, shape, celsius), ASH_OK);
}

// Full of wall, so that what is drawn in it loses no heat.
static ash_world *flask(int width, int height, uint64_t seed) {
    ash_world *world = stage(width, height, seed);
    put(world, "wall", ash_rect(0, 0, width, height));
    return world;
}

static int all_water(const ash_world *world) {
    return count(world, "water") + count(world, "steam") + count(world, "ice");
}

static float heat_along(const char *material) {
    ash_world *world = flask(60, 5, 1);
    put(world, material, ash_rect(10, 1, 50, 3));
    put(world, "metal", ash_rect(0, 1, 10, 3));
    set(world, ash_rect(0, 1, 10, 3), 280);
    run(world, 300);
    const float far = at(world, 20, 2);
    ash_world_destroy(world);
    return far;
}

static void heat_flows_fast_through_metal_slowly_through_wood_and_not_through_wall(void **state) {
    assert_between(heat_along("metal"), 60, 200);
    assert_between(heat_along("wood"), 20, 25);
    ash_world *world = flask(9, 9, 1);
    put(world, "metal", ash_rect(0, 0, 9, 9));
    set(world, ash_rect(0, 0, 4, 4), 1000);
    put(world, "wall", ash_line(0, 8, 8, 0, 0));
    run(world, 300);
    assert_between(at(world, 3, 4), 300, 600);
    assert_true(at(world, 4, 5) == 20 && at(world, 4, 4) == 20);
    ash_world_destroy(world);
}

static void heat_is_kept_and_never_passes_the_hottest_or_coldest_source(void **state) {
    enum { WIDTH = 150, HEIGHT = 40 };
    static const char *const names[] = {"metal", "diamond", "brick", "concrete", "wall"};
    static float map[WIDTH * HEIGHT];
    ash_world *world = flask(WIDTH, HEIGHT, 3);
    uint64_t random = 5;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const ash_shape cell = ash_rect(i % WIDTH, i / WIDTH, 1, 1);
        put(world, names[random_below(&random, 5)], cell);
        set(world, cell, random_below(&random, 2) ? 1200 : 100);
    }
    double first_sum = 0;
    for (int tick = 0; tick < 200; tick++, run(world, 1)) {
        ash_world_read_temperatures(world, 0, 0, WIDTH, HEIGHT, map);
        double sum = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            if (!is(world, i % WIDTH, i / WIDTH, "wall")) assert_between(map[i], 100, 1200);
            sum += map[i];
        }
        if (tick == 0) first_sum = sum;
        assert_true(sum == first_sum);
    }
    ash_world_destroy(world);
}

static void heat_spreads_alike_in_every_direction_and_across_chunks(void **state) {
    static const char *const names[] = {"metal", "concrete"};
    for (int trial = 0; trial < 8; trial++) {
        const int x = 60 + trial, y = 57 + 2 * trial + trial / 4, far = trial % 2 ? 16 : 20;
        ash_world *world = stage(2 * x + 1, 2 * y + 1, (uint64_t)trial);
        put(world, names[trial % 2], ash_rect(0, 0, 2 * x + 1, 2 * y + 1));
        set(world, ash_rect(0, 0, 2 * x + 1, 2 * y + 1), 200);
        set(world, ash_circle(x, y, 12), 1200);
        run(world, 300);
        const float right = at(world, x + far, y);
        assert_between(right, 300, 600);
        assert_between(at(world, x - far, y) - right, -1, 1);
        assert_between(at(world, x, y - far) - right, -1.5, 1.5);
        assert_between(at(world, x, y + far) - right, -1.5, 1.5);
        if (far == 20) assert_between(at(world, x + 12, y - 16) - right, -2, 2);
        ash_world_destroy(world);
    }
}

static void heat_leaves_by_every_open_edge_alike(void **state) {
    ash_world_def def = stage_def(21, 21, 1);
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "concrete", ash_rect(0, 0, 21, 21));
    set(world, ash_rect(0, 0, 21, 21), 1000);
    run(world, 200);
    const float left = at(world, 0, 10);
    assert_between(left, 600, 900);
    assert_between(at(world, 20, 10) - left, -2, 2);
    assert_between(at(world, 10, 0) - left, -2, 2);
    assert_between(at(world, 10, 20) - left, -2, 2);
    ash_world_destroy(world);
}

static void exposed_matter_returns_to_room_temperature_and_sleeps(void **state) {
    static const char *const names[] = {"metal", "stone", "wood", "sand"};
    for (int i = 0; i < 8; i++) {
        ash_world *world = stage(80, 20, 1);
        put(world, names[i / 2], ash_rect(58, 10, 10, 10));
        set(world, ash_rect(0, 0, 80, 20), i % 2 ? 280 : -200);
        run_until_asleep(world, 20000);
        for (int cell = 0; cell < 80 * 20; cell++)
            assert_true(at(world, cell % 80, cell / 80) == ASH_ROOM_TEMPERATURE);
        ash_world_destroy(world);
    }
}

static void insulated_lava_and_ice_last_and_sleep(void **state) {
    ash_world *world = flask(21, 10, 1);
    put(world, "lava", ash_rect(0, 0, 10, 10));
    put(world, "ice", ash_rect(11, 0, 10, 10));
    run_until_asleep(world, 10);
    assert_true(at(world, 9, 5) == 1500 && at(world, 11, 5) == -30);
    ash_world_destroy(world);
}

static void temperature_moves_with_grains_flyers_and_bodies(void **state) {
    ash_world *world = stage_with("air: {conducts: 0}", 200, 100, 1);
    put(world, "wall", ash_rect(100, 0, 1, 100));
    put(world, "sand", ash_rect(10, 10, 10, 10));
    set(world, ash_rect(10, 10, 10, 10), 500);
    ash_throw(world, ash_rect(10, 10, 10, 5), 2, -1);
    ash_command crate = ash_default_command(ASH_COMMAND_MAKE_BODY, ash_rect(130, 10, 12, 12));
    crate.material = ash_material_named(world, "metal");
    crate.has_temperature = true;
    crate.temperature = 700;
    crate.body.spin = 0.1f;
    assert_int_equal(ash_world_apply(world, &crate, NULL), ASH_OK);
    run(world, 200);
    assert_true(extent_of(world, "sand").top > 80 && extent_of(world, "metal").top > 80);
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 200; x++)
            assert_true(at(world, x, y) == (is(world, x, y, "sand")    ? 500
                                            : is(world, x, y, "metal") ? 700
                                                                       : 20));
    ash_world_destroy(world);
}

static void a_body_of_ice_melts_away(void **state) {
    ash_world *world = stage(60, 40, 1);
    put(world, "metal", ash_rect(0, 30, 60, 10));
    set(world, ash_rect(0, 30, 60, 10), 95);
    body_of(world, "ice", ash_rect(25, 20, 8, 8));
    run(world, 3000);
    assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
    assert_int_equal(count(world, "water"), 64);
    ash_world_destroy(world);
}

static void melting_boiling_condensing_and_freezing_keep_the_water(void **state) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        ash_world *world = stage(70, 50, seed);
        put(world, "heater", ash_rect(0, 48, 10, 2));
        put(world, "cooler", ash_rect(60, 0, 10, 50));
        put(world, "water", ash_rect(0, 30, 60, 18));
        put(world, "ice", ash_rect(0, 20, 20, 10));
        const int total = all_water(world);
        int most_steam = 0;
        for (int tick = 0; tick < 1200; tick += 20) {
            run(world, 20);
            assert_int_equal(all_water(world), total);
            most_steam = (int)fmax(most_steam, count(world, "steam"));
        }
        assert_true(most_steam > 100);
        assert_true(count_in(world, "ice", 50, 0, 10, 50) > 20);
        assert_int_equal(count_in(world, "ice", 0, 20, 20, 10), 0);
        ash_world_destroy(world);
    }
}

static void latent_heat_holds_water_at_its_boiling_point(void **state) {
    ash_world *world = flask(100, 100, 1);
    put(world, "water", ash_rect(0, 0, 100, 100));
    assert_int_equal(ash_heat(world, ash_rect(0, 0, 100, 100), 80 + 90), ASH_OK);
    assert_between(count(world, "steam"), 2350, 2650);
    for (int x = 0; x < 100; x++) assert_true(at(world, x, 50) == 100);
    ash_world_destroy(world);
}

static void setting_a_temperature_changes_matter_at_once(void **state) {
    ash_world *world = stage(4, 1, 1);
    put(world, "ice", ash_rect(0, 0, 2, 1));
    put(world, "wall", ash_rect(2, 0, 1, 1));
    set(world, ash_rect(0, 0, 1, 1), 20);
    set(world, ash_rect(1, 0, 3, 1), 250.5f);
    assert_true(is(world, 0, 0, "water") && is(world, 1, 0, "steam") && at(world, 1, 0) == 250.5f);
    assert_true(at(world, 2, 0) == 20 && at(world, 3, 0) == 20);
    set(world, ash_rect(0, 0, 2, 1), -1);
    assert_int_equal(count(world, "ice"), 2);
    ash_world_destroy(world);
}

static int condensed_under(const char *roof, float celsius) {
    ash_world *world = flask(100, 12, 1);
    put(world, roof, ash_rect(0, 0, 100, 8));
    set(world, ash_rect(0, 0, 100, 8), celsius);
    put(world, "steam", ash_rect(0, 8, 100, 4));
    run(world, 150);
    const int left = count(world, "steam");
    ash_world_destroy(world);
    return 400 - left;
}

static void steam_condenses_sooner_on_something_cold(void **state) {
    assert_int_equal(condensed_under("metal", 100), 0);
    assert_true(condensed_under("metal", -30) > 50);
}

static ash_world *lava_on(const char *material) {
    ash_world *world = stage(40, 60, 1);
    put(world, material, ash_rect(0, 50, 40, 10));
    put(world, "lava", ash_rect(0, 35, 40, 15));
    return world;
}

static void lava_lights_wood(void **state) {
    ash_world *world = lava_on("wood");
    run(world, 90);
    assert_true(count_burning(world) > 20);
    ash_world_destroy(world);
}

static void lava_boils_water_and_cools_to_stone(void **state) {
    ash_world *world = lava_on("water");
    run(world, 120);
    assert_true(count(world, "steam") > 100 && count(world, "stone") > 50);
    run(world, 3600);
    assert_int_equal(count(world, "stone"), 600);
    assert_int_equal(all_water(world), 400);
    ash_world_destroy(world);
}

static void lava_makes_glass_of_sand(void **state) {
    ash_world *world = lava_on("sand");
    run(world, 600);
    assert_true(count(world, "glass") > 30);
    ash_world_destroy(world);
}

static void lava_melts_ice_through_8_cells_of_metal_within_15_seconds(void **state) {
    ash_world *world = flask(38, 20, 1);
    put(world, "lava", ash_rect(0, 0, 20, 20));
    put(world, "metal", ash_rect(20, 0, 8, 20));
    put(world, "ice", ash_rect(28, 0, 10, 20));
    run(world, 10);
    assert_int_equal(count(world, "ice"), 200);
    run(world, 15 * ASH_TICKS_PER_SECOND - 10);
    assert_true(count(world, "ice") < 100);
    assert_int_equal(count(world, "metal"), 160);
    ash_world_destroy(world);
}

static void lava_does_not_roof_the_sea_over(void **state) {
    ash_world *world = stage(160, 80, 1);
    put(world, "stone", ash_rect(0, 30, 30, 50));
    put(world, "water", ash_rect(30, 32, 130, 48));
    pour(world, "lava", ash_rect(24, 26, 4, 1), 600);
    run(world, 700);
    const int afloat = count_in(world, "stone", 70, 25, 90, 15);
    assert_true(count(world, "stone") > 1500 + 500 && afloat < 10);
    ash_world_destroy(world);
}

static void a_melt_casts_in_one_piece(void **state) {
    ash_world *world = stage(60, 60, 1);
    put(world, "concrete", ash_rect(0, 30, 60, 30));
    put(world, "molten_metal", ash_rect(25, 30, 10, 20));
    run(world, 2000);
    put(world, "air", ash_rect(0, 30, 25, 30));
    put(world, "air", ash_rect(25, 50, 35, 10));
    run(world, 60);
    assert_int_equal(count_in(world, "metal", 25, 30, 10, 20), 200);
    ash_world_destroy(world);
}

// With nothing else to say that the world has heat.
static ash_world *campfire(void) {
    ash_world *world = stage(80, 80, 1);
    put_burning(world, "wood", ash_rect(25, 68, 30, 12));
    return world;
}

static void a_campfire_melts_ice(void **state) {
    ash_world *world = campfire();
    put(world, "ice", ash_rect(34, 54, 12, 8));
    run(world, 240);
    assert_true(count(world, "ice") < 48);
    ash_world_destroy(world);
}

static void a_campfire_boils_a_pot_of_water(void **state) {
    static const char *const pots[] = {"metal", "glass"};
    for (int i = 0; i < 2; i++) {
        ash_world *world = campfire();
        put(world, pots[i], ash_rect(30, 48, 20, 14));
        put(world, "air", ash_rect(32, 48, 16, 12));
        put(world, "water", ash_rect(32, 52, 16, 8));
        run(world, 400);
        assert_true(count(world, "steam") > 10);
        ash_world_destroy(world);
    }
}

static void a_world_keeps_no_heat_until_fire_could_change_something(void **state) {
    ash_world *world = campfire();
    put(world, "stone", ash_rect(34, 60, 12, 4));
    run(world, 100);
    assert_true(at(world, 40, 63) == 20);
    const extent flames = extent_of(world, "fire");
    assert_true(at(world, flames.left, top_of(world, "fire", flames.left)) == 850);
    put(world, "water", ash_rect(0, 79, 1, 1));
    run(world, 100);
    assert_true(at(world, 40, 63) > 50);
    ash_world_destroy(world);
}

static void water_puts_out_a_hot_fire_for_good(void **state) {
    ash_world *world = stage(40, 40, 1);
    put(world, "metal", ash_rect(0, 0, 1, 1));
    put_burning(world, "coal", ash_rect(0, 38, 40, 2));
    run(world, 100);
    put(world, "water", ash_rect(0, 20, 40, 15));
    run(world, 200);
    put(world, "air", ash_rect(0, 1, 40, 37));
    run(world, 100);
    assert_int_equal(count_burning(world), 0);
    assert_true(count(world, "coal") > 60);
    ash_world_destroy(world);
}

static void hot_fuel_waits_for_air(void **state) {
    ash_world *world = flask(10, 10, 1);
    put(world, "wood", ash_rect(2, 2, 6, 6));
    set(world, ash_rect(2, 2, 6, 6), 400);
    run_until_asleep(world, 10);
    assert_int_equal(count_burning(world), 0);
    put(world, "air", ash_rect(2, 1, 6, 1));
    run(world, 2);
    assert_int_equal(count_burning(world), 6);
    ash_world_destroy(world);
}

static void lava_burns_a_character(void **state) {
    ash_world *world = stage(40, 40, 1);
    const ash_character_def def = ash_default_character_def(20, 40);
    const ash_character hero = ash_character_create(world, &def, NULL);
    put(world, "lava", ash_rect(0, 35, 40, 5));
    run(world, 60);
    const ash_character_info info = ash_character_get(world, hero);
    assert_true(info.burning && info.health < 80);
    ash_world_destroy(world);
}

static void temperatures_are_in_the_hash_and_bad_ones_change_nothing(void **state) {
    ash_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = stage(10, 10, 1);
        put(worlds[i], "stone", ash_rect(0, 0, 5, 5));
    }
    const uint64_t before = ash_world_hash(worlds[0]);
    const ash_shape all = ash_rect(0, 0, 10, 10);
    assert_int_equal(ash_set_temperature(worlds[0], all, NAN), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_set_temperature(worlds[0], all, -274), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_heat(worlds[0], all, 1e9f), ASH_ERROR_ARGUMENT);
    const ash_body_def outside = body_def(worlds[0], "ice", ash_rect(20, 20, 5, 5));
    assert_int_equal(ash_body_create(worlds[0], &outside, NULL), 0);
    assert_int_equal(ash_world_hash(worlds[0]), before);
    for (int i = 0; i < 2; i++) set(worlds[i], all, 50 + 0.125f * (float)i);
    assert_int_not_equal(ash_world_hash(worlds[0]), ash_world_hash(worlds[1]));
    for (int i = 0; i < 2; i++) ash_world_destroy(worlds[i]);
}

static ash_color color_of(const char *material, float celsius, bool thermal, int x) {
    ash_world *world = stage(40, 20, 1);
    put(world, material, ash_rect(0, 0, 20, 20));
    set(world, ash_rect(0, 0, 20, 20), celsius);
    ash_view view = ash_default_view(world);
    view.x = x;
    view.y = 10;
    view.width = view.height = 1;
    view.thermal = thermal;
    ash_color color;
    assert_int_equal(ash_world_paint(world, &view, &color, sizeof color), ASH_OK);
    ash_world_destroy(world);
    return color;
}

static void hot_matter_glows_red_then_yellow_and_lights_the_air(void **state) {
    const ash_color cold = color_of("brick", 20, false, 10),
                    warm = color_of("brick", 300, false, 10);
    assert_memory_equal(&cold, &warm, sizeof cold);
    const ash_color red = color_of("diamond", 900, false, 10);
    const ash_color yellow = color_of("diamond", 2400, false, 10);
    assert_true(red.r > red.g * 3 / 2 && yellow.g > red.g + 60);
    assert_true(color_of("brick", 1200, false, 24).r > color_of("brick", 20, false, 24).r + 10);
}

static void the_thermal_view_goes_by_temperature_and_not_by_material(void **state) {
    const ash_color cold = color_of("brick", -40, true, 10), hot = color_of("brick", 400, true, 10);
    assert_true(cold.b > 2 * cold.r && hot.r > 2 * hot.b);
    const ash_color other = color_of("metal", 400, true, 10);
    assert_true(abs(other.r - hot.r) < 24 && abs(other.b - hot.b) < 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heat_flows_fast_through_metal_slowly_through_wood_and_not_through_wall),
        cmocka_unit_test(heat_is_kept_and_never_passes_the_hottest_or_coldest_source),
        cmocka_unit_test(heat_spreads_alike_in_every_direction_and_across_chunks),
        cmocka_unit_test(heat_leaves_by_every_open_edge_alike),
        cmocka_unit_test(exposed_matter_returns_to_room_temperature_and_sleeps),
        cmocka_unit_test(insulated_lava_and_ice_last_and_sleep),
        cmocka_unit_test(temperature_moves_with_grains_flyers_and_bodies),
        cmocka_unit_test(a_body_of_ice_melts_away),
        cmocka_unit_test(melting_boiling_condensing_and_freezing_keep_the_water),
        cmocka_unit_test(latent_heat_holds_water_at_its_boiling_point),
        cmocka_unit_test(setting_a_temperature_changes_matter_at_once),
        cmocka_unit_test(steam_condenses_sooner_on_something_cold),
        cmocka_unit_test(lava_lights_wood),
        cmocka_unit_test(lava_boils_water_and_cools_to_stone),
        cmocka_unit_test(lava_makes_glass_of_sand),
        cmocka_unit_test(lava_melts_ice_through_8_cells_of_metal_within_15_seconds),
        cmocka_unit_test(lava_does_not_roof_the_sea_over),
        cmocka_unit_test(a_melt_casts_in_one_piece),
        cmocka_unit_test(a_campfire_melts_ice),
        cmocka_unit_test(a_campfire_boils_a_pot_of_water),
        cmocka_unit_test(a_world_keeps_no_heat_until_fire_could_change_something),
        cmocka_unit_test(water_puts_out_a_hot_fire_for_good),
        cmocka_unit_test(hot_fuel_waits_for_air),
        cmocka_unit_test(lava_burns_a_character),
        cmocka_unit_test(temperatures_are_in_the_hash_and_bad_ones_change_nothing),
        cmocka_unit_test(hot_matter_glows_red_then_yellow_and_lights_the_air),
        cmocka_unit_test(the_thermal_view_goes_by_temperature_and_not_by_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
