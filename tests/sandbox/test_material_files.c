// Material files that are opened during play, which recast the world.
#include "sandbox/player.h"

#include <stdio.h>
#include <string.h>

static void a_material_file_joins_the_palette_and_keeps_what_was_built(void **state) {
    (void)state;
    assert_true(open_text("hut.yaml",
                          "size: [200, 100]\ndraw:\n"
                          "- {material: wood, rect: [0, 90, 10, 10], burning: true}\n"
                          "- {material: metal, rect: [20, 90, 10, 10], temperature: 500}\n"
                          "- {material: stone, rect: [50, 90, 10, 10], body: rock}\n"
                          "- {material: sand, rect: [100, 0, 1, 1], every: 1}\n"
                          "- {character: hero, at: [150, 100]}"));
    assert_true(open_text("goo.yaml", "\xEF\xBB\xBFgoo: {inherits: water}\r\n"));
    const ash_world *world = sandbox_world(box);
    assert_string_equal(sandbox_item(box, SANDBOX_MATERIALS, get(SANDBOX_MATERIAL), SANDBOX_NAME),
                        "goo");
    assert_true(ash_world_cell(world, 5, 90).burning);
    assert_between(ash_world_cell(world, 25, 95).temperature, 499, 501);
    assert_int_equal(ash_body_get(world, ash_body_named(world, "rock")).cells, 100);
    assert_int_equal(cells_of("stone"), 100);
    assert_int_equal(get(SANDBOX_HEALTH), 1);
    click(100, 50);
    step_ticks(20);
    assert_true(cells_of("sand") > 3 && cells_of("goo") > 50);
    assert_replays();
    sandbox_do(box, SANDBOX_DO_UNDO);
    sandbox_do(box, SANDBOX_DO_UNDO);
    assert_int_equal(sandbox_find(box, SANDBOX_MATERIALS, "goo"), -1);
}

// It has worn terrain, a sprite that burns, a spinning body, a rope and cells in flight.
static void start_a_busy_world(void) {
    ash_world_def def = stage_def(200, 100, 1);
    def.record = true;
    ash_world *world = stage_from(&def);
    put_burning(world, "wood", ash_rect(0, 90, 20, 10));
    put(world, "stone", ash_rect(30, 90, 20, 10));
    put(world, "acid", ash_rect(35, 86, 10, 4));
    put(world, "sand", ash_rect(60, 60, 10, 10));
    ash_color colors[8 * 8];
    for (int i = 0; i < 8 * 8; i++) colors[i] = (ash_color){(uint8_t)(4 * i), 200, 90, 255};
    ash_body_def sprite = body_def(world, "wood", ash_rect(100, 92, 8, 8));
    sprite.colors = colors;
    body_from(world, &sprite);
    ash_ignite(world, ash_rect(100, 92, 1, 8));
    const ash_body swing = body_of(world, "metal", ash_rect(150, 20, 12, 5));
    ash_rope_create(world, swing, 151, 21, 0, 170, 5, 0, NULL);
    run(world, 40);
    ash_command fling = ash_default_command(ASH_COMMAND_THROW, ash_rect(50, 80, 30, 20));
    fling.vy = -4;
    ash_world_apply(world, &fling, NULL);
    run(world, 3);
    assert_true(ash_world_get_stats(world).flying_cells > 50);
    assert_true(sandbox_start_on(box, world, "busy"));
}

static void read_life(float life[200 * 100]) {
    for (int i = 0; i < 200 * 100; i++)
        life[i] = ash_world_cell(sandbox_world(box), i % 200, i / 200).life;
}

static void assert_saves_and_replays(void) {
    assert_replays();
    keep_export(SANDBOX_FILE_SAVE);
    ash_error error;
    ash_world *loaded = ash_world_load(kept, kept_size, NULL, &error);
    if (!loaded) fail_msg("%s", error.message);
    run(loaded, 30);
    step_ticks(30);
    assert_int_equal(ash_world_hash(loaded), hash_now());
    ash_world_destroy(loaded);
}

