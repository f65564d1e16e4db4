// What moves liquid and air in the sandbox, and the view of their flow.
#include "sandbox/player.h"

#include <string.h>

static ash_flow flow_at(float x, float y) {
    return ash_world_flow(sandbox_world(box), x, y);
}

static void fill(const char *material, int x, int y, int to_x, int to_y) {
    use("rectangle", material, 0);
    drag(x, y, to_x, to_y, SANDBOX_LEFT);
}

// Moves the pointer by a step on each of 12 frames of a running world.
static void stir(int x, int y, int step_x, int step_y) {
    press_key("z", 0);
    sandbox_set(box, SANDBOX_PAUSED, false);
    for (int i = 0; i < 12; i++) {
        point_at(x + i * step_x, y + i * step_y, SANDBOX_LEFT);
        show_frames(1, 60);
    }
    point_at(x + 11 * step_x, y + 11 * step_y, 0);
    sandbox_set(box, SANDBOX_PAUSED, true);
}

static int cells_in(const char *material, int x, int y, int to_x, int to_y) {
    int count = 0;
    for (int row = y; row <= to_y; row++)
        for (int column = x; column <= to_x; column++)
            count += !strcmp(matter_at(column, row), material);
    return count;
}

static void stirring_sets_water_and_air_flowing_along_the_stroke(void **state) {
    (void)state;
    stir(100, 80, 0, -4);
    assert_true(flow_at(100, 40).vy < -1);
    fill("water", 0, 30, 199, 99);
    stir(130, 70, -4, 0);
    assert_true(flow_at(90, 70).vx < -1);
    assert_int_equal(cells_of("water"), 200 * 70);
}

static void a_stir_undoes_and_replays(void **state) {
    (void)state;
    fill("water", 0, 30, 199, 99);
    const uint64_t before = hash_now();
    stir(60, 70, 3, -1);
    const uint64_t after = hash_now();
    assert_replays();
    sandbox_do(box, SANDBOX_DO_UNDO);
    assert_int_equal(hash_now(), before);
    sandbox_do(box, SANDBOX_DO_REDO);
    assert_int_equal(hash_now(), after);
}

static void a_stir_while_paused_waits_for_time_to_run(void **state) {
    (void)state;
    fill("water", 0, 30, 199, 99);
    use("stir", "sand", 6);
    drag(70, 70, 130, 70, SANDBOX_LEFT);
    step_ticks(3);
    assert_true(flow_at(110, 70).vx > 1);
}

static void stirring_a_world_without_currents_says_why_nothing_happens(void **state) {
    (void)state;
    assert_true(open_text("calm.yaml", "size: [200, 100]\ncurrents: false\n"));
    const int steps = get(SANDBOX_UNDO_STEPS);
    stir(60, 70, 3, 0);
    assert_says(SANDBOX_MESSAGE, "currents");
    assert_int_equal(get(SANDBOX_UNDO_STEPS), steps);
}

static void the_flow_view_has_arrows_along_the_flow_and_none_in_still_air(void **state) {
    (void)state;
    press_key("u", 0);
    sandbox_pointer_leave(box);
    show_frames(1, 60);
    assert_int_equal(get(SANDBOX_MARK_COUNT), 0);

    sandbox_set(box, SANDBOX_WIND, -1);
    show_frames(1, 60);
    assert_true(get(SANDBOX_MARK_COUNT) > 300);
    const double *shaft = sandbox_marks(box);
    assert_true(shaft[0] == SANDBOX_MARK_LINE && shaft[3] < shaft[1] - 4 && shaft[4] == shaft[2]);

    press_key("u", 0);
    show_frames(1, 60);
    assert_int_equal(get(SANDBOX_MARK_COUNT), 0);
}

static void the_wind_carries_smoke_off_but_not_in_a_closed_room(void **state) {
    (void)state;
    fill("wall", 130, 60, 189, 99);
    fill("air", 132, 62, 187, 97);
    fill("smoke", 150, 85, 169, 94);
    fill("smoke", 70, 40, 89, 49);
    sandbox_set(box, SANDBOX_WIND, -1);
    step_ticks(50);
    assert_true(cells_in("smoke", 0, 0, 69, 99) > 150);
    assert_in_range(cells_in("smoke", 130, 60, 159, 99), 60, 140);
}

static void a_fan_keeps_a_draft_going_until_it_is_clicked(void **state) {
    (void)state;
    use("fan", "sand", 5);
    drag(40, 50, 90, 50, SANDBOX_LEFT);
    step_ticks(60);
    assert_true(flow_at(100, 50).vx > 0.5f);
    click(40, 50);
    step_ticks(400);
    assert_true(flow_at(100, 50).vx < 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(stirring_sets_water_and_air_flowing_along_the_stroke),
        PLAY_TEST(a_stir_undoes_and_replays),
        PLAY_TEST(a_stir_while_paused_waits_for_time_to_run),
        PLAY_TEST(stirring_a_world_without_currents_says_why_nothing_happens),
        PLAY_TEST(the_flow_view_has_arrows_along_the_flow_and_none_in_still_air),
        PLAY_TEST(the_wind_carries_smoke_off_but_not_in_a_closed_room),
        PLAY_TEST(a_fan_keeps_a_draft_going_until_it_is_clicked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
