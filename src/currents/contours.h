// The stream function at the corners of cells. For kernel files only.
//
// A corner has one byte, which wraps round: the top two bits count contours, and the rest is a
// fraction. Where a side's two corners are on different contours, one cell goes through that side.
// A cell has room for only one contour, so a tick takes several substeps, each with its own share
// of the contours.
#pragma once

#include "currents/field.h"

enum { CONTOUR = 64, CONTOUR_BITS = -CONTOUR };

// The corners of one chunk.
typedef struct ash_contours {
    _Alignas(ASH_CACHE_LINE) uint8_t corners[CHUNK_HEIGHT + 1][CHUNK_WIDTH + BLOCK];
} ash_contours;

typedef struct ash_substeps {
    int count;
    float scale; // From the stream function to a corner's byte.
} ash_substeps;

// As few as keep the corners of each cell within one contour, wherever matter may get to.
ash_substeps ASH_KERNEL(ash_plan_substeps)(const ash_field *field);

// False if the flow stands still all over the chunk.
bool ASH_KERNEL(ash_trace_contours)(const ash_field *field, float scale, int column, int band,
                                    ash_contours *contours);
