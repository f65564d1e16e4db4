// Commands, queries and painting outside an endless world's live area, and going back in time while
// that moves. A bounded world that is given the same commands says what is right.
#include "chaos.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 640, AREA = SIDE * SIDE };
static const ash_region ALL = {0, 0, SIDE, SIDE};

static ash_world *world_of(bool endless) {
    ash_world_def def = endless ? stage_def(200, 150, 7) : stage_def(SIDE, SIDE, 7);
    def.endless = endless;
    return stage_from(&def);
}

// A focus would take a turn of the random numbers, so the bounded world gets it too.
static void draw_level(ash_world *world, float focus_x, float focus_y) {
    assert_int_equal(ash_set_focus(world, focus_x, focus_y, NULL), ASH_OK);
    put(world, "stone", ash_rect(20, 500, 600, 60));
    put(world, "water", ash_circle(480, 480, 60));
    put(world, "glass", ash_line(30, 40, 600, 590, 3));
    put_burning(world, "wood", ash_rect(100, 440, 50, 60));
    ash_heat(world, ash_rect(0, 480, 640, 40), 40);
    ash_body_def def = body_def(world, "metal", ash_rect(490, 290, 40, 24));
    def.angle = 0.4f;
    body_from(world, &def);
    body_of(world, "wood", ash_rect(240, 300, 60, 12));
    put(world, "air", ash_rect(268, 290, 4, 40));
    const ash_character_def hero = ash_default_character_def(300, 505);
    ash_character_create(world, &hero, NULL);
    ash_blast(world, 330, 500, 30);
}

static void assert_same_cells(const ash_world *a, const ash_world *b) {
    static ash_material materials[2][AREA];
    static float celsius[2][AREA];
    for (int i = 0; i < 2; i++) {
        ash_world_read(i ? a : b, 0, 0, SIDE, SIDE, materials[i]);
        ash_world_read_temperatures(i ? a : b, 0, 0, SIDE, SIDE, celsius[i]);
    }
    assert_memory_equal(materials[0], materials[1], sizeof materials[0]);
    assert_memory_equal(celsius[0], celsius[1], sizeof celsius[0]);
}

static void assert_same_answers(const ash_world *a, const ash_world *b) {
    uint64_t random = 1;
    for (int i = 0; i < 25; i++) {
        const int x = 70 + random_below(&random, 500), y = 70 + random_below(&random, 500);
        const ash_shape disc = ash_circle(x, y, random_below(&random, 60));
        assert_int_equal(ash_world_count_in(a, disc, NULL, NULL),
                         ash_world_count_in(b, disc, NULL, NULL));
        assert_int_equal(ash_world_cell(a, x, y).material, ash_world_cell(b, x, y).material);
        const ash_filter filter = ash_default_filter(ASH_MATCH_FIRM | ASH_MATCH_CHARACTERS);
        ash_ray_hit hits[2];
        ash_room rooms[2];
        ash_outlines outlines[2] = {{0}};
        for (int k = 0; k < 2; k++) {
            const ash_world *world = k ? a : b;
            hits[k] = ash_world_cast_ray(world, (float)x, 9, (float)y, 630, &filter);
            ash_world_find_room(world, ash_rect(x, 520, 9, 9), 50, NULL, &rooms[k]);
            ash_world_outlines(world, (ash_region){x, y, 70, 70}, NULL, 0, &outlines[k]);
        }
        assert_true(hits[0].hit && hits[0].distance == hits[1].distance &&
                    hits[0].cell_x == hits[1].cell_x && hits[0].body == hits[1].body);
        assert_true(rooms[0].found && rooms[0].dx == rooms[1].dx && rooms[0].dy == rooms[1].dy);
        assert_int_equal(outlines[0].vertex_count, outlines[1].vertex_count);
    }
}

