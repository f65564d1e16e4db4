// The structs of state.c in a snapshot.
//
// Flat items are those with no lists of their own.
// A list of flat items is one block of their bytes. Any other item is a block of its members'
// bytes, with a child for each of its lists, and a list of those has a child for each item. NULL
// stands for an empty list. An array that may be packed has a second child, for that.
#include "world/snapshot.h"

static bool capture_list(const ash_record *record, ash_list list, ash_block_heap *heap,
                         const ash_block *earlier, ash_block **kept);

// A record's table, boiled down once for all the items of a list.
typedef struct layout {
    size_t children, size;
    int list_count, stretch_count;
    const ash_member *lists[MAX_LISTS];
    struct stretch {
        uint32_t offset, size; // Of members that follow each other with no gap.
    } stretches[MAX_STRETCHES];
} layout;

static void find_layout(const ash_record *record, layout *l) {
    l->children = l->size = 0;
    l->list_count = l->stretch_count = 0;
    size_t end = 0;
    EACH_MEMBER(member, record) {
        if (member_has_items(member)) {
            l->lists[l->list_count++] = member;
            l->children += member->packed_offset ? 2 : 1;
            continue;
        }
        if (!l->stretch_count || member->offset != end)
            l->stretches[l->stretch_count++] = (struct stretch){(uint32_t)member->offset, 0};
        l->stretches[l->stretch_count - 1].size += (uint32_t)member->size;
        l->size += member->size;
        end = member->offset + member->size;
    }
}

// Both set `*kept`, which the caller releases after a failure too.
static bool capture_item(const layout *l, const char *item, ash_block_heap *heap,
                         const ash_block *earlier, ash_block **kept) {
    if (!(*kept = ash_block_make(heap, l->children, l->size))) return false;
    char *bytes = block_bytes(*kept);
    for (int i = 0; i < l->stretch_count; bytes += l->stretches[i++].size)
        memcpy(bytes, item + l->stretches[i].offset, l->stretches[i].size);
    size_t child = 0;
    for (int i = 0; i < l->list_count; i++, child++) {
        const ash_member *member = l->lists[i];
        if (!capture_list(member->items, member_list(member, item), heap,
                          block_child(earlier, child), &(*kept)->children[child]))
            return false;
        if (member->packed_offset)
            (*kept)->children[++child] = block_retain(member_packed(member, item));
    }
    *kept = ash_block_or_earlier(*kept, earlier);
    return true;
}

static bool holds(const ash_block *block, const char *bytes, size_t size) {
    return (block ? block->size : 0) == size && (!size || !memcmp(block_bytes(block), bytes, size));
}

static bool capture_list(const ash_record *record, ash_list list, ash_block_heap *heap,
                         const ash_block *earlier, ash_block **kept) {
    if (!list.count) return true;
    if (record_is_flat(record)) {
        const size_t size = list.count * record->size;
        if (holds(earlier, list.items, size)) return (*kept = block_retain(earlier));
        *kept = ash_block_make(heap, 0, size);
        return *kept && memcpy(block_bytes(*kept), list.items, size);
    }
    if (!(*kept = ash_block_make(heap, list.count, 0))) return false;
    layout l;
    find_layout(record, &l);
    for (size_t i = 0; i < list.count; i++)
        if (!capture_item(&l, list.items + i * record->size, heap, block_child(earlier, i),
                          &(*kept)->children[i]))
            return false;
    *kept = ash_block_or_earlier(*kept, earlier);
    return true;
}

ash_block *ash_state_capture(const ash_world *world, const ash_block *earlier) {
    ash_block *kept = NULL;
    layout l;
    find_layout(&ash_world_record, &l);
    if (capture_item(&l, (const char *)world, world->heap, earlier, &kept)) return kept;
    ash_block_release(kept);
    return NULL;
}

// Restoring goes through everything twice. The first pass only allocates, so that the second cannot
// stop halfway and leave a body's lists at odds with each other.
typedef struct restorer {
    ash_world *world;
    ASH_ARRAY(void *) allocations; // In the order that the second pass needs them.
    size_t used;
    bool out_of_memory;
} restorer;

static size_t count_in(const ash_record *record, const ash_block *kept) {
    if (!kept) return 0;
    return record_is_flat(record) ? kept->size / record->size : kept->child_count;
}

