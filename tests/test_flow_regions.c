// Worlds so large that their currents are separate regions, which grow, merge and end.
#include "chaos.h"

static const char *const LASTING[] = {"water", "oil", "honey", "sand", "ash", "helium", "wall"};
enum { KINDS = sizeof LASTING / sizeof *LASTING };

static void disturb(ash_world *world, uint64_t random) {
    const ash_world_def def = ash_world_get_def(world);
    const int x = random_below(&random, def.width), y = random_below(&random, def.height);
    const ash_shape shape = ash_circle(x, y, 3 + random_below(&random, 20));
    const float vx = random_below(&random, 21) - 10, vy = random_below(&random, 21) - 10;
    switch (random_below(&random, 6)) {
    case 0: ash_set_wind(world, random_below(&random, 3) - 1); break;
    case 1: ash_stir(world, shape, vx, vy); break;
    case 2: ash_blow(world, shape, vx, vy); break;
    default: put(world, LASTING[random_below(&random, KINDS)], shape);
    }
}

static ash_world *reloaded(ash_world *world) {
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    assert_non_null(loaded);
    ash_buffer_free(&save);
    ash_world_destroy(world);
    return loaded;
}

// The twin is saved and loaded, or rolled back, which also makes it look at more chunks.
static void run_with_twin(ash_world *world, ash_world **twin, int round) {
    const int ticks = 1 + round % 11;
    int before[KINDS];
    for (int i = 0; i < KINDS; i++) before[i] = count(world, LASTING[i]);
    run(world, ticks);
    for (int i = 0; i < KINDS && ash_world_get_def(world).edges == ASH_EDGES_WALL; i++)
        assert_int_equal(count(world, LASTING[i]), before[i]);

    if (round % 2) {
        *twin = reloaded(*twin);
    } else {
        ash_snapshot *snapshot = ash_world_snapshot(*twin, NULL);
        disturb(*twin, ~(uint64_t)round);
        run(*twin, 6);
        assert_int_equal(ash_world_restore(*twin, snapshot, NULL), ASH_OK);
        ash_snapshot_destroy(snapshot);
    }
    run(*twin, ticks);
    assert_int_equal(ash_world_hash(*twin), ash_world_hash(world));
}

static void regions_keep_all_matter_and_survive_saves_and_rollback(void **state) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    const char helium[] = "helium: {phase: gas, weight: 0.2}";
    assert_int_equal(ash_materials_add_text(materials, helium, sizeof helium - 1, NULL, NULL),
                     ASH_OK);
    for (int trial = 0; trial < trial_count(3); trial++) {
        ash_world_def def = stage_def(770 + 37 * trial % 200, 300 + 29 * trial % 200, trial);
        def.materials = materials;
        def.edges = trial % 3 == 2 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
        ash_world *world = stage_from(&def), *twin = stage_from(&def);
        for (int round = 0; round < 30; round++) {
            disturb(world, 1000 * (uint64_t)trial + round);
            disturb(twin, 1000 * (uint64_t)trial + round);
            run_with_twin(world, &twin, round);
        }
        ash_world_destroy(world);
        ash_world_destroy(twin);
    }
    ash_materials_destroy(materials);
}

// Every stage has enough work here to be shared, and slabs meet in liquid, powder and smoke.
static uint64_t hash_of_a_storm(int threads, ash_edges edges) {
    ash_world_def def = stage_def(705, 593, 1);
    def.threads = threads;
    def.edges = edges;
    ash_world *world = stage_from(&def);
    put(world, "water", ash_rect(0, 100, 300, 493));
    put(world, "sand", ash_rect(100, 150, 60, 400));
    put(world, "smoke", ash_rect(400, 50, 305, 500));
    put(world, "ash", ash_rect(500, 200, 40, 393));
    ash_set_wind(world, 1);
    ash_stir(world, ash_circle(200, 300, 150), 12, -9);
    run(world, 40);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static void the_flow_is_the_same_on_any_number_of_threads(void **state) {
    static const ash_edges edges[] = {ASH_EDGES_WALL, ASH_EDGES_OPEN};
    for (int i = 0; i < 2; i++) {
        const uint64_t alone = hash_of_a_storm(1, edges[i]);
        assert_int_equal(hash_of_a_storm(2, edges[i]), alone);
        assert_int_equal(hash_of_a_storm(5, edges[i]), alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_keep_all_matter_and_survive_saves_and_rollback),
        cmocka_unit_test(the_flow_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
