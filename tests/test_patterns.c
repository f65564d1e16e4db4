// Rules as data: what they match, what they do, when they sleep, and what is refused.
#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 135, HEIGHT = 37 }; // Three chunks each way, the last of them in part.

static void next_generation(bool cells[HEIGHT][WIDTH]) {
    bool next[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int around = -cells[y][x];
            for (int v = y - 1; v <= y + 1; v++)
                for (int u = x - 1; u <= x + 1; u++)
                    around += u >= 0 && u < WIDTH && v >= 0 && v < HEIGHT && cells[v][u];
            next[y][x] = around == 3 || (around == 2 && cells[y][x]);
        }
    }
    memcpy(cells, next, sizeof next);
}

static void check_life(ash_world *world, const char *name, uint64_t random) {
    const ash_material life = ash_material_named(world, name);
    bool cells[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if ((cells[i / WIDTH][i % WIDTH] = random_below(&random, 2)))
            ash_draw(world, ash_rect(i % WIDTH, i / WIDTH, 1, 1), life);
    for (int tick = 0; tick < 40; tick++) {
        run(world, 1);
        next_generation(cells);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(ash_world_cell(world, i % WIDTH, i / WIDTH).material,
                             cells[i / WIDTH][i % WIDTH] ? life : ASH_AIR);
    }
    ash_world_destroy(world);
}

static void life_is_exact(void **state) {
    for (int trial = 0; trial < 3; trial++) {
        ash_world_def def = stage_def(WIDTH, HEIGHT, (uint64_t)trial);
        def.collapse = trial == 1;
        def.edges = trial == 2 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
        check_life(stage_from(&def), "life", (uint64_t)trial + 1);
    }
}

static void an_heir_follows_the_rules_as_itself_at_any_index(void **state) {
    static char text[200 * 24];
    int length = 0;
    for (int i = 0; i < 170; i++) length += sprintf(text + length, "m%d: {phase: solid}\n", i);
    sprintf(text + length, "heir: {inherits: life}");
    check_life(stage_with(text, WIDTH, HEIGHT, 1), "heir", 5);
}

static void a_glider_crosses_sleeping_chunks_and_a_block_sleeps(void **state) {
    ash_world *world = stage(200, 200, 1);
    static const int glider[][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int i = 0; i < 5; i++) put(world, "life", ash_rect(glider[i][0], glider[i][1], 1, 1));
    run(world, 4 * 150);
    for (int i = 0; i < 5; i++)
        assert_true(is(world, glider[i][0] + 150, glider[i][1] + 150, "life"));
    run_until_asleep(world, 300); // It ends as a block in the corner.
    assert_int_equal(count(world, "life"), 4);
    ash_world_destroy(world);
}

// A world with the solid "x", which has these rules.
static ash_world *with_rules(const char *rules, int width, int height) {
    char text[600];
    snprintf(text, sizeof text, "x: {phase: solid, rules: [%s]}", rules);
    return stage_with(text, width, height, 1);
}

static void conditions_take_lists_tags_and_negations(void **state) {
    static const struct {
        const char *condition, *matches, *does_not;
    } cases[] = {{"iron", "iron", "gold"},           {"[iron, gold]", "gold", "lead"},
                 {"any metal", "lead", "stone"},     {"not iron", "air", "iron"},
                 {"not any metal", "wood", "lead"},  {"[any metal, not gold]", "iron", "gold"},
                 {"[not air, {not: x}]", "ice", "x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char rule[100];
        snprintf(rule, sizeof rule, "{if: {below: %s}, then: brick}", cases[i].condition);
        ash_world *world = with_rules(rule, 2, 2);
        put(world, "x", ash_rect(0, 0, 2, 1));
        put(world, cases[i].matches, ash_rect(0, 1, 1, 1));
        put(world, cases[i].does_not, ash_rect(1, 1, 1, 1));
        run(world, 1);
        assert_true(is(world, 0, 0, "brick") && is(world, 1, 0, "x"));
        ash_world_destroy(world);
    }
}

static void a_counter_passes_to_what_a_rule_makes_and_ends_the_growth(void **state) {
    ash_world *world =
        with_rules("{if: {right: air, counter: 0-99}, then: {right: x, add: 1}}", 200, 1);
    put(world, "x", ash_rect(0, 0, 1, 1));
    run_until_asleep(world, 110);
    assert_int_equal(count(world, "x"), 101);
    ash_world_destroy(world);
}

static void a_chance_is_for_each_tick_and_the_first_rule_wins(void **state) {
    ash_world *world = with_rules("{then: brick, chance: 0.25}, {then: glass, every: 2}", 100, 100);
    put(world, "x", ash_rect(0, 0, 100, 100));
    run(world, 1);
    assert_between(count(world, "brick"), 2350, 2650);
    assert_int_equal(count(world, "brick") + count(world, "glass"), 10000);
    put(world, "x", ash_rect(0, 0, 100, 100));
    run(world, 1);
    assert_int_equal(count(world, "glass"), 0);
    ash_world_destroy(world);
}

static void a_rule_that_waits_keeps_its_chunk_awake(void **state) {
    ash_world *world = with_rules("{then: brick, every: 50}", 9, 9);
    run(world, 1);
    put(world, "x", ash_rect(4, 4, 1, 1));
    run(world, 49);
    assert_true(is(world, 4, 4, "x"));
    run(world, 1);
    assert_true(is(world, 4, 4, "brick"));
    ash_world_destroy(world);
}

static void mirroring_picks_evenly_among_the_orientations(void **state) {
    static const struct {
        const char *mirror;
        double left, right, above;
    } cases[] = {{"false", 0, 1, 0},
                 {"true", 0.5, 0.5, 0},
                 {"facing", 0.5, 0.5, 0},
                 {"all", 0.25, 0.25, 0.25}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char rule[100];
        snprintf(rule, sizeof rule, "{then: {right: brick}, mirror: %s}", cases[i].mirror);
        ash_world *world = with_rules(rule, 99, 99);
        double left = 0, right = 0, above = 0;
        for (int k = 0; k < 33 * 33; k++)
            put(world, "x", ash_rect(k % 33 * 3 + 1, k / 33 * 3 + 1, 1, 1));
        run(world, 1);
        for (int k = 0; k < 33; k++) {
            left += count_in(world, "brick", 3 * k, 0, 1, 99) / 1089.0;
            right += count_in(world, "brick", 3 * k + 2, 0, 1, 99) / 1089.0;
            above += count_in(world, "brick", 0, 3 * k, 99, 1) / 1089.0;
        }
        assert_between(left - cases[i].left, -0.05, 0.05);
        assert_between(right - cases[i].right, -0.05, 0.05);
        assert_between(above - cases[i].above, -0.05, 0.05);
        ash_world_destroy(world);
    }
}

static void a_walker_keeps_its_heading_until_it_turns_at_a_closed_edge(void **state) {
    ash_world *world = with_rules("{if: {right: air}, then: {swap: right}, mirror: facing},"
                                  "{if: {right: any solid}, then: {turn: true}, mirror: facing}",
                                  100, 1);
    put(world, "x", ash_rect(30, 0, 1, 1));
    run(world, 100);
    assert_true(is(world, 69, 0, "x"));
    run(world, 100);
    assert_true(is(world, 30, 0, "x"));
    ash_world_destroy(world);
}

static ash_world *crowd(bool sleep) {
    ash_world_def def = stage_def(WIDTH, 70, 3);
    def.sleep = sleep;
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "bee", ash_rect(50, 10, 30, 30));
    put(world, "firefly", ash_rect(120, 0, 15, 20));
    return world;
}

static void swaps_keep_matter_and_sleep_changes_nothing(void **state) {
    ash_world *world = crowd(true), *sleepless = crowd(false);
    run(world, 300);
    run(sleepless, 300);
    assert_int_equal(count(world, "bee"), 900);
    assert_int_equal(count(world, "firefly"), 300);
    assert_true(count_in(world, "bee", 50, 10, 30, 30) < 600);
    for (int i = 0; i < WIDTH * 70; i++)
        assert_int_equal(ash_world_cell(world, i % WIDTH, i / WIDTH).material,
                         ash_world_cell(sleepless, i % WIDTH, i / WIDTH).material);
    ash_world_destroy(world);
    ash_world_destroy(sleepless);
}

static void nothing_crosses_the_limit_of_the_simulation(void **state) {
    ash_world *world = stage(192, 192, 1);
    put(world, "bee", ash_rect(64, 64, 64, 20));
    assert_int_equal(ash_limit_simulation(world, (ash_region){64, 64, 64, 64}), ASH_OK);
    run(world, 300);
    assert_int_equal(count_in(world, "bee", 64, 64, 64, 64), 64 * 20);
    ash_world_destroy(world);
}

static void a_rule_never_changes_a_body(void **state) {
    ash_world *world = with_rules("{if: {above: wood}, then: {above: air}}", 20, 20);
    put(world, "x", ash_rect(0, 19, 20, 1));
    put(world, "wood", ash_rect(0, 18, 2, 1));
    body_of(world, "wood", ash_rect(8, 14, 5, 5));
    run_until_asleep(world, 200);
    assert_int_equal(count(world, "wood"), 25);
    ash_world_destroy(world);
}

static void terrain_that_a_rule_cuts_loose_falls(void **state) {
    ash_world_def def = stage_def(30, 60, 1);
    def.collapse = true;
    ash_world *world = stage_from(&def);
    put(world, "wood", ash_rect(14, 0, 2, 6));
    put(world, "metal", ash_rect(10, 6, 10, 6));
    put(world, "blight", ash_rect(13, 0, 1, 1));
    run(world, 500);
    assert_true(extent_of(world, "metal").top > 40);
    ash_world_destroy(world);
}

static void rules_start_in_whatever_way_their_material_is_made(void **state) {
    static const char *const makers[] = {
        "lifetime: {ticks: 8, becomes: x}", "reactions: {with: air, becomes: x}",
        "melts: {at: 50, becomes: x}", "burns: {ignites: 50, lasts: 8, leaves: x}"};
    for (size_t i = 0; i < sizeof makers / sizeof *makers; i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "x: {phase: solid, rules: {then: brick}}\nmaker: {phase: solid, %s}", makers[i]);
        ash_world *world = stage_with(text, 5, 5, 1);
        put(world, "maker", ash_rect(2, 2, 1, 1));
        ash_set_temperature(world, ash_rect(2, 2, 1, 1), 900);
        run(world, 300);
        assert_true(is(world, 2, 2, "brick"));
        ash_world_destroy(world);
    }
}

