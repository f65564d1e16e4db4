// What a format's writer gets. A writer pulls frames in a plain loop, so its state lives in local
// variables, and it can go over the frames twice without keeping them.
#pragma once

#include "media/export.h"
#include "media/progress.h"
#include "media/staging.h"

struct export_job {
    const char *path;
    frame_source *source;
    timeline time;
    int64_t frames;
    int scale;
    int width, height; ///< A frame's size after scaling.
    picture frame;     ///< What was painted last, before scaling.
    staging files;

    int64_t frames_done, steps_done;
    progress bar;
    double pass_start, pass_end; ///< The part of the bar that this pass over the frames fills.
};

/// Steps the source up to the next frame. It fails on a stop signal too.
bool job_advance(export_job *job, ash_error *error);

/// Advances, and paints the whole frame.
bool job_next_frame(export_job *job, ash_error *error);

/// A larger frame is painted in bands of about this size, if its source can do that.
enum { BAND_PIXELS = 1 << 22 };

/// Row `y` of a frame before scaling, or NULL. Ask for them in order: row 0 advances.
const uint32_t *job_next_row(export_job *job, int y, ash_error *error);

/// Restarts the source for a second and last pass over the frames.
bool job_rewind(export_job *job, ash_error *error);

/// A pattern such as %04d in the last part of a path.
typedef struct number_pattern {
    int start, length; ///< Where it is in the path. The length is 0 if there is none.
    int digits;
} number_pattern;

number_pattern find_number_pattern(const char *path);

bool write_still(export_job *job, ash_error *error);
bool write_numbered(export_job *job, ash_error *error);
bool write_sheet(export_job *job, ash_error *error);
bool write_gif(export_job *job, ash_error *error);
bool write_mp4(export_job *job, ash_error *error);
bool write_webm(export_job *job, ash_error *error);
