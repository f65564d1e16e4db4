// Tags: entering their names, reading them, and finding them.
#include "materials/definitions.h"
#include "materials/files.h"

#include <string.h>

static const char *const IMPLIED_NAMES[IMPLIED_TAGS] = {[ASH_GAS] = "gas",
                                                        [ASH_LIQUID] = "liquid",
                                                        [ASH_POWDER] = "powder",
                                                        [ASH_SOLID] = "solid",
                                                        [IMPLIED_FUEL] = "fuel"};

int ash_materials_tag_count(const ash_materials *materials) {
    return materials ? IMPLIED_TAGS + (int)materials->defs->tag_names.count : 0;
}

const char *ash_materials_tag_name(const ash_materials *materials, ash_material tag) {
    const int index = tag - ASH_FIRST_TAG;
    if (index < 0 || index >= ash_materials_tag_count(materials)) return NULL;
    if (index < IMPLIED_TAGS) return IMPLIED_NAMES[index];
    return materials->defs->strings.items + materials->defs->tag_names.items[index - IMPLIED_TAGS];
}

ash_material ash_materials_find_tag(const ash_materials *materials, const char *name) {
    for (int i = 0; name && i < ash_materials_tag_count(materials); i++) {
        const ash_material tag = (ash_material)(ASH_FIRST_TAG + i);
        if (ash_same_word(ash_materials_tag_name(materials, tag), name)) return tag;
    }
    return ASH_NO_MATERIAL;
}

bool ash_materials_has_tag(const ash_materials *materials, ash_material material,
                           ash_material tag) {
    return material < ash_materials_count(materials) && is_tag(tag) &&
           material_is(materials, material, tag);
}

const char *ash_after_word(const char *text, const char *word) {
    for (; *word; word++, text++)
        if (lower_case(*text) != *word) return NULL;
    return *text == ' ' ? text + strspn(text, " ") : NULL;
}

ash_phrase ash_selector_name(const ash_materials *materials, ash_material selector) {
    ash_phrase phrase;
    ash_writer out = {phrase.text, sizeof phrase.text, 0};
    if (is_tag(selector)) {
        ash_write(&out, "any %s", ash_materials_tag_name(materials, selector));
    } else {
        ash_write(&out, "%s", ash_materials_name(materials, selector));
    }
    return phrase;
}

// A material may be named "any metal", and then {any: metal} is the only way to name the tag.
void ash_emit_selector(ash_text *text, const ash_materials *materials, ash_material selector) {
    const ash_phrase name = ash_selector_name(materials, selector);
    const bool taken =
        is_tag(selector) && ash_materials_find(materials, name.text) != ASH_NO_MATERIAL;
    if (taken) ash_emit(text, "{any: ");
    ash_emit_string(text, taken ? ash_materials_tag_name(materials, selector) : name.text);
    if (taken) ash_emit(text, "}");
}

static bool read_known_tag(const ash_materials *materials, const ash_yaml *yaml, int line,
                           const char *name, ash_material *tag) {
    if ((*tag = ash_materials_find_tag(materials, name)) != ASH_NO_MATERIAL) return true;
    ash_guess guess = {.word = name};
    for (int i = 0; i < ash_materials_tag_count(materials); i++)
        ash_guess_offer(&guess,
                        ash_materials_tag_name(materials, (ash_material)(ASH_FIRST_TAG + i)));
    return ash_yaml_fail(yaml, line, "no material has the tag %s%s", ash_quote(name).text,
                         ash_guess_phrase(&guess).text);
}

bool ash_materials_read_selector(const ash_materials *materials, const ash_yaml *yaml,
                                 const char *key, const ash_node *node, ash_material *selector) {
    if ((*selector = ash_materials_find(materials, node->text)) != ASH_NO_MATERIAL) return true;
    const ash_node *const any = node->count == 1 ? ash_node_find(node, "any") : NULL;
    const char *const name = any ? any->text : ash_after_word(node->text, "any");
    if (name) return read_known_tag(materials, yaml, node->line, name, selector);
    if (ash_materials_find_tag(materials, node->text) == ASH_NO_MATERIAL)
        return ash_materials_read_name(materials, yaml, key, node, selector);
    return ash_yaml_fail(yaml, node->line, "unknown material %s; for the tag, write \"any %s\"",
                         ash_quote(node->text).text, node->text);
}

static bool enter_tag(ash_materials *materials, const ash_yaml *yaml, const ash_node *name) {
    ash_definitions *const defs = materials->defs;
    if (name->kind != NODE_TEXT || !ash_is_material_name(name) ||
        ash_after_word(name->text, "any") || name->text[0] == ' ')
        return ash_fail_value(yaml, "tags", name, "names of 1 to 63 bytes, such as [metal, ore]");
    if (ash_after_word(name->text, "not") ||
        ash_materials_find_tag(materials, name->text) != ASH_NO_MATERIAL)
        return true;
    if (ash_materials_tag_count(materials) == ASH_MAX_TAGS)
        return ash_yaml_fail_limit(yaml, name->line, "\"%s\" is past the limit of %d tags",
                                   name->text, ASH_MAX_TAGS);
    const size_t size = (size_t)name->count + 1;
    if (!ASH_RESERVE(&materials->allocator, &defs->tag_names, 1) ||
        !ASH_RESERVE(&materials->allocator, &defs->strings, size))
        return yaml_fail_memory(yaml);
    defs->tag_names.items[defs->tag_names.count++] = (uint32_t)defs->strings.count;
    memcpy(defs->strings.items + defs->strings.count, name->text, size);
    defs->strings.count += size;
    return true;
}

bool ash_enter_tags(const ash_material_file *file, const ash_node *keys) {
    const ash_node *const tags = ash_node_find(keys, "tags");
    for (int i = 0; tags && !ash_node_is_none(tags) && i < node_item_count(tags); i++)
        if (!enter_tag(file->materials, file->yaml, node_item(tags, i))) return false;
    return true;
}

bool ash_read_tags(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    (void)key;
    ash_tags_field *const tags = field;
    if (ash_node_is_none(node)) {
        *tags = (ash_tags_field){0};
        memset(&tags->dropped, 0xFF, sizeof tags->dropped);
        return true;
    }
    for (int i = 0; i < node_item_count(node); i++) {
        const ash_node *const item = node_item(node, i);
        const char *const dropped = ash_after_word(item->text, "not");
        const char *const name = dropped ? dropped : item->text;
        ash_material tag;
        if (!read_known_tag(form->context, form->yaml, item->line, name, &tag)) return false;
        const int index = tag - ASH_FIRST_TAG;
        if (index < IMPLIED_TAGS)
            return ash_yaml_fail(form->yaml, item->line,
                                 "the tag \"%s\" follows from \"%s\", so leave it out", name,
                                 index == IMPLIED_FUEL ? "burns" : "phase");
        tags->added.word[index / 64] &= ~((uint64_t)1 << index % 64);
        tag_set_add(dropped ? &tags->dropped : &tags->added, index);
    }
    return true;
}

ash_tags_field ash_inherit_tags(const ash_tags_field *parent, const ash_tags_field *own) {
    ash_tags_field tags = {0};
    for (int w = 0; w < TAG_WORDS; w++)
        tags.added.word[w] = (parent->added.word[w] & ~own->dropped.word[w]) | own->added.word[w];
    return tags;
}
