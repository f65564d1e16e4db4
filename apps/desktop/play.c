// The sandbox's window: its layout and its loop.
#include "desktop/app.h"
#include "desktop/desktop.h"
#include "media/fail.h"

#include <math.h>
#include <stdlib.h>

// The stage starts at two points for each cell of the showcase, or three on a large screen.
enum { AROUND_X = 328, AROUND_Y = 124, CELLS_X = 480, CELLS_Y = 270 };
enum { MIN_WIDTH = 860, MIN_HEIGHT = 540 };
enum { SHORTEST_FRAME_MS = 4 };

static void lay_out(app *a) {
    rect rest = {0, 0, a->window.width, a->window.height};
    a->top_bar = cut_top(&rest, 50);
    a->panel = cut_right(&rest, 272);
    a->toolbar = cut_left(&rest, 56);
    a->status = cut_bottom(&rest, 30);
    a->controls = cut_bottom(&rest, 44);
    a->stage = rest;
    sandbox_resize(a->box, rest.w, rest.h, a->window.ratio);
}

static void show_title(app *a) {
    char title[160];
    SDL_snprintf(title, sizeof title, "%s%s - Ashfall", sandbox_get_text(a->box, SANDBOX_TITLE),
                 get(a, SANDBOX_PAUSED) ? " (paused)" : "");
    if (SDL_strcmp(title, SDL_GetWindowTitle(a->window.handle)) != 0)
        SDL_SetWindowTitle(a->window.handle, title);
}

static void draw(app *a) {
    ui *u = &a->ui;
    const rect whole = {0, 0, a->window.width, a->window.height};
    const bool on_stage = a->stage_buttons || (!a->dialog && contains(a->stage, u->mouse));
    u->input_clip = a->dialog || a->stage_buttons ? (rect){0} : whole;
    u->needs_redraw = u->wants_hand_cursor = false;
    clear(&a->window, PANEL);
    draw_stage(a);
    draw_bars(a);
    draw_panel(a);
    u->input_clip = whole;
    draw_dialog(a);
    ui_finish(u);
    SDL_Cursor *cursor = a->cursors[u->wants_hand_cursor ? 1 : on_stage ? 2 : 0];
    if (cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
    SDL_RenderPresent(a->window.renderer);
    show_title(a);
    a->dirty = u->needs_redraw;
}

static void upload_picture(app *a) {
    const SDL_Rect changed = {get(a, SANDBOX_CHANGED_X), get(a, SANDBOX_CHANGED_Y),
                              get(a, SANDBOX_CHANGED_WIDTH), get(a, SANDBOX_CHANGED_HEIGHT)};
    window_set_picture(&a->window, sandbox_picture(a->box), get(a, SANDBOX_PICTURE_WIDTH),
                       get(a, SANDBOX_PICTURE_HEIGHT), &changed);
}

static void run_frame(app *a, double now) {
    if (window_measure(&a->window)) lay_out(a);
    store_poll(&a->store);
    const int news = sandbox_frame(a->box, now);
    if (news & SANDBOX_NEW_PICTURE) upload_picture(a);
    if (news & SANDBOX_AUTOSAVE_DUE) store_write(&a->store);
    if (!window_is_visible(&a->window)) {
        a->dirty = false;
    } else if (news & ~SANDBOX_AUTOSAVE_DUE || a->dirty) {
        draw(a);
    }
}

// Sleeps until there is input or the next frame is due, and takes the input.
static void wait_for_work(app *a, double last_frame) {
    const double passed = clock_ms() - last_frame;
    if (passed < SHORTEST_FRAME_MS) SDL_Delay((Uint32)(SHORTEST_FRAME_MS - passed));
    const double wait = a->dirty ? 0 : sandbox_wait(a->box);
    const int timeout = wait < 0 ? -1 : (int)ceil(fmax(last_frame + wait - clock_ms(), 0));
    SDL_Event event;
    if (!SDL_WaitEventTimeout(&event, timeout)) return;
    while (handle_event(a, &event) && SDL_PollEvent(&event)) continue;
}

static void run(app *a) {
    const float units = 1 / a->window.mouse_scale;
    SDL_SetWindowMinimumSize(a->window.handle, (int)(MIN_WIDTH * units), (int)(MIN_HEIGHT * units));
    const SDL_SystemCursor shapes[] = {SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_HAND,
                                       SDL_SYSTEM_CURSOR_CROSSHAIR};
    for (int i = 0; i < 3; i++) a->cursors[i] = SDL_CreateSystemCursor(shapes[i]);
    while (!a->done) {
        const double now = clock_ms();
        run_frame(a, now);
        wait_for_work(a, now);
    }
    sandbox_set_visible(a->box, false);
    sandbox_frame(a->box, clock_ms());
    store_write(&a->store);
}

static bool start(app *a, ash_world *world, const char *name, int threads, ash_error *error) {
    const SDL_Point usual = {AROUND_X + 2 * CELLS_X, AROUND_Y + 2 * CELLS_Y};
    const SDL_Point large = {AROUND_X + 3 * CELLS_X, AROUND_Y + 3 * CELLS_Y};
    const bool opened = window_open(&a->window, "Ashfall", usual, large, error);
    a->box = opened ? sandbox_create(threads) : NULL;
    if (!a->box) {
        ash_world_destroy(world);
        return opened && fail_for_memory(error);
    }
    a->ui = (ui){.window = &a->window, .mouse = {-1, -1}};
    lay_out(a);
    store_open(&a->store, a->box);
    store_list(&a->store);
    if (!world && a->store.count) {
        const stored_world newest = a->store.worlds[0];
        store_resume(&a->store, newest.id);
    }
    return !world || sandbox_start_on(a->box, world, name) ||
           fail(error, ASH_ERROR_MEMORY, "%s", sandbox_get_text(a->box, SANDBOX_MESSAGE));
}

static bool play(ash_world *world, const char *name, int threads, ash_error *error) {
    app *a = calloc(1, sizeof *a);
    if (!a) {
        ash_world_destroy(world);
        return fail_for_memory(error);
    }
    bool ok = start(a, world, name, threads, error);
    if (ok) run(a);
    ash_error failure;
    if (!store_close(&a->store, &failure))
        ok = fail(error, ASH_ERROR_FILE, "the autosave failed: %s", failure.message);
    my_worlds_free(&a->my_worlds);
    chooser_free(&a->chooser);
    sandbox_destroy(a->box);
    window_close(&a->window);
    free(a);
    return ok;
}

const desktop ashfall_desktop = {play, show_in_window};
