// The gallery and the page of help.
#include "desktop/app.h"

#include <math.h>

enum {
    MARGIN = 20,
    GALLERY_WIDTH = 1200,
    CARD_WIDTH = 220,
    THUMBNAIL_WIDTH = 240,
    THUMBNAIL_HEIGHT = 135,
    HELP_ROW = 25
};

rect begin_dialog(app *a, const char *title, float width, float height) {
    window *w = &a->window;
    const rect whole = {0, 0, w->width, w->height};
    fill(w, whole, 0x030408B8);
    rect r = centered(whole, fminf(width, w->width - 40), fminf(height, w->height - 40));
    if (a->ui.released && !contains(r, a->ui.pressed_at)) {
        show_dialog(a, DIALOG_NONE);
        a->ui.acted = true;
    }
    ui_card(&a->ui, r, 14, PANEL);
    rect top = inset(cut_top(&r, 56), MARGIN, 0);
    top.w += 8;
    if (ui_button(&a->ui, centered(cut_right(&top, 32), 32, 32), "close", NULL, LOOK_PLAIN))
        show_dialog(a, DIALOG_NONE);
    draw_text(w, FONT_TITLE, title, top, ALIGN_LEFT, INK);
    cut_bottom(&r, 12);
    return r;
}

static void open_scene(app *a, int index) {
    sandbox_open_scene(a->box, index);
    show_dialog(a, DIALOG_NONE);
}

// One a frame, so that the gallery opens at once.
static void make_next_thumbnail(app *a) {
    if (a->thumbnail_count >= SDL_min(sandbox_count(a->box, SANDBOX_SCENES), MOST_THUMBNAILS))
        return;
    const int width = (int)(THUMBNAIL_WIDTH * a->window.ratio),
              height = (int)(THUMBNAIL_HEIGHT * a->window.ratio);
    const uint8_t *pixels = sandbox_thumbnail(a->box, a->thumbnail_count, width, height);
    SDL_Texture *texture = pixels ? make_texture(&a->window, pixels, width, height) : NULL;
    if (texture) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    a->thumbnails[a->thumbnail_count++] = texture;
    a->ui.acted = true;
}

static void draw_scene_card(app *a, rect r, int index) {
    window *w = &a->window;
    const bool hovered = ui_hovers(&a->ui, r);
    fill_round(w, r, 9, index == a->highlighted ? EMBER : hovered ? FADED : RAISED);
    fill_round(w, inset(r, 1, 1), 8, hovered ? HOVER : RAISED);
    rect rest = inset(r, 6, 6);
    const rect shot = cut_top(&rest, roundf(rest.w * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH));
    const SDL_Rect pixels = to_pixels(w, shot);
    if (index < a->thumbnail_count && a->thumbnails[index]) {
        SDL_RenderCopy(w->renderer, a->thumbnails[index], NULL, &pixels);
    } else {
        fill(w, shot, VOID_COLOR);
    }
    rest = inset(rest, 4, 0);
    cut_top(&rest, 3);
    draw_text(w, FONT_STRONG, sandbox_item(a->box, SANDBOX_SCENES, index, SANDBOX_LABEL),
              cut_top(&rest, 22), ALIGN_LEFT, INK);
    draw_paragraph(w, FONT_SMALL, sandbox_item(a->box, SANDBOX_SCENES, index, SANDBOX_ABOUT), rest,
                   DIM);
    if (ui_clicked(&a->ui, r)) open_scene(a, index);
}

static int gallery_columns(const app *a) {
    return SDL_max(((int)fminf(a->window.width - 2 * MARGIN, GALLERY_WIDTH) - 30) / CARD_WIDTH, 1);
}

