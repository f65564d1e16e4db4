// Bodies, and the orders to them, in scene files.
#include "stage.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

static ash_scene *load(const char *entries, ash_error *error) {
    char text[2048];
    snprintf(text, sizeof text, "size: [100, 100]\nseed: 1\ncollapse: false\ndraw:\n%s", entries);
    return ash_scene_load_text(text, strlen(text), "test", NULL, NULL, error);
}

static ash_world *start(const char *entries) {
    ash_error error;
    ash_scene *scene = load(entries, &error);
    ash_world *world = scene ? ash_scene_start(scene, NULL, &error) : NULL;
    if (!world) fail_msg("%s", error.message);
    ash_scene_destroy(scene);
    return world;
}

static void a_scene_gives_the_same_world_as_the_calls(void **state) {
    ash_world *scene =
        start("- {material: wood, rect: [20, 20, 16, 16], body: a, velocity: [2, -1], spin: 0.05}\n"
              "- {material: stone, circle: [70, 30, 6], body: b, angle: 1, category: 3, mask: 5}\n"
              "- {hinge: a, to: b, at: [50, 30]}\n"
              "- {rope: '#1048576', at: [20, 20], end: [20, 0], length: 30}\n"
              "- {push: a, velocity: [1, 0], at: [20, 22]}\n"
              "- {remove_joint: 1}\n"
              "- {place: b, at: [60, 60], angle: 2}\n"
              "- {drive: b, velocity: [0, 1], spin: 0.1}\n"
              "- {drag: b, at: [61, 61]}\n"
              "- {tune: b, kinematic: true}\n"
              "- {release: b}\n"
              "- {shatter: a}\n");
    ash_world *world = stage(100, 100, 1);
    ash_body_def def = body_def(world, "wood", ash_rect(20, 20, 16, 16));
    def.name = "a", def.vx = 2, def.vy = -1, def.spin = 0.05f;
    const ash_body a = body_from(world, &def);
    def = body_def(world, "stone", ash_circle(70, 30, 6));
    def.name = "b", def.angle = 1;
    const ash_body b = body_from(world, &def);
    const ash_joint hinge = ash_hinge_create(world, a, b, 50, 30, NULL);
    ash_rope_create(world, a, 20, 20, 0, 20, 0, 30, NULL);
    ash_body_push_at(world, a, 1, 0, 20, 22);
    ash_joint_destroy(world, hinge);
    ash_body_place(world, b, 60, 60, 2);
    ash_body_drive(world, b, 0, 1, 0.1f);
    ash_body_drag(world, b, 61, 61);
    def.traits.kinematic = true;
    ash_body_tune(world, b, def.traits);
    ash_body_release(world, b);
    ash_body_shatter(world, a);
    assert_int_equal(ash_world_hash(scene), ash_world_hash(world));
    ash_world_destroy(scene);
    ash_world_destroy(world);
}

static void orders_run_on_time_and_pass_over_a_body_that_is_gone(void **state) {
    ash_world *world = start("- {body: a, map: ww, legend: {w: wood}, user: 9, tick: 2,\n"
                             "   colors: ['#ff0000', '#00ff00']}\n"
                             "- {destroy: a, tick: 5}\n"
                             "- {push: a, velocity: [1, 0], tick: 3, every: 1}\n");
    run(world, 5);
    const ash_body_info info = ash_body_get(world, ash_body_named(world, "a"));
    assert_between(info.vx, 1.99, 2);
    assert_int_equal(info.traits.user, 9);
    run(world, 5);
    assert_int_equal(ash_body_named(world, "a"), 0);
    ash_world_destroy(world);
}

typedef struct memory_file {
    uint8_t bytes[256];
    png_alloc_size_t size;
} memory_file;

static const void *read_file(const char *path, size_t *size, void *file) {
    *size = ((memory_file *)file)->size;
    return ((memory_file *)file)->bytes;
}

static void a_body_from_an_image_can_keep_its_colors(void **state) {
    const ash_color sprite[] = {{200, 0, 0, 255}, {0, 0, 0, 0}, {0, 0, 200, 255}};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = PNG_FORMAT_RGBA};
    memory_file file = {.size = sizeof file.bytes};
    assert_true(png_image_write_to_memory(&image, file.bytes, &file.size, 0, sprite, 0, NULL));
    const char text[] =
        "size: [3, 1]\ndraw: {body: a, image: a.png, material: stone, sprite: true}";
    const ash_scene_def def = {.files = {read_file, &file}};
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, &def, NULL);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    assert_int_equal(count(world, "stone"), 2);
    ash_color pixels[3];
    const ash_view view = ash_default_view(world);
    assert_int_equal(ash_world_paint(world, &view, pixels, sizeof pixels), ASH_OK);
    assert_true(pixels[0].r > 120 && pixels[0].b < 20 && pixels[2].b > 120 && pixels[2].r < 20);
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

static void a_slip_is_reported_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {"{body: b, material: sand, rect: [0, 0, 4, 4]}", "\"sand\" is not one"},
        {"{body: b, map: ws, legend: {w: wood, s: water}}", "\"water\" is not one"},
        {"{body: b, material: wood, rect: [0, 0, 0, 4]}", "at least one cell"},
        {"{body: b, material: wood, rect: [500, 0, 4, 4], tick: 9}", "at least one cell"},
        {"{body: [b], material: wood, rect: [0, 0, 4, 4]}", "must be a name"},
        {"{body: b, material: wood, rect: [0, 0, 2, 1], colors: ['#fff']}", "list of 2 colors"},
        {"{material: wood, rect: [0, 0, 4, 4], spin: 1}", "goes only with \"body\""},
        {"{push: crat, velocity: [1, 0]}", "body named \"crat\""},
        {"{push: crate, destroy: crate}", "does not go with"},
        {"{rope: crate, at: [0, 0]}", "needs \"end\""},
        {"{hinge: crate, to: crate, at: [0, 0]}", "two different"},
        {"{drag: crate, at: [0, 0], spin: 1}", "\"spin\" does not go with \"drag\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char entries[256];
        snprintf(entries, sizeof entries,
                 "- {body: crate, material: wood, rect: [0, 0, 4, 4]}\n- %s\n", cases[i][0]);
        ash_error error;
        if (load(entries, &error)) fail_msg("%s was taken", cases[i][0]);
        if (!strstr(error.message, cases[i][1]) || error.line != 6)
            fail_msg("%s gave: %s", cases[i][0], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_gives_the_same_world_as_the_calls),
        cmocka_unit_test(orders_run_on_time_and_pass_over_a_body_that_is_gone),
        cmocka_unit_test(a_body_from_an_image_can_keep_its_colors),
        cmocka_unit_test(a_slip_is_reported_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
