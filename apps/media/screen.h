// Turns pictures into the bytes that draw them on a terminal, two pixels to a character.
//
// A terminal is limited by bytes, and a change of color costs six times as many as a half block.
// So the screen remembers what is shown and which colors are set, skips cells that are right, and
// takes whichever of " ", "▀" and "▄" needs the fewest changes. A frame that would still be over
// budget lets near colors pass for each other, as few as it must. What stands still becomes exact.
#pragma once

#include "media/source.h"

/// A color is 0xRRGGBB, and with 256 colors it has the terminal's number for it above that.
typedef struct screen_cell {
    uint32_t top, bottom;
} screen_cell;

typedef struct screen {
    int columns, rows;
    bool true_color;
    int tolerance; ///< How far off a color could be in the last frame.
    screen_cell *wanted, *shown, *trial;
    char *bytes;
} screen;

/// Sets up a screen, or a zeroed struct, for a terminal that shows anything.
bool screen_reset(screen *display, int columns, int rows, bool true_color, ash_error *error);

void screen_free(screen *display);

/// Puts what draws `image`, of columns × 2 rows pixels, in `bytes`, and returns their count.
/// Rows above `first_row` are left to the caller, and drawn anew once they are given back.
size_t screen_draw(screen *display, const picture *image, int first_row);
