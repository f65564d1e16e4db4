// What a host does with bodies: handles, orders, joints, filters, events and bad input.
#include "stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void a_stale_handle_is_refused_and_finds_no_other_body(void **state) {
    ash_world *world = stage(60, 60, 1);
    const ash_body old = body_of(world, "wood", ash_rect(10, 10, 8, 8));
    assert_int_equal(ash_body_at(world, 12, 12), old);
    assert_int_equal(ash_body_destroy(world, old), ASH_OK);
    assert_int_equal(count(world, "air"), 3600);
    const ash_body new = body_of(world, "wood", ash_rect(10, 10, 8, 8));
    const uint64_t hash = ash_world_hash(world);
    const ash_body wrong[] = {0, old, new + 1, UINT64_MAX};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(ash_body_get(world, wrong[i]).handle, 0);
        assert_int_equal(ash_body_push(world, wrong[i], 1, 1), ASH_ERROR_ARGUMENT);
        assert_int_equal(ash_body_destroy(world, wrong[i]), ASH_ERROR_ARGUMENT);
        assert_int_equal(ash_hinge_create(world, wrong[i], new, 0, 0, NULL), 0);
        assert_int_equal(ash_joint_destroy(world, wrong[i]), ASH_ERROR_ARGUMENT);
    }
    assert_int_equal(ash_world_hash(world), hash);
    ash_body list[2] = {0};
    assert_int_equal(ash_world_bodies(world, list, 2), 1);
    assert_int_equal(list[0], new);
    ash_world_destroy(world);
}

static void expect_refusal(ash_world *world, ash_body_def def, const char *words) {
    ash_error error;
    assert_int_equal(ash_body_create(world, &def, &error), 0);
    if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
}

static void a_body_that_makes_no_sense_is_refused(void **state) {
    ash_world *world = stage(2000, 60, 1);
    const ash_body_def good = body_def(world, "wood", ash_rect(10, 10, 8, 8));
    expect_refusal(world, body_def(world, "wood", ash_rect(10, 10, 0, 8)), "at least one cell");
    expect_refusal(world, body_def(world, "wood", ash_rect(-50, 10, 8, 8)), "at least one cell");
    expect_refusal(world, body_def(world, "air", good.shape), "at least one cell");
    expect_refusal(world, body_def(world, "sand", good.shape), "\"sand\" is not one");
    expect_refusal(world, body_def(world, "wood", ash_rect(0, 0, 1025, 1)), "at most 1024");
    const ash_material misspelled = ash_material_named(world, "stoen");
    expect_refusal(world, ash_default_body_def(good.shape, misspelled), "an unknown name");
    ash_body_def def = good;
    def.spin = NAN;
    expect_refusal(world, def, "finite");
    def = good;
    def.angle = INFINITY;
    expect_refusal(world, def, "must be a number");
    def = good;
    def.name = "0123456789012345678901234567890123456789012345678901234567890123";
    expect_refusal(world, def, "at most 63");
    assert_int_equal(ash_body_create(world, NULL, NULL), 0);
    assert_int_equal(ash_body_create(NULL, &good, NULL), 0);

    const ash_body body = body_from(world, &good);
    assert_int_equal(ash_body_push(world, body, NAN, 0), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_body_drag(world, body, 0, NAN), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_hinge_create(world, body, body, 12, 12, NULL), 0);
    assert_int_equal(ash_body_drive(world, body, 3e38f, -3e38f, 3e38f), ASH_OK);
    assert_int_equal(ash_body_push_at(world, body, 3e38f, 3e38f, 1e6f, -1e6f), ASH_OK);
    run(world, 50);
    assert_int_equal(count_in(world, "wood", 0, 0, 2000, 60) > 50, true);
    ash_world_destroy(world);
}

