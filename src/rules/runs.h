// Searches a run of fluid for donors (see level.h), 64 cells at a time. For kernel files only.
#pragma once

#include "rules/lanes.h"

enum {
    // A donor's depth is tested 1, 2, 4 and 8 rows up. Further rows may belong to another thread.
    DEEP_ENOUGH = 4,
    WINDOWS_SEARCHED = 8, // How long to look for a deeper donor after finding one.
    DROP_REACH = 24,
};

// Which way a run faces is random, so this chooses without a branch.
ASH_INLINE uint64_t by_step(int step, uint64_t rightwards, uint64_t leftwards) {
    return rightwards ^ ((rightwards ^ leftwards) & -(uint64_t)(step < 0));
}

ASH_INLINE int window_start(int x, int step) {
    return x - 63 * (step < 0);
}

// A bit for each cell that holds `fluid`, among the 64 that start at `x`, or end there if `step` is
// -1. The grid's padding is air, so every run ends.
ASH_INLINE uint64_t window_is(const uint8_t *row, int x, int step, int fluid) {
    const uint8_t *const first = row + window_start(x, step);
    uint64_t bits = 0;
    ASH_UNROLLED
    for (int lane = 0; lane < 64; lane += VEC_LANES)
        bits |= mask_bits(vec_is(vec_load(first + lane), fluid)) << lane;
    return bits;
}

// The same for the 64 cells from `x`, less those that a siphon holds, which end a run as a wall
// does.
ASH_INLINE uint64_t window_is_free(const uint8_t *row, const uint8_t *motions, int x, int fluid) {
    uint64_t bits = 0;
    EACH_VECTOR(lane)
        bits |= mask_bits(vec_is(vec_load(row + x + lane), fluid) &
                          ~lanes_held(vec_load(motions + x + lane)))
                << lane;
    return bits;
}

ASH_INLINE mask lanes_outweigh(vec rank, int liquid) {
    return lanes_fall(rank) & vec_over(rank & RANK_WEIGHT, liquid);
}

// A bit for each of 64 cells that is sinking through a liquid. A run goes on past those, or sand
// that is poured into a pool would raise a mound of it.
ASH_INLINE uint64_t window_sinks_in(const uint8_t *first, ptrdiff_t down, int fluid) {
    uint64_t bits = 0;
    EACH_VECTOR(lane) {
        const mask heavier = lanes_outweigh(vec_load(first + lane), fluid);
        if (!mask_any(heavier)) continue;
        const vec below = vec_load(first + lane + down);
        const mask over_it =
            vec_is(below, fluid) |
            (lanes_outweigh(below, fluid) & vec_is(vec_load(first + lane + 2 * down), fluid));
        bits |= mask_bits(heavier & over_it) << lane;
    }
    return fluid > RANK_AIR ? bits : 0;
}

// The last column of the run that `x` is in.
ASH_INLINE int end_of_run(const uint8_t *row, int x, int step, int fluid) {
    uint64_t others;
    while (!(others = ~window_is(row, x, step, fluid))) x += 64 * step;
    const int length = step > 0 ? __builtin_ctzll(others) : __builtin_clzll(others);
    return x + (length - 1) * step;
}

typedef struct donors {
    uint64_t bits;
    int x;     // The column of bit 0.
    int depth; // How many of the depth tests they pass.
} donors;

// The run's deepest covered cells among the 64 columns from `x` on. It has no branch to mispredict.
ASH_INLINE donors donors_in_window(const uint8_t *row, const uint8_t *motions, ptrdiff_t up, int x,
                                   int step, int fluid, bool *run_goes_on) {
    const uint64_t own = window_is_free(row, motions, window_start(x, step), fluid);
    const uint64_t others = ~(own | window_sinks_in(row + window_start(x, step), -up, fluid));
    *run_goes_on = !others;
    const uint64_t rightwards = ~others & (others - 1);
    const uint64_t leftwards = ~others & ~(UINT64_MAX >> __builtin_clzll(others | 1) >> 1);
    const uint64_t run = own & by_step(step, rightwards, leftwards);
    donors found = {.x = window_start(x, step)};
    uint64_t covered[DEEP_ENOUGH] = {0};
    ASH_UNROLLED
    for (int lane = 0; lane < 64; lane += VEC_LANES) {
        vec differs = {0};
        ASH_UNROLLED
        for (int doublings = 0; doublings < DEEP_ENOUGH; doublings++) {
            differs |= vec_load(row + up * (1 << doublings) + found.x + lane) ^ (int8_t)fluid;
            covered[doublings] |= mask_bits(vec_is(differs, 0)) << lane;
        }
    }
    ASH_UNROLLED
    for (int doublings = 0; doublings < DEEP_ENOUGH; doublings++) {
        const uint64_t deeper = covered[doublings] & run, any = deeper != 0;
        found.bits = deeper | (found.bits & (any - 1));
        found.depth += (int)any;
    }
    return found;
}

// Deep donors drain the heap that feeds a flow; shallow ones would only eat the flow's own front.
ASH_INLINE donors find_donors(const uint8_t *row, const uint8_t *motions, ptrdiff_t up, int x,
                              int step, int fluid) {
    bool run_goes_on;
    donors best = donors_in_window(row, motions, up, x, step, fluid, &run_goes_on);
    for (int windows = 1; run_goes_on && best.depth < DEEP_ENOUGH && windows < WINDOWS_SEARCHED;) {
        x += 64 * step;
        const donors found = donors_in_window(row, motions, up, x, step, fluid, &run_goes_on);
        if (found.depth > best.depth) best = found;
        windows += best.depth > 0;
    }
    return best;
}

// Removes a random donor from the set, and returns its column.
ASH_INLINE int take_donor(donors *pool, int step, ash_rng *rng) {
    const int low = __builtin_ctzll(pool->bits), high = 63 - __builtin_clzll(pool->bits);
    const int offset = rng_below(rng, high - low + 1);
    const int from_left = low + offset + __builtin_ctzll(pool->bits >> (low + offset));
    const int from_right = high - offset - __builtin_clzll(pool->bits << (63 - high + offset));
    const int bit = (int)by_step(step, (uint64_t)from_left, (uint64_t)from_right);
    pool->bits ^= (uint64_t)1 << bit;
    return pool->x + bit;
}

// Whether air leads along the row to a drop. Without this, a film would stay on a gentle slope.
ASH_INLINE bool sees_a_drop(const ash_grid *grid, const uint8_t *row, int end, int step) {
    const int room = min_int(step > 0 ? grid->width - 1 - end : end, DROP_REACH);
    const uint64_t blocked = ~window_is(row, end + step, step, RANK_AIR);
    const uint64_t drops = window_is(row + grid->stride, end + step, step, RANK_AIR) & ~blocked;
    const uint64_t past_reach = (uint64_t)1 << (step > 0 ? room : 63 - room);
    return step > 0 ? __builtin_ctzll(drops | past_reach) < __builtin_ctzll(blocked | past_reach)
                    : __builtin_clzll(drops | past_reach) < __builtin_clzll(blocked | past_reach);
}
