// What makes a liquid lie flat and not heap like sand. For kernel files only.
// Where a row's run of liquid ends at something lighter, it hands a few cells to that end, from
// where the run lies deepest under more of the liquid. A pool is at rest only when every row but
// the top one is full. Gas under a ceiling does the same upside down.
#pragma once

#include "rules/intent.h"

// Columns of one row that are to trade places. There are at most two for each cell in the row.
typedef struct ash_handovers {
    uint16_t *from, *to;
    int count;
    uint64_t key;
} ash_handovers;

// The awake chunks, and the sleeping ones in which a run that passes through them ends.
ash_columns ASH_KERNEL(ash_level_reach)(const ash_sweep *sweep);

// Plans for some run ends of the chunk that starts at `x`. Those that are not due to level now only
// keep the chunk awake, if they have something to hand over.
void ASH_KERNEL(ash_level_plan)(ash_sweep *sweep, int x, uint64_t ends, const ash_intent *intent,
                                ash_handovers *handovers);

// Carries out those that still make sense after the row's other moves.
void ASH_KERNEL(ash_level_apply)(ash_sweep *sweep, const ash_handovers *handovers, bool from_left);
