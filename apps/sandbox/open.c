#include "sandbox/open.h"

#include "sandbox/autosave.h"
#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/recast.h"
#include "sandbox/state.h"
#include "sandbox/summary.h"
#include "sandbox/tools.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_PATH = 4096 };

typedef struct attachment {
    struct attachment *next;
    char *name;
    size_t size;
    uint8_t bytes[];
} attachment;

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && !strcasecmp(dot + 1, extension);
}

int sandbox_size_limit(const char *name) {
    return has_extension(name, "ash") ? SANDBOX_MAX_SAVE : SANDBOX_MAX_FILE;
}

static bool is_within_limit(sandbox *box, const char *name, size_t size) {
    const int limit = sandbox_size_limit(name);
    return size <= (size_t)limit ||
           show_error(box, "%s: a file is at most %d MB", name, limit >> 20);
}

bool sandbox_attach(sandbox *box, const char *name, const uint8_t *bytes, size_t size) {
    if (!is_within_limit(box, name, size)) return false;
    name = base_name(name);
    attachment *added = allocate(box, 1, sizeof *added + size + strlen(name) + 1);
    if (!added) return false;
    added->next = box->attachments;
    added->name = memcpy(added->bytes + size, name, strlen(name));
    added->size = size;
    if (size) memcpy(added->bytes, bytes, size);
    box->attachments = added;
    return true;
}

void free_attachments(sandbox *box) {
    while (box->attachments) {
        attachment *next = box->attachments->next;
        free(box->attachments);
        box->attachments = next;
    }
}

// Dropped files come without folders, so only the last part of a path is compared.
static const void *read_attachment(const char *path, size_t *size, void *context) {
    for (const attachment *a = context; a; a = a->next) {
        *size = a->size;
        if (!strcasecmp(a->name, base_name(path))) return a->bytes;
    }
    return NULL;
}

ash_world *load_save(const sandbox *box, const uint8_t *bytes, size_t size, ash_error *error) {
    ash_world_def def = ash_default_world_def();
    def.threads = box->threads;
    def.record = true;
    return ash_world_load(bytes, size, &def, error);
}

// A file that came with others, or without a folder, has no neighbors on the disk to look for.
static bool is_on_disk(const sandbox *box, const char *name) {
    return !box->attachments && base_name(name) != name;
}

static ash_scene *load_scene(const sandbox *box, const char *name, const char *text, size_t size,
                             const ash_materials *materials, ash_error *error) {
    char folder[LONGEST_PATH];
    format_text(folder, sizeof folder, "%.*s", (int)(base_name(name) - name), name);
    ash_scene_def def = {.materials = materials};
    if (!is_on_disk(box, name)) def.files = (ash_file_reader){read_attachment, box->attachments};
    ash_scene *scene = ash_scene_load_text(text, size, base_name(name), folder, &def, error);
    if (!scene && error->status == ASH_ERROR_FILE && def.files.read)
        append_text(error->message, sizeof error->message, ". Open or drop both files together.");
    return scene;
}

