// Works out how much foam (see foam.h) brightens a vector of cells. For kernel files only.
#pragma once

#include "paint/cell_run.h"

enum {
    DEPTH_LOSS = 15, // Of foam, out of 255, for each cell of depth.
    BUBBLE_SIZE = 3, // Air that is no taller is a bubble, and not the surface.
};

// The rows of nodes above and below the row of cells that is being colored.
typedef struct foam_rows {
    ash_foam_nodes nodes[2][TILE_PITCH / CHUNK_WIDTH];
    uint64_t chunks[2]; // A bit for each chunk whose cells those nodes give foam.
    uint8_t speed[TILE_PITCH],
        swirl[TILE_PITCH]; // For each cell, in the chunks that are stretched.
} foam_rows;

// Fills the slot that a row of nodes shares with every second one.
static inline void find_foam_row(foam_rows *foam, const ash_frame *frame, ash_bounds tile,
                                 int row) {
    uint64_t found = 0;
    const int first = tile_origin(tile) / CHUNK_WIDTH;
    for (int i = 1; frame->currents->regions.count && i < tile_chunk_count(tile); i++)
        if (ash_find_foam(frame->currents, first + i, row, &foam->nodes[row & 1][i]))
            found |= (uint64_t)1 << i;
    foam->chunks[row & 1] = found | found >> 1;
}

static inline void stretch_nodes(const uint8_t *upper, const uint8_t *lower, int down,
                                 uint8_t *cells) {
    uint64_t levels[TILE_BLOCKS + 1];
    for (int i = 0; i <= TILE_BLOCKS; i++) {
        const size_t at = i < TILE_BLOCKS ? (size_t)i : sizeof(ash_foam_nodes); // The next chunk's.
        levels[i] = (uint64_t)(upper[at] * (BLOCK - down) + lower[at] * down) / BLOCK;
    }
    // Each byte of a factor is the weight of a node for one cell.
    for (int i = 0; i < TILE_BLOCKS; i++) {
        const uint64_t block =
            levels[i] * 0x0102030405060708u + levels[i + 1] * 0x0706050403020100u;
        memcpy(cells + i * BLOCK, &block, sizeof block);
    }
}

static inline uint64_t foamy_chunks(const foam_rows *foam) {
    return foam->chunks[0] | foam->chunks[1];
}

static inline void stretch_foam(foam_rows *foam, int chunk, int y) {
    const size_t start = (size_t)chunk * sizeof(ash_foam_nodes);
    const uint8_t *upper = (const uint8_t *)foam->nodes[y / BLOCK & 1] + start;
    const uint8_t *lower = (const uint8_t *)foam->nodes[~(y / BLOCK) & 1] + start;
    stretch_nodes(upper, lower, y % BLOCK, foam->speed + chunk * CHUNK_WIDTH);
    stretch_nodes(upper + TILE_BLOCKS, lower + TILE_BLOCKS, y % BLOCK,
                  foam->swirl + chunk * CHUNK_WIDTH);
}

// How far one vector of a tile's columns is under the surface, as of the last row that needed it.
typedef struct column_surfaces {
    vec loss;    // What that takes from a cell's foam, from 0 to 255.
    vec air_run; // How many open cells are just above.
    int next_row;
} column_surfaces;

// A bubble is no surface, or it would trail a streak.
ASH_INLINE void pass_surface(column_surfaces *columns, vec rank) {
    const vec air_run = vec_keep(vec_under(rank, RANK_AIR + 1),
                                 vec_min(columns->air_run, vec_splat(BUBBLE_SIZE)) + 1);
    const vec loss = vec_add_saturated(columns->loss, vec_splat(DEPTH_LOSS));
    const mask ends = vec_over(rank, RANK_BODY - 1) | vec_is(loss, FOAM_DEPTH * DEPTH_LOSS);
    columns->loss = vec_keep(vec_under(air_run, BUBBLE_SIZE + 1), vec_fill(ends, loss));
    columns->air_run = air_run;
}

// Takes the columns to the row above. Rows that are too far up to count are left out, so the result
// is the same wherever a tile begins.
ROW_PASS void catch_up_surface(column_surfaces *columns, const uint8_t *ranks, ptrdiff_t stride,
                               int y) {
    const int first = max_int(y - FOAM_DEPTH - BUBBLE_SIZE, 0);
    column_surfaces now =
        columns->next_row <= first ? (column_surfaces){vec_splat(255), {0}, first} : *columns;
    for (; now.next_row < y - 1; now.next_row++)
        pass_surface(&now, vec_load(ranks + (now.next_row - y) * stride));
    *columns = now;
}

// A cell that touches any air counts as just under the surface.
ASH_INLINE vec depth_loss(const cell_run *run, const neighbors *near, column_surfaces *columns) {
    pass_surface(columns, near->above);
    columns->next_row = run->row.y;
    const vec loss = columns->loss;
    const mask beside = vec_under(near->above, RANK_AIR + 1) | vec_under(near->left, RANK_AIR + 1) |
                        vec_under(near->right, RANK_AIR + 1) | vec_under(near->below, RANK_AIR + 1);
    return vec_select(beside, vec_min(loss, vec_splat(DEPTH_LOSS)), loss);
}

ASH_INLINE vec half_again(vec v) {
    return vec_add_saturated(v, vec_average(v, (vec){0}));
}

// Froth reaches only half as deep in the gaps, so that it has a ragged underside.
ASH_INLINE vec froth_of(const cell_run *run, const neighbors *near, vec speed, vec gaps,
                        column_surfaces *columns) {
    const vec at_surface = vec_sub_saturated(speed, vec_average(gaps, (vec){0}));
    const vec loss = depth_loss(run, near, columns),
              thin = half_again(vec_sub_saturated(gaps, vec_splat(88)));
    return vec_sub_saturated(at_surface, vec_add_saturated(loss, vec_min(half_again(loss), thin)));
}

// How much faster than FOAM_FALL each cell falls, up to what makes the most foam.
ASH_INLINE vec foaming_fall(vec motion) {
    return vec_min(vec_sub_saturated(motion & MOTION_SPEED, vec_splat(FOAM_FALL)), vec_splat(12));
}

// Steps of brightness to add: for froth near the air, and for single bubbles in a swirl. The
// columns must have caught up, and a chunk that is `in_current` must be stretched.
ASH_INLINE vec foam_steps(const cell_run *run, const foam_rows *foam, bool in_current,
                          column_surfaces *columns) {
    const vec motion = vec_load(run->row.motions + run->x);
    vec speed = (vec)((uvec16)foaming_fall(motion) * 20);
    if (in_current) speed = vec_max(speed, vec_load(foam->speed + run->x));
    const vec grain = shifted(run->tag & TAG_SHADE, 5);
    const vec patches = run_pattern(run, PATTERN_CLOUD, run->row.clock / FOAM_DRIFT_TICKS);
    const vec gaps = vec_average(grain, patches);
    const neighbors near = run_neighbors(run);
    vec left = half_again(froth_of(run, &near, speed, gaps, columns));
    if (in_current)
        left = vec_max(left,
                       vec_sub_saturated(vec_load(foam->swirl + run->x), vec_average(grain, gaps)));
    return vec_keep(lanes_liquid(run->rank) & ~vec_under(motion, 0), top_bits(left, 3));
}
