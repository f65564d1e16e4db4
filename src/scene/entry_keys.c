// Which kind of command an entry is, and reading its keys by that kind's fields.
#include "materials/files.h"
#include "scene/entry.h"

#include <string.h>

static bool read_material(const ash_form *form, const ash_key *key, const ash_node *node,
                          void *field) {
    const ash_loader *loader = form->context;
    return ash_materials_read_name(loader->scene->materials, form->yaml, key->name, node, field);
}

static bool read_name(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    if (node->kind != NODE_TEXT || node->count >= ASH_BODY_NAME_SIZE || ash_node_is_null(node) ||
        node->text[0] == '#')
        return ash_fail_value(form->yaml, key->name, node,
                              "a name of up to 63 bytes that does not start with \"#\"");
    ash_node_copy_line(node, field);
    return true;
}

// A name, or "#" and a handle.
static bool read_ref(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_body_ref *const ref = field;
    if (node->text[0] != '#') return read_name(form, key, node, ref->name);
    const ash_node number = {NODE_TEXT, TEXT_PLAIN, node->line, node->count - 1, node->text + 1, 0};
    return ash_read_uint64(form, key, &number, &ref->handle);
}

static bool read_switch(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    (void)field;
    return ash_read_bool(form, key, node, &(bool){false});
}

static const char *const POINT[] = {"x", "y", NULL};
static const char *const CIRCLE[] = {"x", "y", "radius", NULL};
static const char *const RECT[] = {"x", "y", "width", "height", NULL};
static const char *const LINE[] = {"x", "y", "end x", "end y", NULL};

#define KEY(name, field, reader) ASH_KEY(ash_entry_values, name, field, reader)
#define NODE(field) KEY(#field, field, ash_read_node)
#define PLACE(name, field, names)                                                                  \
    KEY(name, field, ash_read_ints), .low = -ASH_MAX_COORDINATE, .high = ASH_MAX_COORDINATE,       \
                                     .words = (names)

