#include "sandbox/player.h"

static void block(const char *material, int x, int y, int to_x, int to_y) {
    use("rectangle", material, 0);
    drag(x, y, to_x, to_y, SANDBOX_LEFT);
}

static ash_body_info only_body(void) {
    ash_body body = 0;
    assert_int_equal(ash_world_bodies(sandbox_world(box), &body, 1), 1);
    return ash_body_get(sandbox_world(box), body);
}

static void a_fast_stroke_leaves_no_gaps(void **state) {
    (void)state;
    const char *const materials[] = {"wall", "sand", "water"};
    for (int m = 0; m < 3; m++) {
        use("brush", materials[m], 0);
        drag(5, 10 + m, 195, 10 + m, SANDBOX_LEFT);
        assert_int_equal(cells_of(materials[m]), 191);
    }
}

static void a_brush_that_is_held_still_pours(void **state) {
    (void)state;
    use("brush", "sand", 3);
    point_at(100, 10, SANDBOX_LEFT);
    const int64_t first = cells_of("sand");
    step_ticks(60);
    assert_true(cells_of("sand") > 5 * first);
}

static void the_right_button_erases_whatever_the_tool(void **state) {
    (void)state;
    block("stone", 10, 10, 29, 19);
    assert_int_equal(cells_of("stone"), 200);
    drag(0, 15, 50, 15, SANDBOX_RIGHT);
    assert_int_equal(cells_of("stone"), 180);
}

static void loose_matter_goes_into_liquid_and_spares_solids_unless_told_to_replace(void **state) {
    (void)state;
    block("wood", 10, 10, 19, 19);
    block("water", 0, 0, 29, 29);
    assert_int_equal(cells_of("water"), 800);
    block("sand", 0, 0, 29, 14);
    assert_int_equal(cells_of("sand"), 400);
    assert_int_equal(cells_of("wood"), 100);
    sandbox_set(box, SANDBOX_REPLACE, true);
    block("sand", 0, 0, 29, 14);
    assert_int_equal(cells_of("wood"), 50);
}

static void a_line_shows_before_it_is_drawn_and_shift_levels_it(void **state) {
    (void)state;
    use("line", "glass", 0);
    const size_t pixel = (size_t)(20 * 200 + 50) * 4;
    const int before = sandbox_picture(box)[pixel];
    point_at(10, 20, SANDBOX_LEFT);
    sandbox_pointer(box, 4 * 109, 4 * 27, SANDBOX_LEFT, SANDBOX_SHIFT);
    show_frames(1, 60);
    assert_true(sandbox_picture(box)[pixel] > before + 50);
    assert_int_equal(cells_of("glass"), 0);
    sandbox_pointer(box, 4 * 109, 4 * 27, 0, SANDBOX_SHIFT);
    assert_int_equal(cells_of("glass"), 100);
    assert_string_equal(matter_at(109, 20), "glass");
}

static void escape_calls_a_stroke_off(void **state) {
    (void)state;
    const uint64_t before = hash_now();
    point_at(50, 50, SANDBOX_LEFT);
    press_key("Escape", 0);
    point_at(60, 50, SANDBOX_LEFT);
    point_at(60, 50, 0);
    assert_int_equal(hash_now(), before);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 0);
}

static void fill_stops_at_walls_and_liquid_at_the_pointer(void **state) {
    (void)state;
    block("wall", 10, 50, 31, 71);
    block("air", 11, 50, 30, 70);
    use("fill", "water", 0);
    click(20, 61);
    assert_int_equal(cells_of("water"), 20 * 10);
    use("fill", "oil", 0);
    click(20, 70);
    assert_int_equal(cells_of("oil"), 20 * 10);
    assert_int_equal(cells_of("water"), 0);
}

static void fill_winds_through_a_maze_and_spares_a_closed_room(void **state) {
    (void)state;
    for (int x = 2; x < 150; x += 2) block("wall", x, x % 4 ? 0 : 1, x, x % 4 ? 98 : 99);
    block("wall", 160, 40, 171, 51);
    block("air", 161, 41, 170, 50);
    use("fill", "glass", 0);
    click(77, 50);
    assert_int_equal(cells_of("air"), 100);
    assert_int_equal(cells_of("glass") + cells_of("wall"), 200 * 100 - 100);
}

