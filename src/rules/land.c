// Finding a free cell for a flyer that has stopped, on its own side of every wall.
#include "rules/fly.h"
#include "rules/rules.h"

#include <stdlib.h>

enum {
    DEEP_ROWS = 4,
    SEARCH_STEPS = 24, // How far a flyer wanders in one search.
    FAR_REACH = 1024,  // How far it goes in a straight line,
    LEG = 8,           // and how far before it tries another way.
    ROW_SPREAD =
        64, // How far up or down it first goes, or those of one row would land as a streak.
    RETRY_WORK = 100000, // For each tick's waiting flyers, in steps.
    RETRY_MISSES = 24,   // A tick gives up once this many more of them have failed than landed.
};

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

static bool is_room_for(const ash_flyer *flyer, int rank) {
    return rank == RANK_AIR || (rank < RANK_AIR && cell_rank(flyer->cell) > RANK_AIR);
}

bool ash_flyer_land(ash_flyer *flyer, ash_grid *grid, ash_rng *rng, int *work) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    for (int step = 0;; step++) {
        const int rank = grid_rank(grid, grid_index(grid, x, y));
        if (is_room_for(flyer, rank)) {
            const ash_grid_cell displaced = grid_get(grid, grid_index(grid, x, y));
            grid_set(grid, x, y,
                     landed_cell(flyer, grid_rank(grid, grid_index(grid, x, y - 1)) > RANK_BODY));
            if (rank == RANK_AIR) return true;
            *flyer = flyer_make(cell_displaced_by(displaced, flyer->cell), x, y, 0, 0);
        }
        if (step >= SEARCH_STEPS || --*work < 0) break;
        for (; step < SEARCH_STEPS && is_deep(grid, x, y); step++, --*work) y -= DEEP_ROWS;
        search_step(grid, grid_rank(grid, grid_index(grid, x, y)), &x, &y, rng);
    }
    *flyer = flyer_make(flyer->cell, x, y, 0, 0);
    return false;
}

// Moves (x, y) in a straight line, until it has room or a solid is next. Returns how far it went.
static int go_straight(const ash_flyer *flyer, const ash_grid *grid, int *x, int *y, int dx, int dy,
                       int most) {
    const int8_t *ranks = (const int8_t *)grid->plane[PLANE_RANK] + grid_index(grid, *x, *y);
    const ptrdiff_t step = grid_index(grid, dx, dy);
    most = min_int(most, dx ? (dx < 0 ? *x : grid->width - 1 - *x)
                            : (dy < 0 ? *y : grid->height - 1 - *y));
    int far = 0;
    for (; far < most && !is_room_for(flyer, *ranks) && ranks[step] < RANK_BODY; far++)
        ranks += step;
    *x += dx * far;
    *y += dy * far;
    return far;
}

// Deep in loose matter, or under a roof, wandering would take too long. The flyer goes to the
// nearest room to its left, to its right or above it. With none, it goes anywhere along its row.
static void look_further(ash_flyer *flyer, const ash_grid *grid, ash_rng *rng, int *work) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    const int side = rng_below(rng, 2) ? 1 : -1, dy = rng_below(rng, 2) ? 1 : -1;
    *work -= go_straight(flyer, grid, &x, &y, 0, dy, rng_below(rng, ROW_SPREAD)) / DEEP_ROWS;
    const int ways[3][2] = {{side, 0}, {-side, 0}, {0, -1}};
    int ends[3][2] = {{x, y}, {x, y}, {x, y}};
    for (int far = 0, gone = 1; far < FAR_REACH && gone; far += LEG) {
        gone = 0;
        for (int i = 0; i < 3; i++) {
            int *const end = ends[i];
            gone += go_straight(flyer, grid, &end[0], &end[1], ways[i][0], ways[i][1], LEG);
            if (!is_room_for(flyer, grid_rank(grid, grid_index(grid, end[0], end[1])))) continue;
            // Those that come up wander from just under the surface.
            *flyer = flyer_make(flyer->cell, end[0], min_int(end[1] + DEEP_ROWS, y), 0, 0);
            return;
        }
        *work -= 1 + gone / LEG;
    }
    x = min_int(ends[0][0], ends[1][0]) + rng_below(rng, abs(ends[0][0] - ends[1][0]) + 1);
    *flyer = flyer_make(flyer->cell, x, y, 0, 0);
}

bool ash_flyer_search(ash_flyer *flyer, void *grid, ash_rng *rng, int *work) {
    if (is_deep(grid, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT) || rng_below(rng, 4) == 0)
        look_further(flyer, grid, rng, work);
    return ash_flyer_land(flyer, grid, rng, work);
}

void ash_flight_retry(ash_flight *flight, const ash_grid *grid, uint64_t key,
                      ash_flyer_placer *place, void *context) {
    int work = RETRY_WORK, misses = 0;
    const size_t start = flight->count ? (size_t)(key % flight->count) : 0;
    for (int lap = 0; lap < 2; lap++) {
        const size_t end = lap ? start : flight->count;
        size_t next = lap ? 0 : start, kept = next;
        for (; next < end && work > 0 && misses < RETRY_MISSES; next++, work--) {
            ash_flyer flyer = flight->items[next];
            if (flyer_waits(&flyer, grid)) {
                const bool placed =
                    place(&flyer, context, &(ash_rng){random_mix(key, next)}, &work);
                misses += placed ? -1 : 1;
                if (placed) continue;
            }
            flight->items[kept++] = flyer;
        }
        if (kept == next) continue;
        memmove(flight->items + kept, flight->items + next,
                (flight->count - next) * sizeof *flight->items);
        flight->count -= next - kept;
    }
}

void ash_flyer_put_down(ash_flyer flyer, ash_grid *grid, uint64_t key) {
    ash_rng rng = {key};
    int work = INT32_MAX;
    for (int tries = 0; tries < ASH_MAX_WORLD_SIDE; tries++)
        if (ash_flyer_search(&flyer, grid, &rng, &work)) return;
}
