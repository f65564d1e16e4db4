// A parked body keeps its cells as runs, and drops all that follows from them but `derived`. No
// hash or save shows whether a body is packed. One that meets the grid never is.
#pragma once

#include "bodies/bodies.h"
#include "pages/cell_runs.h"

// These do nothing to a body that is that way already. Without memory a body stays as it is, and
// unpacking is false.
void ash_body_pack(const ash_bodies *bodies, ash_rigid *body);
bool ash_body_unpack(ash_bodies *bodies, ash_rigid *body);

void ash_bodies_pack_parked(const ash_bodies *bodies);

// For an area, in the grid's positions, that a grid is about to cover.
bool ash_bodies_unpack_in(ash_bodies *bodies, ash_bounds area);

// ash_body_measure, for a body that may be packed, and stays so.
void ash_body_measure_packed(ash_bodies *bodies, ash_rigid *body);

static inline ash_cell_reader body_cell_reader(const ash_rigid *body) {
    return (ash_cell_reader){.cells = body->cells,
                             .runs = body->packed ? runs_in(body->packed) : NULL};
}

// A body's cells as runs, for counting them. They may lack their shades.

static inline size_t body_run_count(const ash_rigid *body) {
    return body->packed ? runs_in(body->packed)->count : body->cells ? body_area(body) : 0;
}

static inline ash_cell_run body_run(const ash_rigid *body, size_t index) {
    return body->packed ? runs_in(body->packed)->items[index]
                        : (ash_cell_run){body->cells[index], 1};
}
