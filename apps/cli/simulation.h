// The scene that a SCENE operand names, and a world that started from it.
#pragma once

#include "cli/options.h"
#include "media/inputs.h"

#include <ashfall/scene.h>

typedef struct simulation {
    ash_scene *scene;
    input_files inputs; ///< The scene's file, and those that it names.
    ash_world_def def;
    ash_world *world;
    int64_t ticks; ///< How long to run: as the options say, or the scene, or ten seconds.
} simulation;

/// With `record`, the world records its commands, as the sandbox needs. Call simulation_close
/// afterwards, even if this fails.
bool simulation_open(simulation *sim, const char *name, const options *given, bool record,
                     ash_error *error);

/// Replaces the world with a new one at its start.
bool simulation_restart(simulation *sim, ash_error *error);

bool simulation_step(simulation *sim, ash_error *error);

void simulation_close(simulation *sim);

/// Fails for a name that no built-in scene has, suggesting one that is near.
bool fail_unknown_scene(const char *name, const char *kind, ash_error *error);
