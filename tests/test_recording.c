#include "chaos.h"

#include <stdio.h>
#include <string.h>

static ash_world *start_text(const char *text, size_t size, const ash_scene_def *def, bool record) {
    ash_error error;
    ash_scene *scene = ash_scene_load_text(text, size, NULL, NULL, def, &error);
    if (!scene) fail_msg("%s", error.message);
    ash_world_def world_def = ash_scene_world_def(scene);
    world_def.record = record;
    ash_world *world = ash_scene_start(scene, &world_def, &error);
    if (!world) fail_msg("%s", error.message);
    if (ash_scene_ticks(scene) > 0) run(world, (int)ash_scene_ticks(scene));
    ash_scene_destroy(scene);
    return world;
}

// The replay records too.
static ash_world *replay_of(ash_world *world) {
    ash_buffer text;
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    assert_int_equal(strlen(text.data), text.size);
    ash_world *replay = start_text(text.data, text.size, NULL, true);
    ash_buffer_free(&text);
    assert_same_world(world, replay);
    return replay;
}

static void a_recording_replays_to_the_same_hash_and_so_does_that_of_the_replay(void **state) {
    for (int trial = 0; trial < trial_count(28); trial++) {
        ash_world_def def = chaos_def(trial);
        def.record = trial % 2;
        ash_world *world = chaos_world(&def);
        chaos_run(world, trial, trial % 3 * 31);
        if (!def.record) assert_int_equal(ash_world_start_recording(world, NULL), ASH_OK);
        chaos_run(world, trial, 100 + trial % 50);
        ash_world *replay = replay_of(world);
        chaos_run(world, trial, 40);
        chaos_run(replay, trial, 40);
        assert_same_world(world, replay);
        ash_world_destroy(replay_of(replay));
        ash_world_destroy(replay);
        ash_world_destroy(world);
    }
}

static void every_kind_of_command_has_a_form_in_scene_files(void **state) {
    ash_world_def def = chaos_def(4);
    def.record = true;
    for (ash_command_kind kind = 0; kind < ASH_COMMAND_KIND_COUNT; kind++) {
        ash_world *world = chaos_world(&def);
        uint64_t random = kind;
        for (int i = 0; i < 100; i++) {
            chaos_room room;
            const ash_command command = chaos_command(world, kind, &random, &room);
            const ash_timing timing = {i, i % 3, i % 2 * 1000};
            assert_int_equal(ash_world_schedule(world, &command, timing, NULL), ASH_OK);
        }
        ash_world_destroy(replay_of(world));
        ash_world_destroy(world);
    }
}

static void a_recording_follows_undo_and_redo(void **state) {
    enum { COUNT = 6 };
    for (int trial = 0; trial < trial_count(6); trial++) {
        const ash_world_def def = chaos_def(trial);
        ash_world *world = chaos_world(&def);
        ash_snapshot *snapshots[COUNT];
        for (int i = 0; i < COUNT; i++) {
            // So some snapshots are from before any recording, and some from an earlier one.
            if (i == 2 || i == 4) ash_world_start_recording(world, NULL);
            chaos_run(world, trial, 20);
            snapshots[i] = ash_world_snapshot(world, NULL);
        }
        for (int i = 0; i < COUNT; i++) {
            assert_int_equal(ash_world_restore(world, snapshots[i * 5 % COUNT], NULL), ASH_OK);
            chaos_run(world, 100 + i, i * 7);
            ash_world_destroy(replay_of(world));
        }
        for (int i = 0; i < COUNT; i++) ash_snapshot_destroy(snapshots[i]);
        ash_world_destroy(world);
    }
}