static void a_body_in_a_wall_works_its_way_out_or_stays_fast(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "stone", ash_rect(0, 50, 100, 50));
    const ash_body shallow = body_of(world, "wood", ash_rect(10, 42, 12, 12));
    const ash_body deep = body_of(world, "wood", ash_rect(60, 70, 12, 12));
    run_until_asleep(world, 200);
    assert_between(ash_body_get(world, shallow).y, 43.9, 44.1);
    assert_between(ash_body_get(world, deep).y, 76, 76);
    assert_int_equal(count(world, "stone"), 5000);
    put(world, "air", ash_rect(50, 50, 40, 50));
    run_until_asleep(world, 200);
    assert_int_equal(count_in(world, "wood", 60, 88, 12, 12), 144);
    ash_world_destroy(world);
}

static void a_mixed_body_has_the_mass_and_center_of_its_materials(void **state) {
    ash_world *world = stage(60, 60, 1);
    const ash_material cells[] = {ash_material_named(world, "stone"), ASH_NO_MATERIAL,
                                  ash_material_named(world, "wood")};
    const ash_body_info info =
        ash_body_get(world, body_of(world, "air", ash_stamp(9, 9, 3, 1, cells)));
    assert_int_equal(info.cells, 2);
    assert_between(info.mass, 3.199, 3.201);
    assert_between(info.x, 9.874, 9.876);
    ash_world_destroy(world);
}

static void a_push_off_center_turns_a_body_and_a_drag_lifts_it(void **state) {
    ash_world *world = stage(200, 100, 1);
    const ash_body body = body_of(world, "stone", ash_rect(20, 20, 10, 10));
    ash_body_push_at(world, body, 1, 0, 25, 20);
    assert_between(ash_body_get(world, body).vx, 1, 1);
    assert_between(ash_body_get(world, body).spin, 0.299, 0.301);
    assert_int_equal(ash_body_place(world, body, 50, 95, 0), ASH_OK);
    assert_int_equal(count_in(world, "stone", 45, 90, 10, 10), 100);
    ash_body_drive(world, body, 0, 0, 0);
    ash_body_drag(world, body, 50, 91);
    ash_body_drag(world, body, 150, 30);
    run(world, 200);
    assert_between(ash_body_get(world, body).x, 149, 151);
    assert_between(ash_body_get(world, body).y, 33, 35);
    ash_body_release(world, body);
    run_until_asleep(world, 200);
    assert_between(ash_body_get(world, body).y, 94.9, 95.1);
    ash_world_destroy(world);
}

static void a_kinematic_lift_raises_a_crate_and_sand(void **state) {
    ash_world *world = stage(40, 160, 1);
    ash_body_def def = body_def(world, "stone", ash_rect(0, 150, 40, 2));
    def.traits.kinematic = true;
    const ash_body lift = body_from(world, &def);
    const ash_body crate = body_of(world, "wood", ash_rect(25, 140, 10, 10));
    put(world, "sand", ash_rect(0, 140, 20, 10));
    run_until_asleep(world, 300);
    ash_body_drive(world, lift, 0, -0.5f, 0);
    run(world, 200);
    ash_body_drive(world, lift, 0, 0, 0);
    run_until_asleep(world, 300);
    assert_between(ash_body_get(world, lift).y, 51, 51);
    assert_between(ash_body_get(world, crate).y, 43, 45.1);
    assert_int_equal(count_in(world, "sand", 0, 0, 40, 50), 200);
    ash_world_destroy(world);
}

static void filters_let_bodies_pass_each_other(void **state) {
    ash_world *world = stage(60, 100, 1);
    ash_body_def def = body_def(world, "stone", ash_rect(0, 50, 60, 4));
    def.traits = (ash_body_traits){.kinematic = true, .category = 2, .mask = 1};
    const ash_body shelf = body_from(world, &def);
    const ash_body crate = body_of(world, "wood", ash_rect(5, 20, 10, 10));
    const ash_body ghost = body_of(world, "wood", ash_rect(35, 20, 10, 10));
    ash_body_tune(world, ghost, (ash_body_traits){.category = 4, .mask = UINT32_MAX});
    run_until_asleep(world, 200);
    assert_between(ash_body_get(world, crate).y, 44.9, 45.1);
    assert_between(ash_body_get(world, ghost).y, 94.9, 95.1);
    assert_int_equal(count_in(world, "stone", 0, 50, 60, 4), ash_body_get(world, shelf).cells);
    ash_world_destroy(world);
}

