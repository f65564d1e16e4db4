#include "sandbox/palette.h"

#include "sandbox/state.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// The most used materials come first in the palette, since a phone shows only a few.
static const char *const BASICS[] = {"sand",      "water", "fire",  "wood", "lava", "oil",
                                     "gunpowder", "acid",  "stone", "ice",  "seed", "wall"};

// Other groups follow these in the order of the file.
static const char *const FIRST_GROUPS[] = {"powders", "liquids", "solids", "gases"};

static void add_match(sandbox *box, int material) {
    const char *group = ash_materials_info(materials_of(box), (ash_material)material).group;
    if (strcmp(group, UNUSED_GROUP) != 0) box->matches[box->match_count++] = (ash_material)material;
}

static int search_rank(const sandbox *box, int material) {
    return (int)ash_materials_search(materials_of(box), (ash_material)material, box->search);
}

static bool is_searching(const sandbox *box) {
    return box->search[strspn(box->search, " ")];
}

static void list_by_search(sandbox *box, int count) {
    for (int rank = ASH_FOUND_NAME; rank > ASH_NOT_FOUND; rank--)
        for (int m = 1; m < count; m++)
            if (search_rank(box, m) == rank) add_match(box, m);
}

static void list_by_group(sandbox *box, int count) {
    const char *groups[ASH_MAX_MATERIALS] = {0}; // NULL once it is listed.
    for (int m = 1; m < count; m++)
        groups[m] = ash_materials_info(materials_of(box), (ash_material)m).group;
    for (int i = 0; i < COUNT_OF(BASICS); i++) {
        const ash_material basic = ash_materials_find(materials_of(box), BASICS[i]);
        if (basic == ASH_NO_MATERIAL) continue; // A save has its own materials, which may lack it.
        groups[basic] = NULL;
        add_match(box, basic);
    }
    box->basic_count = box->match_count;
    for (int i = -COUNT_OF(FIRST_GROUPS); i < count; i++) {
        const char *group = i < 0 ? FIRST_GROUPS[i + COUNT_OF(FIRST_GROUPS)] : groups[i];
        for (int m = 1; group && m < count; m++) {
            if (!groups[m] || strcasecmp(groups[m], group) != 0) continue;
            groups[m] = NULL;
            add_match(box, m);
        }
    }
}

void list_materials(sandbox *box) {
    const int count = ash_materials_count(materials_of(box));
    for (int m = 0; m < count; m++)
        box->phases[m] = (uint8_t)ash_materials_info(materials_of(box), (ash_material)m).phase;
    box->match_count = 0;
    (is_searching(box) ? list_by_search : list_by_group)(box, count);
    box->news |= SANDBOX_NEW_LISTS | SANDBOX_NEW_STATUS;
}

int sandbox_match(const sandbox *box, int index) {
    return index >= 0 && index < box->match_count ? box->matches[index] : -1;
}

const char *match_group(sandbox *box, int index) {
    const ash_material material = box->matches[index];
    if (is_searching(box))
        return search_rank(box, material) >= ASH_FOUND_IN_NAME ? "by name" : "by what it does";
    return index < box->basic_count ? "basics" : material_field(box, material, SANDBOX_GROUP);
}

void add_color(sandbox *box, const uint8_t rgb[3]) {
    append_text(box->item, sizeof box->item, "%s#%02x%02x%02x", box->item[0] ? " " : "", rgb[0],
                rgb[1], rgb[2]);
}

// In a sentence, "Molten metal" loses its capital, and "TNT" keeps it.
static void add_label(sandbox *box, const char *label) {
    const bool is_word = label[0] && !isupper((unsigned char)label[1]);
    if (is_word) append_text(box->item, sizeof box->item, "%c", tolower((unsigned char)label[0]));
    append_text(box->item, sizeof box->item, "%s", label + is_word);
}

// The library describes a material with the names that files use. Players read labels.
static void describe(sandbox *box, ash_material material) {
    char text[sizeof box->item], word[TITLE_SIZE];
    ash_materials_describe(materials_of(box), material, text, sizeof text);
    for (const char *next = text; *next;) {
        const int length = (int)strcspn(next, " ,;:()\n");
        format_text(word, sizeof word, "%.*s", length, next);
        const ash_material named = ash_materials_find(materials_of(box), word);
        if (named == ASH_NO_MATERIAL) {
            for (char *c = word; (c = strchr(c, '_'));) *c = ' ';
            append_text(box->item, sizeof box->item, "%s", word);
        } else {
            add_label(box, ash_materials_info(materials_of(box), named).label);
        }
        next += length;
        if (*next) append_text(box->item, sizeof box->item, "%c", *next++);
    }
}

const char *material_field(sandbox *box, int material, sandbox_field field) {
    const ash_material_info info = ash_materials_info(materials_of(box), (ash_material)material);
    box->item[0] = '\0';
    switch (field) {
    case SANDBOX_NAME: return info.name;
    case SANDBOX_ABOUT: return info.about;
    case SANDBOX_GROUP: return info.group;
    case SANDBOX_LABEL: return info.label;
    case SANDBOX_DETAILS: describe(box, (ash_material)material); break;
    case SANDBOX_COLORS:
        for (const ash_color *c = info.colors; c < info.colors + info.color_count; c++)
            add_color(box, (const uint8_t[]){c->r, c->g, c->b});
        break;
    default: break;
    }
    return box->item;
}
