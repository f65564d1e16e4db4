// Turns pictures into the bytes that draw them on a terminal, two pixels to a character.
//
// A terminal's speed is limited by bytes, and a color change costs six times as many as a half
// block. So the screen remembers what is shown and which colors are set, skips cells that are
// already right, and picks whichever of " ", "▀" and "▄" needs the fewest color changes. If a frame
// is still over its byte budget, similar colors are treated as equal, with the smallest tolerance
// that fits. A still picture becomes exact.
#pragma once

#include "media/source.h"

/// A color is 0xRRGGBB. In 256-color mode, its top byte is the terminal's index for it.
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

/// Sets up a screen, or a zeroed struct, for a terminal whose contents are unknown.
bool screen_reset(screen *display, int columns, int rows, bool true_color, ash_error *error);

void screen_free(screen *display);

/// Fills `bytes` with the output that draws `image`, and returns its length. The image has
/// `columns` × 2 `rows` pixels. Rows above `first_row` are left to the caller, and are redrawn once
/// they are included again.
size_t screen_draw(screen *display, const picture *image, int first_row);
