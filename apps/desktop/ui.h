// Widgets in immediate mode: one call draws a control and says what the player did to it. A control
// is known by its place, which is where the button went down.
#pragma once

#include "desktop/window.h"

static const uint32_t VOID_COLOR = 0x07080CFF, PANEL = 0x12131AFF, RAISED = 0x1D1F29FF;
static const uint32_t HOVER = 0x292C3AFF, EDGE = 0x272A36FF, GLASS = 0x0C0D13E0;
static const uint32_t INK = 0xECEAF0FF, DIM = 0xA0A2B3FF, FADED = 0x565969FF;
static const uint32_t SOFT_INK = 0xD0D0DCFF, QUIET = 0x83869AFF;
static const uint32_t TRACK = 0x3A3D4DFF, OUTLINE = 0x343848FF;
static const uint32_t EMBER = 0xFF9A3CFF, EMBER_WASH = 0x3A2A20FF, DANGER = 0xFF7A6BFF;

typedef struct tip {
    rect beside;
    char title[96], keys[24], about[256];
} tip;

typedef struct ui {
    window *window;
    SDL_FPoint mouse, pressed_at;
    bool down, released; // The second lasts for one frame.
    float wheel;         // Notches downwards, for one frame.
    rect live;           // Controls outside it do not answer.
    bool acted;          // Something was changed, and what is drawn may be out of date.
    bool pointing;
    tip tip;
} ui;

typedef enum look { LOOK_PLAIN, LOOK_RAISED, LOOK_CHOSEN, LOOK_PRIMARY, LOOK_DISABLED } look;

bool ui_hovers(const ui *u, rect r);
bool ui_clicked(ui *u, rect r);

// Only the background of a button. Returns the color for what goes on it.
uint32_t ui_plate(ui *u, rect r, look l);

// Either the icon or the label may be NULL.
bool ui_button(ui *u, rect r, const char *icon, const char *label, look l);
float ui_button_width(ui *u, const char *icon, const char *label);

bool ui_switch(ui *u, rect r, const char *label, bool on);
float ui_switch_width(ui *u, const char *label);

// The value is from 0 to 1, and the track is lit from `origin` to it.
bool ui_slider(ui *u, rect r, float *value, float origin);

// Returns whether it was clicked. Typing is for whoever has the events.
bool ui_field(ui *u, rect r, const char *icon, const char *text, const char *placeholder,
              bool focused);

// Limits drawing and controls to a view of something taller, until ui_end_scroll. Returns where
// the top of that is.
typedef struct scroller {
    float offset, height;
    rect view, outer_live;
} scroller;
float ui_begin_scroll(ui *u, scroller *s, rect view);
void ui_end_scroll(ui *u, scroller *s, float bottom);

void ui_card(ui *u, rect r, float radius, uint32_t color);

// A key's name in a little box at the right of a rectangle, which it takes off.
void ui_keys(ui *u, rect *r, const char *keys);

// Explains a control, if the pointer is over it.
void ui_tip(ui *u, rect r, const char *title, const char *keys, const char *about);

// Draws the tip, and forgets this frame's input.
void ui_finish(ui *u);
