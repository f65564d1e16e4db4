// Cells in flight, or flyers. What is thrown or splashed leaves the grid for an ordered list,
// traces its path one cell at a time, and lands on its own side of any wall. With no room to land,
// it waits. A tick spends a limited amount of work on those that wait, and very little while they
// keep failing, so any number of them can wait for any time.
#pragma once

#include "base/jobs.h"
#include "grid/grid.h"

// Positions and speeds are in 256ths of a cell.
enum { FLY_SHIFT = 8, FLY_CELL = 1 << FLY_SHIFT, FLY_GRAVITY = FLY_CELL / 4 };

typedef struct ash_flyer {
    int32_t x, y; // Always inside the world.
    int16_t vx, vy;
    ash_grid_cell cell;
} ash_flyer;

typedef ASH_ARRAY(ash_flyer) ash_flight;

// Starts from the middle of a cell.
static inline ash_flyer flyer_make(ash_grid_cell cell, int x, int y, int vx, int vy) {
    return (ash_flyer){x * FLY_CELL + FLY_CELL / 2, y * FLY_CELL + FLY_CELL / 2, (int16_t)vx,
                       (int16_t)vy, cell};
}

// Whether it is at rest in a place that is taken.
static inline bool flyer_waits(const ash_flyer *flyer, const ash_grid *grid) {
    if (flyer->vx || flyer->vy) return false;
    const int rank =
        grid_rank(grid, grid_index(grid, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT));
    return cell_rank(flyer->cell) > RANK_AIR ? rank > RANK_AIR : rank != RANK_AIR;
}

// Moves every flyer against the unchanged grid, and then lands those that have stopped, in order.
void ash_flight_step(ash_flight *flight, ash_grid *grid, const ash_materials *materials,
                     const ash_jobs *jobs, uint64_t key);

// Looks for room nearby, and takes its steps off `work`; with none left it tries only its own
// place. False if the flyer stays in the list: it found no room, or now holds the gas that it
// displaced.
bool ash_flyer_land(ash_flyer *flyer, ash_grid *grid, ash_rng *rng, int *work);

// Tries to put a waiting flyer in the grid, as ash_flyer_land does. It must not add to the flight.
typedef bool ash_flyer_placer(ash_flyer *flyer, void *context, ash_rng *rng, int *work);

// Looks near and far. Its context is the grid.
ash_flyer_placer ash_flyer_search;

// Tries this tick's share of the flyers that wait, from a random place in the list on.
void ash_flight_retry(ash_flight *flight, const ash_grid *grid, uint64_t key,
                      ash_flyer_placer *place, void *context);

// Lands a flyer that is in no list at once, in the first free cell that it finds.
void ash_flyer_put_down(ash_flyer flyer, ash_grid *grid, uint64_t key);
