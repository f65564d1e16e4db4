// An endless world's stored pages in a save. Each keeps its packed form, but its different cells
// are written as any others are, so that a save never says how the rules keep them.
#include "save/save.h"

// What a leaf and its share of the tree may cost.
enum { CHARGE_FOR_A_PAGE = 256 };

static size_t tail_size(const ash_packed_page *packed) {
    return packed_size(packed) - sizeof *packed - packed->kinds * sizeof(ash_grid_cell);
}

static size_t charge_for(const ash_packed_page *packed) {
    return (size_t)packed->kinds * CHARGE_FOR_A_MEMBER + tail_size(packed);
}

static void save_packed(const ash_saver *saver, const ash_packed_page *packed) {
    ash_pack_number(saver->out, packed->kinds);
    ash_pack_number(saver->out, packed->runs);
    ash_pack_number(saver->out, packed->shaded_rows);
    for (uint32_t i = 0; i < packed->kinds; i++) ash_save_cell(saver, packed_kinds(packed)[i]);
    ash_pack_bytes(saver->out, packed_runs(packed), tail_size(packed));
    saver->out->memory += charge_for(packed);
}

// A part of the save is the pages in one row of a node of the store.
enum { PART_PAGES = 1 << STORE_BITS };

typedef struct page_part {
    const ash_saver *saver;
    ash_error error;
    int count;
    const ash_block *leaves[PART_PAGES];
} page_part;

static void save_leaf(page_part *part, const ash_block *leaf) {
    ash_packer *const out = part->saver->out;
    const ash_page *page = leaf_page(leaf);
    ash_pack_number(out, page->flags);
    ash_pack_number(out, (uint64_t)page->column + PAGE_REACH);
    ash_pack_number(out, (uint64_t)page->row + PAGE_REACH);
    out->memory += CHARGE_FOR_A_PAGE;
    if (!leaf_has(leaf, PAGE_HAS_CELLS)) return;
    ash_block *const packed = ash_leaf_fetch(leaf, &part->error);
    if (packed) save_packed(part->saver, block_bytes(packed));
    if (!packed) out->status = part->error.status;
    ash_block_release(packed);
}

static void write_leaves(void *context) {
    page_part *const part = context;
    for (int i = 0; i < part->count && !part->error.status; i++) save_leaf(part, part->leaves[i]);
}

static uint64_t hash_leaves(void *context) {
    const page_part *part = context;
    uint64_t key = PART_OF_PAGES;
    for (int i = 0; i < part->count; i++) {
        const ash_page *page = leaf_page(part->leaves[i]);
        key = random_mix(random_at(random_mix(key, page->flags), page->column, page->row),
                         page->hash);
    }
    return key;
}

static void end_part(page_part *part) {
    if (part->count)
        ash_pack_part(part->saver->out, (ash_part_source){hash_leaves, write_leaves, part, false});
    part->count = 0;
}

static ash_status add_leaf(void *context, const ash_block *leaf) {
    page_part *const part = context;
    const ash_page *page = leaf_page(leaf),
                   *first = leaf_page(part->count ? part->leaves[0] : leaf);
    if (page->row != first->row || page->column >> STORE_BITS != first->column >> STORE_BITS)
        end_part(part);
    part->leaves[part->count++] = leaf;
    return part->error.status;
}

ash_status ash_save_pages(const ash_saver *saver, const ash_block *pages, ash_error *error) {
    page_part part = {.saver = saver};
    ash_pack_begin(saver->out, "PAGE", false);
    ash_store_each(pages, NULL, add_leaf, &part);
    end_part(&part);
    ash_pack_number(saver->out, 0);
    ash_pack_end(saver->out);
    if (part.error.status && error) *error = part.error;
    return part.error.status;
}

static bool open_cells(ash_opener *opener, ash_packed_page *packed) {
    bool sound = true;
    for (uint32_t i = 0; i < packed->kinds; i++) {
        const ash_grid_cell cell = packed_kinds(packed)[i] = ash_open_cell(opener);
        sound &= cell_rank(cell) != RANK_BODY && !(cell.plane[PLANE_TAG] & TAG_SHADE);
    }
    ash_unpack_bytes(opener->in, packed_runs(packed), tail_size(packed));
    return sound && unpack_ok(opener->in) && ash_packed_page_is_sound(packed);
}

// NULL after any failure.
static ash_block *open_packed(ash_opener *opener, ash_block_heap *heap, int column, int row) {
    ash_unpacker *const in = opener->in;
    const uint64_t kinds = ash_unpack_number(in), runs = ash_unpack_number(in);
    const ash_packed_page head = {ash_unpack_number(in), (uint32_t)kinds, (uint32_t)runs};
    ash_block *block = NULL;
    if (kinds <= PAGE_AREA && runs <= PAGE_AREA && ash_unpack_charge(in, 1, charge_for(&head))) {
        if (!(block = ash_block_make(heap, 0, packed_size(&head)))) ash_unpack_fail_memory(in);
        if (block && open_cells(opener, memcpy(block_bytes(block), &head, sizeof head)))
            return block;
    }
    ash_block_release(block);
    ash_unpack_refuse(in, "the page at %d, %d is damaged", column * PAGE_SIDE, row * PAGE_SIDE);
    return NULL;
}

static void open_leaf(ash_opener *opener, ash_world *world, uint64_t flags) {
    ash_unpacker *const in = opener->in;
    const uint64_t x = ash_unpack_number(in), y = ash_unpack_number(in);
    if (flags > PAGE_FLAGS || (x | y) >= 2 * (uint64_t)PAGE_REACH)
        ash_unpack_refuse(in, "a page is outside the world, or of an unknown kind");
    if (!ash_unpack_charge(in, 1, CHARGE_FOR_A_PAGE)) return;
    const int column = (int)x - PAGE_REACH, row = (int)y - PAGE_REACH;
    ash_block *const packed =
        flags & PAGE_HAS_CELLS ? open_packed(opener, world->heap, column, row) : NULL;
    if (!unpack_ok(in)) return;
    ash_block *const leaf = ash_leaf_make(world->heap, column, row, flags & PAGE_BEGUN, packed);
    if (!leaf || !ash_store_put(&world->pages, world->heap, column, row, leaf))
        ash_unpack_fail_memory(in);
    ash_block_release(leaf);
    ash_block_release(packed);
}

void ash_open_pages(ash_opener *opener, ash_world *world) {
    ash_unpack_begin(opener->in, "PAGE");
    for (uint64_t flags; unpack_ok(opener->in) && (flags = ash_unpack_number(opener->in));)
        open_leaf(opener, world, flags);
    ash_unpack_end(opener->in);
}
