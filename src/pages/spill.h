// Bounded memory: the packed cells of leaves move to storage once there are too many.
//
// A leaf stays in memory, with the hash of its cells, so trees and snapshots never see the move.
// The spill is attached to a heap, and lasts as long as any of its leaves. Only the thread that
// makes leaves spills them, and any thread may fetch.
#pragma once

#include "ashfall/world.h"
#include "base/blocks.h"

// False if memory runs out.
bool ash_spill_start(ash_block_heap *heap, const ash_world_def *def);

// Call it before releasing the heap. These accept a heap with no spill.
void ash_spill_stop(ash_block_heap *heap);

// Spills what is over the budget.
ash_status ash_spill_now(ash_block_heap *heap, ash_error *error);

// The spill's copy of `spill_folder`.
const char *ash_spill_folder(const ash_block_heap *heap);

// Takes note of a new leaf that has cells. False if memory runs out.
bool ash_spill_add(ash_block *leaf);
