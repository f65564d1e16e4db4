// How characters move. test_character_health.c has what hurts them.
#include "player.h"

#include <math.h>

static void walks_at_its_speed_and_stops_soon(void **state) {
    ash_world *world = level();
    ash_character_def def = ash_default_character_def(30, 60);
    def.traits.speed = 1.5f;
    const ash_character hero = ash_character_create(world, &def, NULL);
    run(world, 30);
    assert_true(get(world, hero).y == FLOOR && get(world, hero).activity == ASH_STANDING);
    assert_between(hold(world, hero, 1, false, 1).vx, 0.1, 0.5);
    const float start = hold(world, hero, 1, false, 9).x;
    const ash_character_info running = hold(world, hero, 1, false, 60);
    assert_between(running.x - start, 89.9, 90.1);
    assert_true(running.facing == 1 && running.activity == ASH_WALKING);
    assert_between(hold(world, hero, 0, false, 30).x - running.x, 1, 4);
    assert_int_equal(hold(world, hero, -1, false, 1).facing, -1);
    ash_world_destroy(world);
}

// How far it goes on after it is no longer steered.
static float slide_on(const char *floor, bool as_body) {
    ash_world *world = level();
    const ash_shape slab = ash_rect(0, FLOOR - 5, 300, 5);
    if (as_body) {
        body_of(world, floor, slab);
    } else {
        put(world, floor, slab);
    }
    const ash_character hero = hero_at(world, 30, FLOOR - 5);
    const ash_character_info running = hold(world, hero, 1, false, 30);
    assert_between(running.vx, 1, 1);
    const ash_character_info stopped = hold(world, hero, 0, false, 90);
    assert_between(stopped.vx, 0, 0);
    ash_world_destroy(world);
    return stopped.x - running.x;
}

static void slides_further_the_less_friction_the_ground_has(void **state) {
    assert_between(slide_on("stone", false), 1, 2);
    assert_between(slide_on("diamond", false), 3, 5);
    assert_between(slide_on("ice", false), 20, 30);
    assert_between(slide_on("ice", true), 20, 30);
}

static void left_mirrors_right(void **state) {
    float gone[2];
    for (int i = 0; i < 2; i++) {
        const int side = i ? 1 : -1;
        ash_world *world = level();
        put(world, "stone", ash_rect(i ? 170 : 120, FLOOR - 3, 10, 3));
        const ash_character hero = hero_at(world, 150, FLOOR);
        hold(world, hero, side * 0.8f, false, 50);
        gone[i] = (hold(world, hero, side, true, 40).x - 150) * side;
        ash_world_destroy(world);
    }
    assert_between(gone[0], gone[1] - 0.01, gone[1] + 0.01);
}

static float end_after_step(int height) {
    ash_world *world = level();
    put(world, "stone", ash_rect(60, FLOOR - height, 200, height));
    const float x = hold(world, hero_at(world, 30, FLOOR), 1, false, 80).x;
    ash_world_destroy(world);
    return x;
}

static void climbs_small_steps_only(void **state) {
    assert_between(end_after_step(3), 100, 110);
    assert_between(end_after_step(4), 57, 57);
}

static void follows_slopes_up_and_down_but_not_cliffs(void **state) {
    ash_world *world = level();
    for (int i = 0; i < 30; i++)
        put(world, "stone", ash_rect(50 + i, FLOOR - i - 1, 70 - 2 * i, 1));
    for (int i = 0; i < 20; i++) put(world, "stone", ash_rect(200 + i, FLOOR - 3 * i - 3, 40, 3));
    const ash_character hero = hero_at(world, 30, FLOOR);
    float highest = FLOOR;
    for (int tick = 0; tick < 260; tick++) {
        const ash_character_info now = hold(world, hero, 1, false, 1);
        assert_true(now.grounded);
        highest = fminf(highest, now.y);
    }
    assert_true(highest == FLOOR - 30);
    assert_between(get(world, hero).x, 195, 200);
    ash_world_destroy(world);
}

static void walks_over_a_pile_of_sand(void **state) {
    ash_world *world = level();
    put(world, "sand", ash_rect(90, 50, 20, 50));
    run_until_asleep(world, 2000);
    const ash_character hero = hero_at(world, 20, FLOOR);
    float highest = FLOOR;
    for (int tick = 0; tick < 220; tick++)
        highest = fminf(highest, hold(world, hero, 1, false, 1).y);
    assert_between(highest - top_of(world, "sand", 100), -2, 0);
    assert_between(get(world, hero).x, 200, 240);
    ash_world_destroy(world);
}

