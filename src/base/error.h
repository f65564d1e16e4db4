// Filling in an ash_error. Each function returns the status, so a failure is one return statement.
#pragma once

#include "ashfall/base.h"

#define ASH_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

ASH_PRINTF(3) ash_status ash_fail(ash_error *error, ash_status status, const char *format, ...);

// Puts "file:line: " in front, or "file: " for line 0.
ASH_PRINTF(5)
ash_status ash_fail_at(ash_error *error, ash_status status, const char *file, int line,
                       const char *format, ...);

ash_status ash_fail_memory(ash_error *error);