static void assert_same_events(ash_world *a, ash_world *b) {
    const ash_region nowhere = {-999, -999, 1, 1};
    int counts[2];
    const ash_event *events[2];
    for (int i = 0; i < 2; i++) {
        ash_limit_simulation(i ? a : b, nowhere);
        run(i ? a : b, 1);
        events[i] = ash_world_events(i ? a : b, &counts[i]);
    }
    assert_true(counts[0] > 2 && counts[0] == counts[1]);
    for (int i = 0; i < counts[0]; i++) {
        assert_true(events[0][i].kind == events[1][i].kind &&
                    events[0][i].subject == events[1][i].subject);
        assert_between(events[0][i].x - events[1][i].x, -0.1, 0.1);
    }
}

static void commands_and_queries_do_the_same_wherever_the_live_area_is(void **state) {
    static const float places[][2] = {{-700000, 300000}, {380, 440}, {180, 330}};
    for (int i = 0; i < 3; i++) {
        ash_world *bounded = world_of(false), *endless = world_of(true);
        draw_level(bounded, 0, 0);
        draw_level(endless, places[i][0], places[i][1]);
        const uint64_t hash = ash_world_hash(endless);
        assert_same_cells(bounded, endless);
        assert_same_answers(bounded, endless);
        assert_int_equal(ash_world_hash(endless), hash);
        const ash_shape hole = ash_circle(500, 305, 14);
        assert_int_equal(ash_dig(bounded, hole, NULL, NULL), ash_dig(endless, hole, NULL, NULL));
        static const char *const names[] = {"stone", "water", "glass", "wood", "metal"};
        for (int m = 0; m < 5; m++)
            assert_int_equal(count(bounded, names[m]), count(endless, names[m]));
        assert_int_equal(count_burning(bounded), count_burning(endless));
        assert_same_events(bounded, endless);
        ash_world_destroy(bounded);
        ash_world_destroy(endless);
    }
}

static void a_picture_is_the_same_wherever_the_live_area_is(void **state) {
    static uint32_t pictures[2][AREA];
    ash_world_def def = stage_def(SIDE, SIDE, 7);
    def.endless = true;
    ash_world *world = stage_from(&def);
    draw_level(world, 320, 320);
    const ash_view view = ash_default_view(world);
    assert_int_equal(ash_world_paint(world, &view, pictures[0], 4 * SIDE), ASH_OK);
    ash_set_focus(world, 90000, -5000, NULL);
    assert_int_equal(ash_world_paint(world, &view, pictures[1], 4 * SIDE), ASH_OK);
    // Near the live area's edge, light and shade do not see past it.
    for (int y = 64; y < SIDE - 64; y++)
        assert_memory_equal(&pictures[0][y * SIDE + 64], &pictures[1][y * SIDE + 64],
                            4 * (SIDE - 128));
    ash_region changes[4];
    assert_int_equal(ash_world_take_changes(world, &view, changes, 4), 1);
    assert_memory_equal(changes, &ALL, sizeof ALL);
    ash_world_destroy(world);
}

static void a_lamp_on_a_distant_body_shines_after_a_query_that_needed_no_bodies(void **state) {
    static ash_material cells[512 * 512];
    uint32_t pictures[3][8 * 8];
    ash_world_def def = stage_def(200, 150, 7);
    def.endless = true;
    def.ambient = def.sky = 0;
    ash_world *world = stage_from(&def);
    put(world, "stone", ash_rect(3328, 256, 8, 8));
    ash_light_def lamp = ash_default_light_def(3330, 250);
    lamp.body = body_of(world, "wood", ash_rect(10, 10, 8, 8));
    ash_view view = ash_default_view(world);
    view.x = 3328;
    view.y = 252;
    view.width = view.height = 8;
    for (int i = 0; i < 3; i++) {
        if (i == 1) assert_true(ash_light_create(world, &lamp, NULL));
        if (i == 2) ash_world_cell(world, -9000, 0);
        if (i == 2) ash_world_read(world, 3072, 0, 512, 512, cells);
        assert_int_equal(ash_world_paint(world, &view, pictures[i], 4 * 8), ASH_OK);
    }
    assert_memory_not_equal(pictures[0], pictures[1], sizeof *pictures);
    assert_memory_equal(pictures[1], pictures[2], sizeof *pictures);
    ash_world_destroy(world);
}

