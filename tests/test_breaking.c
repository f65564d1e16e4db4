// Bodies that burn, corrode, split and shatter, and terrain that comes loose.
#include "stage.h"

static int body_count(const ash_world *world) {
    return ash_world_bodies(world, NULL, 0);
}

static ash_world *collapsing(int width, int height) {
    ash_world_def def = stage_def(width, height, 1);
    def.collapse = true;
    return stage_from(&def);
}

static void acid_eats_a_body_as_it_eats_terrain(void **state) {
    int eaten[3];
    for (int kind = 0; kind < 3; kind++) {
        ash_world *world = stage(60, 100, 1);
        ash_body_def def = body_def(world, "wood", ash_rect(10, 58, 40, 40));
        def.traits.kinematic = true;
        def.angle = kind == 2 ? 0.7f : 0;
        const ash_body body = kind ? body_from(world, &def) : 0;
        if (!kind) put(world, "wood", def.shape);
        put(world, "acid", ash_rect(0, 30, 60, 5));
        double damage = 0;
        for (int tick = 0; tick < 900; tick++) damage += step_for(world, ASH_EVENT_BODY_DAMAGED, 0);
        eaten[kind] = 1600 - count(world, "wood");
        if (kind) {
            assert_between(damage, eaten[kind] * 60, 400 * 60);
            assert_between(ash_body_get(world, body).damage, damage - 1, damage + 1);
        }
        ash_world_destroy(world);
    }
    assert_between(eaten[1], eaten[0] * 0.9, eaten[0] * 1.1);
    assert_between(eaten[2], eaten[0] * 0.75, eaten[0] * 1.25);
}

static void mass_center_and_collider_follow_the_cells(void **state) {
    ash_world *world = stage(60, 60, 1);
    const ash_body block = body_of(world, "wood", ash_rect(20, 40, 20, 20));
    run_until_asleep(world, 100);
    assert_between(ash_body_get(world, block).mass, 239.9, 240.1);
    put(world, "air", ash_rect(30, 0, 30, 60));
    put(world, "air", ash_rect(0, 50, 60, 10));
    const ash_body_info info = ash_body_get(world, block);
    assert_between(info.mass, 59.9, 60.1);
    assert_between(info.x, 24.9, 25.1);
    assert_between(info.y, 44.9, 45.1);
    run_until_asleep(world, 100);
    assert_between(ash_body_get(world, block).y, 54.9, 55.1);
    ash_world_destroy(world);
}

static void a_body_cut_through_becomes_two(void **state) {
    for (int trial = 0; trial < 6; trial++) {
        ash_world *world = stage(120, 100, 1);
        ash_body_def def = body_def(world, "wood", ash_rect(20, 45, 80, 8));
        def.name = "plank";
        def.traits.user = 42;
        def.angle = (float)(trial >> 1) * 0.2f;
        const ash_body plank = body_from(world, &def);
        put(world, "air",
            trial % 2 ? ash_line(100, 20, 40, 80, trial > 1) : ash_rect(70, 0, 1, 100));
        ash_event split = {0};
        assert_between(step_for(world, ASH_EVENT_BODY_SPLIT, &split), 150, 320);
        assert_int_equal(body_count(world), 2);
        assert_int_equal(split.subject, plank);
        const ash_body_info piece = ash_body_get(world, split.other);
        assert_string_equal(piece.name, "plank");
        assert_int_equal(piece.traits.user, 42);
        assert_true(piece.x > ash_body_get(world, plank).x);
        ash_world_destroy(world);
    }
}

static void acid_cuts_a_plank_in_two(void **state) {
    ash_world *world = stage(100, 60, 1);
    put(world, "glass", ash_rect(0, 50, 48, 10));
    put(world, "glass", ash_rect(53, 50, 47, 10));
    body_of(world, "wood", ash_rect(10, 46, 80, 4));
    pour(world, "acid", ash_rect(50, 44, 1, 1), 120);
    run(world, 600);
    assert_true(body_count(world) >= 2);
    ash_world_destroy(world);
}

