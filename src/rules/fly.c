#include "rules/fly.h"

#include "rules/marks.h"

#include <stdlib.h>

enum {
    TERMINAL_SPEED = SPEED_MOST * FLY_CELL / 2,
    FLYERS_PER_BATCH = 64,
    BATCHES_PER_THREAD = 4,
    SOARING_SPEED = 11 * FLY_CELL / 4, // More than a splash has.
    GAS_DRAG_TICKS = 12,               // Gas loses one part in this many of its speed on each tick.
    CELLS_A_TRACE = 256,  // Looking at this many in rows costs less than tracing one flyer.
    LANDING_WORK = 60000, // For each tick's flyers that have just stopped, in steps.
};

typedef enum trace_result { FLIES_ON, STOPPED, LEFT_THE_WORLD } trace_result;

// Measured from the cell's middle, so that a path to the left mirrors one to the right.
static int cell_of(int position, int heading) {
    return (position - (heading < 0)) >> FLY_SHIFT;
}

static void stop_in(ash_flyer *flyer, int x, int y) {
    *flyer = flyer_make(flyer->cell, x, y, flyer->vx, flyer->vy);
}

static int pulled(int vy) {
    return vy < TERMINAL_SPEED ? vy + FLY_GRAVITY : vy;
}

// Gas does not fall. The air slows it, and a flame ages as it does in the grid. False once it is
// too slow to fly.
static bool slow_gas(ash_flyer *flyer) {
    flyer->vx = (int16_t)(flyer->vx - flyer->vx / GAS_DRAG_TICKS);
    flyer->vy = (int16_t)(flyer->vy - flyer->vy / GAS_DRAG_TICKS);
    if (abs(flyer->vx) + abs(flyer->vy) < FLY_CELL) return false;
    uint8_t *const life = &flyer->cell.plane[PLANE_LIFE];
    if (tag_is_flame(flyer->cell.plane[PLANE_TAG]) && *life > 1) --*life;
    return true;
}

// Moves a flyer that meets nothing.
static void fly_on(ash_flyer *flyer) {
    const int end_x = flyer->x + flyer->vx;
    flyer->x = min_int(end_x, cell_of(end_x, flyer->vx) * FLY_CELL + FLY_CELL - 1);
    flyer->y += flyer->vy;
}

// Moves a flyer for one tick. It crosses one side of a cell at a time, so it cannot slip between
// two cells that touch at a corner. A buried flyer passes through loose matter until it is in the
// open, and then stops at the next thing. One that rises fast and steeply always passes through
// loose matter, or the first drops of a burst to land would stop the rest.
static trace_result trace(ash_flyer *flyer, const ash_grid *grid) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    const int end_x = flyer->x + flyer->vx, end_y = flyer->y + flyer->vy;
    const int last_x = cell_of(end_x, flyer->vx), last_y = end_y >> FLY_SHIFT;
    const int across = abs(last_x - x), down = abs(last_y - y);
    bool buried = grid_rank_or_edge(grid, x, y) > RANK_AIR;
    const bool soars = flyer->vy < -max_int(abs(flyer->vx), SOARING_SPEED);
    const int step_x = last_x > x ? 1 : -1, step_y = last_y > y ? 1 : -1;
    // Below zero, the straight line crosses a column's side before it crosses a row's.
    for (int lean = down - across, left = across + down; left > 0; left--) {
        const int sideways = lean < 0, next_x = x + sideways * step_x,
                  next_y = y + !sideways * step_y;
        const int rank = grid_rank_or_edge(grid, next_x, next_y);
        if (rank > ((buried | soars) ? RANK_BODY - 1 : RANK_AIR)) {
            if (sideways) flyer->vx = 0;
            stop_in(flyer, x, y);
            return STOPPED;
        }
        if (!grid_contains(grid, next_x, next_y)) return LEFT_THE_WORLD;
        buried = rank > RANK_AIR;
        x = next_x;
        y = next_y;
        lean += sideways * 2 * (down + across) - 2 * across;
    }
    fly_on(flyer);
    return buried && flyer->vy >= 0 ? STOPPED : FLIES_ON;
}

