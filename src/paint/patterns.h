// Tiles of light and dark that give matter a texture larger than its cells. They are fixed to the
// world, so they go only on what stays where it is, and on gas, which drifts through them.
#pragma once

#include <stdint.h>

enum { PATTERN_WIDTH = 256, PATTERN_HEIGHT = 128 };

// The first three hold steps of brightness, from -3 to 2.
typedef enum ash_pattern {
    PATTERN_ROCK,
    PATTERN_WOOD,
    PATTERN_MASONRY,
    PATTERN_GLINT,        // TONE_GLINT or 0.
    PATTERN_CLOUD,        // From 0 to 255.
    PATTERN_RIPPLE,       // From 0 to 119.
    PATTERN_STONE_MIDDLE, // For rubble: the stone_middle_code of the way to the middle of a stone.
    PATTERN_STONE_LIGHT,  // The light on that stone, in 128ths.
    PATTERN_COUNT
} ash_pattern;

// No place is further than this from the middle of its stone.
enum { STONE_REACH_X = 2, STONE_REACH_Y = 1 };

static inline int stone_middle_code(int dx, int dy) {
    return (dy + STONE_REACH_Y) * (2 * STONE_REACH_X + 1) + dx + STONE_REACH_X;
}

typedef struct ash_patterns {
    uint8_t rows[PATTERN_COUNT][PATTERN_HEIGHT][PATTERN_WIDTH];
} ash_patterns;

void ash_patterns_fill(ash_patterns *patterns);

// The pattern goes on from here to the end of x's chunk.
static inline const uint8_t *pattern_at(const ash_patterns *patterns, ash_pattern pattern, int x,
                                        int y) {
    return &patterns->rows[pattern][y & (PATTERN_HEIGHT - 1)][x & (PATTERN_WIDTH - 1)];
}
