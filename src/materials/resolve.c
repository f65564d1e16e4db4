// Fills in each material's inherited values and defaults, and checks that its keys agree.
#include "materials/definitions.h"

#include <stdarg.h>
#include <stdio.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define SECTION_DEFAULTS(name, KEYS, description) KEYS(KEY_DEFAULT, name.)
#define CHANGE_DEFAULTS(name, kind) CHANGE_KEYS(KEY_DEFAULT, changes[kind].)
// NOLINTEND(bugprone-macro-parentheses)

const ash_material_def ash_material_defaults = {
    MATERIAL_KEYS(KEY_DEFAULT, SECTION_DEFAULTS, CHANGE_DEFAULTS)};
const ash_reaction_def ash_reaction_defaults = {REACTION_KEYS(KEY_DEFAULT, )};

static const float USUAL_WEIGHT[] = {
    [ASH_GAS] = 0.6f, [ASH_LIQUID] = 1000, [ASH_POWDER] = 1600, [ASH_SOLID] = 2500};

ash_span ash_merge_reactions(ash_reaction_defs *to, const ash_reaction_defs *older_array,
                             ash_span older, const ash_reaction_defs *newer_array, ash_span newer) {
    const size_t first = to->count;
    uint32_t i = 0, j = 0;
    while (i < older.count || j < newer.count) {
        const int a = i < older.count ? older_array->items[older.first + i].with : ASH_NO_MATERIAL;
        const int b = j < newer.count ? newer_array->items[newer.first + j].with : ASH_NO_MATERIAL;
        to->items[to->count++] =
            a < b ? older_array->items[older.first + i] : newer_array->items[newer.first + j];
        i += a <= b;
        j += b <= a;
    }
    return (ash_span){(uint32_t)first, (uint32_t)(to->count - first)};
}

static const char *name_of(const ash_material_file *file, int material) {
    return ash_materials_name(file->materials, (ash_material)material);
}

static int parent_of(const ash_material_file *file, int material) {
    const ash_material_entry *entry = file_entry(file, material);
    return entry->given.inherits ? entry->own.inherits : UNSET;
}

// The line for an error about a key: the material's, or else its nearest ancestor's in this file.
static int line_of(const ash_material_file *file, int material, const char *key) {
    for (int hops = 0; material != UNSET && hops < ASH_MAX_MATERIALS; hops++) {
        const ash_material_nodes *nodes = &file->nodes[material];
        if (nodes->name) {
            return ash_node_find(nodes->keys, key) ? ash_node_line_of(nodes->keys, key)
                                                   : nodes->name->line;
        }
        material = parent_of(file, material);
    }
    return file->root->line;
}

bool ash_fail_material(const ash_material_file *file, int material, const char *key,
                       const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return ash_yaml_fail(file->yaml, line_of(file, material, key), "\"%s\" %s",
                         name_of(file, material), cause);
}

#define KEEP_OWN(in, name, type, initial, flags, ...)                                              \
    if ((flags)&NOT_INHERITED && !*(const char *)&entry->given.name)                               \
        entry->resolved.name = ash_material_defaults.name;

bool ash_inherit_keys(const ash_material_file *file, int material) {
    ash_definitions *defs = file->materials->defs;
    ash_material_entry *entry = file_entry(file, material);
    const int parent = parent_of(file, material);
    const ash_material_def *base =
        parent == UNSET ? &ash_material_defaults : &file_entry(file, parent)->resolved;

    const char *const given = (const char *)&entry->given, *const said = (const char *)&entry->own;
    for (size_t i = 0; i < sizeof(ash_material_def); i++) {
        const char if_given = said[i], otherwise = ((const char *)base)[i];
        ((char *)&entry->resolved)[i] = given[i] ? if_given : otherwise;
    }
    MATERIAL_KEYS(KEEP_OWN, SKIP, SKIP)
    entry->resolved.tags = ash_inherit_tags(&base->tags, &entry->own.tags);
    // An inherited texture would hide the material's own colors.
    if (entry->given.colors.count) entry->resolved.texture = entry->own.texture;
    if (material == ASH_AIR) entry->resolved.phase = ASH_GAS;

    const ash_span own = entry->own.reactions.span;
    const ash_span inherited =
        entry->own.reactions.inherits_none ? (ash_span){0} : base->reactions.span;
    if (!ASH_RESERVE(&file->materials->allocator, &defs->all_reactions,
                     own.count + inherited.count)) {
        return yaml_fail_memory(file->yaml);
    }
    entry->resolved.reactions.span = ash_merge_reactions(&defs->all_reactions, &defs->all_reactions,
                                                         inherited, &defs->own_reactions, own);
    if (defs->all_reactions.count <= MAX_REACTIONS) return true;
    return ash_yaml_fail_limit(file->yaml, line_of(file, material, "reactions"),
                               "with those of \"%s\", there are over %d reactions",
                               name_of(file, material), MAX_REACTIONS);
}

