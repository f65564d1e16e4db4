// Masks and text. After one step, a cold classic blur fire shows exactly its fuel.
#include "test_fire.h"

enum { WIDTH = 400, HEIGHT = 200 };

typedef struct shape {
    int left, top, right, bottom;
    uint64_t hash;
} shape;

static ash_fire *new_canvas(void) {
    return new_fire(fire_def(CLASSIC_BLUR, WIDTH, HEIGHT));
}

// Destroys the fire.
static shape shape_of(ash_fire *fire) {
    ash_fire_step(fire);
    shape found = {WIDTH, HEIGHT, 0, 0, hash_of(fire)};
    uint8_t *heat = heat_of(fire);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (!heat[i]) continue;
        const int x = i % WIDTH, y = i / WIDTH;
        if (x < found.left) found.left = x;
        if (x >= found.right) found.right = x + 1;
        if (y < found.top) found.top = y;
        found.bottom = y + 1;
    }
    free(heat);
    ash_fire_destroy(fire);
    return found;
}

static shape shape_of_text(const char *text) {
    ash_fire *fire = new_canvas();
    assert_int_equal(ash_fire_set_text(fire, text, NULL), ASH_OK);
    return shape_of(fire);
}

static void assert_centered_with_room_above(shape s) {
    assert_between(s.left + s.right, WIDTH - 3, WIDTH + 3);
    assert_between(s.left, WIDTH / 20.0, WIDTH / 2.0);
    assert_between(s.top, HEIGHT / 3.0, HEIGHT);
    assert_between(s.bottom, s.top + 1, HEIGHT - 10);
}

static void a_mask_of_the_frames_size_is_used_as_it_is(void **state) {
    (void)state;
    static uint8_t mask[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT / 2; i++) mask[i] = (uint8_t)(i * 7);
    ash_fire *fire = new_canvas();
    assert_int_equal(ash_fire_set_mask(fire, mask, WIDTH, HEIGHT, WIDTH, NULL), ASH_OK);
    ash_fire_step(fire);
    uint8_t *heat = heat_of(fire);
    assert_memory_equal(heat, mask, sizeof mask);
    free(heat);
    ash_fire_destroy(fire);
}

static void any_other_mask_is_trimmed_and_fitted_in_proportion(void **state) {
    (void)state;
    for (int unit = 1; unit <= 300; unit += 299) {
        const int side = 5 * unit, stride = side + 3;
        uint8_t *mask = calloc((size_t)stride, (size_t)side);
        for (int y = 0; y < side; y++) memset(mask + y * stride + side, 255, 3); // Not in the mask.
        for (int y = unit; y < 2 * unit; y++) memset(mask + y * stride, 255, 2 * (size_t)unit);
        ash_fire *fire = new_canvas();
        assert_int_equal(ash_fire_set_mask(fire, mask, side, side, (size_t)stride, NULL), ASH_OK);
        const shape s = shape_of(fire);
        assert_centered_with_room_above(s);
        assert_between(s.bottom - s.top, 99, 100);
        assert_between(s.right - s.left, 199, 200);
        free(mask);
    }
}

static void a_null_mask_brings_back_the_bottom_edge(void **state) {
    (void)state;
    ash_fire *fire = new_canvas();
    assert_int_equal(ash_fire_set_text(fire, "A", NULL), ASH_OK);
    assert_int_equal(ash_fire_set_mask(fire, NULL, 0, 0, 0, NULL), ASH_OK);
    assert_int_equal(shape_of(fire).hash, shape_of(new_canvas()).hash);
}

static void every_printable_character_has_a_shape_of_its_own(void **state) {
    (void)state;
    uint64_t hashes['~' + 1];
    for (int c = '!'; c <= '~'; c++) {
        hashes[c] = shape_of_text((char[]){'H', (char)c, 'H', 0}).hash;
        for (int other = '!'; other < c; other++)
            if (hashes[c] == hashes[other]) fail_msg("%c and %c", c, other);
    }
}

