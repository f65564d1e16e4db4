#include "pages/store.h"

#include "pages/spill.h"

enum { STORE_SIDE = 1 << STORE_BITS, STORE_CHILDREN = STORE_SIDE * STORE_SIDE };

// Which child of a node leads to a page. The nodes just above the leaves are at level 0.
static size_t child_index(int column, int row, int level) {
    const int shift = level * STORE_BITS;
    const int x = (column + PAGE_REACH) >> shift, y = (row + PAGE_REACH) >> shift;
    return (size_t)y % STORE_SIDE * STORE_SIDE + (size_t)x % STORE_SIDE;
}

const ash_block *ash_store_find(const ash_block *root, int column, int row) {
    for (int level = STORE_LEVELS - 1; root && level >= 0; level--)
        root = root->children[child_index(column, row, level)];
    return root;
}

ash_block *ash_leaf_make(ash_block_heap *heap, int column, int row, bool begun,
                         const ash_block *packed) {
    ash_block *const leaf = ash_block_make(heap, 1, sizeof(ash_page));
    if (!leaf) return NULL;
    ash_page *const page = block_bytes(leaf);
    page->column = column;
    page->row = row;
    page->flags = (begun ? PAGE_BEGUN : 0) | (packed ? PAGE_HAS_CELLS : 0);
    page->hash = packed ? ash_page_hash(block_bytes(packed), packed->size) : 0;
    page->size = packed ? (uint32_t)packed->size : 0;
    leaf->children[0] = block_retain(packed);
    if (!packed || ash_spill_add(leaf)) return leaf;
    ash_block_release(leaf);
    return NULL;
}

// Makes `*node` one that nothing else holds.
static bool unshare(ash_block **node, ash_block_heap *heap) {
    if (*node && atomic_load(&(*node)->references) == 1) return true;
    ash_block *const copy = ash_block_make(heap, STORE_CHILDREN, 0);
    if (!copy) return false;
    for (size_t i = 0; i < STORE_CHILDREN; i++)
        copy->children[i] = block_retain(block_child(*node, i));
    ash_block_release(*node);
    *node = copy;
    return true;
}

static bool is_empty(const ash_block *node) {
    for (size_t i = 0; i < STORE_CHILDREN; i++)
        if (node->children[i]) return false;
    return true;
}

bool ash_store_put(ash_block **root, ash_block_heap *heap, int column, int row,
                   const ash_block *leaf) {
    if (ash_store_find(*root, column, row) == leaf) return true;
    ash_block **path[STORE_LEVELS], **place = root;
    for (int level = STORE_LEVELS - 1; level >= 0; level--) {
        if (!unshare(path[level] = place, heap)) return false;
        place = &(*place)->children[child_index(column, row, level)];
    }
    block_replace(place, leaf);
    for (int level = 0; !leaf && level < STORE_LEVELS && is_empty(*path[level]); level++)
        block_replace(path[level], NULL);
    return true;
}

static ash_status each_below(const ash_block *node, const ash_block *earlier, int level,
                             ash_leaf_visitor *visit, void *context) {
    if (!node || node == earlier) return ASH_OK;
    if (level < 0) return visit(context, node);
    ash_status status = ASH_OK;
    for (size_t i = 0; !status && i < STORE_CHILDREN; i++)
        status = each_below(node->children[i], block_child(earlier, i), level - 1, visit, context);
    return status;
}

ash_status ash_store_each(const ash_block *root, const ash_block *earlier, ash_leaf_visitor *visit,
                          void *context) {
    return each_below(root, earlier, STORE_LEVELS - 1, visit, context);
}
