// The cells, as flat planes of bytes.
//
// Air is zero in every plane, and the planes come from one zeroed allocation, so the operating
// system gives empty space no memory as long as nothing writes to it. That is why no wall cells
// run down the sides: the padding there is air, and the kernels mask it out. Rows are padded so
// that a neighbor is an unaligned load, and the stride is never a power of two.
#pragma once

#include "grid/chunks.h"
#include "grid/happenings.h"
#include "grid/planes.h"
#include "grid/shape.h"
#include "materials/table.h"

// A copy of one cell: its byte from each plane.
typedef struct ash_grid_cell {
    uint8_t plane[PLANE_COUNT];
} ash_grid_cell;

typedef struct ash_coord {
    uint16_t x, y;
} ash_coord;

typedef struct ash_offset {
    int x, y;
} ash_offset;

// Cells of padding around the world: more than any rule reaches.
enum { GRID_MARGIN = 10 };

typedef struct ash_grid {
    uint8_t *plane[PLANE_COUNT]; // Each points at cell (0, 0).
    ash_plane_set planes;        // Those in use; the rest are all zero.
    uint8_t heat_flags;          // The HEAT_FLAG_ bits of all that has ever been put in. See
                                 // grid_set_heat_flags.
    int width, height;
    ash_offset origin;   // The world position of cell (0, 0): multiples of 64, and 0 if bounded.
    ptrdiff_t stride;    // A multiple of CHUNK_WIDTH, and rows start on cache lines.
    bool open;           // Otherwise the rows just above and below the world have RANK_ANCHOR.
    uint8_t *side_walls; // One row to OR into a row of ranks: RANK_ANCHOR beyond closed sides.
    // Where things move; see world/limit.h. It goes on past a bounded world's edges, unless a limit
    // ends before them. A body or a character waits unless all of it is in here.
    ash_bounds running;
    uint8_t *home[PLANE_COUNT]; // Where each plane started; see slide.h.
    unsigned slides;
    ash_chunks chunks;
    ash_happening_log happenings;
    void *memory;
} ash_grid;

// A grid that slides is closed too.
typedef enum ash_grid_kind { GRID_CLOSED, GRID_OPEN, GRID_SLIDING } ash_grid_kind;

bool ash_grid_init(ash_grid *grid, int width, int height, ash_grid_kind kind, int material_count,
                   const ash_allocator *allocator);
void ash_grid_free(ash_grid *grid, const ash_allocator *allocator);

// Sets the ranks of the rows just above and below the grid.
void ash_grid_fill_end_rows(const ash_grid *grid, int rank);

bool ash_grid_chunk_is_zero(const ash_grid *grid, ash_bounds chunk, int plane);

// Goes through the chunks that hold any matter, in order, and reads none that was never used.
typedef void ash_chunk_visitor(const ash_grid *grid, ash_bounds chunk, void *context);
void ash_grid_each_filled_chunk(const ash_grid *grid, ash_chunk_visitor *visit, void *context);

// Marks every chunk that holds matter, for a change such as the wind's.
void ash_grid_mark_all_dirty(ash_grid *grid);

static inline bool grid_uses(const ash_grid *grid, ash_plane plane) {
    return planes_have(grid->planes, (int)plane);
}

// Until this is true, all matter is at room temperature, and its heat is neither moved nor read.
static inline bool grid_has_heat(const ash_grid *grid) {
    return grid->heat_flags & HEAT_FLAG_SOURCE ||
           (grid->heat_flags & HEAT_FLAG_FIRE && grid->heat_flags & HEAT_FLAG_SENSITIVE);
}

// Sets `heat_flags`, and turns the heat planes on or off to match. Call it before writing the
// matter that the flags are for. With heat on, every flag of heat is set, so later matter cannot
// change them.
static inline void grid_set_heat_flags(ash_grid *grid, int heat_flags) {
    grid->heat_flags = (uint8_t)heat_flags;
    if (grid_has_heat(grid)) grid->heat_flags |= HEAT_FLAGS_OF_HEAT;
    grid->planes &= ~(ash_plane_set)PLANES_HEAT;
    if (grid_has_heat(grid)) grid->planes |= PLANES_HEAT;
}

static inline ash_bounds grid_bounds(const ash_grid *grid) {
    return (ash_bounds){0, 0, grid->width - 1, grid->height - 1};
}