static void glass_shatters_at_a_hard_blow_and_not_at_a_soft_one(void **state) {
    for (int hard = 0; hard < 2; hard++) {
        ash_world *world = stage(200, 200, 1);
        const ash_body pane = body_of(world, "glass", ash_rect(90, hard ? 10 : 160, 20, 20));
        ash_event shattered = {0};
        for (int tick = 0; tick < 200; tick++)
            step_for(world, ASH_EVENT_BODY_SHATTERED, &shattered);
        assert_int_equal(shattered.subject, hard ? pane : 0);
        assert_int_equal(shattered.cause, hard ? ASH_CAUSE_BLOW : 0);
        assert_between(body_count(world), hard ? 4 : 1, hard ? 20 : 1);
        assert_int_equal(count(world, "glass"), 400);
        run_until_asleep(world, 600);
        ash_world_destroy(world);
    }
}

static void a_brittle_body_shatters_when_its_damage_adds_up(void **state) {
    ash_world *world = stage_with("clay: {inherits: stone, shatters: {damage: 0.1}}", 60, 60, 1);
    const ash_body pot = body_of(world, "clay", ash_rect(20, 40, 20, 20));
    put(world, "air", ash_rect(20, 40, 20, 1));
    assert_between(ash_body_get(world, pot).damage, 1200, 1200);
    assert_int_equal(body_count(world), 1);
    put(world, "air", ash_rect(20, 41, 20, 2));
    assert_true(body_count(world) >= 3);
    assert_int_equal(count(world, "clay"), 340);
    ash_world_destroy(world);
}

static void a_thrown_plank_keeps_burning_and_lights_what_it_lands_on(void **state) {
    for (int seed = 0; seed < 5; seed++) {
        ash_world *world = stage(300, 120, seed);
        put(world, "coal", ash_rect(0, 112, 300, 8));
        ash_body_def def = body_def(world, "wood", ash_rect(10, 70, 24, 4));
        def.burning = true;
        def.vx = 4;
        def.vy = -4;
        def.spin = 0.2f;
        const ash_body plank = body_from(world, &def);
        run(world, 35);
        assert_true(ash_body_get(world, plank).burning > 30);
        assert_true(count(world, "fire") > 10);
        run(world, 500);
        assert_true(count_burning(world) > 20);
        assert_true(count(world, "wood") < 10);
        ash_world_destroy(world);
    }
}

static void a_tiny_body_on_the_ground_catches_fire(void **state) {
    for (int cells = 1; cells <= 10; cells++) {
        ash_world *world = stage(40, 30, cells);
        ash_body_def def = body_def(world, "wood", ash_rect(15, 24, cells, 1));
        def.spin = 0.03f;
        const ash_body chip = body_from(world, &def);
        run_until_asleep(world, 200);
        pour(world, "fire", ash_rect(0, 26, 40, 4), 80);
        ash_event gone = {0};
        for (int tick = 0; tick < 400; tick++) step_for(world, ASH_EVENT_BODY_DESTROYED, &gone);
        assert_int_equal(count(world, "wood"), 0);
        assert_int_equal(ash_body_get(world, chip).handle, 0);
        assert_int_equal(gone.cause, ASH_CAUSE_FIRE);
        ash_world_destroy(world);
    }
}

static void a_crate_burns_away_at_any_angle(void **state) {
    for (int i = 0; i < 4; i++) {
        ash_world *world = stage(100, 80, i);
        put(world, "wall", ash_line(0, 30, 50, 79, 1));
        put(world, "wall", ash_line(99, 30 + i * 12, 50, 79, 1));
        body_of(world, "wood", ash_rect(40, 20, 20, 20));
        run_until_asleep(world, 400);
        ash_ignite(world, ash_rect(0, 0, 50, 80));
        run(world, 2000);
        assert_between(count(world, "wood"), 0, 20);
        ash_world_destroy(world);
    }
}

