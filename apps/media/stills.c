// Frames as PNG files: the last one, or each under its number.
#include "media/job.h"
#include "media/picture.h"
#include "media/png_file.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_WRITERS = 8 };

// A frame that another thread compresses, while the next ones are made.
typedef struct writer {
    pthread_t thread;
    bool busy, written;
    char path[PATH_MAX + 1]; // A name that is cut short here is still too long to open.
    FILE *file;
    picture frame;
    png_rows rows;
    ash_error error;
} writer;

// The source is stepped only once the file is open, so that a bad path fails before a long run.
static const uint32_t *row_of_next_frame(void *job, int y, ash_error *error) {
    return job_next_row(job, y, error);
}

static png_rows rows_of_next_frame(export_job *job) {
    return (png_rows){job->source->width,       job->source->height, job->scale,
                      job->source->transparent, row_of_next_frame,   job};
}

static bool write_next_frame(export_job *job, const char *path, ash_error *error) {
    const png_rows rows = rows_of_next_frame(job);
    return write_png(&job->files, path, &rows, error);
}

bool write_still(export_job *job, ash_error *error) {
    return write_next_frame(job, job->path, error);
}

static const uint32_t *row_of_picture(void *frame, int y, ash_error *error) {
    (void)error;
    return picture_row(frame, y);
}

static void *compress(void *context) {
    writer *w = context;
    w->written = write_png_and_close(w->file, w->path, &w->rows, &w->error);
    return NULL;
}

// Waits for a writer. Returns true if `written` is, and its frame was written too. The first error
// is kept.
static bool finish(writer *w, bool written, ash_error *error) {
    if (w->busy) pthread_join(w->thread, NULL);
    if (written && w->file && !w->written) {
        *error = w->error;
        written = false;
    }
    w->busy = false;
    w->file = NULL;
    return written;
}

static bool start(writer *w, export_job *job, ash_error *error) {
    FILE *const file = staging_open(&job->files, w->path, error);
    if (!file) return false;
    if (!job_advance(job, error) || !picture_paint(&w->frame, job->source, error))
        return staging_close(file, w->path, false, error);
    w->file = file;
    w->rows = rows_of_next_frame(job);
    w->rows.row = row_of_picture;
    w->rows.context = &w->frame;
    w->busy = pthread_create(&w->thread, NULL, compress, w) == 0;
    if (!w->busy) compress(w);
    return true;
}

bool write_numbered(export_job *job, ash_error *error) {
    const number_pattern pattern = find_number_pattern(job->path);
    const bool large = (int64_t)job->source->width * job->source->height > BAND_PIXELS;
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    const int count = processors > 0 && processors < MAX_WRITERS ? (int)processors : MAX_WRITERS;
    writer writers[MAX_WRITERS] = {0};
    bool written = true;
    for (long long frame = 0; written && frame < job->frames; frame++) {
        writer *const w = &writers[frame % count];
        if (!(written = finish(w, true, error))) break;
        snprintf(w->path, sizeof w->path, "%.*s%0*lld%s", pattern.start, job->path, pattern.digits,
                 frame, job->path + pattern.start + pattern.length);
        written = large ? write_next_frame(job, w->path, error) : start(w, job, error);
    }
    for (int i = 0; i < count; i++) {
        written = finish(&writers[i], written, error);
        free(writers[i].frame.pixels);
    }
    return written;
}
