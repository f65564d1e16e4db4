// Running the program as a user does: from a shell, in a scratch folder, with `ashfall` on the
// PATH.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/// The standard output of the last command, with a zero after it, and its standard error.
extern char out[1 << 22], err[1 << 12];
extern size_t out_size;

/// A cmocka fixture: an empty current folder, apart from pile.yaml, a 41×31 scene.
int enter_scratch(void **state);
int leave_scratch(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

/// Runs a shell command and returns its exit status.
__attribute__((format(printf, 1, 2))) int shell(const char *format, ...);

/// Runs a shell command that has to succeed, and returns `out`.
__attribute__((format(printf, 1, 2))) const char *run(const char *format, ...);

/// Repeats a shell command until it succeeds.
void wait_until(const char *command);

void assert_holds(const char *text, const char *part);

/// The command ends with this status, prints nothing, and has `message` in its error.
void assert_refused(const char *command, int status, const char *message);
