// How bodies fall, rest, collide and carry loose matter.
#include "stage.h"

#include <math.h>

static void a_crate_falls_lands_flat_and_sleeps(void **state) {
    ash_world *world = stage(200, 180, 1);
    put(world, "stone", ash_rect(0, 170, 200, 10));
    const ash_body crate = body_of(world, "wood", ash_rect(90, 20, 16, 16));
    assert_between(ash_body_get(world, crate).x, 98, 98);
    run_until_asleep(world, 150);
    const ash_body_info info = ash_body_get(world, crate);
    assert_between(info.x, 97.5, 98.5);
    assert_between(info.y, 161.95, 162.05);
    assert_between(info.angle, -0.005, 0.005);
    assert_int_equal(count_in(world, "wood", 90, 154, 16, 16), 256);
    ash_world_destroy(world);
}

static void a_tumbling_crate_ends_on_a_side(void **state) {
    for (int seed = 0; seed < 20; seed++) {
        ash_world *world = stage(400, 120, seed);
        ash_body_def def = body_def(world, "wood", ash_rect(190, 20, 10 + seed, 12));
        def.spin = (float)(seed - 10) * 0.021f;
        def.vx = (float)(seed % 7 - 3);
        const ash_body crate = body_from(world, &def);
        run_until_asleep(world, 400);
        const ash_body_info info = ash_body_get(world, crate);
        assert_int_equal(info.top + info.height, 120);
        assert_int_equal(count_in(world, "wood", 0, 0, 400, 120), info.cells);
        assert_int_equal(info.width * info.height, info.cells);
        ash_world_destroy(world);
    }
}

static void a_stack_of_ten_crates_stands(void **state) {
    static const char *const floors[] = {"stone", "sand"};
    for (int trial = 0; trial < 12; trial++) {
        const int size = 8 + trial % 3 * 4, gap = trial / 3 % 2 * 2;
        ash_world *world = stage(120, 240, trial);
        put(world, floors[trial / 6], ash_rect(0, 220, 120, 20));
        ash_body top = 0;
        for (int i = 1; i <= 10; i++)
            top = body_of(world, "wood",
                          ash_rect(50 + (gap ? i % 2 : 0), 220 - i * (size + gap), size, size));
        run_until_asleep(world, 600);
        const ash_body_info info = ash_body_get(world, top);
        assert_between(info.x - size / 2.0, 48.5, 51.5);
        assert_between(info.y + size * 9.5, 219.9, trial < 6 ? 220.4 : 222);
        ash_world_destroy(world);
    }
}

static void a_stack_falls_when_its_lowest_crate_goes(void **state) {
    ash_world *world = stage(60, 100, 1);
    const ash_body lowest = body_of(world, "wood", ash_rect(20, 90, 10, 10));
    body_of(world, "wood", ash_rect(20, 80, 10, 10));
    const ash_body top = body_of(world, "wood", ash_rect(20, 70, 10, 10));
    run_until_asleep(world, 100);
    assert_int_equal(ash_body_destroy(world, lowest), ASH_OK);
    run_until_asleep(world, 200);
    assert_between(ash_body_get(world, top).y, 84.9, 85.1);
    ash_world_destroy(world);
}

static void a_body_rests_on_sand_and_follows_it_down(void **state) {
    ash_world *world = stage(120, 160, 1);
    put(world, "wall", ash_rect(0, 100, 120, 1));
    put(world, "sand", ash_rect(0, 70, 120, 30));
    const ash_body block = body_of(world, "stone", ash_rect(50, 10, 16, 16));
    run_until_asleep(world, 400);
    assert_between(ash_body_get(world, block).y, 61.5, 68);
    put(world, "air", ash_rect(0, 100, 120, 1));
    run_until_asleep(world, 600);
    assert_between(ash_body_get(world, block).y, 118, 132);
    assert_int_equal(count(world, "sand"), 3600);
    ash_world_destroy(world);
}

static void a_buried_crate_lies_still(void **state) {
    ash_world *world = stage(100, 120, 1);
    put(world, "sand", ash_rect(0, 100, 100, 20));
    const ash_body crate = body_of(world, "wood", ash_rect(42, 84, 16, 16));
    pour(world, "sand", ash_rect(30, 0, 12, 1), 400);
    for (int tick = 0; tick < 700; tick++) {
        run(world, 1);
        assert_between(ash_body_get(world, crate).x, 49.8, 50.2);
        assert_between(ash_body_get(world, crate).y, 91.8, 92.2);
    }
    assert_true(is(world, 50, 80, "sand"));
    run_until_asleep(world, 500);
    ash_world_destroy(world);
}

