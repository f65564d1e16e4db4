// Terrain from a description: the same wherever it is come upon, at rest, and kept in saves.
#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 512, HEIGHT = 384 };

static ash_world_def terrain_def(const char *generator, uint64_t seed) {
    ash_world_def def = stage_def(WIDTH, HEIGHT, seed);
    def.endless = def.collapse = true;
    def.generator = generator;
    return def;
}

static ash_world *terrain(const char *generator, uint64_t seed) {
    const ash_world_def def = terrain_def(generator, seed);
    return stage_from(&def);
}

static void focus(ash_world *world, int x, int y) {
    assert_int_equal(ash_set_focus(world, (float)x, (float)y, NULL), ASH_OK);
}

static ash_material before[HEIGHT][WIDTH], after[HEIGHT][WIDTH];

static void read_live(const ash_world *world, ash_material cells[HEIGHT][WIDTH]) {
    const ash_region live = ash_world_live_area(world);
    ash_world_read(world, live.x, live.y, WIDTH, HEIGHT, cells[0]);
}

static void new_terrain_is_at_rest_at_any_depth_and_distance(void **state) {
    uint64_t random = 1;
    for (int trial = 0; trial < 24; trial++) {
        ash_world *world = terrain(
            "props: {map: [mmm, m.m], legend: {m: moss}, hangs: true, every: 30}", (uint64_t)trial);
        focus(world, random_below(&random, 1990000) - 995000, trial < 22 ? trial * 50 : 999000);
        read_live(world, before);
        // Drawing it over itself wakes all of it.
        const ash_region live = ash_world_live_area(world);
        ash_command wake = ash_default_command(ASH_COMMAND_DRAW,
                                               ash_stamp(live.x, live.y, WIDTH, HEIGHT, before[0]));
        assert_int_equal(ash_world_apply(world, &wake, NULL), ASH_OK);
        run(world, 8);
        run_until_asleep(world, 20);
        read_live(world, after);
        assert_memory_equal(before, after, sizeof before);
        assert_int_equal(ash_world_get_stats(world).bodies, 0);
        ash_world_destroy(world);
    }
}

static void terrain_follows_the_seed_and_not_the_way_there(void **state) {
    ash_world *walked = terrain("true", 1), *jumped = terrain("true", 1),
              *other = terrain("true", 2);
    for (int x = -640; x >= -3200; x -= 64) focus(walked, x, 320);
    focus(jumped, 70000, 9000);
    focus(jumped, -3200, 320);
    focus(other, -3200, 320);
    read_live(walked, before);
    read_live(jumped, after);
    assert_memory_equal(before, after, sizeof before);
    read_live(other, after);
    assert_memory_not_equal(before, after, sizeof before);
    ash_world_destroy(walked);
    ash_world_destroy(jumped);
    ash_world_destroy(other);
}

static int count_over(const ash_world *world, const char *material, int top, int height) {
    return count_in(world, material, 0, top, 1024, height);
}

static void layers_pools_and_props_keep_to_their_shares_and_zones(void **state) {
    ash_world *world =
        terrain("{start: [0, 0], hill_height: 0, rock: stone,"
                " layers: {material: gold_ore, depth: 500, share: 0.2},"
                " pools: {material: honey, depth: [0, 300], share: 1},"
                " props: {map: [ww, ww], legend: {w: wood}, depth: [0, 12], every: 40}}",
                3);
    assert_int_equal(count_over(world, "gold_ore", 0, 300), 0);
    const double gold = count_over(world, "gold_ore", 700, 400);
    assert_between(gold / (gold + count_over(world, "stone", 700, 400)), 0.15, 0.25);
    assert_between(count_over(world, "honey", 0, 400), 100, 100000);
    assert_int_equal(count_over(world, "honey", 600, 400), 0);
    assert_between(count_over(world, "wood", -20, 60), 20, 200);
    assert_int_equal(count_over(world, "wood", 60, 300), 0);
    assert_true(is(world, 0, -3, "air") && is(world, 0, 3, "stone"));
    ash_world_destroy(world);
}

static void a_prop_that_is_a_body_is_made_once(void **state) {
    ash_world *world =
        terrain("props: {map: [wwww, wwww, wwww], legend: {w: wood}, every: 12, body: box}", 1);
    const int made = ash_world_get_stats(world).bodies;
    assert_between(made, 5, 500);
    assert_true(ash_body_named(world, "box"));
    focus(world, 0, -5000);
    focus(world, WIDTH / 2, HEIGHT / 2);
    assert_int_equal(ash_world_bodies(world, NULL, 0), made);
    ash_world_destroy(world);
}

