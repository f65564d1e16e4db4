// Moving cells between an endless world's pages and a grid.
#pragma once

#include "world/world.h"

// A page's ground never changes, so its hash can be remembered. That tells whether a page which
// leaves the live area is untouched, without making its ground again.
typedef struct ash_known_ground {
    int column, row;
    bool filled;
    uint64_t hash;
} ash_known_ground;

typedef struct ash_fetched_page {
    ash_block *packed; // NULL for untouched ground.
} ash_fetched_page;

// An endless world's working memory. None of it is state, so even a query may change it.
typedef struct ash_paging {
    ash_page_cells cells; // The page that the functions below work on.
    ash_page_packer packer;
    ASH_ARRAY(ash_fetched_page) fetched; // The packed cells of the pages that a move brings in.
    ash_world *view;                     // See window.h.
    bool view_has_bodies;
    ash_bounds known_pages; // A page's entry is at its column and row, wrapped to these.
    ash_known_ground known[];
} ash_paging;

// NULL if memory runs out.
ash_paging *ash_paging_create(const ash_world_def *def);
void ash_paging_destroy(ash_paging *paging, const ash_allocator *allocator);

// Sets `*packed` to a page's own cells, which the caller releases, or to NULL if it has none.
ash_status ash_page_fetch(const ash_world *world, int column, int row, ash_block **packed,
                          ash_error *error);

// Sets the working page to what was fetched for it, or else to its ground.
void ash_page_open(const ash_world *world, int column, int row, const ash_block *packed);

// Sets the working page to the world's cells: those of a grid, and the stored ones for any part
// that the grid lacks. Where a body is shown, they are air.
ash_status ash_page_read(const ash_world *world, const ash_grid *grid, int column, int row,
                         ash_error *error);

// Writes the working page into a grid, as far as that holds it. With `is_air`, the grid has only
// air there so far. It wakes nothing, and is false if it had nothing to write.
bool ash_page_put(const ash_world *world, ash_grid *grid, int column, int row, bool is_air);

// Keeps the working page in the store, unless it is untouched ground. False if memory runs out.
bool ash_page_store(ash_world *world, int column, int row);

// Gives a page a new leaf. `packed` may be NULL. False if memory runs out.
bool ash_page_replace(ash_world *world, int column, int row, bool begun, const ash_block *packed);

// Sets a page's PAGE_BEGUN. False if memory runs out.
bool ash_page_begin(ash_world *world, int column, int row);

// Wakes the chunks that may hold matter in a part of a grid.
void ash_wake_matter(ash_grid *grid, ash_bounds part);

// The part of a page that a grid holds, in the grid's positions.
static inline ash_bounds page_part_in(const ash_grid *grid, int column, int row) {
    return grid_part_of(grid, page_bounds(column, row));
}

// Goes through the pages that meet an area, row by row.
#define EACH_PAGE(column, row, area)                                                               \
    for (int(row) = page_of((area).top); (row) <= page_of((area).bottom); (row)++)                 \
        for (int(column) = page_of((area).left); (column) <= page_of((area).right); (column)++)
