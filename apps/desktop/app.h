// The sandbox's window: what its parts share.
#pragma once

#include "desktop/store.h"
#include "desktop/ui.h"
#include "media/source.h"
#include "sandbox/native.h"

#include <limits.h>

enum { MAX_THUMBNAILS = 128, MAX_DROPPED = 64 };

typedef enum dialog {
    DIALOG_NONE,
    DIALOG_GALLERY,
    DIALOG_MY_WORLDS,
    DIALOG_NEW_WORLD,
    DIALOG_HELP,
    DIALOG_FILE
} dialog;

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
    bool name_is_suggested; // Typing replaces it.
    bool confirming;        // The player is being asked whether to replace the file.
    listed_file *files;
    int count;
} chooser;

// What the dialog has read of an item of the store's list.
typedef struct world_card {
    bool is_read;
    SDL_Texture *picture; // NULL if the world is damaged.
    char title[128];
} world_card;

typedef struct my_worlds {
    world_card *cards;
    int count;
    int deleting; // The card that asks whether to delete its world, or -1.
} my_worlds;

typedef struct app {
    window window;
    ui ui;
    sandbox *box;
    rect top_bar, toolbar, stage, controls, status, panel;
    bool done, dirty, hidden;
    int modifiers;     // As of the event being handled; SDL's own state may be newer.
    int stage_buttons; // The mouse buttons that were pressed on the stage.

    dialog dialog;
    focus focus;
    scroller palette, dialog_scroll;
    int shown_material; // The material that the palette last scrolled into view.
    int highlighted;    // The item of a dialog that the keyboard is on, or -1.
    bool follows_highlight;
    SDL_Texture *thumbnails[MAX_THUMBNAILS];
    int thumbnail_count;
    SDL_Cursor *cursors[3];
    chooser chooser;
    store store;
    my_worlds my_worlds;
    char *dropped[MAX_DROPPED]; // The paths so far of a drop that is not complete.
    int dropped_count;
} app;

static inline int get(const app *a, sandbox_value value) {
    return (int)sandbox_get(a->box, value);
}

// actions.c
void do_action(app *a, sandbox_action action);

// Carries out the action that the last key left to the shell, if there is one.
void handle_request(app *a);

// events.c. Returns false if a frame must be drawn before the next event, for a widget to see a
// click.
bool handle_event(app *a, const SDL_Event *event);

// bars.c, panel.c, stage.c and dialogs.c
void draw_bars(app *a);
void draw_panel(app *a);
void draw_stage(app *a);
void draw_dialog(app *a);
void dialog_key(app *a, SDL_Keycode key);

// dialog_frame.c
void show_dialog(app *a, dialog d);

// Draws an empty dialog, and returns its inside.
rect begin_dialog(app *a, const char *title, float width, float height);

// controls.c
void value_switch(app *a, rect r, const char *label, sandbox_value value);
void wind_slider(app *a, rect r);
void draw_heading(app *a, rect r, const char *text);

// A button for an item of SANDBOX_OPTIONS or SANDBOX_NEW_WORLD, which it cuts from a row's left.
void choice_button(app *a, rect *row, sandbox_list list, int index);

// chooser.c
void chooser_start(app *a, sandbox_action action);
void chooser_draw(app *a);
void chooser_key(app *a, SDL_Keycode key);
void chooser_free(chooser *c);

// open_and_export.c
bool open_path(app *a, const char *path);
void open_dropped(app *a); // Opens the files in `dropped`, and empties it.
bool export_to(app *a, sandbox_file file, const char *path, ash_error *error);

// clip.c
bool export_clip(app *a, const char *path, ash_error *error);

// new_world.c
void new_world_draw(app *a);
void new_world_key(app *a, SDL_Keycode key);

// cards.c

typedef struct card {
    const char *title, *about;
    SDL_Texture *picture; // May be NULL.
} card;

// Draws a dialog with a scrolling grid. `draw_item` is called for the cards that are in view.
void draw_card_grid(app *a, const char *title, int count, float text_height,
                    void (*draw_item)(app *a, rect r, int index));
void draw_card(app *a, rect r, int index, card c);
bool move_card_highlight(app *a, SDL_Keycode key, int count); // Returns whether it is an arrow.

// gallery.c and my_worlds.c
void gallery_draw(app *a);
void gallery_key(app *a, SDL_Keycode key);
void my_worlds_start(app *a);
void my_worlds_draw(app *a);
void my_worlds_key(app *a, SDL_Keycode key);
void my_worlds_free(my_worlds *list);

// viewer.c
bool show_in_window(frame_source *source, timeline time, ash_error *error);