static void damage_cells_in_flight_and_sprites_are_kept(void **state) {
    (void)state;
    static float before[200 * 100], after[200 * 100];
    static uint8_t picture[200 * 100 * 4];
    start_a_busy_world();
    show_frames(1, 60);
    read_life(before);
    memcpy(picture, sandbox_picture(box), sizeof picture);
    const int flying = ash_world_get_stats(sandbox_world(box)).flying_cells;
    // More than 256 materials take another byte for each cell.
    static char many[16384];
    for (int i = 0, at = 0; i < 300; i++)
        at += snprintf(many + at, sizeof many - (size_t)at, "goo%d: {inherits: water}\n", i);
    assert_true(open_text("many.yaml", many));
    read_life(after);
    assert_memory_equal(before, after, sizeof before);
    assert_memory_equal(picture, sandbox_picture(box), sizeof picture);
    assert_int_equal(ash_world_get_stats(sandbox_world(box)).flying_cells, flying);
    assert_int_equal(ash_world_joints(sandbox_world(box), NULL, 0), 1);
    use("brush", "goo299", 0);
    click(130, 5);
    assert_string_equal(matter_at(130, 5), "goo299");
    assert_saves_and_replays();
}

static void a_cell_keeps_its_share_of_a_life_that_has_changed(void **state) {
    (void)state;
    static float before[200 * 100], after[200 * 100];
    start_a_busy_world();
    read_life(before);
    assert_true(open_text("tough.yaml", "stone: {health: 20}\nmetal: {weight: 100}"));
    read_life(after);
    int worn = 0;
    for (int i = 0; i < 200 * 100; i++) {
        assert_between(after[i], before[i] - 0.06, before[i] + 0.06);
        worn += !strcmp(matter_at(i % 200, i / 200), "stone") && before[i] < 0.9;
    }
    assert_true(worn > 0);
    assert_saves_and_replays();
}

static void matter_takes_on_a_new_phase_wherever_it_is(void **state) {
    (void)state;
    start_a_busy_world();
    const int64_t sand = cells_of("sand");
    assert_true(open_text("odd.yaml", "sand: {inherits: glass}\nstone: {inherits: oil}\n"
                                      "smoke: {inherits: snow}\nwood: {inherits: glass}"));
    assert_int_equal(cells_of("sand"), sand);
    assert_false(ash_world_cell(sandbox_world(box), 5, 90).burning);
    assert_saves_and_replays();
    step_ticks(60);
    assert_string_not_equal(matter_at(40, 92), "stone");
}

static void terrain_falls_when_what_held_it_is_no_longer_solid(void **state) {
    (void)state;
    assert_true(open_text("table.yaml", "size: [99, 99]\ndraw:\n"
                                        "- {material: stone, rect: [48, 60, 4, 39]}\n"
                                        "- {material: wood, rect: [40, 54, 20, 6]}"));
    step_ticks(2);
    assert_true(open_text("soft.yaml", "stone: {inherits: oil}"));
    step_ticks(60);
    assert_string_equal(matter_at(42, 56), "air");
}

static void matter_at_room_temperature_melts_at_a_new_point_below_it(void **state) {
    (void)state;
    assert_true(open_text("slab.yaml", "size: [99, 99]\n"
                                       "draw: [{material: wood, rect: [0, 90, 99, 9]}]"));
    assert_true(open_text("thaw.yaml", "wood: {inherits: ice}"));
    step_ticks(60);
    assert_true(cells_of("molten_wood") > 0);
}

static void a_body_cannot_be_made_liquid(void **state) {
    (void)state;
    start_a_busy_world();
    const uint64_t before = hash_now();
    assert_false(open_text("melt.yaml", "wood: {inherits: sand}"));
    assert_says(SANDBOX_MESSAGE, "melt.yaml: \"wood\" must stay a solid");
    assert_int_equal(hash_now(), before);
    assert_true(open_text("rain.yaml", "size: [99, 99]\n"
                                       "draw: [{material: wood, rect: [0, 0, 5, 5], body: true, "
                                       "tick: 50}]"));
    assert_false(open_text("melt.yaml", "wood: {inherits: sand}"));
    assert_says(SANDBOX_MESSAGE, "\"wood\" is not one");
}

static int64_t replay_ticks(void) {
    ash_scene *scene = ash_scene_load_text((const char *)kept, kept_size, NULL, NULL, NULL, NULL);
    assert_non_null(scene);
    const int64_t ticks = ash_scene_ticks(scene);
    ash_scene_destroy(scene);
    return ticks;
}