static void no_speed_takes_a_body_through_a_thin_wall(void **state) {
    for (int trial = 0; trial < 240; trial++) {
        ash_world *world = stage(200, 200, trial);
        const bool diagonal = trial % 2;
        put(world, "wall", diagonal ? ash_line(0, 0, 199, 199, 0) : ash_line(120, 0, 120, 199, 0));
        const int size = 1 + trial % 13;
        ash_body_def def = body_def(world, "wood", ash_rect(20, 140, size, 1 + trial % 17));
        def.vx = trial % 5 ? (float)(3 + trial % 61) : 1e30f;
        def.vy = (float)(trial % 23 - 18);
        def.spin = (float)(trial % 9 - 4) * 0.1f;
        const ash_body body = body_from(world, &def);
        run(world, 60);
        const ash_body_info info = ash_body_get(world, body);
        if (info.x > (diagonal ? info.y : 120)) fail_msg("trial %d passed the wall", trial);
        assert_between(info.y, 0, 200);
        ash_world_destroy(world);
    }
}

static void a_fast_body_knocks_a_thin_one_and_does_not_pass_it(void **state) {
    for (int speed = 4; speed <= 64; speed += 6) {
        ash_world *world = stage(600, 60, 1);
        const ash_body plank = body_of(world, "stone", ash_rect(100, 20, 2, 40));
        const ash_body shot = body_of(world, "wood", ash_rect(80, 37, 4, 4));
        ash_body_push(world, shot, (float)speed, -0.5f);
        run(world, 7);
        assert_true(ash_body_get(world, shot).x < ash_body_get(world, plank).x);
        assert_true(ash_body_get(world, plank).vx > 0);
        ash_world_destroy(world);
    }
}

static void a_body_collides_by_its_hollows(void **state) {
    ash_world *world = stage(100, 100, 1);
    cup_of(world, "stone", ash_rect(30, 70, 30, 30), 3);
    const ash_body inside = body_of(world, "wood", ash_rect(40, 20, 8, 8));
    run_until_asleep(world, 300);
    assert_between(ash_body_get(world, inside).y, 92.9, 93.1);
    ash_world_destroy(world);
}

static void a_ring_hangs_on_a_peg(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "wall", ash_rect(49, 40, 2, 2));
    ash_material cells[21 * 21];
    for (int i = 0; i < 21 * 21; i++) {
        const double distance = hypot(i % 21 - 10, floor(i / 21.0) - 10);
        cells[i] = distance > 7 && distance < 10.5 ? ash_material_named(world, "wood") : ASH_AIR;
    }
    const ash_body ring = body_of(world, "wood", ash_stamp(42, 30, 21, 21, cells));
    run_until_asleep(world, 1500);
    assert_between(ash_body_get(world, ring).y, 45, 48.5);
    ash_world_destroy(world);
}

static void a_ball_rolls_down_a_slope(void **state) {
    ash_world *world = stage(300, 120, 1);
    put(world, "wall", ash_line(0, 50, 150, 119, 2));
    const ash_body ball = body_of(world, "stone", ash_circle(20, 45, 8));
    run(world, 70);
    assert_true(ash_body_get(world, ball).x > 120);
    assert_true(ash_body_get(world, ball).spin > 0.1);
    ash_world_destroy(world);
}

static void friction_and_bounce_come_from_the_material(void **state) {
    ash_world *world = stage_with("slick: {inherits: wood, friction: 0.01}\n"
                                  "rubber: {inherits: wood, bounce: 0.9}",
                                  400, 200, 1);
    put(world, "wall", ash_rect(0, 20, 400, 1));
    const ash_body slick = body_of(world, "slick", ash_rect(30, 12, 16, 8));
    const ash_body rough = body_of(world, "wood", ash_rect(10, 12, 16, 8));
    const ash_body rubber = body_of(world, "rubber", ash_rect(100, 130, 10, 10));
    const ash_body dull = body_of(world, "wood", ash_rect(200, 130, 10, 10));
    ash_body_push(world, slick, 2, 0);
    ash_body_push(world, rough, 2, 0);
    run(world, 42);
    assert_between(ash_body_get(world, rough).x, 26, 34);
    assert_true(ash_body_get(world, slick).x > 95);
    assert_between(ash_body_get(world, rubber).y, 138, 155);
    assert_between(ash_body_get(world, dull).y, 194, 195.1);
    ash_world_destroy(world);
}

