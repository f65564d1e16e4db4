// All that the program sees of the window's module. Each function returns when the window closes,
// and fails with ASH_ERROR_UNSUPPORTED if there is no display.
#pragma once

#include "media/source.h"

#include <ashfall/world.h>

typedef struct desktop {
    /// The sandbox. It takes ownership of `world`; with NULL it starts on the newest of "My
    /// worlds", or the showcase.
    bool (*play)(ash_world *world, const char *name, int threads, ash_error *error);

    /// Plays frames with no controls. It takes the terminal view's keys, and F for full screen.
    bool (*show)(frame_source *source, timeline time, ash_error *error);
} desktop;

extern __attribute__((visibility("default"))) const desktop ashfall_desktop;
