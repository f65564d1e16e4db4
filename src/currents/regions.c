// Regions follow the tiles that are active, with a margin of one tile.
//
// Sleep stays invisible: whether a tile is unbalanced follows from its cells, and each is looked at
// again if those may have changed. Looking at more tiles than that would find nothing new.
#include "currents/activity.h"

#include <stdlib.h>

// A region that only coasts ends after this long, so that everything comes to rest.
enum { LONGEST_COAST = 600 };

// Those in which the world runs.
static ash_bounds all_tiles(const ash_currents *currents) {
    const ash_grid *grid = currents->rules->grid;
    const ash_bounds cells = bounds_shared(grid->running, grid_bounds(grid));
    return (ash_bounds){cells.left / TILE, cells.top / TILE, cells.right / TILE,
                        cells.bottom / TILE};
}

static bool bounds_within(ash_bounds inner, ash_bounds outer) {
    return bounds_hold(outer, inner.left, inner.top) &&
           bounds_hold(outer, inner.right, inner.bottom);
}

// Adds to the wanted regions, and merges those that then overlap.
static bool want(ash_currents *currents, ash_flow_region region) {
    ash_flow_regions *const wanted = &currents->wanted;
    for (size_t i = wanted->count; i-- > 0;) {
        ash_flow_region *const other = &wanted->items[i];
        if (!bounds_meet(other->tiles, region.tiles)) continue;
        region.calm_ticks = min_int(region.calm_ticks, other->calm_ticks);
        if (bounds_within(region.tiles, other->tiles)) {
            other->calm_ticks = region.calm_ticks;
            return true;
        }
        region.tiles = bounds_joined(region.tiles, other->tiles);
        *other = wanted->items[--wanted->count];
        i = wanted->count;
    }
    if (!ASH_RESERVE(currents->allocator, wanted, 1)) return false;
    wanted->items[wanted->count++] = region;
    return true;
}

static bool want_around(ash_currents *currents, ash_bounds tiles, int calm_ticks) {
    const ash_bounds grown = bounds_shared(bounds_grown(tiles, 1), all_tiles(currents));
    return want(currents, (ash_flow_region){.tiles = grown, .calm_ticks = calm_ticks});
}

static int by_corner(const void *one, const void *other) {
    const ash_bounds a = ((const ash_flow_region *)one)->tiles,
                     b = ((const ash_flow_region *)other)->tiles;
    return a.top != b.top ? a.top - b.top : a.left - b.left;
}

static ash_bounds region_nodes(ash_bounds tiles) {
    return (ash_bounds){tiles.left * TILE_BLOCKS, tiles.top * TILE_BLOCKS,
                        (tiles.right + 1) * TILE_BLOCKS, (tiles.bottom + 1) * TILE_BLOCKS};
}

static void copy_flow(const ash_flow_region *from, const ash_flow_region *to) {
    const ash_bounds shared = region_nodes(bounds_shared(from->tiles, to->tiles));
    for (int row = shared.top; row <= shared.bottom; row++)
        memcpy(to->nodes + region_index(to->tiles, shared.left, row),
               from->nodes + region_index(from->tiles, shared.left, row),
               (size_t)bounds_columns(shared) * sizeof *to->nodes);
}

// Continues a region's stream function outwards, as a first guess. In a wind it is far from zero,
// and so is the flow through its sides.
static void extend_flow(const ash_flow_region *from, const ash_flow_region *to) {
    const ash_bounds old = region_nodes(from->tiles), all = region_nodes(to->tiles);
    for (int row = all.top; row <= all.bottom; row++) {
        const int nearest_row = clamp_int(row, old.top, old.bottom);
        for (int column = all.left; column <= all.right; column++) {
            const ash_flow_node nearest = from->nodes[region_index(
                from->tiles, clamp_int(column, old.left, old.right), nearest_row)];
            to->nodes[region_index(to->tiles, column, row)] =
                (ash_flow_node){.u = row == nearest_row ? nearest.u : 0, .stream = nearest.stream};
        }
    }
}

