// Foam: fast liquid is painted white where it meets the air, and where it swirls.
//
// Foam is not state. It follows from the currents' velocity at the corners of their blocks, the
// nodes, and from the speed of each cell that falls. Between nodes it is interpolated, and then
// broken up by the cells' own shades, which move with the liquid. See foam_steps.h.
#pragma once

#include "currents/currents.h"

enum {
    FOAM_MOST = 31,       // At a node. Interpolating multiplies it by BLOCK, to fill a byte.
    FOAM_DEPTH = 14,      // How many cells under the air the foam of speed can reach.
    FOAM_DRIFT_TICKS = 3, // The patches in foam rise one row in this time.
    FOAM_FALL = 2,        // A cell that falls no faster has none. See MOTION_SPEED.
    FOAM_DRAG_BIT = 0x80, // Of a cell's motion byte: the liquid is too thick to foam.
};

// Along a row of nodes, from 0 to FOAM_MOST.
typedef struct ash_foam_nodes {
    uint8_t speed[TILE_BLOCKS], swirl[TILE_BLOCKS];
} ash_foam_nodes;

// Finds the foam at the nodes of one column of chunks, in a row of nodes. False if there is none.
bool ash_find_foam(const ash_currents *currents, int chunk_column, int row, ash_foam_nodes *foam);
