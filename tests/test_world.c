// The world's interface: sizes, shapes, commands, and what it refuses.
#include "stage.h"

#include <math.h>
#include <stdlib.h>

static void the_smallest_and_largest_worlds_run(void **state) {
    const int sizes[][2] = {
        {1, 1}, {1, ASH_MAX_WORLD_SIDE}, {ASH_MAX_WORLD_SIDE, 1}, {ASH_MAX_WORLD_SIDE, 40}};
    for (int i = 0; i < 4; i++) {
        const int width = sizes[i][0], height = sizes[i][1];
        ash_world *world = stage(width, height, i);
        put(world, "water", ash_rect(width - 1, fmax(height - 30, 0), 1, 1));
        run_until_asleep(world, 500);
        assert_int_equal(count_in(world, "water", 0, height - 1, width, 1), 1);
        ash_world_destroy(world);
    }
}

static void a_bad_definition_is_refused(void **state) {
    ash_world_def bad[5];
    for (int i = 0; i < 5; i++) bad[i] = ash_default_world_def();
    bad[0].width = 0;
    bad[1].height = ASH_MAX_WORLD_SIDE + 1;
    bad[2].threads = -1;
    bad[3].simd = ASH_SIMD_COUNT;
    bad[4].edges = 7;
    for (int i = 0; i < 5; i++) {
        ash_error error = {0};
        assert_null(ash_world_create(&bad[i], &error));
        assert_true(error.status != ASH_OK && error.message[0]);
    }
    assert_null(ash_world_create(NULL, NULL));
}

static void a_bad_command_is_refused_and_changes_nothing(void **state) {
    ash_world *world = stage(20, 20, 1);
    const uint64_t hash = ash_world_hash(world);
    const ash_material unknown[] = {1, 4000};
    ash_command bad[8];
    for (int i = 0; i < 8; i++) {
        bad[i] = ash_default_command(ASH_COMMAND_DRAW, ash_rect(0, 0, 5, 5));
        bad[i].material = 1;
    }
    bad[0].material = ASH_NO_MATERIAL;
    bad[1].density = NAN;
    bad[2].vx = INFINITY;
    bad[3].shape = ash_circle(0, 0, -1);
    bad[4].shape = ash_line(0, 0, INT32_MIN, 0, 0);
    bad[5].shape = ash_stamp(0, 0, 2, 1, NULL);
    bad[6].shape = ash_stamp(0, 0, 2, 1, unknown);
    bad[7].kind = 999;
    for (int i = 0; i < 8; i++) {
        assert_int_not_equal(ash_world_apply(world, &bad[i], NULL), ASH_OK);
        assert_int_not_equal(ash_world_schedule(world, &bad[i], (ash_timing){0}, NULL), ASH_OK);
    }
    assert_true(ash_world_hash(world) == hash);
    ash_world_destroy(world);
}

static void shapes_cover_the_cells_that_they_promise(void **state) {
    ash_world *world = stage(50, 50, 1);
    put(world, "stone", ash_circle(25, 25, 5));
    assert_int_equal(count(world, "stone"), 97);
    for (int radius = 2; radius < 24; radius++) {
        ash_world *empty = stage(50, 1, 1);
        put(empty, "stone", ash_circle(25, radius, radius));
        assert_true(count(empty, "stone") >= 3); // Its top row is no nub.
        ash_world_destroy(empty);
    }
    put(world, "glass", ash_rect(-10, 45, 15, 100));
    assert_int_equal(count(world, "glass"), 25);
    put(world, "wood", ash_line(10, 10, 30, 10, 2));
    assert_int_equal(count(world, "wood"), 20 * 5 + 21);
    put(world, "wall", ash_circle(0, 0, ASH_MAX_COORDINATE));
    assert_int_equal(count(world, "wall"), 2500);
    ash_world_destroy(world);
}

