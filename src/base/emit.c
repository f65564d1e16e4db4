#include "base/emit.h"

#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(ash_text *text, size_t size) {
    text->out_of_memory =
        text->out_of_memory || !ASH_RESERVE(text->allocator, &text->bytes, size + 1);
    return !text->out_of_memory;
}

void ash_emit_bytes(ash_text *text, const void *bytes, size_t size) {
    if (!make_room(text, size)) return;
    memcpy(text->bytes.items + text->bytes.count, bytes, size);
    text->bytes.items[text->bytes.count += size] = '\0';
}

void ash_emit(ash_text *text, const char *format, ...) {
    for (size_t size = 64; make_room(text, size);) {
        const size_t room = text->bytes.capacity - text->bytes.count;
        va_list arguments;
        va_start(arguments, format);
        size = (size_t)vsnprintf(text->bytes.items + text->bytes.count, room, format, arguments);
        va_end(arguments);
        if (size >= room) continue;
        text->bytes.count += size;
        return;
    }
}

static bool is_plain(const char *string) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return string[0] > '9' && !string[strspn(string, letters)] && !ash_same_word(string, "null");
}

// Controls, the separators of lines and paragraphs, the byte-order mark and the two after it.
static bool needs_escape(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029 ||
           code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

void ash_emit_string(ash_text *text, const char *string) {
    if (is_plain(string)) {
        ash_emit(text, "%s", string);
        return;
    }
    ash_emit(text, "\"");
    for (const char *next = string; *next;) {
        const char *const start = next;
        const uint32_t code = ash_take_code_point(&next);
        if (code == '"' || code == '\\') ash_emit(text, "\\");
        if (needs_escape(code)) {
            ash_emit(text, "\\u%04X", (unsigned)code);
        } else {
            ash_emit_bytes(text, start, (size_t)(next - start));
        }
    }
    ash_emit(text, "\"");
}

// A number as `digits` times ten to the `exponent`.
typedef struct decimal {
    char digits[DBL_DECIMAL_DIG + 1];
    int count, exponent;
} decimal;

static decimal rounded(double size, int count) {
    char printed[64];
    snprintf(printed, sizeof printed, "%.*e", count - 1, size);
    decimal number = {.count = 0};
    const char *c = printed;
    for (; *c != 'e'; c++)
        if (*c >= '0' && *c <= '9') number.digits[number.count++] = *c;
    number.exponent = atoi(c + 1) - (count - 1);
    return number;
}

static bool reads_as(const decimal *number, float size) {
    char plain[64];
    snprintf(plain, sizeof plain, "%se%d", number->digits, number->exponent);
    const double read = strtod(plain, NULL);
    return read <= FLT_MAX && (float)read == size;
}

void ash_emit_float(ash_text *text, float value) {
    const float size = fabsf(value);
    if (size < 1e9f && size == floorf(size)) {
        ash_emit(text, "%d", (int)value);
        return;
    }
    decimal n = rounded(size, 1);
    while (!reads_as(&n, size) && n.count < DBL_DECIMAL_DIG) n = rounded(size, n.count + 1);
    const char *const sign = value < 0 ? "-" : "";
    const int whole = n.count + n.exponent;
    if (n.exponent >= 0 || whole < -6) {
        ash_emit(text, "%s%se%d", sign, n.digits, n.exponent);
    } else if (whole > 0) {
        ash_emit(text, "%s%.*s.%s", sign, whole, n.digits, n.digits + whole);
    } else {
        ash_emit(text, "%s0.%.*s%s", sign, -whole, "000000", n.digits);
    }
}

// Without printf, since a texture has many.
void ash_emit_color(ash_text *text, ash_color color) {
    static const char digits[] = "0123456789abcdef";
    const uint8_t channels[] = {color.r, color.g, color.b, color.a};
    char quoted[sizeof "\"#rrggbbaa\""] = "\"#";
    size_t length = 2;
    for (int i = 0; i < (color.a == 0xFF ? 3 : 4); i++) {
        quoted[length++] = digits[channels[i] >> 4];
        quoted[length++] = digits[channels[i] & 0xF];
    }
    quoted[length++] = '"';
    ash_emit_bytes(text, quoted, length);
}

// A weight of 1 changes nothing, and is left out.
static void emit_weights(ash_text *text, const ash_key *key, const float *weights) {
    ash_emit(text, "{");
    for (int i = 0; key->words[i]; i++) {
        if (weights[i] == 1) continue;
        ash_emit_key(text, key->words[i]);
        ash_emit_float(text, weights[i]);
    }
    ash_emit(text, "}");
}

void ash_emit_value(ash_text *text, const ash_key *key, const void *field) {
    ash_key_reader *const read = key->read;
    if (read == ash_read_bool) ash_emit(text, *(const bool *)field ? "true" : "false");
    if (read == ash_read_int) ash_emit(text, "%d", *(const int *)field);
    if (read == ash_read_int64) ash_emit(text, "%" PRId64, *(const int64_t *)field);
    if (read == ash_read_uint32) ash_emit(text, "%" PRIu32, *(const uint32_t *)field);
    if (read == ash_read_uint64) ash_emit(text, "%" PRIu64, *(const uint64_t *)field);
    if (read == ash_read_float) ash_emit_float(text, *(const float *)field);
    if (read == ash_read_choice) ash_emit(text, "%s", key->words[*(const int *)field]);
    if (read == ash_read_color) ash_emit_color(text, *(const ash_color *)field);
    if (read == ash_read_weights) emit_weights(text, key, field);
    if (read != ash_read_ints && read != ash_read_floats) return;
    ash_emit(text, "[");
    for (int i = 0; key->words[i]; i++) {
        ash_emit_item(text);
        if (read == ash_read_ints) ash_emit(text, "%d", ((const int *)field)[i]);
        if (read == ash_read_floats) ash_emit_float(text, ((const float *)field)[i]);
    }
    ash_emit(text, "]");
}

void ash_emit_item(ash_text *text) {
    if (!text->out_of_memory && !strchr("[{", text->bytes.items[text->bytes.count - 1]))
        ash_emit_bytes(text, ", ", 2);
}

void ash_emit_key(ash_text *text, const char *key) {
    ash_emit_item(text);
    ash_emit_string(text, key);
    ash_emit_bytes(text, ": ", 2);
}