static void a_shape_of_too_many_pages_is_refused(void **state) {
    ash_world *world = world_of(true);
    const ash_shape huge = ash_rect(-500000, -500000, 1000000, 1000000);
    const ash_command erase = ash_default_command(ASH_COMMAND_DRAW, huge);
    ash_error error;
    assert_int_equal(ash_world_apply(world, &erase, &error), ASH_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "131072 pages"));
    assert_int_equal(ash_world_count_in(world, huge, NULL, NULL), -1);
    ash_world_destroy(world);
}

static ash_world *generated(bool sleep) {
    ash_world_def def = stage_def(300, 200, 11);
    def.endless = def.collapse = def.record = true;
    def.generator = "true";
    def.sleep = sleep;
    return stage_from(&def);
}

// A spiral, with digging all the way.
static void wander(ash_world *world, int ticks) {
    while (ticks-- > 0) {
        const int tick = (int)ash_world_tick(world);
        const int x = abs(tick % 60 - 30) * 24 - 300, y = abs(tick % 44 - 22) * 20;
        assert_int_equal(ash_set_focus(world, (float)x, (float)y, NULL), ASH_OK);
        ash_dig(world, ash_circle(x + 140, y, 9), NULL, NULL);
        if (tick % 8 == 0) put(world, "water", ash_circle(x, y - 60, 6));
        if (tick % 16 == 0) body_of(world, "wood", ash_rect(x - 130, y, 30, 8));
        run(world, 1);
    }
}

static void rollback_saves_and_recordings_hold_while_the_area_moves(void **state) {
    ash_world *steady = generated(false), *world = generated(true);
    wander(steady, 70);
    for (int i = 0; i < 10; i++) {
        ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
        wander(world, 1 + i % 4 * 2);
        if (i % 2) ash_snapshot_destroy(ash_world_snapshot(world, NULL));
        assert_int_equal(ash_world_restore(world, snapshot, NULL), ASH_OK);
        ash_snapshot_destroy(snapshot);
        wander(world, 7);
    }
    assert_same_world(steady, world);

    ash_buffer save, text;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    ash_scene *scene = ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, NULL);
    ash_world *replay = ash_scene_start(scene, NULL, NULL);
    run(replay, 70);
    assert_same_world(steady, replay);
    wander(steady, 30);
    wander(loaded, 30);
    assert_same_world(steady, loaded);
    ash_scene_destroy(scene);
    ash_buffer_free(&save);
    ash_buffer_free(&text);
    ash_world *const worlds[] = {steady, world, loaded, replay};
    for (int i = 0; i < 4; i++) ash_world_destroy(worlds[i]);
}

static void a_long_way_in_any_direction_keeps_every_cell(void **state) {
    ash_world_def def = stage_def(330, 900, 1);
    def.endless = true;
    ash_world *world = stage_from(&def);
    put(world, "wall", ash_line(0, -1500, 0, 1500, 70));
    ash_set_temperature(world, ash_rect(0, 0, 1, 1), 90);
    const int cells = count(world, "wall");
    static const int steps[] = {64, 64, -832, 640, 832, 832, -64, -704, -768, -832};
    for (int i = 0, y = 450; i < 60; i++) {
        ash_set_focus(world, (float)(i % 3 * 64), (float)(y += steps[i % 10] + i % 2 * 64), NULL);
        assert_int_equal(count(world, "wall"), cells);
    }
    ash_world_destroy(world);
}