static bool fail_cycle(const ash_material_file *file, int material) {
    char cause[400];
    ash_writer writer = {cause, sizeof cause, 0};
    ash_write(&writer, "inherits from itself: %s", name_of(file, material));
    int ancestor = material;
    do {
        ancestor = parent_of(file, ancestor);
        ash_write(&writer, " -> %s", name_of(file, ancestor));
    } while (ancestor != material);
    return ash_fail_material(file, material, "inherits", "%s", cause);
}

// Parents go before their children. A chain can be thousands long, so this does not recurse.
static bool inherit_all(const ash_material_file *file) {
    enum { WAITING, ON_PATH, DONE };
    uint8_t state[ASH_MAX_MATERIALS] = {WAITING};
    ash_material path[ASH_MAX_MATERIALS];
    file->materials->defs->all_reactions.count = 0;
    for (int i = 0; i < file->materials->count; i++) {
        int length = 0;
        for (int at = i; at != UNSET && state[at] != DONE; at = parent_of(file, at)) {
            if (state[at] == ON_PATH) return fail_cycle(file, at);
            state[at] = ON_PATH;
            path[length++] = (ash_material)at;
        }
        while (length-- > 0) {
            if (!ash_inherit_keys(file, path[length])) return false;
            state[path[length]] = DONE;
        }
    }
    return true;
}

static bool resolve_matter(const ash_material_file *file, int material) {
    ash_material_def *def = &file_entry(file, material)->resolved;
    if (def->phase == UNSET) {
        ash_guess guess = {.word = name_of(file, material)};
        for (int i = 0; i < material; i++) ash_guess_offer(&guess, name_of(file, i));
        return ash_yaml_fail(file->yaml, line_of(file, material, "phase"),
                             "\"%s\" is a new material, so it needs \"phase\" or \"inherits\"%s",
                             guess.word, ash_guess_phrase(&guess).text);
    }
    if (def->weight < 0) def->weight = USUAL_WEIGHT[def->phase];
    if (def->weight == 0)
        return ash_fail_material(file, material, "weight", "needs a \"weight\" above 0");
    if (def->phase == ASH_GAS && def->weight >= AIR_WEIGHT) {
        return ash_fail_material(file, material, "weight",
                                 "is a gas, so its \"weight\" must be below air's 1.2");
    }
    if (def->anchored && def->phase != ASH_SOLID) {
        return ash_fail_material(file, material, "anchored",
                                 "is \"anchored\", which only a solid can be");
    }
    if (def->lifetime.on && !def->lifetime.ticks) {
        return ash_fail_material(file, material, "lifetime", "needs \"ticks\" in its \"lifetime\"");
    }
    return true;
}

// A material's strength defaults to its health.
static bool resolve_blast(const ash_material_file *file, int material) {
    ash_material_def *def = &file_entry(file, material)->resolved;
    if (def->strength == UNSET) def->strength = def->anchored ? 0 : def->health;
    return !def->explodes.on || def->burns.on ||
           ash_fail_material(file, material, "explodes",
                             "explodes when it has burned, so it needs \"burns\"");
}

// A source keeps the copied material in its life byte, so nothing else may use that.
static bool check_copier(const ash_material_file *file, int material) {
    const ash_material_def *def = &file_entry(file, material)->resolved;
    if (def->phase == ASH_SOLID && !def->health && !def->burns.on && !def->corrodes.on &&
        !def->lifetime.on && !def->reactions.span.count && !def->drains && !def->scorches.on)
        return true;
    return ash_fail_material(
        file, material, "copies",
        "copies, so it must be a solid with no \"health\", \"burns\", "
        "\"corrodes\", \"lifetime\", \"drains\", \"scorches\" or \"reactions\"");
}