static void draw_gallery(app *a) {
    const rect view = begin_dialog(a, "Gallery", GALLERY_WIDTH, 1000);
    const rect inside = inset(view, MARGIN - 5, 0);
    const int columns = gallery_columns(a);
    const int count = sandbox_count(a->box, SANDBOX_SCENES), rows = (count + columns - 1) / columns;
    const float width = floorf(inside.w / (float)columns), height = roundf(width * 9 / 16) + 72;
    if (a->follows_highlight) {
        const float at = floorf((float)a->highlighted / (float)columns) * height;
        a->listing.offset = fmaxf(fminf(a->listing.offset, at), at + height - view.h);
    }
    a->follows_highlight = false;
    const float top = ui_begin_scroll(&a->ui, &a->listing, view);
    for (int i = 0; i < count; i++) {
        const int column = i % columns, row = i / columns;
        const rect card = {inside.x + (float)column * width, top + (float)row * height, width,
                           height};
        draw_scene_card(a, inset(card, 5, 5), i);
    }
    ui_end_scroll(&a->ui, &a->listing, top + (float)rows * height);
    make_next_thumbnail(a);
}

static void draw_keys(app *a, rect column, const char *heading, sandbox_list list, int first,
                      int end) {
    draw_text(&a->window, FONT_STRONG, heading, cut_top(&column, 30), ALIGN_LEFT, EMBER);
    for (int i = first; i < end; i++) {
        rect row = cut_top(&column, HELP_ROW);
        const char *about = sandbox_item(a->box, list, i, SANDBOX_ABOUT);
        if (*about) ui_tip(&a->ui, row, sandbox_item(a->box, list, i, SANDBOX_LABEL), "", about);
        ui_keys(&a->ui, &row, sandbox_item(a->box, list, i, SANDBOX_KEYS));
        draw_text(&a->window, FONT_BODY, sandbox_item(a->box, list, i, SANDBOX_LABEL), row,
                  ALIGN_LEFT, INK);
    }
}

static void draw_help(app *a) {
    rect r = begin_dialog(a, "Controls", 1000, 480);
    r = inset(r, MARGIN - 14, 0);
    draw_text(&a->window, FONT_BODY,
              "Drop a save, a scene, a material file or a picture on the window to open it.",
              inset(cut_bottom(&r, 36), 14, 0), ALIGN_LEFT, DIM);
    const float width = r.w / 4;
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Playing", SANDBOX_GESTURES, 0,
              sandbox_count(a->box, SANDBOX_GESTURES));
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Tools", SANDBOX_TOOLS, 0,
              sandbox_count(a->box, SANDBOX_TOOLS));
    draw_keys(a, inset(cut_left(&r, width), 14, 0), "Time and changes", SANDBOX_ACTIONS, 0,
              SANDBOX_DO_ZOOM_IN);
    draw_keys(a, inset(r, 14, 0), "View and files", SANDBOX_ACTIONS, SANDBOX_DO_ZOOM_IN,
              SANDBOX_ACTION_COUNT);
}

void draw_dialog(app *a) {
    if (a->dialog == DIALOG_GALLERY) draw_gallery(a);
    if (a->dialog == DIALOG_HELP) draw_help(a);
    if (a->dialog == DIALOG_FILE) chooser_draw(a);
}

void dialog_key(app *a, SDL_Keycode key) {
    const bool in_gallery = a->dialog == DIALOG_GALLERY;
    const int step = (key == SDLK_RIGHT) - (key == SDLK_LEFT) +
                     ((key == SDLK_DOWN) - (key == SDLK_UP)) * gallery_columns(a);
    if (in_gallery && step) {
        a->highlighted =
            SDL_clamp(a->highlighted + step, 0, sandbox_count(a->box, SANDBOX_SCENES) - 1);
        a->follows_highlight = true;
    } else if (in_gallery && key == SDLK_RETURN && a->highlighted >= 0) {
        open_scene(a, a->highlighted);
    } else if (key == SDLK_ESCAPE || key == SDLK_RETURN || key == (in_gallery ? SDLK_g : SDLK_F1)) {
        show_dialog(a, DIALOG_NONE);
    }
}
