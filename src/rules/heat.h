// Heat flows across the sides of cells, as part of the sweep, and only in a world that has any.
//
// What one cell loses its neighbor gains, in whole steps that are rounded at random, so slow flows
// keep their pace. Air stays at room temperature, and so takes heat away. A difference of one step
// does not flow, and what is nearly at room temperature gets there: so flows end, and chunks sleep.
//
// Latent heat needs no memory. A cell past a threshold changes with a chance of its excess over the
// latent heat, and otherwise goes back to the threshold. So water stays at 100 °C as it boils away,
// and on average the heat adds up.
#pragma once

#include "rules/sweep.h"

// Conducts along the row and into the next, and sees to the cells that pass a threshold.
typedef void ash_heat_kernel(ash_sweep *sweep, int row);
ASH_DECLARE_KERNEL(ash_heat_kernel, ash_heat_row);

// Takes cells that are too hot or too cold to stay as they are.
void ash_heat_cells(ash_sweep *sweep, ash_queue cells);

// What a cell becomes when it gains or loses heat.
ash_grid_cell ash_cell_heated(const ash_materials *materials, ash_grid_cell cell, int steps,
                              ash_rng *rng);

// What a cell is at a temperature, whatever heat it takes to get there.
ash_grid_cell ash_cell_brought_to(const ash_materials *materials, ash_grid_cell cell, int heat,
                                  ash_rng *rng);

// The same cell at a temperature, with any change left to the next sweep.
ash_grid_cell ash_cell_started_at(const ash_materials *materials, ash_grid_cell cell, int heat);