static void terrain_that_is_cut_loose_falls_as_a_body(void **state) {
    for (int collapse = 0; collapse < 2; collapse++) {
        ash_world *world = collapse ? collapsing(100, 100) : stage(100, 100, 1);
        put(world, "stone", ash_rect(0, 40, 60, 6));
        run(world, 1);
        put(world, "air", ash_rect(20, 0, 1, 100));
        assert_between(step_for(world, ASH_EVENT_TERRAIN_FELL, NULL), collapse * 234,
                       collapse * 234);
        run_until_asleep(world, 200);
        assert_int_equal(count_in(world, "stone", 0, 40, 20, 6), 120);
        assert_int_equal(count_in(world, "stone", 0, 94, 100, 6), collapse * 234);
        ash_world_destroy(world);
    }
}

static void fire_and_acid_bring_terrain_down(void **state) {
    for (int acid = 0; acid < 2; acid++) {
        ash_world *world = collapsing(100, 100);
        put(world, "wall", ash_rect(10, 20, 10, 10));
        put(world, "wood", ash_rect(20, 24, 30, 2));
        put(world, "glass", ash_rect(50, 20, 4, 5));
        if (acid) {
            pour(world, "acid", ash_rect(30, 22, 3, 1), 300);
        } else {
            ash_ignite(world, ash_rect(30, 22, 6, 6));
        }
        run(world, 600);
        assert_true(extent_of(world, "glass").top > 80);
        assert_int_equal(count_in(world, "wall", 10, 20, 10, 10), 100);
        ash_world_destroy(world);
    }
}

static void a_woodpile_burns_away_though_it_collapses(void **state) {
    ash_world *world = collapsing(120, 100);
    put(world, "wood", ash_rect(40, 80, 40, 20));
    ash_ignite(world, ash_circle(40, 98, 3));
    run(world, 3600);
    assert_between(count(world, "wood"), 0, 40);
    ash_world_destroy(world);
}

// It melts on a hot plate, by being warmed, or all at once, to water or to steam.
static void a_turned_body_of_ice_melts_to_as_much_water(void **state) {
    for (int trial = 0; trial < 16; trial++) {
        ash_world *world = stage(70, 60, trial);
        const ash_shape all = ash_rect(0, 0, 70, 60);
        ash_body_def def = body_def(world, "ice", ash_rect(25, 25, 20, 14));
        def.angle = 0.2f + 0.09f * (float)trial;
        if (trial % 4 == 0) put(world, "heater", ash_rect(0, 50, 70, 10));
        body_from(world, &def);
        if (trial % 4 > 1) ash_set_temperature(world, all, trial % 4 == 2 ? 50 : 150);
        for (int tick = 0; ash_world_bodies(world, NULL, 0); tick++) {
            assert_true(tick < 3000);
            if (trial % 4 == 1) ash_heat(world, all, 20);
            run(world, 1);
        }
        assert_int_equal(count(world, "ice") + count(world, "water") + count(world, "steam"),
                         20 * 14);
        ash_world_destroy(world);
    }
}

// A kinematic square of wood, which may have stripes of metal.
static ash_body turned_door(ash_world *world, float angle, bool striped) {
    ash_material cells[40 * 40];
    for (int i = 0; i < 40 * 40; i++)
        cells[i] = ash_material_named(world, striped && i % 8 < 3 ? "metal" : "wood");
    ash_body_def def = body_def(world, "wood", ash_stamp(30, 30, 40, 40, cells));
    def.traits.kinematic = true;
    def.angle = angle;
    return body_from(world, &def);
}

