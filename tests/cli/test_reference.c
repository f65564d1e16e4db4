#include "shell.h"

static void the_reference_page_is_current(void **state) {
    (void)state;
    if (shell("ashfall materials --markdown | diff - '%s'", REFERENCE_PAGE) != 0)
        fail_msg("run: ashfall materials --markdown > docs/reference/builtin-materials.md\n%s",
                 out);
}

static void a_files_text_stays_text_on_the_page(void **state) {
    (void)state;
    run("echo '\"a|b\": {phase: solid, group: \"<i>\", about: \"[x](y) *z*\"}' >m.yaml");
    run("ashfall materials --markdown m.yaml");
    assert_holds(out, "\n## \\<i\\>\n");
    assert_holds(out, "| **a\\|b**<br>\\[x\\](y) \\*z\\* | solid |");
}

static void a_run_reports_temperatures(void **state) {
    (void)state;
    run("echo '{size: [3, 1], draw: [{material: ice, rect: [1, 0, 1, 1], temperature: -12.5}]}' "
        ">cold.yaml");
    assert_holds(run("ashfall run cold.yaml --ticks 0 --temperatures"), "\n20 -12.5 20\n");
    assert_holds(run("ashfall run cold.yaml --ticks 0 --temperatures --json"),
                 "\"temperatures\": [\n[20,-12.5,20]]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_reference_page_is_current),
        SCRATCH_TEST(a_files_text_stays_text_on_the_page),
        SCRATCH_TEST(a_run_reports_temperatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
