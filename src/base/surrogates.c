#include "base/surrogates.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAIR_LENGTH = 12, OFFSET_DIGITS = 10 };

// The bytes in a code unit.
static size_t unit_size(ash_encoded_text text) {
    const bool utf16 = text.size >= 2 &&
                       (!memcmp(text.bytes, "\xFF\xFE", 2) || !memcmp(text.bytes, "\xFE\xFF", 2));
    return utf16 ? 2 : 1;
}

// If a pair's backslash is at byte `at`, copies the pair as ASCII and returns its character.
// Otherwise returns 0.
static uint32_t read_pair(ash_encoded_text text, size_t at, char pair[PAIR_LENGTH + 1]) {
    const size_t unit = unit_size(text);
    if (at >= text.size || text.size - at <= (PAIR_LENGTH - 1) * unit) return 0;
    for (size_t i = 0; i < PAIR_LENGTH; i++) pair[i] = text.bytes[at + i * unit];
    pair[PAIR_LENGTH] = '\0';
    uint32_t halves[2];
    for (int i = 0; i < 2; i++) {
        const char *escape = pair + i * PAIR_LENGTH / 2;
        if (strncmp(escape, "\\u", 2) != 0 || strspn(escape + 2, "0123456789abcdefABCDEF") != 4)
            return 0;
        halves[i] = (uint32_t)strtoul(escape + 2, NULL, 16) - (i ? 0xDC00 : 0xD800);
        if (halves[i] >= 0x400) return 0;
    }
    return 0x10000 + (halves[0] << 10 | halves[1]);
}

// The offset of the first pair from `at` on, or the text's size.
static size_t find_pair(ash_encoded_text text, size_t at) {
    char pair[PAIR_LENGTH + 1];
    for (const char *found; (found = memchr(text.bytes + at, '\\', text.size - at)); at++) {
        at = (size_t)(found - text.bytes);
        if (read_pair(text, at, pair)) return at;
    }
    return text.size;
}

bool ash_has_surrogate_pairs(ash_encoded_text text) {
    return find_pair(text, 0) < text.size;
}

void ash_mask_surrogate_pairs(ash_encoded_text text, char *masked) {
    memcpy(masked, text.bytes, text.size);
    for (size_t at = find_pair(text, 0); at < text.size; at = find_pair(text, at + 1)) {
        char placeholder[PAIR_LENGTH + 1];
        snprintf(placeholder, sizeof placeholder, "\\0%0*u", OFFSET_DIGITS, (unsigned)at);
        for (size_t i = 0; i < PAIR_LENGTH; i++) masked[at + i * unit_size(text)] = placeholder[i];
    }
}

// read_pair, at the offset that a placeholder's digits give.
static uint32_t read_masked_pair(ash_encoded_text text, const char *digits,
                                 char pair[PAIR_LENGTH + 1]) {
    uint64_t at = 0;
    for (int i = 0; i < OFFSET_DIGITS; i++) {
        if (digits[i] < '0' || digits[i] > '9') return 0;
        at = at * 10 + (uint64_t)(digits[i] - '0');
    }
    return at < text.size ? read_pair(text, (size_t)at, pair) : 0;
}

size_t ash_unmask_surrogate_pairs(ash_encoded_text text, char *value, size_t length) {
    char *out = value;
    for (const char *in = value; in < value + length;) {
        const char *digits = !in[0] ? in + 1 : in[0] == '\\' && in[1] == '0' ? in + 2 : NULL;
        char pair[PAIR_LENGTH + 1];
        const uint32_t character = digits ? read_masked_pair(text, digits, pair) : 0;
        if (!character) {
            *out++ = *in++;
            continue;
        }
        if (in[0]) {
            memcpy(out, pair, PAIR_LENGTH);
            out += PAIR_LENGTH;
        } else { // As UTF-8.
            *out++ = (char)(0xF0 | character >> 18);
            for (int bit = 12; bit >= 0; bit -= 6)
                *out++ = (char)(0x80 | (character >> bit & 0x3F));
        }
        in = digits + OFFSET_DIGITS;
    }
    *out = '\0';
    return (size_t)(out - value);
}
