// Files in and out, and the autosave.
#include "sandbox/player.h"

#include <stdlib.h>
#include <string.h>

static void use_every_tool(void) {
    point_at(20, 99, 0);
    press_key("p", 0);
    sandbox_key(box, "d", true, 0);
    sandbox_set(box, SANDBOX_WIND, 0.5);
    const char *const materials[] = {"water", "wood", "sand"};
    for (int i = 0; i < 3 * sandbox_count(box, SANDBOX_TOOLS); i++) {
        use(sandbox_item(box, SANDBOX_TOOLS, i / 3, SANDBOX_NAME), materials[i % 3], 3);
        sandbox_set(box, SANDBOX_AS_BODY, i % 2 && i < 12);
        point_at(40 + i % 3 * 50, 70 + i / 2, SANDBOX_LEFT);
        step_ticks(2);
        point_at(60 + i % 3 * 50, 92, SANDBOX_LEFT);
        step_ticks(2);
        point_at(60 + i % 3 * 50, 92, 0);
        if (i % 7 == 6) sandbox_do(box, SANDBOX_DO_UNDO);
    }
    use("tap", "oil", 3);
    for (int i = 0; i < 3; i++) click(100, 5);
    sandbox_release_input(box);
    step_ticks(5);
}

static void the_replay_of_every_tool_gives_the_same_world(void **state) {
    (void)state;
    use_every_tool();
    assert_replays();
    assert_says(SANDBOX_EXPORT_NAME, "box-replay.yaml");
}

static void a_save_opens_as_the_same_world_and_still_replays(void **state) {
    (void)state;
    use_every_tool();
    keep_export(SANDBOX_FILE_SAVE);
    step_ticks(20);
    const uint64_t later = hash_now();
    assert_true(sandbox_open(box, "saves/Mine.ASH", kept, kept_size));
    assert_string_equal(sandbox_get_text(box, SANDBOX_TITLE), "Mine");
    step_ticks(20);
    assert_int_equal(hash_now(), later);
    click(30, 30);
    assert_replays();
}

static void a_bad_file_is_explained_and_changes_nothing(void **state) {
    (void)state;
    static const char *const files[][3] = {
        {"a.yaml", "size: [9, 9]\ndraw:\n  - {material: snad, rect: [0, 0, 1, 1]}", "a.yaml:3: "},
        {"b.yaml", "# Goo\ngoo: {inherits: watr}", "b.yaml:2: "},
        {"it's.yaml", "goo: {flow: fast}", "it's.yaml:1: "},
        {"c.ash", "\x01\x02\x03", "c.ash"},
        {"d.yaml", "", "d.yaml: the file is empty"},
        {"e.gpl", "GIMP Palette\nred", "e.gpl"},
        {"f.yaml", "size: [9, 9]\nmaterials: lost.yaml", "lost.yaml"},
    };
    click(50, 50);
    const uint64_t before = hash_now();
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_false(open_text(files[i][0], files[i][1]));
        assert_says(SANDBOX_MESSAGE, files[i][2]);
        assert_true(get(SANDBOX_MESSAGE_IS_ERROR));
        assert_int_equal(hash_now(), before);
        assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
    }
    show_frames(20, 1);
    assert_string_equal(sandbox_get_text(box, SANDBOX_MESSAGE), "");
    assert_false(open_text("d.yaml", ""));
    assert_true(sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, "empty")));
    assert_string_equal(sandbox_get_text(box, SANDBOX_MESSAGE), "");
}

static void a_scene_finds_the_files_that_came_with_it(void **state) {
    (void)state;
    const char *goo = "goo: {inherits: water}";
    assert_true(sandbox_attach(box, "goo.yaml", (const uint8_t *)goo, strlen(goo)));
    assert_true(open_text(
        "pool.yaml",
        "size: [9, 9]\nmaterials: parts/goo.yaml\ndraw: [{material: goo, rect: [0, 0, 2, 2]}]"));
    assert_int_equal(cells_of("goo"), 4);
}

static void a_file_is_mentioned_in_any_letter_case_and_encoding(void **state) {
    (void)state;
    const uint8_t wide[] = "i\0m\0a\0g\0e\0:\0 \0A\0A\0B\0.\0p\0n\0g\0";
    assert_true(sandbox_mentions("a.YML", wide, sizeof wide, "/art/ab.png"));
    assert_false(sandbox_mentions("a.yml", wide, sizeof wide, "ba.png"));
    assert_false(sandbox_mentions("a.ash", wide, sizeof wide, "ab.png"));
}

static ash_color color_of(const char *material) {
    const ash_world *world = sandbox_world(box);
    return ash_materials_info(ash_world_get_def(world).materials,
                              ash_material_named(world, material))
        .colors[0];
}

