// Conjugate gradients with a multigrid cycle, from the last tick's solution.
#include "base/vec_wide.h"
#include "currents/multigrid.h"

// What is left of the first error, as a share of its energy. A few steps are enough, since the
// flow is free of divergence in any case.
static const float TOLERANCE = 0.01f;
enum { MOST_STEPS = 6 };

static const float NO_ERROR_LEFT = 1e-8f;

// The order of the sum is the same for vectors of any width.
ASH_INLINE float dot(const float *a, const float *b, int count) {
    fvec sums[SUM_LANES / VEC_WORDS] = {{0}};
    for (int n = 0; n < count; n += SUM_LANES)
        for (int i = 0; i < ASH_COUNT_OF(sums); i++)
            sums[i] +=
                (fvec)vec_load(a + n + i * VEC_WORDS) * (fvec)vec_load(b + n + i * VEC_WORDS);
    float total = 0;
    for (int i = 0; i < SUM_LANES; i++) total += sums[i / VEC_WORDS][i % VEC_WORDS];
    return total;
}

ASH_INLINE void find_first_residual(const ash_field *f) {
    const ash_level l = f->levels[0];
    float *const x = f->stream;
    ash_average_islands(f, x);
    EACH_NODE_OF(n, l) x[n] *= l.step[n] > 0 ? 1.0f : 0.0f;
    EACH_NODE_OF(n, l) {
        l.residual[n] = (l.residual[n] - laplacian(&l, x, n)) * (l.step[n] > 0 ? 1.0f : 0.0f);
    }
    ash_average_islands(f, l.residual);
}

void ASH_KERNEL(ash_solve_stream)(ash_field *f) {
    ASH_KERNEL(ash_coarsen)(f);
    find_first_residual(f);
    const ash_level l = f->levels[0];
    float *const x = f->stream, *const direction = f->direction, *const image = l.spare;
    float last_error = 0, enough = NO_ERROR_LEFT;
    for (int step = 0; step < MOST_STEPS; step++) {
        ASH_KERNEL(ash_cycle)(f->levels, f->level_count);
        ash_average_islands(f, l.correction);
        const float error = dot(l.residual, l.correction, l.count);
        if (!(error > NO_ERROR_LEFT)) return;
        if (step == 0) enough = error * TOLERANCE;
        const float keep = step ? error / last_error : 0;
        EACH_NODE_OF(n, l) direction[n] = l.correction[n] + keep * direction[n];
        EACH_NODE_OF(n, l) image[n] = laplacian(&l, direction, n);
        const float curvature = dot(direction, image, l.count);
        if (!(curvature > NO_ERROR_LEFT)) return;
        ash_average_islands(f, image);
        const float length = error / curvature;
        EACH_NODE_OF(n, l) {
            x[n] += length * direction[n];
            l.residual[n] -= length * image[n];
        }
        if (error < enough) return;
        last_error = error;
    }
}