// A temperature takes a drawing cell by cell, and without one it goes many cells at a time.
static void both_ways_of_drawing_fill_the_same_cells(void **state) {
    enum { WIDTH = 150, HEIGHT = 40 };
    ash_world *plain = stage(WIDTH, HEIGHT, 1), *warm = stage(WIDTH, HEIGHT, 1);
    const ash_material palette[] = {ASH_AIR, ash_material_named(plain, "wood"),
                                    ash_material_named(plain, "sand"),
                                    ash_material_named(plain, "oil"), ASH_NO_MATERIAL};
    static ash_material picture[WIDTH * HEIGHT];
    uint64_t random = 1;
    for (int trial = 0; trial < 300; trial++) {
        const int x = random_below(&random, WIDTH) - 30, y = random_below(&random, HEIGHT) - 10;
        const int size = random_below(&random, WIDTH), run = 1 + random_below(&random, 60);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            picture[i] = i % run ? picture[i - 1] : palette[random_below(&random, 5)];
        const ash_shape shapes[] = {ash_rect(x, y, size, 15), ash_circle(x, y, size / 3),
                                    ash_stamp(x, y, size, HEIGHT, picture)};
        ash_command command = ash_default_command(ASH_COMMAND_DRAW, shapes[trial % 3]);
        command.material = palette[random_below(&random, 4)];
        command.density = random_below(&random, 2) ? 1 : 0.4f;
        command.only_air = !random_below(&random, 3);
        assert_int_equal(ash_world_apply(plain, &command, NULL), ASH_OK);
        command.has_temperature = true;
        command.temperature = ASH_ROOM_TEMPERATURE;
        assert_int_equal(ash_world_apply(warm, &command, NULL), ASH_OK);

        static ash_stored_cell a[WIDTH * HEIGHT], b[WIDTH * HEIGHT];
        ash_world_copy(plain, (ash_region){0, 0, WIDTH, HEIGHT}, a);
        ash_world_copy(warm, (ash_region){0, 0, WIDTH, HEIGHT}, b);
        for (int i = 0; i < WIDTH * HEIGHT; i++) a[i].marks = b[i].marks = 0; // The shades differ.
        assert_memory_equal(a, b, sizeof a);
    }
    ash_world_destroy(plain);
    ash_world_destroy(warm);
}

static void reading_marks_what_is_outside_the_world(void **state) {
    enum { SIDE = 5 };
    ash_world *world = stage(3, 2, 1);
    put(world, "lava", ash_rect(1, 0, 2, 2));
    const int corners[] = {INT32_MIN, -SIDE, -4, -1, 0, 2, 3, INT32_MAX - SIDE};
    for (int c = 0; c < 8 * 8; c++) {
        const int x = corners[c % 8], y = corners[c / 8];
        ash_material cells[SIDE * SIDE];
        float celsius[SIDE * SIDE];
        ash_world_read(world, x, y, SIDE, SIDE, cells);
        ash_world_read_temperatures(world, x, y, SIDE, SIDE, celsius);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const ash_cell cell = ash_world_cell(world, x + i % SIDE, y + i / SIDE);
            assert_true(cells[i] == cell.material && celsius[i] == cell.temperature);
        }
    }
    ash_world_destroy(world);
}

static void a_line_has_one_cell_for_each_step_and_both_its_ends(void **state) {
    uint64_t random = 1;
    ash_world *world = stage(40, 40, 1);
    for (int trial = 0; trial < 300; trial++) {
        int p[4];
        for (int i = 0; i < 4; i++) p[i] = random_below(&random, 40);
        put(world, "air", ash_rect(0, 0, 40, 40));
        put(world, "wall", ash_line(p[0], p[1], p[2], p[3], 0));
        assert_int_equal(count(world, "wall"), fmax(abs(p[2] - p[0]), abs(p[3] - p[1])) + 1);
        assert_true(is(world, p[0], p[1], "wall") && is(world, p[2], p[3], "wall"));
    }
    ash_world_destroy(world);
}

