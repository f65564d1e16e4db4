// The keys of a material file, read into the book.
#include "base/numbers.h"
#include "materials/files.h"
#include "materials/recipe.h"

#include <stdlib.h>
#include <string.h>

bool ash_materials_read_name(const ash_materials *materials, const ash_yaml *yaml, const char *key,
                             const ash_node *node, ash_material *material) {
    if (!node->text[0]) return ash_fail_value(yaml, key, node, "the name of a material");
    *material = ash_materials_find(materials, node->text);
    if (*material != ASH_NO_MATERIAL) return true;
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
    ash_book *book = materials->book;
    const int count = node_item_count(node);
    if (count > ASH_MAX_MATERIALS) {
        return ash_yaml_fail_limit(form->yaml, node->line, "\"%s\" has over %d names", key->name,
                                   ASH_MAX_MATERIALS);
    }
    if (!ASH_RESERVE(&materials->allocator, &book->mentions, (size_t)count)) {
        return yaml_fail_memory(form->yaml);
    }
    *(ash_span *)field = (ash_span){(uint32_t)book->mentions.count, (uint32_t)count};
    for (int i = 0; i < count; i++) {
        ash_material *material = &book->mentions.items[book->mentions.count++];
        if (!read_material(form, key, node_item(node, i), material)) return false;
    }
    return true;
}

static bool read_line(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    ash_materials *materials = form->context;
    ash_book *book = materials->book;
    if (node->kind != NODE_TEXT) return ash_fail_value(form->yaml, key->name, node, "text");
    if (!ASH_RESERVE(&materials->allocator, &book->strings, (size_t)node->count + 1)) {
        return yaml_fail_memory(form->yaml);
    }
    ash_node_copy_line(node, book->strings.items + book->strings.count);
    *(uint32_t *)field = (uint32_t)book->strings.count;
    book->strings.count += (size_t)node->count + 1;
    return true;
}

