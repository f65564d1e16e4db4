// Links, clips, new worlds and the editor of materials.
#include "sandbox/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char address[SANDBOX_MAX_LINK + 64];

static void make_link(const char *after) {
    snprintf(address, sizeof address, "https://example.com/play/%s%s", sandbox_link(box), after);
}

static void a_link_holds_the_world_its_title_and_its_pause(void **state) {
    (void)state;
    // Titles of three lengths give each way in which base64 can end.
    const char *const titles[] = {"Café", "Café #", "Café ="};
    for (int i = 0; i < 3; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s%.*s.yaml", titles[i], i / 2, "?");
        assert_true(open_text(name, "size: [200, 100]\nmaterials: {goo: {inherits: oil}}\n"
                                    "draw: [{material: goo, circle: [50, 50, 9]}]"));
        step_ticks(3);
        const uint64_t hash = hash_now();
        make_link(")."); // As in a sentence.
        sandbox_do(box, SANDBOX_DO_CLEAR);
        sandbox_set(box, SANDBOX_PAUSED, false);
        assert_true(sandbox_open_link(box, address));
        assert_int_equal(hash_now(), hash);
        assert_says(SANDBOX_TITLE, titles[i]);
        assert_true(get(SANDBOX_PAUSED));
    }
}

static void an_untouched_scene_has_a_short_link(void **state) {
    (void)state;
    assert_true(sandbox_open_link(box, "#scene=hourglass"));
    step_ticks(1);
    assert_string_equal(sandbox_link(box), "#scene=hourglass");
    click(100, 50);
    assert_memory_equal(sandbox_link(box), "#world=", 7);
}

static void a_bad_link_or_a_large_world_is_explained(void **state) {
    (void)state;
    click(50, 50);
    const uint64_t hash = hash_now();
    make_link("");
    const size_t lengths[] = {strlen(address) - 1, 2000, 36, 33, 32};
    for (int i = 0; i < 5; i++) {
        address[lengths[i]] = '\0';
        assert_false(sandbox_open_link(box, address));
        assert_says(SANDBOX_MESSAGE, "cut short");
    }
    assert_false(sandbox_open_link(box, "#scene=atlantis"));
    assert_int_equal(hash_now(), hash);
    assert_true(open_text("a.yaml", "size: [1024, 1024]\ndraw: [{material: sand, rect: [0, 0, "
                                    "1024, 1024], density: 0.5}]"));
    assert_string_equal(sandbox_link(box), "");
    assert_says(SANDBOX_MESSAGE, "too large for a link");
}

static void a_clip_is_the_last_five_seconds_of_running(void **state) {
    (void)state;
    show_frames(9, 60);
    press_key("g", SANDBOX_CONTROL);
    assert_says(SANDBOX_MESSAGE, "let time run");
    sandbox_set(box, SANDBOX_PAUSED, false);
    show_frames(144, 144);
    assert_between(get(SANDBOX_CLIP_FRAMES), SANDBOX_CLIP_FPS, SANDBOX_CLIP_FPS + 1);
    use("rectangle", "wall", 0);
    drag(0, 0, 199, 99, SANDBOX_LEFT);
    show_frames(45, 10);
    assert_int_equal(get(SANDBOX_CLIP_FRAMES), 5 * SANDBOX_CLIP_FPS);
    assert_true(memcmp(sandbox_clip_frame(box, 8), sandbox_picture(box), 4 * 200 * 100));
    assert_true(!memcmp(sandbox_clip_frame(box, 11), sandbox_picture(box), 4 * 200 * 100));
    sandbox_pinch(box, 400, 200, 2);
    show_frames(1, 10);
    assert_non_null(sandbox_clip_frame(box, 0));
    assert_int_equal(get(SANDBOX_EXPORT_WIDTH), get(SANDBOX_PICTURE_WIDTH));
    assert_null(sandbox_clip_frame(box, 5 * SANDBOX_CLIP_FPS));
    sandbox_do(box, SANDBOX_DO_CLEAR);
    show_frames(1, 60);
    assert_true(get(SANDBOX_CLIP_FRAMES) < 2);
}

static void choose(const char *name) {
    const int index = sandbox_find(box, SANDBOX_NEW_WORLD, name);
    sandbox_choose(box, SANDBOX_NEW_WORLD, index);
    assert_true(sandbox_chosen(box, SANDBOX_NEW_WORLD, index));
}

