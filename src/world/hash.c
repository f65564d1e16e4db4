// The hash reads values and never padding, and leaves out how the world is run: threads,
// instruction set and sleep.
#include "pages/cell_runs.h"
#include "world/state.h"
#include "world/world.h"

// Words wait in a batch, since hashing them one at a time takes several times as long.
typedef struct hasher {
    uint64_t hash;
    size_t count;
    uint64_t batch[256];
} hasher;

static uint64_t digest(const hasher *h) {
    return random_mix(h->hash, ash_page_hash(h->batch, h->count * sizeof *h->batch));
}

static void add(hasher *h, uint64_t word) {
    h->batch[h->count++] = word;
    if (h->count < ASH_COUNT_OF(h->batch)) return;
    h->hash = digest(h);
    h->count = 0;
}

static void add_record(hasher *h, const ash_record *record, const void *item);

// Whether an item's bytes can be hashed as they are: no padding, no pointer, and no float, which
// has two zeros.
static bool is_only_values(const ash_record *record) {
    size_t size = 0;
    EACH_MEMBER(member, record) {
        const bool is_exact = member->type == MEMBER_UNSIGNED || member->type == MEMBER_SIGNED ||
                              member->type == MEMBER_GRID_CELL;
        if (is_exact && member->role == ROLE_STATE) size += member->size;
    }
    return size == record->size;
}

static void add_list(hasher *h, const ash_record *record, ash_list list) {
    add(h, list.count);
    if (list.count && is_only_values(record)) {
        add(h, ash_page_hash(list.items, list.count * record->size));
        return;
    }
    for (size_t i = 0; i < list.count; i++) add_record(h, record, list.items + i * record->size);
}

static void add_member(hasher *h, const ash_member *member, const void *owner) {
    const void *const place = member_place(member, owner);
    if (member_packed(member, owner)) {
        add(h, member->count(owner));
        add(h, runs_in(member_packed(member, owner))->hash);
    } else if (member_has_items(member)) {
        add_list(h, member->items, member_list(member, owner));
    } else if (member->type == MEMBER_REAL) {
        const double same_zero = member_real(member, owner) + 0;
        uint64_t bits;
        memcpy(&bits, &same_zero, sizeof bits);
        add(h, bits);
    } else if (member->type == MEMBER_TEXT) {
        add(h, ash_page_hash(place, strlen(place)));
    } else if (member->type == MEMBER_GRID_CELL) {
        add(h, ash_page_hash(place, sizeof(ash_grid_cell)));
    } else {
        add(h, member_integer(member, owner));
    }
}

static void add_record(hasher *h, const ash_record *record, const void *item) {
    EACH_MEMBER(member, record) {
        if (member->role == ROLE_STATE) add_member(h, member, item);
    }
}

uint64_t ash_hash_chunk(const ash_grid *grid, ash_bounds chunk, ash_plane_set planes) {
    uint8_t bytes[PLANE_COUNT * CHUNK_HEIGHT * CHUNK_WIDTH];
    size_t size = 0;
    EACH_PLANE(p, planes)
        for (int y = chunk.top; y <= chunk.bottom; y++, size += CHUNK_WIDTH)
            memcpy(bytes + size, grid->plane[p] + grid_index(grid, chunk.left, y), CHUNK_WIDTH);
    return random_at(ash_page_hash(bytes, size), chunk.left, chunk.top);
}

static void add_chunk(const ash_grid *grid, ash_bounds chunk, void *context) {
    add(context, ash_hash_chunk(grid, chunk, grid->planes & ~(ash_plane_set)PLANES_ON_DEMAND));
    // A save does not say whether an empty on-demand plane was in use, so that must not show.
    EACH_PLANE(p, grid->planes & PLANES_ON_DEMAND)
        if (!ash_grid_chunk_is_zero(grid, chunk, p))
            add(context, random_mix(ash_hash_chunk(grid, chunk, 1u << p), (uint64_t)p));
}

static ash_status add_page(void *context, const ash_block *leaf) {
    const ash_page *page = leaf_page(leaf);
    add(context, random_at(page->hash + page->flags, page->column, page->row));
    return ASH_OK;
}

uint64_t ash_world_def_hash(const ash_world_def *def) {
    hasher h = {.hash = ash_materials_hash(def->materials)};
    add_record(&h, &ash_def_record, def);
    return digest(&h);
}

uint64_t ash_world_hash(const ash_world *world) {
    if (!world) return 0;
    hasher h = {.hash = world->def_hash};
    add_record(&h, &ash_world_record, world);
    ash_grid_each_filled_chunk(&world->grid, add_chunk, &h);
    ash_store_each(world->pages, NULL, add_page, &h);
    ash_timed_command timed;
    for (size_t at = 0; ash_schedule_next(&world->schedule, &at, &timed);)
        add_record(&h, &ash_timed_command_record, &timed);
    return digest(&h);
}
