#include "base/schema.h"

#include <string.h>

bool ash_fail_value(const ash_yaml *yaml, const char *key, const ash_node *node,
                    const char *expected) {
    ash_phrase found = ash_quote(node->text);
    ash_writer writer = {found.text, sizeof found.text, 0};
    if (node->kind == NODE_LIST) ash_write(&writer, "a list of %d", node->count);
    if (node->kind == NODE_MAPPING) ash_write(&writer, "a mapping");
    if (ash_node_is_null(node) && node->count == 0) ash_write(&writer, "empty");
    return ash_yaml_fail(yaml, node->line, "%s must be %s, not %s", ash_quote(key).text, expected,
                         found.text);
}

bool ash_fail_duplicate(const ash_yaml *yaml, const ash_node *key, int first_line) {
    return ash_yaml_fail(yaml, key->line, "duplicate key %s; the first is on line %d",
                         ash_quote(key->text).text, first_line);
}

// A hint for the odd keys that common typing mistakes inside braces produce, or NULL.
static const char *explain_stray_key(const char *name) {
    if (strchr(name, ':')) return "; put a space after the colon";
    const bool is_digits = name[0] && !name[strspn(name, "0123456789")];
    return is_digits ? "; a decimal takes a point, as in 0.5, and a list takes [ ]" : NULL;
}

static bool fail_unknown(const ash_yaml *yaml, const ash_key *keys, const ash_node *name,
                         const char *what) {
    ash_guess guess = {.word = name->text};
    int count = 0;
    while (keys[count].name) ash_guess_offer(&guess, keys[count++].name);

    char help[512];
    ash_writer writer = {help, sizeof help, 0};
    if (explain_stray_key(name->text)) {
        ash_write(&writer, "%s", explain_stray_key(name->text));
    } else if (guess.nearest) {
        ash_write(&writer, "%s", ash_guess_phrase(&guess).text);
    } else {
        ash_write(&writer, "; the keys are ");
        for (int i = 0; i < count; i++) {
            ash_write(&writer, "%s%s", list_separator(i, count, " and "), keys[i].name);
        }
    }
    return ash_yaml_fail(yaml, name->line, "unknown key %s in %s%s", ash_quote(name->text).text,
                         what, help);
}

// YAML's "<<" brings in other mappings, of which the first wins.
static bool read_merged(const ash_form *form, const ash_key *keys, const ash_node *merged,
                        const char *what) {
    for (int i = node_item_count(merged) - 1; i >= 0; i--) {
        if (!ash_read_keys(form, keys, node_item(merged, i), what)) return false;
    }
    return true;
}

bool ash_read_keys(const ash_form *form, const ash_key *keys, const ash_node *mapping,
                   const char *what) {
    if (ash_node_is_null(mapping)) return true;
    if (mapping->kind != NODE_MAPPING) {
        return ash_yaml_fail(form->yaml, mapping->line,
                             "%s must be a mapping of \"key: value\" pairs, not %s", what,
                             mapping->kind == NODE_LIST ? "a list" : ash_quote(mapping->text).text);
    }
    const ash_node *merged = ash_node_find(mapping, "<<");
    if (merged && !read_merged(form, keys, merged, what)) return false;

    int lines[ASH_MAX_KEYS] = {0};
    for (int i = 0; i < mapping->count; i++) {
        const ash_node *name = node_key(mapping, i), *value = node_value(mapping, i);
        if (value == merged) continue;
        const ash_key *key = keys;
        while (key->name && !ash_same_word(key->name, name->text)) key++;
        if (!key->name) return fail_unknown(form->yaml, keys, name, what);
        if (lines[key - keys]) return ash_fail_duplicate(form->yaml, name, lines[key - keys]);
        lines[key - keys] = name->line;
        if (!key->read(form, key, value, (char *)form->values + key->offset)) return false;
        if (form->given) memset((char *)form->given + key->offset, 1, key->size);
    }
    return true;
}

bool ash_read_section(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    if (ash_node_is_bool(node, field)) return true;
    if (node->kind != NODE_MAPPING) {
        return ash_fail_value(form->yaml, key->name, node, "a mapping, true or false");
    }
    *(bool *)field = true;
    return ash_read_keys(form, key->keys, node, ash_quote(key->name).text);
}

bool ash_read_node(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    (void)form, (void)key;
    *(ash_node *)field = *node;
    return true;
}