static float jump_height(float trait, int ticks_held) {
    ash_world *world = level();
    ash_character_def def = ash_default_character_def(30, FLOOR);
    def.traits.jump_height = trait;
    const ash_character hero = ash_character_create(world, &def, NULL);
    float highest = FLOOR;
    for (int tick = 0; tick < 100; tick++)
        highest = fminf(highest, hold(world, hero, 0, tick < ticks_held, 1).y);
    assert_true(get(world, hero).grounded);
    ash_world_destroy(world);
    return FLOOR - highest;
}

static void jumps_higher_the_longer_jump_is_held(void **state) {
    assert_between(jump_height(24, 100), 23.5, 24.5);
    assert_between(jump_height(60, 100), 59.5, 60.5);
    assert_between(jump_height(24, 5), 14, 19);
    assert_between(jump_height(24, 1), 5, 9);
}

static bool jumps_after_the_ledge(int late) {
    ash_world *world = level();
    put(world, "stone", ash_rect(0, 40, 50, 5));
    const ash_character hero = hero_at(world, 30, 40);
    while (hold(world, hero, 1, false, 1).grounded) continue;
    run(world, late);
    const bool jumped = hold(world, hero, 1, true, 1).vy < 0;
    ash_world_destroy(world);
    return jumped;
}

static void may_jump_just_after_leaving_a_ledge(void **state) {
    assert_true(jumps_after_the_ledge(4));
    assert_false(jumps_after_the_ledge(8));
}

static bool jumps_on_landing(float pressed_at_height) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 30, FLOOR - 40);
    while (hold(world, hero, 0, false, 1).y < FLOOR - pressed_at_height) continue;
    while (!hold(world, hero, 0, true, 1).grounded) continue;
    const bool jumped = hold(world, hero, 0, true, 1).vy < 0;
    ash_world_destroy(world);
    return jumped;
}

static void remembers_a_jump_pressed_just_before_landing(void **state) {
    assert_true(jumps_on_landing(16));
    assert_false(jumps_on_landing(36));
}

static void floats_dives_and_leaps_out_of_water(void **state) {
    ash_world *world = level();
    put(world, "wall", ash_rect(100, 55, 200, 45));
    put(world, "water", ash_rect(0, 60, 100, 40));
    const ash_character hero = hero_at(world, 30, 30);
    int most_flying = 0;
    for (int tick = 0; tick < 40; tick++) {
        run(world, 1);
        most_flying = (int)fmax(most_flying, ash_world_get_stats(world).flying_cells);
    }
    assert_true(most_flying > 3);
    run(world, 400);
    assert_int_equal(get(world, hero).activity, ASH_SWIMMING);
    assert_between(get(world, hero).y, 65, 68);
    assert_true(get(world, hero).vy == 0);

    ash_character_steer(world, hero, (ash_character_input){.dive = 1});
    run(world, 90);
    assert_true(get(world, hero).y == FLOOR);
    assert_between(hold(world, hero, 1, false, 200).y, 65, 68);
    hold(world, hero, 1, true, 30);
    assert_true(hold(world, hero, 1, false, 30).y == 55);
    assert_int_equal(count(world, "water"), 4000);
    ash_world_destroy(world);
}

static float crate_travel(const char *material) {
    ash_world *world = level();
    const ash_body crate = body_of(world, material, ash_rect(50, FLOOR - 16, 16, 16));
    const ash_character_info hero = hold(world, hero_at(world, 30, FLOOR), 1, false, 200);
    const ash_body_info pushed = ash_body_get(world, crate);
    assert_between(pushed.angle, -0.05, 0.05);
    assert_between(pushed.x - hero.x, 10, 13);
    assert_int_equal(hero.activity, ASH_PUSHING);
    assert_true(hero.health == 100);
    ash_world_destroy(world);
    return pushed.x - 58;
}

static void pushes_a_crate_but_not_a_boulder(void **state) {
    assert_between(crate_travel("wood"), 60, 110);
    assert_between(crate_travel("stone"), -1, 1);
}

