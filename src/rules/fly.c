#include "rules/fly.h"

#include "rules/rules.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRAVITY = FLY_CELL / 4,
    TERMINAL_SPEED = SPEED_MOST * FLY_CELL / 2,
    HEAD_COLUMNS = 3,
    HEAD_GAPS = 4, // What has just stepped or been handed out of the row leaves gaps.
    DEEPEST_HEAD = 512,
    SEARCH_STEPS = 24, // How far a flyer with no room looks in one tick.
};

typedef enum fate { FLIES_ON, STOPPED, LEFT_THE_WORLD } fate;

static int rank_at(const ash_grid *grid, int x, int y) {
    if (grid_contains(grid, x, y)) return grid_rank(grid, grid_index(grid, x, y));
    return grid->open ? RANK_AIR : RANK_ANCHOR;
}

// Measured from the cell's middle, so that a path to the left mirrors one to the right.
static int cell_of(int position, int heading) {
    return (position - (heading < 0)) >> FLY_SHIFT;
}

static void stop_in(ash_flyer *flyer, int x, int y) {
    *flyer = flyer_make(flyer->grain, x, y, flyer->vx, flyer->vy);
}

// Crosses one side of a cell at a time, and so cannot slip between two that touch at a corner.
// It passes through loose matter until it is in the open, and stops at the next thing after that.
static fate trace(ash_flyer *flyer, const ash_grid *grid) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    const int end_x = flyer->x + flyer->vx, end_y = flyer->y + flyer->vy;
    const int last_x = cell_of(end_x, flyer->vx), last_y = end_y >> FLY_SHIFT;
    const int across = abs(last_x - x), down = abs(last_y - y);
    bool buried = rank_at(grid, x, y) > RANK_AIR;
    for (int done_x = 0, done_y = 0; done_x < across || done_y < down;) {
        const bool sideways = (2 * done_x + 1) * down < (2 * done_y + 1) * across;
        const int next_x = x + (sideways ? (last_x > x ? 1 : -1) : 0);
        const int next_y = y + (sideways ? 0 : (last_y > y ? 1 : -1));
        const int rank = rank_at(grid, next_x, next_y);
        if (rank >= RANK_BODY || (rank > RANK_AIR && !buried)) {
            if (sideways) flyer->vx = 0;
            stop_in(flyer, x, y);
            return STOPPED;
        }
        if (!grid_contains(grid, next_x, next_y)) return LEFT_THE_WORLD;
        buried = rank > RANK_AIR;
        x = next_x;
        y = next_y;
        *(sideways ? &done_x : &done_y) += 1;
    }
    flyer->x = min_int(end_x, last_x * FLY_CELL + FLY_CELL - 1);
    flyer->y = end_y;
    return buried && flyer->vy >= 0 ? STOPPED : FLIES_ON;
}

// The grain as it goes on in the grid, with what the grid can keep of its speed.
static ash_grain landed_grain(const ash_flyer *flyer) {
    ash_grain grain = flyer->grain;
    int motion = grain.plane[PLANE_MOTION] & MOTION_DRAG;
    if (rank_falls(grain_rank(grain))) {
        // Under SPEED_HARD, or each splash would set off another.
        motion |= clamp_int(flyer->vy * 2 / FLY_CELL, 0, SPEED_HARD - 3);
        if (abs(flyer->vx) >= FLY_CELL / 2) motion |= flyer->vx < 0 ? MOTION_LEFT : MOTION_RIGHT;
    }
    grain.plane[PLANE_MOTION] = (uint8_t)motion;
    return grain;
}

// Upwards through loose matter, where room is likeliest, and at random when something is in the
// way.
static void search_step(const ash_grid *grid, int *x, int *y, ash_dice *dice) {
    static const int steps[8][2] = {{0, -1}, {0, -1}, {0, -1}, {0, -1},
                                    {-1, 0}, {1, 0},  {0, 1},  {0, 1}};
    const bool buried = rank_at(grid, *x, *y) > RANK_AIR && rank_at(grid, *x, *y - 1) < RANK_BODY;
    const int *step = steps[buried ? dice_below(dice, 6) : 2 + dice_below(dice, 6)];
    const int next_x = *x + step[0], next_y = *y + step[1];
    if (!grid_contains(grid, next_x, next_y)) return;
    // A solid that was drawn over a flyer must not hold it for ever.
    if (rank_at(grid, next_x, next_y) >= RANK_BODY && rank_at(grid, *x, *y) < RANK_BODY) return;
    *x = next_x;
    *y = next_y;
}

// False if the flyer is still in the list: with no room yet, or as the gas whose place it took.
static bool land(ash_flyer *flyer, ash_grid *grid, ash_dice *dice) {
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const int rank = rank_at(grid, x, y);
        if (rank == RANK_AIR || (rank < RANK_AIR && grain_rank(flyer->grain) > RANK_AIR)) {
            const ash_grain displaced = grid_get(grid, grid_index(grid, x, y));
            grid_set(grid, x, y, landed_grain(flyer));
            if (rank == RANK_AIR) return true;
            *flyer = flyer_make(grain_displaced_by(displaced, flyer->grain), x, y, 0, 0);
        }
        search_step(grid, &x, &y, dice);
    }
    *flyer = flyer_make(flyer->grain, x, y, 0, 0);
    return false;
}

