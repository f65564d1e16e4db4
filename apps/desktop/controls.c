// Controls for the sandbox's values, which both the bars and the panel have.
#include "desktop/app.h"

#include <math.h>

void value_switch(app *a, rect r, const char *label, sandbox_value value) {
    if (ui_switch(&a->ui, r, label, get(a, value))) sandbox_set(a->box, value, !get(a, value));
}

// The slider snaps to eighths, so that no wind is easy to find again.
void wind_slider(app *a, rect r) {
    const float wind = (float)sandbox_get(a->box, SANDBOX_WIND);
    float share = (wind + 1) / 2;
    if (!ui_slider(&a->ui, r, &share, 0.5F)) return;
    const float wanted = roundf((share * 2 - 1) * 8) / 8;
    if (fabsf(wanted - wind) > 0.01F) sandbox_set(a->box, SANDBOX_WIND, wanted);
}

void draw_heading(app *a, rect r, const char *text) {
    char heading[64];
    SDL_utf8strlcpy(heading, text, sizeof heading);
    heading[0] = (char)SDL_toupper(heading[0]);
    cut_top(&r, 6);
    draw_text(&a->window, FONT_SMALL, heading, r, ALIGN_LEFT, FAINT_TEXT);
}

void choice_button(app *a, rect *row, sandbox_list list, int index) {
    char label[64];
    SDL_strlcpy(label, sandbox_item(a->box, list, index, SANDBOX_LABEL), sizeof label);
    const rect r = inset(cut_left(row, ui_button_width(&a->ui, NULL, label) + 4), 2, 2);
    const button_style style = !sandbox_enabled(a->box, list, index) ? BUTTON_DISABLED
                               : sandbox_chosen(a->box, list, index) ? BUTTON_CHOSEN
                                                                     : BUTTON_RAISED;
    ui_tooltip(&a->ui, r, label, sandbox_item(a->box, list, index, SANDBOX_KEYS),
               sandbox_item(a->box, list, index, SANDBOX_ABOUT));
    if (ui_button(&a->ui, r, NULL, label, style)) sandbox_choose(a->box, list, index);
}
