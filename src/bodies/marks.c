// Marks are made in the grid, and a body's cells take them from the places that show them. They are
// not written back, so a cell that is shown twice cannot keep its two places changing each other.
#include "bodies/marks.h"

#include "bodies/picture.h"
#include "bodies/runs.h"
#include "bodies/scratch.h"
#include "grid/marks.h"

static bool is_remarked(const ash_chunks *chunks, ash_bounds box) {
    if (bounds_are_empty(box)) return false;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            if (columns_has(&chunks->bands[band].remarked, column)) return true;
    return false;
}

// Gives a cell the kinds of mark in which `now` differs from `was`.
static void copy_changes(ash_grid_cell *cell, ash_grid_cell was, ash_grid_cell now) {
    const int scorch = was.plane[PLANE_SCORCH] ^ now.plane[PLANE_SCORCH];
    int bits = scorch & MARK_LEVEL_BITS ? MARK_LEVEL_BITS : 0;
    if (scorch & ~MARK_LEVEL_BITS || was.plane[PLANE_TINT_LOW] != now.plane[PLANE_TINT_LOW] ||
        was.plane[PLANE_TINT_HIGH] != now.plane[PLANE_TINT_HIGH]) {
        cell->plane[PLANE_TINT_LOW] = now.plane[PLANE_TINT_LOW];
        cell->plane[PLANE_TINT_HIGH] = now.plane[PLANE_TINT_HIGH];
        bits |= ~MARK_LEVEL_BITS;
    }
    cell->plane[PLANE_SCORCH] =
        (uint8_t)((cell->plane[PLANE_SCORCH] & ~bits) | (now.plane[PLANE_SCORCH] & bits));
    if (was.plane[PLANE_STAIN] != now.plane[PLANE_STAIN])
        cell->plane[PLANE_STAIN] = now.plane[PLANE_STAIN];
}

// A turned body does not show all its cells. Left unmarked, those would be specks once it turns on.
static void mark_skipped_cell(const ash_grid *grid, const ash_rigid *body, ash_shown place) {
    const int skipped = ash_body_skipped_cell(body, place.x, place.y);
    const ptrdiff_t at = grid_index(grid, place.x, place.y);
    if (skipped >= 0 && grid_rank(grid, at) == RANK_BODY)
        copy_changes(&body->cells[skipped], body->cells[place.cell], grid_get(grid, at));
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

static void take_marks(const ash_grid *grid, const ash_rigid *body, uint32_t *indices) {
    const ash_plane_set planes = grid->planes & PLANES_MARKS;
    const size_t count = ash_body_list_differences(grid, body, planes, indices);
    ash_plane_set changed = 0;
    for (size_t i = 0; i < count; i++) {
        const ash_shown place = body->shown.items[indices[i]];
        const ptrdiff_t at = grid_index(grid, place.x, place.y);
        if (body_is_turned(body)) mark_skipped_cell(grid, body, place);
        EACH_PLANE(p, planes)
            changed |= (ash_plane_set)(grid->plane[p][at] != body->cells[place.cell].plane[p]) << p;
    }
    EACH_PLANE(p, changed) take_plane(grid, body, p);
}

void ash_bodies_take_marks(ash_bodies *bodies) {
    ash_grid *const grid = bodies->env->grid;
    ash_chunks *const chunks = &grid->chunks;
    if (!chunks->any_remarked) return;
    EACH_NEAR_BODY(body, bodies) {
        if (is_remarked(chunks, body->extent) &&
            RENEW(bodies, &bodies->scratch->changed_indices, body->shown.count + 1))
            take_marks(grid, body, bodies->scratch->changed_indices.items);
    }
    for (int band = 0; band < chunks->band_count; band++)
        chunks->bands[band].remarked = (ash_columns){{0}};
    chunks->any_remarked = false;
}
