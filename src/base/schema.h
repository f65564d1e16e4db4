// Reading YAML mappings into structs, by a table of keys.
//
// A key's row names its field, the function that reads it, and its range. Unknown keys, duplicates,
// letter case, merge keys and the wording of errors are handled once, here.
#pragma once

#include "ashfall/materials.h"
#include "base/text.h"
#include "base/yaml.h"

#include <stddef.h>

// A struct that is being filled.
typedef struct ash_form {
    const ash_yaml *yaml;
    void *values;
    void *given;   // NULL, or a struct like `values`. Each byte of a field that is read becomes 1.
    void *context; // For the caller's own readers.
} ash_form;

typedef struct ash_key ash_key;

typedef bool ash_key_reader(const ash_form *form, const ash_key *key, const ash_node *node,
                            void *field);

struct ash_key {
    const char *name; // NULL ends a table, which has at most ASH_MAX_KEYS.
    size_t offset, size;
    ash_key_reader *read;
    double low, high;         // For numbers.
    const char *const *words; // The choices, or the names of a list's numbers. NULL ends them.
    const ash_key *keys;      // For a section.
};

enum { ASH_MAX_KEYS = 64 };

// The start of a key's row.
#define ASH_KEY(type, key, field, reader)                                                          \
    .name = (key), .offset = offsetof(type, field), .size = sizeof(((type *)0)->field),            \
    .read = (reader)

// Reads a mapping; nothing at all serves for an empty one. `what` names it in errors.
bool ash_read_keys(const ash_form *form, const ash_key *keys, const ash_node *mapping,
                   const char *what);

// Readers, by the type of their field.
ash_key_reader ash_read_bool;    // bool
ash_key_reader ash_read_int;     // int
ash_key_reader ash_read_int64;   // int64_t, within 2^53.
ash_key_reader ash_read_uint32;  // uint32_t
ash_key_reader ash_read_uint64;  // uint64_t, with no range.
ash_key_reader ash_read_float;   // float
ash_key_reader ash_read_ints;    // An int for each of `words`.
ash_key_reader ash_read_floats;  // A float for each of `words`.
ash_key_reader ash_read_weights; // The same from a mapping, which may leave some out.
ash_key_reader ash_read_choice;  // int: an index into `words`.
ash_key_reader ash_read_color;   // ash_color
ash_key_reader ash_read_node;    // ash_node, for a value that has to wait for other keys.
ash_key_reader ash_read_section; // bool: false, true, or true and a mapping of `keys`.

// Whether a value is true or false, which goes in `truth`.
bool ash_node_is_bool(const ash_node *node, bool *truth);

// Copies text as one line with no control characters, into `node->count` + 1 bytes.
void ash_node_copy_line(const ash_node *node, char *line);

// Fails with `"key" must be <expected>, not <the value>`.
bool ash_fail_value(const ash_yaml *yaml, const char *key, const ash_node *node,
                    const char *expected);

// Fails for a key that its mapping already has.
bool ash_fail_duplicate(const ash_yaml *yaml, const ash_node *key, int first_line);
