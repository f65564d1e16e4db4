// Connected regions, filled a run of cells at a time.
#include "ashfall/paths.h"
#include "queries/query.h"
#include "world/window.h"

typedef struct flood {
    const ash_world *world;
    ash_filter filter;
    ash_bounds area;
    uint64_t *seen; // A bit for each cell of the area.
    ASH_ARRAY(ash_offset) seeds;
} flood;

static size_t bit_of(const flood *f, int x, int y) {
    return (size_t)(y - f->area.top) * (size_t)bounds_columns(f->area) + (size_t)(x - f->area.left);
}

static bool is_new(const flood *f, int x, int y) {
    const size_t bit = bit_of(f, x, y);
    return !(f->seen[bit / 64] >> bit % 64 & 1) &&
           filter_passes(&f->filter, f->world, grid_index(&f->world->grid, x, y));
}

static ash_run take_run(const flood *f, ash_offset seed) {
    ash_run run = {seed.x, seed.x};
    while (run.first > f->area.left && is_new(f, run.first - 1, seed.y)) run.first--;
    while (run.last < f->area.right && is_new(f, run.last + 1, seed.y)) run.last++;
    for (size_t bit = bit_of(f, run.first, seed.y); bit <= bit_of(f, run.last, seed.y); bit++)
        f->seen[bit / 64] |= (uint64_t)1 << bit % 64;
    return run;
}

// Adds a seed for each new run that meets these cells. False if memory runs out.
static bool add_seeds(flood *f, int first, int last, int y) {
    const ash_bounds row = bounds_shared((ash_bounds){first, y, last, y}, f->area);
    bool in_run = false;
    for (int x = row.left; x <= row.right && row.top <= row.bottom; x++) {
        const bool was_in_run = in_run;
        in_run = is_new(f, x, y);
        if (!in_run || was_in_run) continue;
        if (!ASH_RESERVE(&f->world->def.allocator, &f->seeds, 1)) return false;
        f->seeds.items[f->seeds.count++] = (ash_offset){x, y};
    }
    return true;
}

// `stamp` is in the grid's positions, and may have no cells. False if memory runs out.
static bool fill(flood *f, ash_offset start, bool corners, const ash_shape *stamp,
                 ash_connected *found) {
    const ash_grid *grid = &f->world->grid;
    ash_bounds box = NO_BOUNDS;
    if (!add_seeds(f, start.x, start.x, start.y)) return false;
    while (f->seeds.count) {
        const ash_offset seed = f->seeds.items[--f->seeds.count];
        if (!is_new(f, seed.x, seed.y)) continue;
        const ash_run run = take_run(f, seed);
        found->cells += run.last - run.first + 1;
        box = bounds_joined(box, (ash_bounds){run.first, seed.y, run.last, seed.y});
        for (int x = run.first; stamp->cells && x <= run.last; x++)
            ((ash_material *)stamp->cells)[shape_stamp_index(stamp, x, seed.y)] =
                grid_material(grid, grid_index(grid, x, seed.y));
        for (int y = seed.y - 1; y <= seed.y + 1; y += 2)
            if (!add_seeds(f, run.first - corners, run.last + corners, y)) return false;
    }
    if (!found->cells) return true;
    found->bounds = (ash_region){box.left + grid->origin.x, box.top + grid->origin.y,
                                 bounds_columns(box), bounds_rows(box)};
    found->enclosed = bounds_cover(bounds_grown(f->area, -1), box);
    return true;
}

ash_status ash_world_find_connected(const ash_world *world, int x, int y, ash_region region,
                                    const ash_filter *filter, bool corners, ash_material *cells,
                                    ash_connected *found) {
    ash_shape stamp = ash_rect(region.x, region.y, region.width, region.height);
    flood f = {0};
    ash_material own = ASH_AIR;
    const ash_filter alike = {ASH_MATCH_MATTER | ASH_MATCH_AIR, &own, 1, false, false, false};
    if (!world || !found || ash_shape_check(&stamp, NULL) ||
        !filter_resolve(filter, alike, &f.filter))
        return ASH_ERROR_ARGUMENT;
    *found = (ash_connected){0};
    for (size_t i = 0; cells && i < shape_stamp_size(&stamp); i++) cells[i] = ASH_NO_MATERIAL;
    const ash_bounds area = bounds_shared(ash_shape_bounds(&stamp), world_extent(world));
    if (!bounds_hold(area, x, y)) return ASH_OK;
    const ash_status status = ash_world_view(world, area, &f.world);
    if (status) return status;
    const ash_grid *grid = &f.world->grid;

    stamp = ash_stamp(region.x - grid->origin.x, region.y - grid->origin.y, region.width,
                      region.height, cells);
    const ash_offset start = {x - grid->origin.x, y - grid->origin.y};
    own = grid_material(grid, grid_index(grid, start.x, start.y));
    f.area = bounds_moved(area, -grid->origin.x, -grid->origin.y);
    f.seen = ash_allocate(&world->def.allocator, bit_of(&f, f.area.right, f.area.bottom) / 64 + 1,
                          sizeof *f.seen);
    const bool whole = f.seen && fill(&f, start, corners, &stamp, found);
    ash_release(&world->def.allocator, f.seen);
    ash_release(&world->def.allocator, f.seeds.items);
    return whole ? ASH_OK : ASH_ERROR_MEMORY;
}
