#include "rules/level.h"

#include "rules/runs.h"

#include <stdlib.h>

enum {
    MOST_DONORS = 3, // The most that one end of a run gains in a tick.
    HOLE_REACH = 7,
    THICKEST_SHEET = 48,
    END_BATCH = 64,
};

static bool is_fluid(int rank) {
    return rank != RANK_AIR && rank < RANK_POWDER;
}

// A liquid displaces what is lighter, and a gas the air or a heavier gas.
static int displaces(int fluid, int other) {
    return ((fluid > RANK_AIR) & (other < fluid)) | ((other > fluid) & (other <= RANK_AIR));
}

void ASH_KERNEL(ash_run_reach_begin)(const ash_sweep *sweep, ash_run_reach *reach) {
    reach->edge_count = 0;
    const int last = sweep->column_count - 1;
    for (int i = 0; i <= last; i++) {
        const int column = sweep->columns[i], x = column * CHUNK_WIDTH;
        if (column != (i == 0 ? 0 : sweep->columns[i - 1] + 1))
            reach->edges[reach->edge_count++] = (uint16_t)x;
        if (column + 1 != (i == last ? sweep->grid->chunks.column_count : sweep->columns[i + 1]))
            reach->edges[reach->edge_count++] = (uint16_t)(x + CHUNK_WIDTH - 1 + PLACE_FACES_RIGHT);
    }
}

bool ASH_KERNEL(ash_run_reach_row)(const ash_sweep *sweep, int row, ash_run_reach *reach) {
    const uint8_t *ranks = sweep->grid->plane[PLANE_RANK] + sweep_index(sweep, row * PLACE_ROW);
    ash_columns reached = sweep->awake;
    bool further = false;
    for (int i = 0; i < reach->edge_count; i++) {
        const int x = place_x(reach->edges[i]), step = place_heading(reach->edges[i]),
                  fluid = (int)(int8_t)ranks[x];
        if (!is_fluid(fluid) || ranks[x + step] != ranks[x]) continue;
        columns_add(&reached, end_of_run(ranks, x, step, fluid) / CHUNK_WIDTH);
        further = true;
    }
    if (further) reach->column_count = columns_list(&reached, reach->columns);
    return further;
}

// Whether a cell has a solid within HOLE_REACH rows both above and below.
static bool is_in_a_hole(const uint8_t *cell, ptrdiff_t stride) {
    bool roof = false, floor = false;
    for (int rows = 1; rows <= HOLE_REACH; rows++) {
        roof |= (int8_t)cell[-rows * stride] >= RANK_BODY;
        floor |= (int8_t)cell[rows * stride] >= RANK_BODY;
    }
    return roof && floor;
}

typedef struct level_context {
    ash_sweep *sweep;
    const uint8_t *ranks, *motions; // At the band's first cell.
    ptrdiff_t stride;
    int width;
    uint64_t key;
    ash_level_swap *next;
    ash_queue *jets;
} level_context;

typedef struct run_end {
    int place;
    donors pool;
} run_end;

ASH_INLINE ptrdiff_t row_start(const level_context *l, int place) {
    return place_row(place) * l->stride;
}

ASH_INLINE int is_inside(const level_context *l, int x) {
    return (unsigned)x < (unsigned)l->width;
}

ASH_INLINE ptrdiff_t down_for(const level_context *l, int fluid) {
    return fluid > RANK_AIR ? l->stride : -l->stride;
}

ASH_INLINE void add_swap(level_context *l, int place, int from, int to) {
    *l->next++ = (ash_level_swap){(uint16_t)place_row(place), (uint16_t)from, (uint16_t)to};
}

// Queues a jet where deep liquid pours out of a hole in a wall.
static void jet_if_from_a_hole(const level_context *l, int place, int mouth) {
    const uint8_t *row = l->ranks + row_start(l, place);
    if (queue_words(*l->jets) < l->sweep->grid->chunks.column_count * JETS_PER_CHUNK &&
        (int8_t)row[place_x(place)] > RANK_AIR && (int8_t)row[mouth] <= RANK_AIR &&
        is_in_a_hole(row + mouth - place_heading(place), l->stride))
        queue_add(l->jets, 1, place - place_x(place) + mouth);
}

// Makes the cell at `x`, which is at the world's side, step outwards. Past an open side it is lost.
static void pour_over_the_side(const level_context *l, int place, int x) {
    const int way = place_heading(place) < 0 ? LEFTWARDS : RIGHTWARDS;
    *steps_at(l->sweep, place - place_x(place) + x, way) |= (uint64_t)1 << x % CHUNK_WIDTH;
    sweep_mark_dirty(l->sweep, x);
}

ASH_INLINE donors donors_for_end(const level_context *l, int place) {
    const uint8_t *row = l->ranks + row_start(l, place);
    const int x = place_x(place), outwards = place_heading(place), fluid = (int)(int8_t)row[x];
    const donors pool = find_donors(row, l->motions + row_start(l, place), -down_for(l, fluid), x,
                                    -outwards, fluid);
    const bool runny = (fluid > RANK_AIR) & !(l->motions[row_start(l, place) + x] & MOTION_CLINGS);
    if (runny && !pool.bits && sees_a_drop(l->sweep->grid, row, x, outwards))
        return (donors){1, x, 0};
    return pool;
}

