// Worlds in which every cell differs from its neighbors, which fills the rules' queues and lists,
// at the sizes where chunks and bands end awkwardly.
#include "stage.h"
#include "world/world.h"

#include <stdlib.h>

// No rule turns any of these into anything else.
static const char *const names[] = {"air", "helium", "water", "oil", "syrup", "sand", "ash"};
enum { NAME_COUNT = sizeof names / sizeof *names, TICKS = 24, SIZE_COUNT = 8 };

static const char more_materials[] =
    "helium: {phase: gas, weight: 0.2, colors: ['#ffffff']}\n"
    "syrup: {phase: liquid, weight: 1400, flow: 0, colors: ['#ffcc00']}\n";

static int make_table(void **state) {
    *state = ash_materials_create(NULL, NULL);
    return ash_materials_add_text(*state, more_materials, sizeof more_materials - 1, NULL, NULL);
}

static int free_table(void **state) {
    ash_materials_destroy(*state);
    return 0;
}

static int trials(void) {
    return trial_count(3) * SIZE_COUNT;
}

static ash_world_def crowded_def(const ash_materials *materials, int trial) {
    static const int sizes[SIZE_COUNT][2] = {
        {1, 50},  {54, 17},   {64, 33},  {65, 49},
        {128, 1}, {310, 129}, {1, 4000}, {ASH_MAX_WORLD_SIDE, 18}};
    const int *size = sizes[trial % SIZE_COUNT];
    ash_world_def def = stage_def(size[0], size[1], trial);
    def.materials = materials;
    return def;
}

// Fills the world with a small random tile, over and over, and may turn the wind on.
static ash_world *crowded_world(const ash_world_def *def) {
    ash_world *world = stage_from(def);
    uint64_t random = def->seed + 5;
    ash_material tile[3][6];
    for (int i = 0; i < 3 * 6; i++)
        tile[i / 6][i % 6] = ash_material_named(world, names[random_below(&random, NAME_COUNT)]);
    const int rows = 1 + random_below(&random, 3), columns = 2 + random_below(&random, 5);
    ash_material *cells = malloc(sizeof *cells * def->width * def->height);
    for (int y = 0; y < def->height; y++)
        for (int x = 0; x < def->width; x++)
            cells[y * def->width + x] = tile[y % rows][x % columns];
    assert_int_equal(ash_draw(world, ash_stamp(0, 0, def->width, def->height, cells), ASH_AIR),
                     ASH_OK);
    free(cells);
    assert_int_equal(ash_set_wind(world, (float)(random_below(&random, 3) - 1) / 2), ASH_OK);
    return world;
}

// A closed world has anchors in the rows just above and below it.
static void expect_only_zeros_in_air_and_padding(const ash_grid *grid) {
    for (int y = -GRID_MARGIN; y < grid->height + GRID_MARGIN; y++) {
        for (int x = 0; x < grid->stride; x++) {
            ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
            if (grid_contains(grid, x, y) && cell_rank(cell) != RANK_AIR) continue;
            if (!grid->open && (y == -1 || y == grid->height)) cell.plane[PLANE_RANK] = 0;
            for (int p = 0; p < PLANE_COUNT; p++)
                if (cell.plane[p]) fail_msg("(%d, %d) has %d in plane %d", x, y, cell.plane[p], p);
        }
    }
}

static void air_and_padding_stay_all_zero(void **state) {
    for (int trial = 0; trial < trials(); trial++) {
        ash_world_def def = crowded_def(*state, trial);
        def.edges = trial % 3 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
        ash_world *world = crowded_world(&def);
        run(world, TICKS);
        expect_only_zeros_in_air_and_padding(&world->grid);
        ash_world_destroy(world);
    }
}

static void a_crowd_keeps_all_its_matter(void **state) {
    for (int trial = 0; trial < trials(); trial++) {
        const ash_world_def def = crowded_def(*state, trial);
        ash_world *world = crowded_world(&def);
        static int64_t before[ASH_MAX_MATERIALS], after[ASH_MAX_MATERIALS];
        ash_world_count(world, before);
        run(world, TICKS);
        ash_world_count(world, after);
        assert_memory_equal(before + 1, after + 1, sizeof before - sizeof *before);
        ash_world_destroy(world);
    }
}

// The wall is a diagonal of cells that touch at their corners, with one side emptied.
static void a_crowd_does_not_pass_a_thin_wall(void **state) {
    enum { SIDE = 130 };
    for (int trial = 0; trial < trials(); trial++) {
        ash_world_def def = crowded_def(*state, trial);
        def.width = def.height = SIDE;
        ash_world *world = crowded_world(&def);
        ash_shape emptied[SIDE];
        for (int y = 0; y < SIDE; y++) {
            const int x = trial & 1 ? y : SIDE - 1 - y;
            emptied[y] = ash_rect(trial & 2 ? x + 1 : x - SIDE, y, SIDE, 1);
            put(world, "air", emptied[y]);
            put(world, "wall", ash_rect(x, y, 1, 1));
        }
        run(world, 4 * TICKS);
        for (int y = 0; y < SIDE; y++)
            for (int x = emptied[y].x; x < emptied[y].x + SIDE; x++)
                if (x >= 0 && x < SIDE) assert_true(is(world, x, y, "air"));
        ash_world_destroy(world);
    }
}

static void threads_vectors_and_sleep_do_not_show_in_a_crowd(void **state) {
    for (int trial = 0; trial < trials(); trial++) {
        ash_world_def def = crowded_def(*state, trial);
        def.edges = trial % 3 ? ASH_EDGES_WALL : ASH_EDGES_OPEN;
        ash_world_def other = def;
        other.threads = 3;
        other.sleep = false;
        other.simd = trial % ASH_SIMD_COUNT;
        if (!ash_simd_available(other.simd)) other.simd = ASH_SIMD_BEST;
        ash_world *a = crowded_world(&def), *b = crowded_world(&other);
        run(a, TICKS);
        run(b, TICKS);
        assert_int_equal(ash_world_hash(a), ash_world_hash(b));
        ash_world_destroy(a);
        ash_world_destroy(b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(air_and_padding_stay_all_zero),
        cmocka_unit_test(a_crowd_keeps_all_its_matter),
        cmocka_unit_test(a_crowd_does_not_pass_a_thin_wall),
        cmocka_unit_test(threads_vectors_and_sleep_do_not_show_in_a_crowd),
    };
    return cmocka_run_group_tests(tests, make_table, free_table);
}