static void events_tell_of_blows_and_last_until_the_next_step(void **state) {
    ash_world_def world_def = stage_def(100, 100, 1);
    world_def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&world_def);
    put(world, "wall", ash_rect(0, 80, 50, 2));
    ash_body_def def = body_def(world, "wood", ash_rect(10, 20, 10, 10));
    def.traits.user = 7;
    const ash_body lands = body_from(world, &def);
    const ash_body leaves = body_of(world, "wood", ash_rect(70, 20, 10, 10));
    ash_event event = {0};
    for (int tick = 0; tick < 30 && !event.subject; tick++)
        step_for(world, ASH_EVENT_BODY_HIT, &event);
    assert_int_equal(event.subject, lands);
    assert_int_equal(event.user, 7);
    assert_between(event.amount, 4.7, 5.3);
    assert_between(event.y, 79.5, 80.5);

    int before, after;
    const ash_event *events = ash_world_events(world, &before);
    ash_body_destroy(world, lands);
    assert_ptr_equal(ash_world_events(world, &after), events);
    assert_int_equal(before, after);
    step_for(world, ASH_EVENT_BODY_DESTROYED, &event);
    assert_int_equal(event.cause, ASH_CAUSE_COMMAND);
    for (int tick = 0; tick < 30; tick++) step_for(world, ASH_EVENT_BODY_DESTROYED, &event);
    assert_int_equal(event.subject, leaves);
    assert_int_equal(event.cause, ASH_CAUSE_EDGE);
    ash_world_destroy(world);
}

static void events_and_causes_have_names(void **state) {
    assert_string_equal(ash_event_kind_name(ASH_EVENT_BODY_HIT), "body_hit");
    assert_string_equal(ash_event_kind_name(ASH_EVENT_CHARACTER_PUT_OUT), "character_put_out");
    assert_null(ash_event_kind_name(ASH_EVENT_KIND_COUNT));
    assert_string_equal(ash_cause_name(ASH_CAUSE_CRUSHING), "crushing");
    assert_null(ash_cause_name(ASH_CAUSE_COUNT));
}

static void a_rope_is_slack_and_then_holds(void **state) {
    ash_world *world = stage(100, 100, 1);
    const ash_body weight = body_of(world, "stone", ash_rect(55, 20, 6, 6));
    const ash_joint rope = ash_rope_create(world, weight, 58, 20, 0, 50, 10, 40, NULL);
    run(world, 10);
    assert_between(ash_body_get(world, weight).x, 58, 58);
    for (int tick = 0; tick < 300; tick++) {
        run(world, 1);
        const ash_joint_info info = ash_joint_get(world, rope);
        assert_between(hypotf(info.x - info.other_x, info.y - info.other_y), 0, 41);
    }
    assert_between(ash_body_get(world, weight).y, 50, 53.5);
    assert_int_equal(ash_joint_destroy(world, rope), ASH_OK);
    run(world, 100);
    assert_true(ash_body_get(world, weight).y > 95);
    ash_world_destroy(world);
}

static void a_hinge_follows_its_cell_and_breaks_with_it(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "stone", ash_rect(0, 20, 20, 4));
    const ash_body plank = body_of(world, "wood", ash_rect(20, 20, 50, 4));
    const ash_joint hinge = ash_hinge_create(world, plank, 0, 20, 23.5f, NULL);
    put(world, "air", ash_rect(30, 0, 2, 100));
    run(world, 100);
    const ash_body stub = ash_joint_get(world, hinge).body;
    assert_int_equal(ash_body_get(world, stub).cells, 40);
    assert_true(ash_body_get(world, stub).y < 35 && ash_body_get(world, plank).y > 70);
    put(world, "air", ash_rect(19, 23, 1, 1));
    ash_event event = {0};
    step_for(world, ASH_EVENT_JOINT_BROKE, &event);
    assert_int_equal(event.subject, hinge);
    assert_int_equal(ash_world_joints(world, NULL, 0), 0);
    ash_world_destroy(world);
}

