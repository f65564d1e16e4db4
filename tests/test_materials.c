// What material files mean: inheritance, overrides, and the compiled form that the rules read.
#include "loading.h"
#include "materials/table.h"

static void add(ash_materials *materials, const char *text) {
    ash_error error;
    if (ash_materials_add_text(materials, text, strlen(text), NULL, &error)) {
        fail_msg("%s", error.message);
    }
}

static int create_table(void **state) {
    *state = ash_materials_create(NULL, NULL);
    return *state == NULL;
}

static int destroy_table(void **state) {
    ash_materials_destroy(*state);
    return 0;
}

static const ash_material_props *props(const ash_materials *materials, const char *name) {
    const ash_material material = ash_materials_find(materials, name);
    assert_int_not_equal(material, ASH_NO_MATERIAL);
    return &materials->properties[material];
}

static ash_material_info info(const ash_materials *materials, const char *name) {
    return ash_materials_info(materials, ash_materials_find(materials, name));
}

static void assert_does(const ash_materials *materials, const char *name, const char *words) {
    char text[512];
    ash_materials_describe(materials, ash_materials_find(materials, name), text, sizeof text);
    assert_string_equal(text, words);
}

static bool sinks_in(const ash_materials *materials, const char *heavy, const char *light) {
    const int rank = (int)props(materials, heavy)->rank;
    return props(materials, light)->rank < (rank > 0 ? rank & RANK_WEIGHT : rank);
}

static bool corrodes(const ash_materials *materials, const char *acid, const char *victim) {
    return material_corrodes(materials, props(materials, acid),
                             ash_materials_find(materials, victim));
}

static void builtin_materials_are_found_in_any_letter_case(void **state) {
    const char *names[] = {"air", "wall",  "stone", "glass", "wood", "sand",  "coal",
                           "ash", "water", "oil",   "acid",  "fire", "smoke", "steam"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        assert_string_equal(ash_materials_name(*state, ash_materials_find(*state, names[i])),
                            names[i]);
        assert_true(info(*state, names[i]).about[0] && !info(*state, names[i]).added);
    }
    assert_int_equal(ash_materials_find(*state, "SaNd"), ash_materials_find(*state, "sand"));
    assert_int_equal(ash_materials_find(*state, "san"), ASH_NO_MATERIAL);
    assert_null(ash_materials_name(*state, ASH_NO_MATERIAL));
    assert_null(info(*state, "nothing").name);
}

static void air_is_zero_in_every_plane(void **state) {
    add(*state, "air: {colors: '#102030', about: Sky}");
    const ash_material_props *air = props(*state, "air");
    assert_int_equal(air->rank | air->tag | air->motion | air->life, 0);
    assert_int_equal(info(*state, "air").colors[0].g, 0x20);
}

static void builtin_weights_put_things_in_order(void **state) {
    const char *rising[] = {"fire", "steam", "smoke", "air", "oil", "water", "acid", "sand"};
    for (size_t i = 1; i < LENGTH(rising); i++) {
        assert_true(sinks_in(*state, rising[i], rising[i - 1]));
        assert_false(sinks_in(*state, rising[i - 1], rising[i]));
    }
    assert_false(sinks_in(*state, "ash", "water"));
    assert_false(sinks_in(*state, "sand", "ash"));
    assert_int_equal(props(*state, "wall")->rank, RANK_ANCHOR);
}

static void equal_weights_share_a_rank(void **state) {
    add(*state, "a: {phase: liquid, weight: 1111}\nb: {phase: liquid, weight: 1111.0}\n"
                "c: {phase: liquid, weight: 1112}\ngrit: {phase: powder, weight: 1112}");
    assert_int_equal(props(*state, "a")->rank, props(*state, "b")->rank);
    assert_true(sinks_in(*state, "c", "b"));
    assert_true(sinks_in(*state, "grit", "b"));
    assert_false(sinks_in(*state, "grit", "c"));
}

