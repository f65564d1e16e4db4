// Fills in each material's inherited values and defaults, and checks that its keys agree.
#include "materials/recipe.h"

#include <stdarg.h>
#include <stdio.h>

enum { UNSET = -1, NO_THRESHOLD = ASH_MIN_TEMPERATURE - 1 };

static const ash_recipe DEFAULTS = {
    .phase = UNSET,
    .weight = UNSET,
    .flow = 1,
    .friction = 0.6f,
    .bounce = 0.1f,
    .shatters = {.speed = 5, .damage = 0.5f},
    .colors = {1, {{0x99, 0x99, 0x99, 0xFF}}},
    .temperature = ASH_ROOM_TEMPERATURE,
    .conducts = UNSET,
    .changes = {{.at = NO_THRESHOLD, .latent = UNSET},
                {.at = NO_THRESHOLD, .latent = UNSET},
                {.at = NO_THRESHOLD, .latent = UNSET},
                {.at = NO_THRESHOLD, .latent = UNSET}},
    .strength = UNSET,
    .explodes.power = 1,
    .burns = {.catches = 10,
              .lasts = 120,
              .flames = 6,
              .ignites = 300,
              .temperature = 800,
              .flame = ASH_NO_MATERIAL,
              .needs_air = true},
    .corrodes = {.charge = 60, .takes = 40},
};

static const float USUAL_WEIGHT[] = {
    [ASH_GAS] = 0.6f, [ASH_LIQUID] = 1000, [ASH_POWDER] = 1600, [ASH_SOLID] = 2500};

