#include "base/vec.h"
#include "fire/classic.h"

ASH_INLINE vec rolls_at(fire_dice dice, int x) {
    return vec_load(dice.first + x) ^ vec_load(dice.second + x);
}

ASH_INLINE mask goes_left(vec rolls) {
    return vec_under((vec)((uvec)rolls ^ 0x80), DOOM_LEFT_BELOW - 0x80);
}

ASH_INLINE vec cooled(vec heat, vec rolls) {
    return vec_sub_saturated(heat, (rolls & DOOM_COOLING_BITS) + 1);
}

ASH_INLINE uint8_t cooled_cell(const uint8_t *below, fire_dice dice, int x) {
    const int heat = below[x] - 1 - (fire_roll(dice, x) & DOOM_COOLING_BITS);
    return (uint8_t)(heat > 0 ? heat : 0);
}

void ASH_KERNEL(ash_doom_row)(uint8_t *row, const uint8_t *below, fire_dice dice, int width) {
    // Heat cannot leave by the left edge, and none comes in by the right one.
    const int last = width - 1;
    const uint8_t last_own = cooled_cell(below, dice, last);
    const uint8_t last_old = row[last];
    row[0] = cooled_cell(below, dice, 0);
    if (last == 0) return;
    const uint8_t first = cooled_cell(below, dice, fire_roll(dice, 1) < DOOM_LEFT_BELOW);

    for (int x = 0; x < width; x += VEC_LANES) {
        const vec own = rolls_at(dice, x), right = rolls_at(dice, x + 1);
        const vec kept =
            vec_select(goes_left(own), vec_load(row + x), cooled(vec_load(below + x), own));
        vec_store(row + x,
                  vec_select(goes_left(right), cooled(vec_load(below + x + 1), right), kept));
    }
    row[0] = first;
    row[last] = fire_roll(dice, last) < DOOM_LEFT_BELOW ? last_old : last_own;
}

// Some cells' sum, without its carries, and their mean, rounded up at every halving.
typedef struct tally {
    uvec sum;
    vec mean;
} tally;

ASH_INLINE tally tally_cells(vec a, vec b) {
    return (tally){(uvec)a + (uvec)b, vec_average(a, b)};
}

ASH_INLINE tally tally_join(tally a, tally b) {
    return (tally){a.sum + b.sum, vec_average(a.mean, b.mean)};
}

// The rounded mean of eight is at most 2 too high, and the sum has the true mean's low bits, so the
// two give the exact result with no lane wider than a byte.
ASH_INLINE vec cooled_mean(tally eight) {
    const uvec excess = ((uvec)eight.mean - (uvec)((uvec16)eight.sum >> 3)) & 3;
    return vec_sub_saturated(eight.mean, (vec)excess + 1);
}

// Rows that are blurred together share their loads.
ASH_INLINE void blur_vectors(vec *results, uint8_t *const *rows, int count, int x) {
    tally sides[BLUR_GROUP + CLASSIC_ROWS_BELOW];
    vec centers[BLUR_GROUP + CLASSIC_ROWS_BELOW];
#pragma GCC unroll 8
    for (int i = 0; i < count + CLASSIC_ROWS_BELOW; i++) {
        sides[i] = tally_cells(vec_load(rows[i] + x - 1), vec_load(rows[i] + x + 1));
        centers[i] = vec_load(rows[i] + x);
        if (i < 2) continue;
        const tally corners = tally_join(sides[i - 2], sides[i]);
        const tally cross = tally_join(sides[i - 1], tally_cells(centers[i - 2], centers[i]));
        results[i - 2] = cooled_mean(tally_join(corners, cross));
    }
}

ASH_INLINE void blur_group(uint8_t *const *shared_rows, int count, int width) {
    uint8_t *rows[BLUR_GROUP + CLASSIC_ROWS_BELOW]; // No store in the loop can alias a copy.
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
