// Electricity. docs/electricity.md teaches it by example.
//
// A cell is live while conductors connect it to a source. That needs no return path and no time.
// Each function that changes something is short for one ash_command.
#pragma once

#include "commands.h"

/// What a place is to a circuit.
typedef struct ash_circuit_state {
    bool live;   ///< Current reaches it.
    bool closed; ///< It could carry current: it is a conductor, and not a switch that is open.
    bool flips;  ///< It is a switch that ash_flip works.
} ash_circuit_state;

/// The state of a cell, after every command so far. It is all false outside the world and its live
/// area, and if memory runs out. It brings the world's circuits up to date, so no other thread may
/// use the world meanwhile.
ASH_API ash_circuit_state ash_world_circuit_at(ash_world *world, int x, int y);

/// Short for the `live` of ash_world_circuit_at.
ASH_API bool ash_world_is_live(ash_world *world, int x, int y);

/// Flips each switch or flip-flop that has a cell in the shape.
ASH_API ash_status ash_flip(ash_world *world, ash_shape shape);

/// Closes or opens each of them.
ASH_API ash_status ash_set_switch(ash_world *world, ash_shape shape, bool closed);

/// Sends a bolt down from a random cell of the shape, to the best target below it.
ASH_API ash_status ash_lightning(ash_world *world, ash_shape shape);
