// A YAML file as a tree in which every value knows its line.
//
// libyaml's own tree has no bound on nesting or on what aliases stand for, so this one is built
// from its events. Values stay text: base/schema.h gives them types, by what their key expects.
#pragma once

#include "base/error.h"
#include "base/memory.h"

// The limits count an alias's content every time it is used, as ASH_MAX_FILE_SIZE does for text.
enum { ASH_MAX_NESTING = 64, ASH_MAX_VALUES = 10000000 };

typedef enum ash_node_kind { NODE_TEXT, NODE_LIST, NODE_MAPPING } ash_node_kind;

typedef enum ash_text_style {
    TEXT_PLAIN,
    TEXT_QUOTED,
    TEXT_BLOCK,  // After a "|": its lines are the file's, from the one after `line`.
    TEXT_FOLDED, // YAML has joined its lines with spaces.
} ash_text_style;

typedef struct ash_node {
    ash_node_kind kind;
    ash_text_style style;
    int line;
    int count;                    // A list's items, a mapping's pairs, or the bytes of text.
    const char *text;             // "" for a list or mapping.
    const struct ash_node *items; // In a mapping, each key, which is text, and then its value.
} ash_node;

// One file that is being read. Functions that take one return false once they have set `error`.
typedef struct ash_yaml {
    const char *name;
    const ash_allocator *allocator;
    ash_error *error; // Never NULL.
    ash_node root;
    struct ash_yaml_block *blocks;
    const struct ash_folder *folder; // Where the files that it names are; NULL if it may name none.
} ash_yaml;

// Takes UTF-8, or UTF-16 with its byte-order mark. Set the first three fields before.
bool ash_yaml_parse(ash_yaml *yaml, const char *text, size_t size);

// Call it after a failed parse too.
void ash_yaml_free(ash_yaml *yaml);

// These set the error, and return false. The first is for wrong content, and the second for a size.
ASH_PRINTF(3) bool ash_yaml_fail(const ash_yaml *yaml, int line, const char *format, ...);
ASH_PRINTF(3) bool ash_yaml_fail_limit(const ash_yaml *yaml, int line, const char *format, ...);

static inline bool yaml_fail_memory(const ash_yaml *yaml) {
    ash_fail_memory(yaml->error);
    return false;
}

static inline const ash_node *node_key(const ash_node *mapping, int index) {
    return &mapping->items[2 * index];
}

static inline const ash_node *node_value(const ash_node *mapping, int index) {
    return &mapping->items[2 * index + 1];
}

// Where a list is expected, one value serves for a list of one.
static inline int node_item_count(const ash_node *node) {
    return node->kind == NODE_LIST ? node->count : 1;
}

static inline const ash_node *node_item(const ash_node *node, int index) {
    return node->kind == NODE_LIST ? &node->items[index] : node;
}

// Nothing at all, "~" or "null".
bool ash_node_is_null(const ash_node *node);

// The value of a key in any letter case, which "<<" may bring in; NULL if it is not there or this
// is no mapping.
const ash_node *ash_node_find(const ash_node *mapping, const char *key);

// The line of a key in a mapping, or else that of the mapping.
int ash_node_line_of(const ash_node *mapping, const char *key);
