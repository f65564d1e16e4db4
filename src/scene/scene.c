// A scene that has been loaded: what it says, and starting a world from it.
#include "scene/loader.h"

void ash_scene_destroy(ash_scene *scene) {
    if (!scene) return;
    const ash_allocator allocator = scene->allocator;
    for (size_t i = 0; i < scene->entries.count; i++) {
        ash_release(&allocator, (void *)scene->entries.items[i].command.shape.cells);
        ash_release(&allocator, (void *)scene->entries.items[i].command.body.colors);
        ash_release(&allocator, (void *)scene->entries.items[i].command.stored);
    }
    ash_release(&allocator, scene->entries.items);
    ash_release(&allocator, scene->about);
    ash_materials_destroy(scene->materials);
    ash_release(&allocator, scene);
}

const char *ash_scene_about(const ash_scene *scene) {
    return scene && scene->about ? scene->about : "";
}

int64_t ash_scene_ticks(const ash_scene *scene) {
    return scene ? scene->ticks : -1;
}

ash_world_def ash_scene_world_def(const ash_scene *scene) {
    ash_world_def def = ash_default_world_def();
    if (!scene) return def;
    def.width = scene->size[0];
    def.height = scene->size[1];
    def.seed = scene->seed;
    def.edges = (ash_edges)scene->edges;
    def.collapse = scene->collapse;
    def.materials = scene->materials;
    def.allocator = scene->allocator;
    return def;
}

static ash_status start_entry(ash_world *world, const ash_entry *entry, ash_error *error) {
    ash_timing timing = entry->timing;
    if (entry->on_loading) {
        const ash_status status = ash_world_apply(world, &entry->command, error);
        // For a tap, that was its first run.
        timing.tick = timing.every;
        if (status || !timing.every || (timing.until && timing.until <= timing.tick)) return status;
    }
    return ash_world_schedule(world, &entry->command, timing, error);
}

ash_world *ash_scene_start(const ash_scene *scene, const ash_world_def *def, ash_error *error) {
    if (!scene) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the scene is NULL");
        return NULL;
    }
    if (def && def->materials != scene->materials) {
        ash_fail(error, ASH_ERROR_ARGUMENT,
                 "the definition must keep the materials that ash_scene_world_def gave it");
        return NULL;
    }
    const ash_world_def own = ash_scene_world_def(scene);
    ash_world *world = ash_world_create(def ? def : &own, error);
    for (size_t i = 0; world && i < scene->entries.count; i++) {
        if (start_entry(world, &scene->entries.items[i], error) == ASH_OK) continue;
        ash_world_destroy(world);
        return NULL;
    }
    return world;
}
