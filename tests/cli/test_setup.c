// What the set-up script installs, with shell functions in place of the system's programs.
#include "cli/shell.h"

#define WITH_NEEDS(needs)                                                                          \
    ". '" NEEDS "'; needs_of() { echo " needs "; }; can_install() { true; }; "                     \
    "as_root() { echo \"$*\"; }; "

static void only_what_is_missing_is_installed(void **state) {
    (void)state;
    run(WITH_NEEDS("a:sh b:no-such-program c:stdio.h d:no_such.h") "install_needs job");
    assert_holds(out, "Installing with apt-get: b d\n");
    assert_holds(out, "--no-install-recommends b d\n");
    assert_string_equal(run(WITH_NEEDS("a:sh c:stdio.h") "install_needs job"), "");
}

static void without_apt_what_is_missing_is_listed(void **state) {
    (void)state;
    assert_refused(WITH_NEEDS("a:sh b:no-such-program") "can_install() { false; }; "
                                                        "install_needs job",
                   1, "again:\n  b\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(only_what_is_missing_is_installed),
        SCRATCH_TEST(without_apt_what_is_missing_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
