// What the generator's files share: the description as it has been read, and the cache of pages.
#pragma once

#include "base/emit.h"
#include "base/simd.h"
#include "generator/generator.h"
#include "generator/noise.h"

enum {
    SUBCELLS = 16,            // Distances are in these parts of a cell.
    FURTHEST = 64 * SUBCELLS, // Distances stop here, either way.
    NODE_STEP = 4,            // Cells between the nodes at which the field is worked out.
    PAGE_NODES = PAGE_SIDE / NODE_STEP,
    BASIN_PAGES = 4,  // A pool lies within one aligned square of this many pages a side.
    CACHE_SIDE = 32,  // In pages: more than lie between any two that one page depends on.
    GRAIN_SIDE = 256, // The fine noise repeats after this many cells.
    MAX_GRAIN = 64,   // Of the fine noise, in subcells. The rock's outline takes half of it.
    PAGE_MARGIN = 8,  // How far from its page a cell's material can depend on the field.
    PADDED_SIDE = PAGE_SIDE + 2 * PAGE_MARGIN,
    START_ROOM = 40, // Cells on each side of the start that are level and bare.
    MAX_LAYERS_OF_ROCK = 64,
    MAX_POOL_KINDS = 16,
    MAX_PROP_KINDS = 64,
    MAX_PROP_SIDE = 64,
    MAX_PAGE_PROPS = 16,
    MAX_PALETTE = 256,
    UNBOUNDED = 1 << 22, // For a depth or a level of noise.
};

// In the structs below, a material is an index into the generator's palette, and air is 0.

// Where a layer, pool or prop can be.
typedef struct ash_zone {
    int depth[2]; // In cells below the hills.
    int biome[2]; // Levels of the biomes' noise.
} ash_zone;

typedef struct ash_rock_layer {
    ash_zone zone;
    int material;
    int size[2];
    int level; // It is where its noise is above this; a vein is where the noise is nearer to 0.
    int veins;
    int rough;                // The share of the fine noise in its outline, in 8ths.
    int near, floor, ceiling; // If not 0, it is only within so many cells of open space.
} ash_rock_layer;

typedef struct ash_pool_kind {
    ash_zone zone;
    int material, lining;
    int chance; // Out of ASH_CERTAIN.
    int deepest;
} ash_pool_kind;

typedef struct ash_prop_kind {
    ash_zone zone;
    int every, hangs;
    int width, height;
    int foot[2];    // The first and last column of the row that touches the rock.
    int first_cell; // In `prop_cells`, where its mirror image follows it.
    char body[ASH_BODY_NAME_SIZE];
} ash_prop_kind;

// It has no pointers and no padding, so that its bytes can be hashed.
typedef struct ash_description {
    int start[2], hills[2], tunnels[2], cavern_size[2], biome_size[2];
    int tunnel_height, loop_chance, cavern_level;
    int rock;
    int layer_count, pool_count, prop_count, palette_count;
    ash_rock_layer layers[MAX_LAYERS_OF_ROCK];
    ash_pool_kind pools[MAX_POOL_KINDS];
    ash_prop_kind props[MAX_PROP_KINDS];
    ash_material palette[MAX_PALETTE];
} ash_description;

typedef struct ash_placed_prop {
    int8_t x, y; // Of its top left corner, from the page's.
    uint8_t kind;
    bool mirrored;
} ash_placed_prop;

// What is known of a page before its cells are made. Each stage is filled in when first needed.
typedef struct ash_page_plan {
    int column, row;
    bool has_field, has_pools, has_props;
    int prop_count;
    int16_t field[PAGE_NODES][PAGE_NODES]; // Positive in rock, and negative in open space.
    uint8_t pools[PAGE_NODES][PAGE_NODES]; // For the square at each node: 1 + its kind, or 0.
    ash_placed_prop props[MAX_PAGE_PROPS];
} ash_page_plan;