static void a_new_world_is_as_chosen_and_a_clear_keeps_that(void **state) {
    (void)state;
    choose("small");
    choose("open");
    choose("stays");
    sandbox_set(box, SANDBOX_NEW_WIDTH, 1e9);
    assert_true(sandbox_open_new_world(box));
    for (int i = 0; i < 2; i++) {
        const ash_world_def def = ash_world_get_def(sandbox_world(box));
        assert_true(def.width == SANDBOX_MAX_NEW_SIDE && def.height == 135);
        assert_true(def.edges == ASH_EDGES_OPEN && !def.collapse && !def.endless);
        sandbox_do(box, SANDBOX_DO_CLEAR);
    }
    choose("endless");
    assert_false(sandbox_enabled(box, SANDBOX_VALUES, SANDBOX_NEW_WIDTH));
    assert_true(sandbox_open_new_world(box));
    step_ticks(30);
    const ash_world *world = sandbox_world(box);
    assert_true(ash_world_get_def(world).endless);
    assert_true(ash_character_get(world, ash_character_named(world, "hero")).grounded);
}

static ash_material_info info_of(const char *name) {
    const ash_materials *table = ash_world_get_def(sandbox_world(box)).materials;
    return ash_materials_info(table, ash_materials_find(table, name));
}

static void edits_replace_each_other_and_are_one_step_of_undo(void **state) {
    (void)state;
    const uint64_t hash = hash_now();
    assert_true(sandbox_edit_materials(box, "oo: {inherits: water}\nsand: {weight: 500}"));
    assert_true(info_of("sand").weight == 500);
    assert_true(sandbox_edit_materials(box, "ooze: {inherits: water}"));
    assert_true(info_of("sand").weight == 1600);
    assert_int_equal(sandbox_find(box, SANDBOX_MATCHES, "oo"), -1);
    assert_int_equal(get(SANDBOX_MATERIAL), sandbox_find(box, SANDBOX_MATERIALS, "ooze"));
    assert_true(sandbox_edit_materials(box, "# Nothing yet."));
    assert_int_equal(sandbox_find(box, SANDBOX_MATCHES, "ooze"), -1);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
    press_key("z", SANDBOX_CONTROL);
    assert_int_equal(hash_now(), hash);
}

static void matter_follows_its_entry_and_outlasts_it(void **state) {
    (void)state;
    assert_true(sandbox_edit_materials(box, "goo: {inherits: wall}"));
    click(50, 20);
    step_ticks(20);
    assert_string_equal(matter_at(50, 20), "goo");
    assert_true(sandbox_edit_materials(box, "goo: {phase: liquid}"));
    step_ticks(20);
    assert_string_equal(matter_at(50, 20), "air");
    assert_true(sandbox_edit_materials(box, "goop: {phase: gas}"));
    assert_int_equal(info_of("goo").phase, ASH_LIQUID);
    assert_replays();
}

static void an_error_has_its_line_and_changes_nothing(void **state) {
    (void)state;
    assert_false(sandbox_edit_materials(box, "goo:\n  phase: liquid\n  wieght: 3\n"));
    assert_int_equal(get(SANDBOX_ERROR_LINE), 3);
    assert_says(SANDBOX_MESSAGE, "wieght");
    assert_false(sandbox_edit_materials(box, "goo:\n  colors: [\"#fff\"\n"));
    assert_true(get(SANDBOX_ERROR_LINE) >= 2);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 0);
}

static void the_source_of_any_material_changes_nothing(void **state) {
    (void)state;
    assert_true(open_text("a.yaml", "size: [9, 9]\nmaterials: {goo: {inherits: oil}}"));
    const uint64_t hash = hash_now();
    static char text[1 << 17];
    for (int m = 1; m < sandbox_count(box, SANDBOX_MATERIALS); m++) {
        sandbox_set(box, SANDBOX_MATERIAL, m);
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s",
                 sandbox_material_source(box));
    }
    assert_non_null(strstr(text, "melts: {at: 900"));
    if (!sandbox_edit_materials(box, text)) fail_msg("%s", sandbox_get_text(box, SANDBOX_MESSAGE));
    assert_int_equal(hash_now(), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_link_holds_the_world_its_title_and_its_pause),
        PLAY_TEST(an_untouched_scene_has_a_short_link),
        PLAY_TEST(a_bad_link_or_a_large_world_is_explained),
        PLAY_TEST(a_clip_is_the_last_five_seconds_of_running),
        PLAY_TEST(a_new_world_is_as_chosen_and_a_clear_keeps_that),
        PLAY_TEST(edits_replace_each_other_and_are_one_step_of_undo),
        PLAY_TEST(matter_follows_its_entry_and_outlasts_it),
        PLAY_TEST(an_error_has_its_line_and_changes_nothing),
        PLAY_TEST(the_source_of_any_material_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
