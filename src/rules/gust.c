#include "rules/gust.h"

#include <stdlib.h>

static bool is_open(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) && grid_rank(grid, grid_index(grid, x, y)) <= RANK_AIR;
}

void ash_gust(const ash_rules *rules, int x, int y, int vx, int vy, ash_rng *rng) {
    ash_grid *const grid = rules->grid;
    const int rank = grid_rank(grid, grid_index(grid, x, y));
    if (rank == RANK_AIR || (rank > RANK_AIR && (rank <= RANK_POWDER || rank > rules->dust_rank)))
        return;

    const int step_x = vx < 0 ? -1 : 1, step_y = vy < 0 ? -1 : 1;
    int across = rng_round(rng, (uint32_t)abs(vx) << (16 - FLY_SHIFT));
    int down = rng_round(rng, (uint32_t)abs(vy) << (16 - FLY_SHIFT));
    int to_x = x, to_y = y;
    // A step that is blocked is spent, so the cell slides along what is in its way.
    while (across + down > 0) {
        if (rng_below(rng, across + down) < across) {
            across--;
            if (is_open(grid, to_x + step_x, to_y)) to_x += step_x;
        } else {
            down--;
            if (is_open(grid, to_x, to_y + step_y)) to_y += step_y;
        }
    }
    ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    if (rank > RANK_AIR && vy < 0) cell.plane[PLANE_MOTION] &= (uint8_t)~MOTION_SPEED;
    grid_set(grid, x, y, grid_get(grid, grid_index(grid, to_x, to_y)));
    grid_set(grid, to_x, to_y, cell);
}
