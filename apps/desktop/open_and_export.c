// Opening the files that the player chooses or drops, and writing exports.
#include "desktop/app.h"
#include "desktop/exif.h"
#include "desktop/file_io.h"
#include "media/fail.h"
#include "media/png_file.h"

#include <SDL_image.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool report(app *a, const char *path, const char *cause) {
    ash_error error;
    fail(&error, ASH_ERROR_FILE, "%s: %s", path, cause);
    sandbox_report_error(a->box, error.message);
    return false;
}

static bool is_picture(SDL_RWops *stream) {
    return IMG_isPNG(stream) || IMG_isJPG(stream) || IMG_isGIF(stream) || IMG_isBMP(stream) ||
           IMG_isWEBP(stream);
}

static bool open_upright(app *a, const char *path, const SDL_Surface *rgba, int orientation) {
    int width = rgba->w, height = rgba->h;
    uint32_t *pixels = SDL_malloc((size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels) return report(a, path, strerror(ENOMEM));
    exif_turn_upright(orientation, rgba->pixels, pixels, &width, &height);
    const bool opened = sandbox_open_pixels(a->box, path, (const uint8_t *)pixels, width, height);
    SDL_free(pixels);
    return opened;
}

static bool open_picture(app *a, const char *path, SDL_RWops *stream, int orientation) {
    SDL_Surface *decoded = IMG_Load_RW(stream, 0);
    SDL_Surface *rgba =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(decoded);
    const bool opened =
        rgba ? open_upright(a, path, rgba, orientation) : report(a, path, SDL_GetError());
    SDL_FreeSurface(rgba);
    return opened;
}

bool open_path(app *a, const char *path) {
    size_t size;
    void *bytes = read_file(path, &size);
    if (!bytes) return report(a, path, strerror(errno));
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    const bool opened = stream && is_picture(stream)
                            ? open_picture(a, path, stream, exif_orientation(bytes, size))
                            : sandbox_open(a->box, path, bytes, size);
    if (stream) SDL_RWclose(stream);
    SDL_free(bytes);
    return opened;
}

static void find_named(const app *a, const char *path, bool is_named[MAX_DROPPED]) {
    size_t size;
    void *bytes = read_file(path, &size);
    for (int i = 0; bytes && i < a->dropped_count; i++)
        is_named[i] |= sandbox_mentions(path, bytes, size, a->dropped[i]);
    SDL_free(bytes);
}

// A file that another dropped file names, such as a scene's image, is not opened by itself.
void open_dropped(app *a) {
    bool is_named[MAX_DROPPED] = {0}, all_named = true, ok = true;
    for (int i = 0; a->dropped_count > 1 && i < a->dropped_count; i++)
        find_named(a, a->dropped[i], is_named);
    for (int i = 0; i < a->dropped_count; i++) all_named &= is_named[i];
    for (int i = 0; i < a->dropped_count; i++) {
        if (ok && (all_named || !is_named[i])) ok = open_path(a, a->dropped[i]);
        SDL_free(a->dropped[i]);
    }
    a->dropped_count = 0;
}

static const uint32_t *row_of(void *context, int y, ash_error *error) {
    (void)error;
    const picture *image = context;
    return image->pixels + (ptrdiff_t)y * image->width;
}

static bool write_picture(const char *path, picture image, ash_error *error) {
    staging files = {0};
    const png_rows rows = {image.width, image.height, 1, false, row_of, &image};
    return staging_end(&files, write_png(&files, path, &rows, error), error);
}

// The earlier replays go beside the replay, under names that no file has.
static bool write_earlier_replays(app *a, const char *replay, ash_error *error) {
    const char *dot = strrchr(replay, '.');
    for (int i = 0, number = 0; i < get(a, SANDBOX_EARLIER_REPLAYS); i++) {
        char path[PATH_MAX];
        do
            SDL_snprintf(path, sizeof path, "%.*s-earlier-%d%s", (int)(dot - replay), replay,
                         ++number, dot);
        while (access(path, F_OK) == 0);
        const uint8_t *text = sandbox_export_earlier_replay(a->box, i);
        if (!write_file(path, text, (size_t)sandbox_get(a->box, SANDBOX_EXPORT_SIZE), error))
            return false;
    }
    return true;
}

bool export_to(app *a, sandbox_file file, const char *path, ash_error *error) {
    const void *bytes = sandbox_export(a->box, file);
    if (!bytes)
        return fail(error, ASH_ERROR_MEMORY, "%s", sandbox_get_text(a->box, SANDBOX_MESSAGE));
    const picture image = {(uint32_t *)bytes, get(a, SANDBOX_EXPORT_WIDTH),
                           get(a, SANDBOX_EXPORT_HEIGHT)};
    const size_t size = (size_t)sandbox_get(a->box, SANDBOX_EXPORT_SIZE);
    if (!(file == SANDBOX_FILE_PICTURE ? write_picture(path, image, error)
                                       : write_file(path, bytes, size, error)))
        return false;
    const bool has_earlier = file == SANDBOX_FILE_REPLAY && get(a, SANDBOX_EARLIER_REPLAYS);
    if (has_earlier && !write_earlier_replays(a, path, error)) return false;
    char news[PATH_MAX];
    SDL_snprintf(news, sizeof news, "Saved %s%s", path,
                 has_earlier ? ", and beside it the replay from before the materials changed."
                             : "");
    sandbox_set_text(a->box, SANDBOX_MESSAGE, news);
    return true;
}
