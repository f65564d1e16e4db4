// What all dialogs share: opening, closing, and the frame with its title.
#include "desktop/app.h"

#include <math.h>

enum { MARGIN = 20 };

void show_dialog(app *a, dialog d) {
    a->dialog = d;
    a->focus = FOCUS_NONE;
    a->dialog_scroll = (scroller){0};
    a->highlighted = d == DIALOG_GALLERY ? get(a, SANDBOX_SCENE) : -1;
    a->stage_buttons = 0;
    sandbox_release_input(a->box);
}

rect begin_dialog(app *a, const char *title, float width, float height) {
    window *w = &a->window;
    const rect whole = {0, 0, w->width, w->height};
    fill(w, whole, 0x030408B8);
    rect r = centered(whole, fminf(width, w->width - 40), fminf(height, w->height - 40));
    if (a->ui.released && !contains(r, a->ui.pressed_at)) {
        show_dialog(a, DIALOG_NONE);
        a->ui.needs_redraw = true;
    }
    ui_card(&a->ui, r, 14, PANEL);
    rect top = inset(cut_top(&r, 56), MARGIN, 0);
    top.w += 8;
    if (ui_button(&a->ui, centered(cut_right(&top, 32), 32, 32), "close", NULL, BUTTON_PLAIN))
        show_dialog(a, DIALOG_NONE);
    draw_text(w, FONT_TITLE, title, top, ALIGN_LEFT, TEXT_COLOR);
    cut_bottom(&r, 12);
    return r;
}
