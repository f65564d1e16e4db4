// Looking through the grid sixteen cells of a row at a time.
#pragma once

#include "bodies/strips.h"

enum { RANK_LANES = 16 };
typedef int8_t ash_rank_lanes __attribute__((vector_size(RANK_LANES)));

// Rows are padded, so this may start at any cell of the world.
static inline ash_rank_lanes lanes_at(const ash_grid *grid, ash_plane plane, ptrdiff_t at) {
    ash_rank_lanes lanes;
    memcpy(&lanes, grid->plane[plane] + at, sizeof lanes);
    return lanes;
}

// A bit for each of the first `count` lanes in which a comparison holds.
static inline uint64_t lanes_bits(ash_rank_lanes holds, int count) {
    uint64_t halves[2];
    memcpy(halves, &holds, sizeof halves);
    return (top_bits_of(halves[0]) | top_bits_of(halves[1]) << 8) &
           (((uint64_t)1 << min_int(count, RANK_LANES)) - 1);
}

typedef struct ash_phases_seen {
    bool liquid, powder, terrain;
} ash_phases_seen;

// What an area holds, of the part that is in the world.
static inline ash_phases_seen phases_in(const ash_grid *grid, ash_bounds area) {
    static const ash_rank_lanes LANE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    area = bounds_shared(area, grid_bounds(grid));
    ash_rank_lanes liquid = {0}, powder = {0}, terrain = {0};
    for (int x = area.left; x <= area.right; x += RANK_LANES) {
        const ash_rank_lanes within = LANE <= (int8_t)min_int(area.right - x, RANK_LANES);
        for (int y = area.top; y <= area.bottom; y++) {
            const ash_rank_lanes ranks =
                lanes_at(grid, PLANE_RANK, grid_index(grid, x, y)) & within;
            liquid |= (ranks > RANK_AIR) & (ranks < RANK_POWDER);
            powder |= (ranks >= RANK_POWDER) & (ranks < RANK_BODY);
            terrain |= ranks > RANK_BODY;
        }
    }
    return (ash_phases_seen){lanes_bits(liquid, RANK_LANES), lanes_bits(powder, RANK_LANES),
                             lanes_bits(terrain, RANK_LANES)};
}
