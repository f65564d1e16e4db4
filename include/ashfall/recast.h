// A world keeps its materials for life. To edit them during play, continue with a recast copy.
#pragma once

#include "world.h"

/// A copy of a world that has other materials, or NULL. `materials` must start with the world's
/// own, by name and in order, as it does after files have been added to them.
///
/// Everything else is kept, including handles and the fraction of life left in each cell. A
/// recording continues if materials were only added, or only looks have changed, and otherwise
/// starts afresh. Earlier snapshots fit the copy only if nothing but looks has changed. It fails
/// with ASH_ERROR_ARGUMENT if an existing or scheduled body has a material that is no longer solid.
ASH_API ash_world *ash_world_recast(ash_world *world, const ash_materials *materials,
                                    ash_error *error);
