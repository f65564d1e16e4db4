// How deep each cell of liquid lies. For kernel files only.
//
// A column's depth comes from two counts over the LIQUID_DEPTH cells above: of those that are
// liquid, and of those up to the first open one. By the second alone a bubble would trail a streak,
// and by the first alone it would be shallow under a boat or a ledge. What covers liquid counts for
// five eighths, about as much of it as is under water when it floats, so a raft leaves no band.
//
// The depths are then blurred sideways, or the end of a ledge would cast a hard edge down through
// the liquid. All this is done only for every DEPTH_ROWS rows.
#pragma once

#include "paint/cell_run.h"

enum { DEPTH_REACH = 1 + 2 + 4 };
_Static_assert(LIQUID_DEPTH % DEPTH_ROWS == 0 && CHUNK_HEIGHT % DEPTH_ROWS == 0,
               "rows are counted in whole groups, each within one chunk");

// Those counts for one vector of a tile's columns, as of the last row that needed them.
typedef struct column_depths {
    vec liquid, covering;
    int row;
} column_depths;

// Zero it at the start of a tile.
typedef struct depth_rows {
    column_depths columns[TILE_RUNS];
    uint8_t depths[TILE_PITCH]; // In the first of the DEPTH_ROWS rows before `end`.
    int end;
} depth_rows;

// The world's top is open.
ASH_INLINE vec depth_of(const cell_run *run, column_depths *columns) {
    const int y = run->row.y, first = max_int(y - LIQUID_DEPTH, 0);
    const bool goes_on = columns->row > first;
    column_depths now = goes_on ? *columns : (column_depths){.row = first};
    for (; now.row < y; now.row += DEPTH_ROWS) {
        for (int i = 0; i < DEPTH_ROWS; i++) {
            const vec rank = run_ranks(run, 0, now.row + i - y);
            now.covering = vec_keep(vec_over(rank, RANK_AIR), now.covering + 1);
            now.liquid -= minus_one(lanes_liquid(rank));
        }
        now.covering = vec_min(now.covering, vec_splat(LIQUID_DEPTH));
        for (int i = 0; goes_on && now.row >= LIQUID_DEPTH && i < DEPTH_ROWS; i++)
            now.liquid +=
                minus_one(lanes_liquid(run_ranks(run, 0, now.row + i - y - LIQUID_DEPTH)));
    }
    *columns = now;
    const vec most = vec_max(now.liquid, now.covering);
    return vec_average(most, vec_average(now.liquid, vec_average(now.liquid, most)));
}

// Weighs cells that are `step` apart as 1:2:1. A cell's own depth stands in for what is not liquid.
ASH_INLINE void blur_depths(const run_list *runs, const uint8_t *ranks, const uint8_t *from,
                            uint8_t *to, int step) {
    EACH_LISTED(i, *runs) {
        const vec own = vec_load(from + i);
        vec sides[2];
        for (ptrdiff_t side = 0, at = i - step; side < 2; side++, at += 2 * step)
            sides[side] = vec_select(lanes_liquid(vec_load(ranks + at)), vec_load(from + at), own);
        vec_store(to + i, vec_average(vec_average(sides[0], sides[1]), own));
    }
}

// Makes `depths` right from DEPTH_REACH inside the span on. Takes the first rows of groups, in
// order.
ROW_PASS void find_depths(depth_rows *rows, const cell_row *first, pixel_span span,
                          uint64_t occupied) {
    const cell_row row = *first;
    uint8_t padded[TILE_PITCH + 2 * CHUNK_WIDTH]; // The blurs read past both ends.
    uint8_t *const rough = padded + CHUNK_WIDTH;
    run_list wet;
    wet.count = 0;
    for (int i = span.start; i < span.end; i += VEC_LANES) {
        if (!(occupied >> (unsigned)i / CHUNK_WIDTH & 1)) continue;
        const cell_run run = cell_run_at(&row, i);
        mask liquid = lanes_liquid(run.rank);
        for (int down = 1; down < DEPTH_ROWS; down++)
            liquid |= lanes_liquid(run_ranks(&run, 0, down));
        if (!mask_any(liquid)) continue;
        vec_store(rough + i, depth_of(&run, &rows->columns[i / VEC_LANES]));
        wet.places[wet.count++] = (uint16_t)i;
    }
    blur_depths(&wet, row.ranks, rough, rows->depths, 1);
    blur_depths(&wet, row.ranks, rows->depths, rough, 2);
    blur_depths(&wet, row.ranks, rough, rows->depths, 4);
    rows->end = row.y + DEPTH_ROWS;
}

// For the vector at `i` in the tile's rows.
ASH_INLINE vec depths_at(const depth_rows *rows, ptrdiff_t i, int y) {
    return vec_min(vec_load(rows->depths + i) + (int8_t)(y & (DEPTH_ROWS - 1)),
                   vec_splat(LIQUID_DEPTH));
}
