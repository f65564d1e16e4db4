#include "test_fire.h"

#include <stdio.h>

typedef struct color_table {
    uint8_t at[256][4];
} color_table;

static color_table colors_of(int variant, const ash_palette *palette,
                             ash_fire_background background) {
    ash_fire *fire = new_fire(fire_def(variant, 1, 1));
    assert_int_equal(ash_fire_set_palette(fire, palette, NULL), ASH_OK);
    color_table table;
    ash_fire_get_colors(fire, background, table.at[0]);
    ash_fire_destroy(fire);
    return table;
}

static uint32_t packed(const uint8_t *color) {
    return (uint32_t)(color[0] << 16 | color[1] << 8 | color[2]);
}

static ash_palette parsed(const char *text) {
    ash_palette palette;
    ash_error error;
    if (ash_palette_parse(&palette, text, strlen(text), "p", &error)) fail_msg("%s", error.message);
    return palette;
}

static void classic_doom_has_the_original_colors(void **state) {
    (void)state;
    const char *original =
        "070707 1F0707 2F0F07 470F07 571707 671F07 771F07 8F2707 9F2F07 AF3F07 BF4707 C74707 "
        "DF4F07 DF5707 DF5707 D75F07 D75F07 D7670F CF6F0F CF770F CF7F0F CF8717 C78717 C78F17 "
        "C7971F BF9F1F BF9F1F BFA727 BFA727 BFAF2F B7AF2F B7B72F B7B737 CFCF6F DFDF9F EFEFC7 "
        "FFFFFF FFFFFF ";
    const color_table table = colors_of(CLASSIC_DOOM, NULL, ASH_FIRE_OPAQUE);
    for (int heat = 0; heat <= 37; heat++)
        assert_int_equal(packed(table.at[heat]), strtol(original + 7 * heat, NULL, 16));
}

static void classic_blur_has_the_original_colors(void **state) {
    (void)state;
    // Heat, red, and the range of green.
    const int rows[][4] = {{1, 26, 0, 9},        {34, 59, 0, 9},       {35, 60, 10, 10},
                           {54, 79, 29, 29},     {55, 130, 55, 55},    {94, 169, 94, 94},
                           {95, 165, 125, 125},  {199, 255, 229, 229}, {200, 200, 176, 200},
                           {255, 255, 231, 255}, {0, 0, 0, 0}};
    const color_table table = colors_of(CLASSIC_BLUR, NULL, ASH_FIRE_OPAQUE);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const uint8_t *color = table.at[rows[i][0]];
        assert_int_equal(color[0], rows[i][1]);
        assert_in_range(color[1], rows[i][2], rows[i][3]);
        assert_in_range(color[2], 0, 9);
    }
}

static void the_default_fires_are_pure_black_when_cold(void **state) {
    (void)state;
    for (int variant = DOOM; variant <= BLUR; variant++)
        assert_memory_equal(colors_of(variant, NULL, ASH_FIRE_OPAQUE).at[0], "\0\0\0\xFF", 4);
}

static void transparent_colors_over_the_background_give_the_opaque_ones(void **state) {
    (void)state;
    int index = 0;
    for (; ash_palette_name(index); index++) {
        ash_palette palette;
        assert_int_equal(ash_palette_named(&palette, ash_palette_name(index), NULL), ASH_OK);
        const color_table opaque = colors_of(BLUR, &palette, ASH_FIRE_OPAQUE);
        const color_table clear = colors_of(BLUR, &palette, ASH_FIRE_TRANSPARENT);
        assert_memory_equal(clear.at[0], "\0\0\0\0", 4);
        assert_int_equal(clear.at[255][3], 255);
        for (int heat = 0; heat < 256; heat++) {
            const double alpha = clear.at[heat][3] / 255.0;
            for (int i = 0; i < 3; i++) {
                const double over = clear.at[heat][i] * alpha + opaque.at[0][i] * (1 - alpha);
                assert_between(over - opaque.at[heat][i], -1.5, 1.5);
            }
        }
    }
    assert_true(index >= 5);
}

static void names_match_in_any_case_and_a_wrong_one_lists_them(void **state) {
    (void)state;
    ash_palette palette;
    ash_error error;
    assert_int_equal(ash_palette_named(&palette, "GRAY", NULL), ASH_OK);
    const color_table gray = colors_of(BLUR, &palette, ASH_FIRE_OPAQUE);
    for (int heat = 0; heat < 256; heat++) assert_int_equal(packed(gray.at[heat]), heat * 0x010101);
    for (int i = 0; ash_palette_name(i); i++)
        assert_error(ash_palette_named(&palette, "plaid", &error), &error, ASH_ERROR_ARGUMENT,
                     ash_palette_name(i));
}

