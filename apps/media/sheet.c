// A sprite sheet: NAME.json is the atlas and NAME.sheet.png the picture. It is not NAME.png,
// which may well be a level or a still.
//
// The atlas is Aseprite's "hash" layout. Phaser finds an animation through `frameTags`, and needs
// the frames to be named by their numbers. PixiJS finds it through `animations`. The animation
// is called NAME, because Phaser keeps the animations of all sheets in one namespace.
#include "media/fail.h"
#include "media/job.h"
#include "media/picture.h"
#include "media/png_file.h"

#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Clear pixels between frames, so that a filtered sprite shows nothing of its neighbors.
enum { GAP = 2 };

typedef struct sheet {
    export_job *job;
    int columns, width, height;
    int across, down; ///< The distance from one frame to the next.
    picture band;     ///< One row of frames, before scaling.
    picture row;      ///< One row of the sheet.
} sheet;

// Makes the sheet as square as the frames allow, since graphics cards limit the longer side.
static bool lay_out(sheet *layout, ash_error *error) {
    const export_job *job = layout->job;
    layout->across = job->width + GAP;
    layout->down = job->height + GAP;
    const int max_columns = (MAX_EXPORT_SIDE + GAP) / layout->across;
    const int max_rows = (MAX_EXPORT_SIDE + GAP) / layout->down;
    if (job->frames > (int64_t)max_columns * max_rows)
        return fail(error, ASH_ERROR_ARGUMENT,
                    "a sprite sheet of at most %d pixels a side holds %d frames of %dx%d, not %lld",
                    MAX_EXPORT_SIDE, max_columns * max_rows, job->width, job->height,
                    (long long)job->frames);
    int shortest = INT_MAX;
    for (int columns = 1; columns <= max_columns; columns++) {
        const int64_t rows = (job->frames + columns - 1) / columns;
        if (rows > max_rows) continue;
        const int width = columns * layout->across - GAP;
        const int height = (int)rows * layout->down - GAP;
        const int longer = width > height ? width : height;
        if (longer >= shortest) continue;
        shortest = longer;
        layout->columns = columns;
        layout->width = width;
        layout->height = height;
    }
    return true;
}

// Paints the next row of frames. Slots after the last frame stay transparent.
static bool fill_band(sheet *layout, ash_error *error) {
    export_job *job = layout->job;
    const int width = job->source->width, height = job->source->height;
    if (!picture_reset(&layout->band, layout->columns * width, height, error)) return false;
    for (int column = 0; column < layout->columns && job->frames_done < job->frames; column++) {
        for (int y = 0; y < height; y++) {
            const uint32_t *row = job_next_row(job, y, error);
            if (!row) return false;
            memcpy(picture_row(&layout->band, y) + column * width, row,
                   (size_t)width * sizeof *row);
        }
    }
    return true;
}

// A single column, which the largest frames have, needs no band.
static const uint32_t *band_row(sheet *layout, int y, ash_error *error) {
    if (layout->columns == 1) return job_next_row(layout->job, y, error);
    return y > 0 || fill_band(layout, error) ? picture_row(&layout->band, y) : NULL;
}

static const uint32_t *sheet_row(void *context, int y, ash_error *error) {
    sheet *layout = context;
    const export_job *job = layout->job;
    const int within = y % layout->down, width = job->source->width;
    uint32_t *const row = layout->row.pixels;
    if (within >= job->height) return memset(row, 0, (size_t)layout->width * sizeof *row);
    if (within % job->scale) return row;
    const uint32_t *cells = band_row(layout, within / job->scale, error);
    if (!cells) return NULL;
    for (int column = 0; column < layout->columns; column++)
        widen_pixels(cells + column * width, width, job->scale, row + column * layout->across);
    return row;
}

static json_t *rectangle(int x, int y, int width, int height) {
    return json_pack("{si si si si}", "x", x, "y", y, "w", width, "h", height);
}

static json_t *describe_frame(const sheet *layout, int index) {
    const export_job *job = layout->job;
    const json_int_t milliseconds =
        (index + 1LL) * 1000 / job->time.fps - index * 1000LL / job->time.fps;
    return json_pack("{so sb sb so s{si si} sI}", "frame",
                     rectangle(index % layout->columns * layout->across,
                               index / layout->columns * layout->down, job->width, job->height),
                     "rotated", false, "trimmed", false, "spriteSourceSize",
                     rectangle(0, 0, job->width, job->height), "sourceSize", "w", job->width, "h",
                     job->height, "duration", milliseconds);
}

static json_t *describe_sheet(const sheet *layout, const char *image, json_error_t *problem) {
    const char *animation = file_name_of(layout->job->path);
    const int length = (int)(strrchr(animation, '.') - animation);
    const int count = (int)layout->job->frames;
    json_t *frames = json_object();
    json_t *names = json_array();
    for (int index = 0; index < count && frames; index++) {
        char name[16];
        snprintf(name, sizeof name, "%d", index);
        if (json_object_set_new(frames, name, describe_frame(layout, index)) == 0 &&
            json_array_append_new(names, json_string(name)) == 0)
            continue;
        json_decref(frames);
        frames = NULL;
    }
    return json_pack_ex(problem, 0, "{so s{s#o} s{ss ss ss ss s{si si} ss s[{ss# si si ss}]}}",
                        "frames", frames, "animations", animation, length, names, "meta", "app",
                        "Ashfall", "version", ash_version(), "image", image, "format", "RGBA8888",
                        "size", "w", layout->width, "h", layout->height, "scale", "1", "frameTags",
                        "name", animation, length, "from", 0, "to", count - 1, "direction",
                        "forward");
}

static bool write_atlas(const sheet *layout, const char *image, ash_error *error) {
    export_job *job = layout->job;
    json_error_t problem;
    json_t *atlas = describe_sheet(layout, image, &problem);
    if (!atlas) return fail(error, ASH_ERROR_FILE, "cannot write %s: %s", job->path, problem.text);
    FILE *file = staging_open(&job->files, job->path, error);
    const bool written =
        file && (json_dumpf(atlas, file, JSON_INDENT(1)) == 0 || fail_to_write(error, job->path));
    json_decref(atlas);
    return file && staging_close(file, job->path, written, error);
}

bool write_sheet(export_job *job, ash_error *error) {
    char image[PATH_MAX + 1];
    snprintf(image, sizeof image, "%.*s.sheet.png", (int)(strrchr(job->path, '.') - job->path),
             job->path);
    sheet layout = {.job = job, .columns = 1};
    if (!lay_out(&layout, error) || !write_atlas(&layout, file_name_of(image), error)) return false;
    const png_rows rows = {layout.width, layout.height, 1, true, sheet_row, &layout};
    const bool written = picture_reset(&layout.row, layout.width, 1, error) &&
                         write_png(&job->files, image, &rows, error);
    free(layout.row.pixels);
    free(layout.band.pixels);
    return written;
}
