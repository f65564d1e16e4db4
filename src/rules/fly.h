// Cells in flight, or flyers. What is thrown or splashed leaves the grid for an ordered list,
// traces its path one cell at a time, and lands on its own side of any wall. With no room to land,
// it waits.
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

// Moves every flyer against the unchanged grid, and then lands those that have stopped, in order.
void ash_flight_step(ash_flight *flight, ash_grid *grid, const ash_jobs *jobs, uint64_t key);

// Lands a flyer that is in no list at once, in the first free cell that it finds.
void ash_flyer_put_down(ash_flyer flyer, ash_grid *grid, uint64_t key);
