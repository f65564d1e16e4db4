// One tick of the grid, in two passes that give the same cells on any number of threads.
// The sweep does all that crosses columns: fire, acid, reactions and sideways moves. Every other
// band goes first and the rest after, so threads never share a row. The fall goes up each column,
// and columns do not affect each other there. Matter only ever trades places, along a path of cells
// that share sides, so none is made or lost, and a diagonal line of cells is as tight as any wall.
//
// A thread keeps one slab of bands through both passes, because moving cells from one processor's
// cache to another's can cost more than the rules do. In the fall, it takes over each strip of
// columns as soon as the slab below has finished with it.
#pragma once

#include "base/jobs.h"
#include "grid/grid.h"
#include "rules/fly.h"
#include "rules/noise.h"
#include "rules/pressure.h"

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

typedef struct ash_spot {
    uint16_t x, y;
} ash_spot;

// A cell that is to leave the grid: in a jet that heads left (-1) or right (1), or in a splash (0).
typedef struct ash_launch {
    uint16_t x, y;
    int16_t heading;
} ash_launch;

enum { STRONGEST_WIND = 255 };

enum { LAUNCHES_PER_CHUNK = 48 }; // In one tick; past it, cells only scatter.

// What the rules keep for each band while a tick runs.
typedef struct ash_band_work {
    ash_columns awake; // As a pass begins.
    // A launch adds to the one ordered list of flyers, so the sweep only notes where.
    ash_launch *launches;
    int launch_count;
    ash_spot *wounds; // Where terrain was destroyed. Bodies read and empty the list.
    int wound_count;
    ash_spot spent[16]; // Explosives that have burned down. Any more are noted on a later tick.
    int spent_count;
} ash_band_work;

// One thread's rows of working memory, each as wide as the world.
typedef struct ash_scratch {
    uint16_t *places[2];
} ash_scratch;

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

    ash_band_work *bands;
    uint8_t *gap, *speed_below; // What each column carries up through the fall.
    int wound_limit; // For each band and tick. Those that are left out have neighbors in it.
    ash_scratch *scratch;
    void *scratch_memory;
    ash_launch *launch_memory;
    ash_spot *wound_memory;
    ash_pressure pressure;
} ash_rules;

// What is left of a gas that `mover` has taken the place of. Powder snuffs a flame.
static inline ash_grain grain_displaced_by(ash_grain gas, ash_grain mover) {
    if (rank_phase(grain_rank(mover)) != ASH_POWDER || !tag_is_flame(gas.plane[PLANE_TAG]))
        return gas;
    gas.plane[PLANE_TAG] &= (uint8_t)~TAG_BURNING;
    gas.plane[PLANE_LIFE] = 0;
    return gas;
}

static inline uint64_t rules_row_key(const ash_rules *rules, ash_purpose purpose, int y) {
    return random_at(rules->key, (int)purpose, y);
}

// Expects the first five fields to be set, and the rest zero.
bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator);
void ash_rules_free(ash_rules *rules, const ash_allocator *allocator);

// False for want of memory, in which case some splashes or levelling did not happen.
bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator);