static void too_many_weights_share_ranks_with_their_nearest(void **state) {
    text_buffer file = {0};
    for (int i = 0; i < 1000; i++) print(&file, "l%d: {phase: liquid, weight: %d}\n", i, 500 + i);
    for (int i = 0; i < 1000; i++) print(&file, "g%d: {phase: gas, weight: %de-3}\n", i, 100 + i);
    add(*state, file.text);
    free(file.text);
    const ash_material_props *liquids = props(*state, "l0"), *gases = props(*state, "g0");
    for (int i = 1; i < 1000; i++) {
        assert_in_range(liquids[i].rank - liquids[i - 1].rank, 0, 1);
        assert_in_range(gases[i].rank - gases[i - 1].rank, 0, 1);
        if (i >= 40) assert_true(liquids[i].rank > liquids[i - 40].rank);
    }
    assert_true(liquids[0].rank >= 1 && liquids[999].rank <= RANK_HEAVIEST_LIQUID);
    assert_true(gases[0].rank >= RANK_LIGHTEST_GAS && gases[999].rank < RANK_AIR);
}

static void an_override_changes_only_its_keys_and_reaches_heirs(void **state) {
    add(*state, "log: {phase: solid, health: 9, burns: {catches: 7, lasts: 90}}\n"
                "twig: {inherits: log, burns: {catches: 2}}");
    const int count = ash_materials_count(*state);
    add(*state, "LOG: {burns: {lasts: 600}}");
    assert_int_equal(ash_materials_count(*state), count);
    assert_string_equal(ash_materials_name(*state, (ash_material)(count - 2)), "log");
    assert_int_equal(info(*state, "log").health, 9);
    assert_does(*state, "log",
                "catches fire in 7 ticks or at 300 °C, burns for 600, then becomes fire\n");
    assert_does(*state, "twig",
                "catches fire in 2 ticks or at 300 °C, burns for 600, then becomes fire\n");
    add(*state, "twig: {burns: false}");
    assert_int_equal(props(*state, "twig")->tag & TAG_FUEL, 0);
}

static void a_whole_definition_takes_nothing_from_a_material_of_its_name(void **state) {
    add(*state, "ice: {phase: powder}\ngrass: {inherits: wall}");
    assert_does(*state, "ice", "");
    assert_does(*state, "grass", "");
    assert_int_equal(info(*state, "grass").health, 0);
}

static void an_heir_of_another_phase_leaves_its_thresholds_behind(void **state) {
    add(*state, "slush: {inherits: water, phase: powder, quenches: false}");
    assert_does(*state, "slush", "carries current\n");
}

static void a_parent_may_come_later_and_keeps_its_about(void **state) {
    add(*state, "b: {inherits: a}\na: {phase: powder, weight: 77, about: First, group: mine}");
    assert_true(info(*state, "b").weight == 77 && info(*state, "b").added);
    assert_string_equal(info(*state, "b").group, "mine");
    assert_string_equal(info(*state, "b").about, "");
}

static void reactions_add_up_by_partner_and_are_sorted(void **state) {
    add(*state, "a: {phase: powder, reactions: [{with: [oil, late], becomes: ash},\n"
                "                               {with: stone, takes: 16, other_becomes: sand}]}\n"
                "b: {inherits: a, reactions: {with: oil, takes: 1, becomes: {coal: 0.25}}}\n"
                "c: {inherits: a, reactions: []}\n"
                "late: {phase: solid}");
    add(*state, "a: {reactions: [{with: wall, becomes: air}]}");
    assert_does(*state, "b",
                "with wall, in 30 ticks: becomes air\n"
                "with stone, in 16 ticks: the stone becomes sand\n"
                "with oil, in 1 tick: becomes coal (25%) or b (75%)\n"
                "with late, in 30 ticks: becomes ash\n");
    assert_does(*state, "c", "");

    const ash_materials *materials = *state;
    const ash_reaction *stone = &materials->reactions.items[props(*state, "b")->first_reaction + 1];
    assert_int_equal(stone->with, ash_materials_find(*state, "stone"));
    assert_int_equal(stone->chance, ASH_CERTAIN * VISIT_TICKS / 16);
    assert_int_equal(stone->becomes.material[0], ASH_NO_MATERIAL);
    assert_int_equal(stone->other_becomes.material[0], ash_materials_find(*state, "sand"));
}

