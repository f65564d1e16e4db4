// Flood fill of pools, one layer after another, which notes where each layer meets something else.
#include "rules/pool_rows.h"

// Thicker powder between two liquids is a plug. Within this, a change to it wakes both liquids.
enum { THICKEST_POWDER = CHUNK_HEIGHT };

// Fills along one chunk's row from `seeds`, and adds a patch. Other liquid that the seeds or the
// patch touch in that row is left for later. Both lists must have room for one more.
ASH_INLINE void reach(ash_pressure *pressure, ash_patch seeds, int rank) {
    const ash_grid *grid = pressure->grid;
    if (!patch_is_in(grid, seeds)) return;
    const int column = seeds.column, y = seeds.y;
    uint64_t *const reached = &pressure->reached[word_of(grid, column, y)];
    if (!(seeds.cells &= ~*reached)) return;
    const uint64_t liquid = resting_liquid(grid, column, y);
    if (!(seeds.cells &= liquid)) return;
    const uint64_t room = liquid & bytes_between(ranks_at(grid, column, y), rank, rank);
    const uint64_t cells = spread(seeds.cells & room, room);
    *reached |= cells;
    if (cells) pressure->patches.items[pressure->patches.count++] = (ash_patch){cells, column, y};
    const uint64_t others = (seeds.cells | cells << 1 | cells >> 1) & liquid & ~*reached;
    if (others)
        pressure->other_liquids.items[pressure->other_liquids.count++] =
            (ash_patch){others, column, y};
}

ASH_INLINE bool add_contacts(ash_pressure *pressure, ash_patch patch, int layer,
                             ash_pool_contact_kind kind, ash_side side) {
    if (!patch.cells) return true;
    if (!ASH_RESERVE(pressure->allocator, &pressure->contacts, CHUNK_WIDTH)) return false;
    while (patch.cells) {
        const int x = patch.column * CHUNK_WIDTH + take_lowest_bit(&patch.cells);
        pressure->contacts.items[pressure->contacts.count++] =
            (ash_pool_contact){{(uint16_t)x, (uint16_t)patch.y},
                               (uint16_t)patch.y,
                               (uint8_t)kind,
                               (uint8_t)side,
                               layer,
                               0};
    }
    return true;
}

// The cells of a patch that hold resting liquid with a rank from `least` to `most`.
ASH_INLINE uint64_t liquid_between(const ash_grid *grid, ash_patch patch, int least, int most) {
    if (!patch_is_in(grid, patch)) return 0;
    return patch.cells & resting_liquid(grid, patch.column, patch.y) &
           bytes_between(ranks_at(grid, patch.column, patch.y), least, most);
}

// The cells of a patch with powder on top that floats on liquid of this rank.
ASH_INLINE uint64_t under_floating_powder(const ash_grid *grid, ash_patch patch, int rank) {
    return patch.cells & bytes_between(ranks_at(grid, patch.column, patch.y - 1), RANK_POWDER + 1,
                                       RANK_POWDER + rank);
}

// Powder that floats between two liquids moves with them, so the two count as touching. This finds
// the liquid beyond such powder, above or below a patch, and leaves it for the fill.
ASH_INLINE bool cross_powder(ash_pressure *pressure, ash_patch patch, int rank, ash_side side) {
    const ash_grid *grid = pressure->grid;
    const bool upwards = side == SIDE_ABOVE;
    const int layer = (int)pressure->layers.count;
    ash_patch powder = patch_beside(patch, side);
    if (upwards && patch.y) powder.cells = under_floating_powder(grid, patch, rank);
    for (int depth = 0; depth < THICKEST_POWDER && patch_is_in(grid, powder); depth++) {
        powder.cells &=
            bytes_between(ranks_at(grid, powder.column, powder.y), RANK_POWDER + 1, RANK_BODY - 1);
        ash_patch beyond = powder = patch_beside(powder, side);
        beyond.cells = upwards ? liquid_between(grid, beyond, RANK_AIR, rank - 1)
                               : liquid_between(grid, beyond, rank + 1, RANK_POWDER);
        for (uint64_t cells = upwards ? 0 : beyond.cells; cells;) {
            const int bit = take_lowest_bit(&cells);
            const uint64_t floats =
                under_floating_powder(grid, beyond, ranks_at(grid, beyond.column, beyond.y)[bit]);
            beyond.cells &= floats | ~((uint64_t)1 << bit);
        }
        if (!beyond.cells) continue;
        const ash_patch heavier = {upwards ? beyond.cells : 0, patch.column, patch.y};
        if (!ASH_RESERVE(pressure->allocator, &pressure->other_liquids, 1) ||
            !add_contacts(pressure, heavier, layer, CONTACT_LIQUID, SIDE_ABOVE))
            return false;
        pressure->other_liquids.items[pressure->other_liquids.count++] = beyond;
    }
    return true;
}

