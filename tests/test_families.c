// The built-in materials of caves, gardens, creatures, magic and machines.
#include "stage.h"

#include <stdio.h>
#include <string.h>

static ash_world *collapsing(int width, int height, uint64_t seed) {
    ash_world_def def = stage_def(width, height, seed);
    def.collapse = true;
    return stage_from(&def);
}

static void a_lake_of_magma_lasts_sleeps_and_melts_no_rock(void **state) {
    ash_world *world = collapsing(60, 40, 1);
    put(world, "stone", ash_rect(0, 20, 60, 20));
    put(world, "magma", ash_rect(10, 20, 40, 10));
    run_until_asleep(world, 100);
    run(world, 3600);
    assert_int_equal(count(world, "magma"), 400);
    assert_int_equal(count(world, "stone"), 800);
    assert_between(ash_world_cell(world, 30, 30).temperature, 20, 21);

    put(world, "wood", ash_rect(9, 12, 4, 8));
    run(world, 120);
    assert_true(count_burning(world) > 0);
    put(world, "water", ash_rect(30, 15, 20, 5));
    run(world, 60);
    assert_true(count(world, "steam") > 10 && count(world, "basalt") > 5);
    ash_world_destroy(world);
}

// One cell of each starts at the top of the ground, or for a vine under the ceiling.
static void what_grows_stands_and_comes_to_an_end(void **state) {
    static const struct {
        const char *start, *ground, *medium, *grown;
        int least, most;
    } cases[] = {
        {"acorn", "soil", "air", "leaves", 40, 1200},
        {"acorn", "dirt", "air", "wood", 60, 600},
        {"cactus", "sand", "air", "cactus", 14, 40},
        {"vine", "soil", "air", "vine", 7, 41},
        {"kelp", "sand", "water", "kelp", 7, 31},
        {"coral", "stone", "brine", "coral", 12, 200},
        {"crystal_seed", "stone", "air", "crystal", 2, 100},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_world *world = collapsing(63, 70, i);
        put(world, cases[i].medium, ash_rect(0, 0, 63, 64));
        put(world, cases[i].ground, ash_rect(0, 64, 63, 6));
        put(world, cases[i].start, ash_rect(31, strcmp(cases[i].start, "vine") ? 63 : 0, 1, 1));
        run_until_asleep(world, 4000);
        if (count(world, cases[i].grown) < cases[i].least ||
            count(world, cases[i].grown) > cases[i].most || ash_world_bodies(world, NULL, 0))
            fail_msg("%s on %s makes %d of %s, and %d bodies", cases[i].start, cases[i].ground,
                     count(world, cases[i].grown), cases[i].grown,
                     ash_world_bodies(world, NULL, 0));
        ash_world_destroy(world);
    }
}