static void scheduled_commands_run_at_their_ticks_in_the_order_given(void **state) {
    ash_world *world = stage(10, 1, 1);
    ash_material cells[1] = {ash_material_named(world, "wood")};
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, ash_stamp(0, 0, 1, 1, cells));
    assert_int_equal(ash_world_schedule(world, &command, (ash_timing){2, 3, 8}, NULL), ASH_OK);
    cells[0] = ash_material_named(world, "glass");
    assert_int_equal(ash_world_schedule(world, &command, (ash_timing){.tick = 5}, NULL), ASH_OK);
    const char *const expected[] = {"air",   "air", "wood", "air", "air",
                                    "glass", "air", "air",  "air"};
    for (int tick = 0; tick < 9; tick++) {
        run(world, 1);
        assert_true(is(world, 0, 0, expected[tick]));
        put(world, "air", ash_rect(0, 0, 1, 1));
    }
    ash_world_destroy(world);
}

static void the_hash_follows_the_seed_the_cells_and_the_commands_to_come(void **state) {
    uint64_t hashes[5];
    for (int i = 0; i < 5; i++) {
        ash_world *world = stage(100, 100, i == 1);
        put(world, "stone", ash_rect(i == 2 ? 64 : 0, 0, 1, 1));
        if (i == 3) pour(world, "sand", ash_rect(0, 0, 1, 1), 10);
        hashes[i] = ash_world_hash(world);
        ash_world_destroy(world);
    }
    for (int i = 1; i < 4; i++) assert_true(hashes[i] != hashes[0]);
    assert_true(hashes[4] == hashes[0]);
}

static void reactions_turn_both_partners_and_then_sleep(void **state) {
    ash_world *world = stage_with("lime: {inherits: sand, reactions: [{with: oil, takes: 10, "
                                  "becomes: ash, other_becomes: water}]}",
                                  1, 2, 1);
    put(world, "lime", ash_rect(0, 1, 1, 1));
    put(world, "oil", ash_rect(0, 0, 1, 1));
    run_until_asleep(world, 300);
    assert_int_equal(count(world, "ash"), 1);
    assert_int_equal(count(world, "water"), 1);
    ash_world_destroy(world);
}

typedef struct budget {
    int allowed, live;
} budget;

static void *allocate_within(size_t size, void *context) {
    budget *b = context;
    if (b->allowed-- == 0) return NULL;
    b->live++;
    return calloc(1, size);
}

static void release_counted(void *memory, void *context) {
    ((budget *)context)->live--;
    free(memory);
}

static void any_allocation_may_fail_and_nothing_leaks(void **state) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (int allowed = 0, failed = 1; failed; allowed++) {
        budget b = {allowed, 0};
        ash_world_def def = stage_def(80, 120, 1);
        def.materials = materials;
        def.allocator = (ash_allocator){allocate_within, release_counted, &b};
        ash_world *world = ash_world_create(&def, NULL);
        bool reported = !world;
        if (world) {
            put(world, "water", ash_rect(0, 0, 80, 10));
            reported |= ash_throw(world, ash_rect(0, 0, 2, 1), 1, 0) == ASH_ERROR_MEMORY;
            for (int tick = 0; tick < 60; tick++)
                reported |= ash_world_step(world) == ASH_ERROR_MEMORY;
            assert_int_equal(count(world, "water"), 800);
        }
        ash_world_destroy(world);
        failed = b.allowed < 0;
        assert_int_equal(reported, failed);
        assert_int_equal(b.live, 0);
    }
    ash_materials_destroy(materials);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_and_largest_worlds_run),
        cmocka_unit_test(a_bad_definition_is_refused),
        cmocka_unit_test(a_bad_command_is_refused_and_changes_nothing),
        cmocka_unit_test(shapes_cover_the_cells_that_they_promise),
        cmocka_unit_test(both_ways_of_drawing_fill_the_same_cells),
        cmocka_unit_test(reading_marks_what_is_outside_the_world),
        cmocka_unit_test(a_line_has_one_cell_for_each_step_and_both_its_ends),
        cmocka_unit_test(scheduled_commands_run_at_their_ticks_in_the_order_given),
        cmocka_unit_test(the_hash_follows_the_seed_the_cells_and_the_commands_to_come),
        cmocka_unit_test(reactions_turn_both_partners_and_then_sleep),
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