static bool flood_layer(ash_pressure *pressure, ash_patch seed) {
    const int rank = ranks_at(pressure->grid, seed.column, seed.y)[__builtin_ctzll(seed.cells)];
    size_t next = pressure->patches.count;
    if (!ASH_RESERVE(pressure->allocator, &pressure->layers, 1) ||
        !ASH_RESERVE(pressure->allocator, &pressure->patches, 1) ||
        !ASH_RESERVE(pressure->allocator, &pressure->other_liquids, 1))
        return false;
    reach(pressure, seed, rank);
    for (; next < pressure->patches.count; next++) {
        if (!ASH_RESERVE(pressure->allocator, &pressure->patches, SIDE_COUNT) ||
            !ASH_RESERVE(pressure->allocator, &pressure->other_liquids, SIDE_COUNT))
            return false;
        const ash_patch patch = pressure->patches.items[next];
        ASH_UNROLLED
        for (ash_side side = 0; side < SIDE_COUNT; side++)
            reach(pressure, patch_beside(patch, side), rank);
        if (!cross_powder(pressure, patch, rank, SIDE_ABOVE) ||
            !cross_powder(pressure, patch, rank, SIDE_BELOW))
            return false;
    }
    pressure->layers.items[pressure->layers.count++] =
        (ash_pool_layer){.rank = rank, .end_patch = next};
    return true;
}

static bool flood_layers(ash_pressure *pressure, ash_patch seed) {
    ash_patches *const others = &pressure->other_liquids;
    if (!ASH_RESERVE(pressure->allocator, &pressure->layers, 1)) return false;
    pressure->layers.items[0] = (ash_pool_layer){.end_patch = pressure->patches.count};
    pressure->layers.count = 1;
    others->count = 0;
    for (;; seed = others->items[--others->count]) {
        const uint64_t *reached = &pressure->reached[word_of(pressure->grid, seed.column, seed.y)];
        while (seed.cells &= ~*reached)
            if (!flood_layer(pressure, (ash_patch){seed.cells & -seed.cells, seed.column, seed.y}))
                return false;
        if (!others->count) return true;
    }
}

// The cells of a patch under floating powder that has room to rise. The chunks that the powder
// reaches into are watched.
static uint64_t under_loose_powder(ash_pressure *pressure, ash_patch patch, int rank) {
    const ash_grid *grid = pressure->grid;
    uint64_t loose = 0;
    patch.cells = under_floating_powder(grid, patch, rank);
    while (patch.cells) {
        const int bit = take_lowest_bit(&patch.cells), x = patch.column * CHUNK_WIDTH + bit;
        const int top = pool_top_of_powder(grid, x, patch.y - 1);
        for (int band = max_int(top, 0) / CHUNK_HEIGHT; band < patch.y / CHUNK_HEIGHT; band++)
            columns_add(&pressure->watched[band], patch.column);
        loose |= (uint64_t)(top >= 0 && grid_rank_or_edge(grid, x, top) <= RANK_AIR) << bit;
    }
    return loose;
}

// Liquid under a roof can push out sideways into a heavier one, as from the mouth of a pipe.
ASH_INLINE bool add_side_interfaces(ash_pressure *pressure, ash_patch patch, int layer,
                                    ash_side side) {
    const ash_grid *grid = pressure->grid;
    const uint8_t *beside = ranks_at(grid, patch.column, patch.y) + side_steps[side].x;
    patch.cells &= bytes_between(beside, RANK_AIR + 1, pressure->layers.items[layer].rank - 1) &
                   resting_cells(motions_at(grid, patch.column, patch.y) + side_steps[side].x) &
                   roof_cells(beside - grid->stride);
    return add_contacts(pressure, patch, layer, CONTACT_LIQUID, side);
}

