#include "cli/simulation.h"

#include "media/fail.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_TICKS = 10 * ASH_TICKS_PER_SECOND };

bool fail_unknown_scene(const char *name, const char *kind, ash_error *error) {
    const int count = ash_builtin_scene_count();
    const char **names = calloc((size_t)count, sizeof *names);
    if (!names) return fail_for_memory(error);
    for (int i = 0; i < count; i++) names[i] = ash_builtin_scene_at(i).name;
    fail_unknown(error, ASH_ERROR_FILE, kind, name, names, count,
                 "'ashfall scenes' lists the built-in ones");
    free(names);
    return false;
}

static void add_input(const char *path, void *inputs) {
    inputs_add(inputs, path);
}

// A name means a file if there is one. Otherwise it means a built-in scene, even if a folder has
// that name.
static ash_scene *load(const char *name, input_files *inputs, ash_error *error) {
    const ash_scene_def def = {.listener = {add_input, inputs}};
    struct stat file;
    const bool exists = stat(name, &file) == 0;
    if ((!exists || S_ISDIR(file.st_mode)) && ash_builtin_scene_find(name) >= 0)
        return ash_scene_load_builtin(name, &def, error);
    if (exists || strpbrk(name, "./")) return ash_scene_load_file(name, &def, error);
    fail_unknown_scene(name, "scene or file", error);
    return NULL;
}

bool simulation_open(simulation *sim, const char *name, const options *given, bool record,
                     ash_error *error) {
    *sim = (simulation){0};
    sim->scene = load(name, &sim->inputs, error);
    if (sim->scene) {
        sim->def = ash_scene_world_def(sim->scene);
        if (given->seed.given) sim->def.seed = given->seed.value;
        sim->def.threads = (int)given->threads.value;
        sim->def.simd = given->simd;
        sim->def.record = record;
        const int64_t own_ticks = ash_scene_ticks(sim->scene);
        sim->ticks = count_or(given->ticks, own_ticks < 0 ? DEFAULT_TICKS : own_ticks);
        if (simulation_restart(sim, error)) return true;
    }
    // The options were checked before, so the fault is the file's and not the call's.
    if (error->status == ASH_ERROR_ARGUMENT) error->status = ASH_ERROR_FORMAT;
    return false;
}

bool simulation_restart(simulation *sim, ash_error *error) {
    ash_world_destroy(sim->world);
    sim->world = ash_scene_start(sim->scene, &sim->def, error);
    return sim->world != NULL;
}

bool simulation_step(simulation *sim, ash_error *error) {
    return ash_world_step(sim->world) == ASH_OK || fail_for_memory(error);
}

void simulation_close(simulation *sim) {
    ash_world_destroy(sim->world);
    ash_scene_destroy(sim->scene);
    inputs_free(&sim->inputs);
}