static void a_turned_body_burns_to_its_last_cell_of_fuel(void **state) {
    for (int i = 0; i < 8; i++) {
        ash_world *world = stage(100, 100, i);
        turned_door(world, 0.13f + 0.195f * (float)i, i % 2);
        for (int round = 0; round < 30; round++) {
            ash_ignite(world, ash_rect(0, 0, 100, 100));
            run(world, 100);
        }
        assert_int_equal(count(world, "wood"), 0);
        assert_int_equal(count(world, "metal"), i % 2 * 600);
        ash_world_destroy(world);
    }
}

// All at once, a material at a time, or in small bites until nothing shows.
static void digging_a_turned_body_yields_exactly_its_cells(void **state) {
    for (int i = 0; i < 120; i++) {
        ash_world *world = stage(100, 100, 1);
        const ash_body door = turned_door(world, 0.0530f * (float)i, true);
        const ash_material wood = ash_material_named(world, "wood");
        ash_filter filter = ash_default_filter(ASH_MATCH_BODIES);
        int64_t counts[256], dug = 0, dug_wood = 0;
        if (i % 3 == 1) {
            filter.materials = &wood;
            filter.material_count = 1;
            dug_wood = dug = ash_dig(world, ash_rect(0, 0, 100, 100), &filter, NULL);
            assert_int_equal(dug, 1000);
        }
        const int bite = i % 3 == 2 ? 5 : 100;
        for (int at = 0; count_in(world, "air", 0, 0, 100, 100) < 100 * 100; at++) {
            for (int x = 0; x < 100; x += bite) {
                dug += ash_dig(world, ash_rect(x, at * bite % 100, bite, bite), NULL, counts);
                dug_wood += counts[wood];
                assert_int_equal(dug + ash_body_get(world, door).cells, 1600);
            }
        }
        assert_int_equal(dug, 1600);
        assert_int_equal(dug_wood, 1000);
        ash_world_destroy(world);
    }
}

static void every_cell_of_a_sparse_turned_body_can_be_seen(void **state) {
    for (int i = 0; i < 60; i++) {
        ash_world *world = stage(100, 100, 1);
        ash_material cells[31 * 31];
        for (int cell = 0; cell < 31 * 31; cell++)
            cells[cell] =
                cell % 31 % 3 || cell / 31 % 3 ? ASH_AIR : ash_material_named(world, "wood");
        ash_body_def def = body_def(world, "wood", ash_stamp(30, 30, 31, 31, cells));
        def.traits.kinematic = true;
        def.angle = 0.027f * (float)i;
        body_from(world, &def);
        assert_true(count_in(world, "wood", 0, 0, 100, 100) >= 121);
        assert_int_equal(count(world, "wood"), 121);
        assert_int_equal(ash_dig(world, ash_rect(0, 0, 100, 100), NULL, NULL), 121);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(acid_eats_a_body_as_it_eats_terrain),
        cmocka_unit_test(mass_center_and_collider_follow_the_cells),
        cmocka_unit_test(a_body_cut_through_becomes_two),
        cmocka_unit_test(acid_cuts_a_plank_in_two),
        cmocka_unit_test(glass_shatters_at_a_hard_blow_and_not_at_a_soft_one),
        cmocka_unit_test(a_brittle_body_shatters_when_its_damage_adds_up),
        cmocka_unit_test(a_thrown_plank_keeps_burning_and_lights_what_it_lands_on),
        cmocka_unit_test(a_tiny_body_on_the_ground_catches_fire),
        cmocka_unit_test(a_crate_burns_away_at_any_angle),
        cmocka_unit_test(terrain_that_is_cut_loose_falls_as_a_body),
        cmocka_unit_test(fire_and_acid_bring_terrain_down),
        cmocka_unit_test(a_woodpile_burns_away_though_it_collapses),
        cmocka_unit_test(a_turned_body_of_ice_melts_to_as_much_water),
        cmocka_unit_test(a_turned_body_burns_to_its_last_cell_of_fuel),
        cmocka_unit_test(digging_a_turned_body_yields_exactly_its_cells),
        cmocka_unit_test(every_cell_of_a_sparse_turned_body_can_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
