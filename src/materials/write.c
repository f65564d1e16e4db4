// A table as the text of a material file. It follows the reader's tables of keys, and gives each
// material every key, so that the text means the same whatever the defaults and the built-ins are.
#include "materials/files.h"
#include "materials/recipe.h"

#include <string.h>

typedef struct table_writer {
    const ash_materials *materials;
    ash_text *text;
} table_writer;

static void write_name(const table_writer *w, ash_material material) {
    ash_emit_string(w->text, ash_materials_name(w->materials, material));
}

void ash_write_texture(ash_text *text, const ash_color *pixels, int width, int height) {
    ash_emit(text, "[");
    for (int y = 0; y < height; y++) {
        ash_emit_item(text);
        ash_emit(text, "[");
        for (int x = 0; x < width; x++) {
            ash_emit_item(text);
            ash_emit_color(text, *pixels++);
        }
        ash_emit(text, y + 1 < height ? "]" : "]]");
    }
}

static void write_names(const table_writer *w, const ash_material *materials, size_t count) {
    ash_emit(w->text, "[");
    for (size_t i = 0; i < count; i++) {
        ash_emit_item(w->text);
        write_name(w, materials[i]);
    }
    ash_emit(w->text, "]");
}

static void write_outcome(const table_writer *w, const ash_shares *shares) {
    if (shares->count == 1 && shares->share[0] == ASH_CERTAIN) {
        write_name(w, shares->material[0]);
        return;
    }
    ash_emit(w->text, "{");
    for (int i = 0; i < shares->count; i++) {
        ash_emit_key(w->text, ash_materials_name(w->materials, shares->material[i]));
        ash_emit_float(w->text, (float)shares->share[i] / (float)ASH_CERTAIN);
    }
    ash_emit(w->text, "}");
}

static void write_colors(const table_writer *w, const ash_recipe *recipe) {
    ash_emit(w->text, "[");
    for (int i = 0; i < recipe->colors.count; i++) {
        ash_emit_item(w->text);
        ash_emit_color(w->text, recipe->colors.items[i]);
    }
    ash_emit(w->text, "]");
}

static void write_keys(const table_writer *w, const ash_key *keys, int count, const void *values);

static void write_reactions(const table_writer *w, ash_span span) {
    ash_emit(w->text, "[");
    for (uint32_t i = 0; i < span.count; i++) {
        const ash_reaction_entry entry = {
            .reaction = w->materials->book->all_reactions.items[span.first + i]};
        ash_emit_item(w->text);
        ash_emit(w->text, "{with: ");
        write_name(w, entry.reaction.with);
        write_keys(w, ash_material_grammar.reaction_keys, ASH_MAX_KEYS, &entry);
        ash_emit(w->text, "}");
    }
    ash_emit(w->text, "]");
}

static void write_section(const table_writer *w, const ash_key *key, const void *values, bool on) {
    ash_emit(w->text, on ? "{" : "false");
    if (!on) return;
    write_keys(w, key->keys, ASH_MAX_KEYS, values);
    ash_emit(w->text, "}");
}

// For what no key can say: a number that stands for none, or an empty list. Inheriting is left out
// too, since it has been done.
static bool is_left_out(const ash_key *key, const void *field) {
    const ash_grammar *readers = &ash_material_grammar;
    if (key->read == ash_read_int) return *(const int *)field < key->low;
    if (key->read == ash_read_float) return *(const float *)field < (float)key->low;
    if (key->read == readers->outcome) return !((const ash_shares *)field)->count;
    if (key->read == readers->materials) return !((const ash_span *)field)->count;
    if (key->read == readers->line) return !*(const uint32_t *)field;
    if (key->read == ash_read_texture) return !((const ash_texture *)field)->width;
    return strcmp(key->name, "inherits") == 0;
}

static void write_value(const table_writer *w, const ash_key *key, const void *values) {
    const ash_grammar *readers = &ash_material_grammar;
    const ash_book *book = w->materials->book;
    const void *const field = (const char *)values + key->offset;
    ash_key_reader *const read = key->read;
    if (read == ash_read_bool) ash_emit(w->text, *(const bool *)field ? "true" : "false");
    if (read == ash_read_int) ash_emit(w->text, "%d", *(const int *)field);
    if (read == ash_read_float) ash_emit_float(w->text, *(const float *)field);
    if (read == ash_read_choice) ash_emit(w->text, "%s", key->words[*(const int *)field]);
    if (read == ash_read_section) write_section(w, key, values, *(const bool *)field);
    if (read == readers->line)
        ash_emit_string(w->text, book->strings.items + *(const uint32_t *)field);
    if (read == readers->colors) write_colors(w, values);
    if (read == readers->material) write_name(w, *(const ash_material *)field);
    if (read == readers->outcome) write_outcome(w, field);
    if (read == readers->reactions) write_reactions(w, *(const ash_span *)field);
    if (read == ash_read_texture) {
        const ash_texture *texture = field;
        ash_write_texture(w->text, book->texels.items + texture->first, texture->width,
                          texture->height);
    }
    if (read == readers->materials) {
        const ash_span *span = field;
        write_names(w, book->mentions.items + span->first, span->count);
    }
}

static void write_keys(const table_writer *w, const ash_key *keys, int count, const void *values) {
    for (const ash_key *key = keys; key - keys < count && key->name; key++) {
        if (is_left_out(key, (const char *)values + key->offset)) continue;
        ash_emit_key(w->text, key->name);
        write_value(w, key, values);
    }
}

void ash_materials_write(const ash_materials *materials, const char *indent, ash_text *text) {
    const table_writer w = {materials, text};
    for (int i = 0; i < materials->count; i++) {
        ash_emit(text, "%s", indent);
        write_name(&w, (ash_material)i);
        ash_emit(text, ": {");
        write_keys(&w, ash_material_grammar.keys,
                   i == ASH_AIR ? ash_material_grammar.air_key_count : ASH_MAX_KEYS,
                   &materials->book->pages.items[i].whole);
        ash_emit(text, "}\n");
    }
}
