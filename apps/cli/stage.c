#include "cli/stage.h"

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

// A file comes before a built-in scene of its name, and a folder after.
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

bool stage_open(stage *s, const char *name, const options *given, bool record, ash_error *error) {
    *s = (stage){0};
    s->scene = load(name, &s->inputs, error);
    if (s->scene) {
        s->def = ash_scene_world_def(s->scene);
        if (given->seed.given) s->def.seed = given->seed.value;
        s->def.threads = (int)given->threads.value;
        s->def.simd = given->simd;
        s->def.record = record;
        const int64_t own_ticks = ash_scene_ticks(s->scene);
        s->ticks = count_or(given->ticks, own_ticks < 0 ? DEFAULT_TICKS : own_ticks);
        if (stage_restart(s, error)) return true;
    }
    // The options were checked before, so the fault is the file's and not the call's.
    if (error->status == ASH_ERROR_ARGUMENT) error->status = ASH_ERROR_FORMAT;
    return false;
}

bool stage_restart(stage *s, ash_error *error) {
    ash_world_destroy(s->world);
    s->world = ash_scene_start(s->scene, &s->def, error);
    return s->world != NULL;
}

bool stage_step(stage *s, ash_error *error) {
    return ash_world_step(s->world) == ASH_OK || fail_for_memory(error);
}

void stage_close(stage *s) {
    ash_world_destroy(s->world);
    ash_scene_destroy(s->scene);
    inputs_free(&s->inputs);
}