static void rules_and_counters_travel_in_saves_and_pastes(void **state) {
    ash_world *world =
        with_rules("{if: {right: [air, not any metal], counter: 0-59, neighbors: {of: [x, iron], "
                   "count: [0-1, 5]}},"
                   " then: {right: x, above: {brick: 0.3}, add: 1}, chance: 0.7, report: true}",
                   100, 6);
    put(world, "x", ash_rect(0, 1, 1, 1));
    run(world, 30);
    ash_stored_cell cells[100];
    ash_world_copy(world, (ash_region){0, 1, 100, 1}, cells);
    assert_int_equal(ash_paste(world, (ash_region){0, 4, 100, 1}, cells), ASH_OK);
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    assert_non_null(loaded);
    run(world, 150);
    run(loaded, 150);
    assert_int_equal(count(loaded, "x"), 2 * 61);
    assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

static void growth_goes_on_where_it_stopped_when_an_endless_world_comes_back(void **state) {
    ash_world_def def = stage_def(128, 128, 1);
    def.endless = true;
    ash_world *world = stage_from(&def);
    put(world, "sand", ash_rect(60, 100, 9, 1));
    put(world, "wall", ash_rect(50, 101, 30, 1));
    put(world, "cactus", ash_rect(64, 99, 1, 1));
    while (top_of(world, "cactus", 64) > 93 && ash_world_tick(world) < 2000) run(world, 1);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ash_set_focus(world, i ? 64 : 90000, 64, NULL), ASH_OK);
        run(world, 1500);
    }
    assert_int_equal(top_of(world, "cactus", 64), 99 - 14);
    ash_world_destroy(world);
}

