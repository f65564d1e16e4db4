// Reads a material file into the definitions, by the rows of keys.h.
#include "base/numbers.h"
#include "materials/definitions.h"
#include "materials/files.h"

#include <stdlib.h>
#include <string.h>

bool ash_materials_read_name(const ash_materials *materials, const ash_yaml *yaml, const char *key,
                             const ash_node *node, ash_material *material) {
    if (!node->text[0]) return ash_fail_value(yaml, key, node, "the name of a material");
    *material = ash_materials_find(materials, node->text);
    if (*material != ASH_NO_MATERIAL) return true;
    if (ash_after_word(node->text, "any")) return ash_fail_value(yaml, key, node, "one material");
    ash_guess guess = {.word = node->text};
    for (int i = 0; i < materials->count; i++) {
        ash_guess_offer(&guess, ash_materials_name(materials, (ash_material)i));
    }
    return ash_yaml_fail(yaml, node->line, "unknown material %s%s", ash_quote(node->text).text,
                         ash_guess_phrase(&guess).text);
}

static bool read_material(const ash_form *form, const ash_key *key, const ash_node *node,
                          void *field) {
    return ash_materials_read_name(form->context, form->yaml, key->name, node, field);
}

static bool read_materials(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    ash_materials *materials = form->context;
    ash_definitions *defs = materials->defs;
    const int count = node_item_count(node);
    if (count > ASH_MAX_MATERIALS) {
        return ash_yaml_fail_limit(form->yaml, node->line, "\"%s\" has over %d names", key->name,
                                   ASH_MAX_MATERIALS);
    }
    if (!ASH_RESERVE(&materials->allocator, &defs->listed, (size_t)count)) {
        return yaml_fail_memory(form->yaml);
    }
    *(ash_span *)field = (ash_span){(uint32_t)defs->listed.count, (uint32_t)count};
    for (int i = 0; i < count; i++) {
        ash_material *material = &defs->listed.items[defs->listed.count++];
        if (!ash_materials_read_selector(materials, form->yaml, key->name, node_item(node, i),
                                         material))
            return false;
    }
    return true;
}

static bool read_text(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_materials *materials = form->context;
    ash_definitions *defs = materials->defs;
    if (node->kind != NODE_TEXT) return ash_fail_value(form->yaml, key->name, node, "text");
    if (!ASH_RESERVE(&materials->allocator, &defs->strings, (size_t)node->count + 1)) {
        return yaml_fail_memory(form->yaml);
    }
    ash_node_copy_line(node, defs->strings.items + defs->strings.count);
    *(uint32_t *)field = (uint32_t)defs->strings.count;
    defs->strings.count += (size_t)node->count + 1;
    return true;
}

// A text, or a list of texts, which are joined by spaces.
static bool read_words(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    const ash_definitions *defs = ((ash_materials *)form->context)->defs;
    *(uint32_t *)field = node_item_count(node) ? (uint32_t)defs->strings.count : 0;
    for (int i = 0; i < node_item_count(node); i++) {
        uint32_t start = 0;
        if (!read_text(form, key, node_item(node, i), &start)) return false;
        if (i) defs->strings.items[start - 1] = ' ';
    }
    return true;
}

static bool read_colors(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    ash_colors_field *colors = field;
    colors->count = node_item_count(node);
    if (colors->count < 1 || colors->count > ASH_MAX_COLORS) {
        return ash_yaml_fail(form->yaml, node->line, "\"%s\" must have from 1 to %d colors, not %d",
                             key->name, ASH_MAX_COLORS, colors->count);
    }
    for (int i = 0; i < colors->count; i++) {
        if (!ash_read_color(form, key, node_item(node, i), &colors->items[i])) return false;
    }
    return true;
}

