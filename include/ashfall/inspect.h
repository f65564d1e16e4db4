// A world's internal state, for editors and debugging overlays.
#pragma once

#include "bodies.h"
#include "queries.h"

/// Writes up to `capacity` of the awake chunks that touch a region, and returns how many there are.
/// These are the ones in which something has just happened. `chunks` may be NULL.
ASH_API int ash_world_awake_chunks(const ash_world *world, ash_region within, ash_region *chunks,
                                   int capacity);

/// Writes a body's materials as they stand in the grid: the rows of the rectangle that ash_body_get
/// gives, with ASH_NO_MATERIAL where it shows no cell. A stale handle writes nothing.
ASH_API void ash_body_read(const ash_world *world, ash_body body, ash_material *cells);

/// Goes through the commands that are still to come, in the order they were given; with
/// `only_repeating`, only through those that repeat. `cursor` starts at 0, and it returns
/// false after the last. The timing's `tick` is the next run. A stamp's cells last until the world
/// changes.
ASH_API bool ash_world_scheduled(const ash_world *world, bool only_repeating, size_t *cursor,
                                 ash_command *command, ash_timing *timing);
