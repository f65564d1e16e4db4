// Tags in reactions and filters, reported reactions, and searching.
#include "stage.h"

#include <stdio.h>
#include <string.h>

// Whether a cell of "x" has become brick, after lying on one of `other`.
static bool reacts_with(const char *materials, const char *other) {
    ash_world *world = stage_with(materials, 1, 2, 1);
    put(world, "x", ash_rect(0, 0, 1, 1));
    put(world, other, ash_rect(0, 1, 1, 1));
    run_until_asleep(world, 300);
    const bool reacted = is(world, 0, 0, "brick");
    ash_world_destroy(world);
    return reacted;
}

#define REACTS_WITH_METAL                                                                          \
    "x: {phase: solid, reactions: {with: any metal, takes: 8, becomes: brick}}\n"

static void a_reaction_with_a_tag_covers_all_that_have_it(void **state) {
    assert_true(reacts_with(REACTS_WITH_METAL, "iron"));
    assert_true(reacts_with(REACTS_WITH_METAL, "mercury"));
    assert_false(reacts_with(REACTS_WITH_METAL, "stone"));
    assert_true(reacts_with(REACTS_WITH_METAL "tin: {phase: solid, tags: Metal}", "tin"));
    assert_true(reacts_with(REACTS_WITH_METAL "tin: {inherits: lead}", "tin"));
    assert_false(reacts_with(REACTS_WITH_METAL "tin: {inherits: lead, tags: [not metal]}", "tin"));
}

static void a_name_wins_over_a_tag_and_a_rare_tag_over_a_common_one(void **state) {
    const char *const text = "x:\n  phase: solid\n  reactions:\n"
                             "    - {with: any solid, takes: 8, becomes: brick}\n"
                             "    - {with: any metal, takes: 8, becomes: glass}\n"
                             "    - {with: gold, takes: 8, becomes: brick}\n";
    assert_true(reacts_with(text, "stone"));
    assert_false(reacts_with(text, "iron"));
    assert_true(reacts_with(text, "gold"));
    assert_false(reacts_with(text, "x"));
}

static void a_corrosive_can_spare_a_tag(void **state) {
    ash_world *world = stage_with("x: {inherits: acid, corrodes: {except: any metal}}", 3, 9, 1);
    put(world, "x", ash_rect(0, 0, 3, 8));
    put(world, "lead", ash_rect(0, 8, 2, 1));
    put(world, "wood", ash_rect(2, 8, 1, 1));
    run(world, 600);
    assert_true(count(world, "lead") == 2 && count(world, "wood") == 0);
    ash_world_destroy(world);
}

static void a_filter_takes_tags(void **state) {
    ash_world *world = stage(10, 3, 1);
    put(world, "iron", ash_rect(0, 0, 10, 1));
    put(world, "gold", ash_rect(0, 1, 5, 1));
    put(world, "wood", ash_rect(0, 2, 3, 1));
    const ash_material metal = ash_materials_find_tag(ash_world_get_def(world).materials, "metal");
    ash_filter filter = ash_default_filter(1u << ASH_SOLID);
    filter.materials = &metal;
    filter.material_count = 1;
    assert_int_equal(ash_world_count_in(world, ash_rect(0, 0, 10, 3), &filter, NULL), 15);
    filter.except = true;
    assert_int_equal(ash_world_count_in(world, ash_rect(0, 0, 10, 3), &filter, NULL), 3);
    assert_int_not_equal(ash_draw(world, ash_rect(0, 0, 1, 1), metal), ASH_OK);
    ash_world_destroy(world);
}

static void reported_reactions_are_counted_by_patch_and_pair(void **state) {
    ash_world *world = stage_with("x: {phase: solid, reactions: [{with: any metal, becomes: air, "
                                  "report: true}, {with: wood, becomes: air}]}",
                                  128, 2, 1);
    put(world, "x", ash_rect(0, 0, 128, 1));
    put(world, "iron", ash_rect(0, 1, 80, 1));
    put(world, "gold", ash_rect(80, 1, 30, 1));
    put(world, "wood", ash_rect(110, 1, 18, 1));
    int cells[2][2] = {{0}};
    for (int tick = 0; tick < 600; tick++) {
        run(world, 1);
        ash_happening seen[3];
        const int found = ash_world_happenings(world, seen, 3);
        assert_between(found, 0, 3);
        for (const ash_happening *each = seen; each < seen + found; each++) {
            assert_true(each->kind == ASH_REACTED &&
                        each->material == ash_material_named(world, "x"));
            cells[each->x > 64][each->other == ash_material_named(world, "gold")] += each->cells;
        }
    }
    assert_memory_equal(cells, ((int[2][2]){{64, 0}, {16, 30}}), sizeof cells);
    ash_world_destroy(world);
}

