// Rolling, bouncing and coming to rest.
#include "stage.h"

#include <math.h>

static void a_ball_keeps_half_its_speed_for_300_cells(void **state) {
    for (int radius = 2; radius <= 14; radius += 4) {
        ash_world *world = stage(480, 50, 1);
        put(world, "stone", ash_rect(0, 40, 480, 10));
        const ash_body ball = body_of(world, "metal", ash_circle(20, 39 - radius, radius));
        ash_body_push(world, ball, 1.5f, 0);
        for (int tick = 0; tick < 400 && ash_body_get(world, ball).x < 321; tick++) run(world, 1);
        const ash_body_info info = ash_body_get(world, ball);
        assert_between(info.x, 321, 323);
        assert_between(info.vx, 0.75, 1);
        assert_between(info.spin * (radius + 0.5) / info.vx, 0.99, 1.01);
        assert_between(info.y + radius + 0.5, 39.95, 40.05);
        ash_world_destroy(world);
    }
}

// It rises to the right, by this many cells in each 100, from the middle of row 100.
static void put_hill(ash_world *world, int width, double rise) {
    for (int x = 0; x < width; x++)
        put(world, "stone", ash_rect(x, 100 - (int)(fmax(x - 60, 0) * rise / 100), 1, 200));
}

static void a_ball_rolls_down_five_degrees_from_anywhere(void **state) {
    for (int trial = 0; trial < 12; trial++) {
        ash_world *world = stage(400, 110, 1);
        put_hill(world, 400, 8.75);
        const int x = 340 + trial, radius = 3 + trial % 4 * 2;
        const int y = top_of(world, "stone", x + radius) - radius - 1;
        const ash_body ball = body_of(world, "wood", ash_circle(x, y, radius));
        run(world, 180);
        // With no losses it would go 235 cells.
        assert_between(x - ash_body_get(world, ball).x, 150, 240);
        ash_world_destroy(world);
    }
}

static ash_body cart_of(ash_world *world, float motor, float speed) {
    const ash_body cart = body_of(world, "metal", ash_rect(20, 89, 28, 6));
    ash_body_drive(world, cart, speed, 0, 0);
    for (int x = 25; x <= 42; x += 17) {
        const ash_body wheel = body_of(world, "metal", ash_circle(x, 95, 4));
        ash_joint_def axle =
            ash_default_joint_def(ASH_JOINT_HINGE, wheel, cart, (float)x + 0.5f, 95.5f);
        axle.traits.has_motor = motor != 0;
        axle.traits.motor = motor;
        assert_true(ash_joint_create(world, &axle, NULL));
        ash_body_drive(world, wheel, speed, 0, speed / 4.5f);
    }
    return cart;
}

static void a_cart_coasts(void **state) {
    ash_world *world = stage(600, 100, 1);
    const ash_body cart = cart_of(world, 0, 2);
    run(world, 200);
    assert_between(ash_body_get(world, cart).x - 34, 350, 400);
    assert_between(ash_body_get(world, cart).vx, 1.6, 2);
    ash_world_destroy(world);
}

static void a_motor_drives_a_cart_uphill(void **state) {
    for (int rise = 10; rise <= 30; rise += 10) {
        ash_world *world = stage(280, 110, 1);
        put_hill(world, 280, rise);
        const ash_body cart = cart_of(world, 0.2f, 0);
        run(world, 220);
        assert_between(ash_body_get(world, cart).x, 190, 235);
        assert_between(ash_body_get(world, cart).angle + atan(rise / 100.0), -0.1, 0.1);
        ash_world_destroy(world);
    }
}

