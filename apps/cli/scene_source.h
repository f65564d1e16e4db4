// A scene as a source of frames. A step is a tick. Live, keys move and zoom the view.
#pragma once

#include "cli/follow.h"
#include "cli/simulation.h"
#include "media/source.h"

#include <ashfall/paint.h>

typedef struct scene_source {
    frame_source source;
    simulation simulation;
    ash_view view;
    ash_view bounds; ///< The part of the world that the options ask for.
    bool follows;    ///< Whether `bounds` moves.
    follower follower;
    int64_t ticks_unfound;
    int display_width, display_height;
    int zoom; ///< How many cells wide a live view's pixel is.
} scene_source;

/// Close its simulation afterwards, even if this fails.
bool scene_source_open(scene_source *scene, const char *name, const options *given,
                       ash_error *error);
