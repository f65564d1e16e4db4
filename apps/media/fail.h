// The program reports failure as the library does, in an ash_error that main prints once.
// ASH_ERROR_ARGUMENT stands for a wrong call.
#pragma once

#include <ashfall/base.h>

#include <stdio.h>

/// Fills in the error and returns false, so that a caller can `return fail(...)`.
__attribute__((format(printf, 3, 4))) bool fail(ash_error *error, ash_status status,
                                                const char *format, ...);

/// Fails with the cause that errno holds.
bool fail_to_write(ash_error *error, const char *path);

bool fail_for_memory(ash_error *error);

/// Prints text that came from a user, with "?" for whatever a terminal would act on.
void print_plain(const char *text, FILE *stream);
