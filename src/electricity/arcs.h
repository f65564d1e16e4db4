// The jagged paths that arcs and lightning share. Positions are the grid's.
#pragma once

#include "electricity/circuits.h"

// A path that is being traced. It adds a spark for each cell, and stops at the first obstacle.
typedef struct ash_spark_path {
    ash_circuits *circuits;
    ash_rng *rng;
    ash_offset at; // The last cell that it reached.
    int roughness; // How far the middle of a stretch may stray, in 256ths of its length.
    int brightness, ticks;
    bool blocked;
    ash_offset obstacle; // If it is blocked. It may be just outside the grid.
} ash_spark_path;

void ash_trace_sparks(ash_spark_path *path, ash_offset to);

// The same, but a path that strays into an obstacle is tried again with `smoothing` less roughness,
// until it is straight. Returns whether it got to `to`, or beside it.
bool ash_aim_sparks(ash_spark_path *path, ash_offset to, int smoothing);

// Lights the fuel in and beside the sparks from this one on.
void ash_sparks_ignite(ash_circuits *circuits, size_t first);

// From `from` to `to`. With both the same, it is a source.
void ash_add_arc(ash_circuits *circuits, ash_offset from, ash_offset to, int ticks);

// Where a bolt ended.
typedef struct ash_strike {
    bool landed;   // On matter or a character.
    ash_offset at; // The cell that it struck.
} ash_strike;

// Adds the sparks of a bolt from a cell to the best target below.
ash_strike ash_trace_bolt(ash_circuits *circuits, ash_offset from, ash_rng *rng);

// Whether a spark passes a cell: gas, or what is falling, as rain is.
static inline bool spark_passes(const ash_grid *grid, int x, int y) {
    if (!grid_contains(grid, x, y)) return false;
    const ptrdiff_t at = grid_index(grid, x, y);
    const int rank = grid_rank(grid, at);
    if (rank <= RANK_AIR || rank >= RANK_BODY) return rank <= RANK_AIR;
    return !has_landed(grid, at) || grid_rank_or_edge(grid, x, y + 1) <= RANK_AIR;
}

// How bright a spark is now, up to 255. A bolt strikes again twice as it fades.
static inline int spark_strength(ash_spark spark) {
    static const uint8_t by_ticks_left[BOLT_TICKS + 1] = {
        0, 130, 170, 215, 255, 110, 130, 180, 235, 120, 150, 220, 255, 170, 255, 255, 255};
    return spark.brightness * by_ticks_left[spark.ticks] / 255;
}
