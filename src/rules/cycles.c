// Moves cells round the cycles that balance.c has planned.
#include "rules/pressure.h"
#include "rules/rules.h"

#include <stdlib.h>

// False if an earlier cycle has taken the cell.
static bool is_as_planned(const ash_grid *grid, ash_cycle_cell taken) {
    const int top = pool_top_of_powder(grid, taken.cell.x, taken.cell.y);
    return top >= 0 && max_int(grid_rank_or_edge(grid, taken.cell.x, top), RANK_AIR) == taken.rank;
}

// Lifts the powder and gas on a rising surface by a cell, so that it is the air or liquid above
// them that passes through the pool. Gas with no air above it passes through instead.
static void lift_cover(ash_grid *grid, int x, int y) {
    const int over_powder = pool_top_of_powder(grid, x, y);
    int top = over_powder;
    while (grid_rank_or_edge(grid, x, top) < RANK_AIR) top--;
    if (top < 0 || grid_rank_or_edge(grid, x, top) != RANK_AIR) top = over_powder;
    for (; top < y; top++) {
        grid_swap(grid, grid_index(grid, x, top), grid_index(grid, x, top + 1));
        chunks_mark_dirty(&grid->chunks, x, top);
    }
}

// Being held goes with the place in the pipe, and not with the cell that arrives there.
static void put_arrival(ash_grid *grid, ash_cycle_cell taken, ash_grid_cell cell) {
    uint8_t *const motion = &cell.plane[PLANE_MOTION];
    const int before = grid->plane[PLANE_MOTION][grid_index(grid, taken.cell.x, taken.cell.y)];
    if (cell_rank(cell) > RANK_AIR) {
        *motion &= MOTION_DRAG;
        if (taken.is_outlet) *motion |= SPEED_LEAST;
        if (taken.rank != RANK_AIR && (before & MOTION_HELD) == MOTION_HELD) *motion |= MOTION_HELD;
    }
    grid_set(grid, taken.cell.x, taken.cell.y, cell);
}

static ash_grid_cell cell_at(const ash_grid *grid, ash_coord at) {
    return grid_get(grid, grid_index(grid, at.x, at.y));
}

static void apply_cycle(ash_grid *grid, const ash_cycle_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_as_planned(grid, cells[i])) return;
    for (size_t i = 0; i < count; i++) lift_cover(grid, cells[i].cell.x, cells[i].cell.y);
    const ash_grid_cell first = cell_at(grid, cells[0].cell);
    for (size_t i = 0; i < count; i++)
        put_arrival(grid, cells[i], i + 1 < count ? cell_at(grid, cells[i + 1].cell) : first);
}

static int by_order(const void *a, const void *b) {
    const ash_cycle *one = a, *other = b;
    return (one->order > other->order) - (one->order < other->order);
}

// Two pools can want one open cell, so the order in which they were found must not count.
void ash_apply_cycles(ash_pressure *pressure) {
    ash_cycle *const cycles = pressure->cycles.items;
    if (pressure->cycles.count) qsort(cycles, pressure->cycles.count, sizeof *cycles, by_order);
    for (size_t i = 0; i < pressure->cycles.count; i++)
        apply_cycle(pressure->grid, pressure->cycle_cells.items + cycles[i].first, cycles[i].count);
}
