// Saves that are written from snapshots: on another thread, again and again, and cut short.
#define _POSIX_C_SOURCE 200809L
#include "chaos.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "save-writer-XXXXXX", path[64];

static ash_save_writer *writer_for(const ash_world *world) {
    const ash_world_def def = ash_world_get_def(world);
    ash_save_writer *writer = ash_save_writer_create(&def, NULL);
    assert_non_null(writer);
    return writer;
}

static ash_status write_now(ash_save_writer *writer, ash_world *world, ash_error *error) {
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
    const ash_status status = ash_save_writer_write_file(writer, snapshot, path, error);
    ash_snapshot_destroy(snapshot);
    return status;
}

static uint64_t hash_in_file(void) {
    ash_error error;
    ash_world *loaded = ash_world_load_file(path, NULL, &error);
    if (!loaded) fail_msg("%s", error.message);
    const uint64_t hash = ash_world_hash(loaded);
    ash_world_destroy(loaded);
    return hash;
}

static long file_size(void) {
    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    return (long)file.st_size;
}

typedef struct job {
    ash_save_writer *writer;
    ash_snapshot *snapshot;
    bool prepares;
    ash_buffer save;
} job;

static void *run_job(void *context) {
    job *j = context;
    while (j->prepares && !ash_save_writer_prepare(j->writer, j->snapshot)) continue;
    ash_save_writer_write(j->writer, j->snapshot, &j->save, NULL);
    ash_snapshot_destroy(j->snapshot);
    return NULL;
}

static void another_thread_writes_the_same_bytes_while_the_world_goes_on(void **state) {
    for (int trial = 0; trial < trial_count(3); trial++) {
        const ash_world_def def = chaos_def(trial);
        ash_world *world = chaos_world(&def);
        put(world, "air", ash_rect(10, 0, 20, 20));
        body_of(world, "wood", ash_rect(10, 0, 20, 20)); // Large enough to be a part.
        job j = {.writer = writer_for(world)};
        for (int round = 0; round < 4; round++) {
            if (round == 2) assert_int_equal(write_now(j.writer, world, NULL), ASH_OK);
            ash_buffer plain;
            assert_int_equal(ash_world_save(world, &plain, NULL), ASH_OK);
            j.snapshot = ash_world_snapshot(world, NULL);
            j.prepares = (round + trial) % 2;
            pthread_t thread;
            assert_int_equal(pthread_create(&thread, NULL, run_job, &j), 0);
            chaos_run(world, (uint64_t)round, 6);
            pthread_join(thread, NULL);
            assert_int_equal(j.save.size, plain.size);
            assert_memory_equal(j.save.data, plain.data, plain.size);
            ash_buffer_free(&j.save);
            ash_buffer_free(&plain);
        }
        ash_save_writer_destroy(j.writer);
        ash_world_destroy(world);
    }
}

static ash_world *quarry(void) {
    ash_world *world = stage(256, 512, 1);
    put(world, "stone", ash_rect(0, 0, 256, 512));
    return world;
}

static void saving_again_adds_only_what_has_changed(void **state) {
    ash_world *world = quarry();
    put(world, "air", ash_rect(0, 400, 30, 30));
    body_of(world, "wood", ash_rect(0, 410, 20, 20));
    ash_save_writer *writer = writer_for(world);
    assert_int_equal(write_now(writer, world, NULL), ASH_OK);
    const long whole = file_size();
    for (int i = 1; i <= 3; i++) {
        put(world, "air", ash_circle(100, 8 + 64 * i, 5));
        assert_int_equal(write_now(writer, world, NULL), ASH_OK);
        assert_int_equal(hash_in_file(), ash_world_hash(world));
        assert_between(file_size() - whole, 1, i * whole / 8.0);
    }

    // A file that something else has replaced is not added to.
    ash_world *other = stage(20, 20, 2);
    assert_int_equal(ash_world_save_file(other, path, NULL), ASH_OK);
    assert_int_equal(write_now(writer, world, NULL), ASH_OK);
    assert_int_equal(hash_in_file(), ash_world_hash(world));

    ash_error error;
    assert_int_equal(write_now(writer, other, &error), ASH_ERROR_ARGUMENT);
    assert_int_equal(hash_in_file(), ash_world_hash(world));
    ash_world_destroy(other);
    ash_save_writer_destroy(writer);
    ash_world_destroy(world);
}