// The grid's cells in world positions.
static inline ash_bounds grid_area(const ash_grid *grid) {
    return bounds_moved(grid_bounds(grid), grid->origin.x, grid->origin.y);
}

// The part of an area of the world that the grid holds, in the grid's positions. It may be empty.
static inline ash_bounds grid_part_of(const ash_grid *grid, ash_bounds area) {
    return bounds_shared(bounds_moved(area, -grid->origin.x, -grid->origin.y), grid_bounds(grid));
}

static inline ash_bounds grid_running_cells(const ash_grid *grid) {
    return bounds_shared(grid->running, grid_bounds(grid));
}

// A shape of the world, in the grid's positions.
static inline ash_shape shape_in_grid(ash_shape shape, const ash_grid *grid) {
    shape.x -= grid->origin.x;
    shape.y -= grid->origin.y;
    if (shape.kind != ASH_SHAPE_LINE) return shape;
    shape.end_x -= grid->origin.x;
    shape.end_y -= grid->origin.y;
    return shape;
}

// random_at for a cell of the grid. It follows the cell's position in the world.
static inline uint64_t grid_random_at(const ash_grid *grid, uint64_t key, int x, int y) {
    return random_at(key, x + grid->origin.x, y + grid->origin.y);
}

static inline bool grid_contains(const ash_grid *grid, int x, int y) {
    return (unsigned)x < (unsigned)grid->width && (unsigned)y < (unsigned)grid->height;
}

static inline ptrdiff_t grid_index(const ash_grid *grid, int x, int y) {
    return y * grid->stride + x;
}

static inline int grid_rank(const ash_grid *grid, ptrdiff_t at) {
    return (int8_t)grid->plane[PLANE_RANK][at];
}

// Beyond the world there is air, or a closed edge.
static inline int grid_rank_or_edge(const ash_grid *grid, int x, int y) {
    if (grid_contains(grid, x, y)) return grid_rank(grid, grid_index(grid, x, y));
    return grid->open ? RANK_AIR : RANK_ANCHOR;
}

static inline ash_material grid_material(const ash_grid *grid, ptrdiff_t at) {
    const int high =
        grid_uses(grid, PLANE_MATERIAL_HIGH) ? grid->plane[PLANE_MATERIAL_HIGH][at] : 0;
    return (ash_material)(high << 8 | grid->plane[PLANE_MATERIAL][at]);
}

static inline int grid_counter(const ash_grid *grid, ptrdiff_t at) {
    return grid_uses(grid, PLANE_COUNTER) ? grid->plane[PLANE_COUNTER][at] : 0;
}

static inline int grid_heat(const ash_grid *grid, ptrdiff_t at) {
    return (ash_heat_level)(grid->plane[PLANE_HEAT_HIGH][at] << 8 |
                            grid->plane[PLANE_HEAT_LOW][at]);
}

// The temperature to show for a cell. Fire is hot even in a world that keeps no heat.
static inline int grid_felt_heat(const ash_grid *grid, const ash_materials *materials,
                                 ptrdiff_t at) {
    if (grid_has_heat(grid)) return grid_heat(grid, at);
    const ash_material_props *props = &materials->properties[grid_material(grid, at)];
    return tag_is_alight(grid->plane[PLANE_TAG][at]) ? props->heat.burning : props->heat.start;
}

// Only where grid_has_heat, and never for air. The caller marks the chunk dirty.
static inline void grid_put_heat(const ash_grid *grid, ptrdiff_t at, int heat) {
    grid->plane[PLANE_HEAT_LOW][at] = (uint8_t)heat;
    grid->plane[PLANE_HEAT_HIGH][at] = (uint8_t)(heat >> 8);
}

static inline ash_grid_cell grid_get(const ash_grid *grid, ptrdiff_t at) {
    ash_grid_cell cell = {{0}};
    for (int p = 0; p < PLANE_CORE_COUNT; p++) cell.plane[p] = grid->plane[p][at];
    if (grid->planes == PLANES_CORE) return cell;
    EACH_PLANE_UNROLLED(p, grid->planes & ~(ash_plane_set)PLANES_CORE)
        cell.plane[p] = grid->plane[p][at];
    return cell;
}

