// One pass over one chunk: each cell on a contour takes the place of its neighbor downstream.
//
// The chunk is changed in place. It first copies the cells that leave it to its borders. The places
// where cells enter get whatever lies outside at that moment, which is right for a plane that the
// neighbor does not move. For the other planes they wait for ash_receive_cells.
#pragma once

#include "currents/field.h"

// A chunk's outermost cells in one plane, as they were before its last pass.
typedef struct ash_border {
    uint8_t above[CHUNK_WIDTH], below[CHUNK_WIDTH], left[CHUNK_HEIGHT], right[CHUNK_HEIGHT];
} ash_border;

typedef struct ash_moving_chunk {
    // For each side, a bit for each cell that entered or left there in the last pass.
    uint64_t in[SIDE_COUNT], out[SIDE_COUNT];
    ash_border *borders; // For each of its `planes`.
    int left, top;
    ash_plane_set planes; // Those that move.
    uint8_t passes;
    bool moved;
} ash_moving_chunk;

static inline ash_border *chunk_border(const ash_moving_chunk *chunk, int plane) {
    return chunk->borders + __builtin_popcount(chunk->planes & ((1u << plane) - 1));
}

// It writes only to its own band, but reads a row of each of the two next to it. False if
// nothing moved.
bool ASH_KERNEL(ash_move_chunk)(const ash_field *field, ash_moving_chunk *chunk, int substep);

// Takes the cells that left a neighbor in its last pass and entered `chunk` in its own.
void ASH_KERNEL(ash_receive_cells)(const ash_grid *grid, const ash_moving_chunk *chunk,
                                   ash_side side, const ash_moving_chunk *neighbor);