static bool add_interfaces(ash_pressure *pressure, ash_patch patch, int layer) {
    if (!patch.y) return true;
    ash_patch under_lighter = patch;
    under_lighter.cells = liquid_between(pressure->grid, patch_beside(patch, SIDE_ABOVE), RANK_AIR,
                                         pressure->layers.items[layer].rank - 1);
    return add_side_interfaces(pressure, patch, layer, SIDE_LEFT) &&
           add_side_interfaces(pressure, patch, layer, SIDE_RIGHT) &&
           add_contacts(pressure, under_lighter, layer, CONTACT_LIQUID, SIDE_ABOVE);
}

ASH_INLINE bool add_surface(ash_pressure *pressure, ash_pool *pool, ash_patch patch, int layer) {
    if (patch.y == 0) return true;
    const uint8_t *above = ranks_at(pressure->grid, patch.column, patch.y - 1);
    const int rank = pressure->layers.items[layer].rank;
    if (!(patch.cells &= ~bytes_between(above, rank, rank))) return true;
    patch.cells = (patch.cells & bytes_between(above, INT8_MIN, RANK_AIR)) |
                  under_loose_powder(pressure, patch, rank);
    if (patch.cells) pool->level = min_int(pool->level, patch.y);
    return add_contacts(pressure, patch, layer, CONTACT_SURFACE, SIDE_ABOVE);
}

// The cell must be in the pool.
ASH_INLINE int layer_at(const ash_pressure *pressure, const ash_pool *pool, int x, int y) {
    const ash_patch *const patches = pressure->patches.items + pool->first_patch;
    const ash_patch cell = patch_at(x, y);
    uint32_t i = pressure->newest_patch[word_of(pressure->grid, cell.column, y)];
    while (!(patches[i].cells & cell.cells)) i = pressure->links.items[i].next;
    return pressure->links.items[i].layer;
}

static void find_lighter_layers(ash_pressure *pressure, const ash_pool *pool) {
    for (size_t i = 0; i < pressure->contacts.count; i++) {
        ash_pool_contact *const contact = &pressure->contacts.items[i];
        if (contact->kind != CONTACT_LIQUID) continue;
        const int x = contact->cell.x, y = contact->cell.y;
        contact->lighter =
            contact->side == SIDE_ABOVE
                ? layer_at(pressure, pool, x, pool_top_of_powder(pressure->grid, x, y - 1))
                : layer_at(pressure, pool, x + side_steps[contact->side].x, y);
    }
}

static bool find_contacts(ash_pressure *pressure, ash_pool *pool) {
    const int layers = (int)pressure->layers.count;
    if (!ASH_RESERVE(pressure->allocator, &pressure->links,
                     pressure->patches.count - pool->first_patch))
        return false;
    uint32_t i = 0;
    for (int layer = 1; layer < layers; layer++) {
        for (; pool->first_patch + i < pressure->layers.items[layer].end_patch; i++) {
            const ash_patch patch = pressure->patches.items[pool->first_patch + i];
            uint32_t *const newest =
                &pressure->newest_patch[word_of(pressure->grid, patch.column, patch.y)];
            pressure->links.items[i] = (ash_patch_link){*newest, layer};
            *newest = i;
            columns_add(&pressure->watched[patch.y / CHUNK_HEIGHT], patch.column);
            if (!add_surface(pressure, pool, patch, layer) ||
                (layers > 2 && !add_interfaces(pressure, patch, layer)))
                return false;
        }
    }
    if (layers > 2) find_lighter_layers(pressure, pool);
    return true;
}