static void a_laden_bridge_hangs_still_and_falls_when_it_burns(void **state) {
    ash_world *world = stage(220, 140, 1);
    ash_body planks[12];
    for (int i = 0; i < 12; i++) {
        planks[i] = body_of(world, "wood", ash_rect(14 + 16 * i, 30, 16, 4));
        if (i) ash_hinge_create(world, planks[i], planks[i - 1], (float)(14 + 16 * i), 32, NULL);
    }
    ash_rope_create(world, planks[0], 14, 32, 0, 10, 32, 8, NULL);
    ash_rope_create(world, planks[11], 206, 32, 0, 210, 32, 8, NULL);
    const ash_body load = body_of(world, "stone", ash_rect(103, 10, 14, 14));
    run_until_asleep(world, 2500);
    assert_between(ash_body_get(world, load).y, 40, 62);
    ash_joint joints[13];
    assert_int_equal(ash_world_joints(world, joints, 13), 13);
    for (int i = 0; i < 11; i++) {
        const ash_joint_info info = ash_joint_get(world, joints[i]);
        assert_between(hypotf(info.x - info.other_x, info.y - info.other_y), 0, 0.2);
    }
    ash_ignite(world, ash_rect(40, 0, 30, 100));
    run(world, 900);
    assert_true(ash_body_get(world, load).y > 120);
    ash_world_destroy(world);
}

static void a_sprite_keeps_its_colors_as_it_turns_and_breaks(void **state) {
    ash_world *world = stage(40, 40, 1);
    ash_color colors[10 * 10];
    for (int i = 0; i < 100; i++)
        colors[i] = i % 10 < 5 ? (ash_color){200, 0, 0, 255} : (ash_color){0, 0, 200, 255};
    ash_body_def def = body_def(world, "stone", ash_rect(15, 15, 10, 10));
    def.colors = colors;
    def.angle = 3.14159265f;
    ash_body_shatter(world, body_from(world, &def));
    assert_true(ash_world_bodies(world, NULL, 0) >= 3);
    ash_color pixels[40][40];
    const ash_view view = ash_default_view(world);
    assert_int_equal(ash_world_paint(world, &view, pixels, sizeof *pixels), ASH_OK);
    assert_true(pixels[20][17].b > 150 && pixels[20][17].r < 20);
    assert_true(pixels[20][22].r > 150 && pixels[20][22].b < 20);
    ash_world_destroy(world);
}

typedef struct rationing {
    int until_failure, blocks;
    size_t bytes; // Ever asked for.
} rationing;

static void *allocate(size_t size, void *context) {
    rationing *ration = context;
    if (ration->until_failure-- == 0) return NULL;
    ration->blocks++;
    ration->bytes += size;
    return calloc(1, size);
}

static void release(void *memory, void *context) {
    ((rationing *)context)->blocks--;
    free(memory);
}

static void any_allocation_may_fail_and_the_world_goes_on(void **state) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (int failing = 0;; failing++) {
        rationing ration = {.until_failure = -1};
        ash_world_def def = stage_def(64, 64, 1);
        def.collapse = true;
        def.materials = materials;
        def.allocator = (ash_allocator){allocate, release, &ration};
        ash_world *world = stage_from(&def);
        put(world, "water", ash_rect(0, 54, 64, 10));
        put(world, "stone", ash_rect(0, 20, 20, 4));
        run(world, 1);
        ration.until_failure = failing;
        ash_body_def glass = body_def(world, "glass", ash_rect(30, 30, 12, 12));
        ash_error error = {0};
        const ash_body body = ash_body_create(world, &glass, &error);
        if (body) ash_rope_create(world, body, 30, 30, 0, 30, 0, 60, &error);
        bool reported = error.status || ash_body_shatter(world, body) == ASH_ERROR_MEMORY;
        reported |= ash_draw(world, ash_rect(5, 0, 1, 40), ASH_AIR) == ASH_ERROR_MEMORY;
        for (int tick = 0; tick < 30; tick++) reported |= ash_world_step(world) == ASH_ERROR_MEMORY;
        const bool failed = ration.until_failure < 0;
        assert_int_equal(reported, failed);
        assert_int_equal(count(world, "water"), 640);
        assert_int_equal(count(world, "glass"), body ? 144 : 0);
        ash_world_destroy(world);
        assert_int_equal(ration.blocks, 0);
        if (!failed) break;
    }
    ash_materials_destroy(materials);
}

