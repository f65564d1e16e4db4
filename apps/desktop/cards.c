// A grid of cards with pictures, for the gallery and for "My worlds".
#include "desktop/app.h"

#include <math.h>

enum { MARGIN = 20, GRID_WIDTH = 1200, CARD_WIDTH = 220 };

void draw_card(app *a, rect r, int index, card c) {
    window *w = &a->window;
    const bool hovered = ui_hovers(&a->ui, r);
    fill_round(w, r, 9, index == a->highlighted ? ACCENT : hovered ? FADED : RAISED);
    fill_round(w, inset(r, 1, 1), 8, hovered ? HOVER : RAISED);
    rect rest = inset(r, 6, 6);
    const rect picture_area = cut_top(&rest, roundf(rest.w * 9 / 16));
    const SDL_Rect pixels = to_pixels(w, picture_area);
    if (c.picture) {
        SDL_SetTextureScaleMode(c.picture, SDL_ScaleModeLinear);
        SDL_RenderCopy(w->renderer, c.picture, NULL, &pixels);
    } else {
        fill(w, picture_area, BACKDROP);
    }
    rest = inset(rest, 4, 0);
    cut_top(&rest, 3);
    draw_text(w, FONT_STRONG, c.title, cut_top(&rest, 22), ALIGN_LEFT, TEXT_COLOR);
    draw_paragraph(w, FONT_SMALL, c.about, rest, DIM_TEXT);
}

static int column_count(const app *a) {
    return SDL_max(((int)fminf(a->window.width - 2 * MARGIN, GRID_WIDTH) - 30) / CARD_WIDTH, 1);
}

void draw_card_grid(app *a, const char *title, int count, float text_height,
                    void (*draw_item)(app *a, rect r, int index)) {
    const rect view = begin_dialog(a, title, GRID_WIDTH, 1000);
    const rect inside = inset(view, MARGIN - 5, 0);
    const int columns = column_count(a), rows = (count + columns - 1) / columns;
    const float width = floorf(inside.w / (float)columns),
                height = roundf(width * 9 / 16) + text_height;
    if (a->follows_highlight) {
        const float at = floorf((float)a->highlighted / (float)columns) * height;
        a->dialog_scroll.offset = fmaxf(fminf(a->dialog_scroll.offset, at), at + height - view.h);
    }
    a->follows_highlight = false;
    const float top = ui_begin_scroll(&a->ui, &a->dialog_scroll, view);
    for (int i = 0; i < count; i++) {
        const int column = i % columns, row = i / columns;
        const rect r = {inside.x + (float)column * width, top + (float)row * height, width, height};
        if (r.y + r.h > view.y && r.y < view.y + view.h) draw_item(a, inset(r, 5, 5), i);
    }
    ui_end_scroll(&a->ui, &a->dialog_scroll, top + (float)rows * height);
}

bool move_card_highlight(app *a, SDL_Keycode key, int count) {
    const int step = (key == SDLK_RIGHT) - (key == SDLK_LEFT) +
                     ((key == SDLK_DOWN) - (key == SDLK_UP)) * column_count(a);
    if (!step || !count) return false;
    a->highlighted = SDL_clamp(a->highlighted + step, 0, count - 1);
    a->follows_highlight = true;
    return true;
}
