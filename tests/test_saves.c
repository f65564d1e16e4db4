#define _XOPEN_SOURCE 700
#include "chaos.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static ash_buffer save_of(const ash_world *world) {
    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    return save;
}

static ash_world *reloaded(const ash_world *world, const ash_world_def *def) {
    ash_buffer save = save_of(world);
    ash_error error;
    ash_world *loaded = ash_world_load(save.data, save.size, def, &error);
    if (!loaded) fail_msg("seed %d: %s", (int)ash_world_get_def(world).seed, error.message);
    ash_buffer_free(&save);
    return loaded;
}

static void going_on_from_a_save_gives_the_hash_of_never_stopping(void **state) {
    for (int trial = 0; trial < trial_count(28); trial++) {
        ash_world_def def = chaos_def(trial);
        ash_world *steady = chaos_world(&def), *world = chaos_world(&def);
        uint64_t random = trial;
        for (int round = 0; round < 6; round++) {
            def.sleep = round != 2;
            ash_world *loaded = reloaded(world, &def);
            assert_same_world(steady, world);
            assert_same_world(steady, loaded);
            ash_world_destroy(world);
            world = loaded;
            const int ticks = random_below(&random, 90);
            chaos_run(steady, trial, ticks);
            chaos_run(world, trial, ticks);
        }
        assert_same_world(steady, world);
        ash_world_destroy(steady);
        ash_world_destroy(world);
    }
}

static void every_built_in_scene_goes_on_from_a_save(void **state) {
    for (int i = 0; i < ash_builtin_scene_count(); i++) {
        ash_scene *scene = ash_scene_load_builtin(ash_builtin_scene_at(i).name, NULL, NULL);
        ash_world *steady = ash_scene_start(scene, NULL, NULL);
        run(steady, 150 + i);
        ash_world *loaded = reloaded(steady, NULL);
        run(steady, 60);
        run(loaded, 60);
        assert_same_world(steady, loaded);
        ash_world_destroy(steady);
        ash_world_destroy(loaded);
        ash_scene_destroy(scene);
    }
}

static void assert_same_material(const ash_materials *a, const ash_materials *b, int material) {
    const ash_material_info x = ash_materials_info(a, material),
                            y = ash_materials_info(b, material);
    assert_string_equal(x.name, y.name);
    assert_string_equal(x.about, y.about);
    assert_string_equal(x.group, y.group);
    assert_true(x.weight == y.weight && x.flow == y.flow && x.glow == y.glow);
    assert_int_equal(x.color_count, y.color_count);
    assert_memory_equal(x.colors, y.colors, x.color_count * sizeof *x.colors);
    char said[2][4096];
    ash_materials_describe(a, material, said[0], sizeof said[0]);
    ash_materials_describe(b, material, said[1], sizeof said[1]);
    assert_string_equal(said[0], said[1]);
}

static void a_save_holds_its_materials_in_full(void **state) {
    static const char *const files[] = {
        "\"null\": {inherits: water, about: \"\\\\ \\\" \\u2028 \\uFEFF \\U0001F525: #\", group: "
        "'1.5', weight: 1e-7, colors: ['#01020304', '#fff']}\n"
        "'<<': {inherits: acid, corrodes: {only: [stone, wood], becomes: {'null': 0.3, ash: "
        "0.7}}}\n"
        "air: {colors: '#00000010', conducts: 0.123456789}\n"
        "sand: {flow: 0.333, reactions: [{with: [oil, '<<'], becomes: {glass: 0.00002}}]}\n",
        "stone: {health: 0}\nwater: {reactions: false}"};
    ash_world_def def = stage_def(8, 8, 1);
    ash_materials *materials = ash_materials_create(NULL, NULL);
    ash_error error;
    for (int i = 0; i < 2; i++)
        if (ash_materials_add_text(materials, files[i], strlen(files[i]), NULL, &error))
            fail_msg("%s", error.message);
    def.materials = materials;
    ash_world *world = stage_from(&def), *loaded = reloaded(world, NULL);
    assert_same_world(world, loaded);
    for (int i = 0; i < ash_materials_count(materials); i++)
        assert_same_material(materials, ash_world_get_def(loaded).materials, i);
    ash_buffer first = save_of(world), second = save_of(loaded);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    ash_buffer_free(&first);
    ash_buffer_free(&second);
    ash_world_destroy(world);
    ash_world_destroy(loaded);
    ash_materials_destroy(materials);
}

static void a_paste_of_any_motion_into_any_material_can_be_saved(void **state) {
    ash_world *world = stage(64, 512, 1);
    const int materials = ash_materials_count(ash_world_get_def(world).materials);
    for (int m = 1; m < materials; m++) {
        ash_stored_cell cells[64];
        for (int i = 0; i < 64; i++) cells[i] = (ash_stored_cell){.material = m, .motion = i};
        assert_int_equal(ash_paste(world, (ash_region){0, m, 64, 1}, cells), ASH_OK);
    }
    ash_buffer save;
    ash_error error;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, &error);
    if (!loaded) fail_msg("%s", error.message);
    assert_same_world(world, loaded);
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
}

static void a_huge_world_that_is_mostly_empty_has_a_small_save(void **state) {
    ash_world *world = stage(ASH_MAX_WORLD_SIDE, ASH_MAX_WORLD_SIDE, 1);
    put(world, "sand", ash_circle(16380, 16380, 20));
    ash_buffer save = save_of(world);
    ash_world *tiny = stage(1, 1, 1);
    ash_buffer materials_alone = save_of(tiny);
    assert_between(materials_alone.size, 1, 30e3);
    assert_between(save.size - materials_alone.size, 1, 2e3);
    ash_buffer_free(&materials_alone);
    ash_world_destroy(tiny);
    ash_world *loaded = reloaded(world, NULL);
    assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
    ash_buffer_free(&save);
    ash_world_destroy(world);
    ash_world_destroy(loaded);
}