static bool flood_pool(ash_pressure *pressure, ash_patch seed, bool priming, uint64_t key) {
    const ash_grid *grid = pressure->grid;
    ash_pool pool = {
        .first_patch = pressure->patches.count, .level = NO_ROW, .highest_roof = NO_ROW};
    pressure->contacts.count = 0;
    if (!flood_layers(pressure, seed)) return false;
    for (size_t i = pool.first_patch; i < pressure->patches.count; i++) {
        const ash_patch patch = pressure->patches.items[i];
        if (patch.y < pool.highest_roof && patch.cells & passage_cells(grid, patch.column, patch.y))
            pool.highest_roof = patch.y;
        if (pressure->may_hold && patch.cells & held_cells(grid, patch.column, patch.y))
            pool.has_held_cells = true;
    }
    const bool roofed = pool.highest_roof != NO_ROW;
    return (!roofed || find_contacts(pressure, &pool)) &&
           ASH_KERNEL(ash_hold_siphons)(pressure, &pool) &&
           (!roofed || priming || ash_balance_plan(pressure, &pool, key));
}

ASH_INLINE int end_of_band(const ash_grid *grid, int band) {
    return min_int((band + 1) * CHUNK_HEIGHT, grid->height);
}

// Whether a chunk's cells may have a solid above them.
ASH_INLINE bool has_roofs(const ash_grid *grid, int column, int band) {
    vec most = {0}; // vec_max is unsigned, so the ranks' signs are flipped.
    for (int y = max_int(band * CHUNK_HEIGHT - 1, 0); y < end_of_band(grid, band) - 1; y++)
        EACH_VECTOR(lane)
            most = vec_max(most, vec_load(ranks_at(grid, column, y) + lane) ^ INT8_MIN);
    return mask_any(vec_over(most ^ INT8_MIN, RANK_BODY));
}

ASH_INLINE bool has_liquid(const ash_grid *grid, int column, int band) {
    vec least = vec_splat(-1); // Air and gas wrap around.
    for (int y = band * CHUNK_HEIGHT; y < end_of_band(grid, band); y++)
        EACH_VECTOR(lane) least = vec_min(least, vec_load(ranks_at(grid, column, y) + lane) - 1);
    return mask_any(lanes_within(least, 0, RANK_POWDER - 2));
}

ASH_INLINE bool has_passages(const ash_grid *grid, int column, int band) {
    if (!has_roofs(grid, column, band) || !has_liquid(grid, column, band)) return false;
    for (int y = band * CHUNK_HEIGHT; y < end_of_band(grid, band); y++) {
        const uint64_t passages = passage_cells(grid, column, y);
        if (passages && passages & resting_liquid(grid, column, y)) return true;
    }
    return false;
}

ASH_INLINE bool has_held_cells(const ash_grid *grid, int column, int band) {
    vec most = {0};
    const uint8_t *motions = grid->plane[PLANE_MOTION] + (ptrdiff_t)column * CHUNK_WIDTH;
    for (int y = band * CHUNK_HEIGHT; y < end_of_band(grid, band); y++)
        EACH_VECTOR(lane)
            most = vec_max(most, vec_load(motions + y * grid->stride + lane) & MOTION_HELD);
    return mask_any(lanes_held(most));
}

void ASH_KERNEL(ash_pressure_filter)(ash_pressure *pressure, int band) {
    ash_columns *const pending = &pressure->pending[band];
    ash_columns unwatched;
    for (int w = 0; w < BAND_WORDS; w++) {
        unwatched.word[w] = pending->word[w] & ~pressure->watched[band].word[w];
        pending->word[w] &= pressure->watched[band].word[w];
    }
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(&unwatched, columns);
    for (int i = 0; i < count; i++)
        columns_add_if(
            pending, columns[i],
            has_passages(pressure->grid, columns[i], band) ||
                (pressure->may_hold && has_held_cells(pressure->grid, columns[i], band)));
}

// New liquid that could be a siphon's crest: under a roof, in a run that touches no air.
ASH_INLINE uint64_t new_crests(const ash_grid *grid, int column, int y) {
    uint64_t cells = motions_are(motions_at(grid, column, y), MOTION_SPEED, SPEED_NEW) &
                     liquid_cells(ranks_at(grid, column, y));
    if (!cells || !(cells &= passage_cells(grid, column, y))) return 0;
    const ash_patch liquid = {resting_liquid(grid, column, y), column, y};
    const uint64_t open = open_on(grid, liquid, SIDE_BELOW) | open_on(grid, liquid, SIDE_LEFT) |
                          open_on(grid, liquid, SIDE_RIGHT);
    return cells & liquid.cells & ~spread(open, liquid.cells);
}

