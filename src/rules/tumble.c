#include "rules/tumble.h"

enum { COAST_ODDS = 64 }; // The chance in 256, at each step, that a grain does not drop.

typedef struct offset {
    int across, down;
} offset;

static int lets_by(int obstacle, int rank) {
    return (obstacle <= RANK_AIR) | (obstacle == rank);
}

// The last open cell on the grain's way down the slope. It goes no lower than a fall would, which
// keeps it clear of other threads' bands. Grains of its own rank do not stop it: they would pass
// its momentum on. The way is too random to predict, so it is followed without branches.
static offset follow_slope(const int8_t *start, ptrdiff_t stride, int heading, offset room,
                           int coast_odds, uint64_t rolls) {
    const int rank = (int)*start;
    const int8_t *cell = start;
    offset now = {0}, end = {0};
    int goes_on = true;
    for (int step = 0; step < LONGEST_FALL && goes_on; step++, rolls >>= 8) {
        const int turns = cell[stride] > RANK_AIR;
        now.across += turns;
        cell += turns * heading;
        // Unless it is steep here, it may coast a little, which leaves the slope gentler than 45°.
        const int coasts =
            (now.down > 0) & (cell[2 * stride] > RANK_AIR) & ((int)(rolls & 0xFF) < coast_odds);
        goes_on = lets_by(*cell, rank) & (now.across <= room.across);
        now.down += !coasts;
        cell += stride & (coasts - 1);
        goes_on &= lets_by(*cell, rank) & (now.down <= room.down);
        const int stops_here = -(goes_on & (*cell <= RANK_AIR));
        end.across += (now.across - end.across) & stops_here;
        end.down += (now.down - end.down) & stops_here;
    }
    return end;
}

static void tumble(ash_sweep *sweep, int place, uint64_t rolls) {
    const ash_grid *grid = sweep->grid;
    const int x = place_x(place), y = sweep->top + place_row(place), heading = place_heading(place);
    const ptrdiff_t from = grid_index(grid, x, y);
    uint8_t *const motions = grid->plane[PLANE_MOTION];
    const int drag = motions[from] & MOTION_DRAG;
    const offset room = {heading < 0 ? x : grid->width - 1 - x, grid->height - 1 - y};
    const offset end = follow_slope((const int8_t *)grid->plane[PLANE_RANK] + from, grid->stride,
                                    heading, room, COAST_ODDS - drag / 4, rolls);
    if (!end.down) return;

    const ptrdiff_t to = from + grid_index(grid, end.across * heading, end.down);
    const int speed =
        min_int(2 * end.down, SPEED_MOST) * (grid_rank(grid, to + grid->stride) <= RANK_AIR);
    motions[from] = (uint8_t)(drag | speed | MOTION_LEFT << (heading > 0));
    grid_swap(grid, from, to);
    if (grid->plane[PLANE_TAG][from] & TAG_BURNING)
        grid_put(grid, from, cell_displaced_by(grid_get(grid, from), grid_get(grid, to)));
    sweep_mark_dirty(sweep, x + end.across * heading);
}

void ash_tumble(ash_sweep *sweep, ash_queue grains) {
    const uint64_t key = sweep_key(sweep, FOR_TUMBLING);
    while (queue_has_any(grains)) {
        const int place = queue_take(&grains);
        // The wind may have carried it off.
        if (rank_phase(grid_rank(sweep->grid, sweep_index(sweep, place))) == ASH_POWDER)
            tumble(sweep, place, random_mix(key, key_for_places(sweep->grid, (uint64_t)place)));
    }
}
