// A stroke font, whose glyphs are line segments and so are sharp at any size.
#pragma once

enum {
    FONT_HEIGHT = 8, // Of a capital, between the centers of its strokes.
    FONT_MAX_LINES = 96,
};

typedef struct font_point {
    float x, y;
} font_point;

typedef struct font_glyph {
    int width;       // Between the centers of its strokes.
    int top, bottom; // 0 and FONT_HEIGHT, or further out if it reaches there.
    int count;
    font_point lines[FONT_MAX_LINES][2];
} font_glyph;

// For a character from ' ' to '~'.
void ash_font_glyph(font_glyph *glyph, char character);