static void text_is_centered_and_long_text_wraps(void **state) {
    (void)state;
    const shape title = shape_of_text("GAME OVER");
    assert_centered_with_room_above(title);
    assert_between(title.right - title.left, 0.85 * WIDTH, 0.9 * WIDTH);
    assert_between(title.bottom - title.top, 30, 60);

    char speech[ASH_MAX_FIRE_TEXT + 1] = {0};
    for (int i = 0; i < ASH_MAX_FIRE_TEXT; i++) speech[i] = "burning words "[i % 14];
    const shape block = shape_of_text(speech);
    assert_centered_with_room_above(block);
    assert_between(block.bottom - block.top, 80, 102);
}

static void dots_and_tails_stay_inside_the_room_for_text(void **state) {
    (void)state;
    const shape capital = shape_of_text("H"), small = shape_of_text("j");
    assert_between(small.top, capital.top - 1, capital.top + 1);
    assert_between(small.bottom, capital.bottom - 1, capital.bottom + 1);
    assert_between(shape_of_text("x").top, capital.top + 10, capital.top + 30);
}

static void line_ends_and_outer_blanks_change_nothing(void **state) {
    (void)state;
    const uint64_t clean = shape_of_text("A B\nC").hash;
    assert_int_equal(shape_of_text("\n A\tB\r\nC \r\n").hash, clean);
    assert_int_not_equal(shape_of_text("A B C").hash, clean);
}

static void a_bad_source_is_named_and_leaves_the_old_one(void **state) {
    (void)state;
    ash_fire *fire = new_canvas();
    assert_int_equal(ash_fire_set_text(fire, "OLD", NULL), ASH_OK);
    ash_error e;
    assert_error(ash_fire_set_text(fire, "CAFÉ", &e), &e, ASH_ERROR_UNSUPPORTED, "É, U+00C9");
    assert_error(ash_fire_set_text(fire, "🔥", &e), &e, ASH_ERROR_UNSUPPORTED, "U+1F525");
    assert_error(ash_fire_set_text(fire, "\033[0m", &e), &e, ASH_ERROR_UNSUPPORTED, "no U+001B");
    assert_error(ash_fire_set_text(fire, "CAF\xC9", &e), &e, ASH_ERROR_ARGUMENT, "not UTF-8");
    assert_error(ash_fire_set_text(fire, " \n", &e), &e, ASH_ERROR_ARGUMENT, "nothing to burn");
    char essay[ASH_MAX_FIRE_TEXT + 2] = {0};
    memset(essay, 'A', ASH_MAX_FIRE_TEXT + 1);
    assert_error(ash_fire_set_text(fire, essay, &e), &e, ASH_ERROR_LIMIT, "1025 bytes");

    const uint8_t empty[4] = {0};
    assert_error(ash_fire_set_mask(fire, empty, 2, 2, 2, &e), &e, ASH_ERROR_ARGUMENT, "nothing");
    assert_error(ash_fire_set_mask(fire, empty, 2, 2, 1, &e), &e, ASH_ERROR_ARGUMENT, "stride");
    assert_error(ash_fire_set_mask(fire, empty, 2, 0, 2, &e), &e, ASH_ERROR_LIMIT, "2x0");
    assert_int_equal(shape_of(fire).hash, shape_of_text("OLD").hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_of_the_frames_size_is_used_as_it_is),
        cmocka_unit_test(any_other_mask_is_trimmed_and_fitted_in_proportion),
        cmocka_unit_test(a_null_mask_brings_back_the_bottom_edge),
        cmocka_unit_test(every_printable_character_has_a_shape_of_its_own),
        cmocka_unit_test(text_is_centered_and_long_text_wraps),
        cmocka_unit_test(dots_and_tails_stay_inside_the_room_for_text),
        cmocka_unit_test(line_ends_and_outer_blanks_change_nothing),
        cmocka_unit_test(a_bad_source_is_named_and_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