static void the_picker_takes_a_material_and_hands_back_the_last_drawing_tool(void **state) {
    (void)state;
    block("coal", 10, 10, 19, 19);
    use("picker", "sand", 0);
    click(15, 15);
    assert_string_equal(sandbox_item(box, SANDBOX_MATERIALS, get(SANDBOX_MATERIAL), SANDBOX_NAME),
                        "coal");
    assert_string_equal(sandbox_item(box, SANDBOX_TOOLS, get(SANDBOX_TOOL), SANDBOX_NAME),
                        "rectangle");
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
}

static void the_readout_names_what_is_under_the_pointer(void **state) {
    (void)state;
    block("wood", 10, 10, 19, 19);
    use("ignite", "sand", 2);
    click(15, 10);
    show_frames(1, 60);
    assert_says(SANDBOX_READOUT, "Wood, burning");
    sandbox_pointer_leave(box);
    show_frames(1, 60);
    assert_string_equal(sandbox_get_text(box, SANDBOX_READOUT), "");
    assert_int_equal(get(SANDBOX_MARK_COUNT), 0);
}

static void a_tap_pours_until_it_is_clicked_or_erased(void **state) {
    (void)state;
    for (int button = SANDBOX_LEFT; button <= SANDBOX_RIGHT; button++) {
        use("tap", "water", 4);
        const int64_t before = cells_of("water");
        click(100, 10);
        step_ticks(30);
        drag(101, 10, 101, 10, button);
        const int64_t poured = cells_of("water");
        assert_true(poured > before + 30);
        step_ticks(30);
        assert_int_equal(cells_of("water"), poured);
    }
}

static void a_fan_carries_smoke_along(void **state) {
    (void)state;
    block("smoke", 20, 48, 24, 52);
    use("fan", "sand", 8);
    drag(15, 50, 150, 50, SANDBOX_LEFT);
    step_ticks(10);
    int carried = 0;
    for (int y = 0; y < 100; y++)
        for (int x = 40; x < 200; x++)
            carried += ash_world_cell(sandbox_world(box), x, y).material != ASH_AIR;
    assert_true(carried > 15);
}

static void a_stroke_of_a_solid_becomes_one_body(void **state) {
    (void)state;
    use("brush", "wood", 2);
    press_key("k", 0);
    point_at(50, 20, SANDBOX_LEFT);
    point_at(50, 40, SANDBOX_LEFT);
    drag(70, 40, 70, 20, SANDBOX_LEFT);
    assert_int_equal(only_body().cells, cells_of("wood"));
    assert_string_equal(matter_at(60, 30), "air");
    step_ticks(60);
    assert_true(only_body().y > 80);
}

static void a_grabbed_body_follows_the_pointer_and_flies_on(void **state) {
    (void)state;
    sandbox_set(box, SANDBOX_AS_BODY, true);
    block("wood", 20, 90, 29, 99);
    use("grab", "wood", 2);
    for (int i = 0; i < 20; i++) {
        point_at(25 + 3 * i, 95 - 3 * i, SANDBOX_LEFT);
        step_ticks(1);
    }
    point_at(82, 38, 0);
    const float let_go_at = only_body().x;
    assert_between(let_go_at, 60, 90);
    step_ticks(10);
    assert_true(only_body().x > let_go_at + 15);
}

static void grabbing_tears_a_lump_out_of_terrain_but_not_out_of_wall(void **state) {
    (void)state;
    block("stone", 20, 80, 59, 99);
    block("wall", 100, 80, 139, 99);
    use("grab", "wood", 5);
    click(120, 80);
    click(40, 80);
    assert_between(only_body().cells, 30, 60);
    assert_int_equal(cells_of("stone"), 800);
}

