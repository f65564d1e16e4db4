// What waits outside an endless world's live area, and across its edge.
#include "stage.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 180, FLOOR = 150, FAR = 900000 };

static ash_world *endless(int width, int height) {
    ash_world_def def = stage_def(width, height, 5);
    def.endless = def.collapse = true;
    ash_world *world = stage_from(&def);
    put(world, "stone", ash_rect(-1000, FLOOR, 2000, 20));
    return world;
}

static void focus(ash_world *world, float x, float y) {
    assert_int_equal(ash_set_focus(world, x, y, NULL), ASH_OK);
}

static void travel(ash_world *world, int from, int to) {
    for (int x = from; x != to; x += to > from ? 8 : -8) {
        focus(world, (float)x, 90);
        run(world, 1);
    }
}

static int bodies_in(const ash_world *world) {
    return ash_world_bodies(world, NULL, 0);
}

static void the_live_area_follows_the_focus_and_does_not_waver(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    assert_int_equal(ash_world_live_area(world).x, 0);
    focus(world, 5000, -300);
    const ash_region live = ash_world_live_area(world);
    assert_between(live.x + WIDTH / 2., 5000 - 32, 5000 + 32);
    assert_between(live.y + HEIGHT / 2., -300 - 32, -300 + 32);
    assert_true(live.width == WIDTH && live.height == HEIGHT);
    for (int i = 0; i < 4; i++) {
        focus(world, (float)(live.x + WIDTH / 2. + (i % 2 ? 40 : -40)), -300);
        assert_int_equal(ash_world_live_area(world).x, live.x);
    }
    ash_world_destroy(world);
}

static void a_focus_out_of_range_is_refused(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    const uint64_t hash = ash_world_hash(world);
    ash_error error;
    assert_int_equal(ash_set_focus(world, 0, 1000001, &error), ASH_ERROR_ARGUMENT);
    assert_string_equal(error.message, "\"focus\" must be a number from -1000000 to 1000000");
    assert_int_equal(ash_set_focus(world, NAN, 0, NULL), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_hash(world), hash);
    focus(world, -1000000, 1000000);
    put(world, "sand", ash_rect(-1000000, 999990, 5, 5));
    run(world, 20);
    assert_int_equal(count(world, "sand"), 25);
    ash_world_destroy(world);
}

static void a_lake_across_the_edge_keeps_its_water_and_its_level(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put(world, "wall", ash_rect(198, 100, 2, 50));
    put(world, "wall", ash_rect(500, 100, 2, 50));
    put(world, "water", ash_rect(200, 110, 300, 40));
    run(world, 30);
    travel(world, 160, 960);
    travel(world, 960, -640);
    travel(world, -640, 160);
    assert_int_equal(count(world, "water"), 300 * 40);
    assert_int_equal(count_in(world, "water", 200, 110, 300, 40), 300 * 40);
    ash_world_destroy(world);
}

static void fire_heat_marks_and_falling_sand_wait_as_they_were(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put_burning(world, "wood", ash_rect(20, 130, 30, 20));
    put(world, "metal", ash_rect(100, 140, 30, 10));
    ash_set_temperature(world, ash_rect(100, 140, 30, 10), 700);
    ash_command tint = ash_default_command(ASH_COMMAND_TINT, ash_rect(0, FLOOR, 99, 9));
    tint.tint = (ash_color){255, 0, 0, 255};
    assert_int_equal(ash_world_apply(world, &tint, NULL), ASH_OK);
    put(world, "sand", ash_circle(250, 20, 15));
    run(world, 12);
    static ash_stored_cell before[WIDTH * HEIGHT], after[WIDTH * HEIGHT];
    const ash_region all = {0, 0, WIDTH, HEIGHT};
    ash_world_copy(world, all, before);
    const int burning = count_burning(world);
    focus(world, FAR, -FAR);
    run(world, 50);
    assert_int_equal(count_burning(world), burning);
    ash_world_copy(world, all, after);
    assert_memory_equal(before, after, sizeof before);
    focus(world, 160, 90);
    ash_world_copy(world, all, after);
    assert_memory_equal(before, after, sizeof before);
    run(world, 150);
    assert_int_equal(count_in(world, "sand", 150, 120, 170, 30), count(world, "sand"));
    assert_true(count_burning(world) != burning);
    ash_world_destroy(world);
}