static void each_acts_on_what_it_lies_on(void **state) {
    static const char *const cases[][3] = {
        {"termite", "wood", "sawdust"}, {"worm", "ash", "dirt"},
        {"fish", "stone", "bone"},      {"poison", "plant", "ash"},
        {"slime", "salt", "water"},     {"midas", "stone", "gold"},
        {"blight", "wood", "ash"},      {"grass_seed", "soil", "grass"},
        {"cloud", "air", "water"},      {"water", "rock_salt", "brine"},
        {"acid", "gold_ore", "gold"},   {"antimatter", "metal", "blue_fire"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_world *world = stage(30, 16, i);
        put(world, cases[i][1], ash_rect(0, 10, 30, 6));
        put(world, cases[i][0], ash_rect(0, 8, 30, 2));
        while (count(world, cases[i][2]) < 4) {
            if (ash_world_tick(world) > 1500)
                fail_msg("%s on %s makes no %s", cases[i][0], cases[i][1], cases[i][2]);
            run(world, 2);
        }
        ash_world_destroy(world);
    }
}

static void ants_cross_a_step_to_eat_sugar(void **state) {
    ash_world *world = stage(60, 12, 1);
    put(world, "stone", ash_rect(30, 11, 30, 1));
    put(world, "sugar", ash_rect(50, 10, 6, 1));
    put(world, "ant", ash_rect(2, 11, 8, 1));
    run(world, 4000);
    assert_int_equal(count(world, "sugar"), 0);
    assert_int_equal(count(world, "ant"), 8);
    ash_world_destroy(world);
}

static void fish_swim_through_a_pond_and_live(void **state) {
    ash_world *world = stage(60, 30, 1);
    put(world, "water", ash_rect(0, 10, 60, 20));
    put(world, "fish", ash_rect(2, 20, 10, 1));
    run(world, 1200);
    const extent fish = extent_of(world, "fish");
    assert_true(fish.cells == 10 && fish.right > 30);
    ash_world_destroy(world);
}

static void a_swarm_neither_drops_a_platform_nor_hurts_a_character(void **state) {
    ash_world *world = collapsing(40, 40, 1);
    put(world, "stone", ash_rect(10, 10, 20, 3));
    put(world, "bee", ash_rect(10, 14, 20, 3));
    const ash_character_def def = ash_default_character_def(20, 40);
    const ash_character player = ash_character_create(world, &def, NULL);
    const float full = ash_character_get(world, player).health;
    assert_true(full > 0);
    run(world, 600);
    assert_int_equal(count_in(world, "stone", 10, 10, 20, 3), 60);
    assert_true(ash_character_get(world, player).health == full);
    ash_world_destroy(world);
}

static void a_conveyor_carries_a_heap_off_its_end(void **state) {
    for (int right = 0; right < 2; right++) {
        ash_world *world = stage(100, 40, 1);
        put(world, right ? "conveyor_right" : "conveyor_left", ash_rect(25, 12, 50, 1));
        put(world, "sand", ash_rect(46, 6, 8, 6));
        run_until_asleep(world, 600);
        assert_int_equal(count_in(world, "sand", 0, 13, 100, 27), 48);
        assert_between(count_in(world, "sand", 50 * right, 13, 50, 27), 43, 48);
        ash_world_destroy(world);
    }
}

static void the_garden_grows(void **state) {
    ash_scene *scene = ash_scene_load_builtin("garden", NULL, NULL);
    assert_non_null(scene);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    run(world, 900);
    static const char *const grown[] = {"wood",  "leaves", "vine", "kelp",
                                        "coral", "cactus", "plant"};
    for (size_t i = 0; i < sizeof grown / sizeof *grown; i++)
        if (count(world, grown[i]) < 25) fail_msg("there is little %s", grown[i]);
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

// A file from before a material was built in may use its name for anything.
static void a_file_can_take_any_name_outside_the_basic_family(void **state) {
    static const char *const definitions[] = {"{phase: gas}", "{phase: solid}", "{inherits: water}",
                                              "{inherits: fire}", "{inherits: lava}"};
    static char text[ASH_MAX_MATERIALS * 8];
    ash_materials *built_in = ash_materials_create(NULL, NULL);
    const int first = ash_materials_find(built_in, "magma"), end = ash_materials_count(built_in);
    assert_true(end >= 120);
    uint64_t random = 1;
    for (int trial = 0; trial < 30; trial++) {
        int length = 0;
        for (int m = first; m < end; m++)
            if (random_below(&random, 2))
                length += sprintf(text + length, "%s: %s\n",
                                  ash_materials_name(built_in, (ash_material)m),
                                  definitions[random_below(&random, 5)]);
        ash_world_destroy(stage_with(text, 1, 1, 1));
    }
    ash_materials_destroy(built_in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lake_of_magma_lasts_sleeps_and_melts_no_rock),
        cmocka_unit_test(what_grows_stands_and_comes_to_an_end),
        cmocka_unit_test(each_acts_on_what_it_lies_on),
        cmocka_unit_test(ants_cross_a_step_to_eat_sugar),
        cmocka_unit_test(fish_swim_through_a_pond_and_live),
        cmocka_unit_test(a_swarm_neither_drops_a_platform_nor_hurts_a_character),
        cmocka_unit_test(a_conveyor_carries_a_heap_off_its_end),
        cmocka_unit_test(the_garden_grows),
        cmocka_unit_test(a_file_can_take_any_name_outside_the_basic_family),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
