// Moves cells down as fall.c has planned. A distance is split into its bits, as hops of 1, 2 and 4
// rows, so each row takes three masked swaps whatever the distances are.
#include "rules/fall_plan.h"

// A window of eight rows, held in registers, slides up the band. A row enters at index 0 and moves
// one index down the window at each step. The hop of 1 swaps indices 0 and 1, the hop of 2 swaps 1
// and 3, and the hop of 4 swaps 3 and 7. A row is final, and is stored, when it gets to index
// `reach`: the longest distance in the plan, rounded up to 1, 3 or 7.
enum { HOP_1 = 0, HOP_2 = 1, HOP_4 = 3, LAST = 7 };
enum { SHORT_REACH = HOP_2, MIDDLE_REACH = HOP_4, FULL_REACH = LAST };
_Static_assert((int)LAST == (int)LONGEST_FALL, "the hops must add up to the longest fall");

typedef struct window {
    vec row[LAST + 1];
} window;

typedef struct hops {
    mask by_1, by_2, by_4;
} hops;

typedef struct route {
    int first_row, row_count;
    hops steps[MOST_PLANNED + HOP_4];
} route;

ASH_INLINE window moved_up(const vec *row) {
    return (window){{row[0], row[0], row[1], row[2], row[3], row[4], row[5], row[6]}};
}

// `top` is the index of the window's highest row. It is 0 until the rows run out.
ASH_INLINE bool is_in_use(int hop, int top, int reach) {
    return top <= hop && hop < reach;
}

ASH_INLINE void find_step(window *distances, int top, int reach, hops *step) {
    vec *const row = distances->row;
    if (is_in_use(HOP_1, top, reach))
        vec_swap(step->by_1 = vec_has_any(row[HOP_1], 1), &row[HOP_1], &row[HOP_2]);
    if (is_in_use(HOP_2, top, reach))
        vec_swap(step->by_2 = vec_has_any(row[HOP_2], 2), &row[HOP_2], &row[HOP_4]);
    if (is_in_use(HOP_4, top, reach)) step->by_4 = vec_has_any(row[HOP_4], 4);
    *distances = moved_up(row);
}

// Runs the hops on the distances themselves, and records the swaps for every plane to repeat.
ASH_INLINE void find_route(const fall_plan *plan, int reach, route *way) {
    const int first = way->first_row = __builtin_ctz(plan->active_rows) & -ROWS_AT_ONCE;
    const int last = (31 - __builtin_clz(plan->active_rows)) | (ROWS_AT_ONCE - 1);
    const int count = way->row_count = last + 1 - first;
    window distances = {0};
    ASH_NOT_UNROLLED
    for (int i = 0; i < count; i += ROWS_AT_ONCE) {
        ASH_UNROLLED
        for (int k = 0; k < ROWS_AT_ONCE; k++) {
            distances.row[0] = vec_in_register(plan->distance[first + i + k]);
            find_step(&distances, 0, reach, &way->steps[i + k]);
        }
    }
    ASH_UNROLLED
    for (int top = 1; top <= HOP_4; top++)
        find_step(&distances, top, reach, &way->steps[count + top - 1]);
}

// Returns the row that leaves the window.
ASH_INLINE vec follow_step(window *cells, int top, int reach, const hops *step) {
    vec *const row = cells->row;
    if (is_in_use(HOP_1, top, reach)) vec_swap(step->by_1, &row[HOP_1], &row[HOP_2]);
    if (is_in_use(HOP_2, top, reach)) vec_swap(step->by_2, &row[HOP_2], &row[HOP_4]);
    // Processors have few units that blend, so this hop keeps the others busy.
    if (is_in_use(HOP_4, top, reach)) vec_swap_bitwise(step->by_4, &row[HOP_4], &row[LAST]);
    const vec finished = row[reach];
    *cells = moved_up(row);
    return finished;
}

ASH_INLINE void follow_route(uint8_t *plane, int x, ptrdiff_t stride, int reach, const route *way) {
    uint8_t *at = plane + x - way->first_row * stride;
    window cells = {0};
    ASH_UNROLLED
    for (int place = 1; place <= LAST; place++) cells.row[place] = vec_load(at + place * stride);
    const hops *step = way->steps;
    ASH_NOT_UNROLLED
    for (const hops *end = step + way->row_count; step < end;) {
        ASH_UNROLLED
        for (int k = 0; k < ROWS_AT_ONCE; k++, at -= stride) {
            cells.row[0] = vec_in_register(vec_load(at));
            vec_store(at + reach * stride, follow_step(&cells, 0, reach, step++));
        }
    }
    ASH_UNROLLED
    for (int top = 1; top <= LAST; top++, at -= stride)
        if (top <= reach) vec_store(at + reach * stride, follow_step(&cells, top, reach, step++));
}

