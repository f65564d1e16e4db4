// Painting worlds and reading the pixels.
#pragma once

#include "stage.h"

#include <stdlib.h>

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

static const uint32_t BLACK = 0x000000FF, WHITE = 0xFFFFFFFF, CLEAR = 0;

static inline rgba *paint(ash_world *world, ash_view view) {
    const size_t width = (size_t)view.width * view.scale;
    rgba *pixels = calloc(width * view.height * view.scale, sizeof *pixels);
    assert_int_equal(ash_world_paint(world, &view, pixels, width * sizeof *pixels), ASH_OK);
    return pixels;
}

static inline ash_view part(ash_view view, int x, int y, int width, int height) {
    view.x = x;
    view.y = y;
    view.width = width;
    view.height = height;
    return view;
}

// With no glow.
static inline ash_view over(const ash_world *world, uint32_t background) {
    ash_view view = ash_default_view(world);
    view.background_top = view.background_bottom = background;
    view.glow = false;
    return view;
}

static inline ash_view glowing(const ash_world *world) {
    ash_view view = over(world, BLACK);
    view.glow = true;
    return view;
}

static inline rgba pixel(ash_world *world, ash_view view, int x, int y) {
    rgba color;
    view = part(view, x, y, 1, 1);
    assert_int_equal(ash_world_paint(world, &view, &color, sizeof color), ASH_OK);
    return color;
}

static inline uint32_t packed(rgba color) {
    return (uint32_t)color.r << 24 | color.g << 16 | color.b << 8 | color.a;
}
