#include "rules/level.h"

#include "rules/lanes.h"

enum { CELLS_HANDED_OVER = 3 };

static bool is_fluid(int rank) {
    return rank != RANK_AIR && rank < RANK_POWDER;
}

static bool displaces(int fluid, int other) {
    return fluid > RANK_AIR ? other < fluid : other > fluid && other <= RANK_AIR;
}

// The first column from `x` on, going by `step`, where the row stops being `fluid` or, with a
// `cover` row, where that row is `fluid` too. The padding is air, so every run ends.
ASH_INLINE int scan_run(const uint8_t *row, const uint8_t *cover, int x, int step, int fluid) {
    for (;; x += step * VEC_LANES) {
        const int first = step > 0 ? x : x - (VEC_LANES - 1);
        mask stop = ~vec_is(vec_load(row + first), fluid);
        if (cover) stop |= vec_is(vec_load(cover + first), fluid);
        const uint64_t bits = mask_bits(stop);
        if (bits) return first + (step > 0 ? __builtin_ctzll(bits) : 63 - __builtin_clzll(bits));
    }
}

static void reach_along(const ash_sweep *sweep, int x, int step, ash_columns *reached) {
    const uint8_t *row = sweep->grid->plane[PLANE_RANK] + sweep->row;
    const int fluid = (int8_t)row[x];
    if (!is_fluid(fluid) || row[x + step] != row[x]) return;
    columns_add(reached, (scan_run(row, NULL, x, step, fluid) - step) / CHUNK_WIDTH);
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

ASH_INLINE void plan_end(ash_sweep *sweep, int end, int outwards, bool due,
                         ash_handovers *handovers) {
    const ash_grid *grid = sweep->grid;
    const uint8_t *row = grid->plane[PLANE_RANK] + sweep->row;
    const int fluid = (int8_t)row[end];
    const ptrdiff_t down = fluid > RANK_AIR ? grid->stride : -grid->stride;
    int from = end, to = end + outwards;
    for (int handed = 0; handed < CELLS_HANDED_OVER; handed++) {
        if ((unsigned)to >= (unsigned)grid->width || !displaces(fluid, (int8_t)row[to])) return;
        from = scan_run(row, row - down, from, -outwards, fluid);
        if (row[from] != row[end]) return;
        sweep_stir(sweep, end);
        if (!due) return;
        handovers->from[handovers->count] = (uint16_t)from;
        handovers->to[handovers->count++] = (uint16_t)to;
        if (displaces(fluid, (int8_t)row[to + down])) return; // It pours over an edge here.
        from -= outwards;
        to += outwards;
    }
}

void ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, int x, const uint64_t ends[2], uint64_t due,
                                ash_handovers *handovers) {
    const uint64_t worth_a_look = sweep_is_stirred(sweep, x) ? due : UINT64_MAX;
    for (uint64_t bits = (ends[0] | ends[1]) & worth_a_look; bits;) {
        const int bit = take_lowest_bit(&bits);
        if (ends[0] >> bit & 1) {
            plan_end(sweep, x + bit, -1, due >> bit & 1, handovers);
        } else {
            plan_end(sweep, x + bit, 1, due >> bit & 1, handovers);
        }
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
        grid_put(grid, to, grid_get(grid, from));
        grid_put(grid, from, displaced);
        sweep_stir(sweep, handovers->from[i]);
        sweep_stir(sweep, handovers->to[i]);
    }
}
