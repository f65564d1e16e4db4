// Tiling textures, from files and from the API.
#include "picture.h"

#include <png.h>
#include <string.h>

static const ash_color TILE[6] = {{200, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 200, 255},
                                  {0, 0, 200, 255}, {200, 0, 0, 255}, {0, 200, 0, 255}};

// In the rectangle, each pixel's strongest channel is that of TILE, laid from a corner on.
static bool is_tiled(ash_world *world, int left, int top, int corner_x, int corner_y) {
    rgba *pixels = paint(world, part(over(world, BLACK), left, top, 100, 10));
    bool tiled = true;
    for (int i = 0; i < 1000; i++) {
        const ash_color wanted =
            TILE[(top + i / 100 - corner_y) % 2 * 3 + (left + i % 100 - corner_x) % 3];
        const rgba seen = pixels[i];
        tiled &= (seen.r > 60) == !!wanted.r && (seen.g > 60) == !!wanted.g &&
                 (seen.b > 60) == !!wanted.b;
    }
    free(pixels);
    return tiled;
}

static void terrain_bodies_heirs_and_saves_have_the_texture(void **state) {
    static const char heirs[] = "slate: {inherits: stone}\nchalk: {inherits: stone, colors: "
                                "'#fff'}\ngrit: {inherits: stone, phase: powder, shatters: false}";
    ash_materials *materials = ash_materials_create(NULL, NULL);
    ash_materials_add_text(materials, heirs, strlen(heirs), NULL, NULL);
    ash_world_def def = stage_def(200, 100, 1);
    def.materials = materials;
    ash_world *plain = stage_from(&def);
    const ash_material stone = ash_materials_find(materials, "stone");
    assert_int_equal(ash_materials_set_texture(materials, stone, 3, 2, TILE, NULL), ASH_OK);
    ash_world *world = stage_from(&def);
    ash_materials_destroy(materials);
    assert_int_equal(ash_world_hash(world), ash_world_hash(plain));
    put(world, "stone", ash_rect(10, 5, 150, 10));
    put(world, "slate", ash_rect(10, 25, 150, 10));
    put(world, "chalk", ash_rect(10, 45, 150, 10));
    body_of(world, "stone", ash_rect(11, 65, 100, 10));
    assert_true(is_tiled(world, 20, 5, 0, 0) && is_tiled(world, 20, 25, 0, 0));
    assert_false(is_tiled(world, 20, 45, 0, 0));
    run(world, 100);
    assert_true(is_tiled(world, 11, 90, 11, 90));

    ash_buffer save;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
    assert_true(is_tiled(loaded, 20, 25, 0, 0));
    ash_buffer_free(&save);
    ash_world_destroy(loaded);
    ash_world_destroy(world);
    ash_world_destroy(plain);
}

static const void *serve(const char *path, size_t *size, void *context) {
    static const char materials[] = "stone: {texture: tile.png}";
    static char png[512];
    if (strcmp(path, "game/art/stuff.yaml") == 0) return *size = strlen(materials), materials;
    if (strcmp(path, "game/art/tile.png") != 0) return NULL;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_RGBA};
    *size = sizeof png;
    assert_true(png_image_write_to_memory(&image, png, size, 0, TILE, 0, NULL));
    return png;
}

static void an_image_is_found_beside_the_file_that_names_it(void **state) {
    static const char text[] = "size: [200, 20]\nmaterials: art/stuff.yaml\ndraw: {material: "
                               "stone, rect: [0, 5, 200, 10]}";
    const ash_scene_def def = {.files.read = serve};
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, "game", &def, NULL);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    assert_true(is_tiled(world, 50, 5, 0, 0));
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

static void a_bad_texture_is_refused_with_its_cause(void **state) {
    static const char *const slips[][2] = {
        {"water: {texture: [['#fff']]}", "not a solid"},
        {"stone: {texture: [['#fff', '#000'], ['#fff']]}", "has 1 colors"},
        {"stone: {texture: []}", "0x0"},
        {"stone: {texture: true}", "PNG"},
        {"stone: {texture: a.png}", "no folder"}};
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        ash_error error;
        assert_true(
            ash_materials_add_text(materials, slips[i][0], strlen(slips[i][0]), NULL, &error));
        assert_non_null(strstr(error.message, slips[i][1]));
    }
    const ash_material stone = ash_materials_find(materials, "stone");
    assert_int_equal(ash_materials_set_texture(materials, stone, 513, 1, TILE, NULL),
                     ASH_ERROR_LIMIT);
    assert_int_equal(ash_materials_set_texture(materials, ASH_AIR, 3, 2, TILE, NULL),
                     ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_materials_set_texture(materials, stone, 0, 0, NULL, NULL), ASH_OK);
    ash_materials_destroy(materials);
}

static void a_texture_can_be_replaced_any_number_of_times(void **state) {
    static ash_color frame[ASH_MAX_TEXTURE_SIDE * ASH_MAX_TEXTURE_SIDE];
    ash_materials *materials = ash_materials_create(NULL, NULL);
    const ash_material stone = ash_materials_find(materials, "stone");
    for (int i = 0; i < 100; i++)
        assert_int_equal(ash_materials_set_texture(materials, stone, ASH_MAX_TEXTURE_SIDE,
                                                   ASH_MAX_TEXTURE_SIDE, frame, NULL),
                         ASH_OK);
    ash_materials_destroy(materials);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_bodies_heirs_and_saves_have_the_texture),
        cmocka_unit_test(an_image_is_found_beside_the_file_that_names_it),
        cmocka_unit_test(a_texture_can_be_replaced_any_number_of_times),
        cmocka_unit_test(a_bad_texture_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
