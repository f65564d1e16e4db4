#include "pages/spill.h"

#include "base/error.h"
#include "pages/spill_file.h"
#include "pages/store.h"

// The list retains its leaves, so one that has no other reference is no longer in use.
typedef struct entry {
    ash_block *leaf; // NULL once the spill has stopped.
    uint64_t key;
    size_t size;
} entry;

typedef struct entry_list {
    entry *items;
    size_t count, capacity, next;
} entry_list;

typedef struct spill {
    ash_allocator allocator;
    ash_page_storage storage;
    atomic_flag lock; // Held only to read or clear a leaf's child.
    size_t budget, resident_size;
    entry_list resident, spilled;
    ash_spill_file file;
    char folder[];
} spill;

static void lock(spill *s) {
    while (atomic_flag_test_and_set_explicit(&s->lock, memory_order_acquire)) continue;
}

static void unlock(spill *s) {
    atomic_flag_clear_explicit(&s->lock, memory_order_release);
}

static void destroy(void *attachment) {
    spill *const s = attachment;
    const ash_allocator allocator = s->allocator;
    for (size_t i = 0; s->storage.context != &s->file && i < s->spilled.count; i++)
        s->storage.discard(s->spilled.items[i].key, s->spilled.items[i].size, s->storage.context);
    ash_spill_file_close(&s->file);
    ash_release(&allocator, s->resident.items);
    ash_release(&allocator, s->spilled.items);
    ash_release(&allocator, s);
}

bool ash_spill_start(ash_block_heap *heap, const ash_world_def *def) {
    const char *const folder = def->spill_folder ? def->spill_folder : "";
    spill *const s = ash_allocate(&def->allocator, 1, sizeof *s + strlen(folder) + 1);
    if (!s) return false;
    memcpy(s->folder, folder, strlen(folder) + 1);
    atomic_flag_clear(&s->lock);
    s->allocator = def->allocator;
    s->budget = def->page_memory;
#ifdef __wasi__ // A browser has no files, so there it is no fault that pages stay in memory.
    if (!def->storage.store) s->budget = SIZE_MAX;
#endif
    s->file = (ash_spill_file){.allocator = &s->allocator, .folder = s->folder};
    s->storage = def->storage.store ? def->storage : ash_spill_file_storage(&s->file);
    ash_block_heap_attach(heap, s, destroy);
    return true;
}

static void release_leaves(entry_list *list) {
    for (size_t i = 0; i < list->count; i++) block_replace(&list->items[i].leaf, NULL);
}

void ash_spill_stop(ash_block_heap *heap) {
    spill *const s = heap ? ash_block_heap_attachment(heap) : NULL;
    if (!s) return;
    release_leaves(&s->resident);
    release_leaves(&s->spilled);
}

const char *ash_spill_folder(const ash_block_heap *heap) {
    const spill *s = ash_block_heap_attachment(heap);
    return s && *s->folder ? s->folder : NULL;
}

// Goes round and round a list, which is not empty.
static entry *next_of(entry_list *list) {
    if (list->next >= list->count) list->next = 0;
    return &list->items[list->next++];
}

static void remove_entry(entry_list *list, entry *e) {
    *e = list->items[--list->count];
}

static bool drop_if_unused(spill *s, entry_list *list, entry *e) {
    if (atomic_load(&e->leaf->references) > 1) return false;
    if (e->key) s->storage.discard(e->key, e->size, s->storage.context);
    if (!e->key) s->resident_size -= e->size;
    ash_block_release(e->leaf);
    remove_entry(list, e);
    return true;
}

static ash_status fail_to_store(const spill *s, ash_error *error) {
    if (s->storage.context != &s->file)
        return ash_fail(error, ASH_ERROR_FILE,
                        "the game's storage takes no more pages, so they stay in memory");
    return ash_fail(error, ASH_ERROR_FILE,
                    "cannot spill pages to a file in %s, so they stay in memory: %s",
                    *s->folder ? s->folder : "the temporary folder", strerror(s->file.failure));
}

static ash_status spill_excess(spill *s, ash_error *error) {
    while (s->resident_size > s->budget) {
        entry *const e = next_of(&s->resident);
        if (drop_if_unused(s, &s->resident, e)) continue;
        if (!ASH_RESERVE(&s->allocator, &s->spilled, 1)) return ash_fail_memory(error);
        ash_block *const packed = e->leaf->children[0];
        e->key = s->storage.store(block_bytes(packed), e->size, s->storage.context);
        if (!e->key) return fail_to_store(s, error);
        lock(s);
        ((ash_page *)block_bytes(e->leaf))->key = e->key;
        e->leaf->children[0] = NULL;
        unlock(s);
        ash_block_release(packed);
        s->resident_size -= e->size;
        s->spilled.items[s->spilled.count++] = *e;
        remove_entry(&s->resident, e);
    }
    return ASH_OK;
}

ash_status ash_spill_now(ash_block_heap *heap, ash_error *error) {
    spill *const s = ash_block_heap_attachment(heap);
    return s ? spill_excess(s, error) : ASH_OK;
}

// Each new leaf pays for a look at a few old ones, so that few unused ones are kept.
static void drop_some_unused(spill *s, entry_list *list) {
    for (int i = 0; i < 4 && list->count; i++) drop_if_unused(s, list, next_of(list));
}

bool ash_spill_add(ash_block *leaf) {
    spill *const s = ash_block_heap_attachment(leaf->heap);
    if (!s) return true;
    drop_some_unused(s, &s->resident);
    drop_some_unused(s, &s->spilled);
    if (!ASH_RESERVE(&s->allocator, &s->resident, 1)) return false;
    s->resident.items[s->resident.count++] = (entry){block_retain(leaf), 0, leaf_page(leaf)->size};
    s->resident_size += leaf_page(leaf)->size;
    return spill_excess(s, NULL) != ASH_ERROR_MEMORY;
}

static ash_block *fail_page(const ash_page *page, ash_status status, const char *fault,
                            ash_error *error) {
    ash_fail(error, status, "the page at %d, %d %s", page->column * PAGE_SIDE,
             page->row * PAGE_SIDE, fault);
    return NULL;
}

ash_block *ash_leaf_fetch(const ash_block *leaf, ash_error *error) {
    const ash_page *page = leaf_page(leaf);
    spill *const s = ash_block_heap_attachment(leaf->heap);
    if (!s) return block_retain(leaf->children[0]);
    lock(s);
    ash_block *packed = block_retain(leaf->children[0]);
    unlock(s);
    if (packed) return packed;
    if (!(packed = ash_block_make(leaf->heap, 0, page->size))) {
        ash_fail_memory(error);
        return NULL;
    }
    const bool read =
        s->storage.fetch(page->key, block_bytes(packed), page->size, s->storage.context);
    if (read && ash_page_hash(block_bytes(packed), page->size) == page->hash) return packed;
    ash_block_release(packed);
    return read ? fail_page(page, ASH_ERROR_FORMAT, "is damaged in storage", error)
                : fail_page(page, ASH_ERROR_FILE, "cannot be read back from storage", error);
}
