// Allocation through the caller's hook, and arrays that grow.
#pragma once

#include "ashfall/base.h"

// Zeroed memory for `count` items, or NULL. `allocator` may be NULL or zeroed, for calloc.
void *ash_allocate(const ash_allocator *allocator, size_t count, size_t item_size);

// A copy of `count` items in new memory, or NULL.
void *ash_duplicate(const ash_allocator *allocator, const void *items, size_t count,
                    size_t item_size);

// Accepts NULL memory.
void ash_release(const ash_allocator *allocator, void *memory);

// A growing array. Zeroed, it is empty.
#define ASH_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Makes room for `more` items after the last. On failure it is false, and the array is as it was.
#define ASH_RESERVE(allocator, array, more)                                                        \
    ((array)->count + (more) <= (array)->capacity ||                                               \
     ash_grow(allocator, &(array)->items, &(array)->capacity, (array)->count + (more),             \
              sizeof *(array)->items))

// For ASH_RESERVE. `items_address` is where the pointer to the items is kept.
bool ash_grow(const ash_allocator *allocator, void *items_address, size_t *capacity, size_t needed,
              size_t item_size);

// The first address from `memory` on that starts a cache line.
enum { ASH_CACHE_LINE = 64 };
static inline void *ash_align_to_line(void *memory) {
    return (char *)memory + (-(uintptr_t)memory & (ASH_CACHE_LINE - 1));
}
