// Heat flows across the sides of cells, as part of the sweep, and only in a world that has any.
//
// What one cell loses its neighbor gains, in whole steps that are rounded at random, so slow flows
// keep their pace. Air stays at room temperature, and so takes heat away. A difference of one step
// does not flow, and what is nearly at room temperature gets there: so flows end, and chunks sleep.
//
// A cell has no room to count latent heat. One that is past a threshold goes back to it, and its
// excess joins a pool, which changes a cell each time that it holds a whole latent heat. So water
// stays at 100 °C as it boils away, and the heat adds up.
#pragma once

#include "rules/sweep.h"

enum {
    NEAR_ROOM = 2 * HEAT_STEPS, // A cell this close to room temperature gets there,
    NEAR_ROOM_TICKS = 32,       // after this many ticks on average.
};

// Conducts heat within the band and across its borders, and changes the cells that pass a
// threshold.
ASH_DECLARE_KERNEL(ash_sweep_kernel, ash_conduct);

// The pooled excess of some cells, as a fraction of a latent heat, in 2^32nds. It starts at a
// random value.
typedef uint32_t ash_latent_pool;

// Takes cells that are too hot or too cold to stay as they are.
void ash_heat_cells(ash_sweep *sweep, ash_queue cells);

// What a cell becomes when it gains or loses heat.
ash_grid_cell ash_cell_heated(const ash_materials *materials, ash_grid_cell cell, int steps,
                              ash_latent_pool *pool, ash_rng *rng);

// What a cell is at a temperature, whatever heat it takes to get there.
ash_grid_cell ash_cell_brought_to(const ash_materials *materials, ash_grid_cell cell, int heat,
                                  ash_rng *rng);

// The same cell at a temperature, with any change left to the next sweep.
ash_grid_cell ash_cell_started_at(const ash_materials *materials, ash_grid_cell cell, int heat);
