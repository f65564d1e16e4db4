// Burning words in other scripts and fonts. DejaVu comes with fontconfig.
#include "cli/shell.h"

#include <stdlib.h>

// The fuel alone: the classic rule holds it at full heat, and one step lets little else grow.
#define FUEL "ashfall fire --classic --size 160x80 --frames 1 --matrix "

static void assert_same(const char *one, const char *other, bool same) {
    run(FUEL "%s >one && " FUEL "%s >other && grep -qw 37 one", one, other);
    assert_int_equal(shell("cmp -s one other"), !same);
}

static void text_that_the_built_in_font_lacks_takes_a_system_font(void **state) {
    (void)state;
    assert_same("--text Café", "--text Cafè", false);
    assert_same("--text Café", "--text 'Cafe\u0301'", true);
    assert_same("--text Огонь", "--text Огонь --font 'sans bold'", true);
}

static void letters_join_and_run_from_right_to_left(void **state) {
    (void)state;
    // The second of each is what the first should look like, in characters that need neither.
    assert_same("--text 'אש'", "--text '\xE2\x80\xADשא\xE2\x80\xAC'", true);
    assert_same("--text 'نار' --font 'DejaVu Sans'",
                "--text '\uFEE7\uFE8E\uFEAD' --font 'DejaVu Sans'", true);
}

static void a_font_is_a_name_or_a_file(void **state) {
    (void)state;
    run("cp \"$(fc-match -f '%%{file}' 'DejaVu Serif:bold')\" own.ttf");
    assert_same("--text Ash --font own.ttf", "--text Ash --font 'dejavu serif bold'", true);
    assert_same("--text Ash --font own.ttf", "--text Ash --font 'DejaVu Sans'", false);
}

static void what_cannot_be_drawn_is_refused(void **state) {
    (void)state;
    assert_refused(FUEL "--text Ash --font 'No Such'", 2, "no font 'No Such'");
    assert_refused(FUEL "--text Ash --font lost.ttf", 1, "cannot read lost.ttf");
    assert_refused(FUEL "--text Ash --font pile.yaml", 1, "pile.yaml: it is not a TrueType");
    assert_refused(FUEL "--font serif", 2, "needs a --text");
    assert_refused(FUEL "--text '\U0010FFFD'", 1, "no font here has U+10FFFD");
    assert_refused(FUEL "--text 'é\xFF'", 2, "not UTF-8");
    assert_refused(FUEL "--text '\u3000'", 2, "nothing to burn");
}

int main(void) {
    // Fontconfig keeps its tables by offsets, which look like leaks.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(text_that_the_built_in_font_lacks_takes_a_system_font),
        SCRATCH_TEST(letters_join_and_run_from_right_to_left),
        SCRATCH_TEST(a_font_is_a_name_or_a_file),
        SCRATCH_TEST(what_cannot_be_drawn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
