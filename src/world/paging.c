#include "world/paging.h"

#include "base/error.h"

ash_paging *ash_paging_create(const ash_world_def *def) {
    const ash_bounds pages = {0, 0, page_of(def->width) + 2, page_of(def->height) + 2};
    const size_t count = (size_t)bounds_columns(pages) * (size_t)bounds_rows(pages);
    ash_paging *const paging =
        ash_allocate(&def->allocator, 1, sizeof *paging + count * sizeof *paging->known);
    if (paging) paging->known_pages = pages;
    return paging;
}

void ash_paging_destroy(ash_paging *paging, const ash_allocator *allocator) {
    if (paging) ash_release(allocator, paging->fetched.items);
    ash_release(allocator, paging);
}

static bool is_zero(const uint8_t plane[PAGE_AREA]) {
    return !plane[0] && !memcmp(plane, plane + 1, PAGE_AREA - 1);
}

// 0 for air.
static uint64_t hash_cells(const ash_page_cells *cells) {
    uint64_t hash = 0;
    for (int p = 0; p < PLANE_COUNT; p++)
        if (!is_zero(cells->plane[p]))
            hash = random_mix(hash + (uint64_t)p, ash_page_hash(cells->plane[p], PAGE_AREA));
    return hash;
}

static ash_known_ground *known_ground(ash_paging *paging, int column, int row) {
    const int columns = bounds_columns(paging->known_pages);
    return &paging->known[(row + PAGE_REACH) % bounds_rows(paging->known_pages) * columns +
                          (column + PAGE_REACH) % columns];
}

static bool is_known(const ash_known_ground *known, int column, int row) {
    return known->filled && known->column == column && known->row == row;
}

ash_status ash_page_fetch(const ash_world *world, int column, int row, ash_block **packed,
                          ash_error *error) {
    const ash_block *leaf = ash_store_find(world->pages, column, row);
    *packed = NULL;
    if (!leaf_has(leaf, PAGE_HAS_CELLS)) return ASH_OK;
    ash_error cause;
    if ((*packed = ash_leaf_fetch(leaf, &cause))) return ASH_OK;
    if (error) *error = cause;
    return cause.status;
}

void ash_page_open(const ash_world *world, int column, int row, const ash_block *packed) {
    ash_page_cells *const cells = &world->paging->cells;
    if (packed) {
        ash_page_unpack(block_bytes(packed), column, row, cells);
        return;
    }
    memset(cells, 0, sizeof *cells);
    if (!world->ground.fill) return;
    const bool has_matter = world->ground.fill(world->ground.context, column, row, cells);
    *known_ground(world->paging, column, row) =
        (ash_known_ground){column, row, true, has_matter ? hash_cells(cells) : 0};
}

static void remove_bodies(ash_page_cells *cells) {
    const uint8_t *const ranks = cells->plane[PLANE_RANK];
    const uint8_t *const first = memchr(ranks, RANK_BODY, PAGE_AREA);
    for (ptrdiff_t at = first ? first - ranks : PAGE_AREA; at < PAGE_AREA; at++)
        for (int p = ranks[at] == RANK_BODY ? PLANE_COUNT : 0; p-- > 0;) cells->plane[p][at] = 0;
}

// The constant lets the compiler copy a whole row with a few vectors.
static void copy_rows(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride,
                      ash_bounds part) {
    const size_t width = (size_t)bounds_columns(part);
    for (int y = part.top; y <= part.bottom; y++, to += to_stride, from += from_stride) {
        if (width == PAGE_SIDE) {
            memcpy(to, from, PAGE_SIDE);
        } else {
            memcpy(to, from, width);
        }
    }
}

static bool is_occupied(const ash_grid *grid, ash_bounds part) {
    for (int band = part.top / CHUNK_HEIGHT; band <= part.bottom / CHUNK_HEIGHT; band++) {
        const ash_columns occupied = ash_chunks_occupied(&grid->chunks, band);
        if (columns_has(&occupied, part.left / CHUNK_WIDTH)) return true;
    }
    return false;
}

ash_status ash_page_read(const ash_world *world, const ash_grid *grid, int column, int row,
                         ash_error *error) {
    ash_page_cells *const cells = &world->paging->cells;
    const ash_bounds part = page_part_in(grid, column, row);
    // A plane that the grid does not use still clears what the store has for the grid's part.
    ash_plane_set copied = (1u << PLANE_COUNT) - 1;
    if (bounds_cover(grid_area(grid), page_bounds(column, row))) {
        copied = is_occupied(grid, part) ? grid->planes : 0;
        for (int p = 0; p < PLANE_COUNT; p++)
            if (!planes_have(copied, p)) memset(cells->plane[p], 0, PAGE_AREA);
    } else {
        ash_block *packed;
        const ash_status status = ash_page_fetch(world, column, row, &packed, error);
        if (status) return status;
        ash_page_open(world, column, row, packed);
        ash_block_release(packed);
        if (bounds_are_empty(part)) return ASH_OK;
    }
    // A grid's origin is a page's corner, so its part of a page starts at that page's.
    EACH_PLANE(p, copied)
        copy_rows(cells->plane[p], PAGE_SIDE,
                  grid->plane[p] + grid_index(grid, part.left, part.top), grid->stride, part);
    remove_bodies(cells);
    return ASH_OK;
}