// The caller marks the chunk dirty. Copying a cell whose bytes were just written one by one stalls
// the processor, so hot code passes a pointer.
static inline void grid_put_from(const ash_grid *grid, ptrdiff_t at, const ash_grid_cell *cell) {
    for (int p = 0; p < PLANE_CORE_COUNT; p++) grid->plane[p][at] = cell->plane[p];
    const ash_plane_set optional = grid->planes & ~(ash_plane_set)PLANES_CORE;
    if (!optional) return;
    EACH_PLANE_UNROLLED(p, optional) grid->plane[p][at] = cell->plane[p];
}

static inline void grid_put(const ash_grid *grid, ptrdiff_t at, ash_grid_cell cell) {
    grid_put_from(grid, at, &cell);
}

static inline void swap_bytes(uint8_t *one, uint8_t *other) {
    const uint8_t kept = *one;
    *one = *other;
    *other = kept;
}

static inline void grid_swap(const ash_grid *grid, ptrdiff_t one, ptrdiff_t other) {
    for (int p = 0; p < PLANE_CORE_COUNT; p++)
        swap_bytes(grid->plane[p] + one, grid->plane[p] + other);
    EACH_OPTIONAL_PLANE(p, grid->planes) swap_bytes(grid->plane[p] + one, grid->plane[p] + other);
}

// Writes a cell from outside the kernels, and wakes what is around it.
static inline void grid_set(ash_grid *grid, int x, int y, ash_grid_cell cell) {
    grid_put(grid, grid_index(grid, x, y), cell);
    chunks_mark_dirty(&grid->chunks, x, y);
}

static inline ash_material cell_material(ash_grid_cell cell) {
    return (ash_material)(cell.plane[PLANE_MATERIAL_HIGH] << 8 | cell.plane[PLANE_MATERIAL]);
}

// The on-demand planes that a grid must use before it can hold this cell.
static inline ash_plane_set cell_planes_needed(ash_grid_cell cell) {
    ash_plane_set needed = 0;
    EACH_PLANE_UNROLLED(p, PLANES_ON_DEMAND) needed |= (ash_plane_set)(cell.plane[p] != 0) << p;
    return needed;
}

static inline int cell_rank(ash_grid_cell cell) {
    return (int8_t)cell.plane[PLANE_RANK];
}

static inline int cell_heat(ash_grid_cell cell) {
    return (ash_heat_level)(cell.plane[PLANE_HEAT_HIGH] << 8 | cell.plane[PLANE_HEAT_LOW]);
}

// Air stays at room temperature.
static inline ash_grid_cell cell_with_heat(ash_grid_cell cell, int heat) {
    const int kept = cell_rank(cell) == RANK_AIR ? 0 : clamp_int(heat, HEAT_LEAST, HEAT_MOST);
    cell.plane[PLANE_HEAT_LOW] = (uint8_t)kept;
    cell.plane[PLANE_HEAT_HIGH] = (uint8_t)(kept >> 8);
    return cell;
}

// A fresh cell of a material, with a random shade. Powder and liquid get the least speed, so that
// they do not count as resting on each other before they have had a chance to fall.
static inline void cell_make_in(ash_grid_cell *cell, const ash_materials *materials,
                                ash_material material, ash_rng *rng) {
    const ash_material_props *props = &materials->properties[material];
    // Air has no shade and takes no roll. Whether an outcome is air is too random to branch on.
    const uint64_t unless_air = -(uint64_t)(material != ASH_AIR), before = rng->state;
    const uint64_t shade = rng_next(rng) & TAG_SHADE & unless_air;
    rng->state = before ^ ((before ^ rng->state) & unless_air);
    EACH_PLANE_UNROLLED(p, PLANES_ON_DEMAND) cell->plane[p] = 0;
    cell->plane[PLANE_RANK] = (uint8_t)props->rank;
    cell->plane[PLANE_MOTION] = (uint8_t)(props->motion | rank_falls(props->rank));
    cell->plane[PLANE_TAG] = (uint8_t)(props->tag | shade);
    cell->plane[PLANE_MATERIAL] = (uint8_t)material;
    cell->plane[PLANE_LIFE] = props->life;
    cell->plane[PLANE_HEAT_LOW] = (uint8_t)props->heat.start;
    cell->plane[PLANE_HEAT_HIGH] = (uint8_t)(props->heat.start >> 8);
    cell->plane[PLANE_MATERIAL_HIGH] = (uint8_t)(material >> 8);
}

static inline ash_grid_cell cell_make(const ash_materials *materials, ash_material material,
                                      ash_rng *rng) {
    ash_grid_cell cell;
    cell_make_in(&cell, materials, material, rng);
    return cell;
}
