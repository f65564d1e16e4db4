#include "base/vec.h"
#include "fire/classic.h"

ASH_INLINE vec random_bytes_at(fire_row_random randoms, int x) {
    return vec_load(randoms.first + x) ^ vec_load(randoms.second + x);
}

ASH_INLINE mask goes_left(vec bytes) {
    return vec_under((vec)((uvec)bytes ^ 0x80), DOOM_LEFT_THRESHOLD - 0x80);
}

ASH_INLINE vec cooled(vec heat, vec bytes) {
    return vec_sub_saturated(heat, (bytes & DOOM_COOLING_BITS) + 1);
}

ASH_INLINE uint8_t cooled_cell(const uint8_t *below, fire_row_random randoms, int x) {
    const int heat = below[x] - 1 - (fire_random_byte(randoms, x) & DOOM_COOLING_BITS);
    return (uint8_t)(heat > 0 ? heat : 0);
}

void ASH_KERNEL(ash_doom_row)(uint8_t *row, const uint8_t *below, fire_row_random randoms,
                              int width) {
    // Heat cannot leave by the left edge, and none comes in by the right one.
    const int last = width - 1;
    const uint8_t last_own = cooled_cell(below, randoms, last);
    const uint8_t last_old = row[last];
    row[0] = cooled_cell(below, randoms, 0);
    if (last == 0) return;
    const uint8_t first =
        cooled_cell(below, randoms, fire_random_byte(randoms, 1) < DOOM_LEFT_THRESHOLD);

    for (int x = 0; x < width; x += VEC_LANES) {
        const vec own = random_bytes_at(randoms, x), right = random_bytes_at(randoms, x + 1);
        const vec kept =
            vec_select(goes_left(own), vec_load(row + x), cooled(vec_load(below + x), own));
        vec_store(row + x,
                  vec_select(goes_left(right), cooled(vec_load(below + x + 1), right), kept));
    }
    row[0] = first;
    row[last] = fire_random_byte(randoms, last) < DOOM_LEFT_THRESHOLD ? last_old : last_own;
}

// The sum of some cells modulo 256, and their mean, which is rounded up at every halving.
typedef struct partial_sum {
    uvec sum;
    vec mean;
} partial_sum;

ASH_INLINE partial_sum sum_cells(vec a, vec b) {
    return (partial_sum){(uvec)a + (uvec)b, vec_average(a, b)};
}

ASH_INLINE partial_sum add_sums(partial_sum a, partial_sum b) {
    return (partial_sum){a.sum + b.sum, vec_average(a.mean, b.mean)};
}

// The rounded mean of eight is at most 2 too high, and the sum has the true mean's low bits, so the
// two give the exact result with no lane wider than a byte.
ASH_INLINE vec cooled_mean(partial_sum eight) {
    const uvec excess = ((uvec)eight.mean - (uvec)((uvec16)eight.sum >> 3)) & 3;
    return vec_sub_saturated(eight.mean, (vec)excess + 1);
}

// Rows that are blurred together share their loads.
ASH_INLINE void blur_vectors(vec *results, uint8_t *const *rows, int count, int x) {
    partial_sum sides[BLUR_GROUP + CLASSIC_ROWS_BELOW];
    vec centers[BLUR_GROUP + CLASSIC_ROWS_BELOW];
#pragma GCC unroll 8
    for (int i = 0; i < count + CLASSIC_ROWS_BELOW; i++) {
        sides[i] = sum_cells(vec_load(rows[i] + x - 1), vec_load(rows[i] + x + 1));
        centers[i] = vec_load(rows[i] + x);
        if (i < 2) continue;
        const partial_sum corners = add_sums(sides[i - 2], sides[i]);
        const partial_sum cross = add_sums(sides[i - 1], sum_cells(centers[i - 2], centers[i]));
        results[i - 2] = cooled_mean(add_sums(corners, cross));
    }
}

ASH_INLINE void blur_group(uint8_t *const *shared_rows, int count, int width) {
    uint8_t *rows[BLUR_GROUP + CLASSIC_ROWS_BELOW]; // A local copy, so that stores cannot alias it.
    for (int i = 0; i < count + CLASSIC_ROWS_BELOW; i++) rows[i] = shared_rows[i];
    // Each store waits until the next vector has read its left neighbor.
    vec waiting[BLUR_GROUP], next[BLUR_GROUP];
    blur_vectors(waiting, rows, count, 0);
    int x = VEC_LANES;
    for (; x < width; x += VEC_LANES) {
        blur_vectors(next, rows, count, x);
        for (int i = 0; i < count; i++) {
            vec_store(rows[i] + x - VEC_LANES, waiting[i]);
            waiting[i] = next[i];
        }
    }
    for (int i = 0; i < count; i++) {
        vec_store(rows[i] + x - VEC_LANES, waiting[i]);
        rows[i][width] = 0;
    }
}

void ASH_KERNEL(ash_blur_rows)(uint8_t *const *rows, int count, int width) {
    if (count == BLUR_GROUP)
        blur_group(rows, BLUR_GROUP, width);
    else
        for (int i = 0; i < count; i++) blur_group(rows + i, 1, width);
}
