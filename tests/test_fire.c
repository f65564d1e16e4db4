// What holds for every fire, and the look of the default ones.
#include "test_fire.h"

#include <math.h>

static uint64_t hash_after_a_busy_run(ash_fire_def def) {
    ash_fire *fire = new_fire(def);
    run_steps(fire, 25);
    assert_int_equal(ash_fire_set_text(fire, "ASH & FIRE", NULL), ASH_OK);
    assert_int_equal(ash_fire_set_wind(fire, -0.6f, NULL), ASH_OK);
    assert_int_equal(ash_fire_set_flame_height(fire, 0.9f, NULL), ASH_OK);
    run_steps(fire, 15);
    const uint64_t hash = hash_of(fire);
    ash_fire_destroy(fire);
    return hash;
}

static void threads_and_instruction_sets_change_nothing(void **state) {
    (void)state;
    const int sizes[][2] = {{1, 1}, {3, 700}, {700, 2}, {81, 47}, {333, 201}, {1003, 701}};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            ash_fire_def def = fire_def(variant, sizes[i][0], sizes[i][1]);
            const uint64_t expected = hash_after_a_busy_run(def);
            for (def.simd = ASH_SIMD_SSE2; def.simd < ASH_SIMD_COUNT; def.simd++) {
                def.threads = (int)def.simd + 1;
                if (ash_simd_available(def.simd))
                    assert_int_equal(hash_after_a_busy_run(def), expected);
            }
        }
    }
}

// A change to the look changes these on purpose. Any other change is a loss of determinism.
static void frames_are_the_same_on_every_platform(void **state) {
    (void)state;
    const uint64_t hashes[VARIANT_COUNT] = {0x7378CC07F78B295Du, 0xB7D0940FB4236D70u,
                                            0x6E308CC3A150ED12u, 0x90A0BD470F496E9Au};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        ash_fire_def def = fire_def(variant, 501, 403);
        assert_int_equal(hash_after_a_busy_run(def), hashes[variant]);
        def.seed++;
        assert_int_not_equal(hash_after_a_busy_run(def), hashes[variant]);
    }
}

static void check_loop(ash_fire_def def, const char *text) {
    ash_fire *fire = new_fire(def);
    if (text) assert_int_equal(ash_fire_set_text(fire, text, NULL), ASH_OK);
    run_steps(fire, 3);
    ash_fire_settle(fire);
    const uint64_t first = hash_of(fire);
    for (int step = 1; step <= def.loop; step++) {
        ash_fire_step(fire);
        if ((hash_of(fire) == first) != (step == def.loop))
            fail_msg("kind %d, classic %d: step %d of a loop of %d", (int)def.kind, def.classic,
                     step, def.loop);
    }
    ash_fire_destroy(fire);
}

static void a_settled_loop_repeats_after_exactly_its_period(void **state) {
    (void)state;
    const int periods[] = {1, 2, 3, 7, 16, 23, 60, 97, 701};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        for (int i = 0; i < COUNT_OF(periods); i++) {
            ash_fire_def def = fire_def(variant, 150, 180);
            def.loop = periods[i];
            def.rate = i % 2 ? 25 : 120;
            def.wind = (float)(i % 3 - 1);
            check_loop(def, NULL);
            if (variant != CLASSIC_BLUR) check_loop(def, "OK"); // Its shapes burn without dice.
        }
    }
}

static void a_fire_dies_down_to_nothing_and_lights_again(void **state) {
    (void)state;
    for (int run = 0; run < 4 * VARIANT_COUNT; run++) {
        ash_fire_def def = fire_def(run / 4, 200, 180);
        def.loop = run % 2 * 2;
        ash_fire *fire = new_fire(def);
        if (run & 2) assert_int_equal(ash_fire_set_text(fire, "Out", NULL), ASH_OK);
        ash_fire_settle(fire);
        ash_fire_set_source(fire, false);
        ash_fire_step(fire);
        assert_true(mean_heat(fire, 0, 0, 200, 180) > 0);
        run_steps(fire, def.classic ? 256 : 120);
        assert_true(mean_heat(fire, 0, 0, 200, 180) == 0);
        ash_fire_set_source(fire, true);
        run_steps(fire, 5);
        assert_true(mean_heat(fire, 0, 0, 200, 180) > 0);
        ash_fire_destroy(fire);
    }
}

