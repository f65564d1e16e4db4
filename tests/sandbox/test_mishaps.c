// What a new player does by accident, or in an order that nobody planned.
#include "sandbox/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIZE "size: [200, 100]\ncollapse: false\n"

static ash_character_info hero(void) {
    return ash_character_get(sandbox_world(box), ash_character_named(sandbox_world(box), "hero"));
}

static void open_fire(const char *name) {
    assert_true(sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, name)));
    sandbox_set(box, SANDBOX_PAUSED, true);
    show_frames(1, 60);
}

static void touch_cell(int finger, int x, int y, bool down) {
    sandbox_touch(box, finger, 4 * x + 2, 4 * y + 2, down);
}

static void a_cell_beside_an_empty_bar_stays_under_the_zoom(void **state) {
    (void)state;
    sandbox_resize(box, 800, 700, 1);
    use("brush", "wall", 0);
    for (int i = 0; i < 12; i++) {
        sandbox_pinch(box, 602, 150 + 4 * 95 + 2, 1.2);
        sandbox_pointer(box, 602, 150 + 4 * 95 + 2, SANDBOX_LEFT, 0);
        sandbox_release_input(box);
    }
    assert_int_equal(cells_of("wall"), 1);
    assert_string_equal(matter_at(150, 95), "wall");
    press_key("0", 0);
    show_frames(1, 60);
    assert_int_equal(get(SANDBOX_PLACE_Y), 150);
}

static void a_zoomed_fire_is_a_part_of_the_whole_one(void **state) {
    (void)state;
    static uint8_t whole[120][160][4];
    sandbox_resize(box, 160, 120, 1);
    for (int i = 0; i < 2; i++) {
        open_fire(i ? "blur" : "doom");
        memcpy(whole, sandbox_picture(box), sizeof whole);
        sandbox_pinch(box, 160, 120, 2);
        assert_true(show_frames(1, 60) & SANDBOX_NEW_PICTURE);
        assert_int_equal(get(SANDBOX_PICTURE_WIDTH), 80);
        for (int y = 0; y < 60; y++)
            assert_memory_equal(sandbox_picture(box) + 4 * 80 * y, whole[60 + y][80], 4 * 80);
    }
}

static void a_fire_starts_with_the_brush_and_a_pinch_leaves_no_fuel(void **state) {
    (void)state;
    sandbox_resize(box, 160, 120, 1);
    use("erase", "sand", 3);
    open_fire("doom");
    touch_cell(1, 10, 10, true);
    assert_string_equal(sandbox_get_text(box, SANDBOX_HINT), "");
    touch_cell(2, 20, 10, true);
    assert_says(SANDBOX_HINT, "Draw to burn");
}

static void what_needs_a_world_is_off_in_a_fire_and_says_so(void **state) {
    (void)state;
    sandbox_resize(box, 160, 120, 1);
    open_fire("doom");
    press_key("s", SANDBOX_CONTROL);
    assert_int_equal(sandbox_take_request(box), -1);
    assert_says(SANDBOX_MESSAGE, "Save is for worlds");
    assert_false(sandbox_enabled(box, SANDBOX_VALUES, SANDBOX_DAYLIGHT));
    assert_true(sandbox_enabled(box, SANDBOX_VALUES, SANDBOX_FLAME_HEIGHT));
    sandbox_set(box, SANDBOX_FIRE_CLASSIC, true);
    assert_false(sandbox_enabled(box, SANDBOX_VALUES, SANDBOX_FLAME_HEIGHT));
    press_key("x", 0);
    assert_int_equal(get(SANDBOX_TOOL), sandbox_find(box, SANDBOX_TOOLS, "brush"));
    assert_true(sandbox_open_scene(box, -1));
    assert_true(sandbox_enabled(box, SANDBOX_ACTIONS, SANDBOX_DO_SAVE));
}

static void a_slow_pinch_while_paused_leaves_no_mark_but_keeps_a_loop(void **state) {
    (void)state;
    for (int loop = 0; loop < 2; loop++) {
        touch_cell(1, 50, 50, true);
        touch_cell(1, 50 + 20 * loop, 51, true);
        touch_cell(1, 50, 50, true);
        show_frames(60, 60);
        touch_cell(2, 90, 50, true);
        sandbox_release_input(box);
        assert_int_equal(cells_of("sand") > 0, loop);
    }
}

