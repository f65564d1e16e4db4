// The picture of the cells in view. Only what has changed is painted, and shells upload only that.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

// Its areas are in cells of the world.
typedef struct stage_picture {
    uint8_t *pixels;
    size_t capacity; // Pixels.
    area view;
    area stale;   // To repaint, though unchanged: it shows a preview, a fire or another world.
    area changed; // In the last frame.
} stage_picture;

// Repaints if the news has SANDBOX_NEW_PICTURE, and clears that bit if no pixel has changed.
void update_picture(sandbox *box);
