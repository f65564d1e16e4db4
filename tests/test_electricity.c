// Current passes at once through whatever conducts and is connected, and stops when the source or
// the path goes. It heats, lights fuel, works devices and hurts characters.
#include "chaos.h"
#include "player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Draws rows of cells, each of which is a letter below.
static void put_map(ash_world *world, int left, int top, const char *map) {
    static const char *const names[128] = {
        ['B'] = "battery",    ['-'] = "wire",    ['+'] = "crossing", ['S'] = "switch",
        ['i'] = "gate_input", ['O'] = "or_gate", ['A'] = "and_gate", ['N'] = "not_gate",
        ['F'] = "flip_flop",  ['C'] = "clock",   ['R'] = "relay",    ['L'] = "lamp"};
    for (int x = left, y = top; *map; map++, x++) {
        if (names[(int)*map]) put(world, names[(int)*map], ash_rect(x, y, 1, 1));
        if (*map == '\n') x = left - 1, y++;
    }
}

static void current_passes_at_once_through_metal_water_and_bodies(void **state) {
    ash_world *world = stage(400, 60, 1);
    put(world, "battery", ash_rect(0, 50, 4, 10));
    put(world, "wire", ash_rect(4, 58, 150, 1));
    put(world, "copper", ash_rect(154, 45, 3, 15));
    put(world, "water", ash_rect(157, 50, 100, 10));
    put(world, "metal", ash_rect(257, 45, 3, 15));
    put(world, "lamp", ash_rect(290, 45, 3, 15));
    assert_true(ash_world_is_live(world, 258, 45));
    assert_false(ash_world_is_live(world, 291, 50));
    const ash_body bar = body_of(world, "iron", ash_rect(250, 30, 50, 4));
    run(world, 120);
    assert_true(ash_world_is_live(world, 291, 50));

    put(world, "wood", ash_rect(80, 58, 1, 1));
    assert_true(ash_world_is_live(world, 79, 58));
    assert_false(ash_world_is_live(world, 291, 50) || ash_world_is_live(world, 200, 55));
    put(world, "gold", ash_rect(80, 58, 1, 1));
    assert_true(ash_world_is_live(world, 291, 50));
    ash_body_destroy(world, bar);
    assert_false(ash_world_is_live(world, 291, 50));
    put(world, "air", ash_rect(0, 50, 4, 10));
    assert_false(ash_world_is_live(world, 4, 58));
    ash_world_destroy(world);
}

static void insulation_and_crossings_keep_circuits_apart(void **state) {
    ash_world *world = stage(100, 30, 1);
    put(world, "water", ash_rect(0, 20, 100, 10));
    put_map(world, 61, 14, "..-..\nB-+-L\n..L..");
    put(world, "wire", ash_line(61, 16, 40, 28, 0));
    assert_true(ash_world_is_live(world, 65, 15) && ash_world_is_live(world, 40, 28));
    assert_false(ash_world_is_live(world, 63, 14) || ash_world_is_live(world, 63, 16));
    assert_false(ash_world_is_live(world, 20, 25));
    ash_world_destroy(world);
}

static void gates_follow_their_truth_tables(void **state) {
    static const struct {
        const char *gate;
        int table; // A bit for each pair of inputs.
    } gates[] = {{"or_gate", 0xE}, {"and_gate", 0x8}, {"not_gate", 0x1}};
    for (int g = 0; g < 3; g++) {
        ash_world *world = stage(100, 30, 1);
        put_map(world, 60, 15, "BS-iO..\nB...O-L\nBS-iO..");
        put(world, gates[g].gate, ash_rect(64, 15, 1, 3));
        for (int inputs = 0; inputs < 4; inputs++) {
            ash_set_switch(world, ash_circle(61, 15, 0), inputs & 1);
            ash_set_switch(world, ash_circle(61, 17, 0), inputs & 2);
            run(world, 1);
            assert_int_equal(ash_world_is_live(world, 66, 16), gates[g].table >> inputs & 1);
        }
        run_until_asleep(world, 5);
        ash_world_destroy(world);
    }
}

