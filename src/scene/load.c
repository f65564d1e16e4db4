// A scene's own keys.
#include "base/numbers.h"
#include "generator/generator.h"
#include "materials/files.h"
#include "materials/table.h"
#include "scene/loader.h"
#include "world/settings.h"

#include <stdio.h>
#include <string.h>

static bool add_materials(ash_materials *draft, const ash_yaml *yaml, const ash_node *node) {
    if (node->kind != NODE_TEXT) return ash_draft_add_node(draft, yaml, node);
    ash_named_file file = {0};
    bool added = ash_open_named(yaml, "materials", node, &file);
    if (added) {
        const ash_folder folder = ash_folder_of(file.path, *yaml->folder);
        added = ash_draft_add_text(draft, file.bytes.items, file.bytes.count, file.path, &folder,
                                   yaml->error);
    }
    ash_close_named(yaml, &file);
    return added;
}

static bool read_materials(const ash_loader *loader, const ash_node *node) {
    enum { MAX_FILES = 256 }; // The whole table is checked after each.
    const ash_yaml *yaml = &loader->yaml;
    if (ash_node_is_null(node)) return true;
    if (node_item_count(node) > MAX_FILES)
        return ash_yaml_fail_limit(yaml, node->line, "\"materials\" lists over %d files",
                                   MAX_FILES);
    ash_materials *const draft = ash_materials_draft(loader->scene->materials, yaml->error);
    bool added = draft;
    for (int i = 0; added && i < node_item_count(node); i++)
        added = add_materials(draft, yaml, node_item(node, i));
    return !ash_materials_adopt(loader->scene->materials, draft, added, yaml->error);
}

static bool replace_materials(const ash_loader *loader, const ash_node *node) {
    ash_materials_destroy(loader->scene->materials);
    return (loader->scene->materials = ash_materials_from_node(&loader->yaml, node));
}

static bool read_about(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    char **about = field;
    if (node->kind != NODE_TEXT) return ash_fail_value(form->yaml, key->name, node, "text");
    ash_release(form->yaml->allocator, *about);
    *about = ash_allocate(form->yaml->allocator, (size_t)node->count + 1, 1);
    if (!*about) return yaml_fail_memory(form->yaml);
    ash_node_copy_line(node, *about);
    return true;
}

// The top keys of a file. Those that depend on others stay nodes until all have been read.
typedef struct header {
    ash_scene scene;
    int size[2];
    ash_node draw, materials, all_materials, generator, save, save_base64;
    bool recorded;
} header;

static const char *const SIZE[] = {"width", "height", NULL};

// The world's settings are keys too.
static const ash_key SCENE_KEYS[] = {
    {ASH_KEY(header, "size", size, ash_read_ints), .low = 1, .high = ASH_MAX_WORLD_SIDE,
     .words = SIZE},
    {ASH_KEY(header, "about", scene.about, read_about)},
    {ASH_KEY(header, "ticks", scene.ticks, ash_read_int64), .high = MAX_SCENE_TICK},
    {ASH_KEY(header, "materials", materials, ash_read_node)},
    {ASH_KEY(header, "all_materials", all_materials, ash_read_node)},
    {ASH_KEY(header, "generator", generator, ash_read_node)},
    {ASH_KEY(header, "save", save, ash_read_node)},
    {ASH_KEY(header, "save_base64", save_base64, ash_read_node)},
    {ASH_KEY(header, "recorded", recorded, ash_read_bool)},
    {ASH_KEY(header, "draw", draw, ash_read_node)},
};

// Fails if the scene has a key for something that its save brings.
static bool check_left_to_save(const ash_yaml *yaml, const char *key, const char *save_key) {
    return !ash_node_find(&yaml->root, key) || !strcmp(key, save_key) ||
           ash_yaml_fail(yaml, ash_node_line_of(&yaml->root, key),
                         "\"%s\" does not go with \"%s\", which has its own", key, save_key);
}

static bool start_from_save(const ash_loader *loader, const header *top, const header *given) {
    static const char *const brought[] = {"size", "materials", "all_materials", "generator",
                                          "save_base64"};
    const char *const key = given->save.line ? "save" : "save_base64";
    for (int i = 0; i < ASH_COUNT_OF(brought); i++)
        if (!check_left_to_save(&loader->yaml, brought[i], key)) return false;
    EACH_SETTING(setting) {
        if (!check_left_to_save(&loader->yaml, setting->name, key)) return false;
    }
    return given->save.line ? ash_load_save_file(loader, &top->save)
                            : ash_load_save_text(loader, &top->save_base64);
}

static bool read_generator(const ash_loader *loader, const ash_node *node) {
    bool wanted;
    if (!node->line || (ash_node_is_bool(node, &wanted) && !wanted)) return true;
    const ash_world_def def = ash_scene_world_def(loader->scene);
    ash_generator *const generator = ash_generator_from_node(&loader->yaml, node, &def);
    const bool kept =
        generator && (ash_scene_keep_generator(loader->scene, ash_generator_text(generator)) ||
                      yaml_fail_memory(&loader->yaml));
    ash_generator_destroy(generator);
    return kept;
}

