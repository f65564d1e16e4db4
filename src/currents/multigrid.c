#include "currents/multigrid.h"

static const float JACOBI_DAMPING = 0.85f;

// Two fine edges cross each coarse one, which spans twice the distance. That makes a half, but
// a half overshoots where the weights jump.
static const float COARSE_WEIGHT = 0.7f;

ASH_INLINE void find_steps(ash_level l) {
    EACH_NODE_OF(n, l) {
        const float sum =
            l.fixed[n] + l.across[n - 1] + l.across[n] + l.down[n - l.stride] + l.down[n];
        l.step[n] = (sum > 0 ? JACOBI_DAMPING : 0) / (sum + 1e-9f);
    }
}

// Adds up 2×2 nodes, of which only some may count.
ASH_INLINE void restrict_to(const ash_level *fine, const float *from, float *to, float scale,
                            int first_column, int first_row) {
    const int columns = fine->stride / 2;
    for (int row = 0; row < fine->rows; row += 2, from += 2 * fine->stride, to += fine[1].stride) {
        const float *const below = from + fine->stride;
        ASH_INDEPENDENT
        for (int i = 0; i < columns; i++) {
            float sum = below[2 * i + 1];
            if (!first_column) sum += below[2 * i];
            if (!first_row) sum += first_column ? from[2 * i + 1] : from[2 * i] + from[2 * i + 1];
            to[i] = sum * scale;
        }
    }
}

void ASH_KERNEL(ash_coarsen)(ash_field *field) {
    for (ash_level *l = field->levels; l < field->levels + field->level_count - 1; l++) {
        restrict_to(l, l->across, l[1].across, COARSE_WEIGHT, 1, 0);
        restrict_to(l, l->down, l[1].down, COARSE_WEIGHT, 0, 1);
        restrict_to(l, l->fixed, l[1].fixed, COARSE_WEIGHT, 0, 0);
    }
    for (int i = 0; i < field->level_count; i++) find_steps(field->levels[i]);
}

// `spare` becomes the correction plus that of the coarser level.
ASH_INLINE void prolong(const ash_level *fine) {
    const int columns = fine->stride / 2;
    for (int row = 0; row < fine->rows; row++) {
        const float *const coarse = fine[1].correction + row / 2 * fine[1].stride;
        const float *const own = fine->correction + row * fine->stride;
        float *const to = fine->spare + row * fine->stride;
        ASH_INDEPENDENT
        for (int i = 0; i < columns; i++) {
            to[2 * i] = own[2 * i] + coarse[i];
            to[2 * i + 1] = own[2 * i + 1] + coarse[i];
        }
    }
}

void ASH_KERNEL(ash_cycle)(const ash_level *level, int level_count) {
    const ash_level l = *level;
    EACH_NODE_OF(n, l) l.correction[n] = l.step[n] * l.residual[n];
    if (level_count == 1) return;
    EACH_NODE_OF(n, l) l.spare[n] = l.residual[n] - laplacian(&l, l.correction, n);
    restrict_to(level, l.spare, level[1].residual, 1, 0, 0);
    ASH_KERNEL(ash_cycle)(level + 1, level_count - 1);
    prolong(level);
    EACH_NODE_OF(n, l) {
        const float smoothed = l.spare[n] + l.step[n] * (l.residual[n] - laplacian(&l, l.spare, n));
        l.correction[n] = smoothed * (l.step[n] > 0 ? 1.0f : 0.0f);
    }
}