// clang-format off
static const ash_key TIMING_KEYS[] = {
    {KEY("tick", timing.tick, ash_read_int64), .high = MAX_SCENE_TICK},
    {KEY("after", timing.tick, ash_read_int64), .high = MAX_SCENE_TICK},
    {KEY("every", timing.every, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK},
    {KEY("until", timing.until, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK}, {0}};
static const ash_key SHAPE_KEYS[] = {
    {PLACE("rect", rect, RECT)}, {PLACE("circle", circle, CIRCLE)}, {PLACE("line", line, LINE)},
    {NODE(map)}, {NODE(image)}, {PLACE("at", at, POINT)},
    {KEY("thickness", thickness, ash_read_int), .low = 1, .high = 2 * ASH_MAX_COORDINATE + 1}, {0}};
static const ash_key MATERIAL_KEYS[] = {
    {KEY("material", command.material, read_material)}, {NODE(legend)}, {NODE(cells)}, {0}};
// In a command that draws nothing, these say which cells of a stamp are part of the shape.
static const ash_key MASK_KEYS[] = {{NODE(legend)}, {NODE(covers)}, {0}};
static const ash_key COLOR_KEYS[] = {{NODE(colors)}, {KEY("sprite", sprite, ash_read_bool)}, {0}};
// clang-format on

typedef struct key_table {
    int count;
    ash_key keys[ASH_MAX_KEYS + 1];
} key_table;

static void add_key(key_table *table, ash_key key) {
    if (table->count < ASH_MAX_KEYS) table->keys[table->count++] = key;
    table->keys[table->count].name = NULL;
}

static void add_keys(key_table *table, const ash_key *keys) {
    while (keys->name) add_key(table, *keys++);
}

static void add_field(key_table *table, ash_command_kind kind, const ash_command_field *field) {
    ash_key key = field->key;
    switch (field->type) {
    case FIELD_VALUE: break;
    case FIELD_SWITCH: key.read = read_switch; break;
    case FIELD_ANY_MATERIAL:
    case FIELD_SOLID: key.read = read_material; break;
    case FIELD_NAME: key.read = read_name; break;
    case FIELD_REF: key.read = read_ref; break;
    case FIELD_CIRCLE: key = (ash_key){PLACE(key.name, circle, CIRCLE)}; break;
    case FIELD_RECT: key = (ash_key){PLACE(key.name, rect, RECT)}; break;
    case FIELD_STORED: key = (ash_key){KEY(key.name, stored, ash_read_node)}; break;
    case FIELD_MATERIAL: add_keys(table, MATERIAL_KEYS); return;
    case FIELD_COLORS: add_keys(table, COLOR_KEYS); return;
    case FIELD_SHAPE:
        add_keys(table, SHAPE_KEYS);
        if (!field_of_type(kind, FIELD_MATERIAL)) add_keys(table, MASK_KEYS);
        return;
    }
    add_key(table, key);
}

static void list_keys(key_table *table, ash_command_kind kind) {
    table->count = 0;
    EACH_FIELD(field, kind) add_field(table, kind, field);
    add_keys(table, TIMING_KEYS);
}

static bool has_key(const key_table *table, const char *name) {
    for (int i = 0; i < table->count; i++)
        if (ash_same_word(table->keys[i].name, name)) return true;
    return false;
}

static bool is_switched_off(const ash_command_field *field, const ash_node *value) {
    bool on = true;
    return field->type == FIELD_SWITCH && ash_node_is_bool(value, &on) && !on;
}

static bool has_place(ash_command_kind kind) {
    return field_of_type(kind, FIELD_SHAPE) || field_of_type(kind, FIELD_CIRCLE);
}

// A bit for a word's first letter, in either case.
static uint32_t initial_of(const char *word) {
    return (uint32_t)1 << (word[0] & 31);
}

// The initials of the keys that an entry may have, which rule out most verbs without a search.
static uint32_t initials_in(const ash_node *entry) {
    uint32_t initials = 0;
    for (int i = 0; entry->kind == NODE_MAPPING && i < entry->count; i++)
        initials |= initial_of(node_key(entry, i)->text);
    return initials & initial_of("<<") ? UINT32_MAX : initials;
}

// The first of a kind's verbs that the entry has, or NULL. A pair such as `ignite: false` is none:
// it leaves the shape to another action.
static const ash_command_field *verb_in(const ash_node *entry, uint32_t initials,
                                        ash_command_kind kind) {
    for (const ash_command_field *field = ash_command_types[kind].fields; field->verb; field++) {
        if (!(initials & initial_of(field->key.name))) continue;
        const ash_node *value = ash_node_find(entry, field->key.name);
        if (value && !(is_switched_off(field, value) && has_place(kind))) return field;
    }
    return NULL;
}

// Kinds share keys: `temperature` is a verb and also goes with `material`, and `push` is for a body
// or a character. So each key that a kind reads counts most, then its having a verb, and last what
// it needs and the entry lacks.
static int fit_of(const ash_node *entry, ash_command_kind kind) {
    int fit = ash_command_types[kind].fields->verb ? 4 : 0;
    EACH_FIELD(field, kind) {
        bool found = ash_node_find(entry, field->key.name);
        for (const ash_key *key = MATERIAL_KEYS; field->type == FIELD_MATERIAL && key->name; key++)
            found = found || ash_node_find(entry, key->name);
        if (found) fit += 8;
        if (!found && field->required) fit -= field->type == FIELD_REF ? 2 : 1;
    }
    return fit;
}

// Between two that fit equally well, the entry is wrong. The verbs' spelling then picks the error.
static ash_command_kind choose_kind(const ash_node *entry, const ash_command_field **verb) {
    ash_command_kind best = ASH_COMMAND_DRAW;
    int best_fit = fit_of(entry, best);
    const uint32_t initials = initials_in(entry);
    *verb = NULL;
    for (ash_command_kind kind = 0; kind < ASH_COMMAND_KIND_COUNT; kind++) {
        const ash_command_field *found = verb_in(entry, initials, kind);
        const int fit = found ? fit_of(entry, kind) : -1;
        if (fit > best_fit ||
            (found && *verb && fit == best_fit && strcmp(found->key.name, (*verb)->key.name) < 0))
            best = kind, best_fit = fit, *verb = found;
    }
    return best;
}

// For a key that the entry's kind lacks. One that is like no key at all is left to ash_read_keys.
static bool explain_stray(const ash_entry_draft *d, const ash_node *key, const char *advice) {
    ash_guess guess = {.word = key->text};
    const char *known = NULL;
    const ash_command_field *owner =
        NULL; // The first field of a kind with a shape that has the key.
    int owners = 0;
    for (ash_command_kind kind = 0; kind < ASH_COMMAND_KIND_COUNT; kind++) {
        key_table table;
        list_keys(&table, kind);
        for (const ash_key *other = table.keys; other < table.keys + table.count; other++) {
            ash_guess_offer(&guess, other->name);
            if (!ash_same_word(other->name, key->text)) continue;
            known = other->name;
            if (has_place(kind)) owner = ash_command_types[kind].fields, owners++;
        }
    }
    const ash_yaml *yaml = &d->loader->yaml;
    if (!known)
        return !guess.nearest || strchr(key->text, ':') ||
               ash_yaml_fail(yaml, key->line, "unknown key %s in an entry%s",
                             ash_quote(key->text).text, ash_guess_phrase(&guess).text);
    if (owners == 1 && owner->verb && strcmp(owner->key.name, known) != 0 &&
        has_place(d->value.command.kind))
        return ash_yaml_fail(yaml, key->line, "\"%s\" goes only with \"%s\"", known,
                             owner->key.name);
    return entry_fail_pair(d, known, d->verb, strcmp(known, "material") ? NULL : advice);
}

// The switch that a pair such as `ignite: false` turns off, or NULL.
static const ash_command_field *switch_off(const ash_node *key, const ash_node *value) {
    for (ash_command_kind kind = 0; kind < ASH_COMMAND_KIND_COUNT; kind++) {
        const ash_command_field *field = field_of_type(kind, FIELD_SWITCH);
        if (field && has_place(kind) && ash_same_word(field->key.name, key->text) &&
            is_switched_off(field, value))
            return field;
    }
    return NULL;
}

// Fails for the keys of other kinds. A switch that is off is harmless, and joins the table.
static bool check_strays(const ash_entry_draft *d, const ash_node *mapping, key_table *table,
                         const char *advice) {
    for (int i = 0; mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        const ash_node *key = node_key(mapping, i), *value = node_value(mapping, i);
        if (strcmp(key->text, "<<") == 0) {
            for (int j = 0; j < node_item_count(value); j++)
                if (!check_strays(d, node_item(value, j), table, advice)) return false;
        } else if (!has_key(table, key->text)) {
            const ash_command_field *off =
                has_place(d->value.command.kind) ? switch_off(key, value) : NULL;
            if (off) add_field(table, d->value.command.kind, off);
            if (!off && !explain_stray(d, key, advice)) return false;
        }
    }
    return true;
}

static bool finish_field(ash_entry_draft *d, const ash_command_field *field) {
    ash_command *const command = &d->value.command;
    const ash_node *node = ash_node_find(d->node, field->key.name);
    if (!node && field->required)
        return ash_yaml_fail(&d->loader->yaml, d->node->line, "\"%s\" needs \"%s\"%s", d->verb,
                             field->key.name, field->advice ? field->advice : "");
    if (field->given_flag) *field_given_flag(field, command) = node;
    // Air that filled only air would do nothing, so a tap of air is a drain.
    const bool drains = d->given.command.material && command->material == ASH_AIR;
    if (!node && field->true_in_taps)
        *(bool *)field_place(field, command) = d->value.timing.every && !drains;
    if (!node) return true;
    if (field->sign) {
        float amount = 0;
        ash_read_float(&(ash_form){.yaml = &d->loader->yaml}, &field->key, node, &amount);
        *(float *)field_place(field, command) += (float)field->sign * amount;
    }
    for (const ash_command_field *other = field + 1; field->alone && other->key.name; other++)
        if (ash_node_find(d->node, other->key.name))
            return entry_fail_pair(d, field->key.name, other->key.name, NULL);
    return true;
}

bool ash_read_entry_keys(ash_entry_draft *d, bool *does_nothing) {
    const ash_command_field *verb;
    const ash_command_kind kind = choose_kind(d->node, &verb);
    d->value.command = ash_default_command(kind, (ash_shape){0});
    d->verb = verb ? verb->key.name : ash_node_find(d->node, "legend") ? "legend" : "material";
    *does_nothing = verb && is_switched_off(verb, ash_node_find(d->node, d->verb));
    key_table table;
    list_keys(&table, kind);
    const ash_form form = {&d->loader->yaml, &d->value, &d->given, d->loader};
    if (!check_strays(d, d->node, &table, verb ? verb->advice : NULL) ||
        !ash_read_keys(&form, table.keys, d->node, "an entry"))
        return false;
    EACH_FIELD(field, kind) {
        // The keys of a sum were read over each other, and finish_field adds them up.
        if (field->sign) *(float *)field_place(field, &d->value.command) = 0;
    }
    EACH_FIELD(field, kind) {
        if (!finish_field(d, field)) return false;
    }
    return true;
}
