// Marks are made in the grid, and a body's cells take them from the places that show them. They are
// not written back, so a cell that is shown twice cannot keep its two places changing each other.
#include "bodies/marks.h"

static bool is_remarked(const ash_chunks *chunks, ash_bounds box) {
    if (bounds_are_empty(box)) return false;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            if (columns_has(&chunks->bands[band].remarked, column)) return true;
    return false;
}

// A place may have lost its cell since the body last read the grid.
static void take_plane(const ash_grid *grid, const ash_rigid *body, int plane) {
    const uint8_t *const ranks = grid->plane[PLANE_RANK], *const marks = grid->plane[plane];
    const ptrdiff_t stride = grid->stride;
    const ash_shown_list shown = body->shown;
    ash_grid_cell *const cells = body->cells;
    for (size_t i = 0; i < shown.count; i++) {
        const ptrdiff_t at = shown.items[i].y * stride + shown.items[i].x;
        if (ranks[at] == RANK_BODY) cells[shown.items[i].cell].plane[plane] = marks[at];
    }
}

void ash_bodies_take_marks(ash_bodies *bodies) {
    ash_grid *const grid = bodies->env->grid;
    ash_chunks *const chunks = &grid->chunks;
    if (!chunks->any_remarked) return;
    EACH_BODY(body, bodies) {
        if (!is_remarked(chunks, body->extent)) continue;
        EACH_PLANE(p, grid->planes & PLANES_MARKS) take_plane(grid, body, p);
    }
    for (int band = 0; band < chunks->band_count; band++)
        chunks->bands[band].remarked = (ash_columns){{0}};
    chunks->any_remarked = false;
}
