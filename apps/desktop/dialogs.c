// The page of help, and the choice of which dialog draws and gets keys.
#include "desktop/app.h"

enum { MARGIN = 20, HELP_ROW = 25 };

static void draw_keys(app *a, rect column, const char *heading, sandbox_list list, int first,
                      int end) {
    draw_text(&a->window, FONT_STRONG, heading, cut_top(&column, 30), ALIGN_LEFT, ACCENT);
    const float height = SDL_min(HELP_ROW, column.h / (float)(end - first));
    for (int i = first; i < end; i++) {
        rect row = cut_top(&column, height);
        const char *about = sandbox_item(a->box, list, i, SANDBOX_ABOUT);
        if (*about)
            ui_tooltip(&a->ui, row, sandbox_item(a->box, list, i, SANDBOX_LABEL), "", about);
        ui_keys(&a->ui, &row, sandbox_item(a->box, list, i, SANDBOX_KEYS));
        draw_text(&a->window, FONT_BODY, sandbox_item(a->box, list, i, SANDBOX_LABEL), row,
                  ALIGN_LEFT, TEXT_COLOR);
    }
}

static void draw_help(app *a) {
    rect r = begin_dialog(a, "Controls", 1000, 610);
    r = inset(r, MARGIN - 14, 0);
    draw_text(&a->window, FONT_BODY,
              "Drop a save, a scene, a material file or a picture on the window to open it.",
              inset(cut_bottom(&r, 36), 14, 0), ALIGN_LEFT, DIM_TEXT);
    const float width = r.w / 4;
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Playing", SANDBOX_GESTURES, 0,
              sandbox_count(a->box, SANDBOX_GESTURES));
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Tools", SANDBOX_TOOLS, 0,
              sandbox_count(a->box, SANDBOX_TOOLS));
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Time and changes", SANDBOX_ACTIONS, 0,
              SANDBOX_DO_ZOOM_IN);
    draw_keys(a, inset(r, 14, 0), "View and files", SANDBOX_ACTIONS, SANDBOX_DO_ZOOM_IN,
              SANDBOX_DO_SHARE);
}

void draw_dialog(app *a) {
    if (a->dialog == DIALOG_GALLERY) gallery_draw(a);
    if (a->dialog == DIALOG_MY_WORLDS) my_worlds_draw(a);
    if (a->dialog == DIALOG_NEW_WORLD) new_world_draw(a);
    if (a->dialog == DIALOG_HELP) draw_help(a);
    if (a->dialog == DIALOG_FILE) chooser_draw(a);
}

void dialog_key(app *a, SDL_Keycode key) {
    if (a->dialog == DIALOG_GALLERY) {
        gallery_key(a, key);
    } else if (a->dialog == DIALOG_MY_WORLDS) {
        my_worlds_key(a, key);
    } else if (a->dialog == DIALOG_NEW_WORLD) {
        new_world_key(a, key);
    } else if (key == SDLK_ESCAPE || key == SDLK_RETURN || key == SDLK_F1) {
        show_dialog(a, DIALOG_NONE);
    }
}