// How high each column is lit, as shares of the frame, over a few seconds.
typedef struct skyline {
    double mean, spread;
} skyline;

static skyline watch_skyline(ash_fire *fire) {
    enum { FRAMES = 8, VISIBLE = 16 };
    const ash_fire_def def = ash_fire_get_def(fire);
    double sum = 0, squares = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        run_steps(fire, def.rate / 2);
        uint8_t *heat = heat_of(fire);
        for (int x = 0; x < def.width; x++) {
            int y = 0;
            while (y < def.height && heat[y * def.width + x] < VISIBLE) y++;
            const double reach = 1 - (double)y / def.height;
            sum += reach / (FRAMES * def.width);
            squares += reach * reach / (FRAMES * def.width);
        }
        free(heat);
    }
    return (skyline){sum, sqrt(squares - sum * sum)};
}

static void default_flames_suit_any_frame_and_have_tongues(void **state) {
    (void)state;
    const int frames[][3] = {{80, 48, 60}, {640, 480, 15}, {640, 480, 120}, {1920, 1080, 60}};
    for (int variant = DOOM; variant <= BLUR; variant++) {
        for (int i = 0; i < COUNT_OF(frames); i++) {
            ash_fire_def def = fire_def(variant, frames[i][0], frames[i][1]);
            def.rate = frames[i][2];
            ash_fire *fire = new_fire(def);
            run_steps(fire, def.rate / 2);
            const skyline seen = watch_skyline(fire);
            assert_between(seen.mean, 0.55, 0.75);
            assert_between(seen.spread, 0.07, 0.2);
            ash_fire_destroy(fire);
        }
    }
}

static void the_height_can_change_while_it_burns(void **state) {
    (void)state;
    const float heights[] = {0.5f, 0.15f, 1};
    for (int variant = DOOM; variant <= BLUR; variant++) {
        ash_fire *fire = new_fire(fire_def(variant, 400, 200));
        for (int i = 0; i < COUNT_OF(heights); i++) {
            assert_int_equal(ash_fire_set_flame_height(fire, heights[i], NULL), ASH_OK);
            run_steps(fire, 60);
            assert_between(watch_skyline(fire).mean / heights[i], 0.75, 1.1);
        }
        ash_fire_destroy(fire);
    }
}

static void wind_carries_the_flames_its_way(void **state) {
    (void)state;
    for (int variant = DOOM; variant <= BLUR; variant++) {
        ash_fire *fire = new_fire(fire_def(variant, 400, 200));
        assert_int_equal(ash_fire_set_text(fire, "O", NULL), ASH_OK);
        for (int wind = -1; wind <= 1; wind++) {
            assert_int_equal(ash_fire_set_wind(fire, (float)wind, NULL), ASH_OK);
            double left = 0, right = 0;
            for (int frame = 0; frame < 20; frame++) {
                run_steps(fire, 40);
                left += mean_heat(fire, 0, 0, 200, 60);
                right += mean_heat(fire, 200, 0, 200, 60);
            }
            assert_between((right - left) / (right + left), wind - 0.4, wind + 0.4);
        }
        ash_fire_destroy(fire);
    }
}

static void check_painting(const ash_fire *fire, ash_fire_background background) {
    enum { GAP = 7, UNTOUCHED = 0xA5 };
    const ash_fire_def def = ash_fire_get_def(fire);
    const int stride = 4 * def.width + GAP;
    const size_t size = (size_t)stride * (size_t)def.height;
    uint8_t colors[256][4], *heat = heat_of(fire);
    uint8_t *pixels = memset(malloc(size), UNTOUCHED, size);
    uint8_t *expected = memset(malloc(size), UNTOUCHED, size);
    ash_fire_get_colors(fire, background, colors[0]);
    for (int y = 0; y < def.height; y++)
        for (int x = 0; x < def.width; x++)
            memcpy(expected + y * stride + 4 * x, colors[heat[y * def.width + x]], 4);
    assert_int_equal(ash_fire_paint(fire, background, pixels, (size_t)stride), ASH_OK);
    assert_memory_equal(pixels, expected, size);
    free(heat);
    free(pixels);
    free(expected);
}

