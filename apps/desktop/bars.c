// The controls around the stage: actions above it, tools beside it, and settings below.
#include "desktop/app.h"

#include <math.h>

enum { BUTTON = 34, MAX_RADIUS = 64 };

static void add_tooltip(app *a, rect r, sandbox_list list, int index) {
    ui_tooltip(&a->ui, r, sandbox_item(a->box, list, index, SANDBOX_LABEL),
               sandbox_item(a->box, list, index, SANDBOX_KEYS),
               sandbox_item(a->box, list, index, SANDBOX_ABOUT));
}

static button_style style_of(const app *a, sandbox_action action) {
    if (!sandbox_enabled(a->box, SANDBOX_ACTIONS, (int)action)) return BUTTON_DISABLED;
    switch (action) {
    case SANDBOX_DO_PAUSE: return get(a, SANDBOX_PAUSED) ? BUTTON_PRIMARY : BUTTON_RAISED;
    case SANDBOX_DO_THERMAL: return get(a, SANDBOX_THERMAL) ? BUTTON_CHOSEN : BUTTON_PLAIN;
    case SANDBOX_DO_FLOW_VIEW: return get(a, SANDBOX_FLOW_VIEW) ? BUTTON_CHOSEN : BUTTON_PLAIN;
    case SANDBOX_DO_OVERLAY: return get(a, SANDBOX_OVERLAY) ? BUTTON_CHOSEN : BUTTON_PLAIN;
    case SANDBOX_DO_GALLERY:
    case SANDBOX_DO_MY_WORLDS: return BUTTON_RAISED;
    case SANDBOX_DO_RESPAWN:
        return sandbox_get(a->box, SANDBOX_HEALTH) == 0 ? BUTTON_PRIMARY : BUTTON_PLAIN;
    default: return BUTTON_PLAIN;
    }
}

static void action_button(app *a, rect slot, sandbox_action action, const char *label) {
    const bool plays = action == SANDBOX_DO_PAUSE && get(a, SANDBOX_PAUSED);
    const char *icon =
        plays ? "play" : sandbox_item(a->box, SANDBOX_ACTIONS, (int)action, SANDBOX_NAME);
    const rect r = centered(slot, slot.w - 2, BUTTON - 2);
    add_tooltip(a, r, SANDBOX_ACTIONS, (int)action);
    if (ui_button(&a->ui, r, icon, label, style_of(a, action))) do_action(a, action);
}

static void divider(app *a, rect slot) {
    fill(&a->window, centered(slot, 1, 20), EDGE);
}

static void draw_time_controls(app *a, rect *row) {
    action_button(a, cut_left(row, 46), SANDBOX_DO_PAUSE, NULL);
    action_button(a, cut_left(row, BUTTON), SANDBOX_DO_STEP, NULL);
    action_button(a, cut_left(row, BUTTON - 6), SANDBOX_DO_SLOWER, NULL);
    const double speed = sandbox_get(a->box, SANDBOX_SPEED);
    char text[16];
    SDL_snprintf(text, sizeof text, "%s%d×", speed < 1 ? "1/" : "",
                 (int)(speed < 1 ? 1 / speed : speed));
    draw_text(&a->window, FONT_BODY, text, cut_left(row, 34), ALIGN_CENTER,
              speed == 1 ? DIM_TEXT : ACCENT);
    action_button(a, cut_left(row, BUTTON - 6), SANDBOX_DO_FASTER, NULL);
    divider(a, cut_left(row, 13));
    const sandbox_action edits[] = {SANDBOX_DO_UNDO, SANDBOX_DO_REDO, SANDBOX_DO_RESTART,
                                    SANDBOX_DO_CLEAR};
    for (int i = 0; i < 4; i++) action_button(a, cut_left(row, BUTTON), edits[i], NULL);
}