static bool start_new_world(const ash_loader *loader, const header *top, const header *given) {
    if (given->all_materials.line && !replace_materials(loader, &top->all_materials)) return false;
    if (given->materials.line && !read_materials(loader, &top->materials)) return false;
    loader->scene->def.width = top->size[0];
    loader->scene->def.height = top->size[1];
    if (top->size[0]) return read_generator(loader, &top->generator);
    return ash_yaml_fail(&loader->yaml, loader->yaml.root.line,
                         "the scene needs a \"size\", as in \"size: [320, 180]\"");
}

static bool read_scene(ash_loader *loader) {
    const ash_yaml *yaml = &loader->yaml;
    header top = {.scene = *loader->scene, .draw = {.kind = NODE_LIST, .text = ""}}, given = {0};
    const ash_form form = {yaml, &top, &given, loader};
    ash_key keys[ASH_MAX_KEYS] = {0};
    memcpy(keys, SCENE_KEYS, sizeof SCENE_KEYS);
    ash_key *next = keys + ASH_COUNT_OF(SCENE_KEYS);
    EACH_SETTING(setting) *next++ = ash_setting_key(setting, offsetof(header, scene.def));
    const bool read = ash_read_keys(&form, keys, &yaml->root, "the scene");
    *loader->scene = top.scene;
    const bool saved = given.save.line || given.save_base64.line;
    loader->recorded = top.recorded;
    loader->trusts_names = top.recorded || saved;
    return read && (saved ? start_from_save : start_new_world)(loader, &top, &given) &&
           ash_load_entries(loader, &top.draw);
}

static ash_scene *create_scene(const ash_scene_def *def, ash_error *error) {
    ash_scene *scene = ash_allocate(&def->allocator, 1, sizeof *scene);
    if (!scene) {
        ash_fail_memory(error);
        return NULL;
    }
    *scene = (ash_scene){
        .allocator = def->allocator,
        .materials = def->materials ? ash_materials_copy(def->materials, &def->allocator)
                                    : ash_materials_create(&def->allocator, error),
        .def = ash_default_world_def(),
        .ticks = -1,
    };
    if (scene->materials) return scene;
    if (def->materials) ash_fail_memory(error);
    ash_scene_destroy(scene);
    return NULL;
}

// The name counts too, so that a save with a damaged start is not refused as bad YAML.
static bool is_save(const char *text, size_t size, const char *name) {
    const char *const extension = strrchr(name, '.');
    return ash_is_save(text, size) || (extension && ash_same_word(extension, ".ash"));
}

static const ash_scene_def DEFAULT_DEF;

static ash_scene *load(const char *text, size_t size, const char *name, ash_folder folder,
                       const ash_scene_def *def, ash_error *error) {
    ash_error cause;
    ash_loader loader = {
        .scene = create_scene(def, &cause),
        .yaml = {.name = name, .allocator = &def->allocator, .error = &cause, .folder = &folder},
    };
    if (loader.scene) snprintf(loader.scene->name, sizeof loader.scene->name, "%s", name);
    const bool loaded =
        loader.scene && (is_save(text, size, name)
                             ? ash_scene_take_save(loader.scene, text, size, name, &cause)
                             : ash_yaml_parse(&loader.yaml, text, size) && read_scene(&loader));
    ash_yaml_free(&loader.yaml);
    if (loaded) return loader.scene;
    if (error) *error = cause;
    ash_scene_destroy(loader.scene);
    return NULL;
}

ash_scene *ash_scene_load_text(const char *text, size_t size, const char *name, const char *folder,
                               const ash_scene_def *def, ash_error *error) {
    if (!text && size) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the scene's text is NULL");
        return NULL;
    }
    if (!folder) folder = "";
    if (!def) def = &DEFAULT_DEF;
    return load(text, size, name ? name : "scene",
                (ash_folder){folder, strlen(folder), def->files, &(size_t){0}, def->listener,
                             ash_read_picture},
                def, error);
}

ash_scene *ash_scene_load_file(const char *path, const ash_scene_def *def, ash_error *error) {
    if (!path) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the scene's path is NULL");
        return NULL;
    }
    if (!def) def = &DEFAULT_DEF;

    ash_bytes bytes = {0};
    ash_scene *scene = NULL;
    const ash_folder from = {"", 0, def->files, &(size_t){0}, def->listener, ash_read_picture};
    if (!ash_fetch_file(&def->allocator, &from, path, &bytes, error)) {
        scene = load(bytes.items, bytes.count, path, ash_folder_of(path, from), def, error);
    }
    ash_release(&def->allocator, bytes.items);
    return scene;
}
