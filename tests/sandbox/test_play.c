// Time, the camera, undo, the character and the fires.
#include "sandbox/player.h"

#include <math.h>
#include <string.h>

// The world's x at a place on the stage.
static double world_x_at(double x) {
    const double scale = sandbox_get(box, SANDBOX_PLACE_WIDTH) / get(SANDBOX_PICTURE_WIDTH);
    return (x - sandbox_get(box, SANDBOX_PLACE_X)) / scale;
}

static ash_character_info hero(void) {
    return ash_character_get(sandbox_world(box), ash_character_named(sandbox_world(box), "hero"));
}

static void the_first_screen_is_the_living_showcase_with_a_character_and_a_hint(void **state) {
    (void)state;
    sandbox_destroy(box);
    box = sandbox_create(1);
    show_frames(11, 60);
    assert_says(SANDBOX_TITLE, "Showcase");
    assert_says(SANDBOX_HINT, "Drag");
    assert_int_equal(get(SANDBOX_TICK), 10);
    assert_true(sandbox_get(box, SANDBOX_HEALTH) > 0);
}

static void a_second_is_sixty_ticks_on_any_display(void **state) {
    (void)state;
    sandbox_set(box, SANDBOX_PAUSED, false);
    show_frames(1, 60);
    const int rates[] = {60, 75, 144, 240};
    for (int i = 0; i < 4; i++) {
        show_frames(rates[i], rates[i]);
        assert_int_equal(get(SANDBOX_TICK), 60 * (i + 1));
    }
    press_key("<", SANDBOX_SHIFT);
    show_frames(60, 60);
    assert_int_equal(get(SANDBOX_TICK), 270);
    show_frames(1, 0.1); // A stall of ten seconds.
    assert_between(get(SANDBOX_TICK), 271, 273);
}

static void it_is_idle_when_paused_or_hidden(void **state) {
    (void)state;
    assert_int_equal(show_frames(5, 60), 0);
    assert_true(sandbox_wait(box) == -1);
    press_key(" ", 0);
    show_frames(2, 60);
    assert_between(sandbox_wait(box), 1, 17);
    sandbox_set_visible(box, false);
    show_frames(1, 60);
    assert_int_equal(show_frames(5, 60), 0);
    assert_true(sandbox_wait(box) == -1);
    assert_int_equal(get(SANDBOX_TICK), 1);
}

static void the_wheel_sizes_the_brush_and_its_outline(void **state) {
    (void)state;
    point_at(50, 50, 0);
    for (int i = 0; i < 8; i++) sandbox_wheel(box, 0.01, -0.25, 0);
    assert_int_equal(get(SANDBOX_BRUSH_RADIUS), 7);
    show_frames(1, 60);
    const double *ring = sandbox_marks(box) + (get(SANDBOX_MARK_COUNT) - 1) * SANDBOX_MARK_SIZE;
    assert_true(ring[0] == SANDBOX_MARK_RING && ring[1] == 43 * 4 && ring[3] == 58 * 4);
}

static void every_way_to_zoom_keeps_the_cell_under_the_pointer(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        press_key("0", 0);
        point_at(150, 30, 0);
        if (way == 0) sandbox_wheel(box, 5, 0, 0);
        if (way == 1) sandbox_wheel(box, 0, -5, SANDBOX_CONTROL);
        if (way == 2) sandbox_pinch(box, 602, 122, 2.5);
        show_frames(1, 60);
        assert_between(sandbox_get(box, SANDBOX_ZOOM), 2.4, 2.6);
        assert_true(get(SANDBOX_PICTURE_WIDTH) < 90);
        use("brush", "wall", 0);
        click(150, 30);
        assert_string_equal(matter_at(150, 30), "wall");
        assert_int_equal(cells_of("wall"), 1);
    }
}

static void the_middle_button_pans_as_far_as_the_edge(void **state) {
    (void)state;
    sandbox_pinch(box, 400, 200, 2);
    use("brush", "wall", 0);
    drag(100, 50, 120, 50, SANDBOX_MIDDLE);
    click(120, 50);
    assert_string_equal(matter_at(100, 50), "wall");
    drag(0, 50, 900, 50, SANDBOX_MIDDLE);
    show_frames(1, 60);
    assert_true(world_x_at(0) == 0);
}

