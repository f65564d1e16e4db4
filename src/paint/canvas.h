// Writing to the caller's pixels: the background, and rows of cells at the view's scale.
#pragma once

#include "ashfall/commands.h"
#include "ashfall/paint.h"
#include "base/bounds.h"
#include "paint/palette.h"

enum { LIT_ONE = 128 };

typedef struct ash_canvas {
    ash_view view;
    int world_height;
    uint8_t *pixels;
    size_t stride;
    ash_lighting lighting; // With its horizon in the grid's positions.
    ash_pixel ambient;     // The ambient light, where LIT_ONE leaves a color as it is.
    int top;               // The world position of the grid's first row.
} ash_canvas;

// What is behind a row of the world, with premultiplied alpha: in the ambient light, and by day.
ash_pixel ash_canvas_background(const ash_canvas *canvas, int64_t y);
ash_pixel ash_canvas_sky(const ash_canvas *canvas, int64_t y);

// Writes `count` cells from (x, y) of the world on, which are in the view. It may change `cells`.
void ash_canvas_put(const ash_canvas *canvas, int x, int y, ash_pixel *cells, int count);

// Where those cells may be stored just as they are, or NULL if they need ash_canvas_put.
uint8_t *ash_canvas_direct(const ash_canvas *canvas, int x, int y);

// Fills the view with background, apart from an area of the world that is in it or is empty.
void ash_canvas_fill_around(const ash_canvas *canvas, ash_bounds area);
