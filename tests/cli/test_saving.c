#include "cli/shell.h"

#include <stdio.h>

static void a_run_goes_on_from_its_save(void **state) {
    char hash[64];
    snprintf(hash, sizeof hash, "%s", run("ashfall run pile.yaml --ticks 30 | grep hash"));
    run("ashfall run pile.yaml --ticks 10 --save pile.ash && rm pile.yaml");
    assert_holds(run("ashfall run pile.ash --ticks 5 --save pile.ash"), "tick     15\n");
    assert_holds(run("ashfall run pile.ash --ticks 15 --threads 2"), hash);
    assert_holds(run("mkdir more && printf 'save: ../pile.ash\\nticks: 15' > more/on.yaml && "
                     "ashfall run more/on.yaml"),
                 hash);
    assert_int_not_equal(shell("ashfall run pile.ash --ticks 15 --seed 99 | grep '%.25s'", hash),
                         0);
    run("ashfall render pile.ash --ticks 0 -o pile.png && test -s pile.png");
}

static void a_save_that_cannot_be_written_or_read_is_refused(void **state) {
    assert_refused("ashfall run pile.yaml --ticks 1000000000 --save no/pile.ash", 1, "no/pile.ash");
    assert_refused("ashfall run pile.yaml --save pile.yaml", 2, "not a scene");
    assert_refused("ashfall run missing.yaml --save pile.ash", 1, "missing.yaml");
    assert_string_equal(run("ls -A"), "pile.yaml\n");
    run("ashfall run pile.yaml --save pile.ash && head -c 900 pile.ash > cut.ash && : > none.ash");
    assert_refused("ashfall run cut.ash", 1, "cut.ash: the save is cut off");
    assert_refused("ashfall run none.ash", 1, "none.ash: the file is empty");
    assert_refused("(printf PK; cat pile.ash) > other.ash; ashfall run other.ash", 1,
                   "other.ash: this is not an Ashfall save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_run_goes_on_from_its_save),
        SCRATCH_TEST(a_save_that_cannot_be_written_or_read_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
