#include "desktop/window.h"

#include "media/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// With no display, SDL falls back on a driver that shows nothing.
static bool start_video(ash_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    return (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) ||
           fail(error, ASH_ERROR_UNSUPPORTED, "cannot open the display; try --terminal");
}

// X11 counts in pixels whatever the screen's density, so there it has to be worked out.
static float choose_ratio(void) {
    const char *wanted = getenv("ASHFALL_SCALE");
    if (wanted && *wanted) return fminf(fmaxf(strtof(wanted, NULL), 0.5F), 4);
    float dots = 0;
    SDL_Rect screen = {0};
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) return 0;
    SDL_GetDisplayDPI(0, NULL, &dots, NULL);
    SDL_GetDisplayBounds(0, &screen);
    return fmaxf(floorf(fminf(dots / 96, (float)screen.h / 720) * 2 + 0.25F) / 2, 1);
}

bool window_open(window *w, const char *title, SDL_Point size, SDL_Point large, ash_error *error) {
    if (!start_video(error)) return false;
    w->forced_ratio = choose_ratio();
    const float units = w->forced_ratio > 0 ? w->forced_ratio : 1;
    SDL_Rect room = {0, 0, INT16_MAX, INT16_MAX};
    SDL_GetDisplayUsableBounds(0, &room);
    if ((float)(large.x + 80) * units <= (float)room.w &&
        (float)(large.y + 60) * units <= (float)room.h)
        size = large;
    w->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         SDL_min((int)((float)size.x * units), room.w),
                         SDL_min((int)((float)size.y * units), room.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    w->renderer = w->handle ? SDL_CreateRenderer(w->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    SDL_RendererInfo info;
    if (!w->renderer || SDL_GetRendererInfo(w->renderer, &info) != 0)
        return fail(error, ASH_ERROR_UNSUPPORTED, "cannot open a window: %s", SDL_GetError());
    w->is_software = info.flags & SDL_RENDERER_SOFTWARE;
    SDL_SetRenderDrawBlendMode(w->renderer, SDL_BLENDMODE_BLEND);
    SDL_ShowWindow(w->handle);
    window_measure(w);
    return load_fonts(w, error);
}

void window_close(window *w) {
    free_masks(w);
    free_fonts(w);
    if (w->renderer) SDL_DestroyRenderer(w->renderer);
    // SDL wakes itself over a second connection to X. If that message finds the window gone,
    // closing the connection ends the program with an error. So there the window goes when the
    // program does.
    if (w->handle && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) return;
    if (w->handle) SDL_DestroyWindow(w->handle);
    SDL_Quit();
}

bool window_measure(window *w) {
    SDL_Point pixels, units;
    SDL_GetRendererOutputSize(w->renderer, &pixels.x, &pixels.y);
    SDL_GetWindowSize(w->handle, &units.x, &units.y);
    const float density = (float)SDL_max(pixels.x, 1) / (float)SDL_max(units.x, 1);
    const float ratio = w->forced_ratio > 0 ? w->forced_ratio : density;
    const float width = (float)pixels.x / ratio, height = (float)pixels.y / ratio;
    const bool changed = ratio != w->ratio || width != w->width || height != w->height;
    w->ratio = ratio;
    w->width = width;
    w->height = height;
    w->mouse_scale = density / ratio;
    ash_error ignored; // The same fonts have loaded before.
    if (w->font_ratio > 0 && w->font_ratio != ratio) load_fonts(w, &ignored);
    return changed;
}

bool window_is_full_screen(const window *w) {
    return SDL_GetWindowFlags(w->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_toggle_full_screen(window *w) {
    SDL_SetWindowFullscreen(w->handle,
                            window_is_full_screen(w) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool window_is_visible(const window *w) {
    return !(SDL_GetWindowFlags(w->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED));
}

double clock_ms(void) {
    return (double)SDL_GetPerformanceCounter() * 1000 / (double)SDL_GetPerformanceFrequency();
}

static SDL_Point size_of(SDL_Texture *texture) {
    SDL_Point size = {0, 0};
    if (texture) SDL_QueryTexture(texture, NULL, NULL, &size.x, &size.y);
    return size;
}

// Returns whether it had to create a new texture.
static bool resize_texture(window *w, SDL_Texture **texture, int access, int width, int height) {
    if (size_of(*texture).x == width && size_of(*texture).y == height) return false;
    if (*texture) SDL_DestroyTexture(*texture);
    *texture = SDL_CreateTexture(w->renderer, SDL_PIXELFORMAT_RGBA32, access, width, height);
    return true;
}

SDL_Texture *make_texture(window *w, const void *pixels, int width, int height) {
    SDL_Texture *texture = NULL;
    resize_texture(w, &texture, SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture) SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    return texture;
}

void window_set_picture(window *w, const void *pixels, int width, int height,
                        const SDL_Rect *changed) {
    if (resize_texture(w, &w->picture, SDL_TEXTUREACCESS_STREAMING, width, height)) changed = NULL;
    const ptrdiff_t first = changed ? (ptrdiff_t)changed->y * width + changed->x : 0;
    if (w->picture)
        SDL_UpdateTexture(w->picture, changed, (const uint32_t *)pixels + first, width * 4);
}

// Nearest filtering alone would make some cells a pixel wider than others, and linear alone would
// blur them. So nearest enlarges to the next whole scale, and linear shrinks that to fit.
static SDL_Texture *enlarge(window *w, int times) {
    const SDL_Point size = size_of(w->picture);
    resize_texture(w, &w->enlarged, SDL_TEXTUREACCESS_TARGET, size.x * times, size.y * times);
    if (!w->enlarged || SDL_SetRenderTarget(w->renderer, w->enlarged) != 0) return w->picture;
    SDL_RenderCopy(w->renderer, w->picture, NULL, NULL);
    SDL_SetRenderTarget(w->renderer, NULL);
    SDL_SetTextureScaleMode(w->enlarged, SDL_ScaleModeLinear);
    return w->enlarged;
}

void window_draw_picture(window *w, rect place) {
    if (!w->picture) return;
    const SDL_Rect to = to_pixels(w, place);
    const int across = size_of(w->picture).x, times = to.w / across;
    SDL_SetTextureScaleMode(w->picture, times ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    const bool is_uneven = times && to.w % across && times < 8 && !w->is_software;
    SDL_RenderCopy(w->renderer, is_uneven ? enlarge(w, times + 1) : w->picture, NULL, &to);
}
