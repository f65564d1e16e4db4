// Regions follow the tiles that are active, with a margin of one tile.
//
// Sleep stays invisible: whether a tile is unbalanced follows from its cells, and each is looked at
// again if those may have changed. Looking at more tiles than that would find nothing new.
#include "currents/activity.h"
#include "rules/slabs.h"

#include <stdlib.h>

// A region that only coasts ends after this long, so that everything comes to rest.
enum { LONGEST_COAST = 600 };

enum { TILE_BANDS = TILE / CHUNK_HEIGHT };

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

// A look at some tiles, which the threads share.
typedef struct survey {
    const ash_currents *currents;
    const ash_flow_region *region;                // That holds them all, or NULL if none holds any.
    ash_columns tiles[ASH_MAX_WORLD_SIDE / TILE]; // For each row. Only the active ones are kept.
    ash_slabs slabs;
    atomic_bool any_unbalanced;
} survey;

static int survey_cost(const void *data, int band) {
    const survey *s = data;
    return band % TILE_BANDS
               ? 0
               : columns_count(&s->tiles[band / TILE_BANDS]) * (s->region ? 2000 : 400);
}

static void survey_slab(void *data, int slab, int worker) {
    (void)worker;
    survey *s = data;
    const ash_band_range bands = slab_bands(&s->slabs, slab);
    ash_activity_kernel *const kernel =
        ASH_PICK_KERNEL(s->currents->rules->simd, ash_tile_activity);
    for (int row = divide_up(bands.first, TILE_BANDS); row * TILE_BANDS <= bands.last; row++) {
        uint8_t columns[MAX_CHUNK_COLUMNS];
        ash_columns active = {{0}};
        for (int i = 0, count = columns_list(&s->tiles[row], columns); i < count; i++) {
            // Only one tile of a region need be found unbalanced.
            const bool roughly = s->region && s->any_unbalanced;
            const ash_activity activity = kernel(s->currents, s->region, columns[i], row, roughly);
            if (activity == TILE_UNBALANCED && !s->any_unbalanced) s->any_unbalanced = true;
            columns_add_if(&active, columns[i], activity != TILE_STILL);
        }
        s->tiles[row] = active;
    }
}

// Wants a region round each of the survey's tiles that is active, in the rows from `top` to
// `bottom`.
static bool want_active(ash_currents *currents, survey *s, int top, int bottom) {
    const ash_band_range bands = {top * TILE_BANDS, (bottom + 1) * TILE_BANDS - 1};
    s->currents = currents;
    atomic_init(&s->any_unbalanced, false);
    ash_cut_slabs(&s->slabs, currents->rules->jobs, bands, survey_cost, s);
    slabs_run(&s->slabs, currents->rules->jobs, survey_slab, s);
    const int calm_ticks =
        s->any_unbalanced || !s->region ? 0 : s->region->calm_ticks + REGION_TICKS;
    for (int row = top; row <= bottom && calm_ticks < LONGEST_COAST; row++) {
        uint8_t columns[MAX_CHUNK_COLUMNS];
        for (int i = 0, count = columns_list(&s->tiles[row], columns); i < count; i++)
            if (!want_around(currents, (ash_bounds){columns[i], row, columns[i], row}, calm_ticks))
                return false;
    }
    return true;
}

static bool follow_region(ash_currents *currents, const ash_flow_region *region, survey *s) {
    const ash_bounds tiles = region->tiles;
    ash_columns all = {{0}};
    for (int column = tiles.left; column <= tiles.right; column++) columns_add(&all, column);
    for (int row = tiles.top; row <= tiles.bottom; row++) s->tiles[row] = all;
    s->region = region;
    return want_active(currents, s, tiles.top, tiles.bottom);
}

// The tiles of a row whose windows may have changed since the last look.
static int list_changed(const ash_rules *rules, int row, uint8_t columns[MAX_CHUNK_COLUMNS]) {
    const ash_chunks *chunks = &rules->grid->chunks;
    ash_columns changed = {{0}};
    for (int band = row * TILE_BANDS; band < min_int((row + 1) * TILE_BANDS, chunks->band_count);
         band++) {
        const ash_columns near = ash_chunks_near_dirty(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++)
            changed.word[w] |= near.word[w] | rules->pressure.pending[band].word[w];
    }
    changed = ash_chunks_running(chunks, row * TILE_BANDS, changed);
    return columns_list(&changed, columns);
}

static bool find_new_flows(ash_currents *currents, survey *s) {
    const ash_rules *rules = currents->rules;
    const ash_band_range awake = ash_chunks_awake_range(&rules->grid->chunks),
                         pending = rules->pressure.pending_range;
    const int first =
        awake.last < awake.first ? pending.first : min_int(awake.first, pending.first);
    const int end = max_int(awake.last, pending.last) + 1;
    const int top = first / TILE_BANDS, bottom = divide_up(end, TILE_BANDS) - 1;
    for (int row = top; row <= bottom; row++) {
        uint8_t columns[MAX_CHUNK_COLUMNS];
        s->tiles[row] = (ash_columns){{0}};
        for (int i = 0, count = list_changed(rules, row, columns); i < count; i++)
            columns_add_if(&s->tiles[row], columns[i], !ash_region_at(currents, columns[i], row));
    }
    s->region = NULL;
    return bottom < top || want_active(currents, s, top, bottom);
}

bool ash_update_regions(ash_currents *currents) {
    survey s;
    currents->wanted.count = 0;
    for (size_t i = 0; i < currents->regions.count; i++)
        if (!follow_region(currents, &currents->regions.items[i], &s)) return false;
    return find_new_flows(currents, &s) && adopt_wanted(currents);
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