static void cells_in_flight_wait_and_fly_on(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put(world, "sand", ash_rect(20, 100, 10, 10));
    ash_throw(world, ash_rect(20, 100, 10, 10), 3, -4);
    run(world, 3);
    focus(world, 2000, 90);
    run(world, 100);
    assert_int_equal(ash_world_get_stats(world).flying_cells, 0);
    assert_int_equal(count(world, "sand"), 100);
    focus(world, 160, 90);
    assert_int_equal(ash_world_get_stats(world).flying_cells, 100);
    run(world, 100);
    assert_int_equal(count_in(world, "sand", 100, 130, 150, 20), 100);
    ash_world_destroy(world);
}

static void a_body_across_the_edge_waits_whole_and_then_falls(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    ash_body_def def = body_def(world, "wood", ash_rect(300, 40, 40, 10));
    def.angle = 0.3f;
    def.vx = 0.5f;
    const ash_body plank = body_from(world, &def);
    run(world, 40);
    ash_body_info is = ash_body_get(world, plank);
    assert_true(is.x == 320 && is.y == 45 && is.vx == 0.5f && is.cells == 400);
    assert_int_equal(ash_body_at(world, 312, 42), plank);
    assert_int_equal(ash_body_at(world, 330, 48), plank);
    assert_int_equal(ash_world_get_stats(world).awake_bodies, 0);
    focus(world, 330, 90);
    run(world, 200);
    is = ash_body_get(world, plank);
    assert_between(is.y, FLOOR - 5.5, FLOOR - 4.5);
    assert_int_equal(count(world, "wood"), 400);
    ash_world_destroy(world);
}

static void a_lantern_and_a_stack_are_as_they_were_after_a_journey(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put(world, "wall", ash_rect(100, 20, 200, 4));
    const ash_body lantern = body_of(world, "glass", ash_rect(186, 80, 12, 12));
    const ash_joint rope = ash_rope_create(world, lantern, 192, 80, 0, 192, 24, 0, NULL);
    ash_body crate = 0;
    for (int i = 1; i <= 4; i++)
        crate = body_of(world, "wood", ash_rect(120, FLOOR - 14 * i, 14, 14));
    run(world, 60);
    const ash_body_info top = ash_body_get(world, crate);
    travel(world, 160, 800);
    for (int y = 90; y < 500; y += 16) focus(world, 160, (float)y), run(world, 1);
    assert_true(ash_joint_get(world, rope).other_x == 192);
    for (int y = 500; y >= 90; y -= 10) focus(world, 160, (float)y), run(world, 1);
    run(world, 30);
    assert_between(ash_body_get(world, lantern).y, 85.8, 86.2);
    assert_between(ash_body_get(world, crate).x, top.x - 0.05, top.x + 0.05);
    assert_between(ash_body_get(world, crate).y, top.y - 0.05, top.y + 0.05);
    assert_int_equal(bodies_in(world), 5);
    // The rope is still fixed to its cell of terrain.
    put(world, "air", ash_rect(185, 20, 14, 4));
    run(world, 1);
    assert_int_equal(ash_joint_get(world, rope).handle, 0);
    ash_world_destroy(world);
}

static void a_sleeping_body_falls_once_what_bore_it_has_gone(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put(world, "air", ash_rect(90, FLOOR, 40, 20));
    const ash_body on_edge = body_of(world, "wood", ash_rect(100, HEIGHT - 10, 10, 10));
    const ash_body on_floor = body_of(world, "wood", ash_rect(200, FLOOR - 10, 10, 10));
    run(world, 60);
    assert_true(ash_body_get(world, on_edge).asleep && ash_body_get(world, on_floor).asleep);
    focus(world, 160, 154);
    run(world, 30);
    assert_true(ash_body_get(world, on_edge).y > HEIGHT + 20);
    focus(world, 5000, 0);
    put(world, "air", ash_rect(190, FLOOR, 40, 20));
    focus(world, 160, 154);
    run(world, 30);
    assert_true(ash_body_get(world, on_floor).y > HEIGHT);
    ash_world_destroy(world);
}

static void a_live_body_hangs_from_one_that_waits(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    const ash_body beam = body_of(world, "wood", ash_rect(90, -60, 20, 6));
    const ash_body weight = body_of(world, "metal", ash_rect(95, 50, 10, 10));
    assert_int_not_equal(ash_rope_create(world, weight, 100, 50, beam, 100, -54, 0, NULL), 0);
    run(world, 100);
    assert_between(ash_body_get(world, weight).y, 54.8, 55.3);
    assert_true(ash_body_get(world, beam).y == -57);
    ash_world_destroy(world);
}

