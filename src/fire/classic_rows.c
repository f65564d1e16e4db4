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

ASH_INLINE tally tally_cells(const uint8_t *a, const uint8_t *b) {
    return (tally){(uvec)vec_load(a) + (uvec)vec_load(b), vec_average(vec_load(a), vec_load(b))};
}

ASH_INLINE tally tally_join(tally a, tally b) {
    return (tally){a.sum + b.sum, vec_average(a.mean, b.mean)};
}

// The rounded mean of eight is at most 2 too high, and the sum has the true mean's low bits, so the
// two give the exact result with no lane wider than a byte.
ASH_INLINE vec blurred(const uint8_t *top, const uint8_t *middle, const uint8_t *bottom) {
    const tally all =
        tally_join(tally_join(tally_cells(top - 1, top + 1), tally_cells(bottom - 1, bottom + 1)),
                   tally_join(tally_cells(middle - 1, middle + 1), tally_cells(top, bottom)));
    const uvec excess = ((uvec)all.mean - (uvec)((uvec16)all.sum >> 3)) & 3;
    return vec_sub_saturated(all.mean, (vec)excess + 1);
}

void ASH_KERNEL(ash_blur_row)(uint8_t *row, const uint8_t *below, const uint8_t *lowest,
                              int width) {
    // Each store waits until the next vector has read its left neighbor.
    vec waiting = blurred(row, below, lowest);
    int x = VEC_LANES;
    for (; x < width; x += VEC_LANES) {
        const vec next = blurred(row + x, below + x, lowest + x);
        vec_store(row + x - VEC_LANES, waiting);
        waiting = next;
    }
    vec_store(row + x - VEC_LANES, waiting);
    row[width] = 0;
}