// Working memory for one page; see cells.c.
typedef struct ash_page_work {
    int16_t field[PADDED_SIDE][PADDED_SIDE];
    uint8_t below_open[PADDED_SIDE][PADDED_SIDE], above_open[PADDED_SIDE][PADDED_SIDE];
    uint8_t liquid[PADDED_SIDE][PADDED_SIDE], beside_liquid[PADDED_SIDE][PAGE_SIDE];
    uint8_t held[PAGE_SIDE][PAGE_SIDE], cells[PAGE_SIDE][PAGE_SIDE];
} ash_page_work;

struct ash_generator {
    ash_allocator allocator;
    ash_simd simd;
    ash_description is;
    ash_text text;
    ASH_ARRAY(uint8_t) prop_cells;
    ASH_ARRAY(ash_material) body_cells; // The same cells, as a stamp has them.
    int heat_flags;
    ash_grid_cell cells[MAX_PALETTE]; // For each of the palette, at rest and with no shade.

    uint64_t key;
    ash_noise_field hills, bumps, crags, caverns, biomes, strata;
    bool has_grain;
    int8_t grain[GRAIN_SIDE][GRAIN_SIDE + PADDED_SIDE]; // Each row runs on into its repeat.
    ash_page_work work;
    ash_page_plan plans[CACHE_SIDE][CACHE_SIDE];
};

// What each use of the seed is mixed with.
enum { FOR_FIELDS, FOR_GRAIN = 8, FOR_JUNCTIONS, FOR_POOLS, FOR_PROPS, FOR_LAYERS };

// read.c. Fills in the description, its text and its props' cells.
bool ash_read_description(ash_generator *generator, const ash_yaml *yaml, const ash_node *node,
                          const ash_world_def *def);

// Each of these returns a page's plan with one stage filled in, and the field in any case.
ash_page_plan *ash_plan_field(ash_generator *generator, int column, int row);
const ash_page_plan *ash_plan_pools(ash_generator *generator, int column, int row);
const ash_page_plan *ash_plan_props(ash_generator *generator, int column, int row);

// Whether a place is in a zone.
bool ash_zone_holds(const ash_generator *generator, const ash_zone *zone, int x, int y);

// Copies the field at `side` by `side` nodes, from a node of the world.
void ash_gather_field(ash_generator *generator, int left, int top, int side, int16_t *nodes);

// Draws the props that reach into a page, over the air in `work.cells`.
void ash_draw_props(ash_generator *generator, int column, int row);

// The `prop` of an ash_ground.
bool ash_body_prop(void *generator, int column, int row, int index, ash_command *prop);

typedef void ash_field_kernel(const ash_generator *generator, ash_page_plan *plan);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_carve_field);

typedef void ash_grain_kernel(ash_generator *generator);
ASH_DECLARE_KERNEL(ash_grain_kernel, ash_make_grain);

typedef bool ash_page_kernel(ash_generator *generator, int column, int row, ash_page_cells *cells);
ASH_DECLARE_KERNEL(ash_page_kernel, ash_make_page);

// These round down.
static inline int node_of_cell(int cell) {
    return cell >> 2;
}

static inline int page_of_node(int node) {
    return node >> 4;
}

NOISE_INLINE int abs_int(int value) {
    return value < 0 ? -value : value;
}

// From 0 at the start to 1,024 well to either side of it.
NOISE_INLINE int away_from_start(const ash_generator *generator, int x) {
    return noise_ease(clamp_int((abs_int(x - generator->is.start[0]) - START_ROOM) * 4, 0, 1024));
}

// The y of the hills' surface, in subcells.
NOISE_INLINE int surface_at(const ash_generator *generator, int x) {
    const int shape = noise_at(generator->hills, x, 0) + (noise_at(generator->bumps, x, 0) >> 3);
    const int rise =
        (((shape * away_from_start(generator, x)) >> 10) * generator->is.hills[1]) >> 7;
    return generator->is.start[1] * SUBCELLS - rise;
}

// How far a zone's bound of depth is moved, in subcells, where the strata's noise is `noise`.
NOISE_INLINE int bound_shift(int bound, int noise) {
    return (min_int(abs_int(bound), 300) * noise) >> 9;
}