static void outcomes_follow_their_shares(void **state) {
    add(*state, "a: {phase: gas, lifetime: {ticks: 9, becomes: {ash: 0.25, oil: 0.5}}}\n"
                "b: {inherits: a, lifetime: {becomes: {ash: .1, oil: .2, sand: .3, coal: .4}}}");
    const ash_outcome *a = &props(*state, "a")->lifetime.becomes;
    assert_int_equal(a->below[0], ASH_CERTAIN / 4);
    assert_int_equal(a->below[1], ASH_CERTAIN / 4 * 3);
    assert_int_equal(a->below[2], ASH_CERTAIN);
    assert_int_equal(a->material[2], ASH_AIR);
    assert_int_equal(props(*state, "b")->lifetime.becomes.below[3], ASH_CERTAIN);
}

static void corrosives_eat_what_has_health_within_their_lists(void **state) {
    add(*state, "lye: {inherits: acid, health: 5, corrodes: {only: [wood, coal], except: coal}}");
    add(*state, "chalk: {phase: solid, health: 1}");
    assert_true(corrodes(*state, "acid", "stone") && corrodes(*state, "acid", "chalk"));
    assert_false(corrodes(*state, "acid", "glass") || corrodes(*state, "acid", "lye"));
    assert_true(corrodes(*state, "lye", "wood"));
    assert_false(corrodes(*state, "lye", "coal") || corrodes(*state, "lye", "stone"));
}

static void tags_and_life_follow_the_keys(void **state) {
    add(*state, "brief: {phase: gas, lifetime: {ticks: 80}}\n"
                "long: {phase: gas, lifetime: {ticks: 4080}}\n"
                "spark: {phase: gas, flame: true, lifetime: {ticks: 17}}\n"
                "fuse: {phase: solid, burns: {needs_air: false}}\n"
                "foam: {phase: solid, porous: true}\n"
                "salt: {phase: powder, reactions: {with: water, becomes: water}}\n"
                "iron: {phase: solid, reactions: {with: air, gradual: true, becomes: ash}}");
    const struct {
        const char *name;
        int tag, life;
    } cases[] = {
        {"brief", TAG_AGES, 80 / AGE_TICKS},
        {"long", TAG_ALWAYS_VISITED, 255},
        {"spark", TAG_AGES | TAG_BURNING, 17},
        {"fuse", TAG_FUEL, 255},
        {"foam", 0, 0},
        {"salt", TAG_SEALS | TAG_REACTS, 0},
        {"iron", TAG_SEALS | TAG_ALWAYS_VISITED, 255},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_int_equal(props(*state, cases[i].name)->tag, cases[i].tag);
        assert_int_equal(props(*state, cases[i].name)->life, cases[i].life);
    }
    assert_int_equal(props(*state, "long")->lifetime.wear, VISIT_TICKS * ASH_CERTAIN / 16);
}

static void colors_take_three_six_or_eight_digits(void **state) {
    add(*state, "a: {phase: solid, colors: ['#1aF', '#010203', '#0A0B0C0D', c2b280]}");
    const ash_color expected[] = {
        {0x11, 0xAA, 0xFF, 0xFF}, {1, 2, 3, 0xFF}, {10, 11, 12, 13}, {0xC2, 0xB2, 0x80, 0xFF}};
    const ash_material_info a = info(*state, "a");
    assert_int_equal(a.color_count, 4);
    assert_memory_equal(a.colors, expected, sizeof expected);
}

