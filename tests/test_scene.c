// What scene files mean.
#include "loading.h"

static void assert_draws(const char *text, const char *picture) {
    ash_world *world = start_scene(text, NULL);
    assert_picture(world, picture);
    ash_world_destroy(world);
}

static void step(ash_world *world, int ticks) {
    while (ticks-- > 0) assert_int_equal(ash_world_step(world), ASH_OK);
}

static void the_top_keys_fill_the_definition(void **state) {
    (void)state;
    ash_scene *scene = load_scene("about: |\n  Two\n  lines\nticks: 1e3\nsize: [33, 20.0]\n"
                                  "seed: 18446744073709551615\nedges: Open\ncollapse: no",
                                  NULL, NULL);
    const ash_world_def def = ash_scene_world_def(scene);
    assert_true(def.width == 33 && def.height == 20 && def.seed == UINT64_MAX);
    assert_true(def.edges == ASH_EDGES_OPEN && !def.collapse);
    assert_string_equal(ash_scene_about(scene), "Two lines");
    assert_int_equal(ash_scene_ticks(scene), 1000);
    ash_scene_destroy(scene);
}

static void a_size_alone_is_a_scene(void **state) {
    (void)state;
    ash_scene *scene = load_scene("size: [2, 1]\ndraw:\nmaterials:", NULL, NULL);
    const ash_world_def def = ash_scene_world_def(scene);
    assert_true(def.width == 2 && def.edges == ASH_EDGES_WALL && def.collapse);
    assert_string_equal(ash_scene_about(scene), "");
    assert_int_equal(ash_scene_ticks(scene), -1);
    ash_scene_destroy(scene);
}

static void entries_set_and_add_heat_and_set_off_blasts(void **state) {
    (void)state;
    ash_world *world =
        start_scene("size: [40, 1]\ndraw:\n"
                    "- {material: stone, rect: [0, 0, 3, 1], temperature: 0}\n"
                    "- {temperature: 300, rect: [1, 0, 2, 1]}\n"
                    "- {heat: -50, rect: [2, 0, 1, 1]}\n"
                    "- {material: metal, rect: [5, 0, 2, 1], body: b, temperature: 90}\n"
                    "- {material: metal, rect: [20, 0, 20, 1]}\n"
                    "- {blast: [19, 0, 4]}\n"
                    "- {blast: [39, 0, 2], power: 100}",
                    NULL);
    float celsius[6];
    ash_world_read_temperatures(world, 0, 0, 6, 1, celsius);
    assert_memory_equal(celsius, ((float[]){0, 300, 250, 20, 20, 90}), sizeof celsius);
    assert_int_equal(ash_world_cell(world, 20, 0).material, ash_material_named(world, "metal"));
    assert_int_not_equal(ash_world_cell(world, 39, 0).material, ash_material_named(world, "metal"));
    ash_world_destroy(world);
}

static void later_entries_cover_earlier_ones(void **state) {
    (void)state;
    assert_draws("size: [5, 3]\ndraw:\n"
                 "- {material: wall, rect: [-9, -9, 13, 99]}\n"
                 "- {material: glass, circle: [1, 1, 1]}\n"
                 "- {material: air, line: [1, 1, 9, 1]}\n"
                 "- {material: oil, rect: [3, 0, 2, 2], only_air: true}\n"
                 "- {material: coal, rect: [0, 0, 5, 3], density: 0}",
                 "#g##o|g..oo|#g##.|");
}

static void maps_place_their_legend_and_leave_the_rest(void **state) {
    (void)state;
    assert_draws("size: [5, 4]\ndraw:\n"
                 "- {material: glass, rect: [0, 0, 5, 4]}\n"
                 "- at: [1, 0]\n"
                 "  legend: {s: sand, S: coal, '#': wall, ~: oil, é: air, k: null}\n"
                 "  map: |\n"
                 "    .sS\n"
                 "\n"
                 "     é~k\n"
                 "    #\n",
                 "ggscg|ggggg|gg.og|g#ggg|");
    assert_draws("size: [3, 2]\ndraw: {material: wall, map: [x.y, ' 1']}", "#.#|.#.|");
}

