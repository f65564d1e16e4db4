#include "rules/tumble.h"

#include "rules/lanes.h"

enum { COAST_ODDS = 64 }; // The chance in 256, at each step, that a grain does not drop.

typedef struct offset {
    int across, down;
} offset;

// The square of cells that a grain may reach, a bit each. The grain is at bit 0, a row is a byte,
// and the next bit lies in the direction that it is heading.
enum { SIDE = LONGEST_FALL + 1 };
typedef struct slope {
    uint64_t filled, on_filled; // Neither air nor gas; and the cells just above those.
    uint64_t barred;
} slope;
_Static_assert(SIDE *SIDE == 64, "a slope must fill a word");

// Grains of its own rank do not bar the way: they would pass its momentum on.
ASH_INLINE slope slope_from(const uint8_t *grain, ptrdiff_t stride, int heading, offset room) {
    uint64_t rows[SIDE + 1];
    const uint8_t *const first = grain - LONGEST_FALL * (heading < 0);
    ASH_UNROLLED
    for (int row = 0; row <= SIDE; row++) {
        uint64_t ranks;
        memcpy(&ranks, first + row * stride, sizeof ranks);
        rows[row] = ranks ^ ((ranks ^ __builtin_bswap64(ranks)) & -(uint64_t)(heading < 0));
    }
    slope s = {0};
    uint64_t alike = 0;
    EACH_VECTOR(lane) {
        const vec rank = vec_load((const uint8_t *)rows + lane);
        s.filled |= mask_bits(vec_over(rank, RANK_AIR)) << lane;
        s.on_filled |= mask_bits(vec_over(vec_load((const uint8_t *)(rows + 1) + lane), RANK_AIR))
                       << lane;
        alike |= mask_bits(vec_is(rank, *grain)) << lane;
    }
    const uint64_t inside = 0x0101010101010101u * ((2u << min_int(room.across, LONGEST_FALL)) - 1) &
                            UINT64_MAX >> SIDE * max_int(LONGEST_FALL - room.down, 0);
    s.barred = (s.filled & ~alike) | ~inside;
    return s;
}

// The last open cell on the grain's way down the slope. It goes no lower than a fall would, which
// keeps it clear of other threads' bands. The way is too random to predict, so it has no branches.
ASH_INLINE offset follow_slope(slope s, int coast_odds, uint64_t rolls) {
    uint64_t passed = 0, stops = 0, at = 0;
    ASH_UNROLLED
    for (int step = 0; step < LONGEST_FALL; step++, rolls >>= 8) {
        at += s.on_filled >> at & 1;
        passed |= (uint64_t)1 << at;
        // Unless it is steep here, it may coast a little, which leaves the slope gentler than 45°.
        const uint64_t may_coast = step > 0 && (int)(rolls & 0xFF) < coast_odds;
        at += SIDE * (1 - (s.on_filled >> SIDE >> at & may_coast));
        stops |= (uint64_t)1 << at;
    }
    const uint64_t barred = (passed | stops) & s.barred;
    const int end = 63 - __builtin_clzll((stops & ~s.filled & ~barred & (barred - 1)) | 1);
    return (offset){end % SIDE, end / SIDE};
}

static void tumble(ash_sweep *sweep, int place, uint64_t rolls) {
    const ash_grid *grid = sweep->grid;
    const int x = place_x(place), y = sweep->top + place_row(place), heading = place_heading(place);
    const ptrdiff_t from = grid_index(grid, x, y);
    uint8_t *const motions = grid->plane[PLANE_MOTION];
    const int drag = motions[from] & MOTION_DRAG;
    const offset room = {heading < 0 ? x : grid->width - 1 - x, grid->height - 1 - y};
    const offset end =
        follow_slope(slope_from(grid->plane[PLANE_RANK] + from, grid->stride, heading, room),
                     COAST_ODDS - drag / 4, rolls);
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

void ASH_KERNEL(ash_tumble)(ash_sweep *sweep, ash_queue grains) {
    const uint64_t key = sweep_key(sweep, FOR_TUMBLING);
    while (queue_has_any(grains)) {
        const int place = queue_take(&grains);
        // The wind may have carried it off.
        if (rank_phase(grid_rank(sweep->grid, sweep_index(sweep, place))) == ASH_POWDER)
            tumble(sweep, place, random_mix(key, key_for_places(sweep->grid, (uint64_t)place)));
    }
}
