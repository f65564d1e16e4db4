// Writing the sandbox's last seconds as a GIF or a video.
#include "desktop/app.h"
#include "media/export.h"
#include "media/fail.h"
#include "media/signals.h"

#include <signal.h>
#include <string.h>

typedef struct clip_source {
    frame_source source;
    sandbox *box;
    int steps;
} clip_source;

static bool step_clip(frame_source *source, ash_error *error) {
    (void)error;
    ((clip_source *)source)->steps++;
    return true;
}

static bool rewind_clip(frame_source *source, ash_error *error) {
    (void)error;
    ((clip_source *)source)->steps = 0;
    return true;
}

static bool paint_clip(frame_source *source, uint32_t *pixels, ash_error *error) {
    const clip_source *clip = (clip_source *)source;
    const uint8_t *frame = sandbox_clip_frame(clip->box, clip->steps - 1);
    if (!frame) return fail_for_memory(error);
    memcpy(pixels, frame, 4 * (size_t)source->width * (size_t)source->height);
    return true;
}

bool export_clip(app *a, const char *path, ash_error *error) {
    const export_def def = {
        path, export_format_of(path, error),
        .time = {get(a, SANDBOX_CLIP_FRAMES), SANDBOX_CLIP_FPS, SANDBOX_CLIP_FPS}};
    if (!def.format) return false;
    if (!sandbox_clip_frame(a->box, 0)) return fail_for_memory(error);
    clip_source clip = {{.width = get(a, SANDBOX_EXPORT_WIDTH),
                         .height = get(a, SANDBOX_EXPORT_HEIGHT),
                         .step = step_clip,
                         .paint = paint_clip,
                         .rewind = rewind_clip},
                        .box = a->box};
    // An export takes over these signals, and the window needs them back.
    const int signals[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};
    struct sigaction handlers[SDL_arraysize(signals)];
    for (size_t i = 0; i < SDL_arraysize(signals); i++) sigaction(signals[i], NULL, &handlers[i]);
    const bool written = export_frames(&clip.source, &def, error);
    for (size_t i = 0; i < SDL_arraysize(signals); i++) sigaction(signals[i], &handlers[i], NULL);
    a->done |= stop_requested();
    if (!written) return false;
    char news[PATH_MAX];
    SDL_snprintf(news, sizeof news, "Saved %s", path);
    sandbox_set_text(a->box, SANDBOX_MESSAGE, news);
    return true;
}
