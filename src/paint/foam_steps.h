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

// A chunk's foam, for each of its cells in one row.
typedef struct foam_span {
    uint8_t speed[CHUNK_WIDTH], swirl[CHUNK_WIDTH];
} foam_span;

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

static inline void stretch_foam(const foam_rows *foam, int chunk, int y, foam_span *span) {
    const size_t start = (size_t)chunk * sizeof(ash_foam_nodes);
    const uint8_t *upper = (const uint8_t *)foam->nodes[y / BLOCK & 1] + start;
    const uint8_t *lower = (const uint8_t *)foam->nodes[~(y / BLOCK) & 1] + start;
    stretch_nodes(upper, lower, y % BLOCK, span->speed);
    stretch_nodes(upper + TILE_BLOCKS, lower + TILE_BLOCKS, y % BLOCK, span->swirl);
}

// How far one vector of a tile's columns is under the surface, as of the last row that needed it.
typedef struct column_surfaces {
    vec loss;    // What that takes from a cell's foam, from 0 to 255.
    vec air_run; // How many open cells are just above.
    int next_row;
} column_surfaces;

// A bubble is no surface, or it would trail a streak. Rows that are too far up to count are left
// out, so the result is the same wherever a tile begins.
ASH_INLINE vec loss_from_above(const cell_run *run, column_surfaces *columns) {
    const int y = run->row.y, first = max_int(y - FOAM_DEPTH - BUBBLE_SIZE, 0);
    const bool fresh = columns->next_row <= first;
    vec loss = fresh ? vec_splat(255) : columns->loss,
        air_run = fresh ? (vec){0} : columns->air_run;
    for (int row = max_int(columns->next_row, first); row < y; row++) {
        const vec rank = run_ranks(run, 0, row - y);
        air_run =
            vec_keep(vec_under(rank, RANK_AIR + 1), vec_min(air_run, vec_splat(BUBBLE_SIZE)) + 1);
        loss = vec_add_saturated(loss, vec_splat(DEPTH_LOSS));
        const mask ends = vec_over(rank, RANK_BODY - 1) | vec_is(loss, FOAM_DEPTH * DEPTH_LOSS);
        loss = vec_keep(vec_under(air_run, BUBBLE_SIZE + 1), loss | vec_keep(ends, vec_splat(255)));
    }
    *columns = (column_surfaces){loss, air_run, y};
    return loss;
}

// A cell that touches any air counts as just under the surface.
ASH_INLINE vec depth_loss(const cell_run *run, const neighbors *near, column_surfaces *columns) {
    const vec loss = loss_from_above(run, columns);
    const mask beside = vec_under(near->above, RANK_AIR + 1) | vec_under(near->left, RANK_AIR + 1) |
                        vec_under(near->right, RANK_AIR + 1) | vec_under(near->below, RANK_AIR + 1);
    return vec_select(beside, vec_min(loss, vec_splat(DEPTH_LOSS)), loss);
}

ASH_INLINE vec half_again(vec v) {
    return vec_add_saturated(v, top_bits(v, 7));
}

// Froth reaches only half as deep in the gaps, so that it has a ragged underside.
ASH_INLINE vec froth_of(const cell_run *run, const neighbors *near, vec speed, vec gaps,
                        column_surfaces *columns) {
    const vec at_surface = vec_sub_saturated(speed, top_bits(gaps, 7));
    const vec loss = depth_loss(run, near, columns),
              thin = half_again(vec_sub_saturated(gaps, vec_splat(88)));
    return vec_sub_saturated(at_surface, vec_add_saturated(loss, vec_min(half_again(loss), thin)));
}

// How much faster than FOAM_FALL each cell falls.
ASH_INLINE vec foaming_fall(vec motion) {
    return vec_sub_saturated(motion & MOTION_SPEED, vec_splat(FOAM_FALL));
}

// Steps of brightness to add: for froth near the air, and for single bubbles in a swirl. `span` is
// that of the run's chunk, or NULL where the currents make no foam.
ASH_INLINE vec foam_steps(const cell_run *run, const foam_span *span, column_surfaces *columns) {
    const vec motion = vec_load(run->row.motions + run->x);
    vec speed = shifted(foaming_fall(motion), 4), swirl = {0};
    speed = vec_add_saturated(speed, top_bits(speed, 6));
    if (span) {
        speed = vec_max(speed, vec_load(span->speed + (unsigned)run->x % CHUNK_WIDTH));
        swirl = vec_load(span->swirl + (unsigned)run->x % CHUNK_WIDTH);
    }
    const vec grain = shifted(run->tag & TAG_SHADE, 5);
    const vec patches = run_pattern(run, PATTERN_CLOUD, run->row.clock / FOAM_DRIFT_TICKS);
    const vec gaps = vec_average(grain, patches);
    const neighbors near = run_neighbors(run);
    vec left = half_again(froth_of(run, &near, speed, gaps, columns));
    if (span) left = vec_max(left, vec_sub_saturated(swirl, vec_average(grain, gaps)));
    return vec_keep(lanes_liquid(run->rank) & ~vec_under(motion, 0), top_bits(left, 3));
}
