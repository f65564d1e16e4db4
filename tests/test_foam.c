// Fast liquid is painted with foam.
#include "picture.h"

#include <string.h>

enum { WIDTH = 320, HEIGHT = 160 };

// Water has little red in it, even at its surface.
static bool is_white(rgba color) {
    return color.r > 130 && color.b > color.r;
}

static int white_cells(ash_world *world, int x, int y, int width, int height) {
    rgba *pixels = paint(world, part(over(world, BLACK), x, y, width, height));
    int white = 0;
    for (int i = 0; i < width * height; i++) white += is_white(pixels[i]);
    free(pixels);
    return white;
}

static ash_world *dam_break(const char *liquid, ash_simd simd) {
    ash_world_def def = stage_def(WIDTH, HEIGHT, 1);
    def.simd = simd;
    ash_world *world = stage_from(&def);
    put(world, liquid, ash_rect(0, 30, 90, 130));
    put(world, "wall", ash_rect(200, 136, 12, 24));
    return world;
}

// With a flow to the right that has not yet moved anything.
static ash_world *stirred_pool(const char *liquid, float speed) {
    ash_world *world = stage(WIDTH, HEIGHT, 1);
    put(world, liquid, ash_rect(0, 61, WIDTH, HEIGHT));
    assert_int_equal(ash_stir(world, ash_rect(0, 0, WIDTH, HEIGHT), speed, 0), ASH_OK);
    return world;
}

static void a_surge_foams_until_it_slows(void **state) {
    ash_world *world = dam_break("water", ASH_SIMD_BEST);
    assert_int_equal(white_cells(world, 0, 0, WIDTH, HEIGHT), 0);
    run(world, 50);
    assert_true(white_cells(world, 0, 0, WIDTH, HEIGHT) > 200);
    run(world, 1200);
    assert_int_equal(white_cells(world, 0, 0, WIDTH, HEIGHT), 0);
    ash_world_destroy(world);
}

static void faster_water_has_more_foam_and_only_near_the_air(void **state) {
    int before = -1;
    for (int speed = 0; speed < 4; speed++) {
        ash_world *world = stirred_pool("water", speed ? (float)speed + 0.5f : 0.3f);
        const int white = white_cells(world, 16, 0, WIDTH - 32, HEIGHT);
        assert_true(speed ? white > before : white == 0);
        assert_int_equal(white_cells(world, 16, 80, WIDTH - 32, 60), 0);
        before = white;
        ash_world_destroy(world);
    }
}

// Where the surface lies in its block must not show, and nor must the blocks' columns.
static void foam_shows_no_blocks(void **state) {
    for (int surface = 56; surface < 64; surface++) {
        ash_world *world = stage(1024, HEIGHT, 1);
        put(world, "water", ash_rect(0, surface, 1024, HEIGHT));
        ash_stir(world, ash_rect(0, 0, 1024, HEIGHT), 4, 0);
        int white[8] = {0};
        for (int x = 64; x < 960; x++) white[x % 8] += white_cells(world, x, surface, 1, 16);
        for (int i = 0; i < 8; i++) assert_between(white[i] / (896.0 / 8), 3, 4.5);
        ash_world_destroy(world);
    }
}

static void a_draft_does_not_whiten_still_water(void **state) {
    ash_world *world = stage(WIDTH, HEIGHT, 1);
    put(world, "water", ash_rect(0, 64, WIDTH, HEIGHT));
    ash_stir(world, ash_rect(0, 0, WIDTH, 56), 8, 0);
    assert_int_equal(white_cells(world, 0, 0, WIDTH, HEIGHT), 0);
    ash_world_destroy(world);
}

static void a_waterfall_whitens_as_it_falls(void **state) {
    ash_world *world = stage(100, 400, 1);
    pour(world, "water", ash_rect(48, 0, 6, 1), 100);
    run(world, 60);
    assert_int_equal(white_cells(world, 0, 0, 100, 4), 0);
    assert_true(white_cells(world, 0, 120, 100, 80) * 3 >
                count_in(world, "water", 0, 120, 100, 80));
    ash_world_destroy(world);
}