// Whether a chunk's liquid may be part of a pool whose roofs this search would not come across.
// Such a pool's chunks are watched, so it is found where it enters those that are searched.
static bool may_have_roof_elsewhere(const ash_pressure *pressure, int column, int band) {
    if (!columns_has(&pressure->watched[band], column)) return false;
    const ash_chunks *chunks = &pressure->grid->chunks;
    // A pool can cross a whole band, through floating powder.
    for (int b = max_int(band - 2, 0); b < min_int(band + 3, chunks->band_count); b++)
        for (int c = max_int(column - 1, 0); c < min_int(column + 2, chunks->column_count); c++)
            if (columns_has(&pressure->watched[b], c) && !columns_has(&pressure->pending[b], c))
                return true;
    return false;
}

// The cells of a chunk row from which a search starts a fill.
ASH_INLINE uint64_t seeds_in(const ash_grid *grid, int column, int y, bool any_liquid) {
    const uint64_t seeds = resting_liquid(grid, column, y);
    if (!seeds || any_liquid) return seeds;
    return seeds & (passage_cells(grid, column, y) | held_cells(grid, column, y));
}

// A change on top of floating powder concerns the pool under it, however deep the powder is.
static void pass_on_through_powder(ash_pressure *pressure, int column, int band) {
    const ash_grid *grid = pressure->grid;
    const uint8_t *bottom = ranks_at(grid, column, (band + 1) * CHUNK_HEIGHT - 1);
    if (band + 1 == grid->chunks.band_count || !columns_has(&pressure->watched[band], column) ||
        !columns_has(&pressure->watched[band + 1], column) ||
        !bytes_between(bottom, RANK_POWDER, RANK_BODY - 1))
        return;
    columns_add(&pressure->pending[band + 1], column);
    pressure->pending_range.last = max_int(pressure->pending_range.last, band + 1);
}

static bool flood_band(ash_pressure *pressure, int band, bool priming, uint64_t key) {
    const ash_grid *grid = pressure->grid;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const ash_columns searched = ash_chunks_running(
        &grid->chunks, band, priming ? grid->chunks.bands[band].dirty : pressure->pending[band]);
    const int count = columns_list(&searched, columns);
    for (int i = 0; i < count; i++) {
        const int column = columns[i];
        if (priming) {
            // Held liquid may have been loaded or pasted.
            pressure->may_hold = pressure->may_hold || has_held_cells(grid, column, band);
            if (!has_roofs(grid, column, band) || !has_liquid(grid, column, band)) continue;
        } else {
            pass_on_through_powder(pressure, column, band);
        }
        const bool any_liquid = !priming && may_have_roof_elsewhere(pressure, column, band);
        for (int y = band * CHUNK_HEIGHT; y < end_of_band(grid, band); y++) {
            uint64_t seeds =
                priming ? new_crests(grid, column, y) : seeds_in(grid, column, y, any_liquid);
            while (seeds && (seeds &= ~pressure->reached[word_of(grid, column, y)]))
                if (!flood_pool(pressure, (ash_patch){seeds & -seeds, column, y}, priming, key))
                    return false;
        }
    }
    return true;
}

bool ASH_KERNEL(ash_flood)(ash_pressure *pressure, bool priming, uint64_t key) {
    const ash_chunks *chunks = &pressure->grid->chunks;
    const ash_band_range live = {chunks->first_live, chunks->last_live};
    const ash_band_range *range = priming ? &live : &pressure->pending_range;
    bool whole = true;
    for (int band = range->first; whole && band <= range->last; band++)
        whole = flood_band(pressure, band, priming, key);
    for (size_t i = 0; i < pressure->patches.count; i++) {
        const ash_patch patch = pressure->patches.items[i];
        pressure->reached[word_of(pressure->grid, patch.column, patch.y)] = 0;
    }
    pressure->patches.count = 0;
    return whole;
}