static void a_picture_becomes_the_matter_of_the_nearest_color(void **state) {
    (void)state;
    ash_color pixels[] = {color_of("sand"), color_of("water"), color_of("acid"), {200, 0, 0, 0}};
    pixels[1].b += 2;
    pixels[1].a = pixels[2].a = 255;
    sandbox_set(box, SANDBOX_PAUSED, false);
    assert_true(sandbox_open_pixels(box, "four.png", (const uint8_t *)pixels, 2, 2));
    const int quarter = get(SANDBOX_WORLD_WIDTH) * get(SANDBOX_WORLD_HEIGHT) / 4;
    const char *const found[] = {"sand", "water", "acid", "air"};
    for (int i = 0; i < 4; i++) assert_int_equal(cells_of(found[i]), quarter);
    assert_true(get(SANDBOX_PAUSED));
}

static void an_exported_picture_is_the_whole_world_at_any_zoom(void **state) {
    (void)state;
    click(5, 5);
    sandbox_pinch(box, 700, 300, 4);
    const uint8_t *pixels = sandbox_export(box, SANDBOX_FILE_PICTURE);
    assert_int_equal(get(SANDBOX_EXPORT_WIDTH), 1800);
    assert_int_equal(get(SANDBOX_EXPORT_SIZE), 1800 * 900 * 4);
    assert_true(pixels[(50 * 1800 + 50) * 4] > 150 && pixels[(500 * 1800 + 500) * 4] < 50);
}

static void a_thumbnail_shows_its_scene_and_leaves_the_world_alone(void **state) {
    (void)state;
    const uint64_t before = hash_now();
    const uint8_t *pixels =
        sandbox_thumbnail(box, sandbox_find(box, SANDBOX_SCENES, "campfire"), 48, 27);
    int fiery = 0;
    for (int i = 0; i < 48 * 27; i++) fiery += pixels[4 * i] > 200 && pixels[4 * i + 2] < 120;
    assert_between(fiery, 3, 300);
    assert_int_equal(hash_now(), before);
}

static void an_autosave_is_due_only_for_the_players_own_changes(void **state) {
    (void)state;
    sandbox_set(box, SANDBOX_PAUSED, false);
    assert_false(show_frames(30, 1) & SANDBOX_AUTOSAVE_DUE);
    click(50, 50);
    assert_true(show_frames(60, 60) & SANDBOX_AUTOSAVE_DUE);
    assert_false(show_frames(8, 1) & SANDBOX_AUTOSAVE_DUE);
    assert_true(show_frames(12, 1) & SANDBOX_AUTOSAVE_DUE);
    show_frames(2, 60);
    sandbox_set_visible(box, false);
    assert_true(show_frames(1, 60) & SANDBOX_AUTOSAVE_DUE);
    assert_false(show_frames(30, 1) & SANDBOX_AUTOSAVE_DUE);
}

static void an_autosave_brings_the_world_back(void **state) {
    (void)state;
    use_every_tool();
    show_frames(2, 1);
    keep_export(SANDBOX_FILE_AUTOSAVE);
    const uint64_t before = hash_now();
    sandbox_destroy(box);
    box = sandbox_create(1);
    assert_true(sandbox_resume(box, "old", kept, kept_size, NULL, 0, false));
    assert_int_equal(hash_now(), before);
    assert_replays();
}

// The sandbox writes saves of any size, so one that is large must reach the loader.
static void only_a_save_may_be_over_256_mb(void **state) {
    (void)state;
    const size_t size = SANDBOX_MAX_FILE + 1;
    uint8_t *bytes = calloc(size, 1);
    keep_export(SANDBOX_FILE_SAVE);
    memcpy(bytes, kept, kept_size / 2);
    assert_false(sandbox_open(box, "huge.yaml", bytes, size));
    assert_says(SANDBOX_MESSAGE, "at most 256 MB");
    assert_false(sandbox_open(box, "huge.ASH", bytes, size));
    assert_says(SANDBOX_MESSAGE, "damaged");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(only_a_save_may_be_over_256_mb),
        PLAY_TEST(the_replay_of_every_tool_gives_the_same_world),
        PLAY_TEST(a_save_opens_as_the_same_world_and_still_replays),
        PLAY_TEST(a_bad_file_is_explained_and_changes_nothing),
        PLAY_TEST(a_scene_finds_the_files_that_came_with_it),
        PLAY_TEST(a_file_is_mentioned_in_any_letter_case_and_encoding),
        PLAY_TEST(a_picture_becomes_the_matter_of_the_nearest_color),
        PLAY_TEST(an_exported_picture_is_the_whole_world_at_any_zoom),
        PLAY_TEST(a_thumbnail_shows_its_scene_and_leaves_the_world_alone),
        PLAY_TEST(an_autosave_is_due_only_for_the_players_own_changes),
        PLAY_TEST(an_autosave_brings_the_world_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