static void a_character_that_was_saved_while_walking_stands(void **state) {
    (void)state;
    assert_true(open_text("a.yaml", SIZE "draw: [{character: hero, at: [20, 100]}]"));
    sandbox_key(box, "d", true, 0);
    step_ticks(10);
    keep_export(SANDBOX_FILE_SAVE);
    sandbox_release_input(box);
    const float left_at = hero().x;
    assert_true(sandbox_resume(box, "old-1.1", kept, kept_size, NULL, 0, false));
    step_ticks(40);
    assert_between(hero().x, left_at, left_at + 4);
}

static void pull(int x, int from_y, int to_y) {
    for (int y = from_y; y >= to_y; y -= 2) {
        point_at(x, y, SANDBOX_LEFT);
        step_ticks(1);
    }
    step_ticks(20);
    point_at(x, to_y, 0);
}

static void a_lump_comes_out_from_any_depth_or_goes_back(void **state) {
    (void)state;
    assert_true(open_text("a.yaml", SIZE "draw: [{material: stone, rect: [0, 50, 200, 50]}]"));
    use("grab", "stone", 5);
    const int depths[] = {0, 3, 8, 40};
    for (int i = 0; i < 4; i++) {
        pull(20 + 40 * i, 50 + depths[i], 20);
        const ash_body lump = ash_body_at(sandbox_world(box), 20 + 40 * i, 21);
        assert_true(lump && !ash_body_get(sandbox_world(box), lump).traits.kinematic);
    }
    pull(180, 90, 66);
    step_ticks(5);
    assert_true(ash_body_at(sandbox_world(box), 180, 90));
    assert_int_equal(cells_of("stone"), 200 * 50);
    assert_replays();
}

static void a_near_miss_removes_a_tap_at_any_zoom(void **state) {
    (void)state;
    for (int zoom = 1; zoom <= 8; zoom *= 2) {
        assert_true(
            open_text("a.yaml", SIZE "draw: [{material: water, rect: [90, 48, 20, 4], every: 1}]"));
        press_key("0", 0);
        sandbox_pinch(box, 400, 200, zoom);
        use("tap", "water", 0);
        // The scene's tap goes, another comes, and that goes too.
        const int offsets[] = {-4, 0, 4};
        for (int i = 0; i < 3; i++) {
            sandbox_pointer(box, 401 + 4 * zoom * offsets[i], 201, SANDBOX_LEFT, 0);
            sandbox_release_input(box);
            size_t cursor = 0;
            ash_command tap;
            ash_timing timing;
            assert_int_equal(ash_world_scheduled(sandbox_world(box), true, &cursor, &tap, &timing),
                             i == 1);
        }
    }
}

static void a_death_is_explained_and_a_respawn_is_safe(void **state) {
    (void)state;
    const char *const dangers[][2] = {{"lava", "Burned"}, {"stone", "Crushed"}, {"acid", "acid"}};
    for (int i = 0; i < 3; i++) {
        assert_true(open_text("a.yaml", SIZE "draw:\n- {character: hero, at: [30, 100]}\n"
                                             "- {material: wall, rect: [90, 30, 4, 70]}"));
        use("rectangle", dangers[i][0], 0);
        drag(0, i == 1 ? 0 : 60, 89, 99, SANDBOX_LEFT);
        sandbox_pointer_leave(box);
        for (int tick = 0; tick < 600 && hero().health > 0; tick++) step_ticks(1);
        assert_says(SANDBOX_MESSAGE, dangers[i][1]);
        press_key("p", 0);
        step_ticks(120);
        assert_true(sandbox_get(box, SANDBOX_HEALTH) == 1);
    }
}

