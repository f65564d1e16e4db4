// The stream function at the corners of cells. For kernel files only.
//
// A contour lies at each whole value. Where a side's two corners are on different contours, one
// cell goes through that side. A cell has room for only one contour, so a chunk takes as many
// passes as its flow moves cells in a tick, rounded up to a power of two. Each pass has its own
// share of the contours, which is the shares of two passes of a chunk that takes twice as many.
#pragma once

#include "currents/field.h"

// A corner counts its pass's contours in the top two bits of a byte, which wraps round.
enum { CONTOUR = 64, CONTOUR_BITS = -CONTOUR };

// The corners of one chunk.
typedef struct ash_contours {
    _Alignas(ASH_CACHE_LINE) uint8_t corners[CHUNK_HEIGHT + 1][2 * CHUNK_WIDTH];
} ash_contours;

// Fills in `chunk_speeds`, and returns the top speed wherever matter may get to.
float ASH_KERNEL(ash_find_speeds)(const ash_field *field);

// Fills in `heights` and `slopes`, for the flow times `scale`.
void ASH_KERNEL(ash_round_stream)(const ash_field *field, float scale);

// False if the flow stands still all over the chunk.
bool ASH_KERNEL(ash_has_contours)(const ash_field *field, int column, int band);

// The contours of the pass that starts at a substep, of the tick's FASTEST_FLOW.
void ASH_KERNEL(ash_trace_contours)(const ash_field *field, int column, int band, int passes,
                                    int substep, ash_contours *contours);
