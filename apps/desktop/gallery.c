// The dialog of built-in scenes and fires.
#include "desktop/app.h"

enum { THUMBNAIL_WIDTH = 240, THUMBNAIL_HEIGHT = 135, TEXT_HEIGHT = 72 };

static void open_scene(app *a, int index) {
    sandbox_open_scene(a->box, index);
    show_dialog(a, DIALOG_NONE);
}

// One thumbnail is made per frame, so that the gallery opens at once.
static void make_next_thumbnail(app *a) {
    if (a->thumbnail_count >= SDL_min(sandbox_count(a->box, SANDBOX_SCENES), MAX_THUMBNAILS))
        return;
    const int width = (int)(THUMBNAIL_WIDTH * a->window.ratio),
              height = (int)(THUMBNAIL_HEIGHT * a->window.ratio);
    const uint8_t *pixels = sandbox_thumbnail(a->box, a->thumbnail_count, width, height);
    SDL_Texture *texture = pixels ? make_texture(&a->window, pixels, width, height) : NULL;
    a->thumbnails[a->thumbnail_count++] = texture;
    a->ui.needs_redraw = true;
}

static void draw_scene(app *a, rect r, int index) {
    draw_card(a, r, index,
              (card){sandbox_item(a->box, SANDBOX_SCENES, index, SANDBOX_LABEL),
                     sandbox_item(a->box, SANDBOX_SCENES, index, SANDBOX_ABOUT),
                     index < a->thumbnail_count ? a->thumbnails[index] : NULL});
    if (ui_clicked(&a->ui, r)) open_scene(a, index);
}

void gallery_draw(app *a) {
    draw_card_grid(a, "Gallery", sandbox_count(a->box, SANDBOX_SCENES), TEXT_HEIGHT, draw_scene);
    make_next_thumbnail(a);
}

void gallery_key(app *a, SDL_Keycode key) {
    if (move_card_highlight(a, key, sandbox_count(a->box, SANDBOX_SCENES))) return;
    if (key == SDLK_RETURN && a->highlighted >= 0) {
        open_scene(a, a->highlighted);
    } else if (key == SDLK_ESCAPE || key == SDLK_RETURN || key == SDLK_g) {
        show_dialog(a, DIALOG_NONE);
    }
}