typedef struct tracing {
    ash_flight *flight;
    const ash_grid *grid;
} tracing;

// Whether some flyers are close together, with nothing but gas round their paths. That holds for
// most of what one command throws.
static bool are_in_the_open(const ash_flyer *flyers, int count, const ash_grid *grid) {
    ash_bounds box = NO_BOUNDS;
    for (const ash_flyer *flyer = flyers; flyer < flyers + count; flyer++) {
        box = bounds_with(box, flyer->x, flyer->y);
        box = bounds_with(box, flyer->x + flyer->vx - 1, flyer->y + pulled(flyer->vy));
    }
    box = (ash_bounds){box.left >> FLY_SHIFT, box.top >> FLY_SHIFT, (box.right + 1) >> FLY_SHIFT,
                       box.bottom >> FLY_SHIFT};
    const int width = box.right - box.left + 1;
    if (!grid_contains(grid, box.left, box.top) || !grid_contains(grid, box.right, box.bottom) ||
        width * (box.bottom - box.top + 1) > count * CELLS_A_TRACE)
        return false;
    for (int y = box.top; y <= box.bottom; y++) {
        const int8_t *row = (const int8_t *)grid->plane[PLANE_RANK] + grid_index(grid, box.left, y);
        uint8_t blocked = 0;
        for (int x = 0; x < width; x++) blocked |= row[x] > RANK_AIR;
        if (blocked) return false;
    }
    return true;
}

// Until the landings, a flyer's trace result is kept in its position: one that has stopped has the
// bits of its `y` flipped, and one that has left has a negative `x`.
static void trace_batch(void *data, int batch, int worker) {
    (void)worker;
    const tracing *job = data;
    const ash_grid grid = *job->grid;
    const size_t first = (size_t)batch * FLYERS_PER_BATCH, left = job->flight->count - first;
    const int count = left < FLYERS_PER_BATCH ? (int)left : FLYERS_PER_BATCH;
    ash_flyer *const flyers = job->flight->items + first;
    const bool open = !flyer_waits(flyers, &grid) && are_in_the_open(flyers, count, &grid);
    for (ash_flyer *flyer = flyers; flyer < flyers + count; flyer++) {
        if (flyer_waits(flyer, &grid)) continue;
        trace_result outcome = FLIES_ON;
        if (cell_rank(flyer->cell) < RANK_AIR) {
            outcome = slow_gas(flyer) ? trace(flyer, &grid) : STOPPED;
        } else {
            flyer->vy = (int16_t)pulled(flyer->vy);
            if (open) fly_on(flyer);
            if (!open) outcome = trace(flyer, &grid);
        }
        if (outcome == STOPPED) flyer->y = ~flyer->y;
        if (outcome == LEFT_THE_WORLD) flyer->x = -1;
    }
}

void ash_flight_step(ash_flight *flight, ash_grid *grid, const ash_materials *materials,
                     const ash_jobs *jobs, uint64_t key) {
    const int batches = (int)((flight->count + FLYERS_PER_BATCH - 1) / FLYERS_PER_BATCH);
    ash_jobs_run(jobs, batches / BATCHES_PER_THREAD, trace_batch, &(tracing){flight, grid},
                 batches);
    ash_flyer *const flyers = flight->items;
    const size_t count = flight->count;
    size_t kept = 0;
    int work = LANDING_WORK;
    for (size_t i = 0; i < count; i++) {
        ash_flyer *const flyer = &flyers[i];
        bool stays = flyer->x >= 0;
        if (flyer->y < 0) {
            flyer->y = ~flyer->y;
            const int stain = materials->properties[cell_material(flyer->cell)].stain;
            if (stain) ash_stain_around(grid, stain, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT);
            stays = !ash_flyer_land(flyer, grid, &(ash_rng){random_mix(key, i)}, &work);
        }
        flyers[kept] = *flyer;
        kept += stays;
    }
    flight->count = kept;
    ash_flight_retry(flight, grid, random_mix(key, count), ash_flyer_search, grid);
}
