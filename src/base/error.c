#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Messages quote users' text and end up on terminals, where control characters would act.
static void replace_controls(char *message) {
    for (char *c = message; *c; c++) memset(c, '?', (size_t)control_length(c));
}

static void finish(ash_error *error, const char *format, va_list arguments) {
    const size_t used = strlen(error->message);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    replace_controls(error->message);
}

ash_status ash_fail(ash_error *error, ash_status status, const char *format, ...) {
    if (!error) return status;
    *error = (ash_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    finish(error, format, arguments);
    va_end(arguments);
    return status;
}

ash_status ash_fail_at(ash_error *error, ash_status status, const char *file, int line,
                       const char *format, ...) {
    if (!error) return status;
    *error = (ash_error){.status = status, .line = line};
    snprintf(error->message, sizeof error->message / 2, line ? "%s:%d: " : "%s: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    finish(error, format, arguments);
    va_end(arguments);
    return status;
}

ash_status ash_fail_memory(ash_error *error) {
    return ash_fail(error, ASH_ERROR_MEMORY, "%s", ash_status_text(ASH_ERROR_MEMORY));
}

const char *ash_status_text(ash_status status) {
    switch (status) {
    case ASH_OK: return "no error";
    case ASH_ERROR_ARGUMENT: return "invalid argument";
    case ASH_ERROR_LIMIT: return "past a limit";
    case ASH_ERROR_MEMORY: return "out of memory";
    case ASH_ERROR_FILE: return "cannot read or write a file";
    case ASH_ERROR_FORMAT: return "invalid file";
    case ASH_ERROR_UNSUPPORTED: return "not supported here";
    }
    return "unknown status";
}