static void draw_top_bar(app *a) {
    window *w = &a->window;
    rect row = a->top_bar;
    fill(w, cut_bottom(&row, 1), EDGE);
    draw_icon(w, "flame", cut_left(&row, a->toolbar.w), 24, ACCENT);
    const bool is_wide = row.w > 1100;
    if (is_wide) draw_text(w, FONT_TITLE, "Ashfall", cut_left(&row, 84), ALIGN_LEFT, TEXT_COLOR);
    action_button(a, cut_left(&row, ui_button_width(&a->ui, "", "Gallery") + 4), SANDBOX_DO_GALLERY,
                  "Gallery");
    const char *worlds = is_wide ? "My worlds" : NULL;
    action_button(a, cut_left(&row, worlds ? ui_button_width(&a->ui, "", worlds) + 4 : BUTTON),
                  SANDBOX_DO_MY_WORLDS, worlds);
    action_button(a, cut_left(&row, BUTTON), SANDBOX_DO_NEW_WORLD, NULL);

    cut_right(&row, 8);
    const int from_right[] = {SANDBOX_DO_HELP,           -1,
                              SANDBOX_DO_EXPORT_REPLAY,  SANDBOX_DO_EXPORT_CLIP,
                              SANDBOX_DO_EXPORT_PICTURE, SANDBOX_DO_SAVE,
                              SANDBOX_DO_OPEN,           -1,
                              SANDBOX_DO_OVERLAY,        SANDBOX_DO_FLOW_VIEW,
                              SANDBOX_DO_THERMAL,        SANDBOX_DO_TIME_OF_DAY};
    for (size_t i = 0; i < SDL_arraysize(from_right); i++) {
        // These two still have their keys.
        if (!is_wide &&
            (from_right[i] == SANDBOX_DO_OVERLAY || from_right[i] == SANDBOX_DO_FLOW_VIEW))
            continue;
        if (from_right[i] < 0) divider(a, cut_right(&row, 13));
        if (from_right[i] >= 0)
            action_button(a, cut_right(&row, BUTTON), (sandbox_action)from_right[i], NULL);
    }
    const float controls = 319, start = a->stage.x + (a->stage.w - controls) / 2;
    const rect title = cut_left(&row, roundf(fmaxf(start - row.x, fminf(row.w - controls, 120))));
    draw_text(w, FONT_BODY, sandbox_get_text(a->box, SANDBOX_TITLE), inset(title, 12, 0),
              ALIGN_LEFT, DIM_TEXT);
    draw_time_controls(a, &row);
}

static void draw_toolbar(app *a) {
    rect column = a->toolbar;
    fill(&a->window, cut_right(&column, 1), EDGE);
    column = inset(column, 7, 7);
    const int count = sandbox_count(a->box, SANDBOX_TOOLS);
    const float step = floorf(fminf(column.h / (float)count, 42));
    for (int i = 0; i < count; i++) {
        const rect r = inset(cut_top(&column, step), 0, 1);
        const bool usable = sandbox_enabled(a->box, SANDBOX_TOOLS, i);
        const button_style l = !usable                     ? BUTTON_DISABLED
                               : i == get(a, SANDBOX_TOOL) ? BUTTON_CHOSEN
                                                           : BUTTON_PLAIN;
        draw_icon(&a->window, sandbox_item(a->box, SANDBOX_TOOLS, i, SANDBOX_NAME), r, 22,
                  ui_button_background(&a->ui, r, l));
        add_tooltip(a, r, SANDBOX_TOOLS, i);
        if (usable && ui_clicked(&a->ui, r)) sandbox_set(a->box, SANDBOX_TOOL, i);
    }
}

static void caption(app *a, rect *row, const char *text) {
    const float width = ceilf(text_width(&a->window, FONT_BODY, text)) + 6;
    draw_text(&a->window, FONT_BODY, text, cut_left(row, width), ALIGN_LEFT, DIM_TEXT);
}

