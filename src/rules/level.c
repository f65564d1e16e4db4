#include "rules/level.h"

#include <stdlib.h>

enum {
    CELLS_HANDED_OVER = 3,
    HOLE_REACH = 7,
    DROP_REACH = 24,
    THICKEST_SHEET = 48,
    DEEP_ENOUGH =
        4, // Doublings of a donor's depth: 1, 2, 4 and 8 rows. Other jobs write beyond that.
    WINDOWS_SEARCHED = 8, // For a deeper donor, once there is one.
};

static bool is_fluid(int rank) {
    return rank != RANK_AIR && rank < RANK_POWDER;
}

static bool displaces(int fluid, int other) {
    return fluid > RANK_AIR ? other < fluid : other > fluid && other <= RANK_AIR;
}

// A bit for each of the 64 columns that start or, with a step of -1, end at `x`. The padding is
// air, so every run ends.
ASH_INLINE uint64_t window_is(const uint8_t *row, int x, int step, int fluid) {
    const uint8_t *const first = row + (step > 0 ? x : x - 63);
    uint64_t bits = 0;
    ASH_UNROLLED
    for (int lane = 0; lane < 64; lane += VEC_LANES)
        bits |= mask_bits(vec_is(vec_load(first + lane), fluid)) << lane;
    return bits;
}

static void reach_along(const ash_sweep *sweep, int x, int step, ash_columns *reached) {
    const uint8_t *row = sweep->grid->plane[PLANE_RANK] + sweep->row;
    const int fluid = grid_rank(sweep->grid, sweep->row + x);
    if (!is_fluid(fluid) || row[x + step] != row[x]) return;
    uint64_t others;
    while (!(others = ~window_is(row, x, step, fluid))) x += 64 * step;
    const int length = step > 0 ? __builtin_ctzll(others) : __builtin_clzll(others);
    columns_add(reached, (x + (length - 1) * step) / CHUNK_WIDTH);
}

ash_columns ASH_KERNEL(ash_level_reach)(const ash_sweep *sweep) {
    ash_columns reached = sweep->awake;
    for (int i = 0; i < sweep->column_count; i++) {
        const int column = sweep->columns[i], x = column * CHUNK_WIDTH;
        if (i == 0 || sweep->columns[i - 1] != column - 1) reach_along(sweep, x, -1, &reached);
        if (i == sweep->column_count - 1 || sweep->columns[i + 1] != column + 1)
            reach_along(sweep, x + CHUNK_WIDTH - 1, 1, &reached);
    }
    return reached;
}

typedef struct donors {
    uint64_t bits;
    int x; // Of bit 0.
    int depth;
} donors;

// The run's deepest covered cells among the 64 columns from `x` on. It has no branch to mispredict.
ASH_INLINE donors donors_in_window(const uint8_t *row, ptrdiff_t up, int x, int step, int fluid,
                                   bool *run_goes_on) {
    const uint64_t others = ~window_is(row, x, step, fluid);
    *run_goes_on = !others;
    const uint64_t rightwards = ~others & (others - 1);
    const uint64_t leftwards = ~others & ~(UINT64_MAX >> __builtin_clzll(others | 1) >> 1);
    uint64_t covered = step > 0 ? rightwards : leftwards;
    donors found = {.x = step > 0 ? x : x - 63};
    ASH_UNROLLED
    for (int doublings = 0; doublings < DEEP_ENOUGH; doublings++) {
        covered &= window_is(row + up * (1 << doublings), x, step, fluid);
        const uint64_t any = (covered | -covered) >> 63;
        found.bits = covered | (found.bits & (any - 1));
        found.depth += (int)any;
    }
    return found;
}

// Deep donors drain the heap that feeds a flow; shallow ones would only eat the flow's own front.
ASH_INLINE donors find_donors(const uint8_t *row, ptrdiff_t up, int x, int step, int fluid) {
    bool run_goes_on;
    donors best = donors_in_window(row, up, x, step, fluid, &run_goes_on);
    for (int windows = 1; run_goes_on && best.depth < DEEP_ENOUGH && windows < WINDOWS_SEARCHED;) {
        x += 64 * step;
        const donors found = donors_in_window(row, up, x, step, fluid, &run_goes_on);
        if (found.depth > best.depth) best = found;
        windows += best.depth > 0;
    }
    return best;
}

ASH_INLINE int take_donor(donors *pool, int step, ash_dice *dice) {
    const int low = __builtin_ctzll(pool->bits), high = 63 - __builtin_clzll(pool->bits);
    const int offset = dice_below(dice, high - low + 1);
    const int bit = step > 0 ? low + offset + __builtin_ctzll(pool->bits >> (low + offset))
                             : high - offset - __builtin_clzll(pool->bits << (63 - high + offset));
    pool->bits ^= (uint64_t)1 << bit;
    return pool->x + bit;
}

// Whether air leads along the row to an edge. Without this, a film would stay on a gentle slope.
ASH_INLINE bool sees_a_drop(const ash_grid *grid, const uint8_t *row, int end, int step) {
    const int room = min_int(step > 0 ? grid->width - 1 - end : end, DROP_REACH);
    const uint64_t blocked = ~window_is(row, end + step, step, RANK_AIR);
    const uint64_t drops = window_is(row + grid->stride, end + step, step, RANK_AIR) & ~blocked;
    const uint64_t past_reach = (uint64_t)1 << (step > 0 ? room : 63 - room);
    return step > 0 ? __builtin_ctzll(drops | past_reach) < __builtin_ctzll(blocked | past_reach)
                    : __builtin_clzll(drops | past_reach) < __builtin_clzll(blocked | past_reach);
}

