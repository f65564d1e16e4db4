// Making, copying and adding to a table, and finding its materials by name.
#include "base/embedded.h"
#include "materials/definitions.h"
#include "materials/files.h"

#include <string.h>

// `name` has at most ASH_MAX_NAME bytes.
static uint64_t name_key(const char *name) {
    char lower[ASH_MAX_NAME] = "";
    size_t length = 0;
    for (; name[length]; length++) lower[length] = lower_case(name[length]);
    return ash_map_key(lower, length);
}

int ash_materials_count(const ash_materials *materials) {
    return materials ? materials->count : 0;
}

const char *ash_materials_name(const ash_materials *materials, ash_material material) {
    if (material >= ash_materials_count(materials)) return NULL;
    return materials->defs->strings.items + materials->defs->entries.items[material].name;
}

ash_material ash_materials_find(const ash_materials *materials, const char *name) {
    if (!materials || !name || strlen(name) > ASH_MAX_NAME) return ASH_NO_MATERIAL;
    const int index = ash_map_get(&materials->defs->names, name_key(name));
    return index < 0 ? ASH_NO_MATERIAL : (ash_material)index;
}

// "Molten metal", for "molten_metal".
static void write_usual_label(char *label, const char *name) {
    memcpy(label, name, strlen(name) + 1);
    if (*label >= 'a' && *label <= 'z') *label -= 'a' - 'A';
    while ((label = strpbrk(label, "-_"))) *label = ' ';
}

bool ash_add_material_entry(ash_materials *materials, const char *name) {
    const ash_allocator *allocator = &materials->allocator;
    ash_definitions *defs = materials->defs;
    const size_t size = strlen(name) + 1;
    if (!ASH_RESERVE(allocator, &defs->entries, 1) ||
        !ASH_RESERVE(allocator, &defs->strings, 2 * size) ||
        !ash_map_put(allocator, &defs->names, name_key(name), materials->count)) {
        return false;
    }
    ash_material_entry *const entry = &defs->entries.items[defs->entries.count++];
    entry->name = (uint32_t)defs->strings.count;
    entry->usual_label = entry->name + (uint32_t)size;
    memcpy(defs->strings.items + entry->name, name, size);
    write_usual_label(defs->strings.items + entry->usual_label, name);
    defs->strings.count += 2 * size;
    materials->count++;
    return true;
}

static ash_materials *create_empty(const ash_allocator *allocator) {
    ash_materials *materials = ash_allocate(allocator, 1, sizeof *materials);
    if (!materials) return NULL;
    if (allocator) materials->allocator = *allocator;
    materials->defs = ash_allocate(allocator, 1, sizeof *materials->defs);
    if (materials->defs) return materials;
    ash_release(allocator, materials);
    return NULL;
}

void ash_materials_destroy(ash_materials *materials) {
    if (!materials) return;
    const ash_allocator allocator = materials->allocator;
    ash_definitions *defs = materials->defs;
    void *const blocks[] = {
        defs->entries.items,
        defs->strings.items,
        defs->listed.items,
        defs->texels.items,
        defs->patterns.items,
        defs->tag_names.items,
        defs->own_reactions.items,
        defs->all_reactions.items,
        defs->names.items,
        defs,
        materials->properties,
        materials->looks,
        materials->reactions.items,
        materials->victim_bits.items,
        materials,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) ash_release(&allocator, blocks[i]);
}

// Copies the first `length` items of an array into an empty one, and is NULL on failure.
#define COPY_ARRAY(allocator, to, from, length)                                                    \
    ((to).count = (from).count, (to).capacity = (from).length,                                     \
     (to).items = ash_duplicate(allocator, (from).items, (from).length, sizeof *(from).items))

// A table with a copy of the definitions, and nothing compiled.
static ash_materials *copy_definitions(const ash_materials *materials,
                                       const ash_allocator *allocator) {
    ash_materials *copy = create_empty(allocator);
    if (!copy) return NULL;
    copy->count = materials->count;
    copy->first_flame = materials->first_flame;
    ash_definitions *to = copy->defs;
    const ash_definitions *from = materials->defs;
    if (COPY_ARRAY(allocator, to->entries, from->entries, count) &&
        COPY_ARRAY(allocator, to->strings, from->strings, count) &&
        COPY_ARRAY(allocator, to->listed, from->listed, count) &&
        COPY_ARRAY(allocator, to->texels, from->texels, count) &&
        COPY_ARRAY(allocator, to->patterns, from->patterns, count) &&
        COPY_ARRAY(allocator, to->tag_names, from->tag_names, count) &&
        COPY_ARRAY(allocator, to->own_reactions, from->own_reactions, count) &&
        COPY_ARRAY(allocator, to->all_reactions, from->all_reactions, count) &&
        COPY_ARRAY(allocator, to->names, from->names, capacity)) {
        return copy;
    }
    ash_materials_destroy(copy);
    return NULL;
}

