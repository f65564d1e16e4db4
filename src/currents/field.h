// The working arrays for one region in one tick.
//
// Each has an entry for every block and its top left node, at region_index. The block's left side
// joins node n to n + stride, and the flow to the right through it is stream[n + stride] -
// stream[n]. Its top joins n to n + 1, and the flow down through it is stream[n] - stream[n + 1].
// A row and more of zeros lie before and after each array, so a loop needs no case for its ends.
#pragma once

#include "base/simd.h"
#include "currents/currents.h"
#include "rules/slabs.h"

enum {
    MOST_LEVELS = 13,
    SUM_LANES = 16,
    BLOCK_ROWS = CHUNK_HEIGHT / BLOCK, // In a chunk.
};

enum {
    BLOCK_MATTER = 1, // It holds something that the flow carries,
    BLOCK_GRAINS = 2, // and some of that is powder.
    NEAR_SHIFT = 2,   // For the same within FASTEST_FLOW cells.
    BLOCK_NEAR_MATTER = BLOCK_MATTER << NEAR_SHIFT,
    BLOCK_NEAR_GRAINS = BLOCK_GRAINS << NEAR_SHIFT,
    BLOCK_DUSTY = 16, // It holds light powder.
    BLOCK_RISING_GAS = 32,
    BLOCK_THICK = 64, // It holds liquid, or is nearly full of gas.
};

// A weighted Laplacian on a grid of nodes, with the vectors that a multigrid cycle needs.
typedef struct ash_level {
    int stride, rows;
    int count;            // A multiple of SUM_LANES.
    float *across, *down; // The weights of the edges to the next node and to the one below.
    float *fixed;         // The weight of the edges to nodes that are held at zero.
    float *step;          // Jacobi's factor. It is 0 for a node that is no unknown.
    float *residual, *correction, *spare;
} ash_level;

// Some solid nodes side by side.
typedef struct ash_node_run {
    int first, count;
    int obstacle; // The index of its obstacle's first run.
    int size;     // In that first run: the obstacle's nodes,
    float sum;    // and room for a sum over them.
} ash_node_run;

typedef struct ash_field {
    ash_currents *currents;
    const ash_grid *grid;
    ash_flow_region *region;
    int64_t tick;
    ash_bounds blocks; // The region's that are in the world, counted from the world's corner.
    ash_band_range bands;
    ash_slabs slabs;
    int stride, count;

    uint8_t *aperture, *flags;
    uint8_t *left_aperture; // The rows that are open on both sides of the block's left side.

    // For each block. These share the solver's memory, and last until its equations are set up.
    float *density;      // With water's about 1.
    float *lower_mass;   // The part of that which moves with the block's bottom side.
    float *resistance;   // Density times the share of speed that is lost in a tick.
    float *wind_grip;    // Likewise, towards the wind's speed.
    float *lower_forces; // What each block adds to the nodes under it.

    float *fall_speed;
    float *u_mass, *v_mass; // For each side; 0 if it is closed.
    float *stream;
    float *u, *v; // These share the solver's memory too, once it is done.

    // The residual of the first level starts as the equations' right-hand side.
    ash_level levels[MOST_LEVELS];
    int level_count;
    float *direction;

    // Those of the largest obstacle are empty, since it is no island.
    ash_node_run *runs;
    int run_count;

    // For the carry, which needs only these, the apertures and the flags. Its chunks' borders take
    // over the memory of the rest.
    float *chunk_speeds;        // The top speed in each chunk, band by band.
    uint16_t *heights, *slopes; // The stream function, and its change in a row of the left side.
    struct ash_moving_chunk *chunks;
    uint16_t (*planes_due)[FASTEST_FLOW]; // For each band and substep, in all its chunks.
    struct ash_border *borders;

    // For sampling one row of blocks. Each slab has its own, one after the other.
    struct ash_block_sample *samples, *samples_below;
    uint8_t *support;
    struct weight_step *weight_steps;
} ash_field;

// Lays the arrays out, all zero. False for want of memory.
bool ash_field_init(ash_field *field, ash_currents *currents, ash_flow_region *region,
                    int64_t tick);

// The stages of a tick, in order.
typedef void ash_field_kernel(ash_field *field);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_find_forces);
void ash_admit_wind(ash_field *field);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_set_up_equations);
bool ash_find_obstacles(ash_field *field);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_solve_stream);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_advect); // Ends with ash_entrain.
typedef bool ash_carry_kernel(const ash_field *field);
ASH_DECLARE_KERNEL(ash_carry_kernel, ash_carry);

// For one slab. It adds to its bands' `dirty`, but leaves the range of live bands to the caller.
void ASH_KERNEL(ash_entrain)(const ash_field *field, ash_bounds blocks);

// Gives each island's nodes their mean.
void ash_average_islands(const ash_field *field, float *values);

// The first row of a column of blocks that a solid hides from the sky, up to `last_row` + 1.
int ash_sky_depth(const ash_grid *grid, int column, int last_row);

static inline int field_index(const ash_field *field, int column, int row) {
    return region_index(field->region->tiles, column, row);
}

static inline ash_bounds slab_blocks(const ash_field *field, int slab) {
    const ash_band_range bands = slab_bands(&field->slabs, slab);
    return (ash_bounds){field->blocks.left, bands.first * BLOCK_ROWS, field->blocks.right,
                        min_int((bands.last + 1) * BLOCK_ROWS - 1, field->blocks.bottom)};
}

// Whether the flow can pass all round a node.
static inline bool node_is_free(int above_left, int above_right, int left, int right) {
    return (above_left == BLOCK) & (above_right == BLOCK) & (left > 0) & (right > 0);
}