static void a_rule_is_reported_by_patch(void **state) {
    ash_world *world = with_rules("{if: {below: iron}, then: {below: gold}, report: true}", 100, 2);
    put(world, "x", ash_rect(0, 0, 100, 1));
    put(world, "iron", ash_rect(0, 1, 100, 1));
    run(world, 1);
    ash_happening seen[3];
    assert_int_equal(ash_world_happenings(world, seen, 3), 2);
    assert_true(seen[0].kind == ASH_REACTED && seen[0].cells == 64 && seen[1].cells == 36);
    assert_int_equal(seen[1].material, ash_material_named(world, "x"));
    assert_int_equal(seen[1].other, ash_material_named(world, "iron"));
    ash_world_destroy(world);
}

static void a_rule_that_makes_no_sense_is_refused_at_its_line(void **state) {
    static const char *const cases[][2] = {
        {"{if: {below: air}}", "needs \"then\""},
        {"{if: {below: air}, then: {below: air}}", "changes nothing"},
        {"{then: x}", "changes nothing"},
        {"{if: {belw: air}, then: air}", "did you mean \"below\""},
        {"{if: {below: watr}, then: air}", "did you mean \"water\""},
        {"{if: {below: any metl}, then: air}", "did you mean \"metal\""},
        {"{if: {below: [air, not air]}, then: air}", "names \"air\" twice"},
        {"{if: {below: []}, then: air}", "from 1 to 8"},
        {"{if: {counter: 9-3}, then: air}", "a range such as"},
        {"{if: {counter: 256}, then: air}", "from 0 to 255"},
        {"{if: {neighbors: {of: x, count: 9}}, then: air}", "from 0 to 8"},
        {"{if: {neighbors: {of: x}}, then: air}", "needs \"of\" and \"count\""},
        {"{if: {left: x, neighbors: {of: x, count: 0}}, then: air}", "never matches"},
        {"{then: any metal}", "one material"},
        {"{then: {self: {air: 0}}}", "no share above 0"},
        {"{then: {swap: self}}", "two different cells"},
        {"{then: {swap: [left, right, above]}}", "two different cells"},
        {"{then: air, chance: 0}", "at least 0.00001"},
        {"{then: air, chance: 30}", "from 0 to 1"},
        {"{then: air, mirror: upwards}", "facing"},
        {"air", "must be a mapping"},
    };
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[200];
        ash_error error = {0};
        snprintf(text, sizeof text, "x:\n  phase: solid\n  rules:\n    - {then: air}\n    - %s\n",
                 cases[i][0]);
        assert_int_not_equal(ash_materials_add_text(materials, text, strlen(text), "m", &error),
                             ASH_OK);
        if (!strstr(error.message, "m:5:") || !strstr(error.message, cases[i][1]))
            fail_msg("%s gives: %s", cases[i][0], error.message);
    }
    ash_materials_destroy(materials);
}