static void a_recast_reaches_what_waits(void **state) {
    ash_world *world = world_of(true);
    put(world, "stone", ash_rect(5000, 10, 20, 20));
    put(world, "sand", ash_rect(5050, 10, 5, 5));
    ash_throw(world, ash_rect(5050, 10, 5, 5), 0, -1);
    put(world, "wall", ash_rect(4900, 100, 300, 5));
    ash_materials *table = ash_materials_create(NULL, NULL);
    static const char text[] = "stone: {phase: powder}\nsand: {phase: liquid}\n";
    ash_error error;
    if (ash_materials_add_text(table, text, strlen(text), NULL, &error))
        fail_msg("%s", error.message);
    ash_world *recast = ash_world_recast(world, table, NULL);
    ash_set_focus(recast, 5030, 60, NULL);
    run(recast, 100);
    assert_int_equal(count_in(recast, "stone", 4900, 70, 300, 30), 400);
    const ash_filter liquid = ash_default_filter(ASH_MATCH_LIQUID);
    assert_int_equal(ash_world_count_in(recast, ash_rect(4900, 0, 300, 100), &liquid, NULL), 25);
    ash_materials_destroy(table);
    ash_world_destroy(recast);
    ash_world_destroy(world);
}

static void a_recast_to_the_same_materials_keeps_any_pasted_stain(void **state) {
    ash_world *world = world_of(true);
    ash_stored_cell cells[256];
    for (uint32_t i = 0; i < 256; i++)
        cells[i] = (ash_stored_cell){.material = ash_material_named(world, "stone"), .look = i};
    assert_int_equal(ash_paste(world, (ash_region){-8, 0, 16, 16}, cells), ASH_OK);
    ash_world *recast = ash_world_recast(world, ash_world_get_def(world).materials, NULL);
    assert_same_world(world, recast);
    ash_world_destroy(recast);
    ash_world_destroy(world);
}

static void a_far_body_does_not_move_the_cells_in_flight_here(void **state) {
    ash_world *world = world_of(true);
    put(world, "wall", ash_rect(0, 100, 200, 2));
    put(world, "sand", ash_rect(30, 30, 1, 1));
    ash_throw(world, ash_rect(30, 30, 1, 1), 3, 0);
    body_of(world, "wood", ash_rect(6404, 4, 50, 50));
    put(world, "stone", ash_rect(6460, 60, 1, 1));
    run(world, 40);
    assert_int_equal(count_in(world, "sand", 60, 99, 140, 1), 1);
    ash_world_destroy(world);
}

static void a_body_that_loses_its_live_part_goes_on_the_same_from_a_save(void **state) {
    ash_world *world = world_of(true);
    const int edge = ash_world_live_area(world).width;
    const ash_body plank = body_of(world, "wood", ash_rect(edge - 3, 20, 30, 4));
    put(world, "air", ash_rect(edge - 3, 20, 3, 4));
    const float damage = ash_body_get(world, plank).damage;
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        ash_set_focus(i ? world : loaded, (float)edge, 20, NULL);
        run(i ? world : loaded, 1);
    }
    assert_true(damage > 0 && ash_body_get(world, plank).damage == damage);
    assert_same_world(world, loaded);
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

enum { SLAB_SIDE = 100, SLAB_AREA = SLAB_SIDE * SLAB_SIDE };

static void assert_slab_is(const ash_world *world, ash_body slab, const ash_stored_cell *cells) {
    static ash_stored_cell now[SLAB_AREA];
    ash_body_copy(world, slab, now, NULL);
    assert_memory_equal(now, cells, sizeof now);
    assert_int_equal(ash_body_get(world, slab).burning, 40);
    assert_int_equal(count(world, "wood"), SLAB_AREA - 100);
}

