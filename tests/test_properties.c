// Promises that hold for any world, tried on seeded random ones of awkward sizes.
#include "stage.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char more_materials[] =
    "helium: {phase: gas, weight: 0.2, colors: ['#ffffff']}\n"
    "syrup: {phase: liquid, weight: 1400, flow: 0, colors: ['#ffcc00']}\n"
    "lime: {inherits: sand, reactions: [{with: oil, takes: 30, becomes: glass, other_becomes: "
    "steam}]}\n"
    "moss: {inherits: wood, reactions: [{with: air, takes: 200, becomes: ash}]}\n";

// Those that no rule turns into anything else while they meet only each other come first.
static const char *const names[] = {
    "sand",   "water",  "oil",    "ash",   "helium",    "syrup",     "wall",       "stone",
    "coal",   "wood",   "air",    "acid",  "fire",      "smoke",     "steam",      "lime",
    "moss",   "lava",   "ice",    "metal", "lava",      "gunpowder", "tnt",        "nitrogen",
    "cooler", "heater", "source", "drain", "quicklime", "seed",      "molten_lead"};
enum { INERT_COUNT = 10, TEPID_COUNT = 17, NAME_COUNT = sizeof names / sizeof *names };

static ash_materials *narrow_table, *wide_table;

static int make_tables(void **state) {
    narrow_table = ash_materials_create(NULL, NULL);
    wide_table = ash_materials_create(NULL, NULL);
    static char filler[1000 * 40];
    size_t size = 0;
    for (int i = 0; i < 1000; i++)
        size += sprintf(filler + size, "filler%d: {inherits: glass}\n", i);
    return ash_materials_add_text(wide_table, filler, size, NULL, NULL) ||
           ash_materials_add_text(wide_table, more_materials, strlen(more_materials), NULL, NULL) ||
           ash_materials_add_text(narrow_table, more_materials, strlen(more_materials), NULL, NULL);
}

static int free_tables(void **state) {
    ash_materials_destroy(narrow_table);
    ash_materials_destroy(wide_table);
    return 0;
}

static ash_world_def random_def(int trial) {
    static const int widths[] = {1, 2, 31, 63, 64, 65, 127, 128, 129, 200, 321, 450};
    static const int heights[] = {1, 2, 7, 15, 16, 17, 33, 64, 90, 131, 200};
    uint64_t random = trial;
    random_below(&random, 2);
    const int width = widths[random_below(&random, 12)];
    ash_world_def def = stage_def(width, heights[random_below(&random, 11)], trial);
    def.edges = trial % 4 == 3 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
    def.collapse = trial % 3 == 1; // These get bodies too.
    def.materials = trial % 5 == 4 ? wide_table : narrow_table;
    return def;
}

static ash_shape random_shape(uint64_t *random, int width, int height) {
    int n[5];
    for (int i = 0; i < 4; i++) n[i] = random_below(random, i % 2 ? height : width);
    n[4] = random_below(random, 20);
    switch (random_below(random, 4)) {
    case 0: return ash_circle(n[0], n[1], n[4]);
    case 1: return ash_line(n[0], n[1], n[2], n[3], n[4] / 8);
    case 2: return ash_rect(0, height - n[4], width, n[4]);
    default: return ash_rect(n[0] - 5, n[1] - 5, n[2] / 2 + 1, n[3] / 2 + 1);
    }
}

static ash_command random_command(const ash_world *world, uint64_t *random, ash_command_kind kind,
                                  int kinds_of_matter) {
    const ash_world_def def = ash_world_get_def(world);
    ash_command command = ash_default_command(kind, random_shape(random, def.width, def.height));
    command.material = ash_material_named(world, names[random_below(random, kinds_of_matter)]);
    if (random_below(random, 3) == 0) command.density = 0.4f;
    command.temperature = (float)(random_below(random, 1800) - 250);
    if (kind == ASH_COMMAND_BLAST)
        command.shape = ash_circle(command.shape.x, command.shape.y, random_below(random, 60));
    if (kind >= ASH_COMMAND_THROW) {
        command.vx = (float)(random_below(random, 200) - 100) / 7;
        command.vy = (float)(random_below(random, 200) - 100) / 7;
    }
    return command;
}

