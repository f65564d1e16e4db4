// Currents: the flow of liquid and air. It carries loose cells, bodies and characters.
//
// The flow is known on blocks of 8×8 cells, and does not reach into passages under two blocks wide.
// In a world with `currents` off it is zero everywhere, and pushing it does nothing.
#pragma once

#include "queries.h"

/// In cells a tick.
typedef struct ash_flow {
    float vx, vy;
} ash_flow;

/// The velocity of the liquid or air at a point. Falling is not part of it. It is zero outside the
/// world.
ASH_API ash_flow ash_world_flow(const ash_world *world, float x, float y);

/// The mean velocity over a region, in which the places outside the world do not count.
ASH_API ash_flow ash_world_mean_flow(const ash_world *world, ash_region region);

/// Writes the velocity at the middle of each square of `spacing` cells in a region, row after row.
/// The squares start at the region's corner, and the last of a row or column may reach past it.
ASH_API ash_status ash_world_read_flow(const ash_world *world, ash_region region, int spacing,
                                       ash_flow *flows);

/// Short for applying an ASH_COMMAND_STIR. Give it on every tick for a pump or a paddle.
ASH_API ash_status ash_stir(ash_world *world, ash_shape shape, float vx, float vy);