static void bodies_in_one_spot_take_little_memory_each(void **state) {
    enum { BODIES = 8000 };
    rationing ration = {.until_failure = -1};
    ash_world_def def = stage_def(100, 100, 1);
    def.allocator = (ash_allocator){allocate, release, &ration};
    ash_world *world = stage_from(&def);
    for (int i = 0; i < BODIES; i++) body_of(world, "wood", ash_rect(40, 40, 4, 4));
    run(world, 3);
    assert_between((double)ration.bytes / BODIES, 0, 16000);
    assert_int_equal(count(world, "wood"), BODIES * 16);
    ash_world_destroy(world);
}

static void bodies_that_hide_each_other_all_land_on_a_lift(void **state) {
    ash_world *world = stage(100, 100, 1);
    ash_body_def def = body_def(world, "wood", ash_rect(40, 40, 12, 4));
    def.traits.category = 2;
    def.traits.mask = 1;
    for (int i = 0; i < 500; i++) body_from(world, &def);
    def = body_def(world, "stone", ash_rect(41, 90, 40, 10));
    def.traits.kinematic = true;
    body_from(world, &def);
    run_until_asleep(world, 200);
    assert_int_equal(count_in(world, "wood", 0, 90, 100, 10), 0);
    ash_body bodies[500];
    ash_world_bodies(world, bodies, 500);
    for (int i = 0; i < 500; i++) assert_between(ash_body_get(world, bodies[i]).y, 87.5, 88.5);
    ash_world_destroy(world);
}

static void expect_each_cell_to_have_its_body(const ash_world *world, int side) {
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const ash_body_info info = ash_body_get(world, ash_body_at(world, x, y));
            assert_int_equal(info.handle != 0, !is(world, x, y, "air"));
            if (!info.handle) continue;
            assert_between(x - info.left, 0, info.width - 1);
            assert_between(y - info.top, 0, info.height - 1);
        }
    }
}

static void bodies_of_any_size_are_found_as_they_move_go_and_come_back(void **state) {
    enum { SIDE = 300 };
    ash_world *world = stage(SIDE, SIDE, 1);
    ash_body bodies[30];
    for (int i = 0; i < 30; i++) {
        ash_body_def def = body_def(world, "wood", ash_rect(5, 9 * i, 2 + i * i / 3, 4));
        def.spin = 0.02f;
        bodies[i] = body_from(world, &def);
    }
    ash_snapshot *start = ash_world_snapshot(world, NULL);
    run(world, 30);
    for (int i = 0; i < 30; i += 3) ash_body_destroy(world, bodies[i]);
    for (int i = 0; i < 20; i++) body_of(world, "wood", ash_rect(14 * i, 0, 5, 5));
    expect_each_cell_to_have_its_body(world, SIDE);
    assert_int_equal(ash_world_restore(world, start, NULL), ASH_OK);
    expect_each_cell_to_have_its_body(world, SIDE);
    ash_snapshot_destroy(start);
    ash_world_destroy(world);
}

enum { COPY_WIDTH = 40, COPY_HEIGHT = 6, COPY_AREA = COPY_WIDTH * COPY_HEIGHT };

typedef struct body_copy {
    ash_stored_cell cells[COPY_AREA];
    ash_color colors[COPY_AREA];
} body_copy;

static void assert_copy_is(const ash_world *world, ash_body body, const body_copy *wanted,
                           ash_body_info was) {
    body_copy got = {0};
    ash_body_copy(world, body, got.cells, got.colors);
    assert_memory_equal(&got, wanted, sizeof got);
    const ash_body_info is = ash_body_get(world, body);
    assert_between(is.x - was.x, -0.5, 0.5);
    assert_between(is.y - was.y, -0.5, 0.5);
    assert_true(is.angle == was.angle && is.vy == was.vy && is.spin == was.spin);
    assert_true(is.damage == was.damage && is.burning == was.burning && is.cells == was.cells);
}

