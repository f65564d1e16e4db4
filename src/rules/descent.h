// How far the cells of one band go down in this tick. For kernel files only.
#pragma once

#include "rules/lanes.h"

enum { MOST_ROWS = CHUNK_HEIGHT + 1 }; // The top band also has the row above an open world.

// The rows of a band, which are counted from the bottom up.
typedef struct band_rows {
    uint8_t *plane[PLANE_COUNT]; // Those in use, core planes first, at the bottom row.
    ptrdiff_t stride;
    int plane_count, count;
} band_rows;

// One vector's width of the band.
typedef struct descent {
    vec distance[MOST_ROWS];

    int x;
    unsigned restless_rows; // A bit for each in which something could move or change its speed.
    bool may_snuff;         // Powder may fall on a flame.
} descent;

// Moves each cell its distance down. What it displaces on the way comes up.
void ASH_KERNEL(ash_descend)(const band_rows *rows, const descent *plan);