static bool check_flame(const ash_material_file *file, int material) {
    const ash_material_def *def = &file_entry(file, material)->resolved;
    if (def->phase != ASH_GAS) {
        return ash_fail_material(file, material, "phase",
                                 "is a flame, so its \"phase\" must be gas");
    }
    if (!def->lifetime.on || def->lifetime.ticks > MAX_LIFE) {
        return ash_fail_material(file, material, "lifetime",
                                 "is a flame, so it needs a \"lifetime\" of at most 255 ticks");
    }
    return !def->burns.on ||
           ash_fail_material(file, material, "burns", "is a flame, so it cannot have \"burns\"");
}

static bool resolve_fuel(const ash_material_file *file, int material) {
    ash_material *flame = &file_entry(file, material)->resolved.burns.flame;
    if (*flame == ASH_NO_MATERIAL ||
        (file_entry(file, material)->yields && !file_entry(file, *flame)->resolved.flame))
        *flame = file->materials->first_flame;
    if (file_entry(file, *flame)->resolved.flame) return true;
    return ash_yaml_fail(file->yaml, line_of(file, material, "burns"),
                         "\"%s\" burns with the flame \"%s\", which lacks \"flame: true\"",
                         name_of(file, material), name_of(file, *flame));
}

// Listing a material under "only" that cannot be corroded is a mistake. It is reported only for the
// file that lists it, since a later file may rightly take that material's health away.
static bool check_victims(const ash_material_file *file, int material) {
    const ash_node *keys = file->nodes[material].keys;
    const ash_node *corrodes = keys && !file->written ? ash_node_find(keys, "corrodes") : NULL;
    const ash_node *only = corrodes ? ash_node_find(corrodes, "only") : NULL;
    for (int i = 0; only && i < node_item_count(only); i++) {
        const ash_node *name = node_item(only, i);
        const ash_material named = ash_materials_find(file->materials, name->text);
        if (named == ASH_NO_MATERIAL) continue; // A tag.
        const ash_material_def *victim = &file_entry(file, named)->resolved;
        if (victim->health && !victim->corrodes.on) continue;
        return ash_yaml_fail(file->yaml, name->line, "\"%s\" cannot corrode \"%s\", which %s",
                             name_of(file, material), name->text,
                             victim->corrodes.on ? "is corrosive too" : "has no \"health\"");
    }
    return true;
}

static bool find_first_flame(const ash_material_file *file) {
    for (int i = 0; i < file->materials->count; i++) {
        if (!file_entry(file, i)->resolved.flame) continue;
        file->materials->first_flame = (ash_material)i;
        return true;
    }
    if (file->materials->first_flame == ASH_AIR)
        return ash_yaml_fail(file->yaml, file->root->line,
                             "one of the materials must have \"flame: true\"");
    return ash_fail_material(file, file->materials->first_flame, "flame",
                             "is the only flame, so it must keep \"flame: true\"");
}

// A save repeats inherited patterns, and must fit the limit too.
static bool check_pattern_count(const ash_material_file *file) {
    uint32_t count = 0;
    for (int i = 0; i < file->materials->count; i++)
        if ((count += file_entry(file, i)->resolved.rules.count) > MAX_TABLE_PATTERNS)
            return ash_fail_pattern_limit(file->yaml, line_of(file, i, "rules"));
    return true;
}

bool ash_resolve_definitions(const ash_material_file *file) {
    if (!inherit_all(file) || !ash_resolve_forms(file) || !find_first_flame(file)) return false;
    ash_material_def *air = &file_entry(file, ASH_AIR)->resolved;
    air->weight = AIR_WEIGHT;
    if (air->conducts < 0) air->conducts = 0;
    for (int i = ASH_AIR + 1; i < file->materials->count; i++) {
        const ash_material_def *def = &file_entry(file, i)->resolved;
        if (!resolve_matter(file, i) || !check_victims(file, i)) return false;
        if (def->flame && !check_flame(file, i)) return false;
        if (def->burns.on && !resolve_fuel(file, i)) return false;
        if (def->copies && !check_copier(file, i)) return false;
        if (!ash_resolve_heat(file, i) || !resolve_blast(file, i)) return false;
        if (!ash_resolve_electric(file, i)) return false;
    }
    for (int i = ASH_AIR + 1; i < file->materials->count; i++)
        if (!ash_check_products(file, i)) return false;
    ash_resolve_latent_heats(file);
    ash_yield_weights(file);
    return check_pattern_count(file) && ash_resolve_textures(file);
}
