// Switching by hand, and asking what is live.
#include "world/electricity.h"
#include "ashfall/electricity.h"

#include "base/error.h"
#include "world/window.h"

ash_status ash_apply_switch(const ash_call *call) {
    const ash_command *command = call->command;
    const ash_switching how = command->kind == ASH_COMMAND_FLIP ? SWITCH_FLIP
                              : command->closed                 ? SWITCH_CLOSE
                                                                : SWITCH_OPEN;
    return ash_switch_by_hand(&call->world->circuits, &command->shape, how)
               ? ASH_OK
               : ash_fail_memory(call->error);
}

ash_status ash_check_switching(const ash_call *call) {
    const ash_bounds box = ash_shape_bounds(&call->command->shape);
    if (!call->world->def.endless || max_int(bounds_columns(box), bounds_rows(box)) <= WINDOW_SIDE)
        return ASH_OK;
    return ash_fail(call->error, ASH_ERROR_LIMIT,
                    "in an endless world, a shape that works switches is at most %d cells across",
                    WINDOW_SIDE);
}

ash_bounds ash_reach_of_switching(const ash_call *call) {
    return ash_shape_bounds(&call->command->shape);
}

ash_circuit_state ash_world_circuit_at(ash_world *world, int x, int y) {
    if (!world || !bounds_hold(grid_area(&world->grid), x, y)) return (ash_circuit_state){0};
    const ash_grid *grid = &world->grid;
    x -= grid->origin.x;
    y -= grid->origin.y;
    const ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    const ash_material_props *props = &world->materials->properties[cell_material(cell)];
    const bool thrown = cell.plane[PLANE_MOTION] & SWITCH_THROWN;
    const bool closed = props->switches.on
                            ? cell_rank(cell) >= RANK_BODY && thrown != props->switches.inverted
                            : props->electric.on;
    return (ash_circuit_state){.live = closed && ash_circuits_update(&world->circuits) &&
                                       ash_live_conductor_at(&world->circuits, x, y),
                               .closed = closed,
                               .flips = flips_by_hand(props)};
}

bool ash_world_is_live(ash_world *world, int x, int y) {
    return ash_world_circuit_at(world, x, y).live;
}
