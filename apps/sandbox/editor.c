#include "sandbox/editor.h"

#include "sandbox/message.h"
#include "sandbox/open.h"
#include "sandbox/palette.h"
#include "sandbox/recast.h"
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

static const char NAME[] = "materials.yaml";

static const ash_materials *table_of(const ash_scene *scene) {
    return ash_scene_world_def(scene).materials;
}

// A scene whose materials are a table's, with a text's added.
static ash_scene *extended(sandbox *box, const ash_materials *table, const char *text,
                           ash_error *error) {
    ash_scene *scene = load_materials(box, table, NAME, (const uint8_t *)text, strlen(text), error);
    free_attachments(box);
    return scene;
}

static bool start_from_world(sandbox *box, ash_error *error) {
    ash_scene_destroy(box->editor.base);
    box->editor.base = extended(box, materials_of(box), "{}", error);
    box->editor.table_changes = box->table_changes;
    return box->editor.base;
}

// Whether the world has cells of a material that a table lacks.
static bool drops_matter(sandbox *box, const ash_materials *table) {
    int64_t *counts = allocate(box, ASH_MAX_MATERIALS, sizeof *counts);
    bool drops = !counts;
    ash_world_count(box->world, counts);
    for (int m = 0; !drops && m < ash_materials_count(materials_of(box)); m++)
        drops = counts[m] &&
                ash_materials_find(table, ash_materials_name(materials_of(box), (ash_material)m)) ==
                    ASH_NO_MATERIAL;
    free(counts);
    return drops;
}

// The base, with a blank material in the place of each that earlier edits have added.
static ash_scene *with_placeholders(sandbox *box, ash_error *error) {
    const ash_materials *base = table_of(box->editor.base);
    const int first = ash_materials_count(base), end = ash_materials_count(materials_of(box));
    const size_t size = (size_t)(end - first + 1) * 2 * TITLE_SIZE;
    char *text = allocate(box, size, 1);
    if (!text) return NULL;
    format_text(text, size, "{");
    for (int m = first; m < end; m++)
        append_text(text, size, "'%s': {phase: solid, group: " UNUSED_GROUP "},",
                    ash_materials_name(materials_of(box), (ash_material)m));
    append_text(text, size, "}");
    ash_scene *scene = extended(box, base, text, error);
    free(text);
    return scene;
}

static ash_scene *apply_to_base(sandbox *box, const char *text, ash_error *error) {
    const editor *e = &box->editor;
    if ((!e->base || e->table_changes != box->table_changes) && !start_from_world(box, error))
        return NULL;
    ash_scene *alone = extended(box, table_of(e->base), text, error);
    // Matter that is in the world keeps its behavior, even if the text no longer defines it.
    const bool ok = alone && (!drops_matter(box, table_of(alone)) || start_from_world(box, error));
    ash_scene_destroy(alone);
    ash_scene *padded = ok ? with_placeholders(box, error) : NULL;
    ash_scene *scene = padded ? extended(box, table_of(padded), text, error) : NULL;
    ash_scene_destroy(padded);
    return scene;
}

bool sandbox_edit_materials(sandbox *box, const char *text) {
    editor *e = &box->editor;
    stroke_end(box);
    const bool continues = e->base && e->history_changes == box->history.changes;
    const int count = ash_materials_count(materials_of(box));
    ash_error error = {ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
    ash_scene *scene = apply_to_base(box, *text ? text : "{}", &error);
    e->error_line = scene ? 0 : error.line;
    if (!scene) return show_error(box, "%s", error.message);
    const bool changed = change_materials(box, table_of(scene), NAME);
    ash_scene_destroy(scene);
    if (!changed) return false;
    if (continues) history_drop_newest(&box->history); // A run of edits is one step of undo.
    if (ash_materials_count(materials_of(box)) > count) choose_material(box, (ash_material)count);
    e->table_changes = box->table_changes;
    e->history_changes = box->history.changes;
    mark_edited(box);
    return true;
}

// An entry of the built-in file runs to the next line that is not indented. One that refers to
// another's anchor cannot stand alone.
const char *sandbox_material_source(sandbox *box) {
    char start[TITLE_SIZE], colors[TITLE_SIZE];
    format_text(start, sizeof start, "\n%s:", ash_materials_name(materials_of(box), box->material));
    const char *entry = strstr(ash_builtin_materials_text(), start), *end = entry;
    while (end && (end = strchr(end + 1, '\n')) && end[1] == ' ') continue;
    if (end && !memchr(entry, '*', (size_t)(end - entry))) {
        format_text(box->item, sizeof box->item, "%.*s", (int)(end - entry), entry + 1);
    } else {
        format_text(colors, sizeof colors, "%s",
                    material_field(box, box->material, SANDBOX_COLORS));
        format_text(box->item, sizeof box->item, "%s\n  colors: [", start + 1);
        for (const char *color = colors; (color = strchr(color, '#')); color++)
            append_text(box->item, sizeof box->item, "\"%.7s\"%s", color, color[7] ? ", " : "]\n");
    }
    return box->item;
}
