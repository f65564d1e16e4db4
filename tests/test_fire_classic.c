// The classic kernels against the rules as they are usually written, and against their statistics.
#include "test_fire.h"

#include "fire/row_random.h"

// The grid, and two more rows for the blur fire.
typedef struct plain_fire {
    ash_fire_def def;
    uint8_t *cells, *randoms;
} plain_fire;

static void step_plain_doom(plain_fire *fire, uint64_t key) {
    const int width = fire->def.width, height = fire->def.height;
    memset(fire->cells + (height - 1) * width, 37, (size_t)width);
    for (int y = 0; y < height - 1; y++) {
        uint8_t *row = fire->cells + y * width;
        for (int x = 0; x < width; x++) {
            const int roll = fire_random_byte(fire_random_for_row(fire->randoms, key, y), x);
            const int heat = row[width + x] - (1 + roll % 4);
            const bool goes_left = roll / 32 < 3 && x > 0;
            row[x - goes_left] = (uint8_t)(heat > 0 ? heat : 0);
        }
    }
}

static void step_plain_blur(plain_fire *fire, uint64_t key) {
    const int width = fire->def.width, height = fire->def.height;
    ash_rng rng = {key};
    for (int x = 0; x < width; x += rng_below(&rng, 3))
        fire->cells[(height + 1) * width + x] = rng_below(&rng, 2) ? 255 : 0;

    const size_t size = (size_t)width * (size_t)(height + 2);
    uint8_t *old = memcpy(malloc(size), fire->cells, size);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++)
                    if ((dx || dy) && x + dx >= 0 && x + dx < width)
                        sum += old[(y + 1 + dy) * width + x + dx];
            fire->cells[y * width + x] = (uint8_t)(sum >> 3 ? (sum >> 3) - 1 : 0);
        }
    }
    free(old);
}

static void compare_with_plain_rule(ash_fire_def def, int steps) {
    const int random_table_size = 2 * FIRE_RANDOM_OFFSETS + def.width;
    plain_fire plain = {def, calloc((size_t)def.width, (size_t)def.height + 2),
                        malloc((size_t)random_table_size)};
    fire_fill_random_table(plain.randoms, random_table_size, def.seed);
    ash_fire *fires[ASH_SIMD_COUNT * 3];
    int count = 0;
    for (def.simd = ASH_SIMD_SSE2; def.simd < ASH_SIMD_COUNT; def.simd++)
        for (def.threads = 1; def.threads <= 3 && ash_simd_available(def.simd); def.threads++)
            fires[count++] = new_fire(def);
    assert_true(count >= 3);

    for (int step = 0; step < steps; step++) {
        const uint64_t key = fire_step_key(def.seed, step);
        (def.kind == ASH_FIRE_DOOM ? step_plain_doom : step_plain_blur)(&plain, key);
        for (int i = 0; i < count; i++) {
            ash_fire_step(fires[i]);
            uint8_t *heat = heat_of(fires[i]);
            if (memcmp(heat, plain.cells, area_of(fires[i])) != 0)
                fail_msg("kind %d at %dx%d: fire %d differs at step %d", (int)def.kind, def.width,
                         def.height, i, step);
            free(heat);
        }
    }
    while (count--) ash_fire_destroy(fires[count]);
    free(plain.cells);
    free(plain.randoms);
}

static void kernels_match_the_plain_rules_at_awkward_sizes(void **state) {
    (void)state;
    const int widths[] = {1, 2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200};
    const int heights[] = {1, 2, 3, 5, 46, 51, 48};
    for (int variant = CLASSIC_DOOM; variant <= CLASSIC_BLUR; variant++) {
        for (int i = 0; i < COUNT_OF(widths); i++) {
            ash_fire_def def = fire_def(variant, widths[i], heights[i % COUNT_OF(heights)]);
            def.seed = (uint64_t)i;
            compare_with_plain_rule(def, 60);
        }
    }
}

// The smallest frame that is split among threads, with the seam inside the blur fire's flames.
static void kernels_match_the_plain_rules_across_threads(void **state) {
    (void)state;
    for (int variant = CLASSIC_DOOM; variant <= CLASSIC_BLUR; variant++)
        compare_with_plain_rule(fire_def(variant, 8191, 66), 45);
}

// A shape that reaches from top to bottom puts heat on every seam.
static void bands_leave_no_seam_in_a_tall_shape(void **state) {
    (void)state;
    for (int variant = CLASSIC_DOOM; variant <= CLASSIC_BLUR; variant++) {
        uint64_t hashes[2];
        for (int i = 0; i < 2; i++) {
            ash_fire_def def = fire_def(variant, 1501, 1003);
            def.threads = i ? 5 : 1;
            ash_fire *fire = new_fire(def);
            assert_int_equal(ash_fire_set_text(fire, "XW\nMZ", NULL), ASH_OK);
            run_steps(fire, 20);
            hashes[i] = hash_of(fire);
            ash_fire_destroy(fire);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

static void check_means(int variant, const int *rows, const double *means, int count,
                        double tolerance) {
    enum { WIDTH = 2000, HEIGHT = 50, MARGIN = 50, FRAMES = 100 };
    ash_fire *fire = new_fire(fire_def(variant, WIDTH, HEIGHT));
    ash_fire_settle(fire);
    double sums[HEIGHT] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        run_steps(fire, 10);
        for (int i = 0; i < count; i++)
            sums[i] += mean_heat(fire, MARGIN, HEIGHT - 1 - rows[i], WIDTH - 2 * MARGIN, 1);
    }
    for (int i = 0; i < count; i++)
        assert_between(sums[i] / FRAMES, means[i] - tolerance, means[i] + tolerance);
    ash_fire_destroy(fire);
}

static void doom_has_the_reference_means(void **state) {
    (void)state;
    const int rows[] = {0, 1, 4, 8, 12, 14, 16, 20};
    const double means[] = {37, 34.5, 27.0, 17.0, 7.0, 2.85, 0.66, 0.01};
    check_means(CLASSIC_DOOM, rows, means, COUNT_OF(rows), 0.1);
}

static void blur_has_the_reference_means(void **state) {
    (void)state;
    const int rows[] = {0, 5, 10, 20, 30, 40};
    const double means[] = {74.4, 36.5, 31.7, 17.3, 3.6, 0.0};
    check_means(CLASSIC_BLUR, rows, means, COUNT_OF(rows), 0.5);
}

static void dooms_first_step_lights_one_row_and_skips_23_percent(void **state) {
    (void)state;
    enum { WIDTH = 8000 };
    ash_fire *fire = new_fire(fire_def(CLASSIC_DOOM, WIDTH, 4));
    ash_fire_step(fire);
    assert_true(mean_heat(fire, 0, 0, WIDTH, 2) == 0);
    uint8_t *heat = heat_of(fire);
    int skipped = 0;
    for (int x = 0; x < WIDTH; x++) {
        if (heat[2 * WIDTH + x])
            assert_in_range(heat[2 * WIDTH + x], 33, 36);
        else
            skipped++;
    }
    assert_between((double)skipped / WIDTH, 0.22, 0.25);
    free(heat);
    ash_fire_destroy(fire);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_match_the_plain_rules_at_awkward_sizes),
        cmocka_unit_test(kernels_match_the_plain_rules_across_threads),
        cmocka_unit_test(bands_leave_no_seam_in_a_tall_shape),
        cmocka_unit_test(doom_has_the_reference_means),
        cmocka_unit_test(blur_has_the_reference_means),
        cmocka_unit_test(dooms_first_step_lights_one_row_and_skips_23_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
