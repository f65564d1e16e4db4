// How far each cell of a band falls in this tick. For kernel files only.
#pragma once

#include "rules/lanes.h"

enum { MOST_ROWS = CHUNK_HEIGHT + 1 }; // The top band also has the row above an open world.

// Rows are moved in groups, so a plan goes on with zeros to the end of its last group.
enum { ROWS_AT_ONCE = 4, MOST_PLANNED = CHUNK_HEIGHT + ROWS_AT_ONCE };

// The rows of a band, which are counted from the bottom up.
typedef struct band_rows {
    uint8_t *plane[PLANE_COUNT]; // Those in use, core planes first, at the bottom row.
    ptrdiff_t stride;
    int plane_count, count;
} band_rows;

// The plan for a column of the band that is one vector wide.
typedef struct fall_plan {
    vec *distance; // For each row.
    int x;
    unsigned active_rows; // A bit for each row in which a cell could move or change speed.
    bool may_snuff;       // Powder may fall on a flame.
} fall_plan;

// Moves each cell down by its distance. Whatever it displaces on the way moves up.
void ASH_KERNEL(ash_apply_fall)(const band_rows *rows, const fall_plan *plan);
