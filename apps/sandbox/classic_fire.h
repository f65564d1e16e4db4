// A classic fire that is shown in place of the world, and its controls.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"
#include "sandbox/text.h"

#include <ashfall/ashfall.h>

typedef struct classic_fire {
    ash_fire *fire; // NULL while the world is shown.
    ash_fire_def def;
    bool source_on;    // The source is on.
    int palette_index; // The index after the built-in palettes means `loaded`.
    ash_palette loaded;
    char loaded_name[TITLE_SIZE];
    char text[ASH_MAX_FIRE_TEXT];
    uint8_t *mask; // What burns when there is no text, or NULL for the bottom edge.
    int mask_width, mask_height;
    uint8_t *fuel;        // What the player has drawn, or NULL.
    uint8_t *fuel_before; // The same when the stroke began, for if it is cancelled.
    bool fuel_changed;
    point stage;     // The stage's size in the last frame.
    double refit_at; // When to recreate the fire for that size; INFINITY for never.
} classic_fire;

static inline area classic_fire_area(const classic_fire *b) {
    return (area){0, 0, b->def.width, b->def.height};
}

// Creates or recreates the fire, for the stage's size and the present settings.
bool classic_fire_start(sandbox *box);
void classic_fire_fit_stage(sandbox *box); // Call it on each frame.

// Shows the world again, as it was left.
void classic_fire_close(sandbox *box);

void classic_fire_set(sandbox *box, sandbox_value value, double number);
void classic_fire_set_text(sandbox *box, const char *text);
void classic_fire_keep_fuel(sandbox *box);    // Call it when a stroke begins.
void classic_fire_restore_fuel(sandbox *box); // Takes back what has been drawn since.
void classic_fire_tick(sandbox *box);
bool classic_fire_open_palette(sandbox *box, const char *name, const char *text, size_t size);
int classic_fire_palette_count(const classic_fire *b);
const char *classic_fire_palette(const classic_fire *b, int index,
                                 ash_palette *palette); // Returns its name.
