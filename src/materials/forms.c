// Gives a material that inherits a change of state its own frozen, molten or gaseous form.
//
// Slime that inherits from water would freeze into ice, which melts into water. So "frozen_slime"
// is added, which is ice except that it melts into slime. Only resolved definitions are changed, so
// the links are made afresh whenever a file is added. A save holds the forms as ordinary materials.
#include "materials/definitions.h"

#include <stdio.h>
#include <string.h>

static const char GROUP[] = "other forms";

static const struct {
    const char *prefix, *suffix;
} FORM_NAMES[CHANGE_COUNT] = {[CHANGE_MELTS] = {"molten_", ""},
                              [CHANGE_BOILS] = {"", "_vapor"},
                              [CHANGE_FREEZES] = {"frozen_", ""},
                              [CHANGE_CONDENSES] = {"liquid_", ""}};

static bool inherits_from(const ash_material_file *file, int material, int ancestor) {
    while (file_entry(file, material)->given.inherits)
        if ((material = file_entry(file, material)->own.inherits) == ancestor) return true;
    return false;
}

static void replace_in(ash_shares *shares, ash_material old, ash_material now) {
    if (shares->count == 1 && shares->material[0] == old) shares->material[0] = now;
}

// Wherever a material turns into `old` alone, it turns into `now`.
static void replace_product(ash_material_def *def, ash_change_kind kind, ash_material old,
                            ash_material now) {
    replace_in(&def->changes[kind].becomes, old, now);
    replace_in(&def->lifetime.becomes, old, now);
    replace_in(&def->quenches.becomes, old, now);
}

static bool changes_back(const ash_material_file *file, int form, ash_change_kind back,
                         int material) {
    const ash_change_def *change = &file_entry(file, form)->resolved.changes[back];
    return change->on && sole_product(change) == material;
}

// The material that already serves as the form, or else ASH_NO_MATERIAL and a free name for it. A
// name that is too long, or that a file uses for something else, gets the root's number.
static ash_material find_form(const ash_material_file *file, int root, int material,
                              ash_change_kind kind, ash_change_kind back,
                              char name[ASH_MAX_NAME + 2]) {
    const char *prefix = FORM_NAMES[kind].prefix, *suffix = FORM_NAMES[kind].suffix;
    snprintf(name, ASH_MAX_NAME + 2, "%s%s%s", prefix,
             ash_materials_name(file->materials, (ash_material)root), suffix);
    for (int number = root;; number += ASH_MAX_MATERIALS) {
        const ash_material form = ash_materials_find(file->materials, name);
        if (form != ASH_NO_MATERIAL && file_entry(file, form)->yields) return form;
        if (form == ASH_NO_MATERIAL
                ? strlen(name) <= ASH_MAX_NAME
                : file_entry(file, form)->generated || changes_back(file, form, back, material))
            return form;
        snprintf(name, ASH_MAX_NAME + 2, "%s%d%s", prefix, number, suffix);
    }
}

// `form` is the next index, or that of a material that yields its place.
static bool add_form(const ash_material_file *file, int form, const char *name) {
    ash_materials *const materials = file->materials;
    ash_definitions *const defs = materials->defs;
    if ((form == materials->count && !ash_add_material_entry(materials, name)) ||
        !ASH_RESERVE(&materials->allocator, &defs->strings, sizeof GROUP))
        return yaml_fail_memory(file->yaml);
    ash_material_entry *const entry = file_entry(file, form);
    *entry = (ash_material_entry){
        .name = entry->name, .usual_label = entry->usual_label, .generated = true};
    entry->own.group = (uint32_t)defs->strings.count;
    memset(&entry->given.group, 1, sizeof entry->given.group);
    memset(&entry->given.inherits, 1, sizeof entry->given.inherits);
    memcpy(defs->strings.items + defs->strings.count, GROUP, sizeof GROUP);
    defs->strings.count += sizeof GROUP;
    return true;
}

// Links `material`, which is `root` or one of its forms, to the form that heating or cooling makes,
// and goes on from there. `kinds` has a bit for each change on the way, so that none comes twice.
static bool link_forms(const ash_material_file *file, int root, int material, bool heating,
                       unsigned kinds) {
    const ash_material_entry *entry = file_entry(file, material);
    const ash_change_kind kind = ash_change_by(&entry->resolved, heating);
    if (kind == CHANGE_COUNT || kinds >> kind & 1 || entry->given.changes[kind].becomes.count)
        return true;
    const ash_change_def change = entry->resolved.changes[kind];
    const ash_material base = sole_product(&change);
    if (base == ASH_NO_MATERIAL) return true;
    const ash_change_kind back = ash_change_by(&file_entry(file, base)->resolved, !heating);
    if (back == CHANGE_COUNT) return true;
    const ash_material ancestor = sole_product(&file_entry(file, base)->resolved.changes[back]);
    if (!inherits_from(file, material, ancestor)) return true;

    char name[ASH_MAX_NAME + 2];
    ash_material form = find_form(file, root, material, kind, back, name);
    if (form == ASH_NO_MATERIAL) {
        form = (ash_material)file->materials->count;
        if (form >= MOST_MATERIALS_WITH_FORMS) return true;
    }
    if ((form == file->materials->count || file_entry(file, form)->yields) &&
        !add_form(file, form, name))
        return false;
    ash_material_entry *const made = file_entry(file, form);
    if (made->generated && (form == base || inherits_from(file, base, form))) return true;
    replace_product(&file_entry(file, material)->resolved, kind, base, form);
    if (!made->generated) return true;
    made->own.inherits = base;
    if (!ash_inherit_keys(file, form)) return false;
    made->resolved.counts_as = base;
    replace_product(&made->resolved, back, ancestor, (ash_material)material);
    if (change.latent >= 0) made->resolved.changes[back].latent = change.latent;
    return link_forms(file, root, form, heating, kinds | 1u << kind);
}

bool ash_resolve_forms(const ash_material_file *file) {
    for (int i = ASH_AIR + 1; i < file->materials->count; i++)
        if (!file_entry(file, i)->generated &&
            (!link_forms(file, i, i, true, 0) || !link_forms(file, i, i, false, 0)))
            return false;
    return true;
}
