// A change of state and its reverse give back the same heat and the same material.
#include "stage.h"

#include <string.h>

// The world is flat, so that phases that lie on each other soon come to one temperature.
enum { WIDTH = 400, HEIGHT = 2, CELLS = WIDTH * HEIGHT };

static ash_shape everywhere(void) {
    return ash_rect(0, 0, WIDTH, HEIGHT);
}

static ash_world *filled(const char *materials, const char *name, float celsius, uint64_t seed) {
    ash_world *world = stage_with(materials, WIDTH, HEIGHT, seed);
    put(world, name, everywhere());
    assert_int_equal(ash_set_temperature(world, everywhere(), celsius), ASH_OK);
    assert_int_equal(count(world, name), CELLS);
    return world;
}

static double mean_temperature(const ash_world *world) {
    float celsius[CELLS];
    double sum = 0;
    ash_world_read_temperatures(world, 0, 0, WIDTH, HEIGHT, celsius);
    for (int i = 0; i < CELLS; i++) sum += celsius[i];
    return sum / CELLS;
}

static void heat_slowly(ash_world *world, float degrees) {
    enum { STEPS = 100 };
    for (int i = 0; i < STEPS; i++) {
        assert_int_equal(ash_heat(world, everywhere(), degrees / STEPS), ASH_OK);
        run(world, 6);
    }
}

typedef struct round_trip {
    const char *from, *to;
    float celsius, degrees;
} round_trip;

// The heat adds up over many cells, so a few may still be hot or cold enough to be in another
// state.
static void check_round_trip(const char *materials, round_trip trip, uint64_t seed) {
    ash_world *world = filled(materials, trip.from, trip.celsius, seed);
    heat_slowly(world, trip.degrees);
    const int changed = count(world, trip.to);
    heat_slowly(world, -trip.degrees);
    run(world, 300);
    const double error = mean_temperature(world) - trip.celsius;
    const double allowed = (trip.degrees < 0 ? -trip.degrees : trip.degrees) / 40;
    if (changed < CELLS * 0.95 || count(world, trip.from) < CELLS * 0.95 || error < -allowed ||
        error > allowed)
        fail_msg("%d cells of %s became %s, and %d came back, %g degrees off", changed, trip.from,
                 trip.to, count(world, trip.from), error);
    ash_world_destroy(world);
}

static void built_in_materials_come_back_with_their_heat(void **state) {
    static const round_trip trips[] = {
        {"water", "ice", 30, -175},
        {"water", "steam", 50, 475},
        {"brine", "frozen_brine", 30, -200},
        {"wine", "frozen_wine", 30, -175},
        {"alcohol", "fumes", 30, 400},
        {"wax", "molten_wax", 30, 125},
        {"stone", "lava", 500, 1100},
        {"glass", "molten_glass", 800, 900},
        {"metal", "molten_metal", 1200, 700},
        {"iron", "molten_iron", 1200, 700},
        {"copper", "molten_copper", 900, 500},
        {"lead", "molten_lead", 250, 200},
        {"gold", "molten_gold", 900, 350},
    };
    for (size_t i = 0; i < sizeof trips / sizeof *trips; i++) check_round_trip("", trips[i], i);
}

static void a_users_materials_do_too_whatever_latent_heats_they_give(void **state) {
    static const char *const materials =
        "tar: {phase: liquid, freezes: {at: -10, becomes: pitch, latent: 20},\n"
        "      boils: {at: 200, becomes: reek}}\n"
        "pitch: {phase: solid, temperature: -20, melts: {at: 0, becomes: tar, latent: 140}}\n"
        "reek: {phase: gas, temperature: 210, lifetime: {ticks: 1500, becomes: tar},\n"
        "       condenses: {at: 190, becomes: tar, latent: 250}}\n"
        "water: {freezes: {latent: 10}}";
    check_round_trip(materials, (round_trip){"tar", "pitch", 40, -200}, 1);
    check_round_trip(materials, (round_trip){"tar", "reek", 150, 400}, 2);
    check_round_trip(materials, (round_trip){"water", "ice", 40, -150}, 3);
}

