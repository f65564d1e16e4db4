#include "base/blocks.h"

#include <string.h>

struct ash_ledger {
    atomic_size_t total; // With 1 more while it is open.
    ash_allocator allocator;
};

ash_ledger *ash_ledger_open(const ash_allocator *allocator) {
    ash_ledger *const ledger = ash_allocate(allocator, 1, sizeof *ledger);
    if (!ledger) return NULL;
    atomic_init(&ledger->total, 1);
    ledger->allocator = *allocator;
    return ledger;
}

static void refund(ash_ledger *ledger, size_t amount) {
    if (atomic_fetch_sub(&ledger->total, amount) != amount) return;
    const ash_allocator allocator = ledger->allocator;
    ash_release(&allocator, ledger);
}

void ash_ledger_close(ash_ledger *ledger) {
    if (ledger) refund(ledger, 1);
}

size_t ash_ledger_total(const ash_ledger *ledger) {
    return atomic_load(&((ash_ledger *)ledger)->total) - 1;
}

static size_t whole_size(const ash_block *block) {
    return block_head_size(block->child_count) + block->size;
}

ash_block *ash_block_make(ash_ledger *ledger, size_t child_count, size_t size) {
    ash_block *const block =
        ash_allocate(&ledger->allocator, 1, block_head_size(child_count) + size);
    if (!block) return NULL;
    atomic_init(&block->holders, 1);
    block->ledger = ledger;
    block->size = size;
    block->child_count = child_count;
    atomic_fetch_add(&ledger->total, whole_size(block));
    return block;
}

void ash_block_drop(ash_block *block) {
    while (block && atomic_fetch_sub(&block->holders, 1) == 1) {
        for (size_t i = 1; i < block->child_count; i++) ash_block_drop(block->children[i]);
        ash_block *const next = block_child(block, 0);
        ash_ledger *const ledger = block->ledger;
        const size_t size = whole_size(block);
        ash_release(&ledger->allocator, block);
        refund(ledger, size);
        block = next;
    }
}

ash_block *ash_block_or_earlier(ash_block *block, const ash_block *earlier) {
    if (earlier && block->size == earlier->size && block->child_count == earlier->child_count &&
        memcmp(block->children, earlier->children, whole_size(block) - sizeof *block) == 0)
        block_replace(&block, earlier);
    return block;
}
