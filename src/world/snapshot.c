#include "world/snapshot.h"

#include "base/error.h"
#include "world/recording.h"
#include "world/window.h"

// An ash_snapshot is the root block, which has these children and a summary for its bytes.
enum { BRANCH_RECORDING, BRANCH_CELLS, BRANCH_STATE, BRANCH_SCHEDULE, BRANCH_PAGES, BRANCH_COUNT };

typedef struct summary {
    uint64_t def_hash;
    int64_t tick;
    size_t added_size;
} summary;

static const ash_block *root_of(const ash_snapshot *snapshot) {
    return (const ash_block *)snapshot;
}

static const summary *summary_of(const ash_snapshot *snapshot) {
    return block_bytes(root_of(snapshot));
}

// The bytes in this tree of blocks that no other snapshot shares.
static size_t own_size(const ash_block *block) {
    if (!block || atomic_load(&((ash_block *)block)->references) > 1) return 0;
    size_t size = block_head_size(block->child_count) + block->size;
    for (size_t i = 0; i < block->child_count; i++) size += own_size(block->children[i]);
    return size;
}

static void make_latest(ash_world *world, const ash_block *root) {
    block_replace(&world->last_snapshot, root);
    block_replace(&world->kept_cells, root->children[BRANCH_CELLS]);
    ash_chunks_forget_touches(&world->grid.chunks);
}

static bool capture_branches(const ash_world *world, ash_block **branches) {
    const ash_block *last = world->last_snapshot;
    branches[BRANCH_RECORDING] = block_retain(world->recording);
    branches[BRANCH_PAGES] = block_retain(world->pages);
    branches[BRANCH_CELLS] = ash_cells_capture(&world->rules, world->heap, world->kept_cells);
    branches[BRANCH_STATE] = ash_state_capture(world, block_child(last, BRANCH_STATE));
    branches[BRANCH_SCHEDULE] =
        ash_schedule_capture(&world->schedule, world->heap, block_child(last, BRANCH_SCHEDULE));
    return branches[BRANCH_CELLS] && branches[BRANCH_STATE] && branches[BRANCH_SCHEDULE];
}

ash_snapshot *ash_world_snapshot(ash_world *world, ash_error *error) {
    if (!world) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the world is missing");
        return NULL;
    }
    ash_block *const root = ash_block_make(world->heap, BRANCH_COUNT, sizeof(summary));
    if (!root || !capture_branches(world, root->children)) {
        ash_block_release(root);
        ash_fail_memory(error);
        return NULL;
    }
    *(summary *)block_bytes(root) = (summary){world->def_hash, world->tick, own_size(root)};
    make_latest(world, root);
    return (ash_snapshot *)root;
}

void ash_world_keep_cells(ash_world *world) {
    ash_block *const kept = ash_cells_capture(&world->rules, world->heap, world->kept_cells);
    if (!kept) return;
    ash_block_release(world->kept_cells);
    world->kept_cells = kept;
    ash_chunks_forget_touches(&world->grid.chunks);
}

// The cells go last, since nothing can fail from there on.
static bool restore_branches(ash_world *world, const ash_block *root) {
    const ash_allocator *allocator = &world->def.allocator;
    const ash_offset origin = world->grid.origin;
    ash_world_close_view(world);
    if (!ash_bodies_create_scratch(&world->bodies)) return false;
    world->env.out_of_memory = false;
    circuits_note_restore(&world->circuits);
    if (!ash_schedule_reserve(&world->schedule, root->children[BRANCH_SCHEDULE], allocator) ||
        !ash_state_restore(world, root->children[BRANCH_STATE]))
        return false;
    ash_schedule_restore(&world->schedule, root->children[BRANCH_SCHEDULE]);
    block_replace(&world->pages, root->children[BRANCH_PAGES]);
    world->grid.origin = origin; // The cells are still there, and restoring them moves them.
    ash_cells_restore(&world->rules, root->children[BRANCH_CELLS], world->kept_cells);
    make_latest(world, root);
    return true;
}

ash_status ash_world_restore_unchecked(ash_world *world, const ash_snapshot *snapshot,
                                       ash_error *error) {
    const ash_block *root = root_of(snapshot);
    // A recording starts afresh from a snapshot that has none for this world.
    ash_block *recording = NULL;
    if (world->recording) {
        if (summary_of(snapshot)->def_hash == world->def_hash)
            recording = block_retain(root->children[BRANCH_RECORDING]);
        if (!recording) recording = ash_recording_from(world->heap, snapshot);
        if (!recording) return ash_fail_memory(error);
    }
    const bool restored = restore_branches(world, root);
    if (restored) block_replace(&world->recording, recording);
    ash_block_release(recording);
    return restored && !world->half_restored ? ASH_OK : ash_fail_memory(error);
}

ash_status ash_world_restore(ash_world *world, const ash_snapshot *snapshot, ash_error *error) {
    if (!world || !snapshot)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the world or the snapshot is missing");
    if (summary_of(snapshot)->def_hash != world->def_hash)
        return ash_fail(
            error, ASH_ERROR_ARGUMENT,
            "the snapshot is of a world with another size, seed, settings or materials");
    return ash_world_restore_unchecked(world, snapshot, error);
}

void ash_snapshot_destroy(ash_snapshot *snapshot) {
    ash_block_release((ash_block *)snapshot);
}

int64_t ash_snapshot_tick(const ash_snapshot *snapshot) {
    return snapshot ? summary_of(snapshot)->tick : 0;
}

size_t ash_snapshot_size(const ash_snapshot *snapshot) {
    return snapshot ? summary_of(snapshot)->added_size : 0;
}

size_t ash_world_history_size(const ash_world *world) {
    return world ? ash_block_heap_size(world->heap) : 0;
}