static void one_finger_draws_and_two_zoom_without_a_trace(void **state) {
    (void)state;
    const uint64_t before = hash_now();
    sandbox_touch(box, 7, 300, 200, true);
    sandbox_touch(box, 9, 400, 200, true);
    sandbox_touch(box, 9, 600, 200, true);
    sandbox_touch(box, 9, 600, 200, false);
    sandbox_touch(box, 7, 320, 200, true);
    sandbox_touch(box, 7, 320, 200, false);
    assert_between(sandbox_get(box, SANDBOX_ZOOM), 2.99, 3.01);
    assert_int_equal(hash_now(), before);
    sandbox_touch(box, 7, 300, 200, true);
    sandbox_touch(box, 7, 400, 200, false);
    assert_true(cells_of("sand") > 100);
}

static void a_vast_world_has_a_picture_of_bounded_size(void **state) {
    (void)state;
    assert_true(open_text("vast.yaml", "size: [16384, 4096]"));
    press_key("0", 0);
    assert_between(get(SANDBOX_PICTURE_WIDTH), 1000, 2600);
}

static void sixty_steps_are_undone_and_redone_exactly(void **state) {
    (void)state;
    uint64_t hashes[61];
    const char *const materials[] = {"sand", "water", "wood", "fire", "lava"};
    for (int i = 0; i < 60; i++) {
        hashes[i] = hash_now();
        use("brush", materials[i % 5], 3);
        sandbox_set(box, SANDBOX_AS_BODY, i % 2);
        drag(3 * i, 10 + i, 3 * i + 9, 20, SANDBOX_LEFT);
        if (i == 30) press_key("Delete", 0), press_key("z", SANDBOX_CONTROL);
        step_ticks(3);
    }
    hashes[60] = hash_now();
    for (int i = 59; i >= 0; i--) {
        press_key("z", SANDBOX_CONTROL);
        assert_int_equal(hash_now(), hashes[i]);
    }
    for (int i = 1; i <= 60; i++) {
        press_key("Z", SANDBOX_CONTROL | SANDBOX_SHIFT);
        assert_int_equal(hash_now(), hashes[i]);
    }
}

static void the_oldest_steps_make_way(void **state) {
    (void)state;
    use("brush", "wall", 0);
    for (int i = 0; i < 250; i++) click(i % 200, i / 200);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 200);
    // Each of these worlds counts for about 50 MB.
    for (int i = 0; i < 12; i++)
        sandbox_open(box, "large.yaml", (const uint8_t *)"size: [2048, 2048]", 18);
    assert_between(get(SANDBOX_UNDO_STEPS), 2, 7);
}

static void undo_crosses_a_clear_a_restart_and_a_change_of_scene(void **state) {
    (void)state;
    click(50, 50);
    const uint64_t drawn = hash_now();
    press_key("Home", 0);
    assert_int_equal(cells_of("sand"), 0);
    assert_true(sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, "hourglass")));
    assert_true(cells_of("air") < get(SANDBOX_WORLD_WIDTH) * get(SANDBOX_WORLD_HEIGHT));
    press_key("Delete", 0);
    assert_int_equal(cells_of("air"), get(SANDBOX_WORLD_WIDTH) * get(SANDBOX_WORLD_HEIGHT));
    for (int i = 0; i < 3; i++) sandbox_do(box, SANDBOX_DO_UNDO);
    assert_int_equal(hash_now(), drawn);
    assert_int_equal(get(SANDBOX_WORLD_WIDTH), 200);
    assert_says(SANDBOX_TITLE, "box");
}

static void a_held_key_clears_once_and_steps_many_times(void **state) {
    (void)state;
    for (int i = 0; i < 5; i++) sandbox_key(box, "Delete", true, 0);
    for (int i = 0; i < 5; i++) sandbox_key(box, ".", true, 0);
    for (int i = 0; i < 4; i++) sandbox_key(box, "k", true, 0);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
    assert_int_equal(get(SANDBOX_TICK), 5);
    assert_true(get(SANDBOX_AS_BODY));
}