static void flip_flops_count_the_pulses_of_a_clock(void **state) {
    ash_world *world = stage(100, 30, 1);
    put_map(world, 58, 5, "C-iF-iF-iF");
    run(world, 10);
    for (int pulses = 0; pulses < 10; pulses++, run(world, 60))
        for (int bit = 0; bit < 3; bit++)
            assert_int_equal(ash_world_is_live(world, 61 + 3 * bit, 5), pulses >> bit & 1);
    ash_world_destroy(world);
}

static void sensors_close_while_they_sense(void **state) {
    static const char *const pairs[][2] = {
        {"pressure_plate", "sand"}, {"liquid_sensor", "oil"}, {"heat_sensor", "heater"}};
    for (int i = 0; i < 3; i++) {
        ash_world *world = stage(10, 20, 1);
        put(world, pairs[i][0], ash_rect(0, 17, 10, 1));
        put(world, "battery", ash_rect(0, 18, 10, 1));
        run(world, 30);
        assert_false(ash_world_is_live(world, 5, 17));
        put(world, pairs[i][1], ash_rect(0, 15, 10, 2));
        run(world, 30);
        assert_true(ash_world_is_live(world, 5, 17));
        put(world, "air", ash_rect(0, 0, 10, 17));
        ash_set_temperature(world, ash_rect(0, 0, 10, 20), 20);
        run(world, 3);
        assert_false(ash_world_circuit_at(world, 5, 17).closed);
        ash_world_destroy(world);
    }
}

// A device on the floor, with a switch at (1, 59) between it and a battery.
static ash_world *bench_with(const char *device, const char *load) {
    ash_world *world = stage(40, 60, 1);
    put_map(world, 0, 59, "BS--------");
    put(world, device, ash_rect(10, 57, 10, 3));
    put(world, load, ash_rect(10, 53, 10, 4));
    return world;
}

static void current_heats_and_lights_fuel(void **state) {
    static const char *const cases[][3] = {
        {"heating_coil", "wood", "fire"}, {"heating_coil", "ice", "steam"},
        {"cooling_coil", "water", "ice"}, {"spark_gap", "oil", "fire"},
        {"detonator", "air", "fire"},     {"fuse_wire", "air", "smoke"},
        {"sprinkler", "air", "water"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_world *world = bench_with(cases[i][0], cases[i][1]);
        run(world, 60);
        assert_int_equal(count(world, cases[i][2]), 0);
        ash_flip(world, ash_circle(1, 59, 0));
        while (!count(world, cases[i][2])) {
            if (ash_world_tick(world) > 600) fail_msg("%s makes no %s", cases[i][0], cases[i][2]);
            run(world, 1);
        }
        ash_world_destroy(world);
    }
}

static void live_wire_and_metal_light_or_melt_what_they_touch(void **state) {
    static const struct {
        const char *conductor, *load;
        bool goes;
    } cases[] = {{"wire", "gunpowder", true}, {"wire", "oil", true},    {"wire", "ice", true},
                 {"wire", "wood", false},     {"metal", "wood", true},  {"copper", "coal", true},
                 {"metal", "stone", false},   {"metal", "lead", false}, {"metal", "wine", false}};
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const char *load = cases[i / 2].load;
        const bool load_comes_late = i % 2;
        ash_world *world = bench_with(cases[i / 2].conductor, load_comes_late ? "air" : load);
        if (load_comes_late) ash_flip(world, ash_circle(1, 59, 0));
        run(world, 30);
        if (load_comes_late) put(world, load, ash_rect(10, 53, 10, 4));
        assert_int_equal(count(world, load), 40);
        if (!load_comes_late) ash_flip(world, ash_circle(1, 59, 0));
        run(world, 600);
        if ((count(world, load) < 40) != cases[i / 2].goes)
            fail_msg("%s leaves %d of %s", cases[i / 2].conductor, count(world, load), load);
        if (!cases[i / 2].goes) run_until_asleep(world, 2000);
        ash_world_destroy(world);
    }
}