static void a_material_that_only_inherits_comes_back_as_itself(void **state) {
    static const char *const materials = "slime: {inherits: water}\n"
                                         "goo: {inherits: slime, freezes: {latent: 50}}\n"
                                         "marble: {inherits: stone}\n"
                                         "berg: {inherits: ice}";
    check_round_trip(materials, (round_trip){"slime", "frozen_slime", 30, -175}, 1);
    check_round_trip(materials, (round_trip){"slime", "slime_vapor", 50, 475}, 2);
    check_round_trip(materials, (round_trip){"goo", "frozen_goo", 30, -125}, 3);
    check_round_trip(materials, (round_trip){"marble", "molten_marble", 500, 1100}, 4);
    check_round_trip(materials, (round_trip){"berg", "berg_vapor", -30, 700}, 5);
}

static void a_form_survives_a_save_and_avoids_names_that_are_taken_or_too_long(void **state) {
    static const char *const names[] = {
        "slime", "ink", "a_name_of_sixty_three_bytes_which_is_as_long_as_a_name_can_ever"};
    static const char *const materials =
        "slime: {inherits: water}\nink: {inherits: water}\n"
        "frozen_ink: {inherits: wood}\n"
        "a_name_of_sixty_three_bytes_which_is_as_long_as_a_name_can_ever: {inherits: water}";
    for (int i = 0; i < 3; i++) {
        ash_world *world = filled(materials, names[i], 20, 1);
        ash_set_temperature(world, everywhere(), -40);
        assert_int_equal(count(world, names[i]), 0);
        ash_buffer save = {0};
        assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
        ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
        assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
        ash_set_temperature(loaded, everywhere(), 20);
        assert_int_equal(count(loaded, names[i]), CELLS);
        ash_buffer_free(&save);
        ash_world_destroy(loaded);
        ash_world_destroy(world);
    }
}

static void a_form_reacts_and_corrodes_as_the_usual_product_does(void **state) {
    static const char *const materials =
        "berg: {inherits: ice}\nslime: {inherits: water}\n"
        "deicer: {inherits: acid, corrodes: {charge: 20, only: [ice]}}";
    // The second of each pair is used up.
    static const char *const pairs[][2] = {{"salt", "molten_berg"}, {"frozen_slime", "deicer"}};
    for (int i = 0; i < 2; i++) {
        ash_world *world = stage_with(materials, WIDTH, HEIGHT, 1);
        put(world, pairs[i][1], everywhere());
        put(world, pairs[i][0], ash_rect(0, 1, WIDTH, 1));
        run(world, 200);
        assert_between(count(world, pairs[i][1]), 0, WIDTH * 0.5);
        ash_world_destroy(world);
    }
}

static void forms_follow_a_later_file(void **state) {
    static const char *const files[] = {"goo: {inherits: water}", "goo: {inherits: lava}",
                                        "stone: {health: 7}"};
    ash_materials *materials = ash_materials_create(NULL, NULL);
    const int built_in = ash_materials_count(materials);
    for (int i = 0; i < 3; i++)
        assert_int_equal(ash_materials_add_text(materials, files[i], strlen(files[i]), NULL, NULL),
                         ASH_OK);
    assert_int_equal(ash_materials_count(materials), built_in + 3);
    assert_int_equal(
        ash_materials_info(materials, ash_materials_find(materials, "frozen_goo")).health, 7);
    ash_materials_destroy(materials);
}

// Here ice comes loose and floats, and there is no room for the water that it pushes aside.
static void a_full_tank_freezes_and_thaws_to_where_it_began(void **state) {
    double mean = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        ash_world_def def = stage_def(40, 20, seed);
        def.collapse = true;
        ash_world *world = stage_from(&def);
        const ash_shape tank = ash_rect(0, 0, 40, 20);
        put(world, "water", tank);
        ash_set_temperature(world, tank, 30);
        for (int step = 0; step < 300; step++) {
            ash_heat(world, tank, step < 150 ? -1 : 1);
            run(world, step % 150 == 149 ? 1000 : 10);
            if (step == 149) assert_true(count(world, "ice") > 700);
        }
        assert_int_equal(count(world, "water"), 800);
        for (int i = 0; i < 800; i++)
            mean += ash_world_cell(world, i % 40, i / 40).temperature / 3200;
        ash_world_destroy(world);
    }
    assert_between(mean, 25, 35);
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names;
}