ash_materials *ash_materials_copy(const ash_materials *materials, const ash_allocator *allocator) {
    ash_materials *copy = copy_definitions(materials, allocator);
    if (copy && ash_compile_materials(copy)) return copy;
    ash_materials_destroy(copy);
    return NULL;
}

ash_materials *ash_materials_draft(const ash_materials *materials, ash_error *error) {
    ash_materials *const draft = copy_definitions(materials, &materials->allocator);
    if (!draft) ash_fail_memory(error);
    return draft;
}

ash_status ash_materials_adopt(ash_materials *materials, ash_materials *draft, bool complete,
                               ash_error *error) {
    ash_status status = complete ? ASH_OK : error->status;
    if (complete && !ash_compile_materials(draft)) status = ash_fail_memory(error);
    if (!status) {
        const ash_materials old = *materials;
        *materials = *draft;
        *draft = old;
    }
    ash_materials_destroy(draft);
    return status;
}

static bool add_to_draft(ash_materials *draft, const ash_yaml *yaml, const ash_node *root,
                         bool written) {
    ash_material_file file = {draft, yaml, root, NULL, written};
    file.nodes = ash_allocate(yaml->allocator, ASH_MAX_MATERIALS, sizeof *file.nodes);
    const bool added = (file.nodes || yaml_fail_memory(yaml)) && ash_read_definitions(&file) &&
                       ash_resolve_definitions(&file);
    ash_release(yaml->allocator, file.nodes);
    return added;
}

bool ash_draft_add_node(ash_materials *draft, const ash_yaml *yaml, const ash_node *root) {
    return add_to_draft(draft, yaml, root, false);
}

bool ash_draft_add_text(ash_materials *draft, const char *text, size_t size, const char *name,
                        const ash_folder *folder, ash_error *error) {
    ash_yaml yaml = {
        .name = name, .allocator = &draft->allocator, .error = error, .folder = folder};
    const bool added =
        ash_yaml_parse(&yaml, text, size) && add_to_draft(draft, &yaml, &yaml.root, false);
    ash_yaml_free(&yaml);
    return added;
}

ash_status ash_materials_add_in_folder(ash_materials *materials, const char *text, size_t size,
                                       const char *name, const ash_folder *folder,
                                       ash_error *error) {
    ash_error unseen;
    if (!error) error = &unseen;
    ash_materials *const draft = ash_materials_draft(materials, error);
    const bool added = draft && ash_draft_add_text(draft, text, size, name, folder, error);
    return ash_materials_adopt(materials, draft, added, error);
}

ash_status ash_materials_add_text(ash_materials *materials, const char *text, size_t size,
                                  const char *name, ash_error *error) {
    if (!materials || (!text && size)) {
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the material table or its text is NULL");
    }
    return ash_materials_add_in_folder(materials, text, size, name ? name : "materials", NULL,
                                       error);
}

const char *ash_builtin_materials_text(void) {
    return ash_embedded_materials.files[0].text;
}

// Air is in every table before any file is read, so that its index is always 0.
static bool add_air(ash_materials *materials) {
    if (!materials || !ASH_RESERVE(&materials->allocator, &materials->defs->strings, 1))
        return false;
    materials->defs->strings.count = 1;
    return ash_add_material_entry(materials, "air");
}

ash_materials *ash_materials_from_node(const ash_yaml *yaml, const ash_node *root) {
    ash_materials *materials = create_empty(yaml->allocator);
    if ((add_air(materials) || yaml_fail_memory(yaml)) &&
        add_to_draft(materials, yaml, root, true) &&
        (ash_compile_materials(materials) || yaml_fail_memory(yaml)))
        return materials;
    ash_materials_destroy(materials);
    return NULL;
}

static ash_status add_builtins(ash_materials *materials, ash_error *error) {
    if (!add_air(materials)) return ash_fail_memory(error);
    const char *text = ash_builtin_materials_text();
    return ash_materials_add_text(materials, text, strlen(text), "materials.yaml", error);
}

ash_materials *ash_materials_create(const ash_allocator *allocator, ash_error *error) {
    ash_materials *materials = create_empty(allocator);
    if (add_builtins(materials, error) || !materials) {
        ash_materials_destroy(materials);
        return NULL;
    }
    for (int i = 0; i < materials->count; i++) {
        materials->defs->entries.items[i].added = false;
        materials->defs->entries.items[i].yields = i >= BASIC_MATERIALS;
    }
    return materials;
}
