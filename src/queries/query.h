// What the queries share: filters, and a walk over a shape that reads no chunk that was never used.
// That keeps a query's cost to the matter that it covers, and empty space without memory.
#pragma once

#include "ashfall/queries.h"
#include "world/window.h"

// Copies `given`, or `otherwise` if that is NULL, to `filter`. False if it is invalid.
static inline bool filter_resolve(const ash_filter *given, ash_filter otherwise,
                                  ash_filter *filter) {
    *filter = given ? *given : otherwise;
    return filter->material_count >= 0 && filter->material_count <= ASH_MAX_MATERIALS &&
           (filter->materials || !filter->material_count);
}

static inline uint32_t rank_match(int rank) {
    if (rank == RANK_AIR) return ASH_MATCH_AIR;
    return rank == RANK_BODY ? ASH_MATCH_BODIES : 1u << rank_phase(rank);
}

static inline bool filter_takes(const ash_filter *filter, const ash_materials *materials,
                                ash_material material) {
    if (filter->breakable && !materials->properties[material].health) return false;
    if (!filter->materials) return true;
    for (int i = 0; i < filter->material_count; i++)
        if (material_is(materials, material, filter->materials[i])) return !filter->except;
    return filter->except;
}

static inline bool filter_takes_air(const ash_filter *filter, const ash_materials *materials) {
    return filter->phases & ASH_MATCH_AIR && !filter->burning &&
           filter_takes(filter, materials, ASH_AIR);
}

static inline bool filter_passes(const ash_filter *filter, const ash_world *world, ptrdiff_t at) {
    const ash_grid *grid = &world->grid;
    if (!(filter->phases & rank_match(grid_rank(grid, at)))) return false;
    if (filter->burning && !(grid->plane[PLANE_TAG][at] & TAG_BURNING)) return false;
    return (!filter->materials && !filter->breakable) ||
           filter_takes(filter, world->materials, grid_material(grid, at));
}

// Gets a run of cells in one row that are of one material and pass a filter.
typedef void ash_run_visitor(void *context, int y, ash_run run, ash_material material);

// Visits the cells of a valid shape that pass a filter, in world positions. Within one grid that is
// row by row from the top left. It fails as ash_each_view does.
ash_status ash_each_matching_run(const ash_world *world, const ash_shape *shape,
                                 const ash_filter *filter, ash_run_visitor *visit, void *context);

// A stamp may cover several runs of its `row`. Returns the first from `x` on, or an empty one.
ash_run ash_shape_next_run(const ash_shape *shape, ash_run row, int x, int y);