// Puts out a flame that powder has fallen on; otherwise it would rise and light the top of the
// pile. It runs after the tags have moved and before the ranks do, so such a cell has a flame's tag
// and a powder's rank.
static void snuff_flames(const band_rows *rows, const fall_plan *plan) {
    for (int row = 0; row < rows->count; row++) {
        const ptrdiff_t at = plan->x - row * rows->stride;
        uint8_t *const tags = rows->plane[PLANE_TAG] + at;
        uint8_t *const lives = rows->plane[PLANE_LIFE] + at;
        const mask snuffed = lanes_flame(vec_load(tags)) &
                             vec_over(vec_load(rows->plane[PLANE_RANK] + at), RANK_POWDER);
        if (!mask_any(snuffed)) continue;
        vec_store(tags, vec_load(tags) ^ vec_keep(snuffed, vec_splat(TAG_BURNING)));
        vec_store(lives, vec_keep(~snuffed, vec_load(lives)));
    }
}

// Whether any cell that the route can move has a value in this plane. Heat and marks are mostly 0.
ASH_INLINE bool moves_any(const band_rows *rows, int plane, int x, int reach, const route *way) {
    vec values = {0};
    // It starts a row lower than it need, which makes the count of rows even.
    ptrdiff_t at = x - (way->first_row - reach - 1) * rows->stride;
    ASH_NOT_UNROLLED
    for (int i = 0; i <= way->row_count + reach; i += 2) {
        ASH_UNROLLED
        for (int k = 0; k < 2; k++, at -= rows->stride)
            values |= vec_keep(vec_under(vec_load(rows->plane[PLANE_RANK] + at), RANK_BODY),
                               vec_load(rows->plane[plane] + at));
    }
    return !vec_is_zero(values);
}

// A window of two rows is small enough that the core planes can move together.
ASH_INLINE void sink_core_planes(const band_rows *rows, int x, const route *way) {
    uint8_t *planes[PLANE_CORE_COUNT];
    vec lower[PLANE_CORE_COUNT];
    const ptrdiff_t stride = rows->stride;
    ptrdiff_t at = x - (way->first_row - 1) * stride;
    ASH_UNROLLED
    for (int p = 0; p < PLANE_CORE_COUNT; p++) {
        planes[p] = rows->plane[p];
        lower[p] = vec_load(planes[p] + at);
    }
    for (const hops *step = way->steps, *end = step + way->row_count; step < end;
         step++, at -= stride) {
        const mask sinks = step->by_1;
        ASH_UNROLLED
        for (int p = 0; p < PLANE_CORE_COUNT; p++) {
            vec upper = vec_in_register(vec_load(planes[p] + at - stride));
            vec_swap(sinks, &upper, &lower[p]);
            vec_store(planes[p] + at, lower[p]);
            lower[p] = upper;
        }
    }
    ASH_UNROLLED
    for (int p = 0; p < PLANE_CORE_COUNT; p++) vec_store(planes[p] + at, lower[p]);
}

ASH_INLINE void apply_in_hops(const band_rows *rows, const fall_plan *plan, int reach) {
    route way;
    find_route(plan, reach, &way);
    const bool together = reach == SHORT_REACH && !plan->may_snuff;
    for (int p = rows->plane_count - 1; p >= together * PLANE_CORE_COUNT; p--) {
        if (p >= PLANE_CORE_COUNT && !moves_any(rows, p, plan->x, reach, &way)) continue;
        if (p == PLANE_RANK && plan->may_snuff) snuff_flames(rows, plan);
        follow_route(rows->plane[p], plan->x, rows->stride, reach, &way);
    }
    if (together) sink_core_planes(rows, plan->x, &way);
}

void ASH_KERNEL(ash_apply_fall)(const band_rows *rows, const fall_plan *plan) {
    vec any = {0};
    for (int row = 0; row < rows->count; row += ROWS_AT_ONCE) {
        ASH_UNROLLED
        for (int k = 0; k < ROWS_AT_ONCE; k++) any |= plan->distance[row + k];
    }
    if (mask_any(vec_over(any, MIDDLE_REACH))) {
        apply_in_hops(rows, plan, FULL_REACH);
    } else if (mask_any(vec_over(any, SHORT_REACH))) {
        apply_in_hops(rows, plan, MIDDLE_REACH);
    } else if (mask_any(vec_over(any, 0))) {
        apply_in_hops(rows, plan, SHORT_REACH);
    }
}