// Loose matter that is not within a body's rectangle, cells in flight aside.
static int outside_of(const ash_world *world, ash_body body, const char *material) {
    const ash_body_info b = ash_body_get(world, body);
    return extent_of(world, material).cells -
           count_in(world, material, b.left, b.top, b.width, b.height);
}

static void a_cup_carries_sand_and_water(void **state) {
    for (int trial = 0; trial < 8; trial++) {
        const char *const load = trial % 2 ? "water" : "sand";
        const int wall = 1 + trial / 2 % 2;
        ash_world *world = stage(300, 200, trial);
        const ash_body cup = cup_of(world, "wood", ash_rect(30, 160, 24, 40), wall);
        put(world, load, ash_rect(30 + wall, 188, 24 - 2 * wall, 12 - wall));
        const int cells = count(world, load);
        if (trial < 4) {
            ash_body_tune(world, cup, (ash_body_traits){.kinematic = true});
            ash_body_drive(world, cup, 0.9f, -0.6f, 0.002f);
            run(world, 150);
            ash_body_drive(world, cup, 0, 0, 0);
        } else {
            for (int tick = 0; tick < 200; tick++) {
                ash_body_drag(world, cup, 42 + (float)tick * 0.7f, 160 - (float)tick * 0.4f);
                run(world, 1);
            }
        }
        run(world, 60);
        assert_true(ash_body_get(world, cup).x > 160);
        assert_int_equal(outside_of(world, cup, load), 0);
        assert_int_equal(count(world, load), cells);
        ash_world_destroy(world);
    }
}

static void a_turning_box_keeps_its_cells_and_does_not_leak(void **state) {
    for (int trial = 0; trial < 8; trial++) {
        ash_world *world = stage(120, 160, trial);
        const ash_material glass = ash_material_named(world, "glass");
        // A square, or a diamond whose cells touch only at their corners.
        ash_material cells[41 * 41];
        for (int i = 0; i < 41 * 41; i++) {
            const double dx = fabs(i % 41 - 20.0), dy = fabs(floor(i / 41.0) - 20);
            cells[i] = (trial & 1 ? dx + dy : fmax(dx, dy)) == 20 ? glass : ASH_AIR;
        }
        ash_body_def def = body_def(world, "glass", ash_stamp(40, 30, 41, 41, cells));
        def.traits.kinematic = true;
        def.spin = trial & 2 ? 0.013f : -0.07f;
        const ash_body box = body_from(world, &def);
        const char *const load = trial & 4 ? "water" : "sand";
        put(world, load, ash_circle(60, 50, 9));
        const int walls = count(world, "glass"), grains = count(world, load);
        run(world, 600);
        assert_int_equal(count(world, "glass"), walls);
        assert_int_equal(count(world, load), grains);
        assert_int_equal(outside_of(world, box, load), 0);
        ash_world_destroy(world);
    }
}

static void a_damaged_box_keeps_its_gas_as_it_flies(void **state) {
    ash_world *world = stage(200, 200, 1);
    ash_material cells[30 * 30];
    for (int i = 0; i < 30 * 30; i++) {
        const bool wall = i % 30 < 2 || i % 30 >= 28 || i / 30 < 2 || i / 30 >= 28;
        cells[i] = wall ? ash_material_named(world, "metal") : ASH_AIR;
    }
    const ash_body box = body_of(world, "metal", ash_stamp(20, 20, 30, 30, cells));
    put(world, "air", ash_rect(20, 20, 1, 1));
    put(world, "methane", ash_rect(25, 25, 20, 20));
    ash_body_push(world, box, 3, 0);
    run(world, 30);
    assert_true(ash_body_get(world, box).damage > 0 && ash_body_get(world, box).y > 120);
    assert_int_equal(count(world, "methane"), 400);
    assert_int_equal(outside_of(world, box, "methane"), 0);
    ash_world_destroy(world);
}

