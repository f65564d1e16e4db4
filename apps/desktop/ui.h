// Widgets in immediate mode: one call draws a control and says what the player did to it. A control
// is known by its place, which is where the button went down.
#pragma once

#include "desktop/window.h"

static const uint32_t BACKDROP = 0x07080CFF, PANEL = 0x12131AFF, RAISED = 0x1D1F29FF;
static const uint32_t HOVER = 0x292C3AFF, EDGE = 0x272A36FF, TRANSLUCENT = 0x0C0D13E0;
static const uint32_t TEXT_COLOR = 0xECEAF0FF, DIM_TEXT = 0xA0A2B3FF, FADED = 0x565969FF;
static const uint32_t SOFT_TEXT = 0xD0D0DCFF, FAINT_TEXT = 0x83869AFF;
static const uint32_t TRACK = 0x3A3D4DFF, OUTLINE = 0x343848FF;
static const uint32_t ACCENT = 0xFF9A3CFF, ACCENT_BACKGROUND = 0x3A2A20FF, DANGER = 0xFF7A6BFF;

typedef struct tooltip {
    rect beside;
    char title[96], keys[24], about[256];
} tooltip;

typedef struct ui {
    window *window;
    SDL_FPoint mouse, pressed_at;
    bool down, released; // The left button. `released` lasts for one frame.
    float wheel;         // Notches downwards, for one frame.
    rect input_clip;     // Controls outside this rectangle ignore the mouse.
    bool needs_redraw;   // Something was changed, and what is drawn may be out of date.
    bool wants_hand_cursor;
    tooltip tooltip;
} ui;

typedef enum button_style {
    BUTTON_PLAIN,
    BUTTON_RAISED,
    BUTTON_CHOSEN,
    BUTTON_PRIMARY,
    BUTTON_DISABLED
} button_style;

bool ui_hovers(const ui *u, rect r);
bool ui_clicked(ui *u, rect r);

// Only the background of a button. Returns the color for what goes on it.
uint32_t ui_button_background(ui *u, rect r, button_style l);

// Either the icon or the label may be NULL.
bool ui_button(ui *u, rect r, const char *icon, const char *label, button_style l);
float ui_button_width(ui *u, const char *icon, const char *label);

bool ui_switch(ui *u, rect r, const char *label, bool on);
float ui_switch_width(ui *u, const char *label);

// The value is from 0 to 1, and the track is lit from `origin` to it.
bool ui_slider(ui *u, rect r, float *value, float origin);

// Draws a text field, and returns whether it was clicked. events.c does the editing.
bool ui_field(ui *u, rect r, const char *icon, const char *text, const char *placeholder,
              bool focused);

// A scrolling view. ui_begin_scroll clips drawing and input to it until ui_end_scroll, and returns
// the y of the content's top.
typedef struct scroller {
    float offset, height;
    rect view, outer_input_clip;
} scroller;
float ui_begin_scroll(ui *u, scroller *s, rect view);
void ui_end_scroll(ui *u, scroller *s, float bottom);

void ui_card(ui *u, rect r, float radius, uint32_t color);

// Draws a shortcut as a key cap at the right of a rectangle, and shrinks the rectangle.
void ui_keys(ui *u, rect *r, const char *keys);

// Shows a tooltip for a control, if the pointer is over it.
void ui_tooltip(ui *u, rect r, const char *title, const char *keys, const char *about);

// Draws the tooltip, and clears this frame's input.
void ui_finish(ui *u);
