// JSON writes a character past U+FFFF as two escapes, such as \uD83D\uDD25, which libyaml refuses.
//
// Only the parser knows where such text is an escape and where it is literal. So before parsing,
// each pair is replaced by a placeholder of the same length: \0 and the pair's offset in ten
// digits. In a parsed value, a placeholder whose \0 has become a zero byte was an escape.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A file's bytes: UTF-8, or UTF-16 with its byte-order mark.
typedef struct ash_encoded_text {
    const char *bytes;
    size_t size;
} ash_encoded_text;

bool ash_has_surrogate_pairs(ash_encoded_text text);

// Copies the text to `masked`, which is as large, with a placeholder for each pair.
void ash_mask_surrogate_pairs(ash_encoded_text text, char *masked);

// Turns each placeholder in a parsed value into its character, or back into the literal text.
// `value` ends in a zero, and `text` is the original file. Returns the value's new length.
size_t ash_unmask_surrogate_pairs(ash_encoded_text text, char *value, size_t length);
