// What makes a liquid lie flat and not heap like sand. For kernel files only.
// Where a row's run of liquid ends at something lighter, it hands a few cells to that end, from
// where the run lies deepest under more of the liquid. A pool is at rest only when every row but
// the top one is full. Gas under a ceiling does the same upside down.
#pragma once

#include "rules/intent.h"

// Finds the sleeping chunks that a row must plan as well, because a run from an awake one ends
// there.
typedef struct ash_reach {
    uint16_t edges[MAX_CHUNK_COLUMNS]; // The places where awake chunks face sleeping ones.
    uint8_t columns[MAX_CHUNK_COLUMNS];
    int edge_count, column_count;
} ash_reach;

void ASH_KERNEL(ash_reach_begin)(const ash_sweep *sweep, ash_reach *reach);

// If a run of the row crosses an edge, lists the awake columns and those in which such runs end.
bool ASH_KERNEL(ash_reach_along)(const ash_sweep *sweep, int row, ash_reach *reach);

// Lists the handovers in the sweep's scratch, and returns how many there are. An end that is not
// due only keeps its chunk awake, if it has something to hand over.
int ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, ash_intents *intents);

// Carries out those that still make sense after the steps.
void ASH_KERNEL(ash_level_apply)(ash_sweep *sweep, int count);