ASH_INLINE void extend_run(level_context *l, run_end end) {
    const int8_t *row = (const int8_t *)l->ranks + row_start(l, end.place);
    const int x = place_x(end.place), outwards = place_heading(end.place), fluid = (int)row[x];
    if (!is_inside(l, x + outwards)) {
        pour_over_the_side(l, end.place, x);
        return;
    }
    ash_rng rng = rng_for(key_for_places(l->sweep->grid, l->key), end.place);
    int to = x, pours, goes_on;
    do {
        to += outwards;
        add_swap(l, end.place, take_donor(&end.pool, -outwards, &rng), to);
        pours = displaces(fluid, row[to + down_for(l, fluid)]);
        goes_on = !pours & (end.pool.bits != 0) & (abs(to - x) < MOST_DONORS) &
                  is_inside(l, to + outwards) & displaces(fluid, row[to + outwards]);
    } while (goes_on);
    if (pours & (end.pool.depth == DEEP_ENOUGH)) jet_if_from_a_hole(l, end.place, to);
}

// Whether a run has donors is hard to predict, so a batch of ends is first filtered branch-free.
ASH_INLINE void plan_ends(level_context *l, ash_queue *run_ends) {
    run_end due[END_BATCH];
    int count = 0;
    while (count < END_BATCH && queue_has_any(*run_ends)) {
        const int place = queue_take(run_ends);
        const donors pool = donors_for_end(l, place);
        const bool could = pool.bits != 0;
        sweep_mark_dirty_if(l->sweep, place, could);
        due[count] = (run_end){place, pool};
        count += could & !(place & PLACE_NOT_DUE);
    }
    for (int i = 0; i < count; i++) extend_run(l, due[i]);
}

// Moves a donor through the sheet of liquid that falls beside `place`, to the open cell beyond it.
ASH_INLINE void plan_sheet(level_context *l, int place) {
    const uint8_t *row = l->ranks + row_start(l, place), *motion = l->motions + row_start(l, place);
    const int x = place_x(place), outwards = place_heading(place);
    int to = x + outwards;
    while (row[to] == row[x] && motion[to] & MOTION_SPEED && abs(to - x) < THICKEST_SHEET)
        to += outwards;
    if (!is_inside(l, to) && l->sweep->grid->open) pour_over_the_side(l, place, to - outwards);
    if (!is_inside(l, to) || (int8_t)row[to] > RANK_AIR) return;
    donors pool = find_donors(row, motion, -l->stride, x, -outwards, (int8_t)row[x]);
    ash_rng rng = rng_for(key_for_places(l->sweep->grid, ~l->key), place);
    if (pool.bits) add_swap(l, place, take_donor(&pool, -outwards, &rng), to);
}

int ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, ash_side_moves *moves) {
    const ash_grid *grid = sweep->grid;
    level_context l = {.sweep = sweep,
                       .ranks = grid->plane[PLANE_RANK] + sweep->origin,
                       .motions = grid->plane[PLANE_MOTION] + sweep->origin,
                       .stride = grid->stride,
                       .width = grid->width,
                       .key = sweep_key(sweep, FOR_LEVELLING),
                       .next = sweep->scratch->level_swaps,
                       .jets = &moves->jets};
    for (ash_queue sheets = moves->sheets; queue_has_any(sheets);)
        plan_sheet(&l, queue_take(&sheets));
    for (ash_queue ends = moves->run_ends; queue_has_any(ends);) plan_ends(&l, &ends);
    return (int)(l.next - sweep->scratch->level_swaps);
}

void ASH_KERNEL(ash_level_apply)(ash_sweep *sweep, int count) {
    const ash_grid *grid = sweep->grid;
    uint8_t *const motions = grid->plane[PLANE_MOTION];
    const bool forwards = sweep->row_keys[0] >> 62 & 1;
    for (int i = 0; i < count; i++) {
        const ash_level_swap swap = sweep->scratch->level_swaps[forwards ? i : count - 1 - i];
        const ptrdiff_t row = sweep_index(sweep, swap.row * PLACE_ROW), from = row + swap.from,
                        to = row + swap.to;
        const int fluid = grid_rank(grid, from);
        if (!is_fluid(fluid) || !displaces(fluid, grid_rank(grid, to))) continue;
        // The donor takes its new neighbor's speed, or it would hold up a falling sheet.
        const ptrdiff_t joined = to + 2 * (ptrdiff_t)(to < from) - 1;
        const int joins = (fluid > RANK_AIR) & (grid_rank(grid, joined) == fluid);
        motions[from] ^= (uint8_t)((motions[from] ^ motions[joined]) & joins * MOTION_SPEED);
        grid_swap(grid, from, to);
        sweep_mark_dirty(sweep, swap.from);
        sweep_mark_dirty(sweep, swap.to);
    }
}
