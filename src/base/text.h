// Text that users typed: matching it, suggesting corrections, and quoting it in errors. Nothing
// here depends on the locale, so letter case means that of A to Z.
#pragma once

#include "base/error.h"

static inline char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

// Whether a byte of UTF-8 belongs to the character before it.
static inline bool is_utf8_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

// How many bytes the control character at the start of a string has; 0 if it starts with none.
static inline int control_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] == 0xC2 && bytes[1] >= 0x80 && bytes[1] < 0xA0) return 2;
    return bytes[0] < ' ' || bytes[0] == 0x7F;
}

// Moves past one character of UTF-8, and returns its code; UINT32_MAX for bytes that are not one.
uint32_t ash_take_code_point(const char **text);

// Whether a body or a character can have this name, which a scene file must be able to give back:
// UTF-8 with no control characters, no "#" at its start and no space at its end. It may be empty.
bool ash_is_name(const char *name);

// Equal but for letter case.
static inline bool ash_same_word(const char *a, const char *b) {
    for (; lower_case(*a) == lower_case(*b); a++, b++)
        if (!*a) return true;
    return false;
}

// A short string that is returned by value, to be used within one expression.
typedef struct ash_phrase {
    char text[112];
} ash_phrase;

// In double quotes, and cut short if it is long.
ash_phrase ash_quote(const char *text);

// Finds the name that is nearest to a misspelled word. Set only `word`, and then offer each name.
typedef struct ash_guess {
    const char *word;
    const char *nearest; // NULL while none is close.
    int distance;
} ash_guess;

void ash_guess_offer(ash_guess *guess, const char *name);

// `; did you mean "sand"?`, or "" if none was close.
ash_phrase ash_guess_phrase(const ash_guess *guess);

// Text that is built up in a caller's buffer. As with snprintf, `length` counts what did not fit.
typedef struct ash_writer {
    char *text;
    size_t size, length;
} ash_writer;

ASH_PRINTF(2) void ash_write(ash_writer *writer, const char *format, ...);

// What goes before item `index` in a list such as "a, b or c", where `last` is " or ".
static inline const char *list_separator(int index, int count, const char *last) {
    if (index == 0) return "";
    return index == count - 1 ? last : ", ";
}
