// Pages that do not fit in memory: in a file, in the game's storage, and when either fails.
#include "stage.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 4096, STOPS = 40, STRIDE = 256 };

static struct shelf {
    uint8_t *pages[MOST_KEYS];
    int last_key, held;
    bool full, unreadable, damaged;
} shelf;

static uint64_t store(const void *bytes, size_t size, void *context) {
    if (shelf.full) return 0;
    assert_true(++shelf.last_key < MOST_KEYS);
    shelf.pages[shelf.last_key] = memcpy(malloc(size), bytes, size);
    shelf.held++;
    return (uint64_t)shelf.last_key;
}

static bool fetch(uint64_t key, void *bytes, size_t size, void *context) {
    memcpy(bytes, shelf.pages[key], size);
    ((uint8_t *)bytes)[size / 2] ^= shelf.damaged;
    return !shelf.unreadable;
}

static void discard(uint64_t key, size_t size, void *context) {
    assert_non_null(shelf.pages[key]);
    free(shelf.pages[key]);
    shelf.pages[key] = NULL;
    shelf.held--;
}

static ash_world_def spilling_def(size_t memory, bool on_shelf) {
    ash_world_def def = stage_def(128, 128, 1);
    def.endless = true;
    def.page_memory = memory;
    if (on_shelf) def.storage = (ash_page_storage){store, fetch, discard, NULL};
    return def;
}

static int focus_failures;
static ash_error focus_error;

static void travel(ash_world *world, const char *material) {
    for (int x = 0; x < STOPS * STRIDE; x += STRIDE) {
        focus_failures += ash_set_focus(world, (float)x, 0, &focus_error) != ASH_OK;
        assert_between(x - ash_world_live_area(world).x, 0, 128);
        put(world, material, ash_circle(x, 0, 20 + x / STRIDE % 20));
        run(world, 1);
    }
}

static ash_world *travelled(ash_world_def def) {
    ash_world *world = stage_from(&def);
    travel(world, "stone");
    return world;
}

static void assert_same_saves(const ash_world *a, const ash_world *b) {
    ash_buffer first, second;
    assert_int_equal(ash_world_save(a, &first, NULL), ASH_OK);
    assert_int_equal(ash_world_save(b, &second, NULL), ASH_OK);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    assert_int_equal(ash_world_hash(a), ash_world_hash(b));
    ash_buffer_free(&first);
    ash_buffer_free(&second);
}

static void spilling_saves_memory_and_changes_nothing(void **state) {
    for (int on_shelf = 0; on_shelf < 2; on_shelf++) {
        ash_world *roomy = travelled(spilling_def(SIZE_MAX, false));
        ash_world *tight = travelled(spilling_def(2000, on_shelf));
        assert_between(ash_world_history_size(tight), 1,
                       (double)ash_world_history_size(roomy) - 30000);
        ash_snapshot *earlier[] = {ash_world_snapshot(roomy, NULL),
                                   ash_world_snapshot(tight, NULL)};
        for (int round = 0; round < 3; round++) {
            travel(roomy, round % 2 ? "wood" : "brick");
            travel(tight, round % 2 ? "wood" : "brick");
        }
        assert_same_saves(roomy, tight);
        assert_between(shelf.held, on_shelf, 0.6 * shelf.last_key);

        // The snapshot's pages outlive their world.
        ash_world_destroy(tight);
        const ash_world_def def = spilling_def(0, false);
        tight = stage_from(&def);
        assert_int_equal(ash_world_restore(roomy, earlier[0], NULL), ASH_OK);
        assert_int_equal(ash_world_restore(tight, earlier[1], NULL), ASH_OK);
        assert_same_saves(roomy, tight);
        ash_snapshot_destroy(earlier[0]);
        ash_snapshot_destroy(earlier[1]);
        ash_world_destroy(roomy);
        ash_world_destroy(tight);
        assert_int_equal(shelf.held, 0);
    }
}

