// A scene as a source of frames. A step is a tick. Live, keys move and zoom the view.
#pragma once

#include "cli/stage.h"
#include "media/source.h"

#include <ashfall/paint.h>

typedef struct scene_source {
    frame_source source;
    stage stage;
    ash_view view;
    ash_view whole; ///< The part of the world that the options ask for.
    int display_width, display_height;
    int zoom; ///< Cells to a live view's pixel.
} scene_source;

/// Close its stage afterwards, even if this fails.
bool scene_source_open(scene_source *scene, const char *name, const options *given,
                       ash_error *error);