// Bodies of any shape, anywhere, even in walls and in each other, and then orders of every kind.
static void add_bodies(ash_world *world, uint64_t *random, bool inert, int ticks) {
    static const char *const solids[] = {"wood", "glass", "stone", "moss", "ice", "tnt"};
    const ash_world_def def = ash_world_get_def(world);
    for (int i = 0; i < 20; i++) {
        const bool makes = i < 8;
        // Destroying is the first order, and the only one that loses matter.
        const int first = ASH_COMMAND_DESTROY_BODY + inert;
        const ash_command_kind kind =
            makes ? ASH_COMMAND_MAKE_BODY
                  : first + random_below(random, ASH_COMMAND_UNJOIN + 1 - first);
        ash_command command =
            ash_default_command(kind, random_shape(random, def.width, def.height));
        command.shape.width %= 40;
        command.shape.height %= 40;
        command.material = ash_material_named(world, solids[random_below(random, inert ? 3 : 6)]);
        if (inert && kind == ASH_COMMAND_ROPE) command.material = ASH_AIR; // Or it adds matter.
        command.burning = !inert && i % 3 == 0;
        if (i == 7) command.density = 0.7f;
        command.vx = (float)(random_below(random, 100) - 50) / 9;
        command.vy = (float)(random_below(random, 100) - 50) / 9;
        ash_body_order *order = &command.body;
        order->target.name[0] = (char)('a' + i % 8);
        if (i % 2) order->other.name[0] = (char)('a' + random_below(random, 8));
        order->traits.kinematic = random_below(random, 8) == 0;
        order->x = (float)random_below(random, def.width);
        order->y = order->other_y = (float)random_below(random, def.height);
        order->angle = (float)random_below(random, 3);
        order->spin = (float)(random_below(random, 21) - 10) / 50;
        if (makes && inert) {
            ash_world_apply(world, &command, NULL); // It may have no cell in the world.
        } else {
            const ash_timing timing = {.tick = random_below(random, makes ? ticks / 4 : ticks)};
            assert_int_equal(ash_world_schedule(world, &command, timing, NULL), ASH_OK);
        }
    }
}

// Much is drawn at the start, and a little later on, when much has gone to sleep. A third of the
// worlds get nothing hot or cold.
static ash_world *random_world(const ash_world_def *def, bool inert, int ticks) {
    ash_world *world = stage_from(def);
    uint64_t random = def->seed + 77;
    const bool tepid = def->seed % 3 == 0;
    const int last_kind = tepid ? ASH_COMMAND_WIND : ASH_COMMAND_BLAST;
    for (int i = 0; i < 18; i++) {
        const bool late = i >= 12;
        const ash_command_kind kind = !late   ? ASH_COMMAND_DRAW
                                      : inert ? ASH_COMMAND_THROW
                                              : random_below(&random, last_kind + 1);
        const bool calm_start = inert || (def->seed % 2 && !late);
        const ash_command command = random_command(world, &random, kind,
                                                   calm_start ? INERT_COUNT
                                                   : tepid    ? TEPID_COUNT
                                                              : NAME_COUNT);
        const ash_timing timing = {.tick = random_below(&random, ticks)};
        assert_int_equal(late ? ash_world_schedule(world, &command, timing, NULL)
                              : ash_world_apply(world, &command, NULL),
                         ASH_OK);
    }
    if (def->collapse) add_bodies(world, &random, inert, ticks);
    return world;
}

static void print_differences(const ash_grid *a, const ash_grid *b) {
    for (int i = 0, left = 12; i < a->stride * a->height && left > 0; i++) {
        const int x = i % (int)a->stride, y = i / (int)a->stride;
        const ash_grid_cell one = grid_get(a, grid_index(a, x, y)),
                            other = grid_get(b, grid_index(b, x, y));
        for (int p = 0; p < PLANE_COUNT; p++) {
            if (one.plane[p] == other.plane[p]) continue;
            print_message("(%d, %d), materials %d and %d: plane %d has %d and %d\n", x, y,
                          cell_material(one), cell_material(other), p, one.plane[p],
                          other.plane[p]);
            left--;
        }
    }
}

static void expect_same_run(const ash_world_def *one, const ash_world_def *other, int ticks) {
    ash_world *a = random_world(one, false, ticks), *b = random_world(other, false, ticks);
    for (int tick = 0; tick < ticks; tick += 20) {
        run(a, 20);
        run(b, 20);
        if (ash_world_hash(a) == ash_world_hash(b)) continue;
        print_differences(&a->grid, &b->grid);
        fail_msg("seed %d, %dx%d: apart by tick %d", (int)one->seed, one->width, one->height,
                 tick + 20);
    }
    ash_world_destroy(a);
    ash_world_destroy(b);
}

