// A classic fire as a source of frames. A step is a frame. Live, keys change its settings.
#pragma once

#include "cli/fire_files.h"
#include "cli/options.h"
#include "media/source.h"

typedef struct fire_source {
    frame_source source;
    const options *given;
    ash_fire_def def;
    ash_fire *fire;
    ash_palette palette; ///< With no colors for the fire's own.
    int next_palette;    ///< Among the built-in ones.
    fuel_mask mask;
    input_files inputs;
    char *text;
    bool starts_burning, lit;
    int64_t steps;
} fire_source;

/// Close it afterwards, even if this fails.
bool fire_source_open(fire_source *burner, const ash_fire_def *def, bool starts_burning,
                      const options *given, ash_error *error);

void fire_source_close(fire_source *burner);