static void the_camera_and_the_live_area_go_with_the_character_of_an_endless_world(void **state) {
    (void)state;
    assert_true(open_text("road.yaml", "size: [512, 384]\nendless: true\ndraw:\n"
                                       "- {material: wall, rect: [-3000, 200, 4000, 4]}\n"
                                       "- {character: hero, at: [256, 200], speed: 6}"));
    sandbox_key(box, "ArrowLeft", true, 0);
    step_ticks(200);
    sandbox_release_input(box);
    step_ticks(40);
    show_frames(1, 60);
    assert_between(hero().x, -1100, -800);
    use("brush", "brick", 2);
    sandbox_pointer(box, 400, 100, SANDBOX_LEFT, 0);
    sandbox_pointer(box, 400, 100, 0, 0);
    assert_between(count_in(sandbox_world(box), "brick", (int)hero().x - 30, 100, 60, 100), 10, 30);
    assert_replays();

    sandbox_do(box, SANDBOX_DO_RESTART);
    step_ticks(2);
    assert_int_equal(ash_world_live_area(sandbox_world(box)).x, 0);
}

static void the_character_is_steered_dies_and_comes_back(void **state) {
    (void)state;
    assert_int_equal(get(SANDBOX_HEALTH), -1);
    point_at(50, 99, 0);
    press_key("p", 0);
    sandbox_key(box, "ArrowRight", true, 0);
    step_ticks(30);
    sandbox_release_input(box);
    step_ticks(30);
    assert_between(hero().x, 70, 90);
    press_key("W", SANDBOX_SHIFT); // Down and up again between two ticks.
    step_ticks(3);
    assert_false(hero().grounded);

    use("rectangle", "lava", 0);
    drag(0, 80, 199, 99, SANDBOX_LEFT);
    for (int i = 0; i < 600 && hero().health > 0; i++) step_ticks(1);
    assert_true(sandbox_get(box, SANDBOX_HEALTH) == 0);
    assert_says(SANDBOX_HINT, "respawn");
    press_key("p", 0);
    assert_int_equal(get(SANDBOX_HEALTH), 1);
    assert_int_equal(ash_world_characters(sandbox_world(box), NULL, 0), 1);
}

static void the_overlay_shows_awake_chunks_and_colliders(void **state) {
    (void)state;
    use("rectangle", "wood", 0);
    sandbox_set(box, SANDBOX_AS_BODY, true);
    drag(20, 90, 29, 99, SANDBOX_LEFT);
    sandbox_pointer_leave(box);
    press_key("o", 0);
    show_frames(1, 60);
    assert_true(get(SANDBOX_MARK_COUNT) > 4);
    step_ticks(200);
    show_frames(1, 60);
    assert_says(SANDBOX_STATS, "Awake chunks\t0");
    assert_says(SANDBOX_STATS, "Tick time");
    assert_int_equal(get(SANDBOX_MARK_COUNT), 4);
    assert_memory_equal(sandbox_marks(box), ((double[]){SANDBOX_MARK_LINE, 80, 360, 120, 360}),
                        5 * sizeof(double));
}

static int lit_pixels(void) {
    show_frames(1, 60);
    int lit = 0;
    for (int i = 0; i < get(SANDBOX_PICTURE_WIDTH) * get(SANDBOX_PICTURE_HEIGHT); i++)
        lit += sandbox_picture(box)[4 * i] > 60;
    return lit;
}

static void both_fires_obey_their_controls_and_leave_the_world_alone(void **state) {
    (void)state;
    const uint64_t before = hash_now();
    sandbox_resize(box, 160, 120, 1);
    for (int i = 0; i < 2; i++) {
        sandbox_set(box, SANDBOX_FIRE_SOURCE, true);
        sandbox_set(box, SANDBOX_FLAME_HEIGHT, 0.9);
        assert_true(
            sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, i ? "blur" : "doom")));
        const int tall = lit_pixels();
        sandbox_set(box, SANDBOX_FLAME_HEIGHT, 0.2);
        step_ticks(200);
        assert_between(lit_pixels(), 100, tall / 2.0);
        click(20, 10);
        step_ticks(200);
        assert_between(lit_pixels(), 30, 800);
        sandbox_set(box, SANDBOX_FIRE_SOURCE, false);
        step_ticks(300);
        assert_int_equal(lit_pixels(), 0);
    }
    assert_true(sandbox_open_scene(box, -1));
    assert_int_equal(hash_now(), before);
}

