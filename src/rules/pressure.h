// Connected liquid finds one level.
// Levelling works along rows, and so cannot get under a wall. Every few ticks, a flood fill finds
// each pool of resting liquid that lies partly under a solid, and moves cells from its highest
// surface to its lowest. The result depends only on the cells. `pending` and `watched` just save
// work: a pool is searched only if a chunk near it has been dirty since the last search.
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
    ash_columns *pending; // For each band: chunks near a dirty one since the last search.
    ash_columns *watched; // For each band: chunks that have held part of such a pool.
    ash_band_range pending_range;

    // Empty between searches.
    uint64_t *reached; // The cells that the fill has reached, a word for each chunk row.
    ASH_ARRAY(ash_patch) patches;
    ASH_ARRAY(ash_coord) surface;
    ASH_ARRAY(ash_transfer) transfers;
} ash_pressure;

bool ash_pressure_init(ash_pressure *pressure, ash_grid *grid, const ash_allocator *allocator);
void ash_pressure_free(ash_pressure *pressure);

// Call it on every tick, after all else has moved. True if a search is due.
bool ash_pressure_collect_dirty(ash_pressure *pressure, int64_t tick);

// Drops a band's pending chunks that are not worth a search. Threads may do bands side by side.
typedef void ash_pressure_filter_kernel(ash_pressure *pressure, int band);
ASH_DECLARE_KERNEL(ash_pressure_filter_kernel, ash_pressure_filter);

// False for want of memory.
bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key);

int ash_pressure_count_pending(const ash_pressure *pressure);

// Flood-fills the pools in the pending chunks, and calls ash_pressure_plan for those under a solid.
typedef bool ash_flood_kernel(ash_pressure *pressure, uint64_t key);
ASH_DECLARE_KERNEL(ash_flood_kernel, ash_flood);

// Lists the transfers for one pool, which is in the patches from `first` on, with its `surface`.
bool ash_pressure_plan(ash_pressure *pressure, size_t first, uint64_t key);