static bool read_colors(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    ash_recipe *recipe = form->values;
    (void)field;
    recipe->colors.count = node_item_count(node);
    if (recipe->colors.count < 1 || recipe->colors.count > ASH_MAX_COLORS) {
        return ash_yaml_fail(form->yaml, node->line, "\"%s\" must have from 1 to %d colors, not %d",
                             key->name, ASH_MAX_COLORS, recipe->colors.count);
    }
    for (int i = 0; i < recipe->colors.count; i++) {
        if (!ash_read_color(form, key, node_item(node, i), &recipe->colors.items[i])) return false;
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

static bool read_outcome(const ash_form *form, const ash_key *key, const ash_node *node,
                         void *field) {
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

#define TICKS .low = 1, .high = MAX_TICKS
#define CELSIUS .low = ASH_MIN_TEMPERATURE, .high = ASH_MAX_TEMPERATURE

static const char *const WHERE[] = {[WHERE_ANY] = "any",
                                    [WHERE_ABOVE] = "above",
                                    [WHERE_BELOW] = "below",
                                    [WHERE_BESIDE] = "beside",
                                    NULL};

static const ash_key REACTION_KEYS[] = {
    {ASH_KEY(ash_reaction_entry, "with", partners, read_materials)},
    {ASH_KEY(ash_reaction_entry, "takes", reaction.takes, ash_read_int), TICKS},
    {ASH_KEY(ash_reaction_entry, "becomes", reaction.becomes, read_outcome)},
    {ASH_KEY(ash_reaction_entry, "other_becomes", reaction.other_becomes, read_outcome)},
    {ASH_KEY(ash_reaction_entry, "gradual", reaction.gradual, ash_read_bool)},
    {ASH_KEY(ash_reaction_entry, "side", reaction.where, ash_read_choice), .words = WHERE},
    {ASH_KEY(ash_reaction_entry, "heats", reaction.heats, ash_read_float), .low = -MAX_DEGREES,
     .high = MAX_DEGREES},
    {0},
};

static bool read_reaction(const ash_form *outer, const ash_node *node) {
    ash_materials *materials = outer->context;
    ash_book *book = materials->book;
    ash_reaction_entry entry = {.reaction.takes = 30};
    const ash_form form = {outer->yaml, &entry, NULL, materials};
    if (!ash_read_keys(&form, REACTION_KEYS, node, "a reaction")) return false;

    const char *lack = NULL;
    if (!entry.reaction.becomes.count && !entry.reaction.other_becomes.count) {
        lack = "\"becomes\" or \"other_becomes\"";
    }
    if (!entry.reaction.becomes.count && entry.reaction.gradual) lack = "\"becomes\" to be gradual";
    if (!entry.partners.count) lack = "\"with\"";
    if (lack) return ash_yaml_fail(form.yaml, node->line, "a reaction needs %s", lack);

    if (book->own_reactions.count > 4 * (size_t)MAX_REACTIONS) {
        return ash_yaml_fail_limit(form.yaml, node->line, "there are over %d reactions",
                                   MAX_REACTIONS);
    }
    if (!ASH_RESERVE(&materials->allocator, &book->own_reactions, entry.partners.count)) {
        return yaml_fail_memory(form.yaml);
    }
    for (uint32_t i = 0; i < entry.partners.count; i++) {
        entry.reaction.with = book->mentions.items[entry.partners.first + i];
        book->own_reactions.items[book->own_reactions.count++] = entry.reaction;
    }
    return true;
}

static int by_partner(const void *a, const void *b) {
    return ((const ash_recipe_reaction *)a)->with - ((const ash_recipe_reaction *)b)->with;
}

// Reads a list of reactions onto the end of the book's own, sorted.
static bool read_reaction_list(const ash_form *form, const ash_node *node, ash_span *span) {
    const ash_materials *materials = form->context;
    const ash_recipe_reactions *all = &materials->book->own_reactions;
    uint64_t seen[ASH_MAX_MATERIALS / 64] = {0};
    *span = (ash_span){.first = (uint32_t)all->count};
    for (int i = 0; i < node_item_count(node); i++) {
        if (!read_reaction(form, node_item(node, i))) return false;
        for (; span->first + span->count < all->count; span->count++) {
            const ash_material with = all->items[span->first + span->count].with;
            if (seen[with / 64] >> with % 64 & 1) {
                return ash_yaml_fail(form->yaml, node_item(node, i)->line,
                                     "a second reaction with \"%s\"; give one, with shares",
                                     ash_materials_name(materials, with));
            }
            seen[with / 64] |= (uint64_t)1 << with % 64;
        }
    }
    qsort(all->items + span->first, span->count, sizeof *all->items, by_partner);
    return true;
}

// Reactions add to those that the material has; "false" or "[]" takes them all away.
static bool read_reactions(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    ash_materials *materials = form->context;
    ash_recipe_reactions *all = &materials->book->own_reactions;
    ash_span *span = field, added;
    bool wanted = node_item_count(node) > 0;
    ash_node_is_bool(node, &wanted);
    if (!wanted) {
        ((ash_recipe *)form->values)->reactions.inherits_none = true;
        *span = (ash_span){0};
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

#define KEY(name, field, reader) ASH_KEY(ash_recipe, name, field, reader)

static const ash_key BURNS_KEYS[] = {
    {KEY("catches", burns.catches, ash_read_int), TICKS},
    {KEY("lasts", burns.lasts, ash_read_int), TICKS},
    {KEY("flame", burns.flame, read_material)},
    {KEY("flames", burns.flames, ash_read_float), .high = 60},
    {KEY("leaves", burns.leaves, read_outcome)},
    {KEY("needs_air", burns.needs_air, ash_read_bool)},
    {KEY("ignites", burns.ignites, ash_read_float), CELSIUS},
    {KEY("temperature", burns.temperature, ash_read_float), CELSIUS},
    {0},
};

#define KEYS_OF_CHANGE(kind)                                                                       \
    {KEY("at", changes[kind].at, ash_read_float), CELSIUS},                                        \
        {KEY("becomes", changes[kind].becomes, read_outcome)}, {                                   \
        KEY("latent", changes[kind].latent, ash_read_float), .high = MAX_DEGREES                   \
    }

static const ash_key CHANGE_KEYS[CHANGE_COUNT][4] = {
    {KEYS_OF_CHANGE(CHANGE_MELTS)},
    {KEYS_OF_CHANGE(CHANGE_BOILS)},
    {KEYS_OF_CHANGE(CHANGE_FREEZES)},
    {KEYS_OF_CHANGE(CHANGE_CONDENSES)},
};

#define CHANGE(name, kind) KEY(name, changes[kind].on, ash_read_section), .keys = CHANGE_KEYS[kind]

static const ash_key EXPLODES_KEYS[] = {
    {KEY("power", explodes.power, ash_read_float), .low = 0.01, .high = ASH_MAX_BLAST_POWER},
    {0},
};

static const ash_key SHATTERS_KEYS[] = {
    {KEY("speed", shatters.speed, ash_read_float), .low = 1, .high = 1000},
    {KEY("damage", shatters.damage, ash_read_float), .high = 1},
    {0},
};

static const ash_key QUENCHES_KEYS[] = {
    {KEY("becomes", quenches.becomes, read_outcome)},
    {0},
};

static const ash_key CORRODES_KEYS[] = {
    {KEY("charge", corrodes.charge, ash_read_int), .low = 1, .high = MAX_HIT_POINTS},
    {KEY("takes", corrodes.takes, ash_read_int), TICKS},
    {KEY("only", corrodes.only, read_materials)},
    {KEY("except", corrodes.except, read_materials)},
    {KEY("becomes", corrodes.becomes, read_outcome)},
    {0},
};

static const ash_key LIFETIME_KEYS[] = {
    {KEY("ticks", lifetime.ticks, ash_read_int), TICKS},
    {KEY("becomes", lifetime.becomes, read_outcome)},
    {0},
};

static const char *const PHASES[] = {[ASH_GAS] = "gas",
                                     [ASH_LIQUID] = "liquid",
                                     [ASH_POWDER] = "powder",
                                     [ASH_SOLID] = "solid",
                                     NULL};

// The first AIR_KEYS are those that air takes too.
enum { AIR_KEYS = 5 };
static const ash_key MATERIAL_KEYS[] = {
    {KEY("about", about, read_line)},
    {KEY("group", group, read_line)},
    {KEY("colors", colors, read_colors)},
    {KEY("glow", glow, ash_read_float), .high = 1},
    {KEY("conducts", conducts, ash_read_float), .high = 1},
    {KEY("inherits", inherits, read_material)},
    {KEY("texture", texture, ash_read_texture)},
    {KEY("phase", phase, ash_read_choice), .words = PHASES},
    {KEY("weight", weight, ash_read_float), .high = MAX_WEIGHT},
    {KEY("flow", flow, ash_read_float), .high = 1},
    {KEY("health", health, ash_read_int), .high = MAX_HIT_POINTS},
    {KEY("anchored", anchored, ash_read_bool)},
    {KEY("porous", porous, ash_read_bool)},
    {KEY("flame", flame, ash_read_bool)},
    {KEY("friction", friction, ash_read_float), .high = 10},
    {KEY("bounce", bounce, ash_read_float), .high = 1},
    {KEY("shatters", shatters.on, ash_read_section), .keys = SHATTERS_KEYS},
    {KEY("drains", drains, ash_read_bool)},
    {KEY("copies", copies, ash_read_bool)},
    {KEY("temperature", temperature, ash_read_float), CELSIUS},
    {KEY("constant", constant, ash_read_bool)},
    {CHANGE("melts", CHANGE_MELTS)},
    {CHANGE("boils", CHANGE_BOILS)},
    {CHANGE("freezes", CHANGE_FREEZES)},
    {CHANGE("condenses", CHANGE_CONDENSES)},
    {KEY("strength", strength, ash_read_int), .high = MAX_HIT_POINTS},
    {KEY("debris", debris, read_outcome)},
    {KEY("explodes", explodes.on, ash_read_section), .keys = EXPLODES_KEYS},
    {KEY("burns", burns.on, ash_read_section), .keys = BURNS_KEYS},
    {KEY("quenches", quenches.on, ash_read_section), .keys = QUENCHES_KEYS},
    {KEY("corrodes", corrodes.on, ash_read_section), .keys = CORRODES_KEYS},
    {KEY("lifetime", lifetime.on, ash_read_section), .keys = LIFETIME_KEYS},
    {KEY("reactions", reactions.span, read_reactions)},
    {0},
};

const ash_grammar ash_material_grammar = {MATERIAL_KEYS,  REACTION_KEYS, AIR_KEYS,
                                          read_line,      read_colors,   read_material,
                                          read_materials, read_outcome,  read_reactions};

const char *ash_phase_name(ash_phase phase) {
    return (unsigned)phase <= ASH_SOLID ? PHASES[phase] : NULL;
}

// The rules rely on air being nothing at all.
static bool check_air(const ash_edition *edition) {
    const char *given = (const char *)&edition->materials->book->pages.items[ASH_AIR].given;
    for (const ash_key *key = MATERIAL_KEYS + AIR_KEYS; key->name; key++) {
        if (!given[key->offset]) continue;
        return ash_yaml_fail(
            edition->yaml, ash_node_line_of(edition->mentions[ASH_AIR].keys, key->name),
            "air cannot have \"%s\"; only its looks and \"conducts\" can change", key->name);
    }
    return true;
}

static bool is_good_name(const ash_node *name) {
    for (const char *c = name->text; *c; c++) {
        if (control_length(c)) return false;
    }
    return name->count >= 1 && name->count <= ASH_MAX_NAME;
}

static bool enter_name(ash_edition *edition, const ash_node *name, const ash_node *keys) {
    ash_materials *materials = edition->materials;
    const ash_yaml *yaml = edition->yaml;
    if (!is_good_name(name)) {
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
        if (!ash_book_add_page(materials, name->text)) return yaml_fail_memory(yaml);
    }
    const ash_node *first = edition->mentions[index].name;
    if (first) return ash_fail_duplicate(yaml, name, first->line);
    edition->mentions[index] = (ash_mention){name, keys};
    return true;
}

// A file that was written to define a material must not pick up keys from another of that name.
static bool is_whole_definition(const ash_node *keys) {
    return ash_node_find(keys, "inherits") || ash_node_find(keys, "phase");
}

bool ash_book_read(ash_edition *edition) {
    const ash_node *root = edition->root;
    ash_materials *materials = edition->materials;
    if (ash_node_is_null(root)) return true;
    if (root->kind != NODE_MAPPING) {
        return ash_yaml_fail(edition->yaml, root->line,
                             "materials must be a mapping from each name to its keys, such as "
                             "\"mud: {inherits: sand}\"");
    }
    // Names come first, so that any material can mention any other.
    for (int i = 0; i < root->count; i++) {
        if (!enter_name(edition, node_key(root, i), node_value(root, i))) return false;
    }
    for (int i = 0; i < root->count; i++) {
        const char *name = node_key(root, i)->text;
        ash_page *page = &materials->book->pages.items[ash_materials_find(materials, name)];
        const ash_form form = {edition->yaml, &page->own, &page->given, materials};
        if (is_whole_definition(node_value(root, i))) *page = (ash_page){.name = page->name};
        page->added = true;
        if (!ash_read_keys(&form, MATERIAL_KEYS, node_value(root, i), ash_quote(name).text)) {
            return false;
        }
    }
    return check_air(edition);
}