static void a_save_carries_the_generator_and_not_untouched_terrain(void **state) {
    ash_world *world = terrain("{hill_height: 20, props: []}", 1);
    ash_buffer first, later;
    assert_int_equal(ash_world_save(world, &first, NULL), ASH_OK);
    for (int x = 0; x < 8000; x += 64) focus(world, x, 500);
    focus(world, -9000, 0);
    focus(world, WIDTH / 2, HEIGHT / 2);
    assert_int_equal(ash_world_save(world, &later, NULL), ASH_OK);
    assert_between(later.size, 1, first.size + 50);
    ash_world *loaded = ash_world_load(later.data, later.size, NULL, NULL);
    focus(world, 40000, 200);
    focus(loaded, 40000, 200);
    assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));

    ash_error error;
    ash_scene *scene = ash_scene_load_text(later.data, later.size, "a.ash", NULL, NULL, NULL);
    ash_world_def def = ash_scene_world_def(scene);
    def.seed++;
    assert_null(ash_scene_start(scene, &def, &error));
    assert_non_null(strstr(error.message, "seed"));
    ash_scene_destroy(scene);
    ash_buffer_free(&first);
    ash_buffer_free(&later);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

static void a_mistake_is_reported_at_its_line(void **state) {
    static const char *const cases[][2] = {
        {"hill_hieght: 3", "hill_height"},
        {"caverns: 2", "caverns"},
        {"rock: water", "a solid"},
        {"layers: [{material: stoen}]", "stone"},
        {"layers: [{share: 0.5}]", "material"},
        {"layers: [{material: coal, depth: [9, 1]}]", "rising order"},
        {"pools: [{material: sand}]", "a liquid"},
        {"props: [{map: [ab], legend: {a: wood}}]", "legend"},
        {"props: [{map: [a, .], legend: {a: wood}}]", "last row"},
        {"props: [{map: [a], legend: {a: sand}, body: heap}]", "solids"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "size: [64, 64]\nendless: true\ngenerator:\n  loops: 0\n  %s\n",
                 cases[i][0]);
        ash_error error;
        assert_null(ash_scene_load_text(text, strlen(text), "cave.yaml", NULL, NULL, &error));
        if (error.line != 5 || !strstr(error.message, cases[i][1])) fail_msg("%s", error.message);
    }
    ash_error error;
    ash_world_def def = terrain_def("true", 1);
    def.endless = false;
    assert_null(ash_world_create(&def, &error));
    assert_non_null(strstr(error.message, "endless"));
}

// Sanitizers check that no extreme overflows.
static void the_limits_of_every_key_work_together(void **state) {
    static const char *const extremes[] = {
        "{start: [-1000000, 1000000], hill_width: 80, hill_height: 2000, tunnel_height: 64, loops: "
        "1,"
        " tunnel_spacing: [64, 2048], caverns: 1, cavern_size: 4096, biome_size: 64}",
        "{start: [1000000, -1000000], hill_width: 8192, hill_height: 2000, tunnel_height: 1, "
        "caverns: 0,"
        " tunnel_spacing: [2048, 64], cavern_size: 16, biome_size: 8192, layers: [{material: sand,"
        " size: 4096, share: 0.001, rough: 8, depth: [0, 2000000]}, {material: coal, size: 12, "
        "veins: true}]}",
    };
    for (int i = 0; i < 2; i++) {
        ash_world *world = terrain(extremes[i], 1);
        for (int corner = 0; corner < 4; corner++)
            focus(world, corner % 2 ? 1000000 : -1000000, corner / 2 ? 1000000 : -1000000);
        assert_int_equal(ash_world_step(world), ASH_OK);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_terrain_is_at_rest_at_any_depth_and_distance),
        cmocka_unit_test(terrain_follows_the_seed_and_not_the_way_there),
        cmocka_unit_test(layers_pools_and_props_keep_to_their_shares_and_zones),
        cmocka_unit_test(a_prop_that_is_a_body_is_made_once),
        cmocka_unit_test(a_save_carries_the_generator_and_not_untouched_terrain),
        cmocka_unit_test(a_mistake_is_reported_at_its_line),
        cmocka_unit_test(the_limits_of_every_key_work_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