// A new built-in material that melts, boils or freezes must come back, or be listed here.
static void no_other_built_in_material_is_lost_to_heat_or_cold(void **state) {
    static const char *const sets_in_one_piece[] = {"snow", "gravel", "granite", "slate", NULL};
    static const char *const changes_for_good[] = {
        "sand",     "clay",      "sugar",     "yeast",      "ore",      "rust",     "acid", "honey",
        "nitrogen", "limestone", "sandstone", "copper_ore", "iron_ore", "gold_ore", NULL};
    static const char *const boils_apart[] = {"brine",        "wine",        "mud",
                                              "frozen_brine", "frozen_wine", NULL};
    ash_world *world = stage(1, 1, 1);
    const ash_materials *materials = ash_world_get_def(world).materials;
    const ash_shape cell = ash_rect(0, 0, 1, 1);
    for (int m = 1; m < ash_materials_count(materials); m++) {
        const ash_material_info info = ash_materials_info(materials, (ash_material)m);
        if (is_among(info.name, sets_in_one_piece) || is_among(info.name, changes_for_good))
            continue;
        for (int hot = 0; hot < 2 - is_among(info.name, boils_apart); hot++) {
            put(world, info.name, cell);
            ash_set_temperature(world, cell, hot ? ASH_MAX_TEMPERATURE : ASH_MIN_TEMPERATURE);
            ash_set_temperature(world, cell, info.temperature + (info.phase == ASH_GAS));
            if (!is(world, 0, 0, info.name)) fail_msg("%s does not come back", info.name);
        }
    }
    ash_world_destroy(world);
}

static void boiled_brine_leaves_its_salt_which_dissolves_again(void **state) {
    ash_world *world = filled("", "brine", 20, 1);
    ash_set_temperature(world, everywhere(), 110);
    assert_between(count(world, "salt"), CELLS * 0.15, CELLS * 0.25);
    ash_set_temperature(world, everywhere(), 20);
    run(world, 600);
    assert_between(count(world, "brine"), CELLS * 0.3, CELLS);
    ash_world_destroy(world);
}

static void steam_that_is_shut_in_lasts_until_it_meets_air(void **state) {
    ash_world *world = filled("", "steam", 100, 1);
    run(world, 1000);
    assert_int_equal(count(world, "steam"), CELLS);
    put(world, "air", ash_rect(0, HEIGHT / 2, WIDTH, HEIGHT / 2));
    run(world, 1000);
    assert_int_equal(count(world, "water"), CELLS / 2);
    ash_world_destroy(world);
}

static void a_freeze_and_a_thaw_do_not_renew_spent_acid(void **state) {
    ash_world *world = stage_with("acid: {freezes: {at: 0, becomes: rime}}\n"
                                  "rime: {phase: solid, health: 9, temperature: -5,\n"
                                  "       melts: {at: 0, becomes: acid}}",
                                  1, 2, 1);
    put(world, "water", ash_rect(0, 0, 1, 1));
    put(world, "acid", ash_rect(0, 1, 1, 1));
    while (ash_world_cell(world, 0, 1).life > 0.6f) run(world, 1);
    const float charge = ash_world_cell(world, 0, 1).life;
    ash_set_temperature(world, everywhere(), -10);
    assert_true(is(world, 0, 1, "rime"));
    ash_set_temperature(world, everywhere(), 20);
    assert_true(is(world, 0, 1, "acid") && ash_world_cell(world, 0, 1).life == charge);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_materials_come_back_with_their_heat),
        cmocka_unit_test(a_users_materials_do_too_whatever_latent_heats_they_give),
        cmocka_unit_test(a_material_that_only_inherits_comes_back_as_itself),
        cmocka_unit_test(a_form_survives_a_save_and_avoids_names_that_are_taken_or_too_long),
        cmocka_unit_test(a_form_reacts_and_corrodes_as_the_usual_product_does),
        cmocka_unit_test(forms_follow_a_later_file),
        cmocka_unit_test(a_full_tank_freezes_and_thaws_to_where_it_began),
        cmocka_unit_test(no_other_built_in_material_is_lost_to_heat_or_cold),
        cmocka_unit_test(boiled_brine_leaves_its_salt_which_dissolves_again),
        cmocka_unit_test(steam_that_is_shut_in_lasts_until_it_meets_air),
        cmocka_unit_test(a_freeze_and_a_thaw_do_not_renew_spent_acid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
