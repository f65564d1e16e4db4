// Writing a source's frames to a file, in the format that the file's name asks for.
#pragma once

#include "media/source.h"

enum {
    MAX_EXPORT_SIDE = 16384, ///< Pixels, after scaling. A sprite sheet is held to it as a whole.
    MAX_FPS = 240,
};

typedef struct export_job export_job;

typedef struct export_format {
    const char *name;
    const char *extension;
    bool numbered; ///< The file's name holds a pattern such as %04d.
    bool still;    ///< It takes the last frame only.
    bool has_alpha;
    int default_fps, max_fps;
    int default_side; ///< Without a scale, a frame's longer side grows to at most this.
    bool (*write)(export_job *job, ash_error *error);
} export_format;

/// The format for a file's name, or NULL.
const export_format *export_format_of(const char *path, ash_error *error);

typedef struct export_def {
    const char *path;
    const export_format *format;
    timeline time;
    int scale; ///< 0 for the format's default.
} export_def;

/// Runs a source from its start. On failure, or a stop signal, no file has changed.
bool export_frames(frame_source *source, const export_def *def, ash_error *error);
