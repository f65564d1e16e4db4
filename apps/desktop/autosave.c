// The autosave is a file in the user's data folder. A thread writes it, so that a slow disk drops
// no frames.
#include "desktop/app.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// If it cannot be moved, the sandbox is never told that it was, and asks for no autosave.
static void set_aside(app *a) {
    const autosaver *saver = &a->autosaver;
    char aside[PATH_MAX];
    int number = 0;
    do SDL_snprintf(aside, sizeof aside, "%sdamaged-%d.ash", saver->folder, ++number);
    while (access(aside, F_OK) == 0);
    if (rename(saver->path, aside) == 0) sandbox_set_aside(a->box, aside);
}

void autosave_start(app *a) {
    autosaver *saver = &a->autosaver;
    saver->folder = SDL_GetPrefPath("", "ashfall");
    if (!saver->folder) {
        sandbox_report_error(a->box,
                             "There is no data folder to write in, so nothing is autosaved.");
        return;
    }
    SDL_snprintf(saver->path, sizeof saver->path, "%sautosave.ash", saver->folder);
    size_t size = 0;
    void *bytes = read_file(saver->path, &size);
    if (!bytes && errno == ENOENT) return;
    if (!sandbox_resume(a->box, bytes ? bytes : "", size)) set_aside(a);
    SDL_free(bytes);
}

static int write_in_background(void *context) {
    autosaver *saver = context;
    return !write_file(saver->path, saver->bytes, saver->size, &saver->error);
}

bool autosave_finish(autosaver *saver) {
    int failed = 0;
    SDL_WaitThread(saver->writer, &failed);
    free(saver->bytes);
    saver->writer = NULL;
    saver->bytes = NULL;
    return !failed;
}

void autosave_write(app *a) {
    autosaver *saver = &a->autosaver;
    if (!autosave_finish(saver)) {
        char problem[sizeof saver->error.message + 32];
        SDL_snprintf(problem, sizeof problem, "The autosave failed: %s", saver->error.message);
        sandbox_report_error(a->box, problem);
    }
    const uint8_t *bytes = saver->folder ? sandbox_export(a->box, SANDBOX_FILE_AUTOSAVE) : NULL;
    if (!bytes) return;
    saver->size = (size_t)sandbox_get(a->box, SANDBOX_EXPORT_SIZE);
    saver->bytes = malloc(saver->size);
    if (saver->bytes) {
        memcpy(saver->bytes, bytes, saver->size);
        saver->writer = SDL_CreateThread(write_in_background, "autosave", saver);
    }
    if (!saver->writer) sandbox_report_error(a->box, "There is not enough memory to autosave.");
}
