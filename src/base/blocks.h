// Immutable, reference-counted blocks of memory.
//
// A block holds bytes and other blocks, which is enough for trees that share their branches. Any
// thread may retain or release one. Each block belongs to a heap, which has the allocator, counts
// the bytes in use, and lives until its owner and all its blocks have been released.
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

typedef struct ash_block_heap ash_block_heap;

typedef struct ash_block {
    atomic_size_t references;
    ash_block_heap *heap;
    size_t size, child_count;
    struct ash_block *children[]; // Any may be NULL. The bytes follow.
} ash_block;

// NULL if memory runs out.
ash_block_heap *ash_block_heap_create(const ash_allocator *allocator);

// Accepts NULL.
void ash_block_heap_release(ash_block_heap *heap);

// Gives a heap something that its blocks need, and a function that releases it when the heap ends.
void ash_block_heap_attach(ash_block_heap *heap, void *attachment,
                           void (*release)(void *attachment));

// NULL if it has none.
void *ash_block_heap_attachment(const ash_block_heap *heap);

// The bytes in its blocks.
size_t ash_block_heap_size(const ash_block_heap *heap);

// A zeroed block with one reference, or NULL.
ash_block *ash_block_make(ash_block_heap *heap, size_t child_count, size_t size);

// Releasing the last reference to a block releases its children. A chain of first children may be
// of any length. Accepts NULL.
void ash_block_release(ash_block *block);

// If both have the same bytes and children, releases `block` and returns `earlier`, retained.
ash_block *ash_block_or_earlier(ash_block *block, const ash_block *earlier);

// Returns the block, which may be NULL.
static inline ash_block *block_retain(const ash_block *block) {
    ash_block *const held = (ash_block *)block;
    if (held) atomic_fetch_add_explicit(&held->references, 1, memory_order_relaxed);
    return held;
}

// Makes `*place` hold another block.
static inline void block_replace(ash_block **place, const ash_block *block) {
    ash_block *const old = *place;
    if (old == block) return;
    *place = block_retain(block);
    ash_block_release(old);
}

// NULL if there is no such block or child.
static inline ash_block *block_child(const ash_block *block, size_t index) {
    return block && index < block->child_count ? block->children[index] : NULL;
}

// Room for children is rounded up to an even number, so that the bytes are aligned for any number.
static inline size_t block_head_size(size_t child_count) {
    return sizeof(ash_block) + (child_count + child_count % 2) * sizeof(ash_block *);
}

static inline void *block_bytes(const ash_block *block) {
    return (char *)block + block_head_size(block->child_count);
}
