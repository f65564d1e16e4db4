// Where a world runs: its grid, or the part of that within a limit. See `running` in grid.h.
#pragma once

#include "world/world.h"

ash_command_step ash_apply_simulate;

// Works out what runs from the world's state, and changes no state.
void ash_refresh_running(ash_world *world);

// After a change of what runs, brings the cells in flight and the currents into line. The grid has
// moved its cells by `moved`. ash_reserve_for_waiting must come first, and is false if memory runs
// out.
bool ash_reserve_for_waiting(ash_world *world);
void ash_update_running(ash_world *world, ash_offset moved);

// Moves the cells in flight that are not where the world runs to `waiting_flight`, which has room.
void ash_park_flyers(ash_world *world);

void ash_translate_flyers(ash_flyer *flyers, size_t count, ash_offset by);

// While the rules and currents run, a wall one cell thick stands round a limit, and the cells that
// it covers are set aside. Raising it is false if memory runs out, and then they must not run.
bool ash_raise_limit_wall(ash_world *world);
void ash_lower_limit_wall(ash_world *world);