static void pages_stay_in_memory_while_storage_is_full(void **state) {
    ash_world *roomy = travelled(spilling_def(SIZE_MAX, false));
    ash_error error;
    assert_int_equal(focus_failures, 0);
    shelf.full = true;
    ash_world *tight = travelled(spilling_def(0, true));
    assert_int_equal(focus_failures, STOPS - 1);
    assert_int_equal(focus_error.status, ASH_ERROR_FILE);
    assert_int_equal(ash_world_spill(tight, &error), ASH_ERROR_FILE);
    assert_same_saves(roomy, tight);
    shelf.full = false;
    assert_int_equal(ash_world_spill(tight, &error), ASH_OK);
    assert_between(shelf.held, 100, 200);
    ash_world_destroy(tight);

    ash_world_def def = spilling_def(0, false);
    def.spill_folder = "no such folder";
    tight = travelled(def);
    assert_int_equal(ash_world_spill(tight, &error), ASH_ERROR_FILE);
    assert_non_null(strstr(error.message, "no such folder"));
    assert_string_equal(focus_error.message, error.message);
    assert_same_saves(roomy, tight);
    ash_world_destroy(tight);
    ash_world_destroy(roomy);
}

static void a_page_that_comes_back_wrong_is_an_error_that_changes_nothing(void **state) {
    ash_world *roomy = travelled(spilling_def(SIZE_MAX, false)),
              *world = travelled(spilling_def(0, true));
    const ash_world_def def = ash_world_get_def(world);
    ash_save_writer *writer = ash_save_writer_create(&def, NULL);
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
    ash_buffer save;
    for (int damaged = 0; damaged < 2; damaged++) {
        const ash_status status = damaged ? ASH_ERROR_FORMAT : ASH_ERROR_FILE;
        shelf.damaged = damaged;
        shelf.unreadable = !damaged;
        ash_error error;
        assert_int_equal(ash_set_focus(world, 0, 0, &error), status);
        assert_non_null(strstr(error.message, "the page at -64, -64"));
        assert_int_equal(ash_world_save(world, &save, &error), status);
        while (!ash_save_writer_prepare(writer, snapshot)) continue;
        assert_int_equal(ash_save_writer_write(writer, snapshot, &save, &error), status);
        assert_non_null(strstr(error.message, "the page at"));
        shelf.damaged = shelf.unreadable = false;
        assert_same_saves(roomy, world);
    }
    assert_int_equal(ash_save_writer_write(writer, snapshot, &save, NULL), ASH_OK);
    ash_buffer_free(&save);

    // Saving again reads no page that is as it was.
    shelf.unreadable = true;
    run(world, 1);
    ash_snapshot_destroy(snapshot);
    snapshot = ash_world_snapshot(world, NULL);
    assert_int_equal(ash_save_writer_write(writer, snapshot, &save, NULL), ASH_OK);
    shelf.unreadable = false;
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    assert_same_saves(world, loaded);
    ash_buffer_free(&save);
    ash_snapshot_destroy(snapshot);
    ash_save_writer_destroy(writer);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
    ash_world_destroy(roomy);
}

static ash_save_writer *shared_writer;
static ash_buffer written;

static void *write_snapshot(void *snapshot) {
    ash_save_writer_write(shared_writer, snapshot, &written, NULL);
    ash_snapshot_destroy(snapshot);
    return NULL;
}

static void another_thread_saves_pages_as_they_spill(void **state) {
    ash_world *world = travelled(spilling_def(50000, false));
    const ash_world_def def = ash_world_get_def(world);
    const uint64_t hash = ash_world_hash(world);
    shared_writer = ash_save_writer_create(&def, NULL);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, write_snapshot, ash_world_snapshot(world, NULL)),
                     0);
    travel(world, "brick");
    ash_world_destroy(world);
    pthread_join(thread, NULL);
    world = ash_world_load(written.data, written.size, NULL, NULL);
    assert_int_equal(ash_world_hash(world), hash);
    ash_world_destroy(world);
    ash_buffer_free(&written);
    ash_save_writer_destroy(shared_writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spilling_saves_memory_and_changes_nothing),
        cmocka_unit_test(pages_stay_in_memory_while_storage_is_full),
        cmocka_unit_test(a_page_that_comes_back_wrong_is_an_error_that_changes_nothing),
        cmocka_unit_test(another_thread_saves_pages_as_they_spill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
