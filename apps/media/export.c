#include "media/export.h"

#include "media/fail.h"
#include "media/job.h"
#include "media/picture.h"
#include "media/signals.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Browsers slow down a GIF whose delays are under two hundredths of a second.
enum { MAX_GIF_FPS = 50 };

static const export_format FORMATS[] = {
    // name, extension, numbered, still, has_alpha, default_fps, max_fps, default_side, write
    {"PNG", ".png", false, true, true, 60, MAX_FPS, 1280, write_still},
    {"PNG", ".png", true, false, true, 60, MAX_FPS, 1280, write_numbered},
    {"GIF", ".gif", false, false, true, 30, MAX_GIF_FPS, 640, write_gif},
    {"MP4", ".mp4", false, false, false, 60, MAX_FPS, 1280, write_mp4},
    {"WebM", ".webm", false, false, true, 60, MAX_FPS, 1280, write_webm},
    {"sprite sheet", ".json", false, false, true, 30, MAX_FPS, 0, write_sheet},
};

number_pattern find_number_pattern(const char *path) {
    for (const char *c = file_name_of(path); (c = strchr(c, '%')); c++) {
        const int start = (int)(c - path);
        if (c[1] == 'd') return (number_pattern){start, 2, 1};
        if (c[1] == '0' && c[2] >= '1' && c[2] <= '9' && c[3] == 'd')
            return (number_pattern){start, 4, c[2] - '0'};
    }
    return (number_pattern){0};
}

const export_format *export_format_of(const char *path, ash_error *error) {
    const char *extension = strrchr(file_name_of(path), '.');
    const bool numbered = find_number_pattern(path).length > 0;
    const export_format *found = NULL;
    for (size_t i = 0; extension && i < sizeof FORMATS / sizeof *FORMATS; i++)
        if (!strcasecmp(extension, FORMATS[i].extension) && (numbered || !FORMATS[i].numbered))
            found = &FORMATS[i];
    if (!found)
        fail(error, ASH_ERROR_ARGUMENT,
             "%s: the extension must be .png, .gif, .mp4, .webm or .json (a sprite sheet)", path);
    return found;
}

bool job_advance(export_job *job, ash_error *error) {
    const int64_t due = timeline_steps_after(job->time, ++job->frames_done);
    while (job->steps_done < due) {
        if (!check_not_stopped(error) || !job->source->step(job->source, error)) return false;
        const double fraction = (double)++job->steps_done / (double)job->time.steps;
        progress_show(&job->bar, job->pass_start + (job->pass_end - job->pass_start) * fraction);
    }
    return check_not_stopped(error);
}

bool job_next_frame(export_job *job, ash_error *error) {
    return job_advance(job, error) && picture_paint(&job->frame, job->source, error);
}

const uint32_t *job_next_row(export_job *job, int y, ash_error *error) {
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

bool job_rewind(export_job *job, ash_error *error) {
    job->frames_done = job->steps_done = 0;
    job->pass_start = job->pass_end;
    job->pass_end = 1;
    return job->source->rewind(job->source, error);
}

// An even scale keeps cells in line with the 2×2 blocks in which video stores color.
static int default_scale(const export_format *format, int longer_side) {
    const int scale = format->default_side / longer_side;
    return scale < 2 ? 1 : scale - scale % 2;
}

static bool check_job(const export_job *job, const export_format *format, ash_error *error) {
    if (job->width > MAX_EXPORT_SIDE || job->height > MAX_EXPORT_SIDE)
        return fail(error, ASH_ERROR_ARGUMENT,
                    "--scale %d makes frames of %dx%d pixels, and the limit is %d a side",
                    job->scale, job->width, job->height, MAX_EXPORT_SIDE);
    if (job->time.fps > format->max_fps)
        return fail(error, ASH_ERROR_ARGUMENT,
                    "a %s plays at most %d frames a second; lower --fps, or write .mp4 or .webm",
                    format->name, format->max_fps);
    if (job->source->transparent && !format->has_alpha)
        return fail(error, ASH_ERROR_ARGUMENT,
                    "%s has no transparency; write .webm, or leave out --transparent",
                    format->name);
    return true;
}

bool export_frames(frame_source *source, const export_def *def, ash_error *error) {
    const int longer_side = source->width > source->height ? source->width : source->height;
    const int scale = def->scale ? def->scale : default_scale(def->format, longer_side);
    export_job job = {
        .path = def->path,
        .source = source,
        .time = def->time,
        .frames = timeline_frames(def->time),
        .scale = scale,
        .width = source->width * scale,
        .height = source->height * scale,
        .files = {.inputs = source->inputs},
        .bar = progress_start(),
        .pass_end = 1,
    };
    if (def->format->still) job.frames_done = job.frames - 1;
    catch_stop_signals();
    const bool written = check_job(&job, def->format, error) && def->format->write(&job, error) &&
                         check_not_stopped(error);
    progress_end(&job.bar);
    free(job.frame.pixels);
    return staging_end(&job.files, written, error);
}