static void every_key_gives_the_command_that_the_api_would(void **state) {
    (void)state;
    ash_world *loaded = start_scene(
        "size: [64, 64]\nseed: 5\ndraw:\n"
        "- {material: wood, line: [2, 60, 60, 50], thickness: 5}\n"
        "- {material: coal, rect: [5, 5, 9, 9], density: 0.5, burning: true, velocity: [1.5, -2]}\n"
        "- {material: sand, rect: [30, 30, 9, 9]}\n"
        "- {throw: [-3, -0.25], circle: [34, 34, 3]}\n"
        "- {ignite: true, circle: [50, 52, 4], tick: 3, every: 4, until: 30}\n",
        NULL);
    ash_world *built = start_scene("size: [64, 64]\nseed: 5", NULL);
    ash_draw(built, ash_line(2, 60, 60, 50, 2), ash_material_named(built, "wood"));
    ash_command coal = ash_default_command(ASH_COMMAND_DRAW, ash_rect(5, 5, 9, 9));
    coal.material = ash_material_named(built, "coal");
    coal.density = 0.5f;
    coal.burning = true;
    coal.vx = 1.5f;
    coal.vy = -2;
    ash_world_apply(built, &coal, NULL);
    ash_draw(built, ash_rect(30, 30, 9, 9), ash_material_named(built, "sand"));
    ash_throw(built, ash_circle(34, 34, 3), -3, -0.25f);
    const ash_command ignite = ash_default_command(ASH_COMMAND_IGNITE, ash_circle(50, 52, 4));
    ash_world_schedule(built, &ignite, (ash_timing){3, 4, 30}, NULL);

    assert_int_equal(ash_world_hash(loaded), ash_world_hash(built));
    ash_world_destroy(loaded);
    ash_world_destroy(built);
}

static void a_timed_entry_runs_just_before_its_tick(void **state) {
    (void)state;
    ash_world *world = start_scene("size: [2, 1]\ndraw:\n"
                                   "- {material: wall, rect: [0, 0, 1, 1], tick: 0}\n"
                                   "- {legend: {g: glass}, map: .g, tick: 2}",
                                   NULL);
    assert_picture(world, "..|");
    step(world, 2);
    assert_picture(world, "#.|");
    step(world, 1);
    assert_picture(world, "#g|");
    ash_world_destroy(world);
}

static void a_tap_fills_only_air_until_it_stops(void **state) {
    (void)state;
    ash_world *world = start_scene("size: [2, 1]\ndraw:\n"
                                   "- {material: wall, rect: [0, 0, 1, 1]}\n"
                                   "- {material: glass, rect: [0, 0, 2, 1], every: 2, until: 4}",
                                   NULL);
    const char *after_each_tick[] = {"#.|", "#.|", "#g|", "#.|", "#.|", "#.|"};
    assert_picture(world, "#g|");
    for (size_t i = 0; i < LENGTH(after_each_tick); i++) {
        ash_draw(world, ash_rect(1, 0, 1, 1), ASH_AIR);
        step(world, 1);
        assert_picture(world, after_each_tick[i]);
    }
    ash_world_destroy(world);
}

static void a_tap_of_air_is_a_drain(void **state) {
    (void)state;
    assert_draws("size: [2, 1]\ndraw: [{material: oil, rect: [0, 0, 2, 1]},\n"
                 "                     {material: air, rect: [0, 0, 1, 1], every: 1}]",
                 ".o|");
}

static void a_merged_key_says_what_kind_of_entry_it_is(void **state) {
    (void)state;
    ash_world *world = start_scene("size: [40, 40]\ndraw:\n"
                                   "- &breeze {wind: 1, tick: 5}\n"
                                   "- {<<: *breeze, tick: 1}\n"
                                   "- {<<: {character: hero}, at: [9, 30]}",
                                   NULL);
    step(world, 2);
    assert_true(ash_world_wind(world) == 1 && ash_character_named(world, "hero"));
    ash_world_destroy(world);
}

