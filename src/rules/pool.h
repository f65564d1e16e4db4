// What the pressure search knows about a pool, which is connected resting liquid of any kinds.
#pragma once

#include "grid/grid.h"

// Some cells of one chunk's row, a bit each.
typedef struct ash_patch {
    uint64_t cells;
    int column, y;
} ash_patch;

typedef ASH_ARRAY(ash_patch) ash_patches;

// For finding the layer that holds a cell. A chunk row's patches are chained, the newest first.
typedef struct ash_patch_link {
    uint32_t next; // A patch, counted from the pool's first.
    int layer;
} ash_patch_link;

enum { NO_ROW = ASH_MAX_WORLD_SIDE };

typedef struct ash_pool {
    size_t first_patch;
    int level;           // The row of its highest open surface.
    int highest_roof;    // The highest row in which it passes under a solid.
    bool has_held_cells; // As the search began.
    int pipe_cells;      // How many cells of primed pipes lie in the row above `level`.
} ash_pool;

// A connected part of a pool with one rank. Layer 0 stands for all air and gas.
typedef struct ash_pool_layer {
    int rank;
    size_t end_patch; // Its patches follow those of the layer before, up to here.
    // For the search for a cycle: the cheapest path that ends here, and its last edge or -1.
    int64_t cost;
    int edge;
} ash_pool_layer;

typedef enum ash_pool_contact_kind {
    CONTACT_SURFACE, // The layer's cell lies under air, gas or floating powder.
    CONTACT_OUTLET,  // An open cell beside or under the layer's held cell.
    CONTACT_LIQUID,  // The layer's cell touches a lighter liquid.
} ash_pool_contact_kind;

// A place where a layer meets something that it can push, or be pushed by.
typedef struct ash_pool_contact {
    ash_coord cell;
    uint16_t y; // The row at which pressure acts on it.
    uint8_t kind;
    uint8_t side;       // The side of the layer's cell that it is on.
    int layer, lighter; // The second is 0 unless it is a liquid.
} ash_pool_contact;

// A cell that one layer can take from another. The least key is the best.
typedef struct ash_pool_move {
    uint64_t key;
    ash_coord cell;
    uint16_t y;
    bool is_outlet;
} ash_pool_move;

// The moves by which layer `from` can take a cell of layer `to`, as a heap.
typedef struct ash_pool_edge {
    int from, to;
    int64_t cost; // Of its best move.
    uint64_t order;
    ash_pool_move *moves;
    size_t count;
} ash_pool_edge;

typedef struct ash_cycle_cell {
    ash_coord cell;
    int8_t rank; // Of the layer that it is taken from.
    bool is_outlet;
} ash_cycle_cell;

// Each of a cycle's cells takes the matter of the next, and the last that of the first.
typedef struct ash_cycle {
    uint64_t order;
    size_t first, count;
} ash_cycle;

// The first cell from `y` upwards that is not powder. It may be the row above the world.
static inline int pool_top_of_powder(const ash_grid *grid, int x, int y) {
    while (rank_phase(grid_rank_or_edge(grid, x, y)) == ASH_POWDER) y--;
    return y;
}
