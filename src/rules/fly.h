// Cells in flight. What is thrown or splashed leaves the grid for an ordered list, traces its path
// one cell at a time, and lands on its own side of any wall. With no room to land, it waits.
#pragma once

#include "grid/grid.h"

// Positions and speeds are in 256ths of a cell.
enum { FLY_SHIFT = 8, FLY_CELL = 1 << FLY_SHIFT };

typedef struct ash_flyer {
    int32_t x, y; // Always inside the world.
    int16_t vx, vy;
    ash_grain grain;
} ash_flyer;

typedef ASH_ARRAY(ash_flyer) ash_flight;

// Starts from the middle of a cell.
static inline ash_flyer flyer_make(ash_grain grain, int x, int y, int vx, int vy) {
    return (ash_flyer){x * FLY_CELL + FLY_CELL / 2, y * FLY_CELL + FLY_CELL / 2, (int16_t)vx,
                       (int16_t)vy, grain};
}

void ash_flight_step(ash_flight *flight, ash_grid *grid, uint64_t key);

// Throws up a drop or grain from a cell that has landed hard. The flight must have room for one.
void ash_flight_splash(ash_flight *flight, ash_grid *grid, int x, int y, uint64_t key);

// Squirts the liquid at the mouth of a hole, and some behind it, as fast as its depth allows. The
// flight must have room for JET_CELLS.
enum { JET_CELLS = 3 };
void ash_flight_jet(ash_flight *flight, ash_grid *grid, int x, int y, int heading, uint64_t key);