static void an_entry_that_cannot_be_carried_out_on_starting_is_named(void **state) {
    (void)state;
    ash_error error;
    ash_scene *scene = load_scene("size: [50, 50]\ndraw:\n"
                                  "- {material: wood, rect: [1, 1, 4, 4], body: a, tick: 9}\n"
                                  "- {push: a, velocity: [1, 0]}",
                                  NULL, &error);
    assert_null(ash_scene_start(scene, NULL, &error));
    assert_says(&error, "test.yaml", 4, "no body named \"a\"");
    ash_scene_destroy(scene);
}

static void a_first_entry_may_do_nothing(void **state) {
    (void)state;
    assert_draws("size: [1, 1]\ndraw: [{character: '#7', remove: false}]", ".|");
    assert_draws("size: [1, 1]\ndraw: [{character: '#7', tune: false, speed: 2}]", ".|");
}

static void a_command_to_come_takes_little_memory(void **state) {
    (void)state;
    text_buffer text = {0};
    print(&text, "size: [99, 99]\ndraw:\n");
    for (int i = 0; i < 100; i++)
        print(&text, "- {material: sand, circle: [9, 9, 2], tick: %d}\n", i);
    ash_world *world = start_scene(text.text, NULL);
    assert_in_range(ash_world_history_size(world), 1, 100 * 128);
    ash_world_destroy(world);
    free(text.text);
}

static memory_file SHELF[] = {
    {"levels/é 1.yaml",
     "size: [3, 1]\n"
     "draw: {legend: {m: mud, j: jam, t: tar}, map: mjt}\n"
     "materials: [more/mud.yaml, /jam.yaml, {tar: {inherits: jam}}]",
     0},
    {"levels/more/mud.yaml", "mud: {inherits: sand}", 0},
    {"/jam.yaml", "jam: {inherits: acid, about: Sweet, corrodes: {only: mud}}", 0},
    {"bad.yaml", "\n\nmud: {inherits: snad}", 0},
    {0},
};

static void materials_come_from_files_beside_the_scene_or_in_place(void **state) {
    (void)state;
    ash_error error;
    const ash_scene_def def = {.files = {read_memory_file, SHELF}};
    ash_world *world = start_loaded(ash_scene_load_file(SHELF[0].path, &def, &error), &error);
    assert_picture(world, "mjt|");
    ash_world_destroy(world);

    assert_null(load_scene("size: [1, 1]\nmaterials: bad.yaml", SHELF, &error));
    assert_says(&error, "bad.yaml", 3, "unknown material \"snad\"");
}

static void a_scene_adds_to_the_callers_materials_without_changing_them(void **state) {
    (void)state;
    ash_materials *materials = ash_materials_create(NULL, NULL);
    ash_materials_add_text(materials, SHELF[1].bytes, strlen(SHELF[1].bytes), NULL, NULL);
    const char text[] = "size: [1, 1]\nmaterials: {pitch: {inherits: mud}}";
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL,
                                           &(ash_scene_def){.materials = materials}, NULL);
    ash_world_def def = ash_scene_world_def(scene);
    assert_int_equal(ash_materials_find(def.materials, "pitch"), ash_materials_count(materials));

    ash_error error;
    def.materials = materials;
    assert_null(ash_scene_start(scene, &def, &error));
    assert_int_equal(error.status, ASH_ERROR_ARGUMENT);
    ash_scene_destroy(scene);
    ash_materials_destroy(materials);
}

