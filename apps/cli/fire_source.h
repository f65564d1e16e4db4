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
    ash_palette palette; ///< Empty to use the fire's default.
    int next_palette;    ///< The built-in palette that the c key tries next.
    fuel_mask mask;
    input_files inputs;
    char *text;
    bool starts_burning, source_on;
    int64_t steps;
} fire_source;

/// Close it afterwards, even if this fails.
bool fire_source_open(fire_source *self, const ash_fire_def *def, bool starts_burning,
                      const options *given, ash_error *error);

void fire_source_close(fire_source *self);
