// Connected liquid finds one level.
//
// Levelling works along rows, and so cannot get under a wall. Every few ticks, each body of resting
// liquid that lies anywhere under a solid is flooded through, and cells from its highest surface go
// to its lowest. What moves depends on the cells alone. The rest is about not looking: a body is
// only searched if it has been dirtied since the last time.
#pragma once

#include "base/simd.h"
#include "grid/grid.h"

enum { PRESSURE_TICKS = 4 };

// Some cells of one chunk's row, a bit each.
typedef struct ash_patch {
    uint64_t cells;
    int column, y;
} ash_patch;

typedef struct ash_transfer {
    ash_coord from, to;
} ash_transfer;

typedef struct ash_pressure {
    ash_grid *grid;
    const ash_allocator *allocator;
    ash_columns *pending; // For each band: dirtied since the last search.
    ash_columns *watched; // For each band: has been near liquid under a solid.
    ash_band_range pending_range;

    // Empty between searches.
    uint64_t *reached; // A word for each row of each chunk.
    ASH_ARRAY(ash_patch) patches;
    ASH_ARRAY(ash_coord) surface;
    ASH_ARRAY(ash_transfer) transfers;
} ash_pressure;

bool ash_pressure_init(ash_pressure *pressure, ash_grid *grid, const ash_allocator *allocator);
void ash_pressure_free(ash_pressure *pressure);

// Call it on every tick, after all else has moved. True if a search is due.
bool ash_pressure_collect_dirty(ash_pressure *pressure, int64_t tick);

// Drops a band's pending chunks that are not worth a search. Threads may do bands side by side.
typedef void ash_sift_kernel(ash_pressure *pressure, int band);
ASH_DECLARE_KERNEL(ash_sift_kernel, ash_sift);

// False for want of memory.
bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key);

int ash_pressure_count_pending(const ash_pressure *pressure);

// Floods the bodies in the pending chunks, and calls ash_pressure_plan for those under a solid.
typedef bool ash_flood_kernel(ash_pressure *pressure, uint64_t key);
ASH_DECLARE_KERNEL(ash_flood_kernel, ash_flood);

// Lists the transfers for one body, which is in the patches from `first` on, with its `surface`.
bool ash_pressure_plan(ash_pressure *pressure, size_t first, uint64_t key);