static void a_character_walks_on_for_ever_and_others_wait(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    ash_character_def def = ash_default_character_def(160, FLOOR);
    def.traits.speed = 4;
    const ash_character hero = ash_character_create(world, &def, NULL);
    def = ash_default_character_def(-500, 40);
    const ash_character idler = ash_character_create(world, &def, NULL);
    def = ash_default_character_def(-400, FLOOR + 5);
    assert_true(ash_character_get(world, ash_character_create(world, &def, NULL)).y == FLOOR);
    ash_character_steer(world, hero, (ash_character_input){.move = 1});
    for (float last = 0; last < 900;) {
        run(world, 1);
        const ash_character_info is = ash_character_get(world, hero);
        assert_true(is.x > last && is.y == FLOOR);
        focus(world, last = is.x, 90);
    }
    const ash_character_info is = ash_character_get(world, idler);
    assert_true(is.x == -500 && is.y == 40 && is.health == 100);
    focus(world, -500, 90);
    run(world, 60);
    assert_true(ash_character_get(world, idler).y == FLOOR);
    ash_world_destroy(world);
}

static void nothing_falls_at_the_edge(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    put(world, "stone", ash_rect(250, 60, 150, 4));
    put(world, "stone", ash_rect(396, 60, 4, 90));
    put(world, "sand", ash_rect(40, 175, 20, 5));
    run(world, 2);
    put(world, "air", ash_rect(250, 60, 3, 4));
    run(world, 40);
    assert_int_equal(bodies_in(world), 0);
    assert_int_equal(count_in(world, "stone", 250, 60, 150, 4), 147 * 4);
    assert_int_equal(count_in(world, "sand", 20, 170, 60, 10), 100);
    ash_world_destroy(world);
}

static void a_level_that_is_made_in_play_does_not_collapse(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    run(world, 5);
    put(world, "stone", ash_rect(600, 20, 100, 130));
    put(world, "air", ash_rect(600, 60, 100, 90));
    static ash_material island[ASH_PAGE_SIDE * ASH_PAGE_SIDE];
    for (int i = 0; i < 200; i++)
        island[(20 + i / 20) * ASH_PAGE_SIDE + i % 20] = ash_material_named(world, "wood");
    assert_int_equal(ash_fill_page(world, (ash_region){64, 0, 64, 64}, island, NULL), ASH_OK);
    assert_int_equal(ash_fill_page(world, (ash_region){448, 0, 64, 64}, island, NULL), ASH_OK);
    travel(world, 160, 640);
    assert_int_equal(bodies_in(world), 0);
    assert_int_equal(count_in(world, "stone", 600, 20, 100, 40), 4000);
    assert_int_equal(count_in(world, "wood", 0, 20, 512, 10), 400);
    ash_world_destroy(world);
}

static void the_host_is_asked_for_each_page_once(void **state) {
    ash_world *world = endless(256, 128);
    ash_region pages[64];
    assert_int_equal(ash_world_wanted_pages(world, 0, NULL, 0), 8);
    assert_int_equal(ash_world_wanted_pages(world, 64, pages, 64), 24);
    assert_true(pages[0].x == 64 && pages[0].y == 0 && pages[0].width == ASH_PAGE_SIDE);
    static ash_material coal[ASH_PAGE_SIDE * ASH_PAGE_SIDE];
    coal[0] = ash_material_named(world, "coal");
    ash_snapshot *before = ash_world_snapshot(world, NULL);
    for (int i = 0; i < 24; i++) ash_fill_page(world, pages[i], i % 2 ? coal : NULL, NULL);
    assert_int_equal(ash_world_wanted_pages(world, 64, NULL, 0), 0);
    put(world, "air", ash_rect(-64, -64, 400, 200));
    ash_fill_page(world, pages[1], coal, NULL);
    assert_int_equal(count(world, "coal"), 0);
    focus(world, 192, 64);
    assert_int_equal(ash_world_wanted_pages(world, 64, pages, 64), 4);
    assert_int_equal(pages[0].x, 320);
    ash_world_restore(world, before, NULL);
    assert_int_equal(ash_world_wanted_pages(world, 64, NULL, 0), 24);
    ash_snapshot_destroy(before);
    ash_world_destroy(world);
}

