// Counting all of a world's matter, wherever it is kept.
#include "bodies/packing.h"
#include "world/paging.h"

#include <string.h>

typedef struct totals {
    const ash_grid *grid;
    int64_t *counts;
    int64_t filled, burning;
} totals;

static void count_chunk(const ash_grid *grid, ash_bounds chunk, void *context) {
    totals *const sum = context;
    int64_t *const counts = sum->counts;
    int filled = 0, burning = 0;
    for (int y = chunk.top; y <= chunk.bottom; y++) {
        const ptrdiff_t row = grid_index(grid, 0, y);
        for (ptrdiff_t at = row + chunk.left; at <= row + chunk.right; at++) {
            // Without branches, since matter is often as random as noise. Air's count is replaced
            // later.
            const int rank = grid_rank(grid, at);
            const bool loose = rank != RANK_BODY;
            filled += rank != RANK_AIR;
            burning += loose & tag_is_alight(grid->plane[PLANE_TAG][at]);
            if (counts) counts[grid_material(grid, at)] += loose;
        }
    }
    sum->filled += filled;
    sum->burning += burning;
}

static void count_cells(totals *sum, ash_grid_cell cell, int count) {
    sum->burning += tag_is_alight(cell.plane[PLANE_TAG]) ? count : 0;
    if (sum->counts && cell_has_matter(cell)) sum->counts[cell_material(cell)] += count;
}

static void count_flight(totals *sum, const ash_flight *flight) {
    for (size_t i = 0; i < flight->count; i++) count_cells(sum, flight->items[i].cell, 1);
}

// The grid has counted the part of a page that is live, which starts at the page's corner.
static ash_status count_page(void *context, const ash_block *leaf) {
    totals *const sum = context;
    const ash_page *page = leaf_page(leaf);
    const ash_bounds live = page_part_in(sum->grid, page->column, page->row);
    const int width = bounds_are_empty(live) ? 0 : bounds_columns(live);
    const int height = width ? bounds_rows(live) : 0;
    if (!leaf_has(leaf, PAGE_HAS_CELLS) || width * height == PAGE_AREA) return ASH_OK;
    ash_block *const block = ash_leaf_fetch(leaf, NULL);
    const ash_packed_page *packed = block ? block_bytes(block) : NULL;
    for (int i = 0, at = 0; packed && at < PAGE_AREA; i++) {
        const ash_page_run run = packed_runs(packed)[i];
        int count = run_length(run);
        for (int k = at; k < min_int(at + run_length(run), height * PAGE_SIDE); k++)
            count -= k % PAGE_SIDE < width;
        count_cells(sum, packed_kinds(packed)[run_kind(run)], count);
        at += run_length(run);
    }
    ash_block_release(block);
    return ASH_OK;
}

int64_t ash_world_count(const ash_world *world, int64_t *counts) {
    if (!world) return 0;
    totals sum = {.grid = &world->grid, .counts = counts};
    if (counts) memset(counts, 0, (size_t)world->materials->count * sizeof *counts);
    ash_grid_each_filled_chunk(&world->grid, count_chunk, &sum);
    if (counts) counts[ASH_AIR] = (int64_t)world->grid.width * world->grid.height - sum.filled;
    ash_store_each(world->pages, NULL, count_page, &sum);
    count_flight(&sum, &world->flight);
    count_flight(&sum, &world->waiting_flight);
    EACH_BODY(body, &world->bodies) {
        for (size_t i = 0; i < body_run_count(body); i++)
            count_cells(&sum, body_run(body, i).cell, body_run(body, i).length);
    }
    return sum.burning;
}