static int heat_flags_of(const ash_page_cells *cells, const ash_materials *materials) {
    const uint8_t *const low = cells->plane[PLANE_MATERIAL];
    const uint8_t *const high = cells->plane[PLANE_MATERIAL_HIGH];
    enum { STRIDE = 8 };
    int flags = 0;
    for (int at = 0; at < PAGE_AREA; at += STRIDE) {
        if (at && !memcmp(low + at - 1, low + at, STRIDE) &&
            !memcmp(high + at - 1, high + at, STRIDE))
            continue;
        for (int i = at; i < at + STRIDE; i++)
            flags |= materials->properties[high[i] << 8 | low[i]].heat.flags;
    }
    return flags;
}

bool ash_page_put(const ash_world *world, ash_grid *grid, int column, int row, bool is_air) {
    const ash_page_cells *cells = &world->paging->cells;
    const ash_bounds part = page_part_in(grid, column, row);
    if (bounds_are_empty(part) || (is_air && is_zero(cells->plane[PLANE_RANK]))) return false;
    grid_set_heat_flags(grid, grid->heat_flags | heat_flags_of(cells, world->materials));
    for (int p = 0; p < PLANE_COUNT; p++) {
        const bool empty = is_zero(cells->plane[p]);
        if (!empty && planes_have(PLANES_ON_DEMAND, p)) grid->planes |= 1u << p;
        if (planes_have(grid->planes, p) && !(empty && is_air))
            copy_rows(grid->plane[p] + grid_index(grid, part.left, part.top), grid->stride,
                      cells->plane[p], PAGE_SIDE, part);
    }
    for (int band = part.top / CHUNK_HEIGHT; band <= part.bottom / CHUNK_HEIGHT; band++)
        columns_add(&grid->chunks.bands[band].used, part.left / CHUNK_WIDTH);
    return true;
}

bool ash_page_replace(ash_world *world, int column, int row, bool begun, const ash_block *packed) {
    ash_block *const leaf =
        begun || packed ? ash_leaf_make(world->heap, column, row, begun, packed) : NULL;
    const bool put = (leaf || !(begun || packed)) &&
                     ash_store_put(&world->pages, world->heap, column, row, leaf);
    ash_block_release(leaf);
    return put;
}

// It may overwrite the working page.
static uint64_t ground_hash(const ash_world *world, int column, int row) {
    ash_known_ground *const known = known_ground(world->paging, column, row);
    if (world->ground.fill && !is_known(known, column, row))
        ash_page_open(world, column, row, NULL);
    return known->hash;
}

bool ash_page_store(ash_world *world, int column, int row) {
    ash_paging *const paging = world->paging;
    const ash_block *old = ash_store_find(world->pages, column, row);
    const bool begun = leaf_has(old, PAGE_BEGUN), had_cells = leaf_has(old, PAGE_HAS_CELLS);
    const uint64_t hash = hash_cells(&paging->cells);
    const ash_known_ground *known = known_ground(paging, column, row);
    if (world->ground.fill ? !had_cells && is_known(known, column, row) && known->hash == hash
                           : !hash)
        return !had_cells || ash_page_replace(world, column, row, begun, NULL);

    ash_block *const packed =
        ash_page_pack(&paging->cells, column, row, &paging->packer, world->heap);
    if (!packed) return false;
    const bool same = had_cells
                          ? leaf_page(old)->hash == ash_page_hash(block_bytes(packed), packed->size)
                          : ground_hash(world, column, row) == hash;
    const bool kept = same || ash_page_replace(world, column, row, begun, packed);
    ash_block_release(packed);
    return kept;
}

bool ash_page_begin(ash_world *world, int column, int row) {
    ash_block *packed;
    if (ash_page_fetch(world, column, row, &packed, NULL)) return false;
    const bool put = ash_page_replace(world, column, row, true, packed);
    ash_block_release(packed);
    return put;
}

void ash_wake_matter(ash_grid *grid, ash_bounds part) {
    part = bounds_shared(part, grid_bounds(grid));
    if (bounds_are_empty(part)) return;
    for (int band = part.top / CHUNK_HEIGHT; band <= part.bottom / CHUNK_HEIGHT; band++) {
        const ash_columns occupied = ash_chunks_occupied(&grid->chunks, band);
        for (int column = part.left / CHUNK_WIDTH; column <= part.right / CHUNK_WIDTH; column++)
            if (columns_has(&occupied, column))
                chunks_mark_dirty(&grid->chunks, column * CHUNK_WIDTH, band * CHUNK_HEIGHT);
    }
}
