// Reads and fills pools, 64 cells at a time. For kernel files only.
#pragma once

#include "rules/lanes.h"
#include "rules/pressure.h"

// A bit for each of 64 cells whose byte is from `least` to `most`.
ASH_INLINE uint64_t bytes_between(const uint8_t *first, int least, int most) {
    uint64_t bits = 0;
    EACH_VECTOR(lane) {
        const vec bytes = vec_load(first + lane);
        bits |= mask_bits(least == most ? vec_is(bytes, least)
                                        : ~(vec_under(bytes, least) | vec_over(bytes, most)))
                << lane;
    }
    return bits;
}

// A bit for each of 64 cells whose motion is `wanted` in the bits of `field`.
ASH_INLINE uint64_t motions_are(const uint8_t *first, int field, int wanted) {
    uint64_t bits = 0;
    EACH_VECTOR(lane)
        bits |= mask_bits(vec_is(vec_load(first + lane) & (int8_t)field, wanted)) << lane;
    return bits;
}

ASH_INLINE const uint8_t *ranks_at(const ash_grid *grid, int column, int y) {
    return grid->plane[PLANE_RANK] + grid_index(grid, column * CHUNK_WIDTH, y);
}

ASH_INLINE const uint8_t *motions_at(const ash_grid *grid, int column, int y) {
    return grid->plane[PLANE_MOTION] + grid_index(grid, column * CHUNK_WIDTH, y);
}

ASH_INLINE uint64_t liquid_cells(const uint8_t *ranks) {
    return bytes_between(ranks, RANK_AIR + 1, RANK_HEAVIEST_LIQUID);
}

// New cells count, since they have not fallen yet.
ASH_INLINE uint64_t resting_cells(const uint8_t *motions) {
    return motions_are(motions, MOTION_SPEED & ~SPEED_NEW, 0);
}

ASH_INLINE uint64_t resting_liquid(const ash_grid *grid, int column, int y) {
    return liquid_cells(ranks_at(grid, column, y)) & resting_cells(motions_at(grid, column, y));
}

// Solids that are not moving bodies.
ASH_INLINE uint64_t roof_cells(const uint8_t *ranks) {
    return bytes_between(ranks, RANK_SOLID, RANK_ANCHOR);
}

ASH_INLINE uint64_t roofed_cells(const ash_grid *grid, int column, int y) {
    return y ? roof_cells(ranks_at(grid, column, y - 1)) : 0;
}

// Those under a roof with liquid on both sides. Every pipe that turns back up or down has one, and
// most pockets in porous ground have none.
ASH_INLINE uint64_t passage_cells(const ash_grid *grid, int column, int y) {
    const uint8_t *const ranks = ranks_at(grid, column, y);
    return roofed_cells(grid, column, y) & liquid_cells(ranks - 1) & liquid_cells(ranks + 1);
}

// Meaningful only for liquid.
ASH_INLINE uint64_t held_cells(const ash_grid *grid, int column, int y) {
    return motions_are(motions_at(grid, column, y), MOTION_HELD, MOTION_HELD);
}

// Spreads `seeds` both ways along the runs of `room` that hold them.
ASH_INLINE uint64_t spread(uint64_t seeds, uint64_t room) {
    seeds |= ((seeds + room) ^ room) & room;
    ASH_UNROLLED
    for (int reach = 1; reach < 64; reach *= 2) {
        seeds |= seeds >> reach & room;
        room &= room >> reach;
    }
    return seeds;
}

// A chunk row's index in the search's bit planes.
ASH_INLINE size_t word_of(const ash_grid *grid, int column, int y) {
    return (size_t)y * (size_t)grid->chunks.column_count + (size_t)column;
}

// The cells that touch a patch on one side, in the chunk row that lies there.
ASH_INLINE ash_patch patch_beside(ash_patch patch, ash_side side) {
    switch (side) {
    case SIDE_BELOW: return (ash_patch){patch.cells, patch.column, patch.y + 1};
    case SIDE_LEFT: return (ash_patch){patch.cells << 63, patch.column - 1, patch.y};
    case SIDE_RIGHT: return (ash_patch){patch.cells >> 63, patch.column + 1, patch.y};
    default: return (ash_patch){patch.cells, patch.column, patch.y - 1};
    }
}

ASH_INLINE ash_patch patch_at(int x, int y) {
    return (ash_patch){(uint64_t)1 << x % CHUNK_WIDTH, x / CHUNK_WIDTH, y};
}

ASH_INLINE bool patch_is_in(const ash_grid *grid, ash_patch patch) {
    return patch.cells && grid_contains(grid, patch.column * CHUNK_WIDTH, patch.y);
}

static const struct {
    int x, y;
} side_steps[] = {[SIDE_BELOW] = {0, 1}, [SIDE_LEFT] = {-1, 0}, [SIDE_RIGHT] = {1, 0}};

// The cells of a patch with air or gas on one side, which is not the top.
ASH_INLINE uint64_t open_on(const ash_grid *grid, ash_patch patch, ash_side side) {
    const int left = patch.column * CHUNK_WIDTH + side_steps[side].x;
    return patch.cells &
           bytes_between(grid->plane[PLANE_RANK] +
                             grid_index(grid, left, patch.y + side_steps[side].y),
                         INT8_MIN, RANK_AIR) &
           bytes_between(grid->side_walls + left, 0, 0);
}

// Holds the liquid in a pool's primed pipes, lets go of the rest, and adds the pipes' outlets to
// the contacts. False if memory runs out.
bool ASH_KERNEL(ash_hold_siphons)(ash_pressure *pressure, ash_pool *pool);
