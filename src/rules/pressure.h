// Connected liquid balances by weight, and a primed siphon runs.
//
// Levelling works along rows, and so cannot get under a wall. Every few ticks, a search finds each
// pool of resting liquid that passes under a solid (flood.c), holds up the liquid in its
// siphons (siphon.c), and moves cells between its surfaces (balance.c, cycles.c). The result
// depends only on the cells. `pending` and `watched` just save work: a pool is searched only if a
// chunk near it has been dirty since the last search.
#pragma once

#include "base/simd.h"
#include "rules/pool.h"

enum { PRESSURE_TICKS = 4 };

typedef struct ash_pressure {
    ash_grid *grid;
    const ash_materials *materials;
    const ash_allocator *allocator;
    ash_columns *pending; // For each band: chunks near a dirty one since the last search.
    ash_columns *watched; // For each band: chunks that have held part of such a pool.
    ash_band_range pending_range;
    bool may_hold; // While it is false no liquid has MOTION_HELD, and the kernels need not look.

    // The rest is empty between searches. The bit planes have a word for each chunk row.
    uint64_t *reached;                // The cells that the fill has reached.
    uint64_t *covered;                // Those of a pool with only liquid between them and a roof.
    uint64_t *held;                   // Those of a pool that are in a primed pipe.
    uint32_t *newest_patch;           // For each chunk row of a pool, where its `links` start.
    ASH_ARRAY(ash_patch_link) links;  // For each patch of one pool.
    ash_patches patches;              // Of all pools so far.
    ash_patches other_liquids;        // Where the pool's fill has yet to go on.
    ash_patches pipe;                 // Of one pipe.
    ASH_ARRAY(ash_pool_layer) layers; // Of one pool.
    ASH_ARRAY(ash_pool_contact) contacts;
    ASH_ARRAY(ash_pool_move) moves;
    ASH_ARRAY(ash_pool_edge) edges;
    ASH_ARRAY(ash_cycle) cycles; // Of all pools so far.
    ASH_ARRAY(ash_cycle_cell) cycle_cells;
} ash_pressure;

bool ash_pressure_init(ash_pressure *pressure, ash_grid *grid, const ash_materials *materials,
                       const ash_allocator *allocator);
void ash_pressure_free(ash_pressure *pressure);

// Holds up the siphons that have just been drawn, which would run out before the next search. Call
// it on every tick, before anything falls. False if memory runs out.
bool ash_pressure_prime(ash_pressure *pressure, ash_simd simd);

// Call it on every tick, after all else has moved. True if a search is due.
bool ash_pressure_collect_dirty(ash_pressure *pressure, int64_t tick);

// Drops a band's pending chunks that are not worth a search. Threads may do bands side by side.
typedef void ash_pressure_filter_kernel(ash_pressure *pressure, int band);
ASH_DECLARE_KERNEL(ash_pressure_filter_kernel, ash_pressure_filter);

// False if memory runs out.
bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key);

int ash_pressure_count_pending(const ash_pressure *pressure);

// The stages of a search. They return false if memory runs out.

// Fills the pools in the pending chunks, holds their siphons and plans their cycles. When
// `priming`, it only holds the siphons of new liquid in the chunks that are dirty.
typedef bool ash_flood_kernel(ash_pressure *pressure, bool priming, uint64_t key);
ASH_DECLARE_KERNEL(ash_flood_kernel, ash_flood);

// Adds to `cycles` what brings a pool nearer to balance.
bool ash_balance_plan(ash_pressure *pressure, const ash_pool *pool, uint64_t key);

// Moves the cells round the cycles.
void ash_apply_cycles(ash_pressure *pressure);