// Whether there are solids a little above and below.
static bool is_in_a_hole(const uint8_t *cell, ptrdiff_t stride) {
    bool roof = false, floor = false;
    for (int rows = 1; rows <= HOLE_REACH; rows++) {
        roof |= (int8_t)cell[-rows * stride] >= RANK_BODY;
        floor |= (int8_t)cell[rows * stride] >= RANK_BODY;
    }
    return roof && floor;
}

ASH_INLINE void plan_end(ash_sweep *sweep, int end, int outwards, bool due,
                         ash_handovers *handovers) {
    const ash_grid *grid = sweep->grid;
    const uint8_t *row = grid->plane[PLANE_RANK] + sweep->row;
    const int fluid = grid_rank(sweep->grid, sweep->row + end);
    const ptrdiff_t down = fluid > RANK_AIR ? grid->stride : -grid->stride;
    donors pool = find_donors(row, -down, end, -outwards, fluid);
    if ((unsigned)(end + outwards) >= (unsigned)grid->width) return;
    const bool runny =
        fluid > RANK_AIR && !(grid->plane[PLANE_MOTION][sweep->row + end] & MOTION_CLINGS);
    if (!pool.bits && runny && sees_a_drop(grid, row, end, outwards)) pool = (donors){1, end, 0};
    if (!pool.bits) return;
    sweep_stir(sweep, end);
    if (!due) return;

    ash_dice dice = {random_mix(handovers->key, (uint64_t)end)};
    for (int handed = 1; handed <= CELLS_HANDED_OVER && pool.bits; handed++) {
        const int to = end + handed * outwards;
        if ((unsigned)to >= (unsigned)grid->width || !displaces(fluid, (int8_t)row[to])) return;
        handovers->from[handovers->count] = (uint16_t)take_donor(&pool, -outwards, &dice);
        handovers->to[handovers->count++] = (uint16_t)to;
        if (!displaces(fluid, (int8_t)row[to + down])) continue;
        // It pours over an edge here.
        if (fluid > RANK_AIR && pool.depth == DEEP_ENOUGH && (int8_t)row[to] <= RANK_AIR &&
            is_in_a_hole(row + to - outwards, down))
            sweep_note_launch(sweep, to, outwards);
        return;
    }
}

// Adds a cell to the outside of the falling sheet beside `x`.
static void plan_sheet(const ash_sweep *sweep, int x, int outwards, ash_handovers *handovers) {
    const ash_grid *grid = sweep->grid;
    const uint8_t *row = grid->plane[PLANE_RANK] + sweep->row,
                  *motion = grid->plane[PLANE_MOTION] + sweep->row;
    const int fluid = grid_rank(grid, sweep->row + x);
    int to = x + outwards;
    while (row[to] == row[x] && motion[to] & MOTION_SPEED && abs(to - x) < THICKEST_SHEET)
        to += outwards;
    if ((unsigned)to >= (unsigned)grid->width || (int8_t)row[to] > RANK_AIR) return;
    donors pool = find_donors(row, -grid->stride, x, -outwards, fluid);
    if (!pool.bits) return;
    ash_dice dice = {random_mix(handovers->key, (uint64_t)to)};
    handovers->from[handovers->count] = (uint16_t)take_donor(&pool, -outwards, &dice);
    handovers->to[handovers->count++] = (uint16_t)to;
}

void ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, int x, uint64_t ends, const ash_intent *intent,
                                ash_handovers *handovers) {
    for (int side = LEFTWARDS; side <= RIGHTWARDS; side++)
        for (uint64_t bits = intent->sheets[side]; bits;)
            plan_sheet(sweep, x + take_lowest_bit(&bits), side == LEFTWARDS ? -1 : 1, handovers);
    while (ends) {
        const int bit = take_lowest_bit(&ends);
        const bool due = intent->levels_now >> bit & 1;
        const int left = intent->run_ends[LEFTWARDS] >> bit & 1,
                  right = intent->run_ends[RIGHTWARDS] >> bit & 1;
        for (int outwards = 1 - 2 * left; outwards < 2 * right; outwards += 2)
            plan_end(sweep, x + bit, outwards, due, handovers);
    }
}

void ASH_KERNEL(ash_level_apply)(ash_sweep *sweep, const ash_handovers *handovers, bool from_left) {
    const ash_grid *grid = sweep->grid;
    for (int n = 0; n < handovers->count; n++) {
        const int i = from_left ? n : handovers->count - 1 - n;
        const ptrdiff_t from = sweep->row + handovers->from[i], to = sweep->row + handovers->to[i];
        const int fluid = grid_rank(grid, from);
        if (!is_fluid(fluid) || !displaces(fluid, grid_rank(grid, to))) continue;
        const ash_grain displaced = grid_get(grid, to);
        ash_grain handed = grid_get(grid, from);
        // It keeps pace with the cell that it joins, or it would hold up a falling sheet.
        const ptrdiff_t joined = to + (to < from ? 1 : -1);
        if (fluid > RANK_AIR && grid_rank(grid, joined) == fluid)
            handed.plane[PLANE_MOTION] =
                (uint8_t)((handed.plane[PLANE_MOTION] & ~MOTION_SPEED) |
                          (grid->plane[PLANE_MOTION][joined] & MOTION_SPEED));
        grid_put(grid, to, handed);
        grid_put(grid, from, displaced);
        sweep_stir(sweep, handovers->from[i]);
        sweep_stir(sweep, handovers->to[i]);
    }
}
