// Files past each stated limit, given to the program under a cap on memory and processor time.
#include "cli/shell.h"
#include "loading.h"

#include <zlib.h>

// A sanitizer reserves terabytes of addresses.
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAPPED "ulimit -t 60; "
#else
#define CAPPED "ulimit -t 5; ulimit -v 1500000; "
#endif

#define SMALL "size: [64, 64]\n"

// A scene with its middle written many times. Each "%d" there is the number of the time.
typedef struct excess {
    const char *start, *middle;
    int times;
    const char *end, *message;
} excess;

static void assert_all_refused(const excess *cases, size_t count) {
    for (const excess *c = cases; c < cases + count; c++) {
        FILE *file = fopen("a.yaml", "w");
        fputs(c->start, file);
        for (int i = 0; i < c->times; i++) fprintf(file, c->middle, i + 1, i, i);
        fputs(c->end, file);
        fclose(file);
        assert_refused(CAPPED "ashfall run a.yaml --ticks 1 --threads 1", 1, c->message);
    }
}

static void put_word(uint8_t *bytes, uint32_t word) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

// `content` starts with the chunk's name.
static void put_chunk(FILE *file, const uint8_t *content, size_t size) {
    uint8_t words[8];
    put_word(words, size - 4);
    put_word(words + 4, crc32(0, content, size));
    fwrite(words, 1, 4, file);
    fwrite(content, 1, size, file);
    fwrite(words + 4, 1, 4, file);
}

// A black square with data for at most 512×512 pixels, and comments that unpack to 7 MB each.
static void write_png(const char *path, uint32_t side, int comments) {
    static uint8_t zeros[7000000], comment[8192] = "zTXta", pixels[1024] = "IDAT";
    uint8_t head[17] = "IHDR";
    put_word(head + 4, side);
    put_word(head + 8, side);
    head[12] = 8;
    uLongf comment_size = sizeof comment - 7, pixels_size = sizeof pixels - 4;
    assert_int_equal(compress(comment + 7, &comment_size, zeros, sizeof zeros), Z_OK);
    assert_int_equal(compress(pixels + 4, &pixels_size, zeros, 513 * 512), Z_OK);
    FILE *file = fopen(path, "wb");
    fputs("\x89PNG\r\n\x1a\n", file);
    put_chunk(file, head, sizeof head);
    while (comments-- > 0) put_chunk(file, comment, 7 + comment_size);
    put_chunk(file, pixels, 4 + pixels_size);
    put_chunk(file, (const uint8_t *)"IEND", 4);
    fclose(file);
}

static void yaml_that_is_too_deep_or_multiplies_is_refused(void **state) {
    static const excess cases[] = {
        {"", "[", 1000000, "", "64 levels"},
        {"", "{a: ", 300000, "", "64 levels"},
        {"", "- ", 500000, "", "64 levels"},
        {"- &a0 []\n", "- &a%d [*a%d, *a%d]\n", 60, "", "with aliases written out"},
        {"- &a0 {}\n", "- &a%d {<<: [*a%d, *a%d]}\n", 30, "", "with aliases written out"},
        {"", "%%TAG !a%d! b\n", 200000, "---\n" SMALL, "over 64 directives"},
    };
    assert_all_refused(cases, LENGTH(cases));
}