ash_scene *load_materials(sandbox *box, const ash_materials *table, const char *name,
                          const uint8_t *bytes, size_t size, ash_error *error) {
    char text[LONGEST_PATH] = "size: [1, 1]\nmaterials: '";
    for (const char *c = base_name(name); *c; c++)
        append_text(text, sizeof text, "%s%c", *c == '\'' ? "'" : "", *c);
    append_text(text, sizeof text, "'");
    *error = (ash_error){ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
    if (!is_on_disk(box, name) && !sandbox_attach(box, name, bytes, size)) return NULL;
    return load_scene(box, name, text, strlen(text), table, error);
}

static bool enter_with_materials(sandbox *box, ash_scene *scene, const char *name) {
    const int before = ash_materials_count(materials_of(box));
    const bool changed =
        change_materials(box, ash_scene_world_def(scene).materials, base_name(name));
    ash_scene_destroy(scene);
    if (!changed) return false;
    const int added = ash_materials_count(materials_of(box)) - before;
    if (added) {
        choose_material(box, (ash_material)before);
        show_message(box, "Added %d material%s from %s.", added, added == 1 ? "" : "s",
                     base_name(name));
    } else {
        show_message(box, "Changed the materials as %s says.", base_name(name));
    }
    return true;
}

// Compares in any letter case, skipping quotes and the zero bytes of UTF-16.
static bool starts_with(const uint8_t *bytes, size_t size, const char *words) {
    for (size_t i = 0; i < size && *words; i++) {
        if (i && (!bytes[i] || bytes[i] == '"')) continue;
        if (tolower(bytes[i]) != tolower((unsigned char)*words++)) return false;
    }
    return !*words;
}

static bool contains_text(const uint8_t *bytes, size_t size, const char *words) {
    for (size_t i = 0; i < size; i++)
        if (starts_with(bytes + i, size - i, words)) return true;
    return false;
}

// A key of the outermost mapping starts a line, unless the file is in braces as JSON is. The file
// may be too broken to parse. Zeros and bytes past ASCII are of UTF-16 or a byte-order mark.
static bool has_outer_key(const uint8_t *bytes, size_t size, const char *key) {
    bool starts_line = true;
    for (size_t i = 0; i < size; i++) {
        if (starts_line && bytes[i] == '{') return contains_text(bytes + i, size - i, key);
        if (starts_line && starts_with(bytes + i, size - i, key)) return true;
        if (bytes[i] && bytes[i] < 0x80 && bytes[i] != '"') starts_line = bytes[i] == '\n';
    }
    return false;
}

bool sandbox_mentions(const char *name, const uint8_t *bytes, size_t size, const char *other) {
    return (has_extension(name, "yaml") || has_extension(name, "yml")) &&
           strcmp(name, other) != 0 && contains_text(bytes, size, base_name(other));
}

static bool open_file(sandbox *box, const char *name, const uint8_t *bytes, size_t size) {
    if (!is_within_limit(box, name, size)) return false;
    if (!size) return show_error(box, "%s: the file is empty", base_name(name));
    if (has_extension(name, "gpl") || has_extension(name, "hex"))
        return classic_fire_open_palette(box, base_name(name), (const char *)bytes, size);
    ash_error as_scene, as_materials;
    ash_scene *scene = load_scene(box, name, (const char *)bytes, size, NULL, &as_scene);
    if (scene) {
        char title[TITLE_SIZE];
        title_from_path(title, name);
        return enter_world(box, start_scene(box, scene), title, -1);
    }
    const bool is_save = has_extension(name, "ash");
    scene =
        is_save ? NULL : load_materials(box, materials_of(box), name, bytes, size, &as_materials);
    if (scene) return enter_with_materials(box, scene, name);
    const bool meant_as_scene =
        is_save || has_outer_key(bytes, size, "size:") || has_outer_key(bytes, size, "draw:");
    return show_error(box, "%s", meant_as_scene ? as_scene.message : as_materials.message);
}

bool sandbox_open(sandbox *box, const char *name, const uint8_t *bytes, size_t size) {
    const level *before = box->level;
    clear_message(box);
    const bool opened = open_file(box, name, bytes, size);
    free_attachments(box);
    if (box->level != before) mark_edited(box);
    return opened;
}

bool sandbox_resume(sandbox *box, const char *id, const uint8_t *save, size_t save_size,
                    const uint8_t *summary, size_t summary_size, bool as_copy) {
    const document *present = box->level->document;
    clear_message(box);
    // If that world is already open, it is at least as new as its autosave.
    if (sandbox_same_world(present->id, id) && !present->is_copy)
        return sandbox_open_scene(box, -1);
    const bool is_first_screen = !box->history.count && !present->changed && !present->id[0];
    ash_error error;
    ash_world *world = load_save(box, save, save_size, &error);
    if (!world)
        return show_error(box, "That world cannot be brought back: %s. It stays in My worlds.",
                          error.message);
    char title[TITLE_SIZE];
    view_settings view = default_view(world, title);
    const bool has_summary = read_summary(summary, summary_size, title, &view);
    if (!enter_world(box, world, title, -1)) return false;
    document *d = box->level->document;
    format_text(d->id, sizeof d->id, "%s", id);
    d->is_copy = as_copy;
    d->view = view;
    restore_view(box);
    character_find(box, true);
    if (!has_summary) mark_edited(box);
    box->has_drawn = true;
    if (!is_first_screen) return true;
    history_clear(&box->history);
    show_message(box, "Your world is back. My worlds has your others, and the gallery fresh ones.");
    return true;
}
