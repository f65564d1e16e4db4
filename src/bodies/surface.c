// The surface of the liquid that a body floats in. The grid levels a liquid by letting it run along
// rows, which takes time and cannot pass under a hull. Left to that, a floating body would dam its
// pool, and rock for ever on the heaps and dips that it made beside itself.
#include "bodies/parts.h"

#include <stdlib.h>

enum { HEAP_REACH = 128, UNDERFLOW_COLUMNS = 4 };

static const double CALM_SPEED = 0.6;
static const double SURFACE_GRIP = 0.45; // In cells of depth.

static bool is_liquid(const ash_grid *grid, int x, int y) {
    return rank_phase(rank_in_world(grid, x, y)) == ASH_LIQUID;
}

bool ash_heap_up(ash_grid *grid, ash_grain grain, int x, int y) {
    int top = y;
    while (top > 0 && y - top < HEAP_REACH && rank_falls(rank_in_world(grid, x, top))) top--;
    if (rank_in_world(grid, x, top) != RANK_AIR) return false;
    for (; y >= top; y--) {
        const ptrdiff_t at = grid_index(grid, x, y);
        // One cell of a liquid is as good as another.
        if (grid_rank(grid, at) == grain_rank(grain) && grain_rank(grain) < RANK_POWDER) continue;
        const ash_grain lifted = grid_get(grid, at);
        grid_set(grid, x, y, grain);
        grain = lifted;
    }
    return true;
}

// The first row, going up, that is not liquid.
static int row_above_liquid(const ash_grid *grid, int x, int y) {
    while (is_liquid(grid, x, y)) y--;
    return y;
}

// Takes a cell of row `y` from under the higher of two open columns to the lower.
static bool even_out(ash_grid *grid, int left, int right, int y) {
    const int left_top = row_above_liquid(grid, left, y), right_top = row_above_liquid(grid, right, y);
    if (abs(left_top - right_top) < 2 || rank_in_world(grid, left, left_top) > RANK_AIR ||
        rank_in_world(grid, right, right_top) > RANK_AIR)
        return false;
    const int from = left_top < right_top ? left : right, rank = rank_in_world(grid, from, y);
    int top = y;
    while (top > 0 && rank_in_world(grid, from, top - 1) == rank) top--;
    if (!ash_heap_up(grid, grid_get(grid, grid_index(grid, from, top)), left + right - from, y))
        return false;
    grid_set(grid, from, top, (ash_grain){{0}});
    return true;
}

void ash_body_let_liquid_by(ash_bodies *bodies, ash_rigid *body) {
    ash_grid *const grid = bodies->grid;
    const ash_bounds box = bounds_grown(body->extent, 1);
    if (body->is.displaced <= 0 || fabs(body->is.motion.at.y) > CALM_SPEED ||
        (rank_in_world(grid, box.left, box.top) > RANK_AIR &&
         rank_in_world(grid, box.right, box.top) > RANK_AIR))
        return;
    for (int x = box.left; x <= box.right; x++)
        if (!is_liquid(grid, x, box.bottom)) return;
    for (int out = 0; out < UNDERFLOW_COLUMNS; out++) {
        const int left = box.left - out, right = box.right + out;
        if (!is_liquid(grid, left, box.bottom) ||
            !is_liquid(grid, right, box.bottom) ||
            !even_out(grid, left, right, box.bottom))
            return;
        body_wake(body);
    }
}

int ash_column_beside(const ash_bodies *bodies, const ash_rigid *body, int x, int y, int spread,
                      ash_dice *dice) {
    const int side = x + dice_roll(dice) / (double)ASH_CERTAIN < body->is.pose.at.x ? -1 : 1;
    const int goal = (side < 0 ? body->extent.left : body->extent.right) +
                     side * (1 + dice_below(dice, spread));
    while ((goal - x) * side > 0 && is_clear(bodies->grid, x + side, y)) x += side;
    return x;
}

void ash_draw_liquid_in(ash_bodies *bodies, const ash_rigid *body, int x, int y) {
    ash_grid *const grid = bodies->grid;
    if (rank_in_world(grid, x, y) != RANK_AIR || !is_liquid(grid, x, y + 1)) return;
    ash_dice dice = {random_at(bodies->key, x, y)};
    const int from = ash_column_beside(bodies, body, x, y + 1, body_width(body), &dice);
    const int rank = rank_in_world(grid, x, y + 1);
    int top = y + 2;
    while (top > 0 && rank_in_world(grid, from, top - 1) == rank) top--;
    if (top >= y || rank_in_world(grid, from, top - 1) >= RANK_POWDER) return;
    grid_set(grid, x, y, grid_get(grid, grid_index(grid, from, top)));
    grid_set(grid, from, top, (ash_grain){{0}});
}

// The level moves in whole cells, so there may be no depth at which a body is in balance. A little
// friction, up and down, lets it rest near one.
void ash_collide_surface(ash_bodies *bodies, int slot) {
    const double holds = min_real(SURFACE_GRIP * bodies->work->movers.items[slot].waterline,
                                  SURFACE_GRIP * bodies->slots.items[slot].build.mass / 3);
    for (int way = -1; holds > 0 && way <= 1; way += 2)
        ash_contact_add(bodies, (ash_meeting){.owner = slot, .other = GROUND, .silent = true},
                        (ash_contact){.normal = {0, way}, .strength = holds * BODY_GRAVITY});
}
