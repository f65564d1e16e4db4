#include "rules/tumble.h"

enum { COAST_ODDS = 64 }; // In 256, at each step.

static int rank_at(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) ? grid_rank(grid, grid_index(grid, x, y)) : RANK_ANCHOR;
}

static bool lets_by(int obstacle, int rank) {
    return obstacle <= RANK_AIR || obstacle == rank;
}

// It goes no lower than a fall would, which keeps it clear of the other jobs' bands. Grains of its
// own rank do not stop it: they would pass its momentum on.
static void tumble(ash_sweep *sweep, int from_x, int heading, ash_dice dice) {
    const ash_grid *grid = sweep->grid;
    ash_grain grain = grid_get(grid, sweep->row + from_x);
    const int drag = grain.plane[PLANE_MOTION] & MOTION_DRAG, rank = grain_rank(grain);
    int x = from_x, y = sweep->y;
    for (int steps = LONGEST_FALL, next_x = x, next_y = y; steps > 0; steps--) {
        if (rank_at(grid, next_x, next_y + 1) > RANK_AIR) {
            next_x += heading;
            if (!lets_by(rank_at(grid, next_x, next_y), rank)) break;
        }
        // Unless it is steep here, it may coast a little, which leaves the slope gentler than 45°.
        const bool coasts = next_y > sweep->y && rank_at(grid, next_x, next_y + 2) > RANK_AIR &&
                            dice_below(&dice, 256) < COAST_ODDS - drag / 4;
        if (!coasts && !lets_by(rank_at(grid, next_x, ++next_y), rank)) break;
        if (rank_at(grid, next_x, next_y) > RANK_AIR) continue;
        x = next_x;
        y = next_y;
    }
    if (y == sweep->y) return;

    // One that comes to rest in a row still to be swept may tumble on from there.
    const int speed =
        rank_at(grid, x, y + 1) > RANK_AIR ? 0 : min_int(2 * (y - sweep->y), SPEED_MOST);
    grain.plane[PLANE_MOTION] =
        (uint8_t)(drag | speed | (heading < 0 ? MOTION_LEFT : MOTION_RIGHT));
    const ptrdiff_t to = grid_index(grid, x, y);
    grid_put(grid, sweep->row + from_x, grain_displaced_by(grid_get(grid, to), grain));
    grid_put(grid, to, grain);
    sweep_stir(sweep, x);
}

void ash_tumble(ash_sweep *sweep, int x, uint64_t grains, int heading) {
    const uint64_t key = sweep_key(sweep, FOR_TUMBLING);
    while (grains) {
        const int from_x = x + take_lowest_bit(&grains);
        tumble(sweep, from_x, heading, (ash_dice){random_mix(key, (uint64_t)from_x)});
    }
}
