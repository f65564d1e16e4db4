#include "media/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

bool fail(ash_error *error, ash_status status, const char *format, ...) {
    *error = (ash_error){.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_to_write(ash_error *error, const char *path) {
    return fail(error, ASH_ERROR_FILE, "cannot write %.800s: %s", path, strerror(errno));
}

bool fail_for_memory(ash_error *error) {
    return fail(error, ASH_ERROR_MEMORY, "%s", ash_status_text(ASH_ERROR_MEMORY));
}

void print_plain(const char *text, FILE *stream) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        const bool c1_control = c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0;
        fputc(c1_control || *c < ' ' || *c == 0x7F ? '?' : *c, stream);
        c += c1_control;
    }
}
