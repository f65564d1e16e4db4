// A snapshot is a tree of blocks. The world holds the last one that was taken or restored, and the
// next shares every branch that has not changed since.
#pragma once

#include "ashfall/saves.h"
#include "world/state.h"
#include "world/world.h"

// ash_world_restore, into a world whose seed and settings may differ from the snapshot's.
ash_status ash_world_restore_unchecked(ash_world *world, const ash_snapshot *snapshot,
                                       ash_error *error);

// Captures the cells ahead of need, if memory allows. An endless world does so as pages come in, so
// that no snapshot has the whole live area to copy.
void ash_world_keep_cells(ash_world *world);

// Each pair below captures one branch and restores it. `earlier` is that branch of the last
// snapshot, or NULL. Capturing returns NULL if memory runs out.

// snapshot_cells.c. Both look only at the chunks that have been awake since `earlier`.
ash_block *ash_cells_capture(const ash_rules *rules, ash_block_heap *heap,
                             const ash_block *earlier);
void ash_cells_restore(ash_rules *rules, const ash_block *kept, const ash_block *earlier);

// snapshot_state.c, for all that the tables of state.c describe. If memory runs out, restoring is
// false when it has changed nothing, and otherwise sets `half_restored`.
ash_block *ash_state_capture(const ash_world *world, const ash_block *earlier);
bool ash_state_restore(ash_world *world, const ash_block *kept);