static void a_spark_carries_current_over_a_gap(void **state) {
    ash_world *world = bench_with("spark_gap", "air");
    put(world, "copper", ash_rect(25, 50, 2, 10));
    ash_flip(world, ash_circle(1, 59, 0));
    run(world, 8);
    for (int i = 0; i < 12; i++, run(world, 1)) assert_true(ash_world_is_live(world, 25, 50));
    ash_flip(world, ash_circle(1, 59, 0));
    assert_false(ash_world_is_live(world, 25, 50));
    ash_world_destroy(world);
}

static void a_pump_lifts_liquid_and_loses_none(void **state) {
    ash_world *world = stage(20, 60, 1);
    put(world, "wall", ash_rect(0, 40, 20, 2));
    put(world, "water", ash_rect(0, 42, 20, 18));
    put(world, "wall", ash_rect(6, 40, 8, 16));
    put(world, "water", ash_rect(8, 42, 4, 14));
    put(world, "pump", ash_rect(8, 40, 4, 2));
    const int water = count(world, "water");
    run(world, 30);
    assert_int_equal(count_in(world, "water", 0, 0, 20, 40), 0);
    put(world, "battery", ash_rect(7, 40, 1, 1));
    run(world, 120);
    assert_between(count_in(world, "water", 0, 0, 20, 40), 4, water);
    assert_int_equal(count(world, "water"), water);
    ash_world_destroy(world);
}

static void live_water_hurts_a_character(void **state) {
    ash_world *world = stage(100, 40, 1);
    put(world, "water", ash_rect(0, 35, 100, 5));
    const ash_character_def def = ash_default_character_def(80, 40);
    ash_character_create(world, &def, NULL);
    run(world, 20);
    assert_true(step_for(world, ASH_EVENT_CHARACTER_HURT, NULL) == 0);
    put(world, "battery", ash_rect(0, 35, 2, 5));
    double lost = 0;
    ash_event last = {0};
    for (int i = 0; i < 60; i++) lost += step_for(world, ASH_EVENT_CHARACTER_HURT, &last);
    assert_between(lost, 20, 31);
    assert_int_equal(last.cause, ASH_CAUSE_SHOCK);
    put(world, "stone", ash_rect(0, 35, 2, 5));
    assert_true(step_for(world, ASH_EVENT_CHARACTER_HURT, NULL) == 0);
    ash_world_destroy(world);
}

static void current_runs_a_motor(void **state) {
    ash_world *world = stage(60, 60, 1);
    put_map(world, 28, 59, "BS-");
    const ash_body wheel = body_of(world, "wood", ash_circle(30, 30, 8));
    ash_joint_def def = {.kind = ASH_JOINT_HINGE, .body = wheel, .x = 30.5f, .y = 30.5f};
    def.traits = (ash_joint_traits){.motor = 0.05f, .has_terminal = true, .terminal_y = 29};
    assert_int_equal(ash_joint_create(world, &def, NULL), 0);
    def.traits.has_motor = true;
    assert_int_not_equal(ash_joint_create(world, &def, NULL), 0);
    for (int i = 0; i < 4; i++) {
        run(world, 100);
        assert_between(fabsf(ash_body_get(world, wheel).spin) - i % 2 * 0.05, -0.002, 0.002);
        ash_flip(world, ash_circle(29, 59, 0));
    }
    ash_world_destroy(world);
}

static void lightning_prefers_a_rod_and_lights_a_tree(void **state) {
    for (int seed = 0; seed < 8; seed++) {
        const bool has_rod = seed % 2;
        ash_world *world = stage(120, 120, seed);
        put(world, "wood", ash_rect(58, 70, 5, 50));
        if (has_rod) put(world, "copper", ash_rect(80, 60, 1, 60));
        assert_int_equal(ash_lightning(world, ash_circle(60, 0, 0)), ASH_OK);
        ash_event strike = {0};
        step_for(world, ASH_EVENT_LIGHTNING, &strike);
        assert_between(strike.x, has_rod ? 80 : 58, has_rod ? 81 : 63);
        assert_int_equal(ash_world_is_live(world, 80, 119), has_rod);
        assert_int_equal(count_burning(world) > 0, !has_rod);
        run(world, 20);
        assert_false(ash_world_is_live(world, 80, 119));
        ash_world_destroy(world);
    }
}

