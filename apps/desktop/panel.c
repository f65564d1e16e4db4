// The panel on the right: the palette of materials, or a fire's controls.
#include "desktop/app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROW = 28, HEADING = 30, MARGIN = 12, MAX_COLORS = 256, LETTERS_PER_COLOR = 8 };

static int read_colors(const char *text, uint32_t colors[MAX_COLORS]) {
    const int count = SDL_min((int)(strlen(text) + 1) / LETTERS_PER_COLOR, MAX_COLORS);
    for (int i = 0; i < count; i++)
        colors[i] = (uint32_t)strtoul(text + i * LETTERS_PER_COLOR + 1, NULL, 16) << 8 | 0xFF;
    return count;
}

// A few cells of the material, in its own colors.
static void draw_swatch(app *a, rect r, int material) {
    uint32_t colors[MAX_COLORS];
    const int count =
        read_colors(sandbox_item(a->box, SANDBOX_MATERIALS, material, SANDBOX_COLORS), colors);
    if (!count) return;
    fill_round(&a->window, inset(r, -1, -1), 5, 0x454960FF);
    fill_round(&a->window, r, 4, colors[count / 2]);
    static const SDL_Point specks[] = {{1, 0}, {3, 1}, {0, 2}, {2, 2}, {1, 1}, {2, 3}};
    const float side = r.w / 4;
    for (int i = 0; i < 6 && count > 1; i++)
        fill(&a->window,
             (rect){r.x + (float)specks[i].x * side, r.y + (float)specks[i].y * side, side, side},
             colors[i * 3 / 2 % count]);
}

static void bring_into_view(app *a, rect chip) {
    scroller *s = &a->palette;
    const float above = s->view.y + HEADING - chip.y,
                below = chip.y + chip.h + 8 - s->view.y - s->view.h;
    s->offset += above > HEADING ? -above : below > 8 ? below : 0;
    a->ui.needs_redraw = true;
}

static void draw_chip(app *a, rect r, int material, bool is_best_match) {
    const bool chosen = material == get(a, SANDBOX_MATERIAL);
    if (chosen && a->shown_material != material) bring_into_view(a, r);
    if (chosen) a->shown_material = material;
    if (r.y + r.h < a->palette.view.y || r.y > a->palette.view.y + a->palette.view.h) return;
    const uint32_t text_color = ui_button_background(&a->ui, r,
                                                     chosen          ? BUTTON_CHOSEN
                                                     : is_best_match ? BUTTON_RAISED
                                                                     : BUTTON_PLAIN);
    rect inner = inset(r, 2, 0);
    draw_swatch(a, centered(cut_left(&inner, 26), 16, 16), material);
    cut_left(&inner, 2);
    draw_text(&a->window, FONT_BODY,
              sandbox_item(a->box, SANDBOX_MATERIALS, material, SANDBOX_LABEL), inner, ALIGN_LEFT,
              text_color);
    if (ui_clicked(&a->ui, r)) sandbox_set(a->box, SANDBOX_MATERIAL, material);
}

// Returns the material to describe.
static int draw_palette(app *a, rect view) {
    const int count = sandbox_count(a->box, SANDBOX_MATCHES);
    const bool picks_first =
        a->focus == FOCUS_SEARCH && count && *sandbox_get_text(a->box, SANDBOX_SEARCH);
    int described = picks_first ? sandbox_match(a->box, 0) : get(a, SANDBOX_MATERIAL);
    rect rest = inset(view, MARGIN - 2, 0);
    rest.y = ui_begin_scroll(&a->ui, &a->palette, view);
    const char *group = "";
    rect row = {0};
    for (int i = 0; i < count; i++) {
        const char *own = sandbox_item(a->box, SANDBOX_MATCHES, i, SANDBOX_GROUP);
        const bool starts_group = SDL_strcasecmp(own, group) != 0;
        group = own;
        if (starts_group) draw_heading(a, inset(cut_top(&rest, HEADING), 6, 0), group);
        if (starts_group || row.w < 1) row = cut_top(&rest, ROW);
        const rect chip = inset(cut_left(&row, rest.w / 2), 1, 1);
        draw_chip(a, chip, sandbox_match(a->box, i), picks_first && !i);
        if (ui_hovers(&a->ui, chip)) described = sandbox_match(a->box, i);
    }
    if (!count)
        draw_text(&a->window, FONT_BODY, "No material matches.", cut_top(&rest, 60), ALIGN_CENTER,
                  DIM_TEXT);
    ui_end_scroll(&a->ui, &a->palette, rest.y + 8);
    return described;
}

static void describe(app *a, rect r, int material) {
    window *w = &a->window;
    fill(w, cut_top(&r, 1), EDGE);
    r = inset(r, MARGIN + 3, 8);
    rect row = cut_top(&r, 28);
    draw_swatch(a, centered(cut_left(&row, 20), 20, 20), material);
    cut_left(&row, 10);
    draw_text(w, FONT_STRONG, sandbox_item(a->box, SANDBOX_MATERIALS, material, SANDBOX_LABEL), row,
              ALIGN_LEFT, TEXT_COLOR);
    cut_top(&r, 2);
    const char *about = sandbox_item(a->box, SANDBOX_MATERIALS, material, SANDBOX_ABOUT);
    cut_top(&r, draw_paragraph(w, FONT_BODY, about, r, SOFT_TEXT) + 3);
    draw_paragraph(w, FONT_SMALL,
                   sandbox_item(a->box, SANDBOX_MATERIALS, material, SANDBOX_DETAILS), r,
                   FAINT_TEXT);
}

