// Moving loose matter out of the way of bodies, and keeping liquid level around them.
#pragma once

#include "bodies/bodies.h"

// A loose cell that a body has moved onto.
typedef struct ash_displaced {
    ash_grid_cell cell;
    bool inside; // The cell was in a hollow of the body.
    uint16_t x, y;
} ash_displaced;

// Also makes room for it in the flight, so that no matter is lost for want of memory.
bool ash_bodies_reserve_displaced(ash_bodies *bodies);

// Displaces the loose cells that a body has passed right over since it was last drawn, and those in
// its hollows.
void ash_body_sweep_up(ash_bodies *bodies, const ash_rigid *body, ash_transform before);

// Finds places for what the redrawn bodies have moved onto.
void ash_bodies_displace(ash_bodies *bodies);

// Flyers that have found no room in a pocket among bodies seep up, as cells from the grid do.
void ash_bodies_free_trapped_flyers(ash_bodies *bodies);

// A cell in flight from the nearest place in the world.
ash_flyer ash_bodies_flyer(const ash_bodies *bodies, ash_grid_cell cell, ash_point place,
                           ash_point velocity);

// Moves (x, y) as the body has moved, stopping at terrain. If a body covers the result, it moves on
// to a clear place.
void ash_body_carry(const ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                    bool inside, int *x, int *y);

// Puts a cell from a hollow back in the grid, moved by `ride`. False if that place is taken, or is
// not in the hollow.
bool ash_body_carry_inside(ash_bodies *bodies, const ash_rigid *body, const ash_displaced *rider,
                           ash_point ride);

// The first row, from `y` up, that holds gas or air; -1 if a solid is in the way. With `seeps`, it
// passes bodies that are neither hollow nor kinematic.
int ash_open_row_above(ash_bodies *bodies, int x, int y, bool seeps);

// Puts a cell in its place at once, and lifts what is there by a cell, into the open row `top`.
void ash_heap_up(ash_bodies *bodies, ash_grid_cell cell, int x, int y, int top);

// Goes along a row from under a body to a random column within `spread` of its nearer side, or to
// the last before a solid.
int ash_column_beside(const ash_bodies *bodies, const ash_rigid *body, int x, int y, int spread,
                      ash_rng *rng);

// Fills a place that a body has risen from with liquid from the surface, if that is higher.
void ash_draw_liquid_in(ash_bodies *bodies, const ash_rigid *body, int x, int y);

// Lets liquid pass under a floating body.
void ash_body_level_liquid(ash_bodies *bodies, ash_rigid *body);

// Whether there is no open air at this distance from either of a body's top corners.
static inline bool is_submerged(const ash_grid *grid, const ash_rigid *body, int far) {
    const ash_bounds box = bounds_grown(body->extent, far);
    return grid_rank_or_edge(grid, box.left, box.top) > RANK_AIR &&
           grid_rank_or_edge(grid, box.right, box.top) > RANK_AIR;
}
