// The built-in materials do what their names suggest, and nothing but a source multiplies.
#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { BOX = 15, PITCH = BOX + 1, SAMPLE = 3 };

// The last three would outgrow a box, and test_families.c checks that they come to an end.
static bool makes_matter(const ash_materials *materials, int material) {
    const ash_material_info info = ash_materials_info(materials, (ash_material)material);
    return !strcmp(info.group, "sources") || !strcmp(info.name, "acorn") ||
           !strcmp(info.name, "sapling") || !strcmp(info.name, "crystal_seed");
}

static int matter_in_box(const ash_world *world, int box) {
    return BOX * BOX - count_in(world, "air", box * PITCH, 0, BOX, BOX);
}

// A row of closed boxes. Each has a sample of `first` on one of another material, from `first` on.
static ash_world *boxes_for(const ash_materials *materials, int first, bool lit) {
    const int boxes = ash_materials_count(materials) - first;
    ash_world_def def = stage_def(boxes * PITCH, BOX, (uint64_t)first);
    def.materials = materials;
    ash_world *world = stage_from(&def);
    for (int box = 0; box < boxes; box++) {
        const int left = box * PITCH, other = first + box;
        const ash_material lower = (ash_material)(lit ? first : other);
        const ash_material upper = (ash_material)(lit ? other : first);
        put(world, "wall", ash_rect(left + BOX, 0, 1, BOX));
        if (makes_matter(materials, other)) continue;
        ash_draw(world, ash_rect(left + 6, BOX - SAMPLE, SAMPLE, SAMPLE), lower);
        ash_draw(world, ash_rect(left + 6, BOX - 2 * SAMPLE, SAMPLE, SAMPLE), upper);
        if (lit) ash_ignite(world, ash_circle(left + 7, BOX - SAMPLE, 2));
    }
    return world;
}

// Whatever fills a third of its box in 1,800 ticks gains several cells in each 200.
static void run_while_growing(ash_world *world, int boxes) {
    int matter[ASH_MAX_MATERIALS];
    for (int box = 0; box < boxes; box++) matter[box] = matter_in_box(world, box);
    for (bool growing = true; growing && ash_world_tick(world) < 1800;) {
        run(world, 200);
        growing = false;
        for (int box = 0; box < boxes; box++) {
            const int now = matter_in_box(world, box);
            growing |= now > matter[box] + 2 || now > BOX * BOX / 3;
            matter[box] = now;
        }
    }
}

// Flames, smoke and stalks may take up room for a while, but whatever went on would fill its box.
static void no_pair_of_materials_multiplies_without_end(void **state) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    const int count = ash_materials_count(materials);
    assert_true(count >= 60);
    for (int first = ASH_AIR + 1; first < count; first++) {
        for (int lit = 0; lit < 2 && !makes_matter(materials, first); lit++) {
            ash_world *world = boxes_for(materials, first, lit);
            run_while_growing(world, count - first);
            for (int box = 0; box < count - first; box++)
                if (matter_in_box(world, box) > BOX * BOX / 3)
                    fail_msg("%s and %s have grown to %d cells",
                             ash_materials_name(materials, (ash_material)first),
                             ash_materials_name(materials, (ash_material)(first + box)),
                             matter_in_box(world, box));
            ash_world_destroy(world);
        }
    }
    ash_materials_destroy(materials);
}

static void a_source_would_fail_that_test(void **state) {
    ash_world *world = stage(BOX, BOX, 1);
    put(world, "spring", ash_rect(6, BOX - 2 * SAMPLE, SAMPLE, SAMPLE));
    run(world, 1800);
    assert_true(matter_in_box(world, 0) > BOX * BOX / 3);
    ash_world_destroy(world);
}

static void reactions_give_what_a_player_would_guess(void **state) {
    static const char *const reactions[][3] = {
        {"salt", "water", "brine"},      {"salt", "ice", "brine"},
        {"water", "dirt", "mud"},        {"cement", "water", "concrete"},
        {"sugar", "water", "honey"},     {"yeast", "honey", "wine"},
        {"soda", "acid", "water"},       {"sulfur", "coal", "gunpowder"},
        {"brine", "iron", "rust"},       {"quicklime", "water", "steam"},
        {"sodium", "water", "hydrogen"}, {"nitrogen", "water", "ice"},
        {"seed", "soil", "flower"},      {"fungus", "wood", "dirt"},
        {"lava", "clay", "brick"},       {"lava", "wax", "molten_wax"},
        {"lava", "lead", "molten_lead"}, {"ore", "heater", "molten_copper"},
        {"brine", "heater", "salt"},     {"wine", "heater", "fumes"},
        {"stone", "heater", "lava"},     {"glass", "heater", "molten_glass"},
        {"snow", "air", "water"},        {"molten_gold", "cooler", "gold"},
    };
    for (size_t i = 0; i < sizeof reactions / sizeof *reactions; i++) {
        ash_world *world = stage(30, 50, i);
        put(world, reactions[i][1], ash_rect(0, 44, 30, 6));
        put(world, reactions[i][0], ash_rect(0, 38, 30, 6));
        while (count(world, reactions[i][2]) < 5) {
            if (ash_world_tick(world) > 1500)
                fail_msg("%s on %s makes no %s", reactions[i][0], reactions[i][1], reactions[i][2]);
            run(world, 5);
        }
        ash_world_destroy(world);
    }
}