static void files_as_they_are_saved_give_the_same_colors(void **state) {
    (void)state;
    const char *const files[] = {
        "000000\nff8000\nffffc8\n",
        "\357\273\277000000\r\nFF8000\r\n\r\n  FFFFC8 ",
        "; Lava\r# by me\r#000000\r#ff8000\torange\r#FFFFC8\r",
        "GIMP Palette\nName: Lava 2\nColumns: 0\n#\n  0   0   0\tBlack\n255 128   0\tÉclat 7\n"
        "255 255 200\tUntitled\n",
        "GIMP Palette\r\n#Palette Name: Lava\r\n#Description: \r\n#Colors: 3\r\n0\t0\t0\t000000\r\n"
        "255\t128\t0\tff8000\r\n255\t255\t200\tffffc8\r\n",
        "\357\273\277\ngimp palette\nChannels: RGBA\n#\n0 0 0 255\tA\n255 128 0 255\n255 255 200 "
        "255",
    };
    const uint32_t colors[] = {0, 0xFF8000, 0xFFFFC8};
    for (int i = 0; i < COUNT_OF(files); i++) {
        const ash_palette palette = parsed(files[i]);
        assert_int_equal(palette.count, 3);
        const color_table table = colors_of(DOOM, &palette, ASH_FIRE_TRANSPARENT);
        for (int heat = 0; heat < 256; heat++) {
            assert_int_equal(packed(table.at[heat]), colors[heat < 85 ? 0 : heat < 170 ? 1 : 2]);
            assert_int_equal(table.at[heat][3], heat < 85 ? 0 : 255);
        }
    }
}

static void utf16_gives_the_same_colors(void **state) {
    (void)state;
    // The low byte of U+010A is a line end.
    const uint16_t text[] = u"\uFEFFGIMP Palette\r\n0 0 0 \u010Aa\r\n255 128 0\r\n";
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        char bytes[sizeof text - 2];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(text[i / 2] >> 8 * ((i ^ big_endian) & 1));
        ash_palette palette;
        assert_int_equal(ash_palette_parse(&palette, bytes, sizeof bytes, NULL, NULL), ASH_OK);
        assert_int_equal(palette.count, 2);
        assert_int_equal(packed(palette.colors[1]), 0xFF8000);
    }
}

static void check_refused(const char *text, size_t size, ash_status status, const char *part) {
    ash_palette palette = {.count = 7};
    ash_error error;
    assert_error(ash_palette_parse(&palette, text, size, "my.gpl", &error), &error, status, part);
    assert_int_equal(palette.count, 7);
}

static void a_bad_file_gets_its_line_and_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "my.gpl: a palette needs at least 2 colors, and this has 0"},
        {"GIMP Palette\n1 2 3\n", "this has 1"},
        {"GIMP Palette\r\n\r\n1 2 256\r\n", "my.gpl:3: expected red, green and blue from 0 to 255"},
        {"GIMP Palette\n1 2 4294967297\n", "my.gpl:2:"},
        {"GIMP Palette\n1 2\n", "not \"1 2\""},
        {"GIMP Palette\n1 2 3.5\n", "my.gpl:2:"},
        {"GIMP Palette\n-1 2 3\n", "my.gpl:2:"},
        {"0 0 0\n", "my.gpl:1: expected \"GIMP Palette\" or a color"},
        {"000000\n#ff800\n", "my.gpl:2: expected a color such as ff8800, not \"#ff800\""},
        {"000000\nff8000ff\n", "my.gpl:2:"},
        {"\033[31m", "not \"?[31m\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_refused(cases[i][0], strlen(cases[i][0]), ASH_ERROR_FORMAT, cases[i][1]);
    check_refused("G\0I\0", 4, ASH_ERROR_FORMAT, "this is not text");
}

static void a_long_palette_keeps_evenly_spaced_colors(void **state) {
    (void)state;
    static char text[16 + 10000 * 12];
    const int totals[] = {256, 257, 511, 10000};
    for (int t = 0; t < COUNT_OF(totals); t++) {
        int size = snprintf(text, 16, "GIMP Palette\n");
        for (int i = 0; i < totals[t]; i++)
            size += snprintf(text + size, 12, "0 %d %d\n", i >> 8, i & 255);
        const ash_palette palette = parsed(text);
        assert_int_equal(palette.count, 256);
        for (int i = 0; i < 256; i++)
            assert_between(packed(palette.colors[i]) - i * (totals[t] - 1) / 255.0, -0.5, 0.5);
    }
}

static void sorting_goes_from_dark_to_light(void **state) {
    (void)state;
    ash_palette palette = parsed("ffffff\n00ff00\n000000\nff0000\n0000ff");
    ash_palette_sort(&palette);
    const ash_palette sorted = parsed("000000\n0000ff\nff0000\n00ff00\nffffff");
    assert_memory_equal(palette.colors, sorted.colors, sizeof sorted.colors);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_doom_has_the_original_colors),
        cmocka_unit_test(classic_blur_has_the_original_colors),
        cmocka_unit_test(the_default_fires_are_pure_black_when_cold),
        cmocka_unit_test(transparent_colors_over_the_background_give_the_opaque_ones),
        cmocka_unit_test(names_match_in_any_case_and_a_wrong_one_lists_them),
        cmocka_unit_test(files_as_they_are_saved_give_the_same_colors),
        cmocka_unit_test(utf16_gives_the_same_colors),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(a_long_palette_keeps_evenly_spaced_colors),
        cmocka_unit_test(sorting_goes_from_dark_to_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