static void enter_and_the_arrows_draw(void **state) {
    (void)state;
    sandbox_pointer_leave(box);
    use("line", "wall", 0);
    press_key("ArrowUp", SANDBOX_CONTROL);
    for (int i = 0; i < 5; i++) {
        sandbox_key(box, "Enter", true, 0);
        press_key("ArrowRight", 0);
    }
    sandbox_key(box, "Enter", false, 0);
    assert_int_equal(count_in(sandbox_world(box), "wall", 100, 47, 16, 1), 16);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
}

static void players_read_labels_and_not_names(void **state) {
    (void)state;
    use("brush", "molten_metal", 2);
    click(50, 50);
    show_frames(1, 60);
    assert_says(SANDBOX_READOUT, "Molten metal");
    for (int i = 0; i < sandbox_count(box, SANDBOX_MATERIALS); i++) {
        const char *details = sandbox_item(box, SANDBOX_MATERIALS, i, SANDBOX_DETAILS);
        if (strchr(details, '_') || strstr(details, "tnt")) fail_msg("%s", details);
    }
}

static void the_legend_has_the_colors_of_the_thermal_view(void **state) {
    (void)state;
    assert_int_equal(sandbox_count(box, SANDBOX_LEGEND), 0);
    press_key("v", 0);
    assert_true(sandbox_count(box, SANDBOX_LEGEND) > 5);
    for (int i = 0; i < sandbox_count(box, SANDBOX_LEGEND); i++) {
        const char *label = sandbox_item(box, SANDBOX_LEGEND, i, SANDBOX_LABEL);
        const size_t minus = strcspn(label, "0123456789");
        char scene[200];
        snprintf(scene, sizeof scene,
                 "size: [9, 9]\nmaterials: {probe: {phase: solid, colors: ['#ffffff'], "
                 "temperature: %s%ld}}\n"
                 "draw: [{material: probe, rect: [0, 0, 9, 9]}]",
                 minus ? "-" : "", strtol(label + minus, NULL, 10));
        assert_true(open_text("a.yaml", scene));
        const long rgb = strtol(sandbox_item(box, SANDBOX_LEGEND, i, SANDBOX_COLORS) + 1, NULL, 16);
        // The view shades a color by up to a third, to keep the look of the matter.
        for (int c = 0; c < 3; c++) {
            const double listed = (double)(rgb >> (16 - 8 * c) & 0xFF);
            assert_between(sandbox_picture(box)[4 * 40 + c], listed * 0.67 - 4, listed + 4);
        }
    }
}

static void a_bad_file_is_explained_as_what_it_was_meant_to_be(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"# size: large\ngoo: {inherits: watr}", "watr"},
        {"goo:\n  about: \"draw: a lot\"\n  inherits: watr", "watr"},
        {"\xEF\xBB\xBFsize: [9, 9]\nseed: many", "many"},
        {"{\n  \"size\": [9, 9],\n  \"seed\": \"many\"}", "many"},
        {"size: [9, 9]\ndraw: [{image: lost.png, material: sand}]",
         "no such file. Open or drop both"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_false(open_text("a.yaml", files[i][0]));
        assert_says(SANDBOX_MESSAGE, files[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_cell_beside_an_empty_bar_stays_under_the_zoom),
        PLAY_TEST(a_zoomed_fire_is_a_part_of_the_whole_one),
        PLAY_TEST(a_fire_starts_with_the_brush_and_a_pinch_leaves_no_fuel),
        PLAY_TEST(what_needs_a_world_is_off_in_a_fire_and_says_so),
        PLAY_TEST(a_slow_pinch_while_paused_leaves_no_mark_but_keeps_a_loop),
        PLAY_TEST(a_character_that_was_saved_while_walking_stands),
        PLAY_TEST(a_lump_comes_out_from_any_depth_or_goes_back),
        PLAY_TEST(a_near_miss_removes_a_tap_at_any_zoom),
        PLAY_TEST(a_death_is_explained_and_a_respawn_is_safe),
        PLAY_TEST(enter_and_the_arrows_draw),
        PLAY_TEST(players_read_labels_and_not_names),
        PLAY_TEST(the_legend_has_the_colors_of_the_thermal_view),
        PLAY_TEST(a_bad_file_is_explained_as_what_it_was_meant_to_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
