// From the plane of heat to a caller's pixels.
//
// Heat is scaled to the frame before it gets its color, so a palette's edges stay sharp at any
// zoom, and a frame never has more than 256 colors.
#pragma once

#include "ashfall/fire.h"
#include "base/simd.h"
#include "fire/palette.h"

enum { FRAME_SCRATCH_ROWS = 3 };

// A caller's buffer. It gets RGBA pixels, or a byte of heat for each if `colors` is NULL.
typedef struct fire_canvas {
    uint8_t *bytes;
    size_t stride;
    const fire_colors *colors;
} fire_canvas;

// Draws the frame's rows from `top` up to `bottom`.
typedef void ash_draw_fire_kernel(const ash_fire *fire, const fire_canvas *canvas, int top,
                                  int bottom, uint8_t *scratch);
ASH_DECLARE_KERNEL(ash_draw_fire_kernel, ash_draw_fire);