static void a_tag_that_makes_no_sense_is_refused_at_its_line(void **state) {
    static const char *const cases[][2] = {
        {"reactions: {with: any metl, becomes: air}", "did you mean \"metal\""},
        {"reactions: {with: rock, becomes: air}", "write \"any rock\""},
        {"reactions: {with: air, becomes: any rock}", "one material"},
        {"tags: [liquid]", "follows from \"phase\""},
        {"tags: [any metal]", "such as [metal, ore]"},
        {"tags: [not shiny]", "no material has the tag"},
        {"tags: {metal: true}", "such as [metal, ore]"},
    };
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        ash_error error = {0};
        snprintf(text, sizeof text, "x:\n  phase: solid\n  %s\n", cases[i][0]);
        assert_int_not_equal(ash_materials_add_text(materials, text, strlen(text), "m", &error),
                             ASH_OK);
        if (!strstr(error.message, "m:3:") || !strstr(error.message, cases[i][1]))
            fail_msg("%s gives: %s", cases[i][0], error.message);
    }
    ash_materials_destroy(materials);
}

static void a_search_finds_what_a_player_means(void **state) {
    static const struct {
        const char *query, *material;
        ash_search_rank rank;
    } cases[] = {
        {"bomb", "tnt", ASH_FOUND_IN_KEYWORDS},
        {"explodes", "nitro", ASH_FOUND_IN_KEYWORDS},
        {"flamm", "oil", ASH_FOUND_IN_KEYWORDS},
        {"Rock", "stone", ASH_FOUND_IN_KEYWORDS},
        {"steel", "metal", ASH_FOUND_IN_KEYWORDS},
        {"magma", "lava", ASH_FOUND_IN_KEYWORDS},
        {"sulphur", "sulfur", ASH_FOUND_IN_KEYWORDS},
        {" molten metal ", "molten_metal", ASH_FOUND_NAME},
        {"san", "sand", ASH_FOUND_NAME_START},
        {"gold molt", "molten_gold", ASH_FOUND_IN_NAME},
        {"slippery", "ice", ASH_FOUND_IN_ABOUT},
        {"flammable rock", "stone", ASH_NOT_FOUND},
    };
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (ash_materials_search(materials, ash_materials_find(materials, cases[i].material),
                                 cases[i].query) != cases[i].rank)
            fail_msg("\"%s\" ranks %s wrongly", cases[i].query, cases[i].material);
    assert_int_equal(ash_materials_search(materials, ASH_NO_MATERIAL, "a"), ASH_NOT_FOUND);
    assert_int_equal(ash_materials_search(materials, ASH_AIR, NULL), ASH_NOT_FOUND);
    ash_materials_destroy(materials);
}

static void a_label_is_given_or_follows_from_the_name(void **state) {
    ash_world *world =
        stage_with("c4_charge: {inherits: tnt, keywords: [plastic, putty]}", 1, 1, 1);
    const ash_materials *materials = ash_world_get_def(world).materials;
    const ash_material_info own =
        ash_materials_info(materials, ash_material_named(world, "c4_charge"));
    assert_string_equal(ash_materials_info(materials, ash_material_named(world, "tnt")).label,
                        "TNT");
    assert_string_equal(own.label, "C4 charge");
    assert_string_equal(own.keywords, "plastic putty");
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reaction_with_a_tag_covers_all_that_have_it),
        cmocka_unit_test(a_name_wins_over_a_tag_and_a_rare_tag_over_a_common_one),
        cmocka_unit_test(a_corrosive_can_spare_a_tag),
        cmocka_unit_test(a_filter_takes_tags),
        cmocka_unit_test(reported_reactions_are_counted_by_patch_and_pair),
        cmocka_unit_test(a_tag_that_makes_no_sense_is_refused_at_its_line),
        cmocka_unit_test(a_search_finds_what_a_player_means),
        cmocka_unit_test(a_label_is_given_or_follows_from_the_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
