// A body's picture: the copy of its cells that stands in the world's grid.
#pragma once

#include "bodies/bodies.h"

// For the functions that WITH_PLANES calls.
#define ASH_SPECIALIZED static inline __attribute__((always_inline))

// A body that is being redrawn.
typedef struct ash_redraw {
    int slot;
    ash_transform before;
    size_t first_displaced, displaced_count;
    ash_run rows; // Of its old picture and its new one.
    bool rasterized;
} ash_redraw;

// A body that the rules may have changed, and its part of the scratch memory's `changed_indices`.
typedef struct ash_body_changes {
    int slot;
    size_t first, count;
} ash_body_changes;

// A place that differs from the cell that it shows.
typedef struct ash_changed_place {
    ash_shown place;
    ash_grid_cell was;
} ash_changed_place;

// Queues a body for ash_bodies_redraw; with `if_moved`, only if its picture would change.
void ash_body_plan_redraw(ash_bodies *bodies, ash_rigid *body, bool if_moved);
void ash_bodies_redraw(ash_bodies *bodies);

// Draws a body that is new, or has been teleported.
void ash_body_draw(ash_bodies *bodies, ash_rigid *body);
void ash_body_erase(ash_bodies *bodies, ash_rigid *body);

// Takes the cells that it no longer has out of the grid. True if that exposes a skipped cell, which
// only a redraw shows.
bool ash_body_erase_lost(ash_bodies *bodies, ash_rigid *body);

// The cell of a turned body that has its middle in this place and no place's middle in it, or -1.
int ash_body_skipped_cell(const ash_rigid *body, int x, int y);

// Lists, row by row, the places within an area that show one of its cells. It allocates nothing,
// and is false if the list has too little room.
bool ash_body_rasterize(const ash_rigid *body, ash_bounds within, ash_shown_list *places);

// Whether a row of its `shown` has this column. body_shows is quicker.
bool ash_body_lists(const ash_rigid *body, ash_shown_row row, int x);

// Computes a body's `extent`, `runs`, `rows` and `bottom_rows`, and updates the broadphase.
void ash_body_outline(ash_bodies *bodies, ash_rigid *body);

// Lists the indices of the places that differ from the cells that they show, and returns how many.
// It writes only the body's own cells. With `takes_heat`, those take their places' heat on the way,
// and that is no difference.
size_t ash_body_find_changes(const ash_grid *grid, ash_rigid *body, bool takes_heat,
                             uint32_t *indices);

// Brings a body's cells up to date with those places, and fills in its `pending`.
void ash_body_read_back(ash_bodies *bodies, ash_rigid *body, const uint32_t *indices, size_t count,
                        ash_cause cause, bool heated);

// Each of a small body's arrays ends before the processor has learned to fetch it ahead. So a stage
// that goes through many bodies asks for the next one's.
static inline void prefetch_start(const void *array, size_t size) {
    enum { MOST = 2048 };
    for (size_t at = 0; array && at < size && at < MOST; at += ASH_CACHE_LINE)
        __builtin_prefetch((const char *)array + at);
}

static inline void prefetch_places(const ash_shown_list *places) {
    prefetch_start(places->items, places->count * sizeof *places->items);
}

static inline void prefetch_cells(const ash_rigid *body) {
    prefetch_start(body->cells, body_area(body) * sizeof *body->cells);
}

static inline void prefetch_runs(const ash_run_list *runs) {
    prefetch_start(runs->items, runs->count * sizeof *runs->items);
}

static inline bool body_is_turned(const ash_rigid *body) {
    return body->state.drawn.turn.x != 0 && body->state.drawn.turn.y != 0;
}

// Whether other solids hide most of it.
static inline bool body_is_buried(const ash_rigid *body) {
    return body->hidden.count > body->shown.count;
}

// A picture is rounded to cells and may lag. This maps a point in it to where that part of the body
// really is.
static inline ash_point body_true_place(const ash_rigid *body, ash_transform frame,
                                        ash_point shown) {
    return frame_apply(frame, frame_undo(body->state.drawn, shown));
}

static inline bool row_has_gaps(ash_shown_row row) {
    return row.cells <= row.last - row.first;
}

static inline bool body_shows(const ash_rigid *body, int x, int y) {
    const size_t index = (size_t)(y - body->extent.top);
    if (index >= body->rows.count) return false;
    const ash_shown_row row = body->rows.items[index];
    return x >= row.first && x <= row.last && (!row_has_gaps(row) || ash_body_lists(body, row, x));
}

static inline int body_width(const ash_rigid *body) {
    return max_int(body->extent.right - body->extent.left + 1, 1);
}