static void a_symmetric_drop_bounces_straight(void **state) {
    for (int trial = 0; trial < 12; trial++) {
        ash_world *world = stage(160, 100, 1);
        put(world, "stone", ash_rect(0, 90, 160, 10));
        if (trial >= 6) body_of(world, "stone", ash_rect(44, 84, 41, 6));
        const int half = 4 + trial % 3 * 2;
        const ash_body body = body_of(world, "rubber",
                                      trial % 2 ? ash_circle(64, 20, half)
                                                : ash_rect(64 - half, 14, 2 * half + 1, 13));
        float rebound = 0;
        for (int tick = 0; tick < 600; tick++) {
            run(world, 1);
            rebound = fminf(rebound, ash_body_get(world, body).vy);
        }
        assert_true(rebound < -3 && ash_body_get(world, body).asleep);
        assert_between(ash_body_get(world, body).x, 64.4, 64.6);
        assert_between(ash_body_get(world, body).angle, -0.02, 0.02);
        ash_world_destroy(world);
    }
}

static int count_awake(const ash_world *world) {
    ash_body bodies[1000];
    int awake = 0;
    for (int i = ash_world_bodies(world, bodies, 1000); i-- > 0;)
        awake += !ash_body_get(world, bodies[i]).asleep;
    return awake;
}

static void run_until_bodies_sleep(ash_world *world, int limit) {
    for (int tick = 0; tick < limit && count_awake(world); tick++) run(world, 1);
    assert_int_equal(count_awake(world), 0);
}

static void a_hung_lantern_sleeps(void **state) {
    ash_world *world = stage(320, 180, 1);
    const ash_body lamp = body_of(world, "glass", ash_rect(148, 40, 5, 6));
    ash_rope_create(world, lamp, 150.5f, 40.5f, 0, 150.5f, 19.5f, 0, NULL);
    ash_body_push(world, lamp, 1.5f, 0);
    run(world, 72);
    assert_true(ash_body_get(world, lamp).x > 157);
    run_until_bodies_sleep(world, 1100);
    assert_between(ash_body_get(world, lamp).x, 150.2, 150.8);
    ash_world_destroy(world);
}

static void a_ragdoll_sleeps(void **state) {
    // The rectangle of each limb, the limb that it hangs on, and where.
    static const int limbs[][7] = {{-3, 0, 6, 14},
                                   {-2, -5, 4, 5, 0, 0, 0},
                                   {-10, 1, 7, 2, 0, -3, 2},
                                   {-17, 1, 7, 2, 2, -10, 2},
                                   {3, 1, 7, 2, 0, 3, 2},
                                   {10, 1, 7, 2, 4, 10, 2},
                                   {-3, 14, 2, 8, 0, -2, 14},
                                   {-3, 22, 2, 8, 6, -2, 22},
                                   {1, 14, 2, 8, 0, 2, 14},
                                   {1, 22, 2, 8, 8, 2, 22}};
    for (int trial = 0; trial < 10; trial++) {
        ash_world *world = stage(200, 100, 1);
        ash_body parts[10];
        for (int i = 0; i < 10; i++) {
            const int *limb = limbs[i];
            parts[i] =
                body_of(world, "wood", ash_rect(100 + limb[0], 20 + limb[1], limb[2], limb[3]));
            if (!i) continue;
            ash_joint_def def =
                ash_default_joint_def(ASH_JOINT_HINGE, parts[i], parts[limb[4]],
                                      (float)(100 + limb[5]), (float)(20 + limb[6]));
            def.traits = (ash_joint_traits){.has_limits = trial % 2, .lower = -1, .upper = 1};
            assert_true(ash_joint_create(world, &def, NULL));
        }
        ash_body_push_at(world, parts[0], (float)trial - 4.5f, -1, 100, 22);
        run_until_bodies_sleep(world, 500);
        ash_world_destroy(world);
    }
}

static ash_world *heap_of(const ash_world_def *def, int count) {
    ash_world *world = stage_from(def);
    for (int i = 0; i < count; i++) {
        ash_body_def crate =
            body_def(world, "wood", ash_rect(4 + i % 30 * 13, 40 + i / 30 * 13, 8, 8));
        crate.angle = (float)(i % 17);
        body_from(world, &crate);
    }
    return world;
}

