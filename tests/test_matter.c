// The look of deep liquid, of rubble and of small turned bodies.
#include "picture.h"

#include <math.h>
#include <string.h>

enum { SIDE = 96 };

static void liquid_deepens_in_hue_as_it_darkens(void **state) {
    ash_world *world = stage(SIDE, SIDE, 1);
    put(world, "water", ash_rect(0, 16, SIDE, SIDE));
    rgba *pixels = paint(world, over(world, BLACK));
    double green[SIDE] = {0}, blue[SIDE] = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        green[i / SIDE] += pixels[i].g, blue[i / SIDE] += pixels[i].b;
    for (int y = 20; y < 50; y += 14) {
        assert_true(blue[y + 14] < blue[y] * 0.97);
        assert_true(green[y + 14] / blue[y + 14] < green[y] / blue[y] - 0.01);
    }
    free(pixels);
    ash_world_destroy(world);
}

static void a_roof_does_not_deepen_the_pool_under_it(void **state) {
    rgba colors[2];
    for (int roofed = 0; roofed < 2; roofed++) {
        ash_world *world = stage(SIDE, SIDE, 1);
        put(world, "water", ash_rect(0, 70, SIDE, SIDE));
        put(world, roofed ? "stone" : "air", ash_rect(0, 0, SIDE, 50));
        colors[roofed] = pixel(world, over(world, CLEAR), 40, 76);
        ash_world_destroy(world);
    }
    assert_int_equal(colors[0].a, colors[1].a);
}

static void a_raft_leaves_no_band_in_the_water_under_it(void **state) {
    ash_world *world = stage(2 * SIDE, SIDE, 1);
    put(world, "water", ash_rect(0, 30, 2 * SIDE, SIDE));
    put(world, "wood", ash_rect(0, 18, SIDE, 30));
    ash_view view = over(world, BLACK);
    view.shimmer = false;
    rgba *pixels = paint(world, view);
    double green[2] = {0};
    for (int y = 52; y < 62; y++)
        for (int x = 0; x < 2 * SIDE; x++) green[x / SIDE] += pixels[y * 2 * SIDE + x].g;
    assert_between(green[0] / green[1], 0.92, 1.08);
    free(pixels);
    ash_world_destroy(world);
}

static void still_water_shimmers_only_if_the_view_asks(void **state) {
    for (int shimmer = 0; shimmer < 2; shimmer++) {
        ash_world *world = stage(SIDE, SIDE, 1);
        put(world, "water", ash_rect(0, 16, SIDE, SIDE));
        run_until_asleep(world, 500);
        ash_view view = over(world, BLACK);
        view.shimmer = shimmer;
        ash_region region;
        ash_world_take_changes(world, &view, &region, 1);
        rgba *before = paint(world, view);
        run(world, 16);
        rgba *after = paint(world, view);
        assert_int_equal(memcmp(before, after, sizeof *before * SIDE * SIDE) != 0, shimmer);
        assert_int_equal(ash_world_take_changes(world, &view, &region, 1), shimmer);
        free(before), free(after);
        ash_world_destroy(world);
    }
}

static const char GRAINS[] = "red: {inherits: sand, colors: ['#c00000']}\n"
                             "blue: {inherits: sand, colors: ['#0000c0']}\n";

static bool is_red(rgba color) {
    return color.r > color.b;
}

// With a color for each cell, half of all neighbors would differ.
static void mixed_powder_shows_as_stones(void **state) {
    ash_world *world = stage_with(GRAINS, SIDE, SIDE, 1);
    uint64_t random = 1;
    for (int i = 0; i < SIDE * SIDE; i++)
        put(world, random_below(&random, 2) ? "red" : "blue", ash_rect(i % SIDE, i / SIDE, 1, 1));
    rgba *pixels = paint(world, over(world, BLACK));
    int changes = 0, red = 0;
    for (int i = 1; i < SIDE * SIDE; i++) {
        changes += is_red(pixels[i]) != is_red(pixels[i - 1]);
        red += is_red(pixels[i]);
    }
    assert_between(changes / (double)(SIDE * SIDE), 0.1, 0.36);
    assert_between(red / (double)(SIDE * SIDE), 0.4, 0.6);
    free(pixels);
    ash_world_destroy(world);
}

static void the_border_between_two_piles_stays_sharp(void **state) {
    ash_world *world = stage_with(GRAINS, SIDE, SIDE, 1);
    put(world, "red", ash_rect(0, 0, SIDE, SIDE));
    put(world, "blue", ash_rect(32, 0, SIDE, SIDE));
    rgba *pixels = paint(world, over(world, BLACK));
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_true((i % SIDE < 32 ? pixels[i].b : pixels[i].r) < 2);
    free(pixels);
    ash_world_destroy(world);
}

// How much of a cell a turned square round (16, 16) covers.
static double true_cover(int x, int y, double half, double angle) {
    int inside = 0;
    for (int down = 0; down < 8; down++) {
        for (int across = 0; across < 8; across++) {
            const double dx = x - 16 + (across + 0.5) / 8, dy = y - 16 + (down + 0.5) / 8;
            inside += fabs(dx * cos(angle) + dy * sin(angle)) < half &&
                      fabs(dy * cos(angle) - dx * sin(angle)) < half;
        }
    }
    return inside / 64.0;
}

static void a_small_turned_body_is_painted_nearer_its_shape_than_its_cells_are(void **state) {
    double painted_error = 0, cell_error = 0;
    for (int step = 1; step < 6; step++) {
        ash_world *world = stage(32, 32, 1);
        ash_body_def def = body_def(world, "wood", ash_rect(13, 13, 6, 6));
        def.angle = 0.25f * (float)step;
        body_from(world, &def);
        rgba *pixels = paint(world, over(world, CLEAR));
        for (int i = 0; i < 32 * 32; i++) {
            const double cover = true_cover(i % 32, i / 32, 3, def.angle);
            painted_error += pow(pixels[i].a / 255.0 - cover, 2);
            cell_error += pow(is(world, i % 32, i / 32, "wood") - cover, 2);
        }
        free(pixels);
        ash_world_destroy(world);
    }
    assert_true(painted_error < cell_error / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(liquid_deepens_in_hue_as_it_darkens),
        cmocka_unit_test(a_roof_does_not_deepen_the_pool_under_it),
        cmocka_unit_test(a_raft_leaves_no_band_in_the_water_under_it),
        cmocka_unit_test(still_water_shimmers_only_if_the_view_asks),
        cmocka_unit_test(mixed_powder_shows_as_stones),
        cmocka_unit_test(the_border_between_two_piles_stays_sharp),
        cmocka_unit_test(a_small_turned_body_is_painted_nearer_its_shape_than_its_cells_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
