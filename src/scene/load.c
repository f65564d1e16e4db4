// A scene's own keys, and the files that it names.
#include "materials/files.h"
#include "materials/table.h"
#include "scene/loader.h"

#include <string.h>

#ifdef _WIN32
static const char SEPARATORS[] = "/\\:";
#else
static const char SEPARATORS[] = "/";
#endif

static bool is_separator(char c) {
    return c && strchr(SEPARATORS, c);
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(':'));
}

static ash_status read_file(const ash_allocator *allocator, const ash_file_reader *files,
                            const char *path, ash_bytes *bytes, ash_error *error) {
    if (!files->read) return ash_read_file(allocator, path, bytes, error);
    size_t size = 0;
    const void *found = files->read(path, &size, files->context);
    if (!found) return ash_fail(error, ASH_ERROR_FILE, "cannot read \"%s\": no such file", path);
    if (ash_check_file_size(path, found, size, error)) return ASH_ERROR_LIMIT;
    *bytes = (ash_bytes){ash_allocate(allocator, size, 1), size, size};
    if (!bytes->items) return ash_fail_memory(error);
    memcpy(bytes->items, found, size);
    return ASH_OK;
}

bool ash_loader_open(const ash_loader *loader, const char *key, const ash_node *node,
                     ash_named_file *file) {
    const ash_yaml *yaml = &loader->yaml;
    if (!node->text[0]) return ash_fail_value(yaml, key, node, "the path of a file");
    size_t length = is_absolute(node->text) ? 0 : loader->folder_length;
    file->path = ash_allocate(yaml->allocator, length + (size_t)node->count + 2, 1);
    if (!file->path) return yaml_fail_memory(yaml);
    memcpy(file->path, loader->folder, length);
    if (length && !is_separator(file->path[length - 1])) file->path[length++] = '/';
    memcpy(file->path + length, node->text, (size_t)node->count);

    ash_error cause;
    if (!read_file(yaml->allocator, &loader->files, file->path, &file->bytes, &cause)) return true;
    ash_fail_at(yaml->error, cause.status, yaml->name, node->line, "%s", cause.message);
    return false;
}

void ash_loader_close(const ash_loader *loader, ash_named_file *file) {
    ash_release(loader->yaml.allocator, file->path);
    ash_release(loader->yaml.allocator, file->bytes.items);
}

static bool add_materials(const ash_loader *loader, const ash_node *node) {
    ash_materials *materials = loader->scene->materials;
    if (node->kind != NODE_TEXT) return ash_materials_add_node(materials, &loader->yaml, node);
    ash_named_file file = {0};
    const bool added = ash_loader_open(loader, "materials", node, &file) &&
                       !ash_materials_add_text(materials, file.bytes.items, file.bytes.count,
                                               file.path, loader->yaml.error);
    ash_loader_close(loader, &file);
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

static ash_scene *load(const char *text, size_t size, const char *name, const char *folder,
                       size_t folder_length, const ash_scene_def *def, ash_error *error) {
    ash_error cause;
    ash_loader loader = {
        .scene = create_scene(def, &cause),
        .yaml = {.name = name, .allocator = &def->allocator, .error = &cause},
        .files = def->files,
        .folder = folder,
        .folder_length = folder_length,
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
    return load(text, size, name ? name : "scene", folder, strlen(folder), def ? def : &DEFAULT_DEF,
                error);
}

ash_scene *ash_scene_load_file(const char *path, const ash_scene_def *def, ash_error *error) {
    if (!path) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the scene's path is NULL");
        return NULL;
    }
    if (!def) def = &DEFAULT_DEF;
    size_t folder_length = strlen(path);
    while (folder_length > 0 && !is_separator(path[folder_length - 1])) folder_length--;

    ash_bytes bytes = {0};
    ash_scene *scene = NULL;
    if (!read_file(&def->allocator, &def->files, path, &bytes, error)) {
        scene = load(bytes.items, bytes.count, path, path, folder_length, def, error);
    }
    ash_release(&def->allocator, bytes.items);
    return scene;
}
