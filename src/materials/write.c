// Writes a table as the text of a material file. Each material gets every key, so that the text
// means the same whatever the defaults and the built-in materials are. Only empty values, which no
// file can state, are left out.
#include "materials/definitions.h"
#include "materials/files.h"

typedef struct table_writer {
    const ash_materials *materials;
    ash_text *text;
    ash_material material; // The one that is being written.
} table_writer;

static const char *name_of(const table_writer *w, ash_material material) {
    return ash_materials_name(w->materials, material);
}

// Starts a key whose value is in brackets or braces.
static void open_key(const table_writer *w, const ash_key *key, const char *bracket) {
    ash_emit_key(w->text, key->name);
    ash_emit(w->text, "%s", bracket);
}

static void write_plain(const table_writer *w, const ash_key *key, const void *field,
                        ash_key_reader *read) {
    ash_emit_key(w->text, key->name);
    ash_emit_value(w->text, &(ash_key){.read = read, .words = key->words}, field);
}

#define write_flag(...) write_plain(__VA_ARGS__, ash_read_bool)
#define write_int(...) write_plain(__VA_ARGS__, ash_read_int)
#define write_color(...) write_plain(__VA_ARGS__, ash_read_color)
#define write_choice(...) write_plain(__VA_ARGS__, ash_read_choice)

// A key that is still UNSET is left out, and so stays unset when it is read.
static void write_float(const table_writer *w, const ash_key *key, const float *value) {
    if (*value != UNSET || key->low <= UNSET || key->low == key->high)
        write_plain(w, key, value, ash_read_float);
}

static void write_text(const table_writer *w, const ash_key *key, const uint32_t *offset) {
    if (!*offset) return;
    ash_emit_key(w->text, key->name);
    ash_emit_string(w->text, w->materials->defs->strings.items + *offset);
}

#define write_words write_text

static void write_material(const table_writer *w, const ash_key *key,
                           const ash_material *material) {
    if (*material == ASH_NO_MATERIAL) return;
    ash_emit_key(w->text, key->name);
    ash_emit_string(w->text, name_of(w, *material));
}

static void write_materials(const table_writer *w, const ash_key *key, const ash_span *span) {
    if (!span->count) return;
    open_key(w, key, "[");
    for (uint32_t i = 0; i < span->count; i++) {
        ash_emit_item(w->text);
        ash_emit_selector(w->text, w->materials, w->materials->defs->listed.items[span->first + i]);
    }
    ash_emit(w->text, "]");
}

// With NULL for `tags`, it writes all that the table has.
static void write_tags(const table_writer *w, const ash_key *key, const ash_tags_field *tags) {
    open_key(w, key, "[");
    for (int i = IMPLIED_TAGS; i < ash_materials_tag_count(w->materials); i++) {
        if (tags && !tag_set_has(&tags->added, i)) continue;
        ash_emit_item(w->text);
        ash_emit_string(w->text,
                        ash_materials_tag_name(w->materials, (ash_material)(ASH_FIRST_TAG + i)));
    }
    ash_emit(w->text, "]");
}

static void write_outcome(const table_writer *w, const ash_key *key, const ash_shares *shares) {
    if (shares->count == 1 && shares->share[0] == ASH_CERTAIN) {
        write_material(w, key, shares->material);
    } else if (shares->count) {
        open_key(w, key, "{");
        for (int i = 0; i < shares->count; i++) {
            ash_emit_key(w->text, name_of(w, shares->material[i]));
            ash_emit_float(w->text, (float)shares->share[i] / (float)ASH_CERTAIN);
        }
        ash_emit(w->text, "}");
    }
}

static void write_patterns(const table_writer *w, const ash_key *key, const ash_span *span) {
    if (!span->count) return;
    open_key(w, key, "[");
    for (uint32_t i = 0; i < span->count; i++) {
        ash_emit_item(w->text);
        ash_emit_pattern(w->text, w->materials, w->material,
                         &w->materials->defs->patterns.items[span->first + i]);
    }
    ash_emit(w->text, "]");
}

static void write_color_list(ash_text *text, const ash_color *colors, int count) {
    ash_emit(text, "[");
    for (int i = 0; i < count; i++) {
        ash_emit_item(text);
        ash_emit_color(text, colors[i]);
    }
    ash_emit(text, "]");
}

static void write_colors(const table_writer *w, const ash_key *key,
                         const ash_colors_field *colors) {
    ash_emit_key(w->text, key->name);
    write_color_list(w->text, colors->items, colors->count);
}

static void write_texture(const table_writer *w, const ash_key *key, const ash_texture *texture) {
    if (!texture->width) return;
    open_key(w, key, "[");
    const ash_color *row = w->materials->defs->texels.items + texture->first;
    for (int y = 0; y < texture->height; y++, row += texture->width) {
        ash_emit_item(w->text);
        write_color_list(w->text, row, texture->width);
    }
    ash_emit(w->text, "]");
}

// These expand where there is a writer `w`, a definition `def`, and `is_air`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define WRITE_KEY(in, key, type, initial, flags, description, ...)                                 \
    if (is_written(flags, is_air))                                                                 \
        write_##type(w, &(ash_key){.name = #key, __VA_ARGS__}, &def->in key);
#define WRITE_NESTED(key, in, KEYS)                                                                \
    if (!is_air && open_section(w, key, def->in on)) {                                             \
        KEYS(WRITE_KEY, in) ash_emit(w->text, "}");                                                \
    }
#define WRITE_SECTION(key, KEYS, description) WRITE_NESTED(#key, key., KEYS)
#define WRITE_CHANGE(key, kind) WRITE_NESTED(#key, changes[kind]., CHANGE_KEYS)
// NOLINTEND(bugprone-macro-parentheses)

static bool is_written(int flags, bool is_air) {
    return is_air ? flags & AIR_TOO : !(flags & NOT_SAVED);
}

static bool open_section(const table_writer *w, const char *name, bool on) {
    open_key(w, &(ash_key){.name = name}, on ? "{" : "false");
    return on;
}

static void write_reactions(const table_writer *w, const ash_key *key,
                            const ash_reactions_field *reactions) {
    const bool is_air = false;
    open_key(w, key, "[");
    for (uint32_t i = 0; i < reactions->span.count; i++) {
        const ash_reaction_def *def =
            &w->materials->defs->all_reactions.items[reactions->span.first + i];
        ash_emit_item(w->text);
        ash_emit(w->text, "{");
        ash_emit_key(w->text, "with");
        ash_emit_selector(w->text, w->materials, def->with);
        REACTION_KEYS(WRITE_KEY, )
        ash_emit(w->text, "}");
    }
    ash_emit(w->text, "]");
}

void ash_materials_write(const ash_materials *materials, const char *indent, ash_text *text) {
    for (int i = 0; i < materials->count; i++) {
        const table_writer *const w = &(table_writer){materials, text, (ash_material)i};
        const ash_material_def *def = &materials->defs->entries.items[i].resolved;
        const bool is_air = i == ASH_AIR;
        ash_emit(text, "%s", indent);
        ash_emit_string(text, name_of(w, (ash_material)i));
        ash_emit(text, ": {");
        // Air has no tags. It lists them all, so that they keep their numbers, which commands hold.
        if (is_air) write_tags(w, &(ash_key){.name = "tags"}, NULL);
        MATERIAL_KEYS(WRITE_KEY, WRITE_SECTION, WRITE_CHANGE)
        ash_emit(text, "}\n");
    }
}