static void grabbing_a_switch_flips_it(void **state) {
    (void)state;
    block("battery", 20, 95, 24, 99);
    block("switch", 25, 95, 29, 99);
    use("grab", "wood", 5);
    for (int clicks = 1; clicks <= 2; clicks++) {
        click(27, 97);
        assert_int_equal(ash_world_is_live((ash_world *)sandbox_world(box), 29, 99), clicks % 2);
    }
}

static void heat_melts_ice_and_cold_freezes_it_again(void **state) {
    (void)state;
    block("ice", 0, 97, 199, 99);
    use("heat", "ice", 64);
    point_at(100, 98, SANDBOX_LEFT);
    for (int i = 0; i < 60 && cells_of("water") < 100; i++) step_ticks(1);
    point_at(100, 98, 0);
    const int64_t left = cells_of("ice");
    assert_true(cells_of("water") >= 100);
    use("cool", "ice", 64);
    point_at(100, 98, SANDBOX_LEFT);
    step_ticks(40);
    assert_true(cells_of("ice") > left + 50);
}

static void a_blast_digs_a_crater(void **state) {
    (void)state;
    block("stone", 0, 70, 199, 99);
    use("blast", "sand", 5);
    click(100, 70);
    assert_string_not_equal(matter_at(100, 74), "stone");
    assert_string_equal(matter_at(10, 74), "stone");
}

static void the_search_puts_names_before_descriptions(void **state) {
    (void)state;
    assert_int_equal(sandbox_count(box, SANDBOX_MATCHES),
                     sandbox_count(box, SANDBOX_MATERIALS) - 1);
    sandbox_set_text(box, SANDBOX_SEARCH, "ACID");
    assert_true(show_frames(1, 60) & SANDBOX_NEW_LISTS);
    assert_string_equal(sandbox_item(box, SANDBOX_MATCHES, 0, SANDBOX_NAME), "acid");
    assert_true(sandbox_find(box, SANDBOX_MATCHES, "glass") > 0);
    assert_int_equal(sandbox_find(box, SANDBOX_MATCHES, "smoke"), -1);
}

static void no_two_controls_share_a_key(void **state) {
    (void)state;
    const sandbox_list lists[] = {SANDBOX_TOOLS, SANDBOX_ACTIONS, SANDBOX_GESTURES};
    const char *seen[256] = {"A", "D"};
    int count = 2;
    for (int l = 0; l < 3; l++) {
        for (int i = 0; i < sandbox_count(box, lists[l]); i++, count++) {
            seen[count] = sandbox_item(box, lists[l], i, SANDBOX_KEYS);
            for (int k = 0; k < count; k++) assert_string_not_equal(seen[k], seen[count]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_fast_stroke_leaves_no_gaps),
        PLAY_TEST(a_brush_that_is_held_still_pours),
        PLAY_TEST(the_right_button_erases_whatever_the_tool),
        PLAY_TEST(loose_matter_goes_into_liquid_and_spares_solids_unless_told_to_replace),
        PLAY_TEST(a_line_shows_before_it_is_drawn_and_shift_levels_it),
        PLAY_TEST(escape_calls_a_stroke_off),
        PLAY_TEST(fill_stops_at_walls_and_liquid_at_the_pointer),
        PLAY_TEST(fill_winds_through_a_maze_and_spares_a_closed_room),
        PLAY_TEST(the_picker_takes_a_material_and_hands_back_the_last_drawing_tool),
        PLAY_TEST(the_readout_names_what_is_under_the_pointer),
        PLAY_TEST(a_tap_pours_until_it_is_clicked_or_erased),
        PLAY_TEST(a_fan_carries_smoke_along),
        PLAY_TEST(a_stroke_of_a_solid_becomes_one_body),
        PLAY_TEST(a_grabbed_body_follows_the_pointer_and_flies_on),
        PLAY_TEST(grabbing_tears_a_lump_out_of_terrain_but_not_out_of_wall),
        PLAY_TEST(grabbing_a_switch_flips_it),
        PLAY_TEST(heat_melts_ice_and_cold_freezes_it_again),
        PLAY_TEST(a_blast_digs_a_crater),
        PLAY_TEST(the_search_puts_names_before_descriptions),
        PLAY_TEST(no_two_controls_share_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
