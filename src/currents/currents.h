// Currents: one velocity field for liquid and air, which moves real cells and keeps every one.
//
// The field lives on blocks of 8×8 cells, as a stream function at their corners, the nodes. The
// flow between two nodes is the difference of their values, so any stream function is free of
// divergence, however roughly it was solved. (Ando, Thuerey and Wojtan, "A stream function solver
// for liquid simulations", 2015.) Cells move along its contours. Those are closed loops, so the
// move is a permutation. The other rules go on as before, and they alone move what the field does
// not reach: the cells beside a wall, and those in passages under two blocks wide.
//
// The field exists only in regions: rectangles round what is moving, whose sides are walls to it.
// Each tick, for each region:
//
//     sample.c     reads the cells, block by block
//     forces.c     turns those samples into mass, drag, weight and lift
//     obstacles.c  gives all the nodes of one obstacle one value, so that nothing flows through it
//     momentum.c   sets up the equations and, once solver.c has solved them, advects the velocity
//     contours.c   interpolates the stream function to the corners of cells
//     carry.c      moves the cells, in as many passes as each chunk needs (move_chunk.c)
#pragma once

#include "ashfall/currents.h"
#include "rules/rules.h"

enum {
    BLOCK = 8,          // The side of a block, in cells.
    TILE = CHUNK_WIDTH, // Regions are made of squares with this side, in cells.
    TILE_BLOCKS = TILE / BLOCK,
    FASTEST_FLOW = 16, // In cells a tick.

    VELOCITY_STEPS = 1024, // In a cell a tick, as a node keeps it.
    WEIGHT_STEPS = 128,    // In the weight of water.
    STREAM_STEPS = 256,    // In a flow of one cell a tick.
};

// What lasts from one tick to the next at a block's top left corner.
typedef struct ash_flow_node {
    int16_t u, v;   // The velocity through the block's left side and through its top.
    int32_t stream; // The last solution, which is the first guess at the next.
} ash_flow_node;

typedef struct ash_flow_region {
    ash_flow_node *nodes; // See region_index.
    ash_bounds tiles;
    int calm_ticks; // Since anything in it was last out of balance or pushed.
} ash_flow_region;

typedef ASH_ARRAY(ash_flow_region) ash_flow_regions;

typedef struct ash_currents {
    ash_rules *rules;
    ash_flight *flight;
    const ash_allocator *allocator;
    uint64_t seed;
    bool enabled;
    int dust_rank;                                    // Air moves the resting powders up to this.
    uint8_t liquid_weights[RANK_HEAVIEST_LIQUID + 1]; // For each rank, in WEIGHT_STEPS.

    ash_flow_regions regions; // They never overlap, and are ordered by their top left corners.
    int wind;                 // Up to STRONGEST_WIND; negative is to the left.

    // Working memory.
    ASH_ARRAY(char) field_memory;
    ASH_ARRAY(ash_bounds) passages; // See passage.h.
    ASH_ARRAY(struct ash_replaced_cells) replaced;
    ash_flow_regions wanted;
    ASH_ARRAY(struct ash_node_run) runs;
} ash_currents;

enum { STRONGEST_WIND = 255 }; // A cell a tick.

// Expects the members up to `enabled` to be set, and the rest zero.
void ash_currents_init(ash_currents *currents);
void ash_currents_free(ash_currents *currents);

// Comes before the rules' step. False for want of memory, in which case some flow stood still.
bool ash_currents_step(ash_currents *currents, int64_t tick);

// Moves the regions with the grid's cells, and cuts them to where the world runs. False for want of
// memory, and then there are none.
bool ash_currents_translate(ash_currents *currents, ash_offset by);

// Whether the regions of a loaded save are as the step expects them.
bool ash_currents_are_sound(const ash_currents *currents);

// The flow at a point, in cells from the world's corner.
ash_flow ash_currents_at(const ash_currents *currents, float x, float y);

// Makes sure that a region holds these cells. False for want of memory.
bool ash_currents_cover(ash_currents *currents, ash_bounds cells);

// Takes the flow in the block that holds a cell a `share` of the way to a velocity. It does nothing
// where there is no region.
void ash_currents_push(ash_currents *currents, int x, int y, ash_flow velocity, float share);

// Likewise, but adds the velocity.
void ash_currents_add(ash_currents *currents, int x, int y, ash_flow velocity);

// Lets the next step's flow pass through a run of cells, which stay as they are. False for want of
// memory.
bool ash_currents_let_through(ash_currents *currents, int y, ash_run run);

// Unlike fmaxf and fminf, these are one instruction, and can be vectorized.
static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

// Whether a cell is light powder that lies open to the air, with room downwind.
static inline bool dust_can_move(const ash_currents *currents, int x, int y, int heading) {
    const ash_grid *grid = currents->rules->grid;
    const int rank = grid_rank_or_edge(grid, x, y);
    return rank > RANK_POWDER && rank <= currents->dust_rank &&
           grid_rank_or_edge(grid, x, y - 1) <= RANK_AIR &&
           grid_rank_or_edge(grid, x + heading, y) <= RANK_AIR;
}

// A region's nodes lie row by row, with a ring of blocks round it that stands for what is outside.
static inline int region_stride(ash_bounds tiles) {
    return bounds_columns(tiles) * TILE_BLOCKS + 2;
}

static inline int region_node_count(ash_bounds tiles) {
    return region_stride(tiles) * (bounds_rows(tiles) * TILE_BLOCKS + 2);
}

// Of a block, counted from the world's corner.
static inline int region_index(ash_bounds tiles, int column, int row) {
    return (row - tiles.top * TILE_BLOCKS + 1) * region_stride(tiles) + column -
           tiles.left * TILE_BLOCKS + 1;
}
