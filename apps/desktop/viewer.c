// A source of frames with a window to itself, as for `ashfall fire --window`.
#include "desktop/app.h"
#include "media/fail.h"
#include "media/picture.h"

#include <math.h>
#include <stdlib.h>

enum { CAPTION_MS = 3000, LONGEST_STALL_MS = 100 };

typedef struct viewer {
    window window;
    frame_source *source;
    timeline time;
    picture frame;
    int64_t steps;
    bool paused, done;
    double next_step, caption_until;
} viewer;

static bool fit(viewer *v, ash_error *error) {
    return v->source->fit(v->source, SDL_max((int)v->window.width, 1),
                          SDL_max((int)v->window.height, 1), error);
}

static void draw_caption(viewer *v) {
    window *w = &v->window;
    char keys[256], text[512] = "", *rest = keys;
    SDL_snprintf(keys, sizeof keys, "f full screen  q quit  p %s  %s",
                 v->paused ? "resume" : "pause", v->source->caption);
    // The caption separates its items with two spaces, which is too narrow a gap in this font.
    for (char *gap; (gap = SDL_strstr(rest, "  ")); rest = gap + 2) {
        *gap = '\0';
        SDL_strlcat(text, rest, sizeof text);
        SDL_strlcat(text, "  ·  ", sizeof text);
    }
    SDL_strlcat(text, rest, sizeof text);
    const float width = fminf(text_width(w, FONT_SMALL, text) + 28, w->width - 16);
    const rect r = centered((rect){0, 10, w->width, 28}, width, 28);
    fill_round(w, r, 14, 0x1D1F29E0);
    draw_text(w, FONT_SMALL, text, inset(r, 12, 0), ALIGN_CENTER, TEXT_COLOR);
}

static bool draw(viewer *v, ash_error *error) {
    window *w = &v->window;
    frame_source *source = v->source;
    if (window_measure(w) && !fit(v, error)) return false;
    const bool resized = v->frame.width != source->width || v->frame.height != source->height;
    if (resized && !picture_reset(&v->frame, source->width, source->height, error)) return false;
    if (!source->paint(source, v->frame.pixels, error)) return false;
    window_set_picture(w, v->frame.pixels, source->width, source->height, NULL);
    const float scale = fminf(w->width / (float)source->width, w->height / (float)source->height);
    clear(w, 0x000000FF);
    window_draw_picture(w, centered((rect){0, 0, w->width, w->height}, (float)source->width * scale,
                                    (float)source->height * scale));
    const bool captioned = v->paused || clock_ms() < v->caption_until;
    if (captioned) draw_caption(v);
    SDL_ShowCursor(captioned || !window_is_full_screen(w));
    SDL_RenderPresent(w->renderer);
    return true;
}

static bool press(viewer *v, SDL_Keycode key, ash_error *error) {
    const bool leaves_full_screen = key == SDLK_ESCAPE && window_is_full_screen(&v->window);
    switch (leaves_full_screen ? SDLK_f : key) {
    case SDLK_f:
    case SDLK_F11: window_toggle_full_screen(&v->window); return true;
    case SDLK_q:
    case SDLK_ESCAPE: v->done = true; return true;
    case SDLK_p: v->paused = !v->paused; return true;
    case SDLK_r: v->steps = 0; return v->source->rewind(v->source, error);
    case SDLK_UP: return v->source->press(v->source, KEY_UP, error);
    case SDLK_DOWN: return v->source->press(v->source, KEY_DOWN, error);
    case SDLK_LEFT: return v->source->press(v->source, KEY_LEFT, error);
    case SDLK_RIGHT: return v->source->press(v->source, KEY_RIGHT, error);
    default: return key > 0x7F || v->source->press(v->source, key, error);
    }
}

// Only the arrows repeat, since the other keys are toggles.
static bool should_handle(const SDL_KeyboardEvent *key) {
    return !key->repeat || (key->keysym.sym >= SDLK_RIGHT && key->keysym.sym <= SDLK_UP);
}

static bool is_running(const viewer *v) {
    return !v->paused && window_is_visible(&v->window);
}

static bool take_events(viewer *v, ash_error *error) {
    const int timeout = is_running(v) ? (int)ceil(fmax(v->next_step - clock_ms(), 0)) : -1;
    SDL_Event event;
    for (int got = SDL_WaitEventTimeout(&event, timeout); got; got = SDL_PollEvent(&event)) {
        v->done |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEMOTION)
            v->caption_until = clock_ms() + CAPTION_MS;
        if (event.type == SDL_KEYDOWN && should_handle(&event.key) &&
            !press(v, event.key.keysym.sym, error))
            return false;
    }
    return true;
}

static bool advance(viewer *v, ash_error *error) {
    const double now = clock_ms();
    if (now > v->next_step + LONGEST_STALL_MS) v->next_step = now;
    for (; is_running(v) && v->next_step <= now && !v->done;
         v->done = ++v->steps >= v->time.steps) {
        v->next_step += 1000.0 / v->time.steps_per_second;
        if (!v->source->step(v->source, error)) return false;
    }
    return true;
}

bool show_in_window(frame_source *source, timeline time, ash_error *error) {
    viewer *v = calloc(1, sizeof *v);
    if (!v) return fail_for_memory(error);
    v->source = source;
    v->time = time;
    // A tiny picture is enlarged, so that its window is of a usable size.
    const int times = SDL_max(480 / SDL_max(source->width, source->height), 1);
    const SDL_Point size = {source->width * times, source->height * times};
    bool ok = window_open(&v->window, "Ashfall fire", size, size, error) && fit(v, error);
    v->caption_until = clock_ms() + CAPTION_MS;
    while (ok && !v->done) ok = advance(v, error) && draw(v, error) && take_events(v, error);
    free(v->frame.pixels);
    window_close(&v->window);
    free(v);
    return ok;
}
