// The stage is the part of the window that shows the world: its picture, marks and messages.
#include "desktop/app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 12 };

static void draw_marks(app *a) {
    const double *m = sandbox_marks(a->box);
    for (int i = 0; i < get(a, SANDBOX_MARK_COUNT); i++, m += SANDBOX_MARK_SIZE) {
        const SDL_FPoint from = {a->stage.x + (float)m[1], a->stage.y + (float)m[2]};
        const SDL_FPoint to = {a->stage.x + (float)m[3], a->stage.y + (float)m[4]};
        const uint32_t color = (uint32_t)m[5];
        const float radius = (to.x - from.x) / 2;
        switch ((sandbox_mark_kind)m[0]) {
        case SANDBOX_MARK_LINE: draw_line(&a->window, from, to, color); break;
        case SANDBOX_MARK_BOX:
            fill(&a->window, (rect){from.x, from.y, to.x - from.x, to.y - from.y}, color);
            break;
        default:
            draw_ring(&a->window, (SDL_FPoint){from.x + radius, from.y + radius}, radius, color);
            break;
        }
    }
}

// Draws a message at the top or bottom of `room`, and shrinks `room` by its height.
static void draw_toast(app *a, rect *room, const char *text, bool on_top, uint32_t text_color) {
    if (!*text) return;
    window *w = &a->window;
    const float width = ceilf(fminf(text_width(w, FONT_BODY, text), fminf(room->w - 28, 720)));
    const float height = draw_paragraph(w, FONT_BODY, text, (rect){0, 0, width, 160}, 0);
    const rect r =
        centered((on_top ? cut_top : cut_bottom)(room, height + 20), width + 28, height + 14);
    fill_round(w, r, 16, TRANSLUCENT);
    draw_paragraph(w, FONT_BODY, text, (rect){r.x + 14, r.y + 7, width, height + 1}, text_color);
}

static void draw_stats(app *a) {
    char text[512];
    SDL_strlcpy(text, sandbox_get_text(a->box, SANDBOX_STATS), sizeof text);
    if (!*text) return;
    rect r = {a->stage.x + GAP, a->stage.y + GAP, 190, 34};
    for (const char *c = text; (c = strchr(c, '\n')); c++) r.h += 18;
    fill_round(&a->window, r, 8, TRANSLUCENT);
    r = inset(r, 10, 8);
    char *rest;
    for (char *name = strtok_r(text, "\t", &rest); name; name = strtok_r(NULL, "\t", &rest)) {
        const rect row = cut_top(&r, 18);
        draw_text(&a->window, FONT_SMALL, name, row, ALIGN_LEFT, DIM_TEXT);
        draw_text(&a->window, FONT_SMALL, strtok_r(NULL, "\n", &rest), row, ALIGN_RIGHT,
                  TEXT_COLOR);
    }
}

static void draw_legend(app *a) {
    const int count = sandbox_count(a->box, SANDBOX_LEGEND);
    if (!count) return;
    rect r = {a->stage.x + a->stage.w - GAP - 96, a->stage.y + GAP, 96, 16 + 18 * (float)count};
    fill_round(&a->window, r, 8, TRANSLUCENT);
    r = inset(r, 10, 8);
    for (int i = 0; i < count; i++) {
        rect row = cut_bottom(&r, 18);
        const char *color = sandbox_item(a->box, SANDBOX_LEGEND, i, SANDBOX_COLORS);
        fill(&a->window, cut_left(&row, 14), (uint32_t)strtoul(color + 1, NULL, 16) << 8 | 0xFF);
        draw_text(&a->window, FONT_SMALL, sandbox_item(a->box, SANDBOX_LEGEND, i, SANDBOX_LABEL),
                  inset(row, 6, 0), ALIGN_LEFT, TEXT_COLOR);
    }
}

static float get_real(const app *a, sandbox_value value) {
    return (float)sandbox_get(a->box, value);
}

void draw_stage(app *a) {
    window *w = &a->window;
    const rect place = {a->stage.x + get_real(a, SANDBOX_PLACE_X),
                        a->stage.y + get_real(a, SANDBOX_PLACE_Y), get_real(a, SANDBOX_PLACE_WIDTH),
                        get_real(a, SANDBOX_PLACE_HEIGHT)};
    clip(w, &a->stage);
    if (place.w < a->stage.w || place.h < a->stage.h) {
        fill(w, a->stage, BACKDROP);
        fill(w, inset(place, -1, -1), EDGE);
    }
    window_draw_picture(w, place);
    draw_marks(a);
    rect room = inset(a->stage, GAP, GAP);
    if (get(a, SANDBOX_PAUSED)) draw_toast(a, &room, "Paused", true, ACCENT);
    draw_toast(a, &room, sandbox_get_text(a->box, SANDBOX_HINT), false, TEXT_COLOR);
    draw_toast(a, &room, sandbox_get_text(a->box, SANDBOX_MESSAGE), false,
               get(a, SANDBOX_MESSAGE_IS_ERROR) ? DANGER : TEXT_COLOR);
    draw_stats(a);
    draw_legend(a);
    clip(w, NULL);
}
