#define _GNU_SOURCE
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

static bool is_custom(const ash_allocator *allocator) {
    return allocator && allocator->allocate;
}

void *ash_allocate(const ash_allocator *allocator, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size)) return NULL;
    if (size == 0) size = 1;
    return is_custom(allocator) ? allocator->allocate(size, allocator->context) : calloc(1, size);
}

void *ash_duplicate(const ash_allocator *allocator, const void *items, size_t count,
                    size_t item_size) {
    void *copy = ash_allocate(allocator, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

void ash_release(const ash_allocator *allocator, void *memory) {
    if (!is_custom(allocator)) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(memory, allocator->context);
    }
}

// Faulting in small pages takes longer than filling them. It is only a hint, and may fail.
static void prefer_huge_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, skipped = -(uintptr_t)memory % page;
    if (size >= skipped + page)
        madvise(memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

bool ash_grow(const ash_allocator *allocator, void *items_address, size_t *capacity, size_t needed,
              size_t item_size) {
    const size_t new_capacity = needed > *capacity * 2 ? needed : *capacity * 2;
    void *grown = ash_allocate(allocator, new_capacity, item_size);
    if (!grown) return false;
    if (!is_custom(allocator)) prefer_huge_pages(grown, needed * item_size);
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (items) memcpy(grown, items, *capacity * item_size);
    ash_release(allocator, items);
    memcpy(items_address, &grown, sizeof grown);
    *capacity = new_capacity;
    return true;
}