ash_span ash_merge_reactions(ash_recipe_reactions *to, const ash_recipe_reactions *older_array,
                             ash_span older, const ash_recipe_reactions *newer_array,
                             ash_span newer) {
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

static const char *name_of(const ash_edition *edition, int material) {
    return ash_materials_name(edition->materials, (ash_material)material);
}

static int parent_of(const ash_edition *edition, int material) {
    const ash_page *page = edition_page(edition, material);
    return page->given.inherits ? page->own.inherits : UNSET;
}

// The line to blame for a key: in the material, or else in the nearest ancestor that is in the
// file.
static int line_of(const ash_edition *edition, int material, const char *key) {
    for (int hops = 0; material != UNSET && hops < ASH_MAX_MATERIALS; hops++) {
        const ash_mention *mention = &edition->mentions[material];
        if (mention->name) {
            return ash_node_find(mention->keys, key) ? ash_node_line_of(mention->keys, key)
                                                     : mention->name->line;
        }
        material = parent_of(edition, material);
    }
    return edition->root->line;
}

bool ash_edition_fail(const ash_edition *edition, int material, const char *key, const char *format,
                      ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return ash_yaml_fail(edition->yaml, line_of(edition, material, key), "\"%s\" %s",
                         name_of(edition, material), cause);
}

// Its parent is already whole.
static bool inherit(const ash_edition *edition, int material) {
    ash_book *book = edition->materials->book;
    ash_page *page = edition_page(edition, material);
    const int parent = parent_of(edition, material);
    const ash_recipe *base = parent == UNSET ? &DEFAULTS : &edition_page(edition, parent)->whole;

    const char *const given = (const char *)&page->given, *const said = (const char *)&page->own;
    for (size_t i = 0; i < sizeof(ash_recipe); i++) {
        const char if_given = said[i], otherwise = ((const char *)base)[i];
        ((char *)&page->whole)[i] = given[i] ? if_given : otherwise;
    }
    page->whole.about = page->own.about;
    // A texture would hide the colors that an heir has asked for.
    if (page->given.colors.count) page->whole.texture = page->own.texture;
    if (material == ASH_AIR) page->whole.phase = ASH_GAS;

    const ash_span own = page->own.reactions.span;
    const ash_span inherited =
        page->own.reactions.inherits_none ? (ash_span){0} : base->reactions.span;
    if (!ASH_RESERVE(&edition->materials->allocator, &book->all_reactions,
                     own.count + inherited.count)) {
        return yaml_fail_memory(edition->yaml);
    }
    page->whole.reactions.span = ash_merge_reactions(&book->all_reactions, &book->all_reactions,
                                                     inherited, &book->own_reactions, own);
    if (book->all_reactions.count <= MAX_REACTIONS) return true;
    return ash_yaml_fail_limit(edition->yaml, line_of(edition, material, "reactions"),
                               "with those of \"%s\", there are over %d reactions",
                               name_of(edition, material), MAX_REACTIONS);
}

static bool fail_cycle(const ash_edition *edition, int material) {
    char cause[400];
    ash_writer writer = {cause, sizeof cause, 0};
    ash_write(&writer, "inherits from itself: %s", name_of(edition, material));
    int ancestor = material;
    do {
        ancestor = parent_of(edition, ancestor);
        ash_write(&writer, " -> %s", name_of(edition, ancestor));
    } while (ancestor != material);
    return ash_edition_fail(edition, material, "inherits", "%s", cause);
}

// Parents go before their heirs. A line of descent can be thousands long, so this does not recurse.
static bool inherit_all(const ash_edition *edition) {
    enum { WAITING, ON_PATH, DONE };
    uint8_t state[ASH_MAX_MATERIALS] = {WAITING};
    ash_material path[ASH_MAX_MATERIALS];
    edition->materials->book->all_reactions.count = 0;
    for (int i = 0; i < edition->materials->count; i++) {
        int length = 0;
        for (int at = i; at != UNSET && state[at] != DONE; at = parent_of(edition, at)) {
            if (state[at] == ON_PATH) return fail_cycle(edition, at);
            state[at] = ON_PATH;
            path[length++] = (ash_material)at;
        }
        while (length-- > 0) {
            if (!inherit(edition, path[length])) return false;
            state[path[length]] = DONE;
        }
    }
    return true;
}

static bool settle_matter(const ash_edition *edition, int material) {
    ash_recipe *recipe = &edition_page(edition, material)->whole;
    if (recipe->phase == UNSET) {
        ash_guess guess = {.word = name_of(edition, material)};
        for (int i = 0; i < material; i++) ash_guess_offer(&guess, name_of(edition, i));
        return ash_yaml_fail(edition->yaml, line_of(edition, material, "phase"),
                             "\"%s\" is a new material, so it needs \"phase\" or \"inherits\"%s",
                             guess.word, ash_guess_phrase(&guess).text);
    }
    if (recipe->weight < 0) recipe->weight = USUAL_WEIGHT[recipe->phase];
    if (recipe->weight == 0)
        return ash_edition_fail(edition, material, "weight", "needs a \"weight\" above 0");
    if (recipe->phase == ASH_GAS && recipe->weight >= AIR_WEIGHT) {
        return ash_edition_fail(edition, material, "weight",
                                "is a gas, so its \"weight\" must be below air's 1.2");
    }
    if (recipe->anchored && recipe->phase != ASH_SOLID) {
        return ash_edition_fail(edition, material, "anchored",
                                "is \"anchored\", which only a solid can be");
    }
    if (recipe->lifetime.on && !recipe->lifetime.ticks) {
        return ash_edition_fail(edition, material, "lifetime",
                                "needs \"ticks\" in its \"lifetime\"");
    }
    return true;
}

// Without a strength of its own, what has health has as much strength.
static bool settle_blast(const ash_edition *edition, int material) {
    ash_recipe *recipe = &edition_page(edition, material)->whole;
    if (recipe->strength == UNSET) recipe->strength = recipe->anchored ? 0 : recipe->health;
    return !recipe->explodes.on || recipe->burns.on ||
           ash_edition_fail(edition, material, "explodes",
                            "explodes when it has burned, so it needs \"burns\"");
}

// Its life byte is taken.
static bool check_copier(const ash_edition *edition, int material) {
    const ash_recipe *recipe = &edition_page(edition, material)->whole;
    if (recipe->phase == ASH_SOLID && !recipe->health && !recipe->burns.on &&
        !recipe->corrodes.on && !recipe->lifetime.on && !recipe->reactions.span.count &&
        !recipe->drains)
        return true;
    return ash_edition_fail(edition, material, "copies",
                            "copies, so it must be a solid with no \"health\", \"burns\", "
                            "\"corrodes\", \"lifetime\", \"drains\" or \"reactions\"");
}

static bool check_flame(const ash_edition *edition, int material) {
    const ash_recipe *recipe = &edition_page(edition, material)->whole;
    if (recipe->phase != ASH_GAS) {
        return ash_edition_fail(edition, material, "phase",
                                "is a flame, so its \"phase\" must be gas");
    }
    if (!recipe->lifetime.on || recipe->lifetime.ticks > MAX_LIFE) {
        return ash_edition_fail(edition, material, "lifetime",
                                "is a flame, so it needs a \"lifetime\" of at most 255 ticks");
    }
    return !recipe->burns.on ||
           ash_edition_fail(edition, material, "burns", "is a flame, so it cannot have \"burns\"");
}

static bool settle_fuel(const ash_edition *edition, int material) {
    ash_material *flame = &edition_page(edition, material)->whole.burns.flame;
    if (*flame == ASH_NO_MATERIAL) *flame = edition->materials->first_flame;
    if (edition_page(edition, *flame)->whole.flame) return true;
    return ash_yaml_fail(edition->yaml, line_of(edition, material, "burns"),
                         "\"%s\" burns with the flame \"%s\", which lacks \"flame: true\"",
                         name_of(edition, material), name_of(edition, *flame));
}

// Naming a victim that cannot be harmed is a slip, but only in the file that names it.
static bool check_victims(const ash_edition *edition, int material) {
    const ash_node *keys = edition->mentions[material].keys;
    const ash_node *corrodes = keys && !edition->written ? ash_node_find(keys, "corrodes") : NULL;
    const ash_node *only = corrodes ? ash_node_find(corrodes, "only") : NULL;
    for (int i = 0; only && i < node_item_count(only); i++) {
        const ash_node *name = node_item(only, i);
        const ash_recipe *victim =
            &edition_page(edition, ash_materials_find(edition->materials, name->text))->whole;
        if (victim->health && !victim->corrodes.on) continue;
        return ash_yaml_fail(edition->yaml, name->line, "\"%s\" cannot corrode \"%s\", which %s",
                             name_of(edition, material), name->text,
                             victim->corrodes.on ? "is corrosive too" : "has no \"health\"");
    }
    return true;
}

static bool find_first_flame(const ash_edition *edition) {
    for (int i = 0; i < edition->materials->count; i++) {
        if (!edition_page(edition, i)->whole.flame) continue;
        edition->materials->first_flame = (ash_material)i;
        return true;
    }
    if (edition->materials->first_flame == ASH_AIR)
        return ash_yaml_fail(edition->yaml, edition->root->line,
                             "one of the materials must have \"flame: true\"");
    return ash_edition_fail(edition, edition->materials->first_flame, "flame",
                            "is the only flame, so it must keep \"flame: true\"");
}

bool ash_book_resolve(const ash_edition *edition) {
    if (!inherit_all(edition) || !find_first_flame(edition)) return false;
    edition_page(edition, ASH_AIR)->whole.weight = AIR_WEIGHT;
    for (int i = ASH_AIR + 1; i < edition->materials->count; i++) {
        const ash_recipe *recipe = &edition_page(edition, i)->whole;
        if (!settle_matter(edition, i) || !check_victims(edition, i)) return false;
        if (recipe->flame && !check_flame(edition, i)) return false;
        if (recipe->burns.on && !settle_fuel(edition, i)) return false;
        if (recipe->copies && !check_copier(edition, i)) return false;
        if (!ash_settle_heat(edition, i) || !settle_blast(edition, i)) return false;
    }
    for (int i = ASH_AIR + 1; i < edition->materials->count; i++)
        if (!ash_check_products(edition, i)) return false;
    ash_settle_latent_heats(edition);
    return ash_settle_textures(edition);
}
