#include "rules/fly.h"

#include "base/byte_vector.h"
#include "rules/marks.h"

#include <stdlib.h>

enum {
    TERMINAL_SPEED = SPEED_MOST * FLY_CELL / 2,
    FLYERS_PER_BATCH = 64,
    BATCHES_PER_JOB = 16,
    FLYERS_PER_JOB = FLYERS_PER_BATCH * BATCHES_PER_JOB,
    FLYERS_AHEAD = 128,                // How far to prefetch.
    SOARING_SPEED = 11 * FLY_CELL / 4, // More than a splash has.
    GAS_DRAG_TICKS = 12,               // Gas loses one part in this many of its speed on each tick.
    CELLS_A_TRACE = 256,  // Looking at this many in rows costs less than tracing one flyer.
    LONG_PATH = 6,        // In steps. It pays to look first at all the cells round such a path.
    LANDING_WORK = 60000, // For each tick's flyers that have just stopped, in steps.
};

typedef enum trace_result { FLIES_ON, STOPPED, LEFT_THE_WORLD } trace_result;

// Measured from the cell's middle, so that a path to the left mirrors one to the right.
static int cell_of(int position, int heading) {
    return (position - (heading < 0)) >> FLY_SHIFT;
}

static void stop_in(ash_flyer *flyer, int x, int y) {
    flyer->x = x * FLY_CELL + FLY_CELL / 2;
    flyer->y = y * FLY_CELL + FLY_CELL / 2;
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

// Whether some cells are all in the world, and none has a rank over `most`.
static inline bool is_clear(const ash_grid *grid, ash_bounds box, int most) {
    if (!grid_contains(grid, box.left, box.top) || !grid_contains(grid, box.right, box.bottom))
        return false;
    for (int x = box.left; x <= box.right; x += (int)sizeof(ash_byte_vector)) {
        const uint8_t *row = grid->plane[PLANE_RANK] + grid_index(grid, x, box.top);
        ash_byte_vector blocked = {0};
        for (int y = box.top; y <= box.bottom; y++, row += grid->stride)
            blocked |= (ash_byte_vector)(bytes_load(row) > (int8_t)most);
        if (bytes_any(blocked & bytes_up_to(box.right - x))) return false;
    }
    return true;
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
    if (across + down >= LONG_PATH &&
        is_clear(grid, bounds_with((ash_bounds){x, y, x, y}, last_x, last_y),
                 soars ? RANK_BODY - 1 : RANK_AIR)) {
        fly_on(flyer);
        return FLIES_ON;
    }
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
    int speeds = 0; // Unless it is negative, no velocity differs by more from the first.
    for (const ash_flyer *flyer = flyers; flyer < flyers + count; flyer++) {
        __builtin_prefetch(flyer + FLYERS_AHEAD);
        box = bounds_with(box, flyer->x, flyer->y);
        speeds |= (flyer->vx ^ flyers->vx) | (flyer->vy ^ flyers->vy);
    }
    box = bounds_joined(
        box, bounds_grown(bounds_moved(box, flyers->vx, flyers->vy), speeds + 1 + FLY_GRAVITY));
    box = (ash_bounds){box.left >> FLY_SHIFT, box.top >> FLY_SHIFT, box.right >> FLY_SHIFT,
                       box.bottom >> FLY_SHIFT};
    return speeds >= 0 && bounds_columns(box) * bounds_rows(box) <= count * CELLS_A_TRACE &&
           is_clear(grid, box, RANK_AIR);
}

// Until the landings, a flyer's trace result is kept in its position: one that has stopped has the
// bits of its `y` flipped, and one that has left has a negative `x`.
static void trace_batch(ash_flyer *flyers, int count, const ash_grid *grid) {
    const bool open = !flyer_waits(flyers, grid) && are_in_the_open(flyers, count, grid);
    for (ash_flyer *flyer = flyers; flyer < flyers + count; flyer++) {
        const bool is_gas = cell_rank(flyer->cell) < RANK_AIR;
        if (open && !is_gas) {
            flyer->vy = (int16_t)pulled(flyer->vy);
            fly_on(flyer);
        } else if (!flyer_waits(flyer, grid)) {
            if (!is_gas) flyer->vy = (int16_t)pulled(flyer->vy);
            const trace_result outcome = !is_gas || slow_gas(flyer) ? trace(flyer, grid) : STOPPED;
            if (outcome == STOPPED) flyer->y = ~flyer->y;
            if (outcome == LEFT_THE_WORLD) flyer->x = -1;
        }
    }
}

static void trace_batches(void *data, int item, int worker) {
    (void)worker;
    const tracing *job = data;
    const ash_grid grid = *job->grid;
    size_t first = (size_t)item * FLYERS_PER_JOB;
    for (int i = 0; i < BATCHES_PER_JOB && first < job->flight->count;
         i++, first += FLYERS_PER_BATCH) {
        const size_t left = job->flight->count - first;
        trace_batch(job->flight->items + first,
                    left < FLYERS_PER_BATCH ? (int)left : FLYERS_PER_BATCH, &grid);
    }
}

// Returns their new end.
static size_t move_down(ash_flyer *flyers, size_t to, size_t first, size_t end) {
    if (to < first && first < end)
        memmove(flyers + to, flyers + first, (end - first) * sizeof *flyers);
    return to + end - first;
}

void ash_flight_step(ash_flight *flight, ash_grid *grid, const ash_materials *materials,
                     const ash_jobs *jobs, uint64_t key) {
    const int items = (int)((flight->count + FLYERS_PER_JOB - 1) / FLYERS_PER_JOB);
    ash_jobs_run(jobs, items, trace_batches, &(tracing){flight, grid}, items);
    ash_flyer *const flyers = flight->items;
    const size_t count = flight->count;
    size_t kept = 0, run = 0; // The flyers from `run` on have yet to move down to `kept`.
    int work = LANDING_WORK;
    for (size_t i = 0; i < count; i++) {
        ash_flyer *const flyer = &flyers[i];
        __builtin_prefetch(flyer + FLYERS_AHEAD);
        if ((flyer->x | flyer->y) >= 0) continue;
        if (flyer->y < 0) {
            flyer->y = ~flyer->y;
            const int stain = materials->properties[cell_material(flyer->cell)].stain;
            if (stain) ash_stain_around(grid, stain, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT);
            if (!ash_flyer_land(flyer, grid, &(ash_rng){random_mix(key, i)}, &work)) continue;
        }
        kept = move_down(flyers, kept, run, i);
        run = i + 1;
    }
    flight->count = move_down(flyers, kept, run, count);
    ash_flight_retry(flight, grid, random_mix(key, count), ash_flyer_search, grid);
}