static void a_fire_fits_a_new_stage_once_that_has_settled_unless_it_was_drawn_in(void **state) {
    (void)state;
    sandbox_resize(box, 160, 120, 1);
    assert_true(sandbox_open_scene(box, sandbox_find(box, SANDBOX_SCENES, "doom")));
    sandbox_set(box, SANDBOX_PAUSED, true);
    for (int width = 161; width <= 190; width++) {
        sandbox_resize(box, width, 120, 1);
        show_frames(1, 60);
        assert_int_equal(get(SANDBOX_WORLD_WIDTH), 160);
    }
    assert_between(sandbox_wait(box), 100, 300);
    show_frames(2, 5);
    assert_int_equal(get(SANDBOX_WORLD_WIDTH), 190);
    click(20, 10);
    sandbox_resize(box, 100, 120, 1);
    show_frames(3, 5);
    assert_int_equal(get(SANDBOX_WORLD_WIDTH), 190);
    assert_true(sandbox_wait(box) == -1);
}

// What a shell has, if it uploads only the changed part of each picture.
static uint8_t uploaded[100][200][4];

static void upload_a_frame(void) {
    if (!(show_frames(1, 60) & SANDBOX_NEW_PICTURE)) return;
    const int x = get(SANDBOX_CHANGED_X), top = get(SANDBOX_CHANGED_Y);
    for (int y = top; y < top + get(SANDBOX_CHANGED_HEIGHT); y++)
        memcpy(uploaded[y][x], sandbox_picture(box) + 4 * (200 * y + x),
               4 * (size_t)get(SANDBOX_CHANGED_WIDTH));
}

static void assert_upload_is_the_world(void) {
    upload_a_frame();
    static uint8_t painted[sizeof uploaded];
    ash_view view = ash_default_view(sandbox_world(box));
    view.thermal = get(SANDBOX_THERMAL);
    ash_world_paint((ash_world *)sandbox_world(box), &view, painted, sizeof *uploaded);
    assert_true(!memcmp(uploaded, painted, sizeof painted));
}

static void the_changed_parts_add_up_to_the_whole_picture(void **state) {
    (void)state;
    memcpy(uploaded, sandbox_picture(box), sizeof uploaded);
    const char *const materials[] = {"wood", "sand", "fire", "water", "lava"};
    const sandbox_action actions[] = {SANDBOX_DO_UNDO,    SANDBOX_DO_UNDO,    SANDBOX_DO_REDO,
                                      SANDBOX_DO_CLEAR,   SANDBOX_DO_THERMAL, SANDBOX_DO_AS_BODY,
                                      SANDBOX_DO_RESPAWN, SANDBOX_DO_RESTART};
    uint64_t seed = 1;
    for (int i = 0; i < 150; i++) {
        use(sandbox_item(box, SANDBOX_TOOLS, i % sandbox_count(box, SANDBOX_TOOLS), SANDBOX_NAME),
            materials[i % 5], 3);
        for (int moves = 0; moves < 3; moves++) {
            const int x = random_below(&seed, 200);
            point_at(x, random_below(&seed, 100), SANDBOX_LEFT);
            upload_a_frame();
            step_ticks(random_below(&seed, 2));
        }
        if (i % 4 == 3) sandbox_key(box, "Escape", true, 0);
        sandbox_release_input(box);
        assert_upload_is_the_world();
        sandbox_do(box, actions[random_below(&seed, 8)]);
        assert_upload_is_the_world();
    }
}

static void a_world_at_rest_has_no_new_picture(void **state) {
    (void)state;
    use("line", "wall", 1);
    drag(10, 10, 190, 90, SANDBOX_LEFT);
    sandbox_set(box, SANDBOX_PAUSED, false);
    assert_true(show_frames(10, 60) & SANDBOX_NEW_PICTURE);
    assert_false(show_frames(10, 60) & SANDBOX_NEW_PICTURE);
}

static void senseless_input_does_no_harm(void **state) {
    (void)state;
    const double numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -1, 0};
    for (int i = 0; i < 6; i++) {
        const double n = numbers[i];
        sandbox_resize(box, n, n, n);
        sandbox_pinch(box, n, n, n);
        sandbox_wheel(box, n, 1, 0);
        for (int value = 0; value <= SANDBOX_VALUE_COUNT; value++)
            sandbox_set(box, (sandbox_value)value, n);
        for (int tool = 0; tool < sandbox_count(box, SANDBOX_TOOLS); tool++) {
            sandbox_set(box, SANDBOX_TOOL, tool);
            sandbox_pointer(box, 0.5, 0.5, SANDBOX_LEFT, 0);
            sandbox_pointer(box, n, n, SANDBOX_LEFT, 0);
            sandbox_frame(box, n);
            sandbox_pointer(box, n, n, 0, 0);
        }
        assert_true(isfinite(sandbox_get(box, SANDBOX_PLACE_X)));
        assert_string_equal(sandbox_item(box, SANDBOX_MATERIALS, -1, SANDBOX_NAME), "");
    }
}

