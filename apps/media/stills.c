// Frames as PNG files: the last one, or each under its number.
#include "media/job.h"
#include "media/picture.h"
#include "media/png_file.h"

#include <limits.h>
#include <stdio.h>

// A larger frame is painted in bands of about this size, if its source can do that.
enum { BAND_PIXELS = 1 << 22 };

// The source is stepped only once the file is open, so that a bad path fails before a long run.
static const uint32_t *row_of_next_frame(void *context, int y, ash_error *error) {
    export_job *job = context;
    frame_source *source = job->source;
    picture *band = &job->frame;
    if (!source->paint_rows)
        return y > 0 || job_next_frame(job, error) ? picture_row(band, y) : NULL;

    const int height = BAND_PIXELS / source->width;
    if (y == 0 && !job_advance(job, error)) return NULL;
    if (y % height == 0) {
        const int count = source->height - y < height ? source->height - y : height;
        if (!picture_resize(band, source->width, count, error) ||
            !source->paint_rows(source, y, count, band->pixels, error))
            return NULL;
    }
    return picture_row(band, y % height);
}

static bool write_next_frame(export_job *job, const char *path, ash_error *error) {
    const png_rows rows = {job->source->width,       job->source->height, job->scale,
                           job->source->transparent, row_of_next_frame,   job};
    return write_png(&job->files, path, &rows, error);
}

bool write_still(export_job *job, ash_error *error) {
    return write_next_frame(job, job->path, error);
}

bool write_numbered(export_job *job, ash_error *error) {
    const number_pattern pattern = find_number_pattern(job->path);
    for (long long frame = 0; frame < job->frames; frame++) {
        char path[PATH_MAX + 1]; // A name that is cut short here is still too long to open.
        snprintf(path, sizeof path, "%.*s%0*lld%s", pattern.start, job->path, pattern.digits, frame,
                 job->path + pattern.start + pattern.length);
        if (!write_next_frame(job, path, error)) return false;
    }
    return true;
}
