// Where the options send a source's frames: to a file, or to a live view.
#pragma once

#include "cli/options.h"
#include "media/export.h"

typedef struct destination {
    const export_format *format; ///< NULL for a live view.
    int fps;
} destination;

enum { LIVE_FPS = 60 };

/// Chooses the destination and checks its options, before any work is done.
bool choose_destination(const options *given, destination *to, ash_error *error);

/// `default_scale` is 0 to leave the choice to the file's format.
bool send_frames(frame_source *source, timeline time, int default_scale, const destination *to,
                 const options *given, ash_error *error);