static void a_file_that_is_mostly_out_of_date_is_written_afresh(void **state) {
    ash_world *world = quarry();
    ash_save_writer *writer = writer_for(world);
    long largest = 0;
    for (int i = 0; i < 40 && (!i || file_size() == largest); i++) {
        put(world, i % 2 ? "stone" : "brick", ash_rect(0, 0, 256, 500));
        assert_int_equal(write_now(writer, world, NULL), ASH_OK);
        if (file_size() > largest) largest = file_size();
    }
    assert_between(file_size(), 1, largest / 4.0);
    assert_int_equal(hash_in_file(), ash_world_hash(world));
    ash_save_writer_destroy(writer);
    ash_world_destroy(world);
}

static void die(int signal) {
    raise(SIGKILL);
}

// A write that passes this size raises a signal, and fails if the process survives that.
static void limit_files(rlim_t size, void (*handler)(int)) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, handler);
}

// Returns whether the process that saved was killed.
static bool save_until_killed(ash_save_writer *writer, ash_world *world, long size) {
    const pid_t child = fork();
    if (!child) {
        limit_files((rlim_t)size, die);
        _exit((int)write_now(writer, world, NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) || status == 0);
    return WIFSIGNALED(status);
}

static void a_kill_at_any_byte_leaves_the_last_save_whole(void **state) {
    for (int adds = 0; adds < 2; adds++) {
        ash_world *world = stage(64, 64, 1);
        ash_save_writer *first = writer_for(world), *second = writer_for(world);
        assert_int_equal(write_now(first, world, NULL), ASH_OK);
        const uint64_t before = ash_world_hash(world);
        put(world, "sand", ash_rect(0, 0, 64, 40));
        int kills = 0;
        for (long size = adds ? file_size() : 0;
             save_until_killed(adds ? first : second, world, size); size += adds ? 397 : 1499) {
            assert_int_equal(hash_in_file(), before);
            kills++;
        }
        assert_between(kills, 4, 1000);
        assert_int_equal(hash_in_file(), ash_world_hash(world));
        ash_save_writer_destroy(first);
        ash_save_writer_destroy(second);
        ash_world_destroy(world);
    }
}

static void a_full_disk_is_an_error_and_the_next_save_works(void **state) {
    ash_world *world = quarry();
    ash_save_writer *writer = writer_for(world);
    assert_int_equal(write_now(writer, world, NULL), ASH_OK);
    const uint64_t before = ash_world_hash(world);
    put(world, "air", ash_circle(100, 100, 30));
    const long room[] = {file_size() + 100, 100};
    for (int i = 0; i < 2; i++) {
        ash_error error;
        limit_files((rlim_t)room[i], SIG_IGN);
        const ash_status status = write_now(writer, world, &error);
        limit_files(RLIM_INFINITY, SIG_DFL);
        assert_int_equal(status, ASH_ERROR_FILE);
        assert_non_null(strstr(error.message, path));
        assert_int_equal(hash_in_file(), before);
    }
    assert_int_equal(write_now(writer, world, NULL), ASH_OK);
    assert_int_equal(hash_in_file(), ash_world_hash(world));
    ash_save_writer_destroy(writer);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_thread_writes_the_same_bytes_while_the_world_goes_on),
        cmocka_unit_test(saving_again_adds_only_what_has_changed),
        cmocka_unit_test(a_file_that_is_mostly_out_of_date_is_written_afresh),
        cmocka_unit_test(a_kill_at_any_byte_leaves_the_last_save_whole),
        cmocka_unit_test(a_full_disk_is_an_error_and_the_next_save_works),
    };
    if (!mkdtemp(folder)) return 1;
    snprintf(path, sizeof path, "%s/world.ash", folder);
    const int failures = cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
    // The folder is empty only if what the killed processes left has been cleared away.
    return failures || remove(path) || rmdir(folder);
}