static void a_description_is_cut_like_snprintf(void **state) {
    add(*state, "a: {phase: gas, lifetime: {ticks: 5}}");
    const ash_material a = ash_materials_find(*state, "a");
    char text[8];
    assert_int_equal(ash_materials_describe(*state, a, text, sizeof text), 32);
    assert_string_equal(text, "lasts 5");
    assert_int_equal(ash_materials_describe(*state, a, NULL, 0), 32);
}

static void a_full_table_loads_and_one_more_is_refused(void **state) {
    text_buffer file = {0};
    const int room = ASH_MAX_MATERIALS - ash_materials_count(*state);
    for (int i = 1; i < room; i++) print(&file, "m%d: {inherits: m%d}\n", i, i + 1);
    print(&file, "m%d: {inherits: acid, weight: 1234}\n", room);
    add(*state, file.text);
    free(file.text);
    assert_int_equal(ash_materials_count(*state), ASH_MAX_MATERIALS);
    assert_true(info(*state, "M1").weight == 1234 && corrodes(*state, "m1", "stone"));
    const char more[] = "more: {phase: gas}";
    assert_int_equal(ash_materials_add_text(*state, more, strlen(more), NULL, NULL),
                     ASH_ERROR_LIMIT);
}

static uint64_t world_hash(const ash_materials *materials) {
    ash_world_def def = ash_default_world_def();
    def.materials = materials;
    ash_world *world = ash_world_create(&def, NULL);
    assert_non_null(world);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static void the_hash_covers_behavior_and_not_looks(void **state) {
    const char *changes[] = {
        "sand: {health: 41}",
        "sand: {flow: 0}",
        "wood: {burns: {leaves: coal}}",
        "wood: {burns: {needs_air: false}}",
        "acid: {corrodes: {except: wood}}",
        "acid: {reactions: {with: water, becomes: oil}}",
        "water: {quenches: {becomes: smoke}}",
        "smoke: {lifetime: {becomes: ash}}",
        "air: {conducts: 0.5}",
        "ice: {melts: {latent: 1}}",
        "lava: {freezes: {becomes: glass}}",
        "wood: {burns: {ignites: 200}}",
        "stone: {debris: sand}",
        "tnt: {explodes: {power: 2}}",
        "salt: {reactions: {with: water, becomes: oil, side: above}}",
        "salt: {reactions: {with: water, becomes: oil, side: below}}",
    };
    uint64_t before = world_hash(NULL);
    add(*state, ash_builtin_materials_text());
    add(*state, "sand: {colors: '#123456', glow: 1, about: Other}");
    assert_int_equal(world_hash(*state), before);
    for (size_t i = 0; i < LENGTH(changes); i++) {
        add(*state, changes[i]);
        assert_int_not_equal(world_hash(*state), before);
        before = world_hash(*state);
    }
}

static const refusal BAD_FILES[] = {
    {"- a\n- b", 1, "must be a mapping from each name"},
    {"a: sand", 1, "\"a\" must be a mapping"},
    {"a:\n  phase: solid\n  wieght: 3", 3,
     "unknown key \"wieght\" in \"a\"; did you mean \"weight\"?"},
    {"a:\n  phase: solid\n  colour: red", 3, "did you mean \"colors\"?"},
    {"wood:\n  burns:\n    zzz: 3", 3, "the keys are catches, lasts,"},
    {"a: {phase: gas}\nb: {phase: gas}\nA: {}", 3, "duplicate key \"A\"; the first is on line 1"},
    {"sand:\n  weight: 1\n  Weight: 2", 3, "duplicate key \"Weight\""},
    {"\nwatter: {flow: 0.5}", 2, "needs \"phase\" or \"inherits\"; did you mean \"water\"?"},
    {"a:\n  phase: liqiud", 2, "not \"liqiud\"; did you mean \"liquid\"?"},
    {"a:\n  inherits: snad", 2, "unknown material \"snad\"; did you mean \"sand\"?"},
    {"a: {inherits: b}\nb: {inherits: a}", 1, "inherits from itself: a -> b -> a"},
    {"sand:\n  weight: .nan", 2, "\"weight\" must be a number from 0 to 1000000, not \".nan\""},
    {"sand:\n  weight: 1e999", 2, "not \"1e999\""},
    {"sand:\n  weight: 0", 2, "above 0"},
    {"sand:\n  flow: 0,5", 2, "not \"0,5\""},
    {"sand: {flow: 0,5}", 1, "a decimal takes a point"},
    {"sand: {flow:1}", 1, "put a space after the colon"},
    {"sand:\n  health: 2.5", 2, "a whole number"},
    {"sand:\n  porous: maybe", 2, "true or false, not \"maybe\""},
    {"sand:\n  colors: [#ff0000, #00ff00]\n  glow: 1\n", 2, "put it in quotes"},
    {"sand:\n  colors:\n    - #ff0000\n", 3, "a bare # starts a comment"},
    {"sand:\n  colors: '#ff00zz'", 2, "not \"#ff00zz\""},
    {"sand:\n  colors: []", 2, "from 1 to 8 colors"},
    {"a:\n  phase: gas\n  weight: 1.2", 3, "below air's 1.2"},
    {"sand:\n  glow: 0\n  anchored: true", 3, "only a solid"},
    {"air:\n  about: x\n  weight: 2", 3, "air cannot have \"weight\""},
    {"sand:\n  lifetime: {becomes: ash}", 2, "needs \"ticks\""},
    {"fire:\n  lifetime: {ticks: 256}", 2, "at most 255 ticks"},
    {"fire:\n  burns: true", 2, "cannot have \"burns\""},
    {"fire:\n  flame: false\nblue_fire: {flame: false}", 2, "is the only flame"},
    {"wood:\n  burns: {flame: smoke}", 2, "lacks \"flame: true\""},
    {"acid:\n  corrodes:\n    only: [wood, glass]", 3, "cannot corrode \"glass\""},
    {"wood:\n  burns: {leaves: {ash: 0.7, coal: 0.4}}", 2, "more than 1"},
    {"wood:\n  burns: {leaves: {ash: .1, coal: .1, oil: .1, sand: .1}}", 2, "can name 3"},
    {"wood:\n  burns: {leaves: {ash: 0.1, ASH: 0.1}}", 2, "duplicate key \"ASH\""},
    {"sand:\n  reactions:\n  - {becomes: ash}", 3, "needs \"with\""},
    {"sand:\n  reactions:\n  - {with: oil}", 3, "needs \"becomes\" or"},
    {"sand:\n  reactions:\n  - {with: oil, becomes: ash}\n  - {with: oil, becomes: air}", 4,
     "a second reaction with \"oil\""},
    {"water:\n  flow: 1\n  freezes: {at: 100}", 3,
     "\"water\" freezes at 100 °C, which must be below where it boils, at 100 °C"},
    {"water:\n  flow: 1\n  boils: {at: -0.5}", 3, "where it boils, at -0.5 °C"},
    {"water:\n  flow: 1\n  freezes: {at: 5}", 3,
     "\"water\" freezes at 5 °C, but \"ice\" melts into it at 0 °C"},
    {"a:\n  phase: solid\n  melts: {at: 700, becomes: lava}", 3,
     "\"a\" melts at 700 °C into \"lava\", which freezes at 750 °C"},
    {"\nsteam:\n  flow: 1\n  temperature: 130\n  condenses: {at: 120}", 5,
     "\"steam\" condenses at 120 °C, but \"water\" boils into it at 100 °C"},
    {"a:\n  phase: solid\n  melts: {at: 15, becomes: oil}", 3,
     "melts at 15 °C, so it cannot start at a \"temperature\" of 20 °C"},
    {"a:\n  inherits: lava\n  temperature: 30", 3, "freezes at 750 °C, so it cannot start"},
    {"wood:\n  flow: 1\n  temperature: 400", 3, "ignites at 300 °C, so it cannot start"},
    {"a:\n  phase: solid\n  melts: {at: 90, becomes: a}", 3, "melts into itself"},
    {"a:\n  phase: solid\n  melts: {at: 90}", 3, "needs \"becomes\" in \"melts\""},
    {"a:\n  phase: solid\n  melts: {becomes: oil}", 3, "needs \"at\" in \"melts\""},
    {"a:\n  phase: solid\n  melts:\n    at: 90\n    becomes: lavva", 5,
     "unknown material \"lavva\"; did you mean \"lava\"?"},
    {"stone:\n  flow: 1\n  boils: {at: 90, becomes: steam}", 3,
     "is a solid, so it cannot have \"boils\""},
    {"ice:\n  temperature: -300", 2, "from -273 to 3500"},
    {"stone:\n  flow: 1\n  explodes: true", 3, "needs \"burns\""},
    {"stone:\n  flow: 1\n  copies: true", 3, "must be a solid with no \"health\""},
    {"\"a\\e[2J\": {phase: gas}", 1, "\"a?[2J\" must have 1 to 63 bytes"},
};

static void bad_files_are_explained_and_change_nothing(void **state) {
    const int count = ash_materials_count(*state);
    for (size_t i = 0; i < LENGTH(BAD_FILES); i++) {
        const refusal bad = BAD_FILES[i];
        ash_error error = {0};
        if (!ash_materials_add_text(*state, bad.text, strlen(bad.text), "bad.yaml", &error)) {
            fail_msg("this was accepted: %s", bad.text);
        }
        assert_says(&error, "bad.yaml", bad.line, bad.words);
    }
    assert_int_equal(ash_materials_count(*state), count);
    assert_int_equal(world_hash(*state), world_hash(NULL));
}

static void a_missing_file_is_named(void **state) {
    ash_error error;
    assert_int_equal(ash_materials_add_file(*state, "no such.yaml", &error), ASH_ERROR_FILE);
    assert_non_null(strstr(error.message, "\"no such.yaml\""));
}

static void suggestions_are_near_misses_only(void **state) {
    (void)state;
    const char *names[] = {"render", NULL, "run", "materials"};
    assert_string_equal(ash_suggest("REDNER", names, 4), "render");
    assert_string_equal(ash_suggest("rnu", names, 4), "run");
    assert_string_equal(ash_suggest("mat", names, 4), "materials");
    assert_null(ash_suggest("play", names, 4));
    assert_null(ash_suggest("", names, 4));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create_table, destroy_table)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(builtin_materials_are_found_in_any_letter_case),
        TEST(air_is_zero_in_every_plane),
        TEST(builtin_weights_put_things_in_order),
        TEST(equal_weights_share_a_rank),
        TEST(too_many_weights_share_ranks_with_their_nearest),
        TEST(an_override_changes_only_its_keys_and_reaches_heirs),
        TEST(a_parent_may_come_later_and_keeps_its_about),
        TEST(a_whole_definition_takes_nothing_from_a_material_of_its_name),
        TEST(an_heir_of_another_phase_leaves_its_thresholds_behind),
        TEST(reactions_add_up_by_partner_and_are_sorted),
        TEST(outcomes_follow_their_shares),
        TEST(corrosives_eat_what_has_health_within_their_lists),
        TEST(tags_and_life_follow_the_keys),
        TEST(colors_take_three_six_or_eight_digits),
        TEST(a_description_is_cut_like_snprintf),
        TEST(a_full_table_loads_and_one_more_is_refused),
        TEST(the_hash_covers_behavior_and_not_looks),
        TEST(bad_files_are_explained_and_change_nothing),
        TEST(a_missing_file_is_named),
        TEST(suggestions_are_near_misses_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
