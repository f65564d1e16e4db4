// A host may choose a locale that writes "0,5". Nothing that we read or write follows it.
#include "chaos.h"
#include "loading.h"

#include <locale.h>

static const char SCENE[] = "size: [64, 48]\n"
                            "materials: {grit: {inherits: sand, weight: 1234.5}}\n"
                            "draw:\n"
                            "- {material: grit, rect: [9, 0, 30, 9], density: 0.75}\n"
                            "- {throw: [1.5, -2.25], rect: [0, 0, 64, 48], tick: 3}\n";

static void add_buffer(text_buffer *all, ash_buffer *buffer) {
    append(all, buffer->data, buffer->size);
    ash_buffer_free(buffer);
}

// A world's save and recording, what its materials do, and an error with a fraction in it.
static text_buffer all_that_is_written(void) {
    text_buffer all = {0};
    ash_buffer buffer;
    ash_world *world = start_scene(SCENE, NULL);
    assert_int_equal(ash_world_start_recording(world, NULL), ASH_OK);
    assert_int_equal(chaos_fill(world, 1) | chaos_run(world, 1, 60), ASH_OK);
    assert_int_equal(ash_world_save(world, &buffer, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(buffer.data, buffer.size, NULL, NULL);
    assert_same_world(world, loaded);
    add_buffer(&all, &buffer);
    assert_int_equal(ash_world_write_recording(world, &buffer, NULL), ASH_OK);
    ash_world *replay = start_scene(buffer.data, NULL);
    run(replay, 60);
    assert_same_world(world, replay);
    add_buffer(&all, &buffer);
    const ash_materials *materials = ash_world_get_def(world).materials;
    char words[2000];
    for (int m = 0; m < ash_materials_count(materials); m++) {
        ash_materials_describe(materials, m, words, sizeof words);
        append(&all, words, strlen(words));
    }
    ash_error error;
    assert_null(load_scene("size: [9, 9]\ndraw: {wind: 1.5}", NULL, &error));
    append(&all, error.message, strlen(error.message));
    ash_world_destroy(replay);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
    return all;
}

static void a_decimal_comma_changes_nothing(void **state) {
    const text_buffer plain = all_that_is_written();
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) fail_msg("de_DE.UTF-8 is missing; run this with ctest");
    assert_string_equal(localeconv()->decimal_point, ",");
    const text_buffer german = all_that_is_written();
    assert_int_equal(german.size, plain.size);
    assert_memory_equal(german.text, plain.text, plain.size);
    free(german.text);
    free(plain.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
