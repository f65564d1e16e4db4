// A SCENE operand brought to life: the scene, and a world that started from it.
#pragma once

#include "cli/options.h"
#include "media/inputs.h"

#include <ashfall/scene.h>

typedef struct stage {
    ash_scene *scene;
    input_files inputs; ///< The scene's file, and those that it names.
    ash_world_def def;
    ash_world *world;
    int64_t ticks; ///< How long to run: as the options say, or the scene, or ten seconds.
} stage;

/// `record` has the world keep its commands, as the sandbox needs. Close the stage afterwards, even
/// if this fails.
bool stage_open(stage *s, const char *name, const options *given, bool record, ash_error *error);

/// Replaces the world with a new one at its start.
bool stage_restart(stage *s, ash_error *error);

bool stage_step(stage *s, ash_error *error);

void stage_close(stage *s);

/// Fails for a name that no built-in scene has, suggesting one that is near.
bool fail_unknown_scene(const char *name, const char *kind, ash_error *error);
