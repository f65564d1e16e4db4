// Bodies and characters in currents.
#include "stage.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 140, SURFACE = 80 };
enum { SEEDS = 10 }; // For what varies much from one run to the next.

static ash_world *lake(uint64_t seed) {
    ash_world *world = stage(WIDTH, HEIGHT, seed);
    put(world, "water", ash_rect(0, SURFACE, WIDTH, HEIGHT - SURFACE));
    return world;
}

static void stir(ash_world *world, ash_shape shape, float vx, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(ash_stir(world, shape, vx, 0), ASH_OK);
        run(world, 1);
    }
}

static ash_character character_at(ash_world *world, float x, float y) {
    const ash_character_def def = ash_default_character_def(x, y);
    return ash_character_create(world, &def, NULL);
}

// The greatest difference in the water's depth among some columns.
static int roughness(const ash_world *world, int left, int right) {
    int least = HEIGHT, most = 0;
    for (int x = left; x < right; x += 4) {
        const int depth = count_in(world, "water", x, 0, 4, HEIGHT) / 4;
        least = depth < least ? depth : least;
        most = depth > most ? depth : most;
    }
    return most - least;
}

static void a_surge_sweeps_crates_and_a_character_away(void **state) {
    for (int way = -1; way <= 1; way += 2) {
        ash_world *world = stage(WIDTH, HEIGHT, 1);
        const int middle = WIDTH / 2, start = middle - 40 * way;
        const ash_body crates[] = {body_of(world, "wood", ash_rect(start - 6, 128, 12, 12)),
                                   body_of(world, "wood", ash_rect(start - 6, 116, 12, 12))};
        const ash_character walker = character_at(world, (float)(start - 30 * way), HEIGHT);
        run_until_asleep(world, 200);
        put(world, "water", ash_rect(way > 0 ? 0 : WIDTH - 130, 40, 130, 100));
        run(world, 130);
        for (int i = 0; i < 2; i++)
            assert_between((ash_body_get(world, crates[i]).x - (float)start) * (float)way, 80, 280);
        assert_between((ash_character_get(world, walker).x - (float)start) * (float)way, 60, 280);
        assert_int_equal(count(world, "water"), 130 * 100);
        ash_world_destroy(world);
    }
}

static void a_raft_and_a_swimmer_drift_with_a_river(void **state) {
    ash_world_def def = stage_def(640, HEIGHT, 1);
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "wall", ash_rect(0, 130, 640, 10));
    put(world, "wall", ash_rect(0, 0, 4, 130));
    put(world, "water", ash_rect(4, 90, 636, 40));
    pour(world, "water", ash_rect(4, 80, 30, 50), 1000);
    const ash_body raft = body_of(world, "wood", ash_rect(160, 84, 40, 7));
    const ash_character swimmer = character_at(world, 90, 96);
    run(world, 240);
    const ash_body_info info = ash_body_get(world, raft);
    const float river = ash_world_flow(world, info.x + 50, 112).vx;
    assert_between(river, 0.5, 3);
    assert_between(info.vx, 0.6 * river, 1.4 * river);
    assert_between(info.x, 280, 500);
    assert_between(info.angle, -0.35, 0.35);
    assert_between(ash_character_get(world, swimmer).x, 170, 400);
    ash_world_destroy(world);
}

// How much water is past the middle soon after a dam breaks, with some crates in its way.
static int surge_past(int crates) {
    ash_world *world = stage(WIDTH, HEIGHT, 1);
    put(world, "water", ash_rect(0, 30, 120, 110));
    for (int i = 0; i < crates; i++)
        body_of(world, "wood", ash_rect(150 + i / 3 * 20, 126 - i % 3 * 14, 14, 14));
    run(world, 70);
    assert_int_equal(count(world, "water"), 120 * 110);
    assert_int_equal(count(world, "wood"), crates * 14 * 14);
    const int past = count_in(world, "water", WIDTH / 2, 0, WIDTH / 2, HEIGHT);
    ash_world_destroy(world);
    return past;
}

static void loose_crates_do_not_dam_a_surge(void **state) {
    assert_between((double)surge_past(6) / surge_past(0), 0.45, 1);
}

static void a_raft_rocks_on_a_wave_and_then_sleeps(void **state) {
    double mean_least = 0, mean_most = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        ash_world *world = lake(seed);
        const ash_body raft = body_of(world, "wood", ash_rect(150, 76, 40, 7));
        run_until_asleep(world, 1000);
        const float rest = ash_body_get(world, raft).y;
        put(world, "water", ash_rect(0, 45, 50, 35));
        double least = 0, most = 0, highest = rest;
        for (int tick = 0; tick < 150; tick++) {
            run(world, 1);
            const ash_body_info info = ash_body_get(world, raft);
            least = fmin(least, info.angle);
            most = fmax(most, info.angle);
            highest = fmin(highest, info.y);
        }
        mean_least += least / SEEDS;
        mean_most += most / SEEDS;
        assert_between(rest - highest, 8, 22);
        if (seed == 1) run_until_asleep(world, 2400);
        ash_world_destroy(world);
    }
    assert_between(mean_most, 0.08, 0.6);
    assert_between(mean_least, -0.6, -0.03);
}

