// One entry under `draw`, while it is read. Its keys come from its kind's row in
// world/command_table.c.
#pragma once

#include "scene/loader.h"
#include "world/command_table.h"

// What the keys are read into. The command is first, so that its fields' offsets hold here too.
typedef struct ash_entry_values {
    ash_command command;
    ash_timing timing;

    // These become part of the command once all keys are known.
    int rect[4], circle[3], line[4], thickness, at[2];
    ash_node map, image, legend, cells, stored, covers, colors;
    bool sprite;
} ash_entry_values;

typedef struct ash_entry_draft {
    ash_loader *loader;
    const ash_node *node;
    const char *verb; // The key that says what the entry does, for errors.
    ash_entry_values value, given;
} ash_entry_draft;

// entry_keys.c: picks the kind of command, and reads the keys. An entry such as
// {character: hero, remove: false} sets `does_nothing`.
bool ash_read_entry_keys(ash_entry_draft *draft, bool *does_nothing);

// entry_shape.c: gives the command its shape, and the cells and colors that go with that.
bool ash_read_entry_shape(ash_entry_draft *draft);

// paste.c
bool ash_read_stored_cells(ash_loader *loader, const char *key, const ash_node *node,
                           ash_command *command);

// Fails at a key's line with `"key" <cause>`.
static inline bool entry_fail(const ash_entry_draft *draft, const char *key, const char *cause) {
    return ash_yaml_fail(&draft->loader->yaml, ash_node_line_of(draft->node, key), "\"%s\" %s", key,
                         cause);
}

// Fails for two keys that cannot be in one entry. `advice` may be NULL.
static inline bool entry_fail_pair(const ash_entry_draft *draft, const char *key, const char *other,
                                   const char *advice) {
    return ash_yaml_fail(&draft->loader->yaml, ash_node_line_of(draft->node, key),
                         "\"%s\" does not go with \"%s\"%s", key, other, advice ? advice : "");
}