static void rides_a_lift_in_every_direction(void **state) {
    static const float ways[][2] = {{0.7f, 0}, {0, -0.6f}, {-2, -1.3f}, {0.4f, 2}, {0, -5}, {0, 5}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        ash_world *world = stage(300, 400, 1);
        const ash_body lift = lift_of(world, ash_rect(140, 200, 20, 1));
        const ash_character hero = hero_at(world, 150, 200);
        run(world, 2);
        ash_body_drive(world, lift, ways[i][0], ways[i][1], 0);
        for (int tick = 0; tick < 30; tick++) {
            run(world, 1);
            const ash_character_info rider = get(world, hero);
            assert_true(rider.ground == lift && rider.health == 100);
            assert_int_equal(rider.left, ash_body_get(world, lift).left + 7);
            assert_true(rider.y == ash_body_get(world, lift).top);
        }
        ash_world_destroy(world);
    }
}

static void stands_on_a_raft_that_comes_to_rest(void **state) {
    ash_world *world = level();
    put(world, "water", ash_rect(0, 70, 300, 30));
    const ash_body raft = body_of(world, "wood", ash_rect(130, 62, 40, 8));
    const ash_character hero = hero_at(world, 155, 50);
    run(world, 1500);
    assert_true(get(world, hero).ground == raft && get(world, hero).health == 100);
    assert_true(ash_body_get(world, raft).asleep);
    ash_world_destroy(world);
}

static void walks_across_a_bridge_of_hinged_planks(void **state) {
    ash_world *world = level();
    put(world, "wall", ash_rect(0, 40, 60, 60));
    put(world, "wall", ash_rect(220, 40, 80, 60));
    ash_body last = 0;
    for (int x = 60; x < 220; x += 16) {
        const ash_body plank = body_of(world, "wood", ash_rect(x, 40, 16, 3));
        ash_hinge_create(world, plank, last, x, 41.5f, NULL);
        last = plank;
    }
    ash_hinge_create(world, last, 0, 220, 41.5f, NULL);
    const ash_character_info hero = hold(world, hero_at(world, 40, 40), 1, false, 240);
    assert_true(hero.x > 240 && hero.y == 40 && hero.health == 100);
    ash_world_destroy(world);
}

static void works_its_way_out_of_a_little_sand(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 150, FLOOR);
    put(world, "sand", ash_rect(0, FLOOR - 20, 300, 20));
    assert_int_equal(hold(world, hero, 0, false, 10).activity, ASH_BURIED);
    const ash_character_info out = hold(world, hero, 1, false, 90);
    assert_true(out.y == FLOOR - 20 && out.health == 100 && out.activity == ASH_WALKING);
    assert_int_equal(count(world, "sand"), 6000);
    ash_world_destroy(world);
}

static void never_passes_a_thin_wall(void **state) {
    uint64_t random = 5;
    for (int trial = 0; trial < 40; trial++) {
        ash_world *world = stage(200, 200, trial);
        static const int corners[5][2] = {{100, 20}, {180, 100}, {100, 180}, {20, 100}, {100, 20}};
        for (int i = 0; i < 4; i++)
            put(world, "wall",
                ash_line(corners[i][0], corners[i][1], corners[i + 1][0], corners[i + 1][1], 0));
        ash_character_def def = ash_default_character_def(100, 100);
        def.traits.width = 1 + random_below(&random, 8);
        def.traits.height = 1 + random_below(&random, 20);
        def.traits.speed = 1 + random_below(&random, 16);
        const ash_character hero = ash_character_create(world, &def, NULL);
        ash_body_drive(world, lift_of(world, ash_rect(0, 60, 3, 120)), 1 + trial % 5, 0, 0.01f);
        for (int move = 0; move < 40; move++) {
            ash_character_push(world, hero, random_below(&random, 200) - 100,
                               random_below(&random, 200) - 100);
            const ash_character_info now =
                hold(world, hero, random_below(&random, 3) - 1, move & 1, 5);
            assert_between(abs(now.left - 100) + abs(now.top - 100), 0, 79);
        }
        ash_world_destroy(world);
    }
}

static void is_swept_along_by_a_thin_fast_body(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    const ash_body door = lift_of(world, ash_rect(20, 60, 1, 40));
    ash_body_drive(world, door, 20, 0, 0);
    run(world, 8);
    assert_int_equal(get(world, hero).left, ash_body_get(world, door).left + 1);
    ash_world_destroy(world);
}

static void an_idle_character_lets_the_world_sleep(void **state) {
    ash_world *world = level();
    put(world, "sand", ash_rect(20, 60, 30, 20));
    put(world, "wall", ash_rect(200, 60, 2, 40));
    put(world, "water", ash_rect(202, 70, 98, 30));
    const ash_body crate = body_of(world, "wood", ash_rect(140, FLOOR - 16, 16, 16));
    hero_at(world, 35, 40);
    hero_at(world, 250, 60);
    const ash_character on_crate = hero_at(world, 146, 60);
    run(world, 60);
    run_until_asleep(world, 2000);
    run(world, 100);
    assert_true(is_asleep(world) && ash_body_get(world, crate).asleep);
    assert_true(get(world, on_crate).ground == crate);
    ash_world_destroy(world);
}