// The first pass: allocates each list that will not fit where it is. `item` is NULL for a new item.
static bool preallocate(restorer *r, const ash_record *record, const void *item,
                        const ash_block *kept) {
    const ash_allocator *allocator = &r->world->def.allocator;
    size_t child = 0;
    EACH_MEMBER(member, record) {
        if (!member_has_items(member)) continue;
        const ash_block *const wanted = kept->children[child++];
        child += member->packed_offset != 0;
        const ash_list list = item ? member_list(member, item) : (ash_list){0};
        const size_t count = count_in(member->items, wanted), size = member->items->size;
        if (count > list.capacity) {
            if (!ASH_RESERVE(allocator, &r->allocations, 1)) return false;
            if (!(r->allocations.items[r->allocations.count++] =
                      ash_allocate(allocator, count, size)))
                return false;
        }
        for (size_t i = 0; wanted && i < wanted->child_count; i++)
            if (!preallocate(r, member->items, i < list.count ? list.items + i * size : NULL,
                             wanted->children[i]))
                return false;
    }
    return true;
}

static void restore_item(restorer *r, const ash_record *record, void *item, const ash_block *kept);

static void make_room(restorer *r, const ash_member *member, ash_list *list, size_t count) {
    const ash_record *record = member->items;
    const ash_allocator *allocator = &r->world->def.allocator;
    for (; record->discard && list->count > count; list->count--) {
        char *const last = list->items + (list->count - 1) * record->size;
        record->discard(r->world, last);
        memset(last, 0, record->size);
    }
    if (count > list->capacity) {
        char *const larger = r->allocations.items[r->used++];
        if (list->count) memcpy(larger, list->items, list->count * record->size);
        ash_release(allocator, list->items);
        *list = (ash_list){larger, list->count, count};
    } else if (!count && member->type == MEMBER_ARRAY) {
        ash_release(allocator, list->items);
        *list = (ash_list){0};
    }
}

// True if the list may have changed.
static bool restore_list(restorer *r, const ash_member *member, void *owner,
                         const ash_block *kept) {
    const ash_record *record = member->items;
    const bool flat = record_is_flat(record);
    ash_list list = member_list(member, owner);
    if (flat && holds(kept, list.items, list.count * record->size)) return false;
    const size_t count = count_in(record, kept);
    make_room(r, member, &list, count);
    list.count = count;
    member_set_list(member, owner, list);
    if (flat && count) memcpy(list.items, block_bytes(kept), kept->size);
    for (size_t i = 0; !flat && i < count; i++)
        restore_item(r, record, list.items + i * record->size, kept->children[i]);
    return true;
}

static uint64_t bit_of(const ash_record *record, const ash_member *member) {
    return (uint64_t)1 << min_int((int)(member - record->members), 63);
}

// Lists go first, since an array's old length is worked out from the old values.
static void restore_item(restorer *r, const ash_record *record, void *item, const ash_block *kept) {
    uint64_t changed = r->world->half_restored ? UINT64_MAX : 0;
    size_t child = 0;
    EACH_MEMBER(member, record) {
        if (member_has_items(member) && restore_list(r, member, item, kept->children[child++]))
            changed |= bit_of(record, member);
        if (!member->packed_offset) continue;
        if (member_packed(member, item) != kept->children[child]) changed |= bit_of(record, member);
        block_replace((ash_block **)((char *)item + member->packed_offset),
                      kept->children[child++]);
    }
    const char *bytes = block_bytes(kept);
    EACH_MEMBER(member, record) {
        if (member_has_items(member)) continue;
        if (memcmp(member_place(member, item), bytes, member->size) != 0)
            changed |= bit_of(record, member);
        memcpy(member_place(member, item), bytes, member->size);
        bytes += member->size;
    }
    if (changed && record->refresh) r->out_of_memory |= !record->refresh(r->world, item, changed);
}

bool ash_state_restore(ash_world *world, const ash_block *kept) {
    restorer r = {.world = world};
    const bool allocated = preallocate(&r, &ash_world_record, world, kept);
    if (allocated) {
        restore_item(&r, &ash_world_record, world, kept);
        world->half_restored = r.out_of_memory;
    }
    while (r.used < r.allocations.count)
        ash_release(&world->def.allocator, r.allocations.items[r.used++]);
    ash_release(&world->def.allocator, r.allocations.items);
    return allocated;
}