static void inherit_flow(const ash_flow_regions *old, const ash_flow_region *region) {
    bool is_first = true;
    for (const ash_flow_region *from = old->items; from < old->items + old->count; from++) {
        if (!bounds_meet(from->tiles, region->tiles)) continue;
        if (is_first) extend_flow(from, region);
        is_first = false;
        copy_flow(from, region);
    }
}

static ash_flow_region *same_among(const ash_flow_regions *regions, const ash_flow_region *region) {
    if (!regions->count) return NULL;
    ash_flow_region *const found =
        bsearch(region, regions->items, regions->count, sizeof *region, by_corner);
    return found && !memcmp(&found->tiles, &region->tiles, sizeof region->tiles) ? found : NULL;
}

// Releases the nodes of those that are not also among the others.
static void release_unshared(const ash_currents *currents, const ash_flow_regions *regions,
                             const ash_flow_regions *others) {
    for (size_t i = 0; i < regions->count; i++)
        if (!same_among(others, &regions->items[i]))
            ash_release(currents->allocator, regions->items[i].nodes);
}

// Makes the wanted regions the real ones, with the flow of those before. On failure nothing
// changes.
static bool adopt_wanted(ash_currents *currents) {
    const ash_flow_regions old = currents->regions, wanted = currents->wanted;
    if (wanted.count) qsort(wanted.items, wanted.count, sizeof *wanted.items, by_corner);
    for (size_t i = 0; i < wanted.count; i++) {
        ash_flow_region *const region = &wanted.items[i], *const same = same_among(&old, region);
        region->nodes =
            same ? same->nodes
                 : ash_allocate(currents->allocator, (size_t)region_node_count(region->tiles),
                                sizeof *region->nodes);
        if (!region->nodes) {
            release_unshared(currents, &wanted, &old);
            return false;
        }
        if (!same && old.count) inherit_flow(&old, region);
    }
    release_unshared(currents, &old, &wanted);
    currents->regions = wanted;
    currents->wanted = old;
    // A restored snapshot takes the room past a list's end to be zero.
    if (wanted.capacity > wanted.count)
        memset(wanted.items + wanted.count, 0,
               (wanted.capacity - wanted.count) * sizeof *wanted.items);
    return true;
}

ash_flow_region *ash_region_at(const ash_currents *currents, int column, int row) {
    for (size_t i = 0; i < currents->regions.count; i++)
        if (bounds_hold(currents->regions.items[i].tiles, column, row))
            return &currents->regions.items[i];
    return NULL;
}

static ash_activity activity_of(const ash_currents *currents, const ash_flow_region *region,
                                int column, int row) {
    return ASH_PICK_KERNEL(currents->rules->simd, ash_tile_activity)(currents, region, column, row);
}