static void a_second_finger_keeps_a_long_still_pour(void **state) {
    (void)state;
    sandbox_set(box, SANDBOX_PAUSED, false);
    sandbox_touch(box, 1, 300, 100, true);
    show_frames(180, 60);
    const uint64_t poured = hash_now();
    sandbox_touch(box, 2, 500, 100, true);
    assert_int_equal(hash_now(), poured);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
}

static void a_pinch_after_a_long_idle_time_leaves_no_trace(void **state) {
    (void)state;
    sandbox_touch(box, 1, 300, 100, true);
    show_frames(1, 0.01);
    sandbox_touch(box, 1, 330, 100, true);
    show_frames(2, 60);
    sandbox_touch(box, 2, 500, 100, true);
    assert_int_equal(cells_of("sand"), 0);
}

static void a_long_pour_that_is_called_off_can_be_redone(void **state) {
    (void)state;
    sandbox_set(box, SANDBOX_PAUSED, false);
    point_at(50, 20, SANDBOX_LEFT);
    show_frames(180, 60);
    const uint64_t poured = hash_now();
    press_key("Escape", 0);
    assert_int_equal(cells_of("sand"), 0);
    sandbox_do(box, SANDBOX_DO_REDO);
    assert_int_equal(hash_now(), poured);
}

static void a_drag_of_the_wind_slider_is_one_step_of_undo(void **state) {
    (void)state;
    uint64_t hashes[2];
    click(50, 50);
    for (int drags = 0; drags < 2; drags++) {
        hashes[drags] = hash_now();
        for (int i = 1; i <= 8; i++) {
            sandbox_set(box, SANDBOX_WIND, (drags ? -i : i) / 8.0);
            show_frames(10, 60);
        }
        show_frames(2, 1);
    }
    sandbox_set(box, SANDBOX_WIND, -1); // No change.
    for (int i = 1; i >= 0; i--) {
        sandbox_do(box, SANDBOX_DO_UNDO);
        assert_int_equal(hash_now(), hashes[i]);
    }
    sandbox_set(box, SANDBOX_WIND, 0.5);
    sandbox_do(box, SANDBOX_DO_UNDO);
    sandbox_set(box, SANDBOX_WIND, 0.25);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 2);
    assert_int_equal(get(SANDBOX_REDO_STEPS), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(the_first_screen_is_the_living_showcase_with_a_character_and_a_hint),
        PLAY_TEST(a_second_is_sixty_ticks_on_any_display),
        PLAY_TEST(it_is_idle_when_paused_or_hidden),
        PLAY_TEST(the_wheel_sizes_the_brush_and_its_outline),
        PLAY_TEST(every_way_to_zoom_keeps_the_cell_under_the_pointer),
        PLAY_TEST(the_middle_button_pans_as_far_as_the_edge),
        PLAY_TEST(one_finger_draws_and_two_zoom_without_a_trace),
        PLAY_TEST(a_vast_world_has_a_picture_of_bounded_size),
        PLAY_TEST(sixty_steps_are_undone_and_redone_exactly),
        PLAY_TEST(the_oldest_steps_make_way),
        PLAY_TEST(undo_crosses_a_clear_a_restart_and_a_change_of_scene),
        PLAY_TEST(a_held_key_clears_once_and_steps_many_times),
        PLAY_TEST(the_camera_and_the_live_area_go_with_the_character_of_an_endless_world),
        PLAY_TEST(the_character_is_steered_dies_and_comes_back),
        PLAY_TEST(the_overlay_shows_awake_chunks_and_colliders),
        PLAY_TEST(both_fires_obey_their_controls_and_leave_the_world_alone),
        PLAY_TEST(a_fire_fits_a_new_stage_once_that_has_settled_unless_it_was_drawn_in),
        PLAY_TEST(the_changed_parts_add_up_to_the_whole_picture),
        PLAY_TEST(a_world_at_rest_has_no_new_picture),
        PLAY_TEST(senseless_input_does_no_harm),
        PLAY_TEST(a_second_finger_keeps_a_long_still_pour),
        PLAY_TEST(a_pinch_after_a_long_idle_time_leaves_no_trace),
        PLAY_TEST(a_long_pour_that_is_called_off_can_be_redone),
        PLAY_TEST(a_drag_of_the_wind_slider_is_one_step_of_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
