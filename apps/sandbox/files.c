// Files in and out. Whatever is opened is first made into a world of its own, so that a failure at
// any point leaves the present one as it was.
#include "sandbox/state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { EXPORT_PIXELS_ACROSS = 1920, LARGEST_EXPORT_SIDE = 8192, LONGEST_PATH = 4096 };

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && !strcasecmp(dot + 1, extension);
}

void title_from_path(char title[TITLE_SIZE], const char *path) {
    const char *name = base_name(path), *dot = strrchr(name, '.');
    write_words(title, TITLE_SIZE, "%.*s", dot && dot > name ? (int)(dot - name) : TITLE_SIZE,
                name);
}

static bool is_within_limit(sandbox *box, const char *name, size_t size) {
    return size <= SANDBOX_MAX_FILE ||
           complain(box, "%s: a file is at most %d MB", name, SANDBOX_MAX_FILE >> 20);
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

void drop_attachments(sandbox *box) {
    while (box->attachments) {
        attachment *next = box->attachments->next;
        free(box->attachments);
        box->attachments = next;
    }
}

// Files that are dropped together have lost their folders.
static const void *read_attachment(const char *path, size_t *size, void *context) {
    for (const attachment *a = context; a; a = a->next) {
        *size = a->size;
        if (!strcasecmp(a->name, base_name(path))) return a->bytes;
    }
    return NULL;
}

static ash_world *load_save(const sandbox *box, const uint8_t *bytes, size_t size,
                            ash_error *error) {
    ash_world_def def = ash_default_world_def();
    def.threads = box->threads;
    def.record = true;
    return ash_world_load(bytes, size, &def, error);
}

static ash_scene *load_scene(const sandbox *box, const char *name, const char *text, size_t size,
                             const ash_materials *materials, ash_error *error) {
    char folder[LONGEST_PATH];
    write_words(folder, sizeof folder, "%.*s", (int)(base_name(name) - name), name);
    ash_scene_def def = {.materials = materials};
    if (box->attachments) def.files = (ash_file_reader){read_attachment, box->attachments};
    return ash_scene_load_text(text, size, base_name(name), folder, &def, error);
}

// A scene that names only this file adds it to a copy of the world's materials, and reads the
// textures that it names in turn.
static ash_scene *load_materials(sandbox *box, const char *name, const uint8_t *bytes, size_t size,
                                 ash_error *error) {
    char text[LONGEST_PATH] = "size: [1, 1]\nmaterials: '";
    for (const char *c = base_name(name); *c; c++)
        add_words(text, sizeof text, "%s%c", *c == '\'' ? "'" : "", *c);
    add_words(text, sizeof text, "'");
    *error = (ash_error){ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
    const bool is_on_disk = !box->attachments && base_name(name) != name;
    if (!is_on_disk && !sandbox_attach(box, name, bytes, size)) return NULL;
    return load_scene(box, name, text, strlen(text), materials_of(box), error);
}

static bool enter_with_materials(sandbox *box, ash_scene *scene, const char *name) {
    const int before = sandbox_count(box, SANDBOX_MATERIALS);
    const bool changed =
        change_materials(box, ash_scene_world_def(scene).materials, base_name(name));
    ash_scene_destroy(scene);
    if (!changed) return false;
    const int added = sandbox_count(box, SANDBOX_MATERIALS) - before;
    if (added) {
        choose_material(box, (ash_material)before);
        say(box, "Added %d material%s from %s.", added, added == 1 ? "" : "s", base_name(name));
    } else {
        say(box, "Changed the materials as %s says.", base_name(name));
    }
    return true;
}

// It passes over quotes, and over the zero bytes that UTF-16 is full of.
static bool has_words(const uint8_t *bytes, size_t size, const char *words) {
    for (size_t start = 0; start < size; start++) {
        const char *next = words;
        for (size_t i = start; i < size && *next; i++) {
            if (i > start && (!bytes[i] || bytes[i] == '"')) continue;
            if (tolower(bytes[i]) != tolower((unsigned char)*next)) break;
            next++;
        }
        if (!*next) return true;
    }
    return false;
}

bool sandbox_mentions(const char *name, const uint8_t *bytes, size_t size, const char *other) {
    return (has_extension(name, "yaml") || has_extension(name, "yml")) &&
           strcmp(name, other) != 0 && has_words(bytes, size, base_name(other));
}

static bool open_file(sandbox *box, const char *name, const uint8_t *bytes, size_t size) {
    if (!is_within_limit(box, name, size)) return false;
    if (!size) return complain(box, "%s: the file is empty", base_name(name));
    if (has_extension(name, "gpl") || has_extension(name, "hex"))
        return burner_open_palette(box, base_name(name), (const char *)bytes, size);
    ash_error as_scene, as_materials;
    ash_scene *scene = load_scene(box, name, (const char *)bytes, size, NULL, &as_scene);
    if (scene) {
        char title[TITLE_SIZE];
        title_from_path(title, name);
        return enter_world(box, start_scene(box, scene), title, -1);
    }
    const bool is_save = has_extension(name, "ash");
    scene = is_save ? NULL : load_materials(box, name, bytes, size, &as_materials);
    if (scene) return enter_with_materials(box, scene, name);
    const bool meant_as_scene =
        is_save || has_words(bytes, size, "size:") || has_words(bytes, size, "draw:");
    return complain(box, "%s", meant_as_scene ? as_scene.message : as_materials.message);
}

bool sandbox_open(sandbox *box, const char *name, const uint8_t *bytes, size_t size) {
    const level *before = box->level;
    clear_message(box);
    const bool opened = open_file(box, name, bytes, size);
    drop_attachments(box);
    if (box->level != before) note_edit(box);
    return opened;
}

void drop_output(sandbox *box) {
    ash_buffer_free(&box->output.file);
    free(box->output.pixels);
    box->output = (output){0};
}

uint8_t *make_output_picture(sandbox *box, int width, int height) {
    drop_output(box);
    uint8_t *pixels = allocate(box, (size_t)width * (size_t)height, 4);
    if (pixels)
        box->output = (output){.pixels = pixels,
                               .width = width,
                               .height = height,
                               .size = (size_t)4 * (size_t)width * (size_t)height};
    return pixels;
}

// Enlarged to about the size of a screen. Of a vast world, it is the part in view.
static const uint8_t *export_picture(sandbox *box) {
    area part = {0, 0, (int)box->camera.world.x, (int)box->camera.world.y};
    if (larger(part.width, part.height) > LARGEST_EXPORT_SIDE) part = camera_view(&box->camera);
    const int fitting = EXPORT_PIXELS_ACROSS / larger(part.width, part.height);
    const int scale = box->burner.fire ? 1 : (int)clamp(fitting, 1, ASH_MAX_SCALE);
    uint8_t *pixels = make_output_picture(box, part.width * scale, part.height * scale);
    const size_t stride = 4 * (size_t)box->output.width;
    return pixels && paint_stage(box, part, scale, pixels, stride) ? pixels : NULL;
}

static const uint8_t *export_file(sandbox *box, sandbox_file file) {
    drop_output(box);
    ash_error error;
    ash_buffer *bytes = &box->output.file;
    const ash_status status = file == SANDBOX_FILE_REPLAY
                                  ? ash_world_write_recording(box->world, bytes, &error)
                                  : ash_world_save(box->world, bytes, &error);
    if (status) complain(box, "%s", error.message);
    box->output.size = bytes->size;
    return (const uint8_t *)bytes->data;
}

const uint8_t *sandbox_export(sandbox *box, sandbox_file file) {
    if (file == SANDBOX_FILE_AUTOSAVE) return export_autosave(box);
    const bool is_picture = file == SANDBOX_FILE_PICTURE;
    stroke_end(box);
    const uint8_t *bytes = is_picture ? export_picture(box) : export_file(box, file);
    write_words(box->output.name, sizeof box->output.name, "%s%s",
                is_picture ? sandbox_get_text(box, SANDBOX_TITLE) : box->level->title,
                is_picture                    ? ".png"
                : file == SANDBOX_FILE_REPLAY ? "-replay.yaml"
                                              : ".ash");
    return bytes;
}

const uint8_t *sandbox_export_earlier_replay(sandbox *box, int index) {
    drop_output(box);
    const int count = count_earlier_replays(box);
    if (index < 0 || index >= count) return NULL;
    const earlier_replay *replay = last_earlier_replay(box);
    for (int i = count - 1; i > index; i--) replay = replay->previous;
    write_words(box->output.name, sizeof box->output.name, "%s-replay-earlier-%d.yaml",
                box->level->title, index + 1);
    box->output.size = replay->text.size;
    return (const uint8_t *)replay->text.data;
}

bool sandbox_resume(sandbox *box, const char *id, const uint8_t *save, size_t save_size,
                    const uint8_t *summary, size_t summary_size, bool as_copy) {
    const document *present = box->level->document;
    clear_message(box);
    // What is in play is at least as new as what is stored.
    if (sandbox_same_world(present->id, id) && !present->is_copy)
        return sandbox_open_scene(box, -1);
    const bool is_first_screen = !box->history.count && !present->changed && !present->id[0];
    ash_error error;
    ash_world *world = load_save(box, save, save_size, &error);
    if (!world)
        return complain(box, "That world cannot be brought back: %s. It stays in My worlds.",
                        error.message);
    char title[TITLE_SIZE];
    view_settings view = default_view(world, title);
    const bool has_summary = read_summary(summary, summary_size, title, &view);
    if (!enter_world(box, world, title, -1)) return false;
    document *d = box->level->document;
    write_words(d->id, sizeof d->id, "%s", id);
    d->is_copy = as_copy;
    d->view = view;
    restore_view(box);
    hero_find(box, true);
    if (!has_summary) note_edit(box);
    box->has_drawn = true;
    if (!is_first_screen) return true;
    history_clear(&box->history);
    say(box, "Your world is back. My worlds has your others, and the gallery fresh ones.");
    return true;
}