static void painting_gives_each_heat_its_color_and_keeps_to_the_rows(void **state) {
    (void)state;
    const int sizes[][2] = {{79, 49}, {257, 200}, {385, 1401}};
    for (int run = 0; run < VARIANT_COUNT * COUNT_OF(sizes); run++) {
        ash_fire_def def = fire_def(run % 4, sizes[run / 4][0], sizes[run / 4][1]);
        def.threads = 3;
        for (def.simd = ASH_SIMD_SSE2; def.simd < ASH_SIMD_COUNT; def.simd++) {
            if (!ash_simd_available(def.simd)) continue;
            ash_fire *fire = new_fire(def);
            run_steps(fire, 40);
            check_painting(fire, ASH_FIRE_OPAQUE);
            check_painting(fire, ASH_FIRE_TRANSPARENT);
            ash_fire_destroy(fire);
        }
    }
}

static void check_refused(ash_fire_def def, ash_status status, const char *part) {
    ash_error error;
    assert_null(ash_fire_create(&def, &error));
    assert_error(error.status, &error, status, part);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const ash_fire_def good = fire_def(DOOM, 8, 8);
    check_refused(fire_def(DOOM, 0, 8), ASH_ERROR_LIMIT, "0x8");
    check_refused(fire_def(DOOM, 8, 8193), ASH_ERROR_LIMIT, "8x8193");
    ash_fire_def defs[] = {good, good, good, good, good};
    defs[0].kind = 2;
    defs[1].flame_height = 0;
    defs[2].wind = NAN;
    defs[3].loop = -1;
    defs[4].rate = 0;
    const char *const parts[] = {"kind", "height", "wind", "loop", "rate"};
    for (int i = 0; i < COUNT_OF(defs); i++)
        check_refused(defs[i], i < 4 ? ASH_ERROR_ARGUMENT : ASH_ERROR_LIMIT, parts[i]);

    ash_fire *fire = new_fire(good);
    uint8_t pixels[8 * 8 * 4];
    assert_int_equal(ash_fire_set_wind(fire, 1.5f, NULL), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_fire_set_flame_height(fire, NAN, NULL), ASH_ERROR_ARGUMENT);
    assert_true(ash_fire_get_def(fire).wind == 0);
    assert_int_equal(ash_fire_paint(fire, ASH_FIRE_OPAQUE, pixels, 31), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_fire_read_heat(fire, NULL, 8), ASH_ERROR_ARGUMENT);
    ash_fire_destroy(fire);
}

// cmocka fails a test that leaks one of these blocks, or writes past it.
static void *allocate_a_few(size_t size, void *remaining) {
    return (*(int *)remaining)-- > 0 ? test_calloc(size, 1) : NULL;
}

static void release(void *memory, void *context) {
    (void)context;
    test_free(memory);
}

static void every_failed_allocation_is_an_error(void **state) {
    (void)state;
    ash_status status = ASH_ERROR_MEMORY;
    int allowed = 0;
    for (; status == ASH_ERROR_MEMORY; allowed++) {
        int remaining = allowed;
        ash_fire_def def = fire_def(BLUR, 64, 64);
        def.allocator = (ash_allocator){allocate_a_few, release, &remaining};
        ash_error error;
        ash_fire *fire = ash_fire_create(&def, &error);
        status = fire ? ash_fire_set_text(fire, "A", NULL) : error.status;
        if (status == ASH_OK) status = ash_fire_set_mask(fire, (uint8_t[]){255}, 1, 1, 1, NULL);
        if (fire) run_steps(fire, 2);
        ash_fire_destroy(fire);
    }
    assert_int_equal(status, ASH_OK);
    assert_true(allowed > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_change_nothing),
        cmocka_unit_test(frames_are_the_same_on_every_platform),
        cmocka_unit_test(a_settled_loop_repeats_after_exactly_its_period),
        cmocka_unit_test(a_fire_dies_down_to_nothing_and_lights_again),
        cmocka_unit_test(default_flames_suit_any_frame_and_have_tongues),
        cmocka_unit_test(the_height_can_change_while_it_burns),
        cmocka_unit_test(wind_carries_the_flames_its_way),
        cmocka_unit_test(painting_gives_each_heat_its_color_and_keeps_to_the_rows),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(every_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