// True if it has left the list.
static bool fly(ash_flyer *flyer, ash_grid *grid, ash_dice dice) {
    if (grain_rank(flyer->grain) < RANK_AIR) return land(flyer, grid, &dice);
    if (flyer->vy < TERMINAL_SPEED) flyer->vy += GRAVITY;
    const fate outcome = trace(flyer, grid);
    return outcome == LEFT_THE_WORLD || (outcome == STOPPED && land(flyer, grid, &dice));
}

void ash_flight_step(ash_flight *flight, ash_grid *grid, uint64_t key) {
    size_t kept = 0;
    for (size_t i = 0; i < flight->count; i++) {
        ash_flyer flyer = flight->items[i];
        if (!fly(&flyer, grid, (ash_dice){random_mix(key, i)})) flight->items[kept++] = flyer;
    }
    flight->count = kept;
}

void ash_flight_splash(ash_flight *flight, ash_grid *grid, int x, int y, uint64_t key) {
    if (!rank_falls(rank_at(grid, x, y))) return;
    // What lands on a liquid throws up the liquid.
    const int source_y = rank_phase(rank_at(grid, x, y + 1)) == ASH_LIQUID ? y + 1 : y;
    const ash_grain grain = grid_get(grid, grid_index(grid, x, source_y));
    grid_set(grid, x, source_y, (ash_grain){{0}});
    if (rank_phase(grain_rank(grain)) == ASH_LIQUID)
        notebook_add(&grid->notebook, ASH_SPLASHED, x, source_y, grain_material(grain));

    ash_dice dice = {random_at(key, x, y)};
    const int vigor = rank_phase(grain_rank(grain)) == ASH_LIQUID ? FLY_CELL * 2 : FLY_CELL * 3 / 4;
    const int across = FLY_CELL / 2 + dice_below(&dice, FLY_CELL);
    const int up = FLY_CELL * 3 / 4 + dice_below(&dice, vigor);
    const bool left_open = rank_at(grid, x - 1, y) <= RANK_AIR,
               right_open = rank_at(grid, x + 1, y) <= RANK_AIR;
    // From inside a lump, it starts in the cell above, and so passes through what covers it.
    const int start_y =
        !left_open && !right_open && rank_falls(rank_at(grid, x, y - 1)) ? y - 1 : y;
    const bool rightwards = left_open == right_open ? dice_below(&dice, 2) : right_open;
    flight->items[flight->count++] =
        flyer_make(grain, x, start_y, rightwards ? across : -across, -up);
}

// The most liquid that stands on the row, in the first few open columns behind the mouth.
static int head_behind(const ash_grid *grid, int x, int y, int heading, int fluid) {
    int head = 0;
    for (int columns = 0, gaps = 0; columns < HEAD_COLUMNS && gaps <= HEAD_GAPS; x -= heading) {
        const int rank = rank_at(grid, x, y);
        if (rank > RANK_AIR && rank != fluid) break;
        gaps += rank != fluid;
        int depth = 0;
        while (depth < DEEPEST_HEAD && rank_phase(rank_at(grid, x, y - depth - 1)) == ASH_LIQUID)
            depth++;
        head = max_int(head, depth);
        columns += depth >= 8;
    }
    return head;
}

void ash_flight_jet(ash_flight *flight, ash_grid *grid, int x, int y, int heading, uint64_t key) {
    const int fluid = rank_at(grid, x, y);
    if (rank_phase(fluid) != ASH_LIQUID) return;
    const int head = head_behind(grid, x, y, heading, fluid);
    const int drag = grid->plane[PLANE_MOTION][grid_index(grid, x, y)] >> MOTION_DRAG_SHIFT;
    // As fast as a fall from the surface, less what is lost in the hole.
    const int speed = (int)sqrt(2.0 * GRAVITY * FLY_CELL * head) * 4 / (5 + 3 * drag);
    ash_dice dice = {random_at(key, x, y)};
    for (int i = 0, left = min_int(speed / FLY_CELL, JET_CELLS); left > 0 && i <= JET_CELLS; i++) {
        const int rank = rank_at(grid, x - i * heading, y);
        if (rank <= RANK_AIR) continue;
        if (rank != fluid) return;
        left--;
        const ash_grain grain = grid_get(grid, grid_index(grid, x - i * heading, y));
        grid_set(grid, x - i * heading, y, (ash_grain){{0}});
        const int vx = speed - dice_below(&dice, speed / 8),
                  vy = dice_below(&dice, FLY_CELL / 4) - FLY_CELL / 4;
        flight->items[flight->count++] = flyer_make(grain, x - i * heading, y, heading * vx, vy);
    }
}
