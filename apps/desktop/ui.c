#include "desktop/ui.h"

#include <math.h>

enum { MAX_FIELD_BYTES = 160 }; // No more of a text field's end is measured or shown.

static const float RADIUS = 7, ICON = 20, PADDING = 11, SCROLL_PER_NOTCH = 64;

bool ui_hovers(const ui *u, rect r) {
    return contains(r, u->mouse) && contains(u->input_clip, u->mouse) &&
           (!u->down || contains(r, u->pressed_at));
}

bool ui_clicked(ui *u, rect r) {
    if (!ui_hovers(u, r)) return false;
    u->wants_hand_cursor = true;
    if (!u->released || !contains(r, u->pressed_at)) return false;
    u->released = false;
    u->needs_redraw = true;
    return true;
}

static bool is_dragged(ui *u, rect r) {
    u->wants_hand_cursor |= ui_hovers(u, r);
    return u->down && contains(r, u->pressed_at) && contains(u->input_clip, u->pressed_at);
}

uint32_t ui_button_background(ui *u, rect r, button_style l) {
    const bool hovered = ui_hovers(u, r);
    switch (l) {
    case BUTTON_DISABLED: return FADED;
    case BUTTON_CHOSEN: fill_round(u->window, r, RADIUS, ACCENT_BACKGROUND); return ACCENT;
    case BUTTON_PRIMARY:
        fill_round(u->window, r, RADIUS, hovered ? 0xFFB066FF : ACCENT);
        return PANEL;
    case BUTTON_RAISED:
        fill_round(u->window, r, RADIUS, hovered ? HOVER : RAISED);
        return TEXT_COLOR;
    default:
        if (hovered) fill_round(u->window, r, RADIUS, HOVER);
        return hovered ? TEXT_COLOR : 0xC6C6D2FF;
    }
}

float ui_button_width(ui *u, const char *icon, const char *label) {
    return ceilf(text_width(u->window, FONT_BODY, label)) + 2 * PADDING + (icon ? ICON + 3 : 0);
}

bool ui_button(ui *u, rect r, const char *icon, const char *label, button_style l) {
    const uint32_t color = ui_button_background(u, r, l);
    rect inner = label && icon ? inset(r, PADDING - 2, 0) : r;
    if (icon)
        draw_icon(u->window, icon, label ? cut_left(&inner, ICON) : r, label ? ICON - 2 : ICON,
                  color);
    if (icon && label) cut_left(&inner, 5);
    if (label)
        draw_text(u->window, FONT_BODY, label, inner, icon ? ALIGN_LEFT : ALIGN_CENTER, color);
    return l != BUTTON_DISABLED && ui_clicked(u, r);
}

float ui_switch_width(ui *u, const char *label) {
    return ceilf(text_width(u->window, FONT_BODY, label)) + 36;
}

bool ui_switch(ui *u, rect r, const char *label, bool on) {
    rect rest = r;
    const rect track = centered(cut_left(&rest, 28), 28, 16);
    cut_left(&rest, 8);
    fill_round(u->window, track, 8, on ? ACCENT : TRACK);
    fill_round(u->window, (rect){track.x + (on ? 14.0F : 2.0F), track.y + 2, 12, 12}, 6,
               on ? PANEL : DIM_TEXT);
    draw_text(u->window, FONT_BODY, label, rest, ALIGN_LEFT,
              on || ui_hovers(u, r) ? TEXT_COLOR : DIM_TEXT);
    return ui_clicked(u, r);
}

bool ui_slider(ui *u, rect r, float *value, float origin) {
    const rect track = centered(r, r.w - 14, 4);
    const float before = *value;
    const bool dragged = is_dragged(u, r);
    if (dragged) *value = fminf(fmaxf((u->mouse.x - track.x) / track.w, 0), 1);
    fill_round(u->window, track, 2, TRACK);
    fill_round(u->window,
               (rect){track.x + track.w * fminf(origin, *value), track.y,
                      track.w * fabsf(*value - origin), 4},
               2, ACCENT);
    const rect knob = {roundf(track.x + track.w * *value) - 7, track.y - 5, 14, 14};
    fill_round(u->window, knob, 7, dragged || ui_hovers(u, r) ? 0xFFFFFFFF : 0xD8D6E0FF);
    return *value != before;
}

void ui_card(ui *u, rect r, float radius, uint32_t color) {
    fill_round(u->window, r, radius, OUTLINE);
    fill_round(u->window, inset(r, 1, 1), radius - 1, color);
}

