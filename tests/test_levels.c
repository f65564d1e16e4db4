// PNG levels, in every form that a paint program saves.
#include "loading.h"

#include <png.h>

enum { WIDTH = 11, HEIGHT = 5 };

// Gray, so that every color type can hold it. "." is transparent.
static const char PICTURE[] = "#.s.......c|##ss....ccc|.#s.c.#..s.|ccc###sss..|#sc#sc#sc#s|";
static const char MARKS[] = ".#sc";
static const png_byte GRAYS[] = {0x00, 0x55, 0xAA, 0xFF};

static const char SCENE[] = "size: [11, 5]\ndraw:\n"
                            "- image: level.png\n"
                            "  legend: {'#555555': wall, '#AAAAAA': sand, '#fff': coal}\n";

typedef struct form {
    int type, depth;
    bool interlaced;
    double gamma; // 0 for none.
} form;

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    append(png_get_io_ptr(png), bytes, count);
}

static void fill_row(form f, int y, int channels, png_bytep row) {
    for (int x = 0; x < WIDTH; x++) {
        const int index = (int)(strchr(MARKS, PICTURE[y * (WIDTH + 1) + x]) - MARKS);
        for (int channel = 0; channel < channels; channel++) {
            const bool is_alpha = (f.type & PNG_COLOR_MASK_ALPHA) && channel == channels - 1;
            int sample = f.type == PNG_COLOR_TYPE_PALETTE || f.depth == 2 ? index : GRAYS[index];
            if (is_alpha) sample = index ? 0xFF : 0;
            *row++ = (png_byte)sample;
            if (f.depth == 16) *row++ = (png_byte)sample;
        }
    }
}

static void describe_colors(png_structp png, png_infop info, form f) {
    if (f.type == PNG_COLOR_TYPE_PALETTE) {
        png_color palette[4];
        for (int i = 0; i < 4; i++) palette[i] = (png_color){GRAYS[i], GRAYS[i], GRAYS[i]};
        png_set_PLTE(png, info, palette, 4);
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    } else if (!(f.type & PNG_COLOR_MASK_ALPHA)) {
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){0});
    }
    if (f.gamma > 0) {
        png_set_gAMA(png, info, f.gamma);
        png_set_cHRM(png, info, 0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06);
    }
}

// With any other width than the picture's, it stops after the first bytes of the pixels.
static text_buffer save(form f, png_uint_32 width) {
    text_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, take_bytes, NULL);
    png_set_IHDR(png, info, width, HEIGHT, f.depth, f.type, f.interlaced, 0, 0);
    describe_colors(png, info, f);
    png_write_info_before_PLTE(png, info);
    // A color profile is never read, so even a broken one does no harm.
    if (f.gamma > 0)
        png_write_chunk(png, (png_const_bytep) "iCCP", (png_const_bytep) "Display P3\0\0x", 13);
    png_write_info(png, info);
    if (width == WIDTH) {
        png_set_packing(png);
        const int passes = png_set_interlace_handling(png);
        for (int i = 0; i < passes * HEIGHT; i++) {
            png_byte row[WIDTH * 8];
            fill_row(f, i % HEIGHT, png_get_channels(png, info), row);
            png_write_row(png, row);
        }
        png_write_end(png, info);
    } else {
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep) "x", 1);
    }
    png_destroy_write_struct(&png, &info);
    return file;
}

static const form PLAIN = {PNG_COLOR_TYPE_RGBA, 8, false, 0};

#define SHELF(file) ((memory_file[]){{"level.png", (file).text, (file).size}, {0}})

static void assert_draws(form f, const char *scene, const char *picture) {
    const text_buffer file = save(f, WIDTH);
    ash_world *world = start_scene(scene, SHELF(file));
    assert_picture(world, picture);
    ash_world_destroy(world);
    free(file.text);
}

static void every_form_of_png_gives_the_same_cells(void **state) {
    (void)state;
    const int kinds[][2] = {
        {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16},   {PNG_COLOR_TYPE_RGB, 8},
        {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_GRAY, 2},    {PNG_COLOR_TYPE_GRAY, 8},
        {PNG_COLOR_TYPE_GRAY, 16},   {PNG_COLOR_TYPE_GA, 8},      {PNG_COLOR_TYPE_GA, 16},
        {PNG_COLOR_TYPE_PALETTE, 2}, {PNG_COLOR_TYPE_PALETTE, 8},
    };
    for (size_t i = 0; i < LENGTH(kinds) * 4; i++) {
        const form f = {kinds[i / 4][0], kinds[i / 4][1], i & 1, i & 2 ? 1.0 : 0};
        assert_draws(f, SCENE, PICTURE);
    }
}

static void transparent_pixels_leave_cells_and_a_material_fills_the_rest(void **state) {
    (void)state;
    assert_draws(PLAIN,
                 "size: [5, 2]\ndraw:\n- {material: glass, rect: [0, 0, 5, 2]}\n"
                 "- {image: level.png, material: wall, at: [1, 0]}",
                 "g#g#g|g####|");
}

static void bad_levels_are_explained(void **state) {
    (void)state;
    text_buffer file = save(PLAIN, WIDTH), wide = save(PLAIN, ASH_MAX_WORLD_SIDE + 1);
    const refusal legends[] = {
        {"size: [9, 9]\ndraw:\n- {image: level.png, legend: {'#555555': wall, '#aaaaab': sand}}", 3,
         "pixel (2, 0) of \"level.png\" is \"#aaaaaa\", which is not in the legend; did you mean "
         "\"#aaaaab\"?"},
        {"size: [9, 9]\ndraw:\n- {image: level.png, legend: {red: wall}}", 3, "not \"red\""},
        {"size: [9, 9]\ndraw:\n- {image: level.png, legend: {'#fff': wall, '#FFFFFF': oil}}", 3,
         "duplicate key \"#FFFFFF\""},
    };
    for (size_t i = 0; i < LENGTH(legends); i++) assert_scene_refused(legends[i], SHELF(file));
    assert_scene_refused((refusal){SCENE, 3, "is 16385x5, past the limit"}, SHELF(wide));
    file.size /= 2;
    assert_scene_refused((refusal){SCENE, 3, "it is cut short"}, SHELF(file));
    file.text[1] = 'J';
    assert_scene_refused((refusal){SCENE, 3, "cannot read \"level.png\" as a PNG"}, SHELF(file));
    free(file.text);
    free(wide.text);
}

static void want_of_memory_in_libpng_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    const text_buffer file = save((form){PNG_COLOR_TYPE_PALETTE, 2, true, 0}, WIDTH);
    assert_survives_out_of_memory(SCENE, SHELF(file));
    free(file.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_png_gives_the_same_cells),
        cmocka_unit_test(transparent_pixels_leave_cells_and_a_material_fills_the_rest),
        cmocka_unit_test(bad_levels_are_explained),
        cmocka_unit_test(want_of_memory_in_libpng_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