static void a_save_that_packs_very_well_still_opens(void **state) {
    ash_world *world = stage(8, 8, 1);
    const ash_command wind = ash_default_command(ASH_COMMAND_WIND, ash_rect(0, 0, 0, 0));
    for (int i = 0; i < 100000; i++)
        ash_world_schedule(world, &wind, (ash_timing){.tick = 9}, NULL);
    ash_world *loaded = reloaded(world, NULL);
    assert_same_world(world, loaded);
    ash_world_destroy(world);
    ash_world_destroy(loaded);
}

static int count_files(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static uint64_t hash_in_file(const char *path) {
    ash_world *world = ash_world_load_file(path, NULL, NULL);
    assert_non_null(world);
    const uint64_t hash = ash_world_hash(world);
    ash_world_destroy(world);
    return hash;
}

static ash_status save_to_a_full_disk(const ash_world *world, const char *path, ash_error *error) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    const ash_status status = ash_world_save_file(world, path, error);
    setrlimit(RLIMIT_FSIZE, &usual);
    return status;
}

static void a_file_is_replaced_whole_or_not_at_all(void **state) {
    char folder[] = "saves-XXXXXX", path[64], link[64];
    assert_non_null(mkdtemp(folder));
    sprintf(path, "%s/world.ash", folder);
    sprintf(link, "%s/link.ash", folder);
    ash_world *world = stage(64, 64, 1);
    const uint64_t first = ash_world_hash(world);
    assert_int_equal(ash_world_save_file(world, path, NULL), ASH_OK);
    put(world, "sand", ash_rect(0, 0, 9, 9));

    ash_error error;
    assert_int_equal(save_to_a_full_disk(world, path, &error), ASH_ERROR_FILE);
    assert_non_null(strstr(error.message, path));
    assert_int_equal(hash_in_file(path), first);
    assert_int_equal(ash_world_save_file(world, folder, NULL), ASH_ERROR_FILE);
    assert_int_equal(count_files(folder), 1);

    assert_int_equal(symlink("world.ash", link) | chmod(path, 0600), 0);
    assert_int_equal(ash_world_save_file(world, link, NULL), ASH_OK);
    assert_int_equal(hash_in_file(path), ash_world_hash(world));
    struct stat file;
    stat(path, &file);
    assert_int_equal(file.st_mode & 0777, 0600);

    assert_int_equal(remove(link) | remove(path) | remove(folder), 0);
    assert_int_equal(ash_world_save_file(world, path, NULL), ASH_ERROR_FILE);
    assert_null(ash_world_load_file(path, NULL, &error));
    assert_int_equal(error.status, ASH_ERROR_FILE);
    ash_world_destroy(world);
}

// The signal for a file that is too large ends the child in the middle of its write.
static void a_file_survives_a_crash_while_it_is_replaced(void **state) {
    char folder[] = "saves-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    sprintf(path, "%s/world.ash", folder);
    ash_world *world = stage(64, 64, 1);
    const uint64_t first = ash_world_hash(world);
    assert_int_equal(ash_world_save_file(world, path, NULL), ASH_OK);
    put(world, "sand", ash_rect(0, 0, 9, 9));
    if (fork() == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
        _exit(ash_world_save_file(world, path, NULL));
    }
    int status = 0;
    wait(&status);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(hash_in_file(path), first);
    assert_int_equal(count_files(folder), 3); // With the temporary file and its lock file.
    assert_int_equal(ash_world_save_file(world, path, NULL), ASH_OK);
    assert_int_equal(hash_in_file(path), ash_world_hash(world));
    assert_int_equal(remove(path) | remove(folder), 0);
    ash_world_destroy(world);
}

static void saves_at_the_same_time_leave_each_other_alone(void **state) {
    enum { WRITERS = 4 };
    char folder[] = "saves-XXXXXX", path[64], users[80];
    assert_non_null(mkdtemp(folder));
    sprintf(path, "%s/world.ash", folder);
    sprintf(users, "%s.0.tmp", path);
    fclose(fopen(users, "w"));
    ash_world *world = stage(64, 64, 1);
    for (int i = 0; i < WRITERS; i++) {
        if (fork()) continue;
        ash_status status = ASH_OK;
        for (int saves = 0; saves < 20 && !status; saves++)
            status = ash_world_save_file(world, path, NULL);
        _exit(status);
    }
    for (int i = 0, status = -1; i < WRITERS; i++) {
        wait(&status);
        assert_int_equal(status, 0);
    }
    assert_int_equal(hash_in_file(path), ash_world_hash(world));
    assert_int_equal(remove(users) | remove(path) | remove(folder), 0);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_on_from_a_save_gives_the_hash_of_never_stopping),
        cmocka_unit_test(every_built_in_scene_goes_on_from_a_save),
        cmocka_unit_test(a_save_holds_its_materials_in_full),
        cmocka_unit_test(a_paste_of_any_motion_into_any_material_can_be_saved),
        cmocka_unit_test(a_huge_world_that_is_mostly_empty_has_a_small_save),
        cmocka_unit_test(a_save_that_packs_very_well_still_opens),
        cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_file_survives_a_crash_while_it_is_replaced),
        cmocka_unit_test(saves_at_the_same_time_leave_each_other_alone),
    };
    return cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
}