static ash_body_info throw_a_crate_at(int x, int y, double *sand_height) {
    ash_world *world = endless(WIDTH, HEIGHT);
    focus(world, (float)x + 160, (float)y + 90);
    put(world, "wall", ash_rect(x, y + FLOOR, WIDTH, 5));
    put(world, "sand", ash_rect(x + 240, y + 60, 20, 40));
    ash_body_def def = body_def(world, "wood", ash_rect(x + 30, y + 60, 16, 10));
    def.vx = 1.3f;
    def.spin = 0.05f;
    const ash_body crate = body_from(world, &def);
    run(world, 150);
    ash_body_info is = ash_body_get(world, crate);
    is.left -= x;
    is.top -= y;
    for (*sand_height = 0; count_in(world, "sand", x, y, WIDTH, FLOOR - (int)*sand_height);)
        ++*sand_height;
    ash_world_destroy(world);
    return is;
}

static void far_from_the_origin_things_move_as_they_do_near_it(void **state) {
    double near_height, far_height;
    const ash_body_info near = throw_a_crate_at(0, -640, &near_height);
    const ash_body_info far = throw_a_crate_at(-999936 + 64, 999936 - 256, &far_height);
    assert_true(near.left == far.left && near.top == far.top && near.angle == far.angle);
    assert_true(near.left > 60 && near.asleep);
    assert_between(far_height, near_height - 3, near_height + 3);
}

static void what_happens_inside_does_not_depend_on_where_the_live_area_is(void **state) {
    static ash_stored_cell cells[2][200 * 200];
    for (int moving = 0; moving < 2; moving++) {
        ash_world_def def = stage_def(512, 448, 3);
        def.endless = true;
        def.currents = false;
        ash_world *world = stage_from(&def);
        put(world, "wall", ash_rect(150, 130, 200, 200));
        put(world, "air", ash_rect(152, 132, 196, 196));
        put(world, "sand", ash_circle(200, 170, 25));
        put(world, "water", ash_rect(260, 150, 50, 60));
        put_burning(world, "wood", ash_rect(155, 290, 30, 20));
        for (int tick = 0; tick < 120; tick++) {
            if (moving) focus(world, (float)(192 + tick % 3 * 64), (float)(160 + tick % 2 * 128));
            run(world, 1);
        }
        ash_world_copy(world, (ash_region){150, 130, 200, 200}, cells[moving]);
        ash_world_destroy(world);
    }
    assert_memory_equal(cells[0], cells[1], sizeof cells[0]);
}

static void a_current_comes_along(void **state) {
    ash_world *world = endless(WIDTH, HEIGHT);
    ash_blow(world, ash_circle(200, 70, 12), 4, 0);
    run(world, 2);
    const ash_flow before = ash_world_flow(world, 200, 70);
    assert_true(before.vx > 0.5f);
    focus(world, 224, 26);
    assert_true(ash_world_flow(world, 200, 70).vx == before.vx);
    ash_world_destroy(world);
}

static void a_limit_stops_all_outside_it_in_any_world(void **state) {
    for (int kind = 0; kind < 3; kind++) {
        ash_world_def def = stage_def(WIDTH, 256, 2);
        def.endless = kind == 1;
        def.edges = kind == 2 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
        ash_world *world = stage_from(&def);
        put(world, "wall", ash_rect(0, 250, WIDTH, 6));
        put(world, "water", ash_rect(40, 40, 120, 60));
        put(world, "sand", ash_rect(70, 10, 10, 5));
        const ash_body crate = body_of(world, "wood", ash_rect(250, 20, 10, 10));
        assert_int_equal(ash_limit_simulation(world, (ash_region){70, 70, 100, 100}), ASH_OK);
        assert_memory_equal(&((ash_region[]){ash_world_simulated_area(world)}),
                            &((ash_region){64, 64, 128, 128}), sizeof(ash_region));
        ash_set_wind(world, 1);
        run(world, 100);
        assert_int_equal(count_in(world, "water", 40, 40, 120, 24), 120 * 24);
        assert_int_equal(count_in(world, "water", 40, 64, 24, 36), 24 * 36);
        assert_between(count_in(world, "water", 64, 150, 128, 42), 96 * 36 - 60, 96 * 36);
        assert_int_equal(count(world, "water"), 120 * 60);
        assert_int_equal(count_in(world, "sand", 70, 10, 10, 5), 50);
        assert_true(ash_body_get(world, crate).y == 25);
        ash_set_wind(world, 0);
        ash_limit_simulation(world, (ash_region){0});
        run(world, 80);
        assert_int_equal(count_in(world, "water", 0, 0, WIDTH, 100), 0);
        assert_true(ash_body_get(world, crate).y > 200);
        ash_world_destroy(world);
    }
}

