// A GIF takes two passes over the source: one to count colors, and one to encode. That keeps
// memory flat, and is far cheaper than the encoding itself.
//
// Entry 0 is transparent. In an opaque GIF it stands for "as in the frame before".
#include "media/fail.h"
#include "media/job.h"
#include "media/picture.h"
#include "media/quantize.h"

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

static const double COUNTING_FRACTION = 0.25; // The first pass's part of the export's time.

// A GIF's pixel is either clear or opaque.
static bool is_opaque(const uint32_t *pixel) {
    return ((const uint8_t *)pixel)[3] >= 128;
}

static void count_frame(const picture *frame, quantizer *colors) {
    const uint32_t *end = picture_row(frame, frame->height);
    for (const uint32_t *pixel = frame->pixels; pixel < end;) {
        const uint32_t *run = pixel;
        while (pixel < end && *pixel == *run) pixel++;
        if (is_opaque(run)) quantizer_count(colors, rgb_of(run), (uint32_t)(pixel - run));
    }
}

static bool choose_colors(export_job *job, quantizer *colors, ash_error *error) {
    job->pass_end = COUNTING_FRACTION;
    while (job->frames_done < job->frames) {
        if (!job_next_frame(job, error)) return false;
        count_frame(&job->frame, colors);
    }
    quantizer_choose(colors);
    return job_rewind(job, error);
}

// Sets each entry that is the same as in the last frame to 0, and updates `before`.
static void drop_unchanged(uint8_t *restrict entries, uint8_t *restrict before, int count) {
    for (int x = 0; x < count; x++) {
        const uint8_t entry = entries[x];
        entries[x] = entry == before[x] ? 0 : entry;
        before[x] = entry;
    }
}

// `before` holds each cell's entry in the last frame, and starts as zeros.
static void index_frame(const export_job *job, const quantizer *colors, uint8_t *before,
                        uint8_t *indices) {
    const int width = job->frame.width;
    uint8_t entries[MAX_EXPORT_SIDE];
    for (int y = 0; y < job->frame.height; y++) {
        const uint32_t *row = picture_row(&job->frame, y);
        for (int x = 0; x < width; x++)
            entries[x] = is_opaque(&row[x]) ? quantizer_entry(colors, rgb_of(&row[x])) + 1 : 0;
        if (!job->source->transparent) drop_unchanged(entries, before + y * width, width);
        enlarge_bytes(entries, job->width, job->scale, indices + y * job->scale * job->width);
    }
}

// Delays are whole hundredths, so each is rounded against the clock: 3, 4, 3 at 30 a second.
static uint16_t delay_of(int64_t frame, int fps) {
    return (uint16_t)(((frame + 1) * 100 + fps / 2) / fps - (frame * 100 + fps / 2) / fps);
}

static bool add_frames(export_job *job, const quantizer *colors, CGIF *gif, ash_error *error) {
    uint8_t *before = calloc((size_t)job->frame.width, (size_t)job->frame.height);
    uint8_t *indices = calloc((size_t)job->width, (size_t)job->height);
    bool ok = before && indices;
    if (!ok) fail_for_memory(error);
    for (int64_t frame = 0; ok && frame < job->frames; frame++) {
        ok = job_next_frame(job, error);
        if (!ok) break;
        index_frame(job, colors, before, indices);
        const bool patches = frame > 0 && !job->source->transparent;
        CGIF_FrameConfig config = {
            .pImageData = indices,
            .attrFlags = patches ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0,
            .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
            .delay = delay_of(frame, job->time.fps),
        };
        ok = cgif_addframe(gif, &config) == CGIF_OK || fail_to_write(error, job->path);
    }
    free(before);
    free(indices);
    return ok;
}

static int write_bytes(void *file, const uint8_t *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count ? 0 : -1;
}

static bool encode(export_job *job, const quantizer *colors, FILE *file, ash_error *error) {
    uint8_t palette[MAX_PALETTE_COLORS + 1][3] = {0};
    for (int i = 0; i < colors->palette_count; i++)
        for (int channel = 0; channel < 3; channel++)
            palette[i + 1][channel] = (uint8_t)channel_of(colors->palette[i], channel);
    CGIF_Config config = {
        .pGlobalPalette = (uint8_t *)palette,
        .numGlobalPaletteEntries = (uint16_t)(colors->palette_count + 1),
        .attrFlags =
            CGIF_ATTR_IS_ANIMATED | (job->source->transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
        .width = (uint16_t)job->width,
        .height = (uint16_t)job->height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = write_bytes,
        .pContext = file,
    };
    CGIF *gif = cgif_newgif(&config);
    if (!gif) return fail_to_write(error, job->path);
    const bool added = add_frames(job, colors, gif, error);
    const bool closed = cgif_close(gif) == CGIF_OK;
    return added && (closed || fail_to_write(error, job->path));
}

bool write_gif(export_job *job, ash_error *error) {
    FILE *file = staging_open(&job->files, job->path, error);
    if (!file) return false;
    quantizer colors;
    const bool written = quantizer_init(&colors, error) && choose_colors(job, &colors, error) &&
                         encode(job, &colors, file, error);
    quantizer_free(&colors);
    return staging_close(file, job->path, written, error);
}