static void a_new_crate_wakes_only_what_it_moves(void **state) {
    const ash_world_def def = stage_def(400, 310, 1);
    ash_world *world = heap_of(&def, 600);
    run_until_bodies_sleep(world, 600);
    body_of(world, "wood", ash_rect(200, top_of(world, "wood", 204) - 40, 8, 8));
    int most = 0;
    for (int tick = 0; tick < 200; tick++) {
        run(world, 1);
        if (count_awake(world) > most) most = count_awake(world);
    }
    assert_between(most, 1, 30);
    assert_int_equal(count_awake(world), 0);
    ash_world_destroy(world);
}

static void a_push_goes_through_a_long_row_of_sleepers(void **state) {
    ash_world *world = stage(400, 20, 1);
    ash_body last = 0;
    for (int i = 0; i < 40; i++) last = body_of(world, "wood", ash_rect(30 + 6 * i, 14, 6, 6));
    ash_body_def def = body_def(world, "metal", ash_rect(10, 10, 10, 10));
    def.traits.kinematic = true;
    const ash_body piston = body_from(world, &def);
    run_until_bodies_sleep(world, 60);
    ash_body_drive(world, piston, 0.2f, 0, 0);
    run(world, 150);
    assert_between(ash_body_get(world, last).x - 267, 17.5, 20.5);
    ash_world_destroy(world);
}

static void a_stack_does_not_depend_on_other_bodies(void **state) {
    ash_body_info tops[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        ash_world *world = stage(500, 240, 1);
        ash_body top = 0;
        for (int i = 1; i <= 15; i++)
            top = body_of(world, "wood", ash_rect(460 + i % 2, 240 - i * 13, 12, 12));
        for (int i = 0; i < 400 * crowded; i++)
            body_of(world, "wood", ash_rect(i % 40 * 10, i / 40 * 10, 6, 6));
        run(world, 150);
        tops[crowded] = ash_body_get(world, top);
        ash_world_destroy(world);
    }
    assert_true(tops[0].x == tops[1].x && tops[0].y == tops[1].y && tops[0].angle == tops[1].angle);
    assert_between(tops[0].y, 66, 67);
}

static void threads_change_nothing_in_a_heap(void **state) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        ash_world_def def = stage_def(400, 310, 1);
        def.threads = 1 + 2 * i;
        ash_world *world = heap_of(&def, 600);
        run(world, 80);
        hashes[i] = ash_world_hash(world);
        ash_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void damping_and_gravity_scale_belong_to_a_body(void **state) {
    ash_world *world = stage(400, 200, 1);
    ash_body bodies[4];
    for (int i = 0; i < 4; i++) {
        ash_body_def def = body_def(world, "wood", ash_rect(100 * i, 100, 6, 6));
        def.traits.has_gravity_scale = true;
        def.traits.gravity_scale = (float)(i - 1) / 2;
        def.traits.damping = i == 1 ? 0.1f : 0;
        def.vx = 1;
        bodies[i] = body_from(world, &def);
    }
    run(world, 20);
    for (int i = 0; i < 4; i++)
        assert_between(ash_body_get(world, bodies[i]).vy - (i - 1) * 2.5, -0.05, 0.05);
    assert_between(ash_body_get(world, bodies[1]).vx, 0.12, 0.16);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_keeps_half_its_speed_for_300_cells),
        cmocka_unit_test(a_ball_rolls_down_five_degrees_from_anywhere),
        cmocka_unit_test(a_cart_coasts),
        cmocka_unit_test(a_motor_drives_a_cart_uphill),
        cmocka_unit_test(a_symmetric_drop_bounces_straight),
        cmocka_unit_test(a_hung_lantern_sleeps),
        cmocka_unit_test(a_ragdoll_sleeps),
        cmocka_unit_test(a_new_crate_wakes_only_what_it_moves),
        cmocka_unit_test(a_push_goes_through_a_long_row_of_sleepers),
        cmocka_unit_test(a_stack_does_not_depend_on_other_bodies),
        cmocka_unit_test(threads_change_nothing_in_a_heap),
        cmocka_unit_test(damping_and_gravity_scale_belong_to_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