static void a_recording_reads_as_a_scene_that_someone_wrote(void **state) {
    ash_world_def def = ash_default_world_def();
    def.record = true;
    ash_world *world = stage_from(&def);
    put(world, "stone", ash_rect(0, 170, 320, 10));
    const ash_body crate = body_of(world, "wood", ash_circle(9, 9, 4));
    run(world, 3);
    ash_body_push(world, crate, 0.1f, -2);
    assert_int_equal(ash_body_push(world, crate + 1, 1, 1), ASH_ERROR_ARGUMENT);
    pour(world, "water", ash_line(5, 0, 9, 0, 1), 60);
    ash_buffer text;
    ash_world_write_recording(world, &text, NULL);
    assert_non_null(strstr(text.data, "ticks: 3\nsize: [320, 180]\n"));
    assert_non_null(strstr(text.data, "collapse: true\ncurrents: true\nendless: false\n"));
    assert_non_null(strstr(text.data, "\ndraw:\n  - {material: stone, rect: [0, 170, 320, 10]}\n"));
    assert_non_null(strstr(text.data, "}\n  - {after: 3, push: \"#1048576\", velocity: [0.1, -2]}\n"
                                      "  - {tick: 3, every: 1, until: 63, material: water, "
                                      "line: [5, 0, 9, 0], thickness: 3, only_air: true}\n"));
    ash_buffer_free(&text);
    ash_world_stop_recording(world);
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_ERROR_ARGUMENT);
    assert_null(text.data);
    ash_world_destroy(world);
}

static void a_refused_command_leaves_no_trace(void **state) {
    ash_world *world = stage(32, 32, 1);
    const uint64_t hash = ash_world_hash(world);
    ash_command command = ash_default_command(ASH_COMMAND_MAKE_BODY, ash_rect(0, 0, 4, 4));
    command.material = ash_material_named(world, "wood");
    command.density = 0;
    assert_int_equal(ash_world_apply(world, &command, NULL), ASH_ERROR_ARGUMENT);
    command.density = 1;
    static const char *const unwritable[] = {"#1",   "a\tb",     "a ",
                                             "\xFF", "\xC0\x80", "\xED\xA0\x80"};
    for (int i = 0; i < 6; i++) {
        snprintf(command.body.target.name, ASH_BODY_NAME_SIZE, "%s", unwritable[i]);
        assert_int_equal(ash_world_apply(world, &command, NULL), ASH_ERROR_ARGUMENT);
    }
    assert_int_equal(ash_world_hash(world), hash);
    ash_world_destroy(world);
}

static ash_world *recording_world(int width, int height) {
    ash_world_def def = stage_def(width, height, 1);
    def.record = true;
    return stage_from(&def);
}

static void many_large_pastes_make_a_small_file_that_loads(void **state) {
    enum { SIDE = 256, PASTES = 260 };
    static ash_stored_cell cells[SIDE * SIDE];
    ash_world *world = recording_world(SIDE, SIDE);
    put(world, "stone", ash_rect(0, 0, SIDE, SIDE));
    ash_world_copy(world, (ash_region){0, 0, SIDE, SIDE}, cells);
    for (int i = 0; i < PASTES; i++)
        assert_int_equal(ash_paste(world, (ash_region){i, 0, SIDE, SIDE}, cells), ASH_OK);
    ash_buffer text;
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    assert_in_range(text.size, 1, PASTES * SIDE * SIDE);
    ash_world *replay = start_text(text.data, text.size, NULL, false);
    assert_same_world(world, replay);
    ash_buffer_free(&text);
    ash_world_destroy(replay);
    ash_world_destroy(world);
}

