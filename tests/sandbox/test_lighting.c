// The sandbox's time of day, and its lamps.
#include "sandbox/player.h"

static float level_at(int x, int y) {
    return ash_world_light_at((ash_world *)sandbox_world(box), x, y).level;
}

static void the_time_of_day_goes_round_and_undoes(void **state) {
    press_key(";", 0);
    assert_between(sandbox_get(box, SANDBOX_DAYLIGHT), 0.49, 0.51);
    press_key(";", 0);
    assert_between(sandbox_get(box, SANDBOX_DAYLIGHT), 0, 0.01);
    assert_between(level_at(50, 50), 0.1, 0.4);
    press_key(";", 0);
    assert_between(level_at(50, 50), 0.95, 1.1);
    sandbox_do(box, SANDBOX_DO_UNDO);
    assert_true(ash_world_lighting(sandbox_world(box)).ambient == 1);
}

static void a_click_places_a_lamp_or_removes_it_and_a_drag_aims_one(void **state) {
    sandbox_set(box, SANDBOX_DAYLIGHT, 0);
    const float night = level_at(70, 50);
    use("lamp", "snow", 3);
    drag(50, 50, 50, 50, SANDBOX_LEFT);
    assert_true(level_at(70, 50) > night + 0.4 && level_at(30, 50) > night + 0.4);
    drag(50, 50, 50, 50, SANDBOX_LEFT);
    assert_true(level_at(70, 50) == night);
    drag(50, 50, 80, 50, SANDBOX_LEFT);
    assert_true(level_at(70, 50) > night + 0.4 && level_at(30, 50) < night + 0.05);
    drag(50, 40, 50, 60, SANDBOX_RIGHT);
    assert_int_equal(ash_world_lights(sandbox_world(box), NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(the_time_of_day_goes_round_and_undoes),
        PLAY_TEST(a_click_places_a_lamp_or_removes_it_and_a_drag_aims_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