static bool read_shares(const ash_form *form, const ash_key *key, const ash_node *node,
                        ash_shares *shares) {
    double total = 0;
    for (int i = 0; i < node->count && i < ASH_MAX_OUTCOMES; i++) {
        const ash_node *name = node_key(node, i);
        const ash_key share_key = {.name = name->text, .high = 1};
        float share;
        if (!read_material(form, key, name, &shares->material[i]) ||
            !ash_read_float(form, &share_key, node_value(node, i), &share)) {
            return false;
        }
        for (int j = 0; j < i; j++) {
            if (shares->material[j] != shares->material[i]) continue;
            return ash_fail_duplicate(form->yaml, name, node_key(node, j)->line);
        }
        // Rounding the running total makes shares that add up to 1 come to exactly certain.
        total += share;
        shares->share[i] = (ash_chance)(total * ASH_CERTAIN + 0.5) - shares_total(shares);
        shares->count++;
    }
    if (shares_total(shares) > ASH_CERTAIN) {
        return ash_yaml_fail(form->yaml, node->line, "the shares of \"%s\" add up to more than 1",
                             key->name);
    }
    if (node->count + (shares_total(shares) < ASH_CERTAIN) <= ASH_MAX_OUTCOMES) return true;
    return ash_yaml_fail_limit(form->yaml, node->line,
                               "\"%s\" can name %d materials, or %d if their shares add up to 1",
                               key->name, ASH_MAX_OUTCOMES - 1, ASH_MAX_OUTCOMES);
}

bool ash_read_outcome(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_shares *shares = field;
    *shares = (ash_shares){0};
    if (node->kind == NODE_MAPPING) return read_shares(form, key, node, shares);
    if (node->kind == NODE_LIST) {
        return ash_fail_value(form->yaml, key->name, node,
                              "a material, or shares such as {smoke: 0.3, ash: 0.05}");
    }
    *shares = (ash_shares){.count = 1, .share = {ASH_CERTAIN}};
    return read_material(form, key, node, shares->material);
}

const char *const ash_side_words[] = {[WHERE_ANY] = "any",
                                      [WHERE_ABOVE] = "above",
                                      [WHERE_BELOW] = "below",
                                      [WHERE_BESIDE] = "beside",
                                      NULL};
const char *const ash_phase_words[] = {[ASH_GAS] = "gas",
                                       [ASH_LIQUID] = "liquid",
                                       [ASH_POWDER] = "powder",
                                       [ASH_SOLID] = "solid",
                                       NULL};

#define read_flag ash_read_bool
#define read_int ash_read_int
#define read_float ash_read_float
#define read_choice ash_read_choice
#define read_color ash_read_color
#define read_texture ash_read_texture
#define read_tags ash_read_tags
#define read_outcome ash_read_outcome
#define read_patterns ash_read_patterns

// One item of "reactions", which may have several partners.
typedef struct reaction_item {
    ash_span partners;
    ash_reaction_def reaction;
} reaction_item;

