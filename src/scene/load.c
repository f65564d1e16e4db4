// A scene's own keys.
#include "materials/files.h"
#include "materials/table.h"
#include "scene/loader.h"

#include <string.h>

static bool add_materials(const ash_loader *loader, const ash_node *node) {
    ash_materials *materials = loader->scene->materials;
    if (node->kind != NODE_TEXT) return ash_materials_add_node(materials, &loader->yaml, node);
    ash_named_file file = {0};
    const ash_yaml *yaml = &loader->yaml;
    const bool added = ash_open_named(yaml, "materials", node, &file) &&
                       !ash_materials_add_named(materials, file.path, &file.bytes,
                                                yaml->folder->files, yaml->error);
    ash_close_named(yaml, &file);
    return added;
}

static bool read_materials(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    enum { MAX_FILES = 256 }; // Each compiles the table again.
    (void)field;
    if (node_item_count(node) > MAX_FILES) {
        return ash_yaml_fail_limit(form->yaml, node->line, "\"%s\" lists over %d files", key->name,
                                   MAX_FILES);
    }
    for (int i = 0; i < node_item_count(node) && !ash_node_is_null(node); i++) {
        if (!add_materials(form->context, node_item(node, i))) return false;
    }
    return true;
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

// The top of a file. Its entries wait until the materials are known.
typedef struct header {
    ash_scene scene;
    ash_node draw;
} header;

static const char *const SIZE[] = {"width", "height", NULL};
static const char *const EDGES[] = {[ASH_EDGES_WALL] = "wall", [ASH_EDGES_OPEN] = "open", NULL};

static const ash_key SCENE_KEYS[] = {
    {ASH_KEY(header, "size", scene.size, ash_read_ints), .low = 1, .high = ASH_MAX_WORLD_SIDE,
     .words = SIZE},
    {ASH_KEY(header, "about", scene.about, read_about)},
    {ASH_KEY(header, "ticks", scene.ticks, ash_read_int64), .high = MAX_SCENE_TICK},
    {ASH_KEY(header, "seed", scene.seed, ash_read_uint64)},
    {ASH_KEY(header, "edges", scene.edges, ash_read_choice), .words = EDGES},
    {ASH_KEY(header, "collapse", scene.collapse, ash_read_bool)},
    {.name = "materials", .read = read_materials},
    {ASH_KEY(header, "draw", draw, ash_read_node)},
    {0},
};

static bool read_scene(ash_loader *loader) {
    const ash_yaml *yaml = &loader->yaml;
    header top = {*loader->scene, {.kind = NODE_LIST, .text = ""}};
    const ash_form form = {yaml, &top, NULL, loader};
    const bool read = ash_read_keys(&form, SCENE_KEYS, &yaml->root, "the scene");
    *loader->scene = top.scene;
    if (!read) return false;
    if (!top.scene.size[0]) {
        return ash_yaml_fail(yaml, yaml->root.line,
                             "the scene needs a \"size\", as in \"size: [320, 180]\"");
    }
    return ash_load_entries(loader, &top.draw);
}

static ash_scene *create_scene(const ash_scene_def *def, ash_error *error) {
    const ash_world_def defaults = ash_default_world_def();
    ash_scene *scene = ash_allocate(&def->allocator, 1, sizeof *scene);
    if (!scene) {
        ash_fail_memory(error);
        return NULL;
    }
    *scene = (ash_scene){
        .allocator = def->allocator,
        .materials = def->materials ? ash_materials_copy(def->materials, &def->allocator)
                                    : ash_materials_create(&def->allocator, error),
        .seed = defaults.seed,
        .edges = (int)defaults.edges,
        .collapse = defaults.collapse,
        .ticks = -1,
    };
    if (scene->materials) return scene;
    if (def->materials) ash_fail_memory(error);
    ash_scene_destroy(scene);
    return NULL;
}

static const ash_scene_def DEFAULT_DEF;

static ash_scene *load(const char *text, size_t size, const char *name, ash_folder folder,
                       const ash_scene_def *def, ash_error *error) {
    ash_error cause;
    ash_loader loader = {
        .scene = create_scene(def, &cause),
        .yaml = {.name = name, .allocator = &def->allocator, .error = &cause, .folder = &folder},
    };
    const bool loaded =
        loader.scene && ash_yaml_parse(&loader.yaml, text, size) && read_scene(&loader);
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
    return load(text, size, name ? name : "scene", (ash_folder){folder, strlen(folder), def->files},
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
    if (!ash_fetch_file(&def->allocator, &def->files, path, &bytes, error)) {
        scene = load(bytes.items, bytes.count, path, ash_folder_of(path, def->files), def, error);
    }
    ash_release(&def->allocator, bytes.items);
    return scene;
}