static bool follow_region(ash_currents *currents, const ash_flow_region *old) {
    ash_flow_region region = *old;
    region.calm_ticks += REGION_TICKS;
    const ash_bounds tiles = region.tiles;
    // A first pass finds out whether it is calm, which holds for all its tiles.
    for (int row = tiles.top; row <= tiles.bottom && region.calm_ticks; row++)
        for (int column = tiles.left; column <= tiles.right && region.calm_ticks; column++)
            if (activity_of(currents, &region, column, row) == TILE_UNBALANCED)
                region.calm_ticks = 0;
    for (int row = tiles.top; row <= tiles.bottom && region.calm_ticks < LONGEST_COAST; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            if (activity_of(currents, &region, column, row) != TILE_STILL &&
                !want_around(currents, (ash_bounds){column, row, column, row}, region.calm_ticks))
                return false;
    return true;
}

// The tiles of a row whose windows may have changed since the last look.
static int list_changed(const ash_rules *rules, int row, uint8_t columns[MAX_CHUNK_COLUMNS]) {
    enum { BANDS = TILE / CHUNK_HEIGHT };
    const ash_chunks *chunks = &rules->grid->chunks;
    ash_columns changed = {{0}};
    for (int band = row * BANDS; band < min_int((row + 1) * BANDS, chunks->band_count); band++) {
        const ash_columns near = ash_chunks_near_dirty(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++)
            changed.word[w] |= near.word[w] | rules->pressure.pending[band].word[w];
    }
    changed = ash_chunks_running(chunks, row * BANDS, changed);
    return columns_list(&changed, columns);
}

static bool find_new_flows(ash_currents *currents) {
    const ash_rules *rules = currents->rules;
    const ash_band_range awake = ash_chunks_awake_range(&rules->grid->chunks),
                         pending = rules->pressure.pending_range;
    const int first =
        awake.last < awake.first ? pending.first : min_int(awake.first, pending.first);
    const int end = max_int(awake.last, pending.last) + 1;
    for (int row = first * CHUNK_HEIGHT / TILE; row < divide_up(end * CHUNK_HEIGHT, TILE); row++) {
        uint8_t columns[MAX_CHUNK_COLUMNS];
        const int count = list_changed(rules, row, columns);
        for (int i = 0; i < count; i++)
            if (!ash_region_at(currents, columns[i], row) &&
                activity_of(currents, NULL, columns[i], row) == TILE_UNBALANCED &&
                !want_around(currents, (ash_bounds){columns[i], row, columns[i], row}, 0))
                return false;
    }
    return true;
}

bool ash_update_regions(ash_currents *currents) {
    currents->wanted.count = 0;
    for (size_t i = 0; i < currents->regions.count; i++)
        if (!follow_region(currents, &currents->regions.items[i])) return false;
    return find_new_flows(currents) && adopt_wanted(currents);
}

bool ash_currents_cover(ash_currents *currents, ash_bounds cells) {
    cells = bounds_shared(cells, currents->rules->grid->running);
    if (!currents->enabled || bounds_are_empty(cells)) return true;
    const ash_bounds tiles = {cells.left / TILE, cells.top / TILE, cells.right / TILE,
                              cells.bottom / TILE};
    ash_flow_region *const region = ash_region_at(currents, tiles.left, tiles.top);
    if (region &&
        bounds_within(bounds_shared(bounds_grown(tiles, 1), all_tiles(currents)), region->tiles)) {
        region->calm_ticks = 0;
        return true;
    }
    const size_t count = currents->regions.count;
    currents->wanted.count = 0;
    if (!ASH_RESERVE(currents->allocator, &currents->wanted, count)) return false;
    for (size_t i = 0; i < count; i++) {
        const ash_flow_region *old = &currents->regions.items[i];
        currents->wanted.items[currents->wanted.count++] =
            (ash_flow_region){NULL, old->tiles, old->calm_ticks};
    }
    return want_around(currents, tiles, 0) && adopt_wanted(currents);
}

bool ash_currents_translate(ash_currents *currents, ash_offset by) {
    bool whole = true;
    currents->wanted.count = 0;
    for (size_t i = 0; i < currents->regions.count; i++) {
        ash_flow_region *const old = &currents->regions.items[i];
        old->tiles = bounds_moved(old->tiles, by.x / TILE, by.y / TILE);
        const ash_bounds kept = bounds_shared(old->tiles, all_tiles(currents));
        if (!bounds_are_empty(kept))
            whole &= want(currents, (ash_flow_region){NULL, kept, old->calm_ticks});
    }
    if (whole && adopt_wanted(currents)) return true;
    currents->wanted.count = 0;
    adopt_wanted(currents);
    return false;
}

bool ash_currents_are_sound(const ash_currents *currents) {
    const ash_flow_region *const regions = currents->regions.items;
    for (size_t i = 0; i < currents->regions.count; i++) {
        if (!currents->enabled || !regions[i].nodes ||
            !bounds_within(regions[i].tiles, all_tiles(currents)) ||
            bounds_columns(regions[i].tiles) < 1 || bounds_rows(regions[i].tiles) < 1 ||
            (i > 0 && by_corner(&regions[i - 1], &regions[i]) >= 0))
            return false;
        for (size_t k = 0; k < i; k++)
            if (bounds_meet(regions[k].tiles, regions[i].tiles)) return false;
    }
    return true;
}
