// The bytes for a terminal, played back on a small model of one.
#include "cli/shell.h"
#include "media/picture.h"
#include "media/screen.h"

#include <ashfall/fire.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 200, ROWS = 50, PIXELS = COLUMNS * ROWS * 2 };

static uint32_t pixels[PIXELS], shown[PIXELS];
static const picture image = {pixels, COLUMNS, 2 * ROWS};

typedef struct model {
    long column, row;
    uint32_t ink, paper;
} model;

static char *obey_sequence(model *terminal, char *next) {
    long numbers[10] = {0};
    int count = 0;
    do {
        numbers[count++] = strtol(next + 1, &next, 10);
    } while (*next == ';' && count < 10);
    if (*next == 'H') {
        terminal->row = numbers[0] - 1;
        terminal->column = numbers[1] - 1;
    } else if (*next == 'C') {
        terminal->column += numbers[0] ? numbers[0] : 1;
    } else {
        assert_int_equal(*next, 'm');
        for (const long *n = numbers; n < numbers + count; n += 5)
            *(n[0] == 38 ? &terminal->ink : &terminal->paper) =
                (uint32_t)(n[2] << 16 | n[3] << 8 | n[4]);
    }
    return next + 1;
}

static size_t draw(screen *display) {
    const size_t count = screen_draw(display, &image, 0);
    model terminal = {-1, -1, 0xABCDEF, 0xABCDEF};
    for (char *next = display->bytes; next < display->bytes + count;) {
        if (*next == '\033') {
            next = obey_sequence(&terminal, next + 1);
            continue;
        }
        const bool full = !strncmp(next, "█", 3);
        assert_in_range(terminal.column, 0, COLUMNS - 1);
        assert_in_range(terminal.row, 0, ROWS - 1);
        uint32_t *top = &shown[terminal.row * 2 * COLUMNS + terminal.column++];
        top[0] = full || !strncmp(next, "▀", 3) ? terminal.ink : terminal.paper;
        top[COLUMNS] = full || !strncmp(next, "▄", 3) ? terminal.ink : terminal.paper;
        next += *next == ' ' ? 1 : 3;
    }
    return count;
}

// The root mean square, in levels of a channel.
static double error_shown(void) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += color_distance(shown[i], rgb_of(&pixels[i]));
    return sqrt(sum / 9 / PIXELS);
}

static void check_fire(ash_fire_kind kind, bool classic) {
    ash_fire_def def = ash_default_fire_def();
    def.kind = kind;
    def.classic = classic;
    def.width = image.width;
    def.height = image.height;
    ash_fire *fire = ash_fire_create(&def, NULL);
    ash_fire_settle(fire);
    screen display = {0};
    assert_true(screen_reset(&display, COLUMNS, ROWS, true, NULL));
    size_t bytes = 0;
    for (int frame = 0; frame < 30; frame++) {
        ash_fire_step(fire);
        ash_fire_paint(fire, ASH_FIRE_OPAQUE, (uint8_t *)pixels, COLUMNS * sizeof *pixels);
        bytes += draw(&display);
        assert_true(error_shown() < 8);
    }
    assert_in_range(bytes / 30, 1, 80000);

    for (int frame = 0; frame < 60; frame++) draw(&display);
    assert_true(error_shown() == 0);
    assert_int_equal(draw(&display), 0);
    pixels[1234] ^= 0x010101;
    assert_in_range(draw(&display), 1, 64);
    assert_true(error_shown() == 0);
    screen_free(&display);
    ash_fire_destroy(fire);
}

static void fires_keep_to_the_budget_and_still_pictures_become_exact(void **state) {
    (void)state;
    for (int classic = 0; classic < 2; classic++) {
        check_fire(ASH_FIRE_DOOM, classic);
        check_fire(ASH_FIRE_BLUR, classic);
    }
}

static void colors_map_to_the_nearest_of_256(void **state) {
    (void)state;
    static const struct {
        uint8_t rgba[4];
        const char *sequence;
    } cases[] = {{{0, 0, 0}, "48;5;16m"},
                 {{255, 255, 255}, "48;5;231m"},
                 {{250, 100, 10}, "48;5;202m"},
                 {{120, 118, 116}, "48;5;243m"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        screen display = {0};
        assert_true(screen_reset(&display, 1, 1, false, NULL));
        memcpy(&pixels[0], cases[i].rgba, 4);
        pixels[1] = pixels[0];
        screen_draw(&display, &(picture){pixels, 1, 2}, 0);
        assert_non_null(strstr(display.bytes, cases[i].sequence));
        screen_free(&display);
    }
}

static void a_picture_is_fitted_whole_and_centered(void **state) {
    (void)state;
    uint32_t fitted[5 * 2];
    picture_fit(&(picture){(uint32_t[]){1, 2}, 2, 1}, &(picture){fitted, 5, 2});
    assert_memory_equal(fitted, ((uint32_t[]){1, 1, 2, 2, 0, 1, 1, 2, 2, 0}), sizeof fitted);
    picture_fit(&(picture){(uint32_t[]){2, 4, 6, 8}, 2, 2}, &(picture){fitted, 3, 1});
    assert_memory_equal(fitted, ((uint32_t[]){0, 5, 0}), 3 * sizeof *fitted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fires_keep_to_the_budget_and_still_pictures_become_exact),
        cmocka_unit_test(colors_map_to_the_nearest_of_256),
        cmocka_unit_test(a_picture_is_fitted_whole_and_centered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