// There are enough matches to fill each thread's list several times.
static uint64_t hash_of_a_swarm(int threads) {
    ash_world_def def = stage_def(700, 500, 1);
    def.threads = threads;
    ash_world *world = stage_from(&def);
    static const char *const kinds[] = {"life", "bee"};
    for (int i = 0; i < 2; i++) {
        ash_command draw = ash_default_command(ASH_COMMAND_DRAW, ash_rect(0, 0, 700, 500));
        draw.material = ash_material_named(world, kinds[i]);
        draw.density = i ? 0.05f : 0.35f;
        assert_int_equal(ash_world_apply(world, &draw, NULL), ASH_OK);
    }
    run(world, 10);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static void rules_act_alike_on_any_number_of_threads(void **state) {
    const uint64_t alone = hash_of_a_swarm(1);
    assert_int_equal(hash_of_a_swarm(2), alone);
    assert_int_equal(hash_of_a_swarm(7), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(life_is_exact),
        cmocka_unit_test(an_heir_follows_the_rules_as_itself_at_any_index),
        cmocka_unit_test(a_glider_crosses_sleeping_chunks_and_a_block_sleeps),
        cmocka_unit_test(conditions_take_lists_tags_and_negations),
        cmocka_unit_test(a_counter_passes_to_what_a_rule_makes_and_ends_the_growth),
        cmocka_unit_test(a_chance_is_for_each_tick_and_the_first_rule_wins),
        cmocka_unit_test(a_rule_that_waits_keeps_its_chunk_awake),
        cmocka_unit_test(mirroring_picks_evenly_among_the_orientations),
        cmocka_unit_test(a_walker_keeps_its_heading_until_it_turns_at_a_closed_edge),
        cmocka_unit_test(swaps_keep_matter_and_sleep_changes_nothing),
        cmocka_unit_test(nothing_crosses_the_limit_of_the_simulation),
        cmocka_unit_test(a_rule_never_changes_a_body),
        cmocka_unit_test(terrain_that_a_rule_cuts_loose_falls),
        cmocka_unit_test(rules_start_in_whatever_way_their_material_is_made),
        cmocka_unit_test(rules_and_counters_travel_in_saves_and_pastes),
        cmocka_unit_test(growth_goes_on_where_it_stopped_when_an_endless_world_comes_back),
        cmocka_unit_test(a_rule_is_reported_by_patch),
        cmocka_unit_test(a_rule_that_makes_no_sense_is_refused_at_its_line),
        cmocka_unit_test(rules_act_alike_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
