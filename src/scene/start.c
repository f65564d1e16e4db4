// Scenes that start from a save. The save is opened on loading, and kept as a snapshot.
#include "save/save.h"
#include "scene/base64.h"
#include "scene/loader.h"
#include "world/settings.h"

bool ash_scene_take_save(ash_scene *scene, const void *save, size_t size, const char *name,
                         ash_error *error) {
    ash_world_def def = ash_default_world_def();
    def.allocator = scene->allocator;
    ash_world *const world = ash_save_open(save, size, name, &def, error);
    if (!world) return false;
    ash_materials_destroy(scene->materials);
    scene->materials = ash_materials_copy(world->materials, &scene->allocator);
    scene->start = ash_world_snapshot(world, NULL);
    ash_copy_settings(&scene->def, &world->def);
    const bool kept = ash_scene_keep_generator(scene, world->def.generator);
    ash_world_destroy(world);
    return (kept && scene->materials && scene->start) || !ash_fail_memory(error);
}

static bool take_at(const ash_loader *loader, int line, const void *save, size_t size,
                    const char *name) {
    ash_error cause;
    if (ash_scene_take_save(loader->scene, save, size, name, &cause)) return true;
    ash_fail_at(loader->yaml.error, cause.status, loader->yaml.name, line, "%s", cause.message);
    return false;
}

bool ash_load_save_file(const ash_loader *loader, const ash_node *path) {
    ash_named_file file = {0};
    const bool taken = ash_open_named(&loader->yaml, "save", path, &file) &&
                       take_at(loader, path->line, file.bytes.items, file.bytes.count, file.path);
    ash_close_named(&loader->yaml, &file);
    return taken;
}

bool ash_load_save_text(const ash_loader *loader, const ash_node *text) {
    const ash_yaml *yaml = &loader->yaml;
    uint8_t *const save = ash_allocate(yaml->allocator, (size_t)text->count, 1);
    if (!save) return yaml_fail_memory(yaml);
    size_t size;
    const bool taken = text->kind == NODE_TEXT && ash_read_base64(text->text, save, &size)
                           ? take_at(loader, text->line, save, size, "\"save_base64\"")
                           : ash_fail_value(yaml, "save_base64", text, "a save in Base64");
    ash_release(yaml->allocator, save);
    return taken;
}
