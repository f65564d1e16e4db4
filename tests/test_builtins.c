// The built-in materials do what their names suggest, and nothing but a source multiplies.
#include "stage.h"

#include <string.h>

enum { BOX = 15, PITCH = BOX + 1, SAMPLE = 3 };

static bool is_source(const ash_materials *materials, int material) {
    return strcmp(ash_materials_info(materials, (ash_material)material).group, "sources") == 0;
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
        if (is_source(materials, other)) continue;
        ash_draw(world, ash_rect(left + 6, BOX - SAMPLE, SAMPLE, SAMPLE), lower);
        ash_draw(world, ash_rect(left + 6, BOX - 2 * SAMPLE, SAMPLE, SAMPLE), upper);
        if (lit) ash_ignite(world, ash_circle(left + 7, BOX - SAMPLE, 2));
    }
    return world;
}

// Flames, smoke and stalks may take up room for a while, but whatever went on would fill its box.
static void no_pair_of_materials_multiplies_without_end(void **state) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    const int count = ash_materials_count(materials);
    assert_true(count >= 60);
    for (int first = ASH_AIR + 1; first < count; first++) {
        for (int lit = 0; lit < 2 && !is_source(materials, first); lit++) {
            ash_world *world = boxes_for(materials, first, lit);
            run(world, 1500);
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
    run(world, 1500);
    assert_true(matter_in_box(world, 0) > BOX * BOX / 3);
    ash_world_destroy(world);
}

static void meetings_give_what_a_player_would_guess(void **state) {
    static const char *const meetings[][3] = {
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
    for (size_t i = 0; i < sizeof meetings / sizeof *meetings; i++) {
        ash_world *world = stage(30, 50, i);
        put(world, meetings[i][1], ash_rect(0, 44, 30, 6));
        put(world, meetings[i][0], ash_rect(0, 38, 30, 6));
        while (count(world, meetings[i][2]) < 5) {
            if (ash_world_tick(world) > 1500)
                fail_msg("%s on %s makes no %s", meetings[i][0], meetings[i][1], meetings[i][2]);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_of_materials_multiplies_without_end),
        cmocka_unit_test(a_source_would_fail_that_test),
        cmocka_unit_test(meetings_give_what_a_player_would_guess),
        cmocka_unit_test(a_plant_grows_on_water_alone),
        cmocka_unit_test(a_sprout_grows_straight_up),
        cmocka_unit_test(thermite_melts_through_metal),
        cmocka_unit_test(a_source_gives_off_what_first_touched_it),
        cmocka_unit_test(a_drain_swallows_only_loose_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
