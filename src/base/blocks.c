#include "base/blocks.h"

#include <string.h>

struct ash_block_heap {
    atomic_size_t total; // Bytes in use, plus 1 until its owner releases it.
    ash_allocator allocator;
    void *attachment;
    void (*release_attachment)(void *attachment);
};

ash_block_heap *ash_block_heap_create(const ash_allocator *allocator) {
    ash_block_heap *const heap = ash_allocate(allocator, 1, sizeof *heap);
    if (!heap) return NULL;
    atomic_init(&heap->total, 1);
    heap->allocator = *allocator;
    return heap;
}

static void subtract_bytes(ash_block_heap *heap, size_t amount) {
    if (atomic_fetch_sub(&heap->total, amount) != amount) return;
    if (heap->attachment) heap->release_attachment(heap->attachment);
    const ash_allocator allocator = heap->allocator;
    ash_release(&allocator, heap);
}

void ash_block_heap_release(ash_block_heap *heap) {
    if (heap) subtract_bytes(heap, 1);
}

void ash_block_heap_attach(ash_block_heap *heap, void *attachment,
                           void (*release)(void *attachment)) {
    heap->attachment = attachment;
    heap->release_attachment = release;
}

void *ash_block_heap_attachment(const ash_block_heap *heap) {
    return heap->attachment;
}

size_t ash_block_heap_size(const ash_block_heap *heap) {
    return atomic_load(&((ash_block_heap *)heap)->total) - 1;
}

static size_t whole_size(const ash_block *block) {
    return block_head_size(block->child_count) + block->size;
}

ash_block *ash_block_make(ash_block_heap *heap, size_t child_count, size_t size) {
    ash_block *const block = ash_allocate(&heap->allocator, 1, block_head_size(child_count) + size);
    if (!block) return NULL;
    atomic_init(&block->references, 1);
    block->heap = heap;
    block->size = size;
    block->child_count = child_count;
    atomic_fetch_add(&heap->total, whole_size(block));
    return block;
}

void ash_block_release(ash_block *block) {
    while (block && atomic_fetch_sub(&block->references, 1) == 1) {
        for (size_t i = 1; i < block->child_count; i++) ash_block_release(block->children[i]);
        ash_block *const next = block_child(block, 0);
        ash_block_heap *const heap = block->heap;
        const size_t size = whole_size(block);
        ash_release(&heap->allocator, block);
        subtract_bytes(heap, size);
        block = next;
    }
}

ash_block *ash_block_or_earlier(ash_block *block, const ash_block *earlier) {
    if (earlier && block->size == earlier->size && block->child_count == earlier->child_count &&
        memcmp(block->children, earlier->children, whole_size(block) - sizeof *block) == 0)
        block_replace(&block, earlier);
    return block;
}
