// Filling in an ash_error. Each function returns the status, so a failure is one return statement.
#pragma once

#include "ashfall/base.h"

// To MinGW's GCC, plain "printf" is Microsoft's, which has no %zu. It links C11's.
#if defined(__clang__)
#define ASH_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define ASH_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#endif

ASH_PRINTF(3) ash_status ash_fail(ash_error *error, ash_status status, const char *format, ...);

// Puts "file:line: " in front, or "file: " for line 0.
ASH_PRINTF(5)
ash_status ash_fail_at(ash_error *error, ash_status status, const char *file, int line,
                       const char *format, ...);

ash_status ash_fail_memory(ash_error *error);