// The slider is quadratic, so that small sizes are easy to pick.
static void draw_brush_size(app *a, rect *row, float track) {
    caption(a, row, "Size");
    float share = sqrtf((float)get(a, SANDBOX_BRUSH_RADIUS) / MAX_RADIUS);
    const rect r = cut_left(row, track);
    ui_tooltip(&a->ui, r, "Brush size", "Wheel", "Or press [ and ].");
    if (ui_slider(&a->ui, r, &share, 0))
        sandbox_set(a->box, SANDBOX_BRUSH_RADIUS, share * share * MAX_RADIUS);
    char text[8];
    SDL_snprintf(text, sizeof text, "%d", 2 * get(a, SANDBOX_BRUSH_RADIUS) + 1);
    draw_text(&a->window, FONT_BODY, text, inset(cut_left(row, 42), 4, 0), ALIGN_LEFT, TEXT_COLOR);
}

static void draw_health(app *a, rect *row) {
    const float health = (float)sandbox_get(a->box, SANDBOX_HEALTH);
    const char *label = row->w < 200 ? NULL : health < 0 ? "Add character" : "Respawn";
    action_button(a, cut_right(row, label ? ui_button_width(&a->ui, "", label) + 4 : BUTTON),
                  SANDBOX_DO_RESPAWN, label);
    if (health < 0 || row->w < 56) return;
    const float width = fminf(row->w - 8, 96);
    rect bar = centered(cut_right(row, width), width - 14, 6);
    char text[32];
    SDL_snprintf(text, sizeof text, "Health: %d%%", (int)ceilf(health * 100));
    ui_tooltip(&a->ui, inset(bar, 0, -12), text, "",
               "A and D walk, W jumps and S dives. So do the arrows.");
    fill_round(&a->window, bar, 3, TRACK);
    fill_round(&a->window, cut_left(&bar, bar.w * health), 3, health > 0.35F ? 0x6EDC78FF : DANGER);
}

static void draw_controls(app *a) {
    rect row = a->controls;
    fill(&a->window, cut_top(&row, 1), EDGE);
    row = inset(row, 14, 4);
    const bool is_wide = row.w > 760;
    const int options = sandbox_count(a->box, SANDBOX_OPTIONS);
    for (int i = 0; i < options; i++) choice_button(a, &row, SANDBOX_OPTIONS, i);
    if (options) {
        draw_health(a, &row);
        return;
    }
    draw_brush_size(a, &row, is_wide ? 130 : 80);
    if (get(a, SANDBOX_SHOWS_FIRE)) return;
    rect r = cut_left(&row, ui_switch_width(&a->ui, "Body"));
    add_tooltip(a, r, SANDBOX_ACTIONS, SANDBOX_DO_AS_BODY);
    value_switch(a, r, "Body", SANDBOX_AS_BODY);
    cut_left(&row, 18);
    r = cut_left(&row, ui_switch_width(&a->ui, "Replace"));
    ui_tooltip(&a->ui, r, "Replace", "", "Powders, liquids and gases are drawn over everything.");
    value_switch(a, r, "Replace", SANDBOX_REPLACE);
    cut_left(&row, is_wide ? 26 : 14);
    caption(a, &row, "Wind");
    wind_slider(a, cut_left(&row, is_wide ? 110 : 64));
    row.w += 8;
    draw_health(a, &row);
}

static void draw_status(app *a) {
    rect row = inset(a->status, 14, 0);
    row.h -= 8;
    const char *readout = sandbox_get_text(a->box, SANDBOX_READOUT);
    draw_text(&a->window, FONT_BODY, readout,
              cut_right(&row, fminf(text_width(&a->window, FONT_BODY, readout) + 16, row.w)),
              ALIGN_RIGHT, TEXT_COLOR);
    if (get(a, SANDBOX_SHOWS_FIRE)) return;
    const char *about = sandbox_item(a->box, SANDBOX_TOOLS, get(a, SANDBOX_TOOL), SANDBOX_ABOUT);
    draw_text(&a->window, FONT_SMALL, about, row, ALIGN_LEFT, FAINT_TEXT);
}

void draw_bars(app *a) {
    draw_top_bar(a);
    draw_toolbar(a);
    draw_controls(a);
    draw_status(a);
}