bool ui_field(ui *u, rect r, const char *icon, const char *text, const char *placeholder,
              bool focused) {
    window *w = u->window;
    fill_round(w, r, RADIUS, focused ? ACCENT : EDGE);
    fill_round(w, inset(r, 1, 1), RADIUS - 1, focused ? BACKDROP : RAISED);
    rect inner = inset(r, 9, 0);
    if (icon) draw_icon(w, icon, cut_left(&inner, 16), 16, DIM_TEXT);
    if (icon) cut_left(&inner, 7);
    // A text that is too long shows its end, where the cursor is.
    text += SDL_strlen(text) - SDL_min(SDL_strlen(text), MAX_FIELD_BYTES);
    while (*text && text_width(w, FONT_BODY, text) > inner.w - 2) text = next_letter(text);
    draw_text(w, FONT_BODY, *text ? text : placeholder, inner, ALIGN_LEFT,
              *text ? TEXT_COLOR : 0x7C7F92FF);
    if (focused)
        fill(w, (rect){inner.x + text_width(w, FONT_BODY, text), r.y + r.h / 2 - 8, 1, 16}, ACCENT);
    return ui_clicked(u, r);
}

static rect scroll_track(const scroller *s) {
    return (rect){s->view.x + s->view.w - 10, s->view.y, 10, s->view.h};
}

float ui_begin_scroll(ui *u, scroller *s, rect view) {
    s->view = view;
    s->outer_input_clip = u->input_clip;
    if (ui_hovers(u, view)) s->offset += u->wheel * SCROLL_PER_NOTCH;
    if (s->height > view.h && is_dragged(u, scroll_track(s)))
        s->offset = (u->mouse.y - view.y) / view.h * s->height - view.h / 2;
    s->offset = roundf(fmaxf(fminf(s->offset, s->height - view.h), 0));
    if (u->input_clip.w > 0)
        u->input_clip = contains(u->input_clip, (SDL_FPoint){view.x, view.y}) ? view : (rect){0};
    clip(u->window, &view);
    return view.y - s->offset;
}

void ui_end_scroll(ui *u, scroller *s, float bottom) {
    const float height = bottom - (s->view.y - s->offset);
    u->needs_redraw |= fabsf(height - s->height) > 1;
    s->height = height;
    u->input_clip = s->outer_input_clip;
    clip(u->window, NULL);
    if (height <= s->view.h) return;
    const rect track = scroll_track(s);
    const rect thumb = {track.x + 3, track.y + track.h * s->offset / height, 4,
                        track.h * track.h / height};
    fill_round(u->window, thumb, 2, ui_hovers(u, track) ? DIM_TEXT : TRACK);
}

void ui_keys(ui *u, rect *r, const char *keys) {
    if (!*keys) return;
    const float width = fmaxf(ceilf(text_width(u->window, FONT_SMALL, keys)) + 12, 20);
    const rect cap = centered(cut_right(r, width), width, 20);
    fill_round(u->window, cap, 5, OUTLINE);
    draw_text(u->window, FONT_SMALL, keys, cap, ALIGN_CENTER, SOFT_TEXT);
}

void ui_tooltip(ui *u, rect r, const char *title, const char *keys, const char *about) {
    if (!ui_hovers(u, r) || u->down) return;
    u->tooltip.beside = r;
    SDL_utf8strlcpy(u->tooltip.title, title, sizeof u->tooltip.title);
    SDL_utf8strlcpy(u->tooltip.keys, keys, sizeof u->tooltip.keys);
    SDL_utf8strlcpy(u->tooltip.about, about, sizeof u->tooltip.about);
}

// A tooltip goes to the right of the toolbar, and otherwise towards the middle of the window.
static void draw_tooltip(ui *u) {
    window *w = u->window;
    const tooltip *t = &u->tooltip;
    const float heading =
        text_width(w, FONT_STRONG, t->title) + text_width(w, FONT_SMALL, t->keys) + 28;
    const float width = ceilf(fmaxf(heading, fminf(text_width(w, FONT_SMALL, t->about), 240)));
    const float lines = draw_paragraph(w, FONT_SMALL, t->about, (rect){0, 0, width, 200}, 0);
    rect r = {0, 0, width + 24, lines + 42};
    const rect by = t->beside;
    const bool on_toolbar = by.x < 16;
    r.x = on_toolbar ? by.x + by.w + 12 : fminf(by.x + (by.w - r.w) / 2, w->width - r.w - 8);
    r.y = on_toolbar             ? fminf(by.y, w->height - r.h - 8)
          : by.y < w->height / 2 ? by.y + by.h + 12
                                 : by.y - r.h - 10;
    ui_card(u, r, 9, RAISED);
    r = inset(r, 12, 9);
    rect row = cut_top(&r, 22);
    ui_keys(u, &row, t->keys);
    draw_text(w, FONT_STRONG, t->title, row, ALIGN_LEFT, TEXT_COLOR);
    draw_paragraph(w, FONT_SMALL, t->about, (rect){r.x, r.y + 2, width, 200}, DIM_TEXT);
}

void ui_finish(ui *u) {
    if (u->tooltip.title[0]) draw_tooltip(u);
    u->tooltip.title[0] = '\0';
    u->released = false;
    u->wheel = 0;
}
