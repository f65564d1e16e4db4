// The surface of the liquid that a body floats in. The grid levels a liquid along rows, which takes
// time and cannot pass under a hull. So a floating body would dam its pool, and rock for ever on
// the uneven surface that it made.
#include "bodies/body.h"
#include "bodies/displace.h"

#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

#include <stdlib.h>

enum { HEAP_REACH = 1024, SURFACE_REACH = 32, CHANNEL_DEPTH = 16, MOST_PASSED = 4 };

static bool is_liquid(const ash_grid *grid, int x, int y) {
    return rank_phase(grid_rank_or_edge(grid, x, y)) == ASH_LIQUID;
}

int ash_open_row_above(ash_bodies *bodies, int x, int y, bool seeps) {
    const ash_grid *grid = bodies->env->grid;
    for (const int last = max_int(y - HEAP_REACH, 0); y >= last; y--) {
        const int rank = grid_rank(grid, grid_index(grid, x, y));
        if (rank <= RANK_AIR) return y;
        if (rank < RANK_BODY) continue;
        const ash_rigid *body = seeps && rank == RANK_BODY ? ash_bodies_at(bodies, x, y) : NULL;
        if (!body || body->derived.hollow || body->state.traits.kinematic) break;
        while (y > last && body_shows(body, x, y - 1)) y--;
    }
    return -1;
}

void ash_heap_up(ash_bodies *bodies, ash_grid_cell cell, int x, int y, int top) {
    ash_grid *const grid = bodies->env->grid;
    for (; y >= top; y--) {
        const ptrdiff_t at = grid_index(grid, x, y);
        const int rank = grid_rank(grid, at);
        // One cell of a liquid is as good as another.
        if (rank == RANK_BODY || (rank == cell_rank(cell) && rank < RANK_POWDER)) continue;
        const ash_grid_cell lifted = grid_get(grid, at);
        grid_set(grid, x, y, cell);
        cell = lifted;
    }
    if (cell_has_matter(cell)) PUSH(bodies, bodies->env->flight, flyer_make(cell, x, top, 0, 0));
}

typedef struct surface_column {
    int x, top; // `top` is the open row over the surface, or -1.
} surface_column;

// Goes out from a body along a row of liquid, to the first column that rises to a free surface.
static surface_column find_surface(ash_bodies *bodies, int x, int y, int way) {
    for (int out = 0; out < SURFACE_REACH && is_liquid(bodies->env->grid, x, y); out++, x += way) {
        const int top = ash_open_row_above(bodies, x, y, true);
        if (top >= 0 && is_liquid(bodies->env->grid, x, top + 1)) return (surface_column){x, top};
    }
    return (surface_column){x, -1};
}

// Takes a cell of the liquid in row `y` from one column to the top of another.
static void pass_under(ash_bodies *bodies, surface_column from, surface_column to, int y) {
    ash_grid *const grid = bodies->env->grid;
    const int rank = grid_rank_or_edge(grid, from.x, y);
    int top = from.top + 1;
    while (grid_rank_or_edge(grid, from.x, top) != rank) top++;
    const ash_grid_cell cell = grid_get(grid, grid_index(grid, from.x, top));
    grid_set(grid, from.x, top, (ash_grid_cell){{0}});
    ash_heap_up(bodies, cell, to.x, y, to.top);
}

// The first row under a body that is liquid from side to side, or -1.
static int find_channel(const ash_grid *grid, ash_bounds box) {
    for (int y = box.bottom; y < box.bottom + CHANNEL_DEPTH; y += 2) {
        int x = box.left;
        while (x <= box.right && is_liquid(grid, x, y)) x++;
        if (x > box.right) return y;
        if (grid_rank_or_edge(grid, x, y) != RANK_BODY) break;
    }
    return -1;
}

void ash_body_level_liquid(ash_bodies *bodies, ash_rigid *body) {
    const ash_grid *grid = bodies->env->grid;
    const ash_bounds box = bounds_grown(body->extent, 1);
    const int y = find_channel(grid, box);
    surface_column left = {box.left + 1, 0}, right = {box.right - 1, 0};
    for (int passed = 0; y >= 0 && passed < MOST_PASSED; passed++) {
        left = find_surface(bodies, left.x - 1, y, -1);
        right = find_surface(bodies, right.x + 1, y, 1);
        if (left.top < 0 || right.top < 0 || abs(left.top - right.top) < 2 ||
            !RESERVE(bodies, bodies->env->flight, 1))
            return;
        pass_under(bodies, left.top < right.top ? left : right, left.top < right.top ? right : left,
                   y);
        body_wake(body);
    }
}

int ash_column_beside(const ash_bodies *bodies, const ash_rigid *body, int x, int y, int spread,
                      ash_rng *rng) {
    const int side = x + rng_next(rng) / (double)ASH_CERTAIN < body->state.pose.at.x ? -1 : 1;
    const int goal =
        (side < 0 ? body->extent.left : body->extent.right) + side * (1 + rng_below(rng, spread));
    while ((goal - x) * side > 0 && is_clear(bodies->env->grid, x + side, y)) x += side;
    return x;
}

void ash_draw_liquid_in(ash_bodies *bodies, const ash_rigid *body, int x, int y) {
    ash_grid *const grid = bodies->env->grid;
    if (grid_rank_or_edge(grid, x, y) != RANK_AIR || !is_liquid(grid, x, y + 1)) return;
    ash_rng rng = {grid_random_at(bodies->env->grid, bodies->env->key, x, y)};
    const int from = ash_column_beside(bodies, body, x, y + 1, body_width(body), &rng);
    const int rank = grid_rank_or_edge(grid, x, y + 1);
    int top = y + 2;
    while (top > 0 && grid_rank_or_edge(grid, from, top - 1) == rank) top--;
    if (top >= y || grid_rank_or_edge(grid, from, top - 1) >= RANK_POWDER) return;
    grid_set(grid, x, y, grid_get(grid, grid_index(grid, from, top)));
    grid_set(grid, from, top, (ash_grid_cell){{0}});
}