static void foam_takes_its_tint_from_the_liquid_and_thick_ones_have_none(void **state) {
    const char *const liquids[] = {"oil", "wine", "honey"};
    rgba still[3], fast[3];
    for (int i = 0; i < 6; i++) {
        ash_world *world = stirred_pool(liquids[i / 2], i % 2 ? 6 : 0);
        (i % 2 ? fast : still)[i / 2] = pixel(world, over(world, BLACK), 100, 63);
        ash_world_destroy(world);
    }
    assert_true(fast[0].r > still[0].r + 40 && fast[0].r > fast[0].b + 20);
    assert_true(fast[1].g > still[1].g + 40 && fast[1].r > fast[1].g + 20);
    assert_int_equal(packed(fast[2]), packed(still[2]));
}

static void foam_is_the_same_in_every_view_and_instruction_set(void **state) {
    rgba *whole = NULL;
    uint64_t dice = 1;
    for (ash_simd simd = ASH_SIMD_BEST; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available(simd)) continue;
        ash_world *world = dam_break("water", simd);
        run(world, 70);
        const ash_view view = ash_default_view(world);
        if (!whole) whole = paint(world, view);
        for (int i = 0; i < 200; i++) {
            const int x = random_below(&dice, WIDTH - 70), y = 60 + random_below(&dice, 80);
            const int width = 1 + random_below(&dice, 70);
            rgba *piece = paint(world, part(view, x, y, width, 20));
            for (int row = 0; row < 20; row++)
                assert_memory_equal(&piece[row * width], &whole[(y + row) * WIDTH + x], width * 4u);
            free(piece);
        }
        ash_world_destroy(world);
    }
    free(whole);
}

static void repaint_and_compare(ash_world *world, rgba *pixels) {
    const ash_view view = ash_default_view(world);
    ash_region regions[16];
    int count;
    ash_world_repaint(world, &view, pixels, WIDTH * sizeof(rgba), regions, 16, &count);
    rgba *whole = paint(world, view);
    if (memcmp(pixels, whole, sizeof(rgba) * WIDTH * HEIGHT) != 0)
        fail_msg("stale at tick %d", (int)ash_world_tick(world));
    free(whole);
}

// A stir changes the foam and no cell.
static void repainting_follows_the_foam_of_currents(void **state) {
    ash_world *world = stirred_pool("water", 0);
    rgba *pixels = paint(world, ash_default_view(world));
    for (int frame = 0; frame < 200; frame++) {
        repaint_and_compare(world, pixels);
        if (frame >= 10 && frame < 20)
            ash_stir(world, ash_circle(100, 70, 20), (float)(frame % 5), 0);
        else
            run(world, 1);
    }
    free(pixels);
    ash_world_destroy(world);
}

// A drop that has landed in a pit loses its speed without moving again.
static void repainting_follows_a_drop_that_stops(void **state) {
    for (int height = 0; height < 140; height += 9) {
        ash_world *world = stage(WIDTH, HEIGHT, 1);
        put(world, "wall", ash_rect(90, 0, 20, HEIGHT));
        put(world, "air", ash_rect(100, 0, 1, 150));
        put(world, "water", ash_rect(100, height, 1, 1 + height % 4));
        rgba *pixels = paint(world, ash_default_view(world));
        for (int tick = 0; tick < 70; tick++) {
            repaint_and_compare(world, pixels);
            run(world, 1);
        }
        assert_int_equal(white_cells(world, 100, 140, 1, 10), 0);
        free(pixels);
        ash_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surge_foams_until_it_slows),
        cmocka_unit_test(faster_water_has_more_foam_and_only_near_the_air),
        cmocka_unit_test(foam_shows_no_blocks),
        cmocka_unit_test(a_draft_does_not_whiten_still_water),
        cmocka_unit_test(a_waterfall_whitens_as_it_falls),
        cmocka_unit_test(foam_takes_its_tint_from_the_liquid_and_thick_ones_have_none),
        cmocka_unit_test(foam_is_the_same_in_every_view_and_instruction_set),
        cmocka_unit_test(repainting_follows_the_foam_of_currents),
        cmocka_unit_test(repainting_follows_a_drop_that_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