static void a_plant_grows_on_water_alone(void **state) {
    ash_world *world = stage(30, 30, 1);
    put(world, "water", ash_rect(0, 20, 30, 10));
    put(world, "plant", ash_rect(15, 29, 1, 1));
    run_until_asleep(world, 3000);
    assert_int_equal(count(world, "plant"), 300);
    ash_world_destroy(world);
}

static void a_sprout_grows_straight_up(void **state) {
    ash_world *world = stage(9, 200, 3);
    put(world, "sprout", ash_rect(4, 199, 1, 1));
    run_until_asleep(world, 5000);
    const extent stalk = extent_of(world, "plant");
    assert_true(stalk.left == 4 && stalk.right == 4 && is(world, 4, stalk.top - 1, "flower"));
    ash_world_destroy(world);
}

static void thermite_melts_through_metal(void **state) {
    ash_world *world = stage(60, 60, 1);
    put(world, "metal", ash_rect(0, 30, 60, 4));
    put_burning(world, "thermite", ash_rect(22, 20, 16, 10));
    run(world, 600);
    assert_true(count_in(world, "metal", 22, 30, 16, 4) < 16);
    ash_world_destroy(world);
}

static void a_source_gives_off_what_first_touched_it(void **state) {
    ash_world *world = stage(40, 40, 1);
    put(world, "source", ash_rect(15, 10, 10, 4));
    run_until_asleep(world, 5);
    put(world, "oil", ash_rect(19, 8, 2, 2));
    run(world, 100);
    put(world, "sand", ash_rect(18, 0, 2, 2));
    run(world, 200);
    assert_true(count(world, "oil") > 200);
    assert_int_equal(count(world, "sand"), 4);
    ash_world_destroy(world);
}

static void a_small_source_copies_what_only_runs_past_it(void **state) {
    for (int seed = 0; seed < 20; seed++) {
        ash_world *world = stage(40, 60, (uint64_t)seed);
        put(world, "source", ash_rect(19, 10 + seed % 2, 2, 1));
        put(world, "water", ash_rect(18, 9 + seed % 2, 4, 1));
        run(world, 120);
        assert_between(count(world, "water"), 20, 400);
        ash_world_destroy(world);
    }
}

static void a_drain_swallows_only_loose_matter(void **state) {
    ash_world *world = stage(20, 40, 1);
    put(world, "drain", ash_rect(0, 38, 20, 2));
    put(world, "wood", ash_rect(0, 36, 1, 2));
    put(world, "water", ash_rect(2, 10, 18, 10));
    put(world, "sand", ash_rect(8, 0, 6, 5));
    run_until_asleep(world, 1000);
    assert_int_equal(count(world, "air"), 20 * 38 - 2);
    assert_int_equal(count(world, "wood"), 2);
    ash_world_destroy(world);
}

// The source is wide, so most of its cells learn from each other.
static void a_source_gives_off_matter_as_warm_as_it_met(void **state) {
    static const struct {
        const char *source, *material;
        float celsius;
    } cases[] = {{"source", "water", 90}, {"source", "water", 5},     {"source", "lava", 900},
                 {"source", "sand", 600}, {"source", "lukewarm", 20}, {"tap", "water", 70}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_world *world = stage_with("tap: {phase: solid, copies: true}\nair: {conducts: 0}\n"
                                      "lukewarm: {phase: liquid, temperature: 50}",
                                      10, 40, i);
        put(world, cases[i].source, ash_rect(0, 1, 10, 2));
        put(world, cases[i].material, ash_rect(0, 0, 10, 1));
        ash_set_temperature(world, ash_rect(0, 0, 10, 1), cases[i].celsius);
        run(world, 200);
        assert_true(is(world, 5, 39, cases[i].material));
        assert_between(ash_world_cell(world, 5, 39).temperature - cases[i].celsius, 0, 2.125);
        ash_world_destroy(world);
    }
}

