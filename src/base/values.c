// The readers of single values that base/schema.h declares.
#include "base/numbers.h"
#include "base/schema.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

// strtod takes the locale's decimal mark, so it is given none: 1.25 goes in as 125e-2.
static bool parse_number(const char *text, double *number) {
    enum { LONGEST = 100, LARGEST_EXPONENT = 9999 };
    if (strlen(text) > LONGEST) return false;
    const int sign = *text == '-' || *text == '+';
    const int whole = (int)strspn(text + sign, DIGITS);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    const int decimals = (int)strspn(fraction, DIGITS);
    const char *rest = fraction + decimals;
    long exponent = 0;
    if (lower_case(*rest) == 'e' && rest[1] != ' ') {
        char *end;
        exponent = strtol(rest + 1, &end, 10);
        if (end > rest + 1) rest = end;
    }
    if (*rest || whole + decimals == 0) return false;
    if (exponent < -LARGEST_EXPONENT || exponent > LARGEST_EXPONENT) return false;
    if (!decimals && !exponent && whole < 10) { // Most are such, and strtod is slow.
        *number = (double)strtol(text, NULL, 10);
        return true;
    }
    char plain[LONGEST + 32];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", sign + whole, text, decimals, fraction,
             exponent - decimals);
    *number = strtod(plain, NULL);
    return true;
}

static bool read_number(const ash_form *form, const ash_key *key, const ash_node *node, bool whole,
                        double *number) {
    const bool parsed = parse_number(node->text, number);
    const bool too_high = parsed && *number > key->high;
    if (parsed && !too_high && *number >= key->low && (!whole || *number == floor(*number))) {
        return true;
    }
    char expected[96];
    snprintf(expected, sizeof expected, "%s from %.0f to %.0f",
             whole ? "a whole number" : "a number", key->low, key->high);
    ash_fail_value(form->yaml, key->name, node, expected);
    if (too_high && whole) form->yaml->error->status = ASH_ERROR_LIMIT;
    return false;
}

bool ash_read_int(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    double number;
    if (!read_number(form, key, node, true, &number)) return false;
    *(int *)field = (int)number;
    return true;
}

bool ash_read_int64(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    double number;
    if (!read_number(form, key, node, true, &number)) return false;
    *(int64_t *)field = (int64_t)number;
    return true;
}

bool ash_read_uint32(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    double number;
    if (!read_number(form, key, node, true, &number)) return false;
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool ash_read_float(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    double number;
    if (!read_number(form, key, node, false, &number)) return false;
    *(float *)field = (float)number;
    return true;
}

bool ash_read_uint64(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    // Digits are read as they are, because a double would lose some.
    const char *rest = node->text + strspn(node->text, DIGITS);
    const char *decimals = rest + (*rest == '.');
    if (rest > node->text && !decimals[strspn(decimals, "0")]) {
        errno = 0;
        *(uint64_t *)field = strtoull(node->text, NULL, 10);
        if (errno == 0) return true;
    }
    double number;
    if (parse_number(node->text, &number) && number >= 0 && number < 0x1p53 &&
        number == floor(number)) {
        *(uint64_t *)field = (uint64_t)number;
        return true;
    }
    return ash_fail_value(form->yaml, key->name, node,
                          "a whole number from 0 to 18446744073709551615");
}

static int count_words(const char *const *words) {
    int count = 0;
    while (words[count]) count++;
    return count;
}

static bool read_list(const ash_form *form, const ash_key *key, const ash_node *node,
                      ash_key_reader *read_item, char *items, size_t item_size) {
    const int count = count_words(key->words);
    if (node->kind != NODE_LIST || node->count != count) {
        char expected[96];
        ash_writer writer = {expected, sizeof expected, 0};
        for (int i = 0; i < count; i++) ash_write(&writer, "%s%s", i ? ", " : "[", key->words[i]);
        ash_write(&writer, "]");
        return ash_fail_value(form->yaml, key->name, node, expected);
    }
    for (int i = 0; i < count; i++) {
        if (read_item(form, key, &node->items[i], items + (size_t)i * item_size)) continue;
        char *message = form->yaml->error->message;
        ash_writer writer = {message, sizeof form->yaml->error->message, strlen(message)};
        ash_write(&writer, ", for its %s", key->words[i]);
        return false;
    }
    return true;
}

bool ash_read_ints(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    return read_list(form, key, node, ash_read_int, field, sizeof(int));
}

bool ash_read_floats(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    return read_list(form, key, node, ash_read_float, field, sizeof(float));
}

bool ash_read_weights(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_key keys[ASH_MAX_KEYS + 1] = {{0}};
    for (size_t i = 0; key->words[i]; i++)
        keys[i] = (ash_key){key->words[i], i * sizeof(float), sizeof(float), ash_read_float,
                            key->low,      key->high,         NULL,          NULL};
    return ash_read_keys(&(ash_form){.yaml = form->yaml, .values = field}, keys, node,
                         ash_quote(key->name).text);
}

bool ash_node_is_bool(const ash_node *node, bool *truth) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (int i = 0; i < ASH_COUNT_OF(words); i++) {
        if (!ash_same_word(node->text, words[i])) continue;
        *truth = i % 2;
        return true;
    }
    return false;
}

bool ash_read_bool(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    return ash_node_is_bool(node, field) ||
           ash_fail_value(form->yaml, key->name, node, "true or false");
}

bool ash_read_choice(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    const int count = count_words(key->words);
    for (int i = 0; i < count; i++) {
        if (!ash_same_word(node->text, key->words[i])) continue;
        *(int *)field = i;
        return true;
    }
    ash_guess guess = {.word = node->text};
    char choices[256];
    ash_writer writer = {choices, sizeof choices, 0};
    for (int i = 0; i < count; i++) {
        ash_guess_offer(&guess, key->words[i]);
        ash_write(&writer, "%s%s", list_separator(i, count, " or "), key->words[i]);
    }
    if (!guess.nearest) return ash_fail_value(form->yaml, key->name, node, choices);
    return ash_yaml_fail(form->yaml, node->line, "\"%s\" must be %s, not %s%s", key->name, choices,
                         ash_quote(node->text).text, ash_guess_phrase(&guess).text);
}

bool ash_read_color(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    const char *digits = node->text + (node->text[0] == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    const bool is_short = count == 3 && digits > node->text;
    if (digits[count] || (count != 6 && count != 8 && !is_short)) {
        return ash_fail_value(form->yaml, key->name, node,
                              "a color such as \"#c2b280\" (in quotes: a bare # starts a comment)");
    }
    uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
    if (is_short) bits = ((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11;
    if (count != 8) bits = bits << 8 | 0xFF;
    *(ash_color *)field = (ash_color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16),
                                      (uint8_t)(bits >> 8), (uint8_t)bits};
    return true;
}

void ash_node_copy_line(const ash_node *node, char *line) {
    char *end = line;
    for (const char *c = node->text; *c; c += max_int(control_length(c), 1)) {
        *end++ = control_length(c) ? ' ' : *c;
    }
    while (end > line && end[-1] == ' ') end--;
    *end = '\0';
}