static uint64_t romp(ash_world_def def) {
    ash_world *world = stage_from(&def);
    put(world, "sand", ash_rect(40, 20, 60, 50));
    put(world, "water", ash_rect(150, 40, 120, 60));
    body_of(world, "wood", ash_rect(110, 60, 14, 14));
    uint64_t random = 9;
    ash_character cast[6];
    for (int i = 0; i < 6; i++) cast[i] = hero_at(world, 20 + 50 * i, 18);
    for (int tick = 0; tick < 400; tick++) {
        const ash_character_input input = {random_below(&random, 3) - 1,
                                           random_below(&random, 3) - 1, tick & 4};
        if (tick % 3 == 0) ash_character_steer(world, cast[tick / 3 % 6], input);
        run(world, 1);
    }
    assert_true(count(world, "sand") == 3000 && count(world, "water") == 7200 &&
                count(world, "wood") == 196);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static void keeps_matter_and_the_hash_however_the_world_is_run(void **state) {
    ash_world_def def = stage_def(300, 120, 3);
    const uint64_t plain = romp(def);
    def.threads = 3;
    def.sleep = false;
    for (def.simd = ASH_SIMD_SSE2; def.simd < ASH_SIMD_COUNT; def.simd++)
        if (ash_simd_available(def.simd)) assert_int_equal(romp(def), plain);
}

static void bears_a_crate_on_its_head_until_it_walks_off(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    const ash_body crate = body_of(world, "wood", ash_rect(45, 60, 10, 10));
    const ash_character_info under = hold(world, hero, 0, false, 200);
    assert_true(under.x == 50 && under.y == FLOOR);
    assert_between(ash_body_get(world, crate).y, FLOOR - 17.2, FLOOR - 16.8);

    assert_true(hold(world, hero, 0, true, 10).y < FLOOR - 10);
    hold(world, hero, 0, false, 100);
    assert_true(hold(world, hero, 1, false, 100).x > 100);
    assert_between(ash_body_get(world, crate).y, FLOOR - 5.2, FLOOR - 4.8);
    ash_world_destroy(world);
}

static void what_it_bears_falls_when_it_is_destroyed(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    const ash_body pebble = body_of(world, "stone", ash_rect(49, 10, 2, 2));
    assert_true(hold(world, hero, 0, false, 200).x == 50);
    assert_between(ash_body_get(world, pebble).y, FLOOR - 13.2, FLOOR - 12.8);
    ash_character_destroy(world, hero);
    run_until_asleep(world, 100);
    assert_between(ash_body_get(world, pebble).y, FLOOR - 1.2, FLOOR - 0.8);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_at_its_speed_and_stops_soon),
        cmocka_unit_test(slides_further_the_less_friction_the_ground_has),
        cmocka_unit_test(left_mirrors_right),
        cmocka_unit_test(climbs_small_steps_only),
        cmocka_unit_test(follows_slopes_up_and_down_but_not_cliffs),
        cmocka_unit_test(walks_over_a_pile_of_sand),
        cmocka_unit_test(jumps_higher_the_longer_jump_is_held),
        cmocka_unit_test(may_jump_just_after_leaving_a_ledge),
        cmocka_unit_test(remembers_a_jump_pressed_just_before_landing),
        cmocka_unit_test(floats_dives_and_leaps_out_of_water),
        cmocka_unit_test(pushes_a_crate_but_not_a_boulder),
        cmocka_unit_test(rides_a_lift_in_every_direction),
        cmocka_unit_test(stands_on_a_raft_that_comes_to_rest),
        cmocka_unit_test(walks_across_a_bridge_of_hinged_planks),
        cmocka_unit_test(works_its_way_out_of_a_little_sand),
        cmocka_unit_test(never_passes_a_thin_wall),
        cmocka_unit_test(is_swept_along_by_a_thin_fast_body),
        cmocka_unit_test(an_idle_character_lets_the_world_sleep),
        cmocka_unit_test(keeps_matter_and_the_hash_however_the_world_is_run),
        cmocka_unit_test(bears_a_crate_on_its_head_until_it_walks_off),
        cmocka_unit_test(what_it_bears_falls_when_it_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
