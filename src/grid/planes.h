// The planes of the grid. A cell is one byte in each.
//
// Every world uses the core planes. An optional plane is moved, hashed and kept in snapshots only
// while it is in the grid's set of planes, and is all zero until then.
#pragma once

#include "ashfall/commands.h"

// One row for each optional plane: X(name, layer, stored byte, on demand).
// - The layer is its place in a save, and never changes. A new plane takes the next number.
// - The stored byte is where ash_world_copy keeps it, as an offset into ash_stored_cell.
// - A plane that is on demand comes into use when a cell that is loaded or pasted has a value in
//   it. The others follow from the grid's heat flags and the number of materials.
#define ASH_OPTIONAL_PLANES(X)                                                                     \
    X(HEAT_LOW, 6, offsetof(ash_stored_cell, heat), false)                                         \
    X(HEAT_HIGH, 7, offsetof(ash_stored_cell, heat) + 1, false)                                    \
    X(MATERIAL_HIGH, 1, offsetof(ash_stored_cell, material) + 1, false)                            \
    X(STAIN, 8, offsetof(ash_stored_cell, look), true)                                             \
    X(SCORCH, 9, offsetof(ash_stored_cell, look) + 1, true)                                        \
    X(TINT_LOW, 10, offsetof(ash_stored_cell, look) + 2, true)                                     \
    X(TINT_HIGH, 11, offsetof(ash_stored_cell, look) + 3, true)                                    \
    X(COUNTER, 12, offsetof(ash_stored_cell, marks) + 1, true)

#define PLANE_INDEX(name, layer, stored, on_demand) PLANE_##name,
#define PLANE_BIT_IF_ON_DEMAND(name, layer, stored, on_demand) | (on_demand) << PLANE_##name

// For the bits of the first three, see materials/cell_bits.h.
typedef enum ash_plane {
    PLANE_RANK,
    PLANE_MOTION,
    PLANE_TAG,
    PLANE_MATERIAL, // The low byte of its index.
    PLANE_LIFE,     // Health, charge, fuel or lifetime.
    ASH_OPTIONAL_PLANES(PLANE_INDEX) PLANE_COUNT,
    PLANE_CORE_COUNT = PLANE_LIFE + 1,
} ash_plane;

// A bit for each plane.
typedef unsigned ash_plane_set;
enum {
    PLANES_CORE = (1 << PLANE_CORE_COUNT) - 1,
    PLANES_HEAT = 1 << PLANE_HEAT_LOW | 1 << PLANE_HEAT_HIGH, // The bytes of an ash_heat_level.
    // See marks.h. Most cells that move have none, so a kernel looks before it moves these.
    PLANES_MARKS =
        1 << PLANE_STAIN | 1 << PLANE_SCORCH | 1 << PLANE_TINT_LOW | 1 << PLANE_TINT_HIGH,
    PLANES_ON_DEMAND = 0 ASH_OPTIONAL_PLANES(PLANE_BIT_IF_ON_DEMAND),
};

static inline bool planes_have(ash_plane_set planes, int plane) {
    return planes >> plane & 1;
}

// Loops over a set, from the lowest plane up.
#define EACH_PLANE(p, planes)                                                                      \
    for (int left_ = (int)(planes), (p); left_ && ((p) = __builtin_ctz((unsigned)left_), true);    \
         left_ &= left_ - 1)
#define EACH_OPTIONAL_PLANE(p, planes) EACH_PLANE(p, (planes) & ~(unsigned)PLANES_CORE)

// The same loop unrolled, for a set that may be a constant or a body that indexes a local cell.
#define EACH_PLANE_UNROLLED(p, planes)                                                             \
    _Pragma("GCC unroll 16") for (int(p) = 0; (p) < PLANE_COUNT; (p)++) if (planes_have(planes, p))

// Calls an inline function with a set as its last argument. The commonest sets are passed as
// constants, so that the function's loops over cells test no bits.
#define WITH_PLANES(planes, function, ...)                                                         \
    ((planes) == PLANES_CORE                   ? function(__VA_ARGS__, PLANES_CORE)                \
     : (planes) == (PLANES_CORE | PLANES_HEAT) ? function(__VA_ARGS__, PLANES_CORE | PLANES_HEAT)  \
                                               : function(__VA_ARGS__, planes))
