// A multigrid cycle, which solves the equations roughly. For kernel files only.
//
// Each level joins 2×2 nodes of the one before. That needs no geometry, and stays sound where water
// meets air and the weights jump.
#pragma once

#include "base/vec.h"
#include "currents/field.h"

// Makes the coarser levels from the first, and every level's `step`.
void ASH_KERNEL(ash_coarsen)(ash_field *field);

// From a level's `residual` to its `correction`. It is linear and symmetric, as conjugate gradients
// need it to be.
void ASH_KERNEL(ash_cycle)(const ash_level *level, int level_count);

// One node of the Laplacian. Written as differences, it keeps its precision where `x` is large.
ASH_INLINE float laplacian(const ash_level *l, const float *x, int n) {
    const int s = l->stride;
    return l->fixed[n] * x[n] +
           (l->across[n - 1] * (x[n] - x[n - 1]) + l->across[n] * (x[n] - x[n + 1])) +
           (l->down[n - s] * (x[n] - x[n - s]) + l->down[n] * (x[n] - x[n + s]));
}

#define EACH_NODE_OF(n, level) ASH_INDEPENDENT for (int(n) = 0; (n) < (level).count; (n)++)