static void moving_never_makes_or_loses_matter(void **state) {
    for (int trial = 0; trial < trial_count(60); trial++) {
        ash_world_def def = random_def(trial);
        def.edges = ASH_EDGES_WALL;
        ash_world *world = random_world(&def, true, 200);
        static int64_t before[ASH_MAX_MATERIALS], now[ASH_MAX_MATERIALS];
        ash_world_count(world, before);
        for (int tick = 0; tick < 200; tick += 10) {
            run(world, 10);
            ash_world_count(world, now);
            assert_memory_equal(before + 1, now + 1,
                                (ash_materials_count(def.materials) - 1) * sizeof *now);
        }
        ash_world_destroy(world);
    }
}

static void sleep_changes_no_cell(void **state) {
    for (int trial = 0; trial < trial_count(80); trial++) {
        const ash_world_def def = random_def(trial);
        ash_world_def sleepless = def;
        sleepless.sleep = false;
        expect_same_run(&def, &sleepless, 800);
    }
}

static void every_instruction_set_gives_the_same_hash(void **state) {
    for (int trial = 0; trial < trial_count(30); trial++) {
        const ash_world_def def = random_def(trial);
        ash_world_def other = def;
        for (other.simd = ASH_SIMD_BEST + 1; other.simd < ASH_SIMD_COUNT; other.simd++)
            if (ash_simd_available(other.simd)) expect_same_run(&def, &other, 200);
    }
}

static void run_backwards(void (*task)(void *, int), void *data, int count, void *calls) {
    ++*(int *)calls;
    while (count-- > 0) task(data, count);
}

static void every_thread_count_and_job_system_gives_the_same_hash(void **state) {
    int calls = 0;
    for (int trial = 0; trial < trial_count(6); trial++) {
        // Large enough to be shared out.
        ash_world_def def = random_def(trial);
        def.width = 700 + 61 * (trial % 6);
        def.height = 600 - 37 * (trial % 6);
        ash_world_def other = def;
        other.threads = trial % 3 ? 2 : 7;
        if (trial % 3 == 0) other.jobs = (ash_job_system){run_backwards, &calls};
        expect_same_run(&def, &other, 60);
    }
    assert_true(calls > 0);
}

// A new world has no solver, outlines or masses but what it works out from the state.
static ash_world *moved_to_a_new_world(ash_world *old, const ash_world_def *def) {
    ash_snapshot *snapshot = ash_world_snapshot(old, NULL);
    ash_world *world = stage_from(def);
    assert_int_equal(ash_world_restore(world, snapshot, NULL), ASH_OK);
    ash_snapshot_destroy(snapshot);
    ash_world_destroy(old);
    return world;
}

static void bodies_go_on_exactly_from_their_state_alone(void **state) {
    size_t touches = 0;
    for (int trial = 0; trial < trial_count(20); trial++) {
        const ash_world_def def = random_def(3 * trial + 1);
        ash_world *a = random_world(&def, false, 300), *b = random_world(&def, false, 300);
        for (int tick = 0; tick < 300; tick += 7) {
            b = moved_to_a_new_world(b, &def);
            run(a, 7);
            run(b, 7);
            assert_int_equal(ash_world_hash(a), ash_world_hash(b));
            EACH_BODY(body, &b->bodies) touches += body->contact_cache.count;
        }
        ash_world_destroy(a);
        ash_world_destroy(b);
    }
    assert_true(touches > 1000);
}

static void every_body_cell_in_the_grid_has_one_owner(void **state) {
    for (int trial = 0; trial < trial_count(20); trial++) {
        const ash_world_def def = random_def(3 * trial + 1);
        ash_world *world = random_world(&def, false, 300);
        for (int tick = 0; tick < 300; tick += 5) {
            run(world, 5);
            const ash_grid *grid = &world->grid;
            size_t shown = 0, in_grid = 0;
            EACH_BODY(body, &world->bodies) {
                for (size_t i = 0; i < body->shown.count; i++, shown++) {
                    const ash_shown place = body->shown.items[i];
                    const ash_grid_cell cell = grid_get(grid, grid_index(grid, place.x, place.y));
                    assert_memory_equal(&cell, &body->cells[place.cell], PLANE_CORE_COUNT);
                }
            }
            for (int y = 0; y < def.height; y++)
                for (int x = 0; x < def.width; x++)
                    in_grid += grid_rank(grid, grid_index(grid, x, y)) == RANK_BODY;
            assert_int_equal(shown, in_grid);
        }
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_never_makes_or_loses_matter),
        cmocka_unit_test(bodies_go_on_exactly_from_their_state_alone),
        cmocka_unit_test(every_body_cell_in_the_grid_has_one_owner),
        cmocka_unit_test(sleep_changes_no_cell),
        cmocka_unit_test(every_instruction_set_gives_the_same_hash),
        cmocka_unit_test(every_thread_count_and_job_system_gives_the_same_hash),
    };
    return cmocka_run_group_tests(tests, make_tables, free_tables);
}
