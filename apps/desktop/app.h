// The sandbox's window: what its parts share.
#pragma once

#include "desktop/ui.h"
#include "media/source.h"
#include "sandbox/native.h"

#include <limits.h>

enum { MOST_THUMBNAILS = 128, MOST_DROPPED = 64 };

typedef enum dialog { DIALOG_NONE, DIALOG_GALLERY, DIALOG_HELP, DIALOG_FILE } dialog;

// Which field gets what is typed, when no dialog does.
typedef enum focus { FOCUS_NONE, FOCUS_SEARCH, FOCUS_FIRE_TEXT } focus;

typedef struct listed_file {
    char *name;
    bool is_folder;
} listed_file;

typedef struct chooser {
    sandbox_action action;
    char folder[PATH_MAX], name[PATH_MAX];
    char problem[PATH_MAX];
    bool name_is_offer; // Typing replaces it.
    bool confirming;    // That the file is to be replaced.
    listed_file *files;
    int count;
} chooser;

typedef struct autosaver {
    char *folder;
    char path[PATH_MAX];
    SDL_Thread *writer;
    void *bytes;
    size_t size;
    ash_error error;
} autosaver;

typedef struct app {
    window window;
    ui ui;
    sandbox *box;
    rect top_bar, rail, stage, controls, status, panel;
    bool done, dirty, hidden;
    int modifiers;     // As of the event in hand; SDL's own state may be ahead of it.
    int stage_buttons; // Those that went down on the stage.

    dialog dialog;
    focus focus;
    scroller palette, listing; // The second is the dialog's.
    int shown_material;        // The one that the palette last brought into view.
    int highlighted;           // By the keyboard, in a dialog.
    bool follows_highlight;
    SDL_Texture *thumbnails[MOST_THUMBNAILS];
    int thumbnail_count;
    SDL_Cursor *cursors[3];
    chooser chooser;
    autosaver autosaver;
    char *dropped[MOST_DROPPED]; // The paths so far of a drop that is not complete.
    int dropped_count;
} app;

static inline int get(const app *a, sandbox_value value) {
    return (int)sandbox_get(a->box, value);
}

// play.c
void act(app *a, sandbox_action action);
void take_request(app *a);
void show_dialog(app *a, dialog d);

// events.c. Returns false if the interface has to answer this event before the next.
bool take_event(app *a, const SDL_Event *event);

// bars.c, panel.c, stage.c and dialogs.c
void draw_bars(app *a);
void draw_panel(app *a);
void draw_stage(app *a);
void draw_dialog(app *a);
void dialog_key(app *a, SDL_Keycode key);

// Draws an empty dialog, and returns its inside.
rect begin_dialog(app *a, const char *title, float width, float height);
void value_switch(app *a, rect r, const char *label, sandbox_value value);
void wind_slider(app *a, rect r);

// chooser.c
void chooser_start(app *a, sandbox_action action);
void chooser_draw(app *a);
void chooser_key(app *a, SDL_Keycode key);
void chooser_free(chooser *c);

// disk.c
bool open_path(app *a, const char *path);
void open_dropped(app *a); // And forgets them.
bool export_to(app *a, sandbox_file file, const char *path, ash_error *error);
bool write_file(const char *path, const void *bytes, size_t size, ash_error *error);

// The bytes, for SDL_free; or NULL with errno set.
void *read_file(const char *path, size_t *size);

// autosave.c
void autosave_start(app *a);
void autosave_write(app *a);

// Waits for the last write. Returns whether it went well.
bool autosave_finish(autosaver *saver);

// viewer.c
bool show_in_window(frame_source *source, timeline time, ash_error *error);