static void a_source_copies_any_material_and_keeps_it_in_saves_and_pastes(void **state) {
    static char text[ASH_MAX_MATERIALS * 32];
    size_t length = 0;
    for (int i = 0; i < 3950; i++)
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "m%d: {phase: liquid}\n", i);
    ash_world *world = stage_with(text, 40, 20, 1);
    static const ash_material copied[] = {255, 256, 511, 0x600, 0x9AB, 0xE01, 0xF10};
    enum { COUNT = sizeof copied / sizeof *copied };
    put(world, "wall", ash_rect(0, 0, 40, 20));
    for (int i = 0; i < COUNT; i++) {
        put(world, "source", ash_rect(2 * i, 1, 1, 1));
        ash_draw(world, ash_rect(2 * i, 0, 1, 1), copied[i]);
    }
    run(world, 100);
    ash_stored_cell cells[2 * COUNT];
    ash_world_copy(world, (ash_region){0, 1, 2 * COUNT, 1}, cells);
    assert_int_equal(ash_paste(world, (ash_region){0, 5, 2 * COUNT, 1}, cells), ASH_OK);
    for (int i = 0; i < COUNT; i++) put(world, "air", ash_rect(2 * i, 6, 1, 1));
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    assert_non_null(loaded);
    run(loaded, 100);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(ash_world_cell(loaded, 2 * i, 6).material, copied[i]);
        assert_true(ash_world_cell(loaded, 2 * i, 5).vx == 0);
    }
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

static void a_heavy_liquid_lies_on_packed_powder(void **state) {
    static const char *const pairs[][2] = {
        {"lava", "sand"}, {"molten_metal", "sand"}, {"mercury", "gravel"}, {"mortar", "dirt"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        ash_world *world = stage(100, 70, i);
        put(world, pairs[i][1], ash_rect(0, 40, 100, 30));
        put(world, pairs[i][0], ash_rect(35, 15, 30, 20));
        run(world, 300);
        assert_int_equal(count_in(world, pairs[i][1], 0, 0, 100, 39), 0);
        assert_int_equal(count_in(world, pairs[i][0], 0, 41, 100, 29), 0);
        ash_world_destroy(world);
    }
}

static void loose_grains_and_light_powder_still_float_up(void **state) {
    ash_world *world = stage(21, 30, 1);
    put(world, "wall", ash_rect(10, 0, 1, 30));
    put(world, "mercury", ash_rect(0, 10, 10, 20));
    put(world, "sand", ash_rect(2, 25, 6, 1));
    put(world, "water", ash_rect(11, 10, 10, 20));
    put(world, "sawdust", ash_rect(11, 27, 10, 3));
    run_until_asleep(world, 2000);
    assert_int_equal(count_in(world, "sand", 0, 0, 10, 12), 6);
    assert_int_equal(count_in(world, "sawdust", 11, 0, 10, 15), 30);
    ash_world_destroy(world);
}

// A player paints with the scene's own table, so the palette would lie.
static void no_built_in_scene_changes_a_built_in_material(void **state) {
    ash_materials *built_in = ash_materials_create(NULL, NULL);
    assert_true(ash_builtin_scene_count() > 10);
    for (int i = 0; i < ash_builtin_scene_count(); i++) {
        const char *name = ash_builtin_scene_at(i).name;
        ash_scene *scene = ash_scene_load_builtin(name, NULL, NULL);
        assert_non_null(scene);
        for (int m = 0; m < ash_materials_count(built_in); m++) {
            const ash_material_info info =
                ash_materials_info(ash_scene_world_def(scene).materials, (ash_material)m);
            if (info.added) fail_msg("the scene %s changes %s", name, info.name);
        }
        ash_scene_destroy(scene);
    }
    ash_materials_destroy(built_in);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_of_materials_multiplies_without_end),
        cmocka_unit_test(a_source_would_fail_that_test),
        cmocka_unit_test(reactions_give_what_a_player_would_guess),
        cmocka_unit_test(a_plant_grows_on_water_alone),
        cmocka_unit_test(a_sprout_grows_straight_up),
        cmocka_unit_test(thermite_melts_through_metal),
        cmocka_unit_test(a_source_gives_off_what_first_touched_it),
        cmocka_unit_test(a_small_source_copies_what_only_runs_past_it),
        cmocka_unit_test(a_drain_swallows_only_loose_matter),
        cmocka_unit_test(a_source_gives_off_matter_as_warm_as_it_met),
        cmocka_unit_test(a_source_copies_any_material_and_keeps_it_in_saves_and_pastes),
        cmocka_unit_test(a_heavy_liquid_lies_on_packed_powder),
        cmocka_unit_test(loose_grains_and_light_powder_still_float_up),
        cmocka_unit_test(no_built_in_scene_changes_a_built_in_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
