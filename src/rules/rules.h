// One tick of the grid, in two passes that give the same cells on any number of threads.
//
// The sweep does everything that crosses columns: heat, fire, acid, reactions and sideways moves.
// It takes every other band first and the rest afterwards, so two threads never touch the same row.
// The fall then moves cells vertically, and its columns do not affect each other.
//
// Cells move only by swapping places, along a path of cells that share sides. So no matter is made
// or lost, and nothing leaks through a diagonal line of cells.
#pragma once

#include "base/jobs.h"
#include "grid/grid.h"
#include "grid/slide.h"
#include "rules/fly.h"
#include "rules/noise.h"
#include "rules/pressure.h"
#include "rules/queue.h"
#include "rules/terrain_edits.h"

#include <stdatomic.h>

// Falling speeds, in half cells a tick. Gravity adds one on every other tick.
enum {
    SPEED_NEW = 1,   // Of a cell that was made since the last fall.
    SPEED_LEAST = 2, // A whole cell, so a cell with room below moves on every tick.
    SPEED_HARD = 7,  // A cell that lands at this speed or more scatters sideways.
    SPEED_MOST = 13,
    SPEED_LANDED = 15, // Not a speed: marks a hard landing for the next sweep to scatter.
    LONGEST_FALL = (SPEED_MOST + 1) / 2,
};

// A gas has no speed, so it keeps these flags in the speed bits of its motion byte.
enum {
    GAS_HELD = 1,    // A flame that clings to fuel.
    GAS_POOLED = 2,  // It lies against a ceiling, or against gas that does.
    GAS_CARRIED = 4, // A current moves it, so it hardly rises or wanders by itself.
};

// A source does not move, and keeps bits 8 to 12 of the material that it copies in its motion byte.
enum {
    SOURCE_BITS_8_9 = 0x06,
    SOURCE_BITS_10_11 = 0x30,
    SOURCE_BIT_12 = 0x08,
    SOURCE_MOTION = 0x3E
};

// Limits for one tick. Beyond them, cells stay in the grid and scatter or pour there.
enum { SPLASHES_PER_CHUNK = 48, JETS_PER_CHUNK = 8, JET_CELLS = 3 };

// What the rules keep for each band while a tick runs.
typedef struct ash_band_work {
    ash_columns awake;   // The chunks that were awake when the pass began.
    ash_columns flowing; // Those in which a current makes waves. The sweep empties it.
    int busy_rows;       // Chunk rows with work in the last sweep; predicts the next one.
    bool worth_moving;   // Busy enough for an idle thread to take it over.
    atomic_bool claimed; // Some thread has taken it for this sweep.
    // Cells that left the grid in this sweep. They join the world's flyers after the passes.
    ash_flyer *splashes, *jets;
    int splash_count, jet_count;
    ash_chunk_edits *edits; // For each column. The collapse reads and clears them.
    ash_columns edited;
    ash_coord spent[16]; // Explosives that have burned down. Any more are noted on a later tick.
    int spent_count;
} ash_band_work;

// A swap of two cells in one row of a band, which levels a liquid or a gas.
typedef struct ash_level_swap {
    uint16_t row, from, to;
} ash_level_swap;

// One thread's working memory while it sweeps a band.
typedef struct ash_scratch {
    ash_queue_word *words; // Room for the queues; see queue_sizes.h.
    // For left and right, a bit for each cell that steps; see steps_at. Zero between bands.
    uint64_t *steps[2];
    int *places;                 // One for each cell.
    ash_level_swap *level_swaps; // Two for each cell.
} ash_scratch;

// What the fall passes up each column from one band to the next; see `underneath` in fall.c.
typedef struct ash_carried {
    uint8_t *room, *lead, *speed;
} ash_carried;

// What conduction needs to know of 16 materials in a row, laid out for vector lookups.
enum { HEAT_GROUP = 16 };
typedef struct ash_heat_group {
    uint8_t conducts[HEAT_GROUP];
    uint8_t low[2][HEAT_GROUP], high[2][HEAT_GROUP]; // The limits' low bytes, then their high ones.
} ash_heat_group;

typedef struct ash_rules {
    ash_grid *grid;
    const ash_materials *materials;
    const ash_jobs *jobs;
    ash_simd simd;
    bool notes_edits;
    ash_noise noise;
    ash_heat_group *heat_groups;

    int64_t tick;
    uint64_t key; // From the seed and the tick.

    bool is_shared; // Threads share this tick's bands, so they are swept and fall in separate
                    // passes.

    ash_band_work *bands;
    ash_carried carried;

    ash_scratch *scratch; // For each slab.
    void *scratch_memory;
    ash_flyer *flyer_memory;
    ash_chunk_edits *edit_memory;
    ash_pressure pressure;
} ash_rules;

// 0 if the even bands are swept before the odd ones on this tick, and otherwise 1.
static inline int first_swept_parity(const ash_rules *rules) {
    return (int)(rules->key & 1);
}

// What is left of a gas that `mover` has taken the place of. Powder snuffs a flame.
static inline ash_grid_cell cell_displaced_by(ash_grid_cell gas, ash_grid_cell mover) {
    if (rank_phase(cell_rank(mover)) != ASH_POWDER || !tag_is_flame(gas.plane[PLANE_TAG]))
        return gas;
    gas.plane[PLANE_TAG] &= (uint8_t)~TAG_BURNING;
    gas.plane[PLANE_LIFE] = 0;
    return gas;
}

// Expects `grid`, `materials`, `jobs`, `simd` and `notes_edits` to be set, and the rest zero.
bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator);
void ash_rules_free(ash_rules *rules, const ash_allocator *allocator);

// ash_grid_slide, which also moves what the rules keep for each chunk.
void ash_rules_slide(ash_rules *rules, const ash_slide *slide);

// False if memory runs out, in which case some splashes fell short or levelling did not happen.
bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator);
