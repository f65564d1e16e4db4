// The pages of an endless world that differ from new ground.
//
// They are the leaves of a tree of blocks. A change copies the shared nodes on its path, so a
// snapshot keeps all pages by retaining the root, and two roots differ only where pages do.
//
// For the part of a page that is in the live area, the grid has the truth and the store is stale.
#pragma once

#include "pages/page.h"

enum {
    PAGE_HAS_CELLS = 1, // Otherwise its cells are those of new ground.
    PAGE_BEGUN = 2,     // Its props have been made, or the host has handed its ground over.
    PAGE_FLAGS = 3,
};

// The bytes of a leaf. With PAGE_HAS_CELLS, the leaf's one child holds an ash_packed_page.
typedef struct ash_page {
    int32_t column, row;
    uint32_t flags;
    uint32_t size; // Of the packed bytes.
    uint64_t hash; // Their ash_page_hash, or 0.
    uint64_t key;  // For spill.c alone: where they are in storage, once the child is NULL.
} ash_page;

// Columns and rows run from -PAGE_REACH up to PAGE_REACH - 1.
enum { STORE_LEVELS = 5, STORE_BITS = 3, PAGE_REACH = 1 << (STORE_LEVELS * STORE_BITS - 1) };

// Where the cells and props of a page that was never stored come from. Zeroed, that is air. Both
// functions depend only on the page's position, and cannot fail.
typedef struct ash_ground {
    // Writes matter at rest into cells that are all air. False if it has written nothing.
    bool (*fill)(void *context, int column, int row, ash_page_cells *cells);
    // Sets `prop` to one of the commands that run, in world positions, when the page is first live.
    // False past the last. It may be NULL.
    bool (*prop)(void *context, int column, int row, int index, ash_command *prop);
    void *context;
} ash_ground;

// A leaf, or NULL. An empty store's root is NULL.
const ash_block *ash_store_find(const ash_block *root, int column, int row);

// A leaf for a page, which retains `packed`. That is NULL for a page with no cells of its own. NULL
// if memory runs out.
ash_block *ash_leaf_make(ash_block_heap *heap, int column, int row, bool begun,
                         const ash_block *packed);

// Retains a leaf, or with NULL removes the page. False if memory runs out, and then the store has
// the same pages as before.
bool ash_store_put(ash_block **root, ash_block_heap *heap, int column, int row,
                   const ash_block *leaf);

// Visits the leaves that `earlier` does not share, in a fixed order, until a visit fails. `earlier`
// is another root, or NULL.
typedef ash_status ash_leaf_visitor(void *context, const ash_block *leaf);
ash_status ash_store_each(const ash_block *root, const ash_block *earlier, ash_leaf_visitor *visit,
                          void *context);

// The only way to a leaf's ash_packed_page, which the caller releases. A page that was spilled is
// fetched here. It fails, with NULL, for a page whose bytes do not have its hash.
ash_block *ash_leaf_fetch(const ash_block *leaf, ash_error *error);

static inline const ash_page *leaf_page(const ash_block *leaf) {
    return block_bytes(leaf);
}

// Accepts NULL.
static inline bool leaf_has(const ash_block *leaf, unsigned flag) {
    return leaf && leaf_page(leaf)->flags & flag;
}