#define REACTION_ROW(in, name, type, initial, flags, description, ...)                             \
    {ASH_KEY(reaction_item, #name, in name, read_##type), __VA_ARGS__},

static const ash_key REACTION_ROWS[] = {
    {ASH_KEY(reaction_item, "with", partners, read_materials)},
    REACTION_KEYS(REACTION_ROW, reaction.){0},
};

static bool read_reaction(const ash_form *outer, const ash_node *node) {
    ash_materials *materials = outer->context;
    ash_definitions *defs = materials->defs;
    reaction_item entry = {.reaction = ash_reaction_defaults};
    const ash_form form = {outer->yaml, &entry, NULL, materials};
    if (!ash_read_keys(&form, REACTION_ROWS, node, "a reaction")) return false;

    const char *lack = NULL;
    if (!entry.reaction.becomes.count && !entry.reaction.other_becomes.count &&
        !entry.reaction.report) {
        lack = "\"becomes\" or \"other_becomes\"";
    }
    if (!entry.reaction.becomes.count && entry.reaction.gradual) lack = "\"becomes\" to be gradual";
    if (!entry.partners.count) lack = "\"with\"";
    if (lack) return ash_yaml_fail(form.yaml, node->line, "a reaction needs %s", lack);

    if (defs->own_reactions.count > 4 * (size_t)MAX_REACTIONS) {
        return ash_yaml_fail_limit(form.yaml, node->line, "there are over %d reactions",
                                   MAX_REACTIONS);
    }
    if (!ASH_RESERVE(&materials->allocator, &defs->own_reactions, entry.partners.count)) {
        return yaml_fail_memory(form.yaml);
    }
    for (uint32_t i = 0; i < entry.partners.count; i++) {
        entry.reaction.with = defs->listed.items[entry.partners.first + i];
        defs->own_reactions.items[defs->own_reactions.count++] = entry.reaction;
    }
    return true;
}

static int by_partner(const void *a, const void *b) {
    return ((const ash_reaction_def *)a)->with - ((const ash_reaction_def *)b)->with;
}

// Reads a list of reactions onto the end of `own_reactions`, sorted by partner.
static bool read_reaction_list(const ash_form *form, const ash_node *node, ash_span *span) {
    const ash_materials *materials = form->context;
    const ash_reaction_defs *all = &materials->defs->own_reactions;
    uint64_t seen[(ASH_FIRST_TAG + ASH_MAX_TAGS) / 64] = {0};
    *span = (ash_span){.first = (uint32_t)all->count};
    for (int i = 0; i < node_item_count(node); i++) {
        if (!read_reaction(form, node_item(node, i))) return false;
        for (; span->first + span->count < all->count; span->count++) {
            const ash_material with = all->items[span->first + span->count].with;
            if (seen[with / 64] >> with % 64 & 1) {
                return ash_yaml_fail(form->yaml, node_item(node, i)->line,
                                     "a second reaction with \"%s\"; give one, with shares",
                                     ash_selector_name(materials, with).text);
            }
            seen[with / 64] |= (uint64_t)1 << with % 64;
        }
    }
    qsort(all->items + span->first, span->count, sizeof *all->items, by_partner);
    return true;
}

bool ash_node_is_none(const ash_node *node) {
    bool wanted = node_item_count(node) > 0;
    ash_node_is_bool(node, &wanted);
    return !wanted;
}

// Reactions add to those that the material has; "false" or "[]" takes them all away.
static bool read_reactions(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    ash_materials *materials = form->context;
    ash_reaction_defs *all = &materials->defs->own_reactions;
    ash_reactions_field *reactions = field;
    ash_span *span = &reactions->span, added;
    if (ash_node_is_none(node)) {
        *reactions = (ash_reactions_field){.inherits_none = true};
        return true;
    }
    if (node->kind == NODE_TEXT) {
        return ash_fail_value(form->yaml, key->name, node, "a list of reactions, or false");
    }
    if (!read_reaction_list(form, node, &added)) return false;
    if (!ASH_RESERVE(&materials->allocator, all, span->count + added.count)) {
        return yaml_fail_memory(form->yaml);
    }
    *span = span->count ? ash_merge_reactions(all, all, *span, all, added) : added;
    return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define KEY_ROW(in, name, type, initial, flags, description, ...)                                  \
    {ASH_KEY(ash_material_def, #name, in name, read_##type), __VA_ARGS__},
#define NESTED_ROWS(name, in, KEYS)                                                                \
    {ASH_KEY(ash_material_def, name, in on, ash_read_section),                                     \
     .keys = (const ash_key[]){KEYS(KEY_ROW, in){0}}},
#define SECTION_ROW(name, KEYS, description) NESTED_ROWS(#name, name., KEYS)
#define CHANGE_ROW(name, kind) NESTED_ROWS(#name, changes[kind]., CHANGE_KEYS)
// NOLINTEND(bugprone-macro-parentheses)

static const ash_key MATERIAL_ROWS[] = {MATERIAL_KEYS(KEY_ROW, SECTION_ROW, CHANGE_ROW){0}};
_Static_assert(sizeof MATERIAL_ROWS <= ASH_MAX_KEYS * sizeof(ash_key), "raise ASH_MAX_KEYS");

const char *ash_phase_name(ash_phase phase) {
    return (unsigned)phase <= ASH_SOLID ? ash_phase_words[phase] : NULL;
}

#define KEY_FLAGS(in, name, type, initial, flags, ...) flags,
#define NO_FLAGS(...) 0,

// The rules rely on air being zero in every plane, so it can have few keys.
static bool check_air(const ash_material_file *file) {
    static const uint8_t flags[] = {MATERIAL_KEYS(KEY_FLAGS, NO_FLAGS, NO_FLAGS)};
    ash_material_entry *const air = file_entry(file, ASH_AIR);
    if (file->written) air->own.tags = air->given.tags = (ash_tags_field){0}; // See write.c.
    const char *given = (const char *)&air->given;
    for (const ash_key *key = MATERIAL_ROWS; key->name; key++) {
        if (!given[key->offset] || flags[key - MATERIAL_ROWS] & AIR_TOO) continue;
        return ash_yaml_fail(file->yaml, ash_node_line_of(file->nodes[ASH_AIR].keys, key->name),
                             "air cannot have \"%s\"; only its looks and \"conducts\" can change",
                             key->name);
    }
    return true;
}

bool ash_is_material_name(const ash_node *name) {
    for (const char *c = name->text; *c; c++) {
        if (control_length(c)) return false;
    }
    return name->count >= 1 && name->count <= ASH_MAX_NAME;
}

static bool enter_name(ash_material_file *file, const ash_node *name, const ash_node *keys) {
    ash_materials *materials = file->materials;
    const ash_yaml *yaml = file->yaml;
    if (!ash_is_material_name(name)) {
        return ash_yaml_fail(yaml, name->line,
                             "the name %s must have 1 to %d bytes and no control characters",
                             ash_quote(name->text).text, ASH_MAX_NAME);
    }
    int index = ash_materials_find(materials, name->text);
    if (index == ASH_NO_MATERIAL) {
        index = materials->count;
        if (index == ASH_MAX_MATERIALS) {
            return ash_yaml_fail_limit(yaml, name->line, "\"%s\" is past the limit of %d materials",
                                       name->text, ASH_MAX_MATERIALS);
        }
        if (!ash_add_material_entry(materials, name->text)) return yaml_fail_memory(yaml);
    }
    const ash_node *first = file->nodes[index].name;
    if (first) return ash_fail_duplicate(yaml, name, first->line);
    file->nodes[index] = (ash_material_nodes){name, keys};
    return true;
}

// Whether the keys define a material afresh, and do not just change one that has the same name.
static bool is_whole_definition(const ash_node *keys) {
    return ash_node_find(keys, "inherits") || ash_node_find(keys, "phase");
}

bool ash_read_definitions(ash_material_file *file) {
    const ash_node *root = file->root;
    ash_materials *materials = file->materials;
    if (ash_node_is_null(root)) return true;
    if (root->kind != NODE_MAPPING) {
        return ash_yaml_fail(file->yaml, root->line,
                             "materials must be a mapping from each name to its keys, such as "
                             "\"mud: {inherits: sand}\"");
    }
    if (!ASH_RESERVE(&materials->allocator, &materials->defs->entries,
                     (size_t)min_int(root->count, ASH_MAX_MATERIALS - materials->count)))
        return yaml_fail_memory(file->yaml);
    // Names come first, so that any material can mention any other.
    for (int i = 0; i < root->count; i++) {
        if (!enter_name(file, node_key(root, i), node_value(root, i)) ||
            !ash_enter_tags(file, node_value(root, i)))
            return false;
    }
    for (int i = 0; i < root->count; i++) {
        const char *name = node_key(root, i)->text;
        ash_material_entry *entry =
            &materials->defs->entries.items[ash_materials_find(materials, name)];
        const ash_form form = {file->yaml, &entry->own, &entry->given, materials};
        if (is_whole_definition(node_value(root, i)))
            *entry = (ash_material_entry){.name = entry->name, .usual_label = entry->usual_label};
        entry->added = true;
        entry->yields = false;
        if (!ash_read_keys(&form, MATERIAL_ROWS, node_value(root, i), ash_quote(name).text)) {
            return false;
        }
    }
    return check_air(file);
}