static int shown_digit(ash_world *world) {
    static const int places[7][2] = {{236, 15}, {250, 28}, {250, 56}, {236, 69},
                                     {222, 56}, {222, 28}, {236, 42}};
    static const int digits[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
    int lit = 0;
    for (int i = 0; i < 7; i++) lit |= ash_world_is_live(world, places[i][0], places[i][1]) << i;
    for (int digit = 0; digit < 10; digit++)
        if (lit == digits[digit]) return digit;
    return -1;
}

static void a_rod_does_not_light_the_roof_that_it_stands_on(void **state) {
    ash_world *world =
        world_of_scene("{size: [60, 90], draw: [{material: wood, rect: [0, 80, 60, 10]},"
                       "{material: metal, rect: [29, 30, 3, 50]}, {lightning: true, rect: [30, 0, "
                       "1, 1], every: 20}]}");
    run(world, 200);
    assert_int_equal(count(world, "wood"), 600);
    assert_int_equal(count_burning(world), 0);
    ash_world_destroy(world);
}

static void the_built_in_machine_counts_to_ten(void **state) {
    ash_scene *scene = ash_scene_load_builtin("machine", NULL, NULL);
    const ash_world_def def = ash_scene_world_def(scene);
    ash_world *world = ash_scene_start(scene, &def, NULL);
    for (int counted = 0; counted < 10; counted += shown_digit(world) != counted) {
        run(world, 1);
        assert_true(shown_digit(world) == counted || shown_digit(world) == (counted + 1) % 10);
        assert_true(ash_world_tick(world) < 3000);
    }
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

static void scribble(ash_world *world, uint64_t *random) {
    static const char *const names[] = {
        "battery", "wire",      "wire",     "wire",  "crossing", "switch",         "gate_input",
        "or_gate", "not_gate",  "and_gate", "clock", "relay",    "flip_flop",      "gate_input",
        "water",   "spark_gap", "pump",     "air",   "sand",     "pressure_plate", "liquid_sensor"};
    const int x = random_below(random, 140), y = random_below(random, 50);
    const int length = random_below(random, 30), across = random_below(random, 2);
    const ash_shape line = ash_line(x, y, x + across * length, y + !across * length, 0);
    put(world, names[random_below(random, sizeof names / sizeof *names)], line);
    if (!random_below(random, 4)) ash_flip(world, line);
}

static void play(ash_world *world, uint64_t random, int ticks) {
    while (ticks-- > 0) {
        if (!random_below(&random, 5)) scribble(world, &random);
        if (!random_below(&random, 20))
            ash_limit_simulation(world, (ash_region){random_below(&random, 128), 0,
                                                     40 * random_below(&random, 3), 50});
        run(world, 1);
    }
}

// A loaded world works out afresh what the other has kept up to date.
static void circuits_survive_saves_and_rollback(void **state) {
    for (int seed = 0; seed < trial_count(8); seed++) {
        ash_world *world = stage(140, 50, seed);
        uint64_t random = seed + 1;
        for (int i = 0; i < 120; i++) scribble(world, &random);
        play(world, seed + 100, 40);
        ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
        ash_buffer save;
        assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
        ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
        play(world, seed + 200, 30);
        assert_int_equal(ash_world_restore(world, snapshot, NULL), ASH_OK);
        for (int round = 0; round < 4; round++) {
            assert_same_world(world, loaded);
            play(world, seed + 300 + round, 20);
            play(loaded, seed + 300 + round, 20);
        }
        assert_same_world(world, loaded);
        ash_buffer_free(&save);
        ash_snapshot_destroy(snapshot);
        ash_world_destroy(loaded);
        ash_world_destroy(world);
    }
}

static void a_circuit_keeps_its_state_while_the_live_area_moves(void **state) {
    ash_world_def def = stage_def(256, 256, 1);
    def.endless = true;
    ash_world *world = stage_from(&def);
    put_map(world, -5000, -700, "BS-iF-L");
    put(world, "switch", ash_rect(-4999, -720, 1, 20)); // It spans two pages.
    assert_int_equal(ash_flip(world, ash_rect(0, 0, 5000, 5000)), ASH_ERROR_LIMIT);
    for (int i = 0; i < 8; i++) {
        ash_flip(world, ash_circle(-4999, -700, 0));
        for (int x = -5060; x <= -4940; x += 60) {
            assert_int_equal(ash_set_focus(world, (float)x, -700, NULL), ASH_OK);
            run(world, 2);
            assert_int_equal(ash_world_is_live(world, -4999, -720), i % 2 == 0);
            assert_int_equal(ash_world_is_live(world, -4994, -700), (i + 1) / 2 % 2);
        }
        ash_set_focus(world, 9000, 0, NULL);
        run(world, 2);
    }
    ash_world_destroy(world);
}

static void switches_and_devices_wait_outside_a_limit(void **state) {
    ash_world *world = stage(256, 64, 1);
    put_map(world, 200, 10, "BiO-L");
    put(world, "sprinkler", ash_rect(199, 10, 1, 1));
    ash_limit_simulation(world, (ash_region){0, 0, 64, 64});
    run(world, 60);
    assert_false(ash_world_is_live(world, 204, 10) || count(world, "water"));
    ash_limit_simulation(world, (ash_region){0});
    run(world, 60);
    assert_true(ash_world_is_live(world, 204, 10) && count(world, "water"));
    ash_world_destroy(world);
}

static void a_lamp_shines_as_soon_as_it_is_live(void **state) {
    ash_world *world = bench_with("lamp", "air");
    const ash_view view = ash_default_view(world);
    static uint8_t off[60][40][4], on[60][40][4];
    ash_world_paint(world, &view, off, sizeof *off);
    ash_flip(world, ash_circle(1, 59, 0));
    ash_world_paint(world, &view, on, sizeof *on);
    assert_true(on[58][15][0] > off[58][15][0] + 100 && on[54][15][0] > off[54][15][0] + 10);
    ash_world_destroy(world);
}

static void keys_that_make_no_sense_are_errors_with_their_line(void **state) {
    static const char *const cases[][2] = {
        {"a:\n  phase: solid\n  switches: true", "needs \"electric\""},
        {"a:\n  inherits: water\n  switches: true", "must be a solid"},
        {"a:\n  inherits: wire\n  powered: {ignites: true}", "needs \"burns\""},
        {"a:\n  inherits: wire\n  powered: {emits: stone}", "can emit only"},
        {"a:\n  inherits: wire\n  switches: {by: tuch}", "touch"}};
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_error error;
        assert_true(
            ash_materials_add_text(materials, cases[i][0], strlen(cases[i][0]), "m.yaml", &error));
        if (!strstr(error.message, "m.yaml:3") || !strstr(error.message, cases[i][1]))
            fail_msg("%s", error.message);
    }
    ash_materials_destroy(materials);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(current_passes_at_once_through_metal_water_and_bodies),
        cmocka_unit_test(insulation_and_crossings_keep_circuits_apart),
        cmocka_unit_test(gates_follow_their_truth_tables),
        cmocka_unit_test(flip_flops_count_the_pulses_of_a_clock),
        cmocka_unit_test(sensors_close_while_they_sense),
        cmocka_unit_test(current_heats_and_lights_fuel),
        cmocka_unit_test(live_wire_and_metal_light_or_melt_what_they_touch),
        cmocka_unit_test(a_spark_carries_current_over_a_gap),
        cmocka_unit_test(a_pump_lifts_liquid_and_loses_none),
        cmocka_unit_test(live_water_hurts_a_character),
        cmocka_unit_test(current_runs_a_motor),
        cmocka_unit_test(lightning_prefers_a_rod_and_lights_a_tree),
        cmocka_unit_test(a_rod_does_not_light_the_roof_that_it_stands_on),
        cmocka_unit_test(the_built_in_machine_counts_to_ten),
        cmocka_unit_test(circuits_survive_saves_and_rollback),
        cmocka_unit_test(a_circuit_keeps_its_state_while_the_live_area_moves),
        cmocka_unit_test(switches_and_devices_wait_outside_a_limit),
        cmocka_unit_test(a_lamp_shines_as_soon_as_it_is_live),
        cmocka_unit_test(keys_that_make_no_sense_are_errors_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
