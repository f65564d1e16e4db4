#include "scene/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void ash_emit_base64(ash_text *text, const char *indent, const void *bytes, size_t size) {
    enum { GROUPS_A_LINE = 24 };
    for (const uint8_t *next = bytes; size;) {
        char line[4 * GROUPS_A_LINE + 1] = "";
        for (char *digit = line; size && digit < line + 4 * GROUPS_A_LINE;) {
            const size_t count = size < 3 ? size : 3;
            uint32_t bits = 0;
            for (size_t i = 0; i < count; i++) bits |= (uint32_t)*next++ << (16 - 8 * i);
            for (size_t i = 0; i < 4; i++)
                *digit++ = i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=';
            size -= count;
        }
        ash_emit(text, "%s%s\n", indent, line);
    }
}

bool ash_read_base64(const char *text, uint8_t *bytes, size_t *size) {
    uint32_t bits = 0;
    *size = 0;
    for (int count = 0; *text; text++) {
        const char *const digit = strchr(DIGITS, *text);
        if (!digit && !strchr("= \t\r\n", *text)) return false;
        if (!digit) continue;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        if ((count += 6) >= 8) bytes[(*size)++] = (uint8_t)(bits >> (count -= 8));
    }
    return true;
}
