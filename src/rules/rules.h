// One tick of the grid, in two passes that give the same cells on any number of threads.
// The sweep does all that crosses columns: fire, acid, reactions and sideways moves. Every other
// band goes first and the rest after, so threads never share a row. The fall goes up each column,
// and columns do not affect each other there. Matter only ever trades places, along a path of cells
// that share sides, so none is made or lost, and a diagonal line of cells is as tight as any wall.
#pragma once

#include "base/jobs.h"
#include "grid/grid.h"
#include "rules/fly.h"
#include "rules/noise.h"
#include "rules/pressure.h"
#include "rules/queue.h"

#include <stdatomic.h>

// Speeds are in half cells a tick, and gain one every other tick.
enum {
    SPEED_LEAST = 2, // So what can fall always does.
    SPEED_HARD = 7,  // Landing at this or more scatters.
    SPEED_MOST = 13,
    SPEED_LANDED = 15, // Not a speed: it has just landed hard, and the next sweep scatters it.
    LONGEST_FALL = (SPEED_MOST + 1) / 2,
};

// A gas has no speed, and keeps these in its place.
enum {
    GAS_HELD = 1,   // A flame that clings to fuel.
    GAS_POOLED = 2, // It lies against a ceiling, or against gas that does.
};

enum { STRONGEST_WIND = 255 };

// In one tick. Past these, cells only scatter and pour.
enum { SPLASHES_PER_CHUNK = 48, JETS_PER_CHUNK = 8, JET_CELLS = 3 };

// What the rules keep for each band while a tick runs.
typedef struct ash_band_work {
    ash_columns awake;   // As a pass begins.
    int busy_rows;       // Of chunks, in its last sweep: a measure of what the next will cost.
    bool worth_moving;   // To another thread that has run out of work.
    atomic_bool claimed; // By a thread, for the sweep.
    // These two join the one ordered list of flyers when all threads are done.
    ash_flyer *splashes, *jets;
    int splash_count, jet_count;
    ash_coord *wounds; // Where terrain was destroyed. Bodies read and empty the list.
    int wound_count;
    ash_coord spent[16]; // Explosives that have burned down. Any more are noted on a later tick.
    int spent_count;
} ash_band_work;

// Two cells of one of a band's rows that are to trade places.
typedef struct ash_handover {
    uint16_t row, from, to;
} ash_handover;

// Room in a sweep's queues, for each row of each chunk. ash_slide takes the most: 2 for its busy
// rows, 14.5 for its intents, and then 3 for the steps.
enum { QUEUE_WORDS = 20 };

// One thread's lists for a band.
typedef struct ash_scratch {
    ash_queue_word *words;
    // For each way, a bit for each cell that steps aside; see steps_at. All zero between bands.
    uint64_t *steps[2];
    uint8_t *conducts[2];    // Rows with a chunk to spare at each end.
    int *places;             // One for each cell.
    ash_handover *handovers; // Two for each cell.
} ash_scratch;

// What each column carries up from one band's fall to the next.
typedef struct ash_carried {
    uint8_t *room, *lead, *speed;
} ash_carried;

typedef struct ash_rules {
    ash_grid *grid;
    const ash_materials *materials;
    const ash_jobs *jobs;
    ash_simd simd;
    bool notes_wounds;
    ash_noise noise;

    int wind;      // The chance in 256 of a step to the right on each tick; negative for the left.
    int dust_rank; // The wind carries the powders up to this.

    int64_t tick;
    uint64_t key; // From the seed and the tick.

    // How many rows up each pass fetches cells into the cache. The sweep fetches none for 0.
    struct {
        int sweep, fall;
    } look_ahead;

    ash_band_work *bands;
    ash_carried carried;

    int wound_limit;      // For each band and tick. Those that are left out have neighbors in it.
    ash_scratch *scratch; // For each slab.
    void *scratch_memory;
    ash_flyer *flyer_memory;
    ash_coord *wound_memory;
    ash_pressure pressure;
} ash_rules;

// What is left of a gas that `mover` has taken the place of. Powder snuffs a flame.
static inline ash_grid_cell cell_displaced_by(ash_grid_cell gas, ash_grid_cell mover) {
    if (rank_phase(cell_rank(mover)) != ASH_POWDER || !tag_is_flame(gas.plane[PLANE_TAG]))
        return gas;
    gas.plane[PLANE_TAG] &= (uint8_t)~TAG_BURNING;
    gas.plane[PLANE_LIFE] = 0;
    return gas;
}

// Expects `grid`, `materials`, `jobs`, `simd` and `notes_wounds` to be set, and the rest zero.
bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator);
void ash_rules_free(ash_rules *rules, const ash_allocator *allocator);

// False for want of memory, in which case some splashes fell short or levelling did not happen.
bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator);