static void every_builtin_scene_starts_and_is_listed_as_it_is(void **state) {
    (void)state;
    ash_error error;
    for (int i = 0; i < ash_builtin_scene_count(); i++) {
        const ash_builtin_scene listed = ash_builtin_scene_at(i);
        assert_int_equal(ash_builtin_scene_find(listed.name), i);
        ash_scene *scene = ash_scene_load_builtin(listed.name, NULL, &error);
        if (scene) assert_string_equal(ash_scene_about(scene), listed.about);
        ash_world_destroy(start_loaded(scene, &error));
    }
    assert_null(ash_builtin_scene_at(ash_builtin_scene_count()).name);
    assert_null(ash_scene_load_builtin("no such", NULL, &error));
    assert_non_null(strstr(error.message, "\"no such\""));
}

static void want_of_memory_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    assert_survives_out_of_memory("about: All\nsize: &size [3, 1]\n"
                                  "materials: [levels/more/mud.yaml, /jam.yaml, {jam: {reactions: "
                                  "{with: oil, becomes: ash}}}]\n"
                                  "draw: {legend: {m: mud}, map: mmm, at: *size}",
                                  SHELF);
}

#define ENTRY "size: [9, 9]\ndraw:\n- "

static const refusal BAD_SCENES[] = {
    {"", 1, "needs a \"size\""},
    {"size: [9, 9]\nall_materials: {rock: {phase: solid}}", 2, "must have \"flame: true\""},
    {"hello", 1, "the scene must be a mapping"},
    {"size: [9, 9]\nsede: 1", 2, "unknown key \"sede\" in the scene; did you mean \"seed\"?"},
    {"size: [9, 9]\n\nSIZE: [8, 8]", 3, "duplicate key \"SIZE\"; the first is on line 1"},
    {"size: [16385, 9]", 1, "from 1 to 16384, not \"16385\", for its width"},
    {"size: [9, 0]", 1, "not \"0\", for its height"},
    {"size: 320x180", 1, "must be [width, height], not \"320x180\""},
    {"size: [9, 9]\nseed: -1", 2, "not \"-1\""},
    {"size: [9, 9]\nseed: 18446744073709551616", 2, "not \"18446744073709551616\""},
    {"size: [9, 9]\nedges: opne", 2, "did you mean \"open\"?"},
    {"size: [9, 9]\nmaterials: gone.yaml", 2, "cannot read \"gone.yaml\""},
    {"size: [9, 9]\nmaterials:\n  a:\n    phase: 3", 4, "\"phase\" must be"},
    {ENTRY "sand", 3, "an entry must be a mapping"},
    {ENTRY "{material: snad, rect: [0, 0, 1, 1]}", 3, "\"snad\"; did you mean \"sand\"?"},
    {ENTRY "{material: sand, rectangle: [0, 0, 1, 1]}", 3, "did you mean \"rect\"?"},
    {ENTRY "{shater: crate}", 3, "did you mean \"shatter\"?"},
    {ENTRY "{move: 1}", 3, "\"move\" needs \"character\""},
    {ENTRY "{unjoin: terrain, remove_joint: 1}", 3, "does not go with \"unjoin\""},
    {ENTRY "{material: sand}", 3, "needs a shape"},
    {ENTRY "{rect: [0, 0, 1, 1]}", 3, "needs a \"material\""},
    {ENTRY "{map: x}", 3, "needs a \"legend\""},
    {ENTRY "material: sand\n  rect: [0, 0, 1, 1]\n  circle: [1, 1, 1]", 5,
     "\"rect\" and \"circle\""},
    {ENTRY "{material: sand, rect: [0, 0, 1]}", 3, "[x, y, width, height], not a list of 3"},
    {ENTRY "{material: sand, rect: [0, .NaN, 1, 1]}", 3, "not \".NaN\", for its y"},
    {ENTRY "{material: sand, rect: [0.5, 0, 1, 1]}", 3, "a whole number"},
    {ENTRY "{material: sand, rect: [0, 0, -1, 1]}", 3, "width of \"rect\" must be 0 or more"},
    {ENTRY "{material: sand, circle: [0, 0, 1e7]}", 3, "not \"1e7\", for its radius"},
    {ENTRY "{material: sand, circle: [0, 0, 1], density: 50}", 3, "from 0 to 1, not \"50\""},
    {ENTRY "{material: sand, circle: [0, 0, 1], velocity: [inf, 0]}", 3, "not \"inf\""},
    {ENTRY "{material: sand, circle: [0, 0, 1], every: 0}", 3, "\"every\" must be"},
    {ENTRY "{material: sand, circle: [0, 0, 1], until: 5}", 3, "only with \"every\""},
    {ENTRY "{material: sand, circle: [0, 0, 1], tick: 5, every: 1, until: 5}", 3, "later than"},
    {ENTRY "{material: sand, circle: [0, 0, 1], thickness: 3}", 3, "only with \"line\""},
    {ENTRY "{material: sand, circle: [0, 0, 1], at: [1, 1]}", 3, "only with \"map\""},
    {ENTRY "{material: wood, blast: [0, 0, 9]}", 3, "\"material\" does not go with \"blast\""},
    {ENTRY "{blast: [0, 0, 513]}", 3, "must be from 0 to 512, not \"513\""},
    {ENTRY "{heat: 5, temperature: 5, circle: [0, 0, 1]}", 3, "does not go with \"heat\""},
    {ENTRY "{temperature: 3501, circle: [0, 0, 1]}", 3, "from -273 to 3500"},
    {ENTRY "{ignite: true, power: 2, circle: [0, 0, 1]}", 3, "goes only with \"blast\""},
    {ENTRY "{material: wood, circle: [0, 0, 1], ignite: true}", 3, "\"burning: true\""},
    {ENTRY "{legend: {ab: sand}, map: a}", 3, "one character for each key, not \"ab\""},
    {ENTRY "{legend: {a: sand, a: oil}, map: a}", 3, "duplicate key \"a\""},
    {ENTRY "{legend: {a: }, map: a}", 3, "must be the name of a material, not empty"},
    {ENTRY "legend: {s: sand, #: wall}\n  map: s\n", 3, "put it in quotes"},
    {ENTRY "legend: {s: sand}\n  map: |\n    ss\n    .é", 6, "\"é\" in column 2"},
    {ENTRY "legend: {s: sand}\n  map:\n    ss\n    ss", 5, "start it with \"map: |\""},
    {ENTRY "material: wall\n  image: gone.png", 4, "cannot read \"gone.png\""},
};