static void the_replay_goes_on_across_new_materials_and_new_looks(void **state) {
    (void)state;
    static const char *const files[] = {
        "goo: {inherits: water, weight: 0.95}\nwisp: {inherits: smoke, weight: 0.0002}",
        "sand: {colors: ['#ff00ff']}", "grit: {inherits: sand, weight: 7}"};
    for (int from_save = 0; from_save < 2; from_save++) {
        start_a_busy_world();
        keep_export(SANDBOX_FILE_SAVE);
        if (from_save) assert_true(sandbox_open(box, "busy.ash", kept, kept_size));
        for (int i = 0; i < 3; i++) {
            step_ticks(10);
            assert_true(open_text("more.yaml", files[i]));
            click(40 + 30 * i, 50);
        }
        step_ticks(10);
        assert_replays();
        assert_int_equal(replay_ticks(), from_save ? 40 : 83);
    }
}

static void a_change_of_behavior_splits_the_replay_and_loses_none_of_it(void **state) {
    (void)state;
    start_a_busy_world();
    static const char *const files[] = {"stone: {health: 20}", "goo: {inherits: oil}",
                                        "sand: {weight: 0.5}"};
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        step_ticks(10);
        hashes[i] = hash_now();
        assert_true(open_text("more.yaml", files[i]));
    }
    step_ticks(10);
    assert_replays();
    assert_int_equal(get(SANDBOX_EARLIER_REPLAYS), 2);
    for (int i = 0; i < 2; i++) {
        const char *text = (const char *)sandbox_export_earlier_replay(box, i);
        ash_scene *scene =
            ash_scene_load_text(text, (size_t)get(SANDBOX_EXPORT_SIZE), NULL, NULL, NULL, NULL);
        assert_int_equal(ash_scene_ticks(scene), i ? 20 : 53);
        ash_world *world = ash_scene_start(scene, NULL, NULL);
        run(world, (int)ash_scene_ticks(scene));
        assert_int_equal(ash_world_hash(world), hashes[2 * i]);
        ash_world_destroy(world);
        ash_scene_destroy(scene);
    }
    sandbox_do(box, SANDBOX_DO_RESTART);
    assert_int_equal(get(SANDBOX_EARLIER_REPLAYS), 0);
    sandbox_do(box, SANDBOX_DO_UNDO);
    assert_int_equal(get(SANDBOX_EARLIER_REPLAYS), 2);
}

static void restart_goes_back_to_before_a_material_file_and_keeps_its_materials(void **state) {
    (void)state;
    assert_true(
        open_text("pile.yaml", "size: [200, 100]\ndraw: [{material: sand, rect: [0, 0, 5, 5]}]"));
    click(100, 50);
    step_ticks(30);
    assert_true(open_text("more.yaml", "goo: {inherits: water}\nsand: {inherits: wall}"));
    sandbox_do(box, SANDBOX_DO_RESTART);
    assert_int_equal(get(SANDBOX_TICK), 0);
    click(100, 50);
    step_ticks(30);
    assert_int_equal(cells_of("sand"), 25);
    assert_string_equal(matter_at(0, 0), "sand");
    assert_true(cells_of("goo") > 50);
    assert_replays();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_material_file_joins_the_palette_and_keeps_what_was_built),
        PLAY_TEST(damage_cells_in_flight_and_sprites_are_kept),
        PLAY_TEST(a_cell_keeps_its_share_of_a_life_that_has_changed),
        PLAY_TEST(matter_takes_on_a_new_phase_wherever_it_is),
        PLAY_TEST(terrain_falls_when_what_held_it_is_no_longer_solid),
        PLAY_TEST(matter_at_room_temperature_melts_at_a_new_point_below_it),
        PLAY_TEST(a_body_cannot_be_made_liquid),
        PLAY_TEST(the_replay_goes_on_across_new_materials_and_new_looks),
        PLAY_TEST(a_change_of_behavior_splits_the_replay_and_loses_none_of_it),
        PLAY_TEST(restart_goes_back_to_before_a_material_file_and_keeps_its_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
