// Looking through the grid sixteen cells of a row at a time.
#pragma once

#include "base/vec.h"
#include "bodies/strips.h"

_Static_assert(VEC_LANES == 16, "this is for the files that are not kernels");

// Rows are padded, so this may start at any cell of the world.
static inline vec lanes_at(const ash_grid *grid, ash_plane plane, ptrdiff_t at) {
    return vec_load(grid->plane[plane] + at);
}

// A bit for each of the first `count` lanes in which a comparison holds.
static inline uint64_t lanes_bits(vec holds, int count) {
    return mask_bits(holds) & (((uint64_t)1 << min_int(count, VEC_LANES)) - 1);
}

// The cells of a strip that have at least this rank, which is above RANK_AIR.
static inline uint64_t strip_ranked(const ash_grid *grid, int left, int y, int least) {
    uint64_t bits = 0;
    for (int x = 0; x < STRIP; x += VEC_LANES)
        bits |= mask_bits(
                    vec_over(lanes_at(grid, PLANE_RANK, grid_index(grid, left + x, y)), least - 1))
                << x;
    return bits;
}

// The cells of a strip whose motion byte has this flag.
static inline uint64_t strip_flagged(const ash_grid *grid, int left, int y, int flag) {
    uint64_t bits = 0;
    for (int x = 0; x < STRIP; x += VEC_LANES)
        bits |= mask_bits(
                    vec_has_any(lanes_at(grid, PLANE_MOTION, grid_index(grid, left + x, y)), flag))
                << x;
    return bits;
}

typedef struct ash_phases_seen {
    bool liquid, powder, terrain;
} ash_phases_seen;

// What an area holds, of the part that is in the world.
static inline ash_phases_seen phases_in(const ash_grid *grid, ash_bounds area) {
    static const vec LANE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    area = bounds_shared(area, grid_bounds(grid));
    vec liquid = {0}, powder = {0}, terrain = {0};
    for (int x = area.left; x <= area.right; x += VEC_LANES) {
        const vec within = LANE <= (int8_t)min_int(area.right - x, VEC_LANES);
        for (int y = area.top; y <= area.bottom; y++) {
            const vec ranks = lanes_at(grid, PLANE_RANK, grid_index(grid, x, y)) & within;
            liquid |= (ranks > RANK_AIR) & (ranks < RANK_POWDER);
            powder |= (ranks >= RANK_POWDER) & (ranks < RANK_BODY);
            terrain |= ranks > RANK_BODY;
        }
    }
    return (ash_phases_seen){lanes_bits(liquid, VEC_LANES), lanes_bits(powder, VEC_LANES),
                             lanes_bits(terrain, VEC_LANES)};
}