static void numbers_past_their_limits_are_refused(void **state) {
    static const char *const cases[][2] = {
        {"size: [16385, 1]", "from 1 to 16384"},
        {SMALL "ticks: 1e16", "to 1000000000000000"},
        {SMALL "draw: {material: sand, circle: [0, 0, 1000001]}", "to 1000000"},
        {SMALL "draw: {blast: [0, 0, 513]}", "512"},
        {"size: [1025, 9]\ndraw: {material: wood, body: a, rect: [0, 0, 1025, 1]}", "1024"},
        {SMALL "materials: {a: {phase: gas, lifetime: {ticks: 216001}}}", "216000"},
        {SMALL "materials: {a: {phase: solid, health: 1000001}}", "1000000"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_all_refused(&(excess){cases[i][0], "", 0, "", cases[i][1]}, 1);
    assert_refused(CAPPED "ashfall fire --size 8193x1 -o a.png", 2, "8192");
    assert_refused(CAPPED "ashfall fire --text $(printf %01025d 0) -o a.png", 1, "1024");
    assert_refused(CAPPED "ashfall render showcase --scale 64 -o a.png", 2, "16384");
    assert_refused(CAPPED "ashfall render pile.yaml --ticks 1000000000 -o a.json", 2, "16384");
}

static void too_many_of_a_thing_are_refused(void **state) {
    static const excess cases[] = {
        {SMALL "materials:\n", " m%d: {phase: solid}\n", 5000, "", "4352 materials"},
        {SMALL "materials: [", "{}, ", 257, "]", "over 256 files"},
        {SMALL "materials: {", "m", 64, ": {phase: solid}}", "63"},
        {SMALL "draw: [&a {character: a, at: [20, 20]}", ", *a", 4096, "]", "4096 characters"},
        {SMALL "draw: [&a {material: wood, body: a, rect: [5, 5, 1, 1]}", ", *a", 65536, "]",
         "65536 bodies"},
    };
    assert_all_refused(cases, LENGTH(cases));
}

static void files_that_name_each_other_or_never_end_are_refused(void **state) {
    run("echo 'materials: a.yaml' >b.yaml");
    static const excess cases[] = {
        {"materials: a.yaml", "", 0, "", "a.yaml:1: "},
        {SMALL "materials: b.yaml", "", 0, "", "b.yaml:1: "},
        {"save: a.yaml", "", 0, "", "not an Ashfall save"},
        {SMALL "materials: {a: {inherits: b}, b: {inherits: a}}", "", 0, "", "a -> b -> a"},
        {SMALL "materials: /dev/zero", "", 0, "", "256 MiB"},
    };
    assert_all_refused(cases, LENGTH(cases));
    assert_refused(CAPPED "ashfall fire --palette /dev/zero -o a.png", 1, "1048576 bytes");
}

static void images_that_claim_or_unpack_to_too_much_are_refused(void **state) {
    write_png("huge.png", 1000000, 0);
    write_png("hollow.png", 16384, 0);
    write_png("tile.png", 512, 0);
    write_png("wordy.png", 4, 900);
    static const excess cases[] = {
        {SMALL "draw: {material: sand, image: huge.png}", "", 0, "", "limit of 16384"},
        {SMALL "draw: {material: sand, image: hollow.png}", "", 0, "", "Not enough image data"},
        {SMALL "materials: {stone: {texture: hollow.png}}", "", 0, "", "from 1 to 512"},
        {SMALL "materials:\n", " m%d: {phase: solid, texture: tile.png}\n", 999, "", "4194304"},
        {SMALL "draw: [&a {material: sand, image: wordy.png}", ", *a", 9999, "]", "512 MiB"},
    };
    assert_all_refused(cases, LENGTH(cases));
    assert_refused(CAPPED "ashfall fire --mask huge.png -o a.png", 1, "at most 16384");
    assert_refused(CAPPED "ashfall fire --mask hollow.png -o a.png", 1, "Not enough image data");
    assert_refused(CAPPED "ashfall fire --mask wordy.png -o a.png", 1, "nothing to burn");
}

static void a_small_scene_cannot_ask_a_tick_for_endless_work(void **state) {
    static const excess cases[] = {
        {"size: [4096, 4096]\ndraw: [&a {material: sand, rect: [0, 0, 4096, 4096]}", ", *a", 9999,
         "]", "a.yaml:2: the entries of tick 0 pass the limit"},
        {"size: [4096, 4096]\ndraw: [&a {ignite: true, circle: [0, 0, 9999], tick: 7}", ", *a",
         9999, "]", "tick 7 pass the limit"},
        {SMALL "draw: [&a {material: wood, body: a, rect: [0, 0, 64, 64]}", ", *a", 9999, "]",
         "tick 0 pass the limit"},
        {SMALL "draw: [&a {stop: true, rect: [0, 0, 1, 1], tick: 1}", ", *a", 70000, "]",
         "tick 1 pass the limit"},
    };
    assert_all_refused(cases, LENGTH(cases));
}

static void long_lines_and_work_that_is_spread_out_are_within_the_limit(void **state) {
    text_buffer file = {0};
    print(&file, "size: [16384, 16384]\ndraw:\n");
    for (int i = 0; i < 1000; i++) {
        print(&file, "- {material: wall, line: [0, 0, 16383, 16383], thickness: 9}\n");
        print(&file, "- {material: air, rect: [0, 0, 16384, 16384], tick: %d}\n", i);
    }
    ash_scene *scene = load_scene(file.text, NULL, NULL);
    assert_non_null(scene);
    ash_scene_destroy(scene);
    free(file.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(yaml_that_is_too_deep_or_multiplies_is_refused),
        SCRATCH_TEST(numbers_past_their_limits_are_refused),
        SCRATCH_TEST(too_many_of_a_thing_are_refused),
        SCRATCH_TEST(files_that_name_each_other_or_never_end_are_refused),
        SCRATCH_TEST(images_that_claim_or_unpack_to_too_much_are_refused),
        SCRATCH_TEST(a_small_scene_cannot_ask_a_tick_for_endless_work),
        cmocka_unit_test(long_lines_and_work_that_is_spread_out_are_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
