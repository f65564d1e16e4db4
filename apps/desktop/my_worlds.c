// The dialog of the worlds that the player has changed.
#include "desktop/app.h"

#include <stdlib.h>

enum { TEXT_HEIGHT = 58 };

void my_worlds_free(my_worlds *list) {
    for (int i = 0; i < list->count; i++)
        if (list->cards[i].picture) SDL_DestroyTexture(list->cards[i].picture);
    free(list->cards);
    *list = (my_worlds){.deleting = -1};
}

static void make_cards(app *a) {
    my_worlds *list = &a->my_worlds;
    my_worlds_free(list);
    list->cards = calloc((size_t)a->store.count + 1, sizeof *list->cards);
    list->count = list->cards ? a->store.count : 0;
    a->highlighted = SDL_min(a->highlighted, list->count - 1);
}

static bool is_in_play(const app *a, int index) {
    return sandbox_same_world(a->store.worlds[index].id,
                              sandbox_get_text(a->box, SANDBOX_WORLD_ID));
}

void my_worlds_start(app *a) {
    show_dialog(a, DIALOG_MY_WORLDS);
    store_write(&a->store);
    store_list(&a->store);
    a->highlighted = 0;
    make_cards(a);
}

// A summary is read when its card first comes into view.
static void read_card(app *a, int index) {
    world_card *c = &a->my_worlds.cards[index];
    const uint8_t *pixels = store_preview(&a->store, a->store.worlds[index].id);
    if (pixels)
        c->picture =
            make_texture(&a->window, pixels, SANDBOX_PREVIEW_WIDTH, SANDBOX_PREVIEW_HEIGHT);
    SDL_strlcpy(c->title, pixels ? sandbox_get_text(a->box, SANDBOX_EXPORT_NAME) : "Damaged world",
                sizeof c->title);
    c->is_read = true;
}

static void open_world(app *a, int index) {
    const stored_world chosen = a->store.worlds[index];
    show_dialog(a, DIALOG_NONE);
    store_resume(&a->store, chosen.id);
    my_worlds_free(&a->my_worlds);
}

static void delete_world(app *a, int index) {
    const stored_world chosen = a->store.worlds[index];
    store_delete(&a->store, chosen.id);
    make_cards(a);
}

static void draw_question(app *a, rect r, int index) {
    fill_round(&a->window, inset(r, 1, 1), 8, TRANSLUCENT);
    rect middle = centered(r, 180, 72);
    draw_text(&a->window, FONT_STRONG, "Delete this world?", cut_top(&middle, 28), ALIGN_CENTER,
              TEXT_COLOR);
    rect row = cut_bottom(&middle, 34);
    if (ui_button(&a->ui, cut_left(&row, 86), NULL, "Keep", BUTTON_RAISED))
        a->my_worlds.deleting = -1;
    if (ui_button(&a->ui, cut_right(&row, 86), NULL, "Delete", BUTTON_PRIMARY))
        delete_world(a, index);
}

static void draw_world(app *a, rect r, int index) {
    my_worlds *list = &a->my_worlds;
    if (index >= list->count) return; // A click on an earlier card has changed the list.
    if (!list->cards[index].is_read) read_card(a, index);
    char when[64] = "Open now";
    struct tm local;
    if (!is_in_play(a, index) && localtime_r(&a->store.worlds[index].time, &local))
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", &local);
    draw_card(a, r, index, (card){list->cards[index].title, when, list->cards[index].picture});
    const rect bin = {r.x + r.w - 36, r.y + r.h - 32, 30, 28};
    if (index == list->deleting) {
        draw_question(a, r, index);
    } else if (ui_button(&a->ui, bin, "clear", NULL, BUTTON_PLAIN)) {
        list->deleting = index;
    } else if (ui_clicked(&a->ui, r)) {
        open_world(a, index);
    }
}

void my_worlds_draw(app *a) {
    draw_card_grid(a, "My worlds", a->my_worlds.count, TEXT_HEIGHT, draw_world);
    if (!a->store.count)
        draw_text(&a->window, FONT_BODY, "Every world that you change is kept here.",
                  a->dialog_scroll.view, ALIGN_CENTER, DIM_TEXT);
}

void my_worlds_key(app *a, SDL_Keycode key) {
    my_worlds *list = &a->my_worlds;
    const int deleting = list->deleting;
    list->deleting = key == SDLK_DELETE ? a->highlighted : -1;
    if (deleting >= 0) {
        if (key == SDLK_RETURN) delete_world(a, deleting);
    } else if (key == SDLK_RETURN && a->highlighted >= 0) {
        open_world(a, a->highlighted);
    } else if (key == SDLK_ESCAPE || key == SDLK_RETURN || key == SDLK_y) {
        show_dialog(a, DIALOG_NONE);
    } else {
        move_card_highlight(a, key, list->count);
    }
}
