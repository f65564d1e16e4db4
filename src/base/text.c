#include "base/text.h"

#include "ashfall/suggest.h"
#include "base/numbers.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORD_LENGTH = 80 };

static size_t common_prefix_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && lower_case(a[length]) == lower_case(b[length])) length++;
    return length;
}

uint32_t ash_take_code_point(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t) * (*text)++;
    if (first < 0x80) return first;
    if (first < 0xC0 || first >= 0xF8) return UINT32_MAX;
    const int more = 1 + (first >= 0xE0) + (first >= 0xF0);
    uint32_t code = first & 0x3Fu >> more;
    for (int i = 0; i < more; i++) {
        if (!is_utf8_continuation(**text)) return UINT32_MAX;
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[more] || code > 0x10FFFF || surrogate ? UINT32_MAX : code;
}

bool ash_is_name(const char *name) {
    for (const char *next = name; *next;) {
        if (control_length(next) || (next[0] == ' ' && !next[1])) return false;
        if (ash_take_code_point(&next) == UINT32_MAX) return false;
    }
    return name[0] != '#';
}

ash_phrase ash_quote(const char *text) {
    int length = 0;
    while (text[length] && length < MAX_WORD_LENGTH) length++;
    while (length > 0 && is_utf8_continuation(text[length])) length--;
    ash_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "\"%.*s%s\"", length, text,
             text[length] ? "..." : "");
    return phrase;
}

// The number of letters that must be added, dropped, changed or swapped with a neighbor.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][MAX_WORD_LENGTH + 1] = {{0}};
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            const char x = lower_case(a[i - 1]), y = lower_case(b[j - 1]);
            row[j] = min_int(min_int(row[j - 1], above[j]) + 1, above[j - 1] + (x != y));
            if (i > 1 && j > 1 && x == lower_case(b[j - 2]) && y == lower_case(a[i - 2])) {
                row[j] = min_int(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void ash_guess_offer(ash_guess *guess, const char *name) {
    if (strlen(guess->word) > MAX_WORD_LENGTH || strlen(name) > MAX_WORD_LENGTH) return;
    const int word_length = (int)strlen(guess->word), name_length = (int)strlen(name);
    const int shorter = min_int(word_length, name_length);
    const int distance = edit_distance(guess->word, word_length, name, name_length);
    const bool is_prefix = shorter >= 3 && (int)common_prefix_length(guess->word, name) == shorter;
    const bool close = distance <= max_int(word_length, name_length) / 3 || is_prefix;
    if (close && (!guess->nearest || distance < guess->distance)) {
        guess->nearest = name;
        guess->distance = distance;
    }
}

ash_phrase ash_guess_phrase(const ash_guess *guess) {
    ash_phrase phrase = {""};
    if (guess->nearest) {
        snprintf(phrase.text, sizeof phrase.text, "; did you mean \"%s\"?", guess->nearest);
    }
    return phrase;
}

const char *ash_suggest(const char *word, const char *const *names, int count) {
    ash_guess guess = {.word = word};
    for (int i = 0; word && names && i < count; i++) {
        if (names[i]) ash_guess_offer(&guess, names[i]);
    }
    return guess.nearest;
}

void ash_write(ash_writer *writer, const char *format, ...) {
    const size_t room = writer->length < writer->size ? writer->size - writer->length : 0;
    va_list arguments;
    va_start(arguments, format);
    const int length =
        vsnprintf(room ? writer->text + writer->length : NULL, room, format, arguments);
    va_end(arguments);
    writer->length += (size_t)max_int(length, 0);
}
