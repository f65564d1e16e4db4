#include "rules/fly.h"

#include "rules/rules.h"

#include <stdlib.h>

enum {
    TERMINAL_SPEED = SPEED_MOST * FLY_CELL / 2,
    FLYERS_PER_BATCH = 128,
    BATCHES_PER_THREAD = 2,
    SOARING_SPEED = 11 * FLY_CELL / 4, // More than a splash has.
    DEEP_ROWS = 4,
    SEARCH_STEPS = 24, // How far a flyer with no room looks in one tick.
};

typedef enum trace_result { FLIES_ON, STOPPED, LEFT_THE_WORLD } trace_result;

// Measured from the cell's middle, so that a path to the left mirrors one to the right.
static int cell_of(int position, int heading) {
    return (position - (heading < 0)) >> FLY_SHIFT;
}

static void stop_in(ash_flyer *flyer, int x, int y) {
    *flyer = flyer_make(flyer->cell, x, y, flyer->vx, flyer->vy);
}

// Moves a flyer for one tick. It crosses one side of a cell at a time, so it cannot slip between
// two cells that touch at a corner. A buried flyer passes through loose matter until it is in the
// open, and then stops at the next thing. One that rises fast and steeply always passes through
// loose matter, or the first drops of a burst to land would stop the rest.
static trace_result trace(ash_flyer *flyer, const ash_grid *grid) {
    if (flyer->vy < TERMINAL_SPEED) flyer->vy += FLY_GRAVITY;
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
    flyer->x = min_int(end_x, last_x * FLY_CELL + FLY_CELL - 1);
    flyer->y = end_y;
    return buried && flyer->vy >= 0 ? STOPPED : FLIES_ON;
}

// The flyer's cell, with as much of its velocity as a motion byte can hold.
static ash_grid_cell landed_cell(const ash_flyer *flyer, bool roofed) {
    ash_grid_cell cell = flyer->cell;
    int motion = cell.plane[PLANE_MOTION] & MOTION_DRAG;
    if (rank_falls(cell_rank(cell))) {
        // Under SPEED_HARD, or each splash would set off another.
        const int speed = clamp_int(flyer->vy * 2 / FLY_CELL, 0, SPEED_HARD - 3);
        // Under a roof, ash_pressure_prime would take SPEED_NEW for liquid that was just drawn.
        motion |= speed == SPEED_NEW && roofed ? SPEED_LEAST : speed;
        if (abs(flyer->vx) >= FLY_CELL / 2) motion |= flyer->vx < 0 ? MOTION_LEFT : MOTION_RIGHT;
    }
    cell.plane[PLANE_MOTION] = (uint8_t)motion;
    return cell;
}

// Whether there is only loose matter for a few rows up, and more beside that. Near the surface a
// flyer must wander, or those from one place would land as a spike.
static bool is_deep(const ash_grid *grid, int x, int y) {
    if (y < DEEP_ROWS) return false;
    const int8_t *cell = (const int8_t *)grid->plane[PLANE_RANK] + grid_index(grid, x, y);
    int deep = true;
    for (int up = 1; up <= DEEP_ROWS; up++) deep &= rank_falls(cell[-up * grid->stride]);
    cell -= DEEP_ROWS * grid->stride;
    return deep & (cell[-1] > RANK_AIR) & (cell[1] > RANK_AIR);
}

// One step of the search for a free cell: mostly upwards through loose matter, otherwise at random.
static void search_step(const ash_grid *grid, int rank, int *x, int *y, ash_rng *rng) {
    static const int8_t steps[8][2] = {{0, -1}, {0, -1}, {0, -1}, {0, -1},
                                       {-1, 0}, {1, 0},  {0, 1},  {0, 1}};
    const int buried =
        (rank > RANK_AIR) & (grid_rank(grid, grid_index(grid, *x, *y - 1)) < RANK_BODY);
    const int8_t *step = steps[rng_below(rng, 6) + 2 * !buried];
    const int next_x = *x + step[0], next_y = *y + step[1];
    if (!grid_contains(grid, next_x, next_y)) return;
    // A solid that was drawn over a flyer must not hold it for ever.
    if (grid_rank(grid, grid_index(grid, next_x, next_y)) >= RANK_BODY && rank < RANK_BODY) return;
    *x = next_x;
    *y = next_y;
}

// False if the flyer stays in the list: it found no room, or now holds the gas that it displaced.
static bool land(ash_flyer *flyer, ash_grid *grid, ash_rng *rng) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const int rank = grid_rank(grid, grid_index(grid, x, y));
        if (rank == RANK_AIR || (rank < RANK_AIR && cell_rank(flyer->cell) > RANK_AIR)) {
            const ash_grid_cell displaced = grid_get(grid, grid_index(grid, x, y));
            grid_set(grid, x, y,
                     landed_cell(flyer, grid_rank(grid, grid_index(grid, x, y - 1)) > RANK_BODY));
            if (rank == RANK_AIR) return true;
            *flyer = flyer_make(cell_displaced_by(displaced, flyer->cell), x, y, 0, 0);
        }
        for (; step < SEARCH_STEPS && is_deep(grid, x, y); step++) y -= DEEP_ROWS;
        search_step(grid, grid_rank(grid, grid_index(grid, x, y)), &x, &y, rng);
    }
    *flyer = flyer_make(flyer->cell, x, y, 0, 0);
    return false;
}

typedef struct tracing {
    ash_flight *flight;
    const ash_grid *grid;
} tracing;

// Until the landings, a flyer's trace result is kept in its position: one that has stopped has the
// bits of its `y` flipped, and one that has left has a negative `x`.
static void trace_batch(void *data, int batch, int worker) {
    (void)worker;
    const tracing *job = data;
    const ash_grid grid = *job->grid;
    const size_t first = (size_t)batch * FLYERS_PER_BATCH;
    for (size_t i = first; i < first + FLYERS_PER_BATCH && i < job->flight->count; i++) {
        ash_flyer *const flyer = &job->flight->items[i];
        const trace_result outcome =
            cell_rank(flyer->cell) < RANK_AIR ? STOPPED : trace(flyer, &grid);
        if (outcome == STOPPED) flyer->y = ~flyer->y;
        if (outcome == LEFT_THE_WORLD) flyer->x = -1;
    }
}

void ash_flight_step(ash_flight *flight, ash_grid *grid, const ash_jobs *jobs, uint64_t key) {
    const int batches = (int)((flight->count + FLYERS_PER_BATCH - 1) / FLYERS_PER_BATCH);
    ash_jobs_run(jobs, batches / BATCHES_PER_THREAD, trace_batch, &(tracing){flight, grid},
                 batches);
    size_t kept = 0;
    for (size_t i = 0; i < flight->count; i++) {
        ash_flyer *const flyer = &flight->items[i];
        bool stays = flyer->x >= 0;
        if (flyer->y < 0) {
            flyer->y = ~flyer->y;
            stays = !land(flyer, grid, &(ash_rng){random_mix(key, i)});
        }
        flight->items[kept] = *flyer;
        kept += stays;
    }
    flight->count = kept;
}

void ash_flyer_put_down(ash_flyer flyer, ash_grid *grid, uint64_t key) {
    ash_rng rng = {key};
    for (int tries = 0; tries < ASH_MAX_WORLD_SIDE && !land(&flyer, grid, &rng); tries++) continue;
}
