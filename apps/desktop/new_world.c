// The dialog for a new world.
#include "desktop/app.h"

#include <math.h>

enum { MARGIN = 20, ROW = 34 };

// The slider is logarithmic, and snaps to tens.
static void draw_side(app *a, rect row, const char *label, sandbox_value side) {
    if (!sandbox_enabled(a->box, SANDBOX_VALUES, (int)side)) return;
    const float range = logf((float)SANDBOX_MAX_NEW_SIDE / SANDBOX_MIN_NEW_SIDE);
    char text[16];
    SDL_snprintf(text, sizeof text, "%d", get(a, side));
    draw_text(&a->window, FONT_BODY, label, cut_left(&row, 60), ALIGN_LEFT, DIM_TEXT);
    draw_text(&a->window, FONT_BODY, text, cut_right(&row, 48), ALIGN_RIGHT, TEXT_COLOR);
    float share = logf((float)get(a, side) / SANDBOX_MIN_NEW_SIDE) / range;
    if (ui_slider(&a->ui, row, &share, 0))
        sandbox_set(a->box, side, roundf(SANDBOX_MIN_NEW_SIDE * expf(share * range) / 10) * 10);
}

static void create(app *a) {
    show_dialog(a, DIALOG_NONE);
    sandbox_open_new_world(a->box);
}

void new_world_draw(app *a) {
    rect r = inset(begin_dialog(a, "New world", 480, 392), MARGIN, 0), row = {0};
    const char *group = "";
    for (int i = 0; i < sandbox_count(a->box, SANDBOX_NEW_WORLD); i++) {
        const char *own = sandbox_item(a->box, SANDBOX_NEW_WORLD, i, SANDBOX_GROUP);
        if (SDL_strcmp(own, group) != 0) {
            draw_heading(a, cut_top(&r, 30), own);
            row = cut_top(&r, ROW);
            if (!*group) {
                draw_side(a, cut_top(&r, ROW), "Width", SANDBOX_NEW_WIDTH);
                draw_side(a, cut_top(&r, ROW), "Height", SANDBOX_NEW_HEIGHT);
            }
        }
        group = own;
        choice_button(a, &row, SANDBOX_NEW_WORLD, i);
    }
    cut_bottom(&r, 8);
    if (ui_button(&a->ui, cut_bottom(&r, ROW), NULL, "Create", BUTTON_PRIMARY)) create(a);
}

void new_world_key(app *a, SDL_Keycode key) {
    if (key == SDLK_RETURN) create(a);
    if (key == SDLK_ESCAPE) show_dialog(a, DIALOG_NONE);
}