static void a_far_body_takes_little_memory_and_is_as_it_was(void **state) {
    ash_world *world = world_of(true);
    const ash_body slab = body_of(world, "wood", ash_rect(10, 10, SLAB_SIDE, SLAB_SIDE));
    put(world, "air", ash_rect(30, 30, 10, 10));
    ash_ignite(world, ash_rect(50, 10, 40, 1));
    static ash_stored_cell cells[SLAB_AREA];
    ash_body_copy(world, slab, cells, NULL);
    ash_snapshot *near = ash_world_snapshot(world, NULL);
    ash_set_focus(world, 5000, 0, NULL);
    ash_snapshot *far = ash_world_snapshot(world, NULL);
    assert_slab_is(world, slab, cells);

    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    ash_snapshot *first = ash_world_snapshot(loaded, NULL);
    assert_between(ash_snapshot_size(first) + ash_world_history_size(loaded), 1, 3 * SLAB_AREA);
    assert_slab_is(loaded, slab, cells);
    // This command is refused, but only after it has unpacked the body.
    const uint64_t hash = ash_world_hash(world);
    ash_command hinge = ash_default_command(ASH_COMMAND_HINGE, (ash_shape){0});
    hinge.body.target.handle = hinge.body.other.handle = slab;
    assert_int_equal(ash_world_apply(world, &hinge, NULL), ASH_ERROR_ARGUMENT);
    assert_true(ash_world_hash(world) == hash && ash_world_hash(loaded) == hash);

    assert_int_equal(ash_world_restore(world, near, NULL), ASH_OK);
    assert_slab_is(world, slab, cells);
    assert_int_equal(ash_world_restore(world, far, NULL), ASH_OK);
    assert_int_equal(ash_body_at(world, 20, 20), slab);
    ash_set_focus(world, 60, 60, NULL);
    assert_slab_is(world, slab, cells);
    assert_int_equal(count_in(world, "wood", 0, 0, 120, 120), SLAB_AREA - 100);
    ash_snapshot *const snapshots[] = {near, far, first};
    for (int i = 0; i < 3; i++) ash_snapshot_destroy(snapshots[i]);
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

typedef struct budget {
    int countdown, live; // The allocation fails that takes the countdown to 0.
} budget;

static void *allocate(size_t size, void *context) {
    budget *b = context;
    if (--b->countdown == 0) return NULL;
    b->live++;
    return calloc(1, size);
}

static void release(void *memory, void *context) {
    ((budget *)context)->live--;
    free(memory);
}

static void a_move_that_runs_out_of_memory_loses_nothing(void **state) {
    budget b = {0};
    ash_world_def def = stage_def(100, 70, 1);
    def.endless = true;
    def.allocator = (ash_allocator){allocate, release, &b};
    ash_world *world = stage_from(&def);
    put(world, "sand", ash_rect(-40, 30, 220, 9));
    ash_throw(world, ash_rect(0, 30, 9, 9), 1, -1);
    body_of(world, "wood", ash_rect(50, 10, 70, 8));
    ash_snapshot *start = ash_world_snapshot(world, NULL);
    const uint64_t hash = ash_world_hash(world);
    int refusals = 0;
    for (int failing = 1; b.countdown <= 0; failing++) {
        b.countdown = 0;
        assert_int_equal(ash_world_restore(world, start, NULL), ASH_OK);
        assert_int_equal(ash_world_hash(world), hash);
        b.countdown = failing;
        const bool refused = ash_set_focus(world, 114, 35, NULL);
        if (refused) assert_int_equal(ash_world_hash(world), hash);
        refusals += refused;
        ash_world_cell(world, 55, 12);
        ash_heat(world, ash_rect(40, 5, 40, 30), 1);
        assert_true(count(world, "sand") == 220 * 9 && count(world, "wood") == 70 * 8);
    }
    assert_true(refusals > 2);
    ash_snapshot_destroy(start);
    ash_world_destroy(world);
    assert_int_equal(b.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_and_queries_do_the_same_wherever_the_live_area_is),
        cmocka_unit_test(a_picture_is_the_same_wherever_the_live_area_is),
        cmocka_unit_test(a_lamp_on_a_distant_body_shines_after_a_query_that_needed_no_bodies),
        cmocka_unit_test(a_shape_of_too_many_pages_is_refused),
        cmocka_unit_test(rollback_saves_and_recordings_hold_while_the_area_moves),
        cmocka_unit_test(a_long_way_in_any_direction_keeps_every_cell),
        cmocka_unit_test(a_recast_reaches_what_waits),
        cmocka_unit_test(a_recast_to_the_same_materials_keeps_any_pasted_stain),
        cmocka_unit_test(a_far_body_does_not_move_the_cells_in_flight_here),
        cmocka_unit_test(a_body_that_loses_its_live_part_goes_on_the_same_from_a_save),
        cmocka_unit_test(a_far_body_takes_little_memory_and_is_as_it_was),
        cmocka_unit_test(a_move_that_runs_out_of_memory_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
