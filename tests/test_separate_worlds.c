// Worlds on different threads do not disturb each other.
#include "chaos.h"

#include <pthread.h>

// All start from one scene and one snapshot, which they share.
typedef struct job {
    const ash_scene *scene;
    const ash_snapshot *snapshot;
    int script;
    uint64_t hash;
} job;

static void *run_a_world(void *data) {
    job *e = data;
    ash_world_def def = ash_scene_world_def(e->scene);
    def.threads = 1 + e->script % 2;
    def.record = true;
    ash_world *world = ash_scene_start(e->scene, &def, NULL);
    for (int round = 0; round < 4; round++) {
        ash_snapshot *own = ash_world_snapshot(world, NULL);
        chaos_run(world, e->script, 20);
        ash_world_restore(world, round == 1 ? e->snapshot : own, NULL);
        ash_snapshot_destroy(own);
        chaos_run(world, e->script + round, 20);
    }
    ash_buffer recording;
    ash_world_write_recording(world, &recording, NULL);
    e->hash = ash_world_hash(world) + recording.size;
    ash_buffer_free(&recording);
    ash_world_destroy(world);
    return NULL;
}

static void separate_worlds_run_on_separate_threads(void **state) {
    enum { COUNT = 6 };
    const ash_world_def def = chaos_def(5);
    ash_world *world = chaos_world(&def);
    ash_buffer save;
    ash_world_save(world, &save, NULL);
    ash_scene *scene = ash_scene_load_text(save.data, save.size, NULL, NULL, NULL, NULL);
    chaos_run(world, 0, 30);
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);

    job alone[COUNT], together[COUNT];
    pthread_t threads[COUNT];
    for (int i = 0; i < COUNT; i++) {
        alone[i] = together[i] = (job){scene, snapshot, i, 0};
        run_a_world(&alone[i]);
    }
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_a_world, &together[i]), 0);
    ash_world_destroy(world);
    for (int i = 0; i < COUNT; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(together[i].hash, alone[i].hash);
        assert_int_not_equal(alone[i].hash, alone[(i + 1) % COUNT].hash);
    }
    ash_snapshot_destroy(snapshot);
    ash_scene_destroy(scene);
    ash_buffer_free(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(separate_worlds_run_on_separate_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
