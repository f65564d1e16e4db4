// Levelling, which makes a liquid lie flat and not heap up like sand. For kernel files only.
//
// A run is a stretch of one liquid along a row. Where a run ends next to something lighter, a few
// of its cells jump to that end. These donors are taken from where the run has most liquid above
// it. So a pool comes to rest only when every row but the top one is full. Gas under a ceiling does
// the same upside down.
#pragma once

#include "rules/side_moves.h"

// A run that starts in an awake chunk may end in a sleeping one, which must then be planned too.
typedef struct ash_run_reach {
    uint16_t edges[MAX_CHUNK_COLUMNS]; // The places where awake chunks face sleeping ones.
    uint8_t columns[MAX_CHUNK_COLUMNS];
    int edge_count, column_count;
} ash_run_reach;

void ASH_KERNEL(ash_run_reach_begin)(const ash_sweep *sweep, ash_run_reach *reach);

// True if a run in the row crosses into a sleeping chunk. `columns` then lists the awake chunks and
// those in which such runs end.
bool ASH_KERNEL(ash_run_reach_row)(const ash_sweep *sweep, int row, ash_run_reach *reach);

// Lists the swaps in the sweep's scratch, and returns how many there are. A run's end that is not
// due only marks its chunk dirty, if the run has donors.
int ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, ash_side_moves *moves);

// Makes the swaps that are still valid after the sideways steps.
void ASH_KERNEL(ash_level_apply)(ash_sweep *sweep, int count);
