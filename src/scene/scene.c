// A scene that has been loaded: what it says, and starting a world from it.
#include "scene/loader.h"
#include "world/settings.h"
#include "world/snapshot.h"

void ash_release_cells(const ash_allocator *allocator, const ash_command *command) {
    ash_release(allocator, (void *)command->shape.cells);
    ash_release(allocator, (void *)command->body.colors);
    ash_release(allocator, (void *)command->stored);
}

void ash_scene_destroy(ash_scene *scene) {
    if (!scene) return;
    const ash_allocator allocator = scene->allocator;
    for (size_t at = 0; at < scene->commands.count;) {
        ash_command command;
        at += ash_command_unpack(scene->commands.items + at, &command);
        ash_release_cells(&allocator, &command);
    }
    ash_release(&allocator, scene->commands.items);
    ash_release(&allocator, scene->entries.items);
    ash_release(&allocator, scene->about);
    ash_release(&allocator, scene->generator);
    ash_materials_destroy(scene->materials);
    ash_snapshot_destroy(scene->start);
    ash_release(&allocator, scene);
}

bool ash_scene_keep_generator(ash_scene *scene, const char *text) {
    if (!text) return true;
    scene->generator = ash_allocate(&scene->allocator, strlen(text) + 1, 1);
    return scene->generator && memcpy(scene->generator, text, strlen(text) + 1);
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
    ash_copy_settings(&def, &scene->def);
    def.materials = scene->materials;
    def.generator = scene->generator;
    def.allocator = scene->allocator;
    return def;
}

// An entry's ticks count from where the scene starts.
static ash_status start_entry(ash_world *world, const ash_entry *entry, const ash_command *command,
                              ash_error *error) {
    ash_timed_command timed = {*command, entry->timing, entry->early};
    ash_timing *const timing = &timed.timing;
    if (entry->on_loading || (entry->early && !timing->tick)) {
        const ash_status status = ash_world_apply(world, command, error);
        // For a tap, that was its first run.
        timing->tick = timing->every;
        if (status || !timing->every) return status;
    }
    timing->tick += world->tick;
    if (timing->until) timing->until += world->tick;
    return ash_world_schedule_timed(world, timed, error);
}

static ash_status fill(ash_world *world, const ash_scene *scene, ash_error *error) {
    ash_status status =
        scene->start ? ash_world_restore_unchecked(world, scene->start, error) : ASH_OK;
    const uint64_t *packed = scene->commands.items;
    for (size_t i = 0; !status && i < scene->entries.count; i++) {
        ash_command command;
        packed += ash_command_unpack(packed, &command);
        const ash_entry *entry = &scene->entries.items[i];
        ash_error cause;
        status = start_entry(world, entry, &command, &cause);
        if (status) ash_fail_at(error, status, scene->name, entry->line, "%s", cause.message);
    }
    return status;
}

// A save leaves out the terrain that is as it was made, so that must be made the same way again.
static bool keeps_terrain(const ash_scene *scene, const ash_world_def *def) {
    const char *const given = def->generator ? def->generator : "";
    return scene->generator ? !strcmp(given, scene->generator) && def->seed == scene->def.seed
                            : !*given;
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
    if (!def) def = &own;
    EACH_MEMBER(member, &ash_def_record) {
        if (!scene->start || !member->fixed ||
            member_number(member, def) == member_number(member, &own))
            continue;
        ash_fail(error, ASH_ERROR_ARGUMENT, "a scene that starts from a save must keep its %s",
                 member->name);
        return NULL;
    }
    if (scene->start && !keeps_terrain(scene, def)) {
        ash_fail(error, ASH_ERROR_ARGUMENT,
                 "a scene that starts from a save must keep its generator, and the seed of that");
        return NULL;
    }
    ash_world *world = ash_world_create(def, error);
    if (!world || !fill(world, scene, error)) return world;
    ash_world_destroy(world);
    return NULL;
}
