// Finding materials by the words that a player types.
#include "materials/definitions.h"

#include <string.h>

typedef struct word {
    const char *text;
    size_t length;
} word;

static bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

static bool starts_with(const char *text, word start) {
    for (size_t i = 0; i < start.length; i++)
        if (lower_case(text[i]) != lower_case(start.text[i])) return false;
    return true;
}

// Unless `anywhere`, it must be at the start of one of the text's words.
static bool contains(const char *text, word sought, bool anywhere) {
    for (const char *at = text; *at; at++)
        if ((anywhere || at == text || !is_letter(at[-1])) && starts_with(at, sought)) return true;
    return false;
}

static bool is_said_by_keys(const ash_material_info *info, word sought) {
    return (info->burns && contains("flammable burns", sought, false)) ||
           (info->explodes && contains("explodes explosive bomb", sought, false)) ||
           (info->corrodes && contains("corrodes corrosive", sought, false)) ||
           (info->glow > 0 && contains("glows", sought, false));
}

static ash_search_rank rank_word(const ash_materials *materials, ash_material material,
                                 const ash_material_info *info, word sought) {
    if (contains(info->name, sought, true) || contains(info->label, sought, true))
        return ASH_FOUND_IN_NAME;
    if (contains(info->keywords, sought, false) || contains(info->group, sought, false) ||
        is_said_by_keys(info, sought))
        return ASH_FOUND_IN_KEYWORDS;
    for (int i = 0; i < ash_materials_tag_count(materials); i++) {
        const ash_material tag = (ash_material)(ASH_FIRST_TAG + i);
        if (material_is(materials, material, tag) &&
            contains(ash_materials_tag_name(materials, tag), sought, false))
            return ASH_FOUND_IN_KEYWORDS;
    }
    return contains(info->about, sought, false) ? ASH_FOUND_IN_ABOUT : ASH_NOT_FOUND;
}

ash_search_rank ash_materials_search(const ash_materials *materials, ash_material material,
                                     const char *query) {
    const ash_material_info info = ash_materials_info(materials, material);
    if (!info.name || !query) return ASH_NOT_FOUND;
    word whole = {query + strspn(query, " "), 0};
    whole.length = strlen(whole.text);
    while (whole.length && whole.text[whole.length - 1] == ' ') whole.length--;
    const char *const named = starts_with(info.name, whole)    ? info.name
                              : starts_with(info.label, whole) ? info.label
                                                               : NULL;
    if (named) return named[whole.length] ? ASH_FOUND_NAME_START : ASH_FOUND_NAME;

    ash_search_rank worst = ASH_FOUND_IN_NAME;
    for (word each = whole; *(each.text += strspn(each.text, " ")); each.text += each.length) {
        each.length = strcspn(each.text, " ");
        const ash_search_rank rank = rank_word(materials, material, &info, each);
        if (rank < worst) worst = rank;
    }
    return worst;
}