static void bad_scenes_are_explained(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(BAD_SCENES); i++) assert_scene_refused(BAD_SCENES[i], NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_keys_fill_the_definition),
        cmocka_unit_test(a_size_alone_is_a_scene),
        cmocka_unit_test(entries_set_and_add_heat_and_set_off_blasts),
        cmocka_unit_test(later_entries_cover_earlier_ones),
        cmocka_unit_test(maps_place_their_legend_and_leave_the_rest),
        cmocka_unit_test(every_key_gives_the_command_that_the_api_would),
        cmocka_unit_test(a_timed_entry_runs_just_before_its_tick),
        cmocka_unit_test(a_tap_fills_only_air_until_it_stops),
        cmocka_unit_test(a_tap_of_air_is_a_drain),
        cmocka_unit_test(a_merged_key_says_what_kind_of_entry_it_is),
        cmocka_unit_test(an_entry_that_cannot_be_carried_out_on_starting_is_named),
        cmocka_unit_test(a_first_entry_may_do_nothing),
        cmocka_unit_test(a_command_to_come_takes_little_memory),
        cmocka_unit_test(materials_come_from_files_beside_the_scene_or_in_place),
        cmocka_unit_test(a_scene_adds_to_the_callers_materials_without_changing_them),
        cmocka_unit_test(every_builtin_scene_starts_and_is_listed_as_it_is),
        cmocka_unit_test(want_of_memory_is_an_error_and_leaks_nothing),
        cmocka_unit_test(bad_scenes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