static void a_body_that_moves_through_liquid_makes_waves(void **state) {
    for (int currents = 0; currents < 2; currents++) {
        ash_world_def def = stage_def(WIDTH, HEIGHT, 1);
        def.currents = currents;
        ash_world *world = stage_from(&def);
        put(world, "water", ash_rect(0, SURFACE, WIDTH, HEIGHT - SURFACE));
        ash_body_def hull = body_def(world, "wood", ash_rect(100, 64, 30, 28));
        hull.traits.kinematic = true;
        const ash_body body = body_from(world, &hull);
        run_until_asleep(world, 2400);
        assert_int_equal(ash_body_drive(world, body, 1.5f, 0, 0), ASH_OK);
        int ahead = 0;
        for (int tick = 0; tick < 80; tick++) {
            run(world, 1);
            ahead = (int)fmax(ahead, roughness(world, 280, WIDTH));
        }
        assert_between(ahead, currents ? 2 : 0, currents ? 20 : 1);
        ash_world_destroy(world);
    }
}

static void a_current_wakes_what_it_can_move_and_no_more(void **state) {
    ash_world *world = lake(1);
    const ash_body raft = body_of(world, "wood", ash_rect(220, 76, 24, 6));
    const ash_body ingot = body_of(world, "gold", ash_rect(320, HEIGHT - 10, 24, 10));
    run_until_asleep(world, 1000);
    const float start = ash_body_get(world, raft).x;
    stir(world, ash_rect(140, SURFACE, 160, 24), 0.6f, 60);
    assert_between(ash_body_get(world, raft).x - start, 8, 45);
    assert_true(ash_body_get(world, ingot).asleep);
    run_until_asleep(world, 2400);
    ash_world_destroy(world);
}

static double speed_of_a_wheels_rim(int seed) {
    ash_world *world = lake(seed);
    enum { RADIUS = 24, SIDE = 2 * RADIUS + 1 };
    ash_material cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = abs(i % SIDE - RADIUS), y = abs(i / SIDE - RADIUS);
        const bool paddle = (x < 2 || y < 2 || abs(x - y) < 2) && hypot(x, y) <= RADIUS;
        cells[i] = paddle ? ash_material_named(world, "wood") : ASH_AIR;
    }
    const ash_body wheel =
        body_of(world, "wood", ash_stamp(240 - RADIUS, 70 - RADIUS, SIDE, SIDE, cells));
    assert_true(ash_hinge_create(world, wheel, 0, 240.5f, 70.5f, NULL));
    double turned = 0;
    for (int tick = 0; tick < 300; tick++) {
        stir(world, ash_rect(120, SURFACE, 240, 40), 1, 1);
        turned += ash_body_get(world, wheel).spin;
    }
    ash_world_destroy(world);
    return turned * RADIUS / 300;
}

static void a_river_turns_a_wheel(void **state) {
    double mean = 0;
    for (int seed = 1; seed <= SEEDS; seed++) mean += speed_of_a_wheels_rim(seed) / SEEDS;
    assert_between(mean, -1.3, -0.15);
}

static void a_swimmer_stirs_the_water(void **state) {
    ash_world *world = lake(1);
    const ash_character swimmer = character_at(world, 200, SURFACE + 6);
    run(world, 100);
    assert_int_equal(ash_character_steer(world, swimmer, (ash_character_input){.move = 1}), ASH_OK);
    run(world, 60);
    const ash_character_info info = ash_character_get(world, swimmer);
    assert_between(ash_world_flow(world, info.x, info.y - 3).vx, 0.02, 0.5);
    assert_between(info.vx, 0.6, 1.2);
    ash_world_destroy(world);
}

static void a_fast_body_draws_smoke_after_it_and_is_not_moved_by_it(void **state) {
    ash_world *world = stage(WIDTH, 400, 1), *clear = stage(WIDTH, 400, 1);
    put(world, "smoke", ash_rect(120, 60, 200, 80));
    ash_body_def def = body_def(world, "foam", ash_rect(60, 60, 20, 20));
    def.vx = 8;
    def.vy = -2;
    const ash_body body = body_from(world, &def), twin = body_from(clear, &def);
    run(world, 24);
    run(clear, 24);
    const ash_body_info info = ash_body_get(world, body);
    assert_between(ash_world_flow(world, info.x - 36, info.y - 14).vx, 1, 8);
    assert_true(info.x == ash_body_get(clear, twin).x && info.y == ash_body_get(clear, twin).y);
    ash_world_destroy(world);
    ash_world_destroy(clear);
}

static void a_current_does_not_reach_a_body_through_a_wall(void **state) {
    ash_world *world = lake(1);
    put(world, "wall", ash_rect(240, 20, 1, HEIGHT));
    const ash_body crate = body_of(world, "wood", ash_rect(243, 76, 14, 6));
    run_until_asleep(world, 1000);
    stir(world, ash_rect(100, SURFACE, 130, 30), -1, 60);
    assert_true(ash_body_get(world, crate).asleep);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surge_sweeps_crates_and_a_character_away),
        cmocka_unit_test(a_raft_and_a_swimmer_drift_with_a_river),
        cmocka_unit_test(loose_crates_do_not_dam_a_surge),
        cmocka_unit_test(a_raft_rocks_on_a_wave_and_then_sleeps),
        cmocka_unit_test(a_body_that_moves_through_liquid_makes_waves),
        cmocka_unit_test(a_current_wakes_what_it_can_move_and_no_more),
        cmocka_unit_test(a_river_turns_a_wheel),
        cmocka_unit_test(a_swimmer_stirs_the_water),
        cmocka_unit_test(a_fast_body_draws_smoke_after_it_and_is_not_moved_by_it),
        cmocka_unit_test(a_current_does_not_reach_a_body_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
