// A recording is a chain of blocks, from the newest command back to where it began. A snapshot
// holds the link that was newest then, so restoring one takes the recording back too.
#pragma once

#include "ashfall/saves.h"
#include "world/timed_command.h"

// A link's children. The first link has no link before it, and in place of a command the snapshot
// that the recording starts from, or NULL for a new world.
enum { LINK_BEFORE, LINK_CONTENT, LINK_CHILDREN };

// The first link. `start` may be NULL. NULL if memory runs out.
ash_block *ash_recording_from(ash_block_heap *heap, const ash_snapshot *start);

// A link after a world's newest, which the world does not hold yet. NULL if memory runs out.
ash_block *ash_recording_link(const ash_world *world, const ash_block *timed);

// The snapshot that a recording starts from, or NULL for a new world.
const ash_snapshot *ash_recording_start(const ash_block *newest);

// The same commands after another start, which may be NULL. NULL if memory runs out.
ash_block *ash_recording_copy(ash_block_heap *heap, const ash_block *newest,
                              const ash_snapshot *start);