static void smoke_never_moves_a_body_however_small(void **state) {
    for (int size = 1; size <= 3; size++) {
        ash_world *world = stage(60, 80, size);
        put(world, "wall", ash_rect(30, 40, size, 1));
        const ash_body speck = body_of(world, "wood", ash_rect(30, 40 - size, size, size));
        pour(world, "smoke", ash_rect(0, 20, 60, 60), 200);
        run(world, 300);
        assert_between(ash_body_get(world, speck).x - size / 2.0, 29.95, 30.05);
        assert_between(ash_body_get(world, speck).y + size / 2.0, 39.95, 40.05);
        ash_world_destroy(world);
    }
}

static void a_heap_of_mixed_bodies_comes_to_rest(void **state) {
    ash_world *world = stage(160, 300, 1);
    uint64_t random = 5;
    for (int i = 0; i < 60; i++) {
        const int x = 10 + i % 6 * 25, y = 10 + i / 6 * 24, size = 4 + random_below(&random, 14);
        ash_body_def def =
            body_def(world, i % 3 ? "wood" : "stone",
                     i % 4 ? ash_rect(x, y, size, 20 - size) : ash_circle(x + 8, y + 8, size / 2));
        def.spin = (float)(random_below(&random, 21) - 10) / 100;
        body_from(world, &def);
    }
    run_until_asleep(world, 900);
    // Little of any body is hidden in another.
    assert_true(extent_of(world, "wood").cells > count(world, "wood") * 0.97);
    ash_world_destroy(world);
}

static void a_heap_of_a_thousand_sleeps_soon(void **state) {
    ash_world *world = stage(600, 260, 1);
    for (int i = 0; i < 1000; i++) {
        ash_body_def def =
            body_def(world, "wood", ash_rect(4 + i % 50 * 12, 4 + i / 50 * 12, 7, 7));
        def.angle = (float)(i % 17);
        body_from(world, &def);
    }
    run_until_asleep(world, 350);
    assert_true(extent_of(world, "wood").cells > count(world, "wood") * 0.97);
    ash_world_destroy(world);
}

static void what_is_poured_in_one_pan_tips_the_scales(void **state) {
    for (int trial = 0; trial < 4; trial++) {
        ash_world *world = stage(200, 140, trial);
        const int side = trial & 1 ? 1 : -1;
        const ash_body beam = body_of(world, "wood", ash_rect(50, 30, 100, 3));
        ash_hinge_create(world, beam, 0, 100, 20, NULL);
        for (int x = 52; x <= 148; x += 96) {
            const ash_body pan = cup_of(world, "wood", ash_rect(x - 15, 60, 30, 16), 2);
            for (int rim = x - 14; rim <= x + 14; rim += 28)
                ash_rope_create(world, pan, (float)rim, 61, beam, (float)x, 32, 0, NULL);
        }
        run_until_asleep(world, 600);
        assert_between(ash_body_get(world, beam).angle, -0.01, 0.01);
        put(world, trial & 2 ? "water" : "sand", ash_rect(90 + 48 * side, 62, 20, 4));
        run(world, 200);
        assert_between(ash_body_get(world, beam).angle * (float)side, 0.2, 1);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_falls_lands_flat_and_sleeps),
        cmocka_unit_test(a_tumbling_crate_ends_on_a_side),
        cmocka_unit_test(a_stack_of_ten_crates_stands),
        cmocka_unit_test(a_stack_falls_when_its_lowest_crate_goes),
        cmocka_unit_test(a_body_rests_on_sand_and_follows_it_down),
        cmocka_unit_test(a_buried_crate_lies_still),
        cmocka_unit_test(no_speed_takes_a_body_through_a_thin_wall),
        cmocka_unit_test(a_fast_body_knocks_a_thin_one_and_does_not_pass_it),
        cmocka_unit_test(a_body_collides_by_its_hollows),
        cmocka_unit_test(a_ring_hangs_on_a_peg),
        cmocka_unit_test(a_ball_rolls_down_a_slope),
        cmocka_unit_test(friction_and_bounce_come_from_the_material),
        cmocka_unit_test(a_cup_carries_sand_and_water),
        cmocka_unit_test(a_turning_box_keeps_its_cells_and_does_not_leak),
        cmocka_unit_test(a_damaged_box_keeps_its_gas_as_it_flies),
        cmocka_unit_test(smoke_never_moves_a_body_however_small),
        cmocka_unit_test(a_heap_of_mixed_bodies_comes_to_rest),
        cmocka_unit_test(a_heap_of_a_thousand_sleeps_soon),
        cmocka_unit_test(what_is_poured_in_one_pan_tips_the_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