static void the_edge_of_a_limit_is_not_air(void **state) {
    static const char text[] =
        "sodium: {phase: solid, reactions: [{with: air, takes: 1, becomes: sand}]}\n"
        "napalm: {phase: liquid, burns: {lasts: 100000, needs_air: false}}\n"
        "peat: {phase: solid, burns: {lasts: 100000}}";
    static const char *const names[] = {"sodium", "napalm", "peat"};
    ash_materials *materials = ash_materials_create(NULL, NULL);
    assert_int_equal(ash_materials_add_text(materials, text, sizeof text - 1, NULL, NULL), ASH_OK);
    for (int trial = 0; trial < 6; trial++) {
        const char *name = names[trial / 2];
        ash_world_def def = stage_def(192, 192, 1);
        def.edges = trial % 2 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
        def.materials = materials;
        ash_world *world = stage_from(&def);
        ash_limit_simulation(world, (ash_region){64, 64, 64, 64});
        put_burning(world, name, ash_rect(64, 64, 64, 64));
        run(world, 120);
        assert_int_equal(count(world, name), 64 * 64);
        assert_int_equal(count_burning(world), trial / 2 == 1 ? 64 * 64 : 0);
        ash_world_destroy(world);
    }
    ash_materials_destroy(materials);
}

static void a_limited_world_goes_on_the_same_from_its_save(void **state) {
    ash_world *world = stage(WIDTH, 256, 2);
    // Outside the limit, a tube out of balance. Inside it, smoke in the wind, under chunks that
    // have been used.
    put(world, "wall", ash_rect(10, 200, 30, 56));
    put(world, "air", ash_rect(12, 200, 26, 54));
    put(world, "wall", ash_rect(24, 200, 2, 48));
    put(world, "water", ash_rect(12, 248, 26, 6));
    put(world, "water", ash_rect(12, 204, 12, 44));
    put(world, "sand", ash_rect(128, 50, 128, 1));
    run(world, 1);
    put(world, "air", ash_rect(128, 40, 128, 24));
    ash_limit_simulation(world, (ash_region){128, 64, 128, 128});
    put(world, "smoke", ash_rect(150, 150, 30, 30));
    ash_set_wind(world, 1);
    run(world, 9);
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    run(world, 12);
    run(loaded, 12);
    assert_true(ash_world_hash(loaded) == ash_world_hash(world));
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_live_area_follows_the_focus_and_does_not_waver),
        cmocka_unit_test(a_focus_out_of_range_is_refused),
        cmocka_unit_test(a_lake_across_the_edge_keeps_its_water_and_its_level),
        cmocka_unit_test(fire_heat_marks_and_falling_sand_wait_as_they_were),
        cmocka_unit_test(cells_in_flight_wait_and_fly_on),
        cmocka_unit_test(a_body_across_the_edge_waits_whole_and_then_falls),
        cmocka_unit_test(a_lantern_and_a_stack_are_as_they_were_after_a_journey),
        cmocka_unit_test(a_sleeping_body_falls_once_what_bore_it_has_gone),
        cmocka_unit_test(a_live_body_hangs_from_one_that_waits),
        cmocka_unit_test(a_character_walks_on_for_ever_and_others_wait),
        cmocka_unit_test(nothing_falls_at_the_edge),
        cmocka_unit_test(a_level_that_is_made_in_play_does_not_collapse),
        cmocka_unit_test(the_host_is_asked_for_each_page_once),
        cmocka_unit_test(far_from_the_origin_things_move_as_they_do_near_it),
        cmocka_unit_test(what_happens_inside_does_not_depend_on_where_the_live_area_is),
        cmocka_unit_test(a_current_comes_along),
        cmocka_unit_test(a_limit_stops_all_outside_it_in_any_world),
        cmocka_unit_test(the_edge_of_a_limit_is_not_air),
        cmocka_unit_test(a_limited_world_goes_on_the_same_from_its_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
