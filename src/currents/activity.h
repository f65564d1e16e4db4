// Which tiles need the field.
#pragma once

#include "base/simd.h"
#include "currents/currents.h"

typedef enum ash_activity {
    TILE_STILL,
    TILE_COASTING,   // The flow is still moving something, or is a fast draft.
    TILE_UNBALANCED, // Its cells would start a flow. This depends on them and the wind alone.
} ash_activity;

// `region` is the one that holds the tile, or NULL. `roughly` needs a region, and lets an
// unbalanced tile count as coasting.
typedef ash_activity ash_activity_kernel(const ash_currents *currents,
                                         const ash_flow_region *region, int column, int row,
                                         bool roughly);
ASH_DECLARE_KERNEL(ash_activity_kernel, ash_tile_activity);

// Regions are updated just before each search for pressure, which ends the list of chunks that have
// changed.
enum { REGION_TICKS = PRESSURE_TICKS };

// The region that holds a tile, or NULL.
ash_flow_region *ash_region_at(const ash_currents *currents, int column, int row);

// Brings the regions up to date with the tiles' activity. False for want of memory.
bool ash_update_regions(ash_currents *currents);