static void draw_materials(app *a, rect r) {
    const char *search = sandbox_get_text(a->box, SANDBOX_SEARCH);
    const rect field = inset(cut_top(&r, 48), MARGIN, 0);
    rect box = {field.x, field.y + MARGIN, field.w, 32}, end = inset(box, 6, 0);
    const rect cross = centered((rect){box.x + box.w - 32, box.y, 32, 32}, 24, 24);
    if (*search && ui_clicked(&a->ui, cross)) sandbox_set_text(a->box, SANDBOX_SEARCH, "");
    if (ui_field(&a->ui, box, "search", search, "Search materials", a->focus == FOCUS_SEARCH))
        a->focus = FOCUS_SEARCH;
    if (*search) draw_icon(&a->window, "close", cross, 14, DIM_TEXT);
    if (!*search && !a->focus) ui_keys(&a->ui, &end, "/");
    const rect details = cut_bottom(&r, r.h > 640 ? 176 : 124);
    describe(a, details, draw_palette(a, r));
}

// Draws a palette as a gradient, as the fire uses it.
static void draw_ramp(app *a, rect r, int palette) {
    uint32_t colors[MAX_COLORS];
    const int count =
        read_colors(sandbox_item(a->box, SANDBOX_PALETTES, palette, SANDBOX_COLORS), colors);
    const float step = r.w / (float)SDL_max(count - 1, 1);
    for (int i = 1; i < count; i++)
        fill_shaded(&a->window, cut_left(&r, step), colors[i - 1], colors[i]);
}

static void draw_fire_palettes(app *a, rect view) {
    rect rest = inset(view, MARGIN - 2, 0);
    rest.y = ui_begin_scroll(&a->ui, &a->palette, view);
    for (int i = 0; i < sandbox_count(a->box, SANDBOX_PALETTES); i++) {
        const rect r = inset(cut_top(&rest, ROW), 0, 1);
        const uint32_t text_color = ui_button_background(
            &a->ui, r, i == get(a, SANDBOX_FIRE_PALETTE) ? BUTTON_CHOSEN : BUTTON_PLAIN);
        rect row = inset(r, 8, 0);
        draw_ramp(a, centered(cut_right(&row, 120), 120, 12), i);
        draw_text(&a->window, FONT_BODY, sandbox_item(a->box, SANDBOX_PALETTES, i, SANDBOX_LABEL),
                  row, ALIGN_LEFT, text_color);
        if (ui_clicked(&a->ui, r)) sandbox_set(a->box, SANDBOX_FIRE_PALETTE, i);
    }
    ui_end_scroll(&a->ui, &a->palette, rest.y + 8);
}

static rect labeled_row(app *a, rect *column, const char *label) {
    rect row = cut_top(column, 32);
    draw_text(&a->window, FONT_BODY, label, cut_left(&row, 60), ALIGN_LEFT, DIM_TEXT);
    return row;
}

static void draw_fire_controls(app *a, rect r) {
    const rect back = inset(cut_bottom(&r, 56), MARGIN, MARGIN);
    rect column = inset(r, MARGIN + 3, MARGIN);
    if (ui_field(&a->ui, inset(cut_top(&column, 32), -3, 0), NULL,
                 sandbox_get_text(a->box, SANDBOX_FIRE_TEXT), "Type words to burn",
                 a->focus == FOCUS_FIRE_TEXT))
        a->focus = FOCUS_FIRE_TEXT;
    cut_top(&column, 8);
    value_switch(a, cut_top(&column, 32), "Fuel", SANDBOX_FIRE_SOURCE);
    value_switch(a, cut_top(&column, 32), "Original rule", SANDBOX_FIRE_CLASSIC);
    if (!get(a, SANDBOX_FIRE_CLASSIC)) {
        float height = (float)sandbox_get(a->box, SANDBOX_FLAME_HEIGHT);
        if (ui_slider(&a->ui, labeled_row(a, &column, "Height"), &height, 0))
            sandbox_set(a->box, SANDBOX_FLAME_HEIGHT, height);
        wind_slider(a, labeled_row(a, &column, "Wind"));
    }
    draw_heading(a, cut_top(&column, HEADING), "colors");
    cut_top(&r, column.y - r.y);
    draw_fire_palettes(a, r);
    if (ui_button(&a->ui, back, NULL, "Back to the sand", BUTTON_RAISED))
        sandbox_open_scene(a->box, -1);
}

void draw_panel(app *a) {
    rect r = a->panel;
    fill(&a->window, cut_left(&r, 1), EDGE);
    (get(a, SANDBOX_SHOWS_FIRE) ? draw_fire_controls : draw_materials)(a, r);
}