static void large_stamps_and_sprites_are_packed_and_damage_is_refused(void **state) {
    enum { SIDE = 20 };
    ash_world *world = recording_world(64, 64);
    ash_material cells[SIDE * SIDE];
    ash_color colors[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i % 7 ? ash_material_named(world, i % 3 ? "wood" : "stone") : ASH_NO_MATERIAL;
        colors[i] = (ash_color){i, i / 2, 9, 255};
    }
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, ash_stamp(1, 2, SIDE, SIDE, cells));
    command.has_temperature = true;
    command.temperature = 90;
    assert_int_equal(ash_world_apply(world, &command, NULL), ASH_OK);
    assert_int_equal(ash_set_temperature(world, ash_stamp(3, 2, SIDE, SIDE, cells), 50), ASH_OK);
    ash_body_def sprite = ash_default_body_def(ash_stamp(30, 9, SIDE, SIDE, cells), ASH_AIR);
    sprite.colors = colors;
    body_from(world, &sprite);
    ash_world_destroy(replay_of(world));

    ash_buffer text;
    ash_world_write_recording(world, &text, NULL);
    char *digit = strstr(text.data, "colors: \"zlib:") + 40;
    *digit = *digit == 'A' ? 'B' : 'A';
    ash_error error;
    assert_null(ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, &error));
    assert_non_null(strstr(error.message, "\"colors\" is damaged"));
    ash_buffer_free(&text);
    ash_world_destroy(world);
}

static const void *read_the_save(const char *path, size_t *size, void *save) {
    *size = ((ash_buffer *)save)->size;
    return strcmp(path, "start.ash") == 0 ? ((ash_buffer *)save)->data : NULL;
}

static void a_scene_starts_from_a_save_and_counts_ticks_from_there(void **state) {
    ash_world *world = stage(64, 64, 5);
    ash_body_def crate = body_def(world, "wood", ash_rect(9, 9, 9, 9));
    crate.name = "crate";
    const ash_body handle = body_from(world, &crate);
    pour(world, "sand", ash_rect(40, 0, 2, 1), 60);
    run(world, 50);
    ash_buffer save;
    ash_world_save(world, &save, NULL);
    ash_world *same = start_text(save.data, save.size, NULL, false);
    assert_same_world(world, same);

    static const char text[] =
        "save: start.ash\nticks: 20\ndraw:\n"
        "  - {push: crate, velocity: [1, -2]}\n"
        "  - {material: oil, rect: [0, 0, 3, 1], tick: 5, every: 1, until: 9}\n"
        "  - {material: wall, rect: [60, 0, 3, 1], after: 20}\n";
    const ash_scene_def def = {.files = {read_the_save, &save}};
    ash_world *later = start_text(text, strlen(text), &def, true);
    ash_body_push(world, handle, 1, -2);
    run(world, 5);
    pour(world, "oil", ash_rect(0, 0, 3, 1), 4);
    run(world, 15);
    put(world, "wall", ash_rect(60, 0, 3, 1));
    assert_same_world(world, later);
    ash_world_destroy(replay_of(later));

    static const char *const wrong[][2] = {
        {"save: start.ash\nsize: [9, 9]", "scene:2: \"size\" does not go with \"save\""},
        {"\nsave: other.ash", "scene:2: cannot read \"other.ash\""},
        {"save_base64: iUFTSA0K", "the save is cut off"},
        {"save_base64: a!", "must be a save in Base64"},
        {"size: [9, 9]\ndraw: {wind: 1, tick: 1, after: 1}", "\"after\" does not go with \"tick\""},
    };
    for (int i = 0; i < 5; i++) {
        ash_error error;
        assert_null(
            ash_scene_load_text(wrong[i][0], strlen(wrong[i][0]), NULL, NULL, &def, &error));
        if (!strstr(error.message, wrong[i][1])) fail_msg("%s", error.message);
    }
    ash_buffer_free(&save);
    ash_world_destroy(world);
    ash_world_destroy(same);
    ash_world_destroy(later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_replays_to_the_same_hash_and_so_does_that_of_the_replay),
        cmocka_unit_test(every_kind_of_command_has_a_form_in_scene_files),
        cmocka_unit_test(a_recording_follows_undo_and_redo),
        cmocka_unit_test(a_recording_reads_as_a_scene_that_someone_wrote),
        cmocka_unit_test(many_large_pastes_make_a_small_file_that_loads),
        cmocka_unit_test(large_stamps_and_sprites_are_packed_and_damage_is_refused),
        cmocka_unit_test(a_refused_command_leaves_no_trace),
        cmocka_unit_test(a_scene_starts_from_a_save_and_counts_ticks_from_there),
    };
    return cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
}
