// Changes to the terrain that may leave some of it without support. Rules and commands record them,
// and bodies/collapse.c acts on them at the end of the tick.
#pragma once

#include "grid/grid.h"

// In the motion byte of terrain: the cell froze, set or grew, and was not drawn.
enum { SOLID_FORMED = 1 };

// Saves hold these numbers.
typedef enum ash_edit_kind {
    EDIT_NONE = -1,
    EDIT_SUPPORT_REMOVED, // The cell held terrain up, as an anchor does.
    EDIT_REMOVED,
    EDIT_FORMED,
    EDIT_RESTING, // A formed piece lies on loose matter here. Only the collapse records this kind.
    EDIT_KIND_COUNT
} ash_edit_kind;

// The edits that one band's rules make to one chunk in a tick, as a bit for each cell. A rule also
// reaches the row above its band and the row below.
typedef struct ash_chunk_edits {
    uint64_t rows[CHUNK_HEIGHT + 2][EDIT_RESTING];
} ash_chunk_edits;

// For a cell that changes its rank in play. What is drawn never counts as formed.
static inline ash_edit_kind edit_between(int old_rank, int new_rank) {
    if (old_rank < RANK_BODY && new_rank == RANK_SOLID) return EDIT_FORMED;
    if (old_rank < RANK_SOLID || old_rank <= new_rank) return EDIT_NONE;
    return old_rank == RANK_ANCHOR ? EDIT_SUPPORT_REMOVED : EDIT_REMOVED;
}

// Flags a cell that is about to replace the one at `at`, if it is terrain that formed in play.
// Terrain that turns into other terrain keeps its flag.
static inline void flag_if_formed(const ash_grid *grid, ptrdiff_t at, ash_grid_cell *cell) {
    if (cell->plane[PLANE_RANK] != RANK_SOLID) return;
    const int old_rank = grid_rank(grid, at);
    const bool formed = old_rank < RANK_BODY ||
                        (old_rank == RANK_SOLID && grid->plane[PLANE_MOTION][at] & SOLID_FORMED);
    if (formed) cell->plane[PLANE_MOTION] |= SOLID_FORMED;
}