static void a_body_is_copied_whole_and_made_again_also_by_a_recording(void **state) {
    ash_world *world = stage(100, 100, 1);
    ash_color colors[COPY_AREA];
    for (int i = 0; i < COPY_AREA; i++) colors[i] = (ash_color){(uint8_t)i, 9, 200, 255};
    ash_body_def def = body_def(world, "wood", ash_rect(30, 60, COPY_WIDTH, COPY_HEIGHT));
    def.colors = colors;
    const ash_body plank = body_from(world, &def);
    // Upright by the wall, where it would not fit if it lay flat.
    assert_int_equal(ash_body_place(world, plank, 5, 79, 1.57f), ASH_OK);
    ash_set_temperature(world, ash_rect(0, 50, 20, 20), 150);
    ash_ignite(world, ash_rect(0, 85, 20, 10));
    run(world, 60);
    const ash_body_info was = ash_body_get(world, plank);
    assert_true(was.damage > 0 && was.burning > 0);
    assert_int_equal(ash_body_copy(world, plank, NULL, NULL).shape.width, COPY_WIDTH);
    body_copy copy = {0};
    def = ash_body_copy(world, plank, copy.cells, copy.colors);
    assert_true(def.shape.x < 0 && def.colors && copy.cells[2 * COPY_WIDTH + 3].heat > 0);
    assert_int_equal(ash_body_copy(world, plank + 1, NULL, NULL).shape.width, 0);

    ash_world_def recorded = stage_def(100, 100, 2);
    recorded.record = true;
    ash_world *other = stage_from(&recorded);
    const ash_body again = body_from(other, &def);
    assert_copy_is(other, again, &copy, was);
    ash_buffer text;
    assert_int_equal(ash_world_write_recording(other, &text, NULL), ASH_OK);
    ash_scene *scene = ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, NULL);
    assert_non_null(scene);
    ash_world *replay = ash_scene_start(scene, NULL, NULL);
    assert_copy_is(replay, again, &copy, was);
    assert_true(ash_world_hash(replay) == ash_world_hash(other));

    copy.cells[0].material = ash_material_named(other, "water");
    assert_int_equal(ash_body_create(other, &def, NULL), 0);
    ash_buffer_free(&text);
    ash_scene_destroy(scene);
    ash_world_destroy(replay);
    ash_world_destroy(other);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_refused_and_finds_no_other_body),
        cmocka_unit_test(a_body_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_body_in_a_wall_works_its_way_out_or_stays_fast),
        cmocka_unit_test(a_mixed_body_has_the_mass_and_center_of_its_materials),
        cmocka_unit_test(a_push_off_center_turns_a_body_and_a_drag_lifts_it),
        cmocka_unit_test(a_kinematic_lift_raises_a_crate_and_sand),
        cmocka_unit_test(filters_let_bodies_pass_each_other),
        cmocka_unit_test(events_tell_of_blows_and_last_until_the_next_step),
        cmocka_unit_test(events_and_causes_have_names),
        cmocka_unit_test(a_rope_is_slack_and_then_holds),
        cmocka_unit_test(a_hinge_follows_its_cell_and_breaks_with_it),
        cmocka_unit_test(a_laden_bridge_hangs_still_and_falls_when_it_burns),
        cmocka_unit_test(a_sprite_keeps_its_colors_as_it_turns_and_breaks),
        cmocka_unit_test(any_allocation_may_fail_and_the_world_goes_on),
        cmocka_unit_test(bodies_in_one_spot_take_little_memory_each),
        cmocka_unit_test(bodies_that_hide_each_other_all_land_on_a_lift),
        cmocka_unit_test(bodies_of_any_size_are_found_as_they_move_go_and_come_back),
        cmocka_unit_test(a_body_is_copied_whole_and_made_again_also_by_a_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
