// Putting a body's cells in the grid. Each place in the world takes the cell that its middle falls
// in, so a turned wall is as tight as a straight one. That skips some cells of a turned body. A
// skipped cell is shown in the place that its own middle falls in, if that would be empty.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/displace.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

#include <stdlib.h>

// A picture stays as it is until some cell has drifted this far. So a body that only trembles costs
// nothing, does not shimmer, and lets the chunks around it sleep.
static const double REDRAW_DISTANCE = 0.25;

// A body is shown square while no cell is further than this from being so.
static const double NEARLY_SQUARE = 0.4;

// A place's middle is no further than this outside a cell whose own middle is in that place.
static const double SKIPPED_REACH = 0.21;

// Fine enough that stepping along a row finds the same cells as frame_undo does.
enum { FIXED_SHIFT = 40 };
#define FIXED_ONE ((int64_t)1 << FIXED_SHIFT)

static int64_t fixed(double value) {
    return (int64_t)(value * (double)FIXED_ONE);
}

static ash_transform frame_to_show(const ash_rigid *body, ash_transform frame) {
    const int quarters = floor_int(body->state.pose.angle * (2 / PI) + 0.5);
    const double tilt = fabs(body->state.pose.angle - quarters * (PI / 2));
    // One that is turned could fall between the middles of the world's cells, and vanish.
    const bool tiny = body->derived.radius < 1.6;
    if (!tiny && tilt * body->derived.radius > NEARLY_SQUARE) return frame;
    const ash_point turn = quarter_turn(quarters);
    const ash_point shift = minus(body->state.pose.at, turned(body->derived.center, turn));
    return (ash_transform){turn, {floor(shift.x + 0.5), floor(shift.y + 0.5)}};
}

void ash_body_plan_redraw(ash_bodies *bodies, ash_rigid *body, bool if_moved) {
    const ash_transform frame = body_frame(body);
    if (if_moved && !body->state.asleep &&
        body_shift(body, frame, body->state.drawn_for) < REDRAW_DISTANCE)
        return;
    const ash_transform shown = frame_to_show(body, frame);
    if (!if_moved || !frames_are_equal(shown, body->state.drawn)) {
        if (!RESERVE(bodies, &bodies->scratch->redraws, 1)) return;
        bodies->scratch->redraws.items[bodies->scratch->redraws.count++] =
            (ash_redraw){.slot = body_slot(bodies, body), .before = body->state.drawn};
    }
    body->state.drawn = shown;
    body->state.drawn_for = frame;
}

static void mark_extent_dirty(ash_grid *grid, const ash_rigid *body) {
    const ash_bounds box = body->extent;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            chunks_mark_dirty(&grid->chunks, column * CHUNK_WIDTH, band * CHUNK_HEIGHT);
}

// Clears only the ranks. Most of these places are drawn again at once; displace.c sees to the rest.
static void lift(ash_grid *grid, ash_rigid *body) {
    uint8_t *const ranks = grid->plane[PLANE_RANK];
    const ptrdiff_t stride = grid->stride;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++)
        ranks[shown.items[i].y * stride + shown.items[i].x] = RANK_AIR;
    mark_extent_dirty(grid, body);
    body->shown = body->previous_shown;
    body->previous_shown = shown;
    body->shown.count = body->hidden.count = 0;
}

// For a place that falls in no cell: one of two that touch at the corner beside it, or -1. That
// keeps a diagonal line tight when it is turned.
static int cell_at_diagonal(const ash_rigid *body, int64_t u, int64_t v) {
    const ash_field field = body_field(body);
    const int x = (int)(u >> FIXED_SHIFT), y = (int)(v >> FIXED_SHIFT);
    if (!field_has(&field, x - 1, y) && !field_has(&field, x + 1, y)) return -1;
    const int64_t across = (u & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    const int64_t down = (v & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    for (int corner = 1; corner < 8; corner += 2) {
        const int dx = AROUND[corner][0], dy = AROUND[corner][1];
        if (across * dx + down * dy < FIXED_ONE / 5 || !field_has(&field, x + dx, y) ||
            !field_has(&field, x, y + dy) || field_has(&field, x + dx, y + dy))
            continue;
        return across * dx > down * dy ? y * field.width + x + dx : (y + dy) * field.width + x;
    }
    return -1;
}

static bool is_within_a_cell(ash_point offset) {
    return fabs(offset.x) < 0.5 && fabs(offset.y) < 0.5;
}

// `at` is the middle of a place, in the body's own coordinates.
static int skipped_cell_at(const ash_rigid *body, ash_point at) {
    const ash_field field = body_field(body);
    const ash_point turn = body->state.drawn.turn;
    int x = floor_int(at.x), y = floor_int(at.y);
    // Only the neighbor across the nearest side can have its middle in the place.
    const ash_point off = minus(at, middle_of(x, y));
    if (fabs(off.x) > fabs(off.y)) {
        x += off.x > 0 ? 1 : -1;
    } else {
        y += off.y > 0 ? 1 : -1;
    }
    if (!field_has(&field, x, y)) return -1;
    const ash_point way = turned(minus(middle_of(x, y), at), turn);
    const ash_point across = {way.x > 0 ? 1 : -1, 0}, down = {0, way.y > 0 ? 1 : -1};
    const bool skipped = is_within_a_cell(way) &&
                         !is_within_a_cell(turned_back(minus(way, across), turn)) &&
                         !is_within_a_cell(turned_back(minus(way, down), turn));
    return skipped ? y * field.width + x : -1;
}

int ash_body_skipped_cell(const ash_rigid *body, int x, int y) {
    return skipped_cell_at(body, frame_undo(body->state.drawn, middle_of(x, y)));
}

static __attribute__((noinline)) int cell_beside_gap(const ash_rigid *body, int64_t u, int64_t v) {
    const double unit = 1 / (double)FIXED_ONE;
    const int skipped = skipped_cell_at(body, (ash_point){(double)u * unit, (double)v * unit});
    return skipped < 0 && body->derived.has_diagonals ? cell_at_diagonal(body, u, v) : skipped;
}

// What a place shows if its middle falls in no cell, or -1. Most gaps are ruled out at once: the
// middle is within `least` of its cell's own, or no cell is across the nearer ones.
ASH_SPECIALIZED int cell_for_gap(const ash_rigid *body, const ash_field *field, int64_t least,
                                 int64_t u, int64_t v) {
    const int x = (int)(u >> FIXED_SHIFT), y = (int)(v >> FIXED_SHIFT);
    const int64_t across = (u & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    const int64_t down = (v & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    const bool near = (llabs(across) > least && field_has(field, across > 0 ? x + 1 : x - 1, y)) ||
                      (llabs(down) > least && field_has(field, x, down > 0 ? y + 1 : y - 1));
    return near ? cell_beside_gap(body, u, v) : -1;
}

// False if a solid is there.
static bool make_room(ash_bodies *bodies, ash_rigid *body, ash_shown place) {
    const ash_grid_cell there =
        grid_get(bodies->env->grid, grid_index(bodies->env->grid, place.x, place.y));
    if (cell_rank(there) < RANK_BODY && ash_bodies_reserve_displaced(bodies)) {
        bodies->scratch->displaced.items[bodies->scratch->displaced.count++] =
            (ash_displaced){.cell = there, .x = place.x, .y = place.y};
        return true;
    }
    PUSH(bodies, &body->hidden, place);
    return false;
}

ASH_SPECIALIZED void draw_row(ash_bodies *bodies, ash_rigid *body, ash_bounds within, int y,
                              ash_plane_set planes) {
    const ash_transform frame = body->state.drawn;
    const ash_run run = frame_row(frame, body->derived.box, SKIPPED_REACH, within, y);
    if (run.last < run.first || !RESERVE(bodies, &body->shown, run.last - run.first + 1)) return;

    const int64_t du = fixed(frame.turn.x), dv = fixed(-frame.turn.y);
    const ash_point start = frame_undo(frame, middle_of(run.first, y));
    int64_t u = fixed(start.x), v = fixed(start.y);
    // Copies, since a byte that is stored could be any of these as far as the compiler knows.
    uint8_t *rows[PLANE_COUNT];
    for (int p = 0; p < PLANE_COUNT; p++)
        rows[p] = bodies->env->grid->plane[p] + grid_index(bodies->env->grid, 0, y);
    const ash_grid_cell *const cells = body->cells;
    const int width = body->state.width, height = body->state.height;
    const ash_field field = body_field(body);
    const int64_t least = body->derived.has_diagonals ? -1 : fixed(0.5 - SKIPPED_REACH);
    const bool square = !body_is_turned(body);
    ash_shown *next = body->shown.items + body->shown.count;
    for (int x = run.first; x <= run.last; x++, u += du, v += dv) {
        const int column = (int)(u >> FIXED_SHIFT), line = (int)(v >> FIXED_SHIFT);
        const bool inside = (unsigned)column < (unsigned)width && (unsigned)line < (unsigned)height;
        int cell = line * width + column;
        if (!(inside && cell_has_matter(cells[cell])) &&
            (square || (cell = cell_for_gap(body, &field, least, u, v)) < 0))
            continue;
        const ash_shown place = {(uint16_t)x, (uint16_t)y, (uint32_t)cell};
        if (rows[PLANE_RANK][x] != RANK_AIR && !make_room(bodies, body, place)) continue;
        const ash_grid_cell shown = cells[cell];
        EACH_PLANE_UNROLLED(p, planes) rows[p][x] = shown.plane[p];
        *next++ = place;
    }
    body->shown.count = (size_t)(next - body->shown.items);
}

void ash_body_outline(ash_bodies *bodies, ash_rigid *body) {
    const ash_bounds extent = bounds_shared(frame_bounds(body->state.drawn, body->derived.box),
                                            grid_bounds(bodies->env->grid));
    const int width = extent.right - extent.left + 1, height = extent.bottom - extent.top + 1;
    body->extent = width > 0 && height > 0 ? extent : NO_BOUNDS;
    ash_broadphase_update(bodies, body);
    body->rows.count = body->bottom_rows.count = 0;
    if (width <= 0 || height <= 0 || !RESERVE(bodies, &body->rows, height) ||
        !RESERVE(bodies, &body->bottom_rows, width))
        return;
    body->rows.count = (size_t)height;
    body->bottom_rows.count = (size_t)width;
    int *const bottom_rows = body->bottom_rows.items;
    for (int x = 0; x < width; x++) bottom_rows[x] = -1;
    const ash_shown *next = body->shown.items, *const end = next ? next + body->shown.count : NULL;
    for (int y = extent.top; y <= extent.bottom; y++) {
        while (next != end && next->y < y) next++;
        const ash_shown *const first = next;
        for (; next != end && next->y == y; next++)
            bottom_rows[clamp_int(next->x - extent.left, 0, width - 1)] = y;
        body->rows.items[y - extent.top] =
            next == first ? (ash_shown_row){0}
                          : (ash_shown_row){first->x, next[-1].x, (int)(next - first)};
    }
}

static void draw(ash_bodies *bodies, ash_rigid *body, ash_redraw *redraw) {
    const ash_bounds within = bounds_shared(frame_bounds(body->state.drawn, body->derived.box),
                                            grid_bounds(bodies->env->grid));
    body->redraw = (size_t)(redraw - bodies->scratch->redraws.items) + 1;
    redraw->first_displaced = bodies->scratch->displaced.count;
    for (int y = within.top; y <= within.bottom; y++)
        WITH_PLANES(bodies->env->grid->planes, draw_row, bodies, body, within, y);
    ash_body_sweep_up(bodies, body, redraw->before);
    redraw->displaced_count = bodies->scratch->displaced.count - redraw->first_displaced;
    ash_body_outline(bodies, body);
    mark_extent_dirty(bodies->env->grid, body);
}

// All are lifted before any is drawn, or those that move together would be in each other's way.
void ash_bodies_redraw(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!scratch->redraws.count) return;
    ash_redraw *const redraws = scratch->redraws.items;
    for (size_t i = 0; i < scratch->redraws.count; i++)
        lift(bodies->env->grid, &bodies->slots.items[redraws[i].slot]);
    for (size_t i = 0; i < scratch->redraws.count; i++)
        draw(bodies, &bodies->slots.items[redraws[i].slot], &redraws[i]);
    ash_bodies_displace(bodies);
    for (size_t i = 0; i < scratch->redraws.count; i++)
        bodies->slots.items[redraws[i].slot].redraw = 0;
    scratch->redraws.count = scratch->displaced.count = 0;
}

void ash_body_draw(ash_bodies *bodies, ash_rigid *body) {
    body->state.rest = body_frame(body);
    body->state.drawn = frame_to_show(body, body->state.rest);
    ash_body_plan_redraw(bodies, body, false);
    ash_bodies_redraw(bodies);
}

void ash_body_erase(ash_bodies *bodies, ash_rigid *body) {
    for (size_t i = 0; i < body->shown.count; i++)
        grid_set(bodies->env->grid, body->shown.items[i].x, body->shown.items[i].y,
                 (ash_grid_cell){{0}});
    body->shown.count = body->hidden.count = 0;
}

bool ash_body_erase_lost(ash_bodies *bodies, ash_rigid *body) {
    bool exposed = false;
    size_t kept = 0;
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown place = body->shown.items[i];
        if (cell_has_matter(body->cells[place.cell])) {
            body->shown.items[kept++] = place;
            continue;
        }
        if (grid_rank_or_edge(bodies->env->grid, place.x, place.y) == RANK_BODY) {
            grid_set(bodies->env->grid, place.x, place.y, (ash_grid_cell){{0}});
        }
        exposed =
            exposed || (body_is_turned(body) && ash_body_skipped_cell(body, place.x, place.y) >= 0);
    }
    body->shown.count = kept;
    ash_body_outline(bodies, body);
    return exposed;
}

bool ash_body_lists(const ash_rigid *body, int x, int y) {
    const ash_shown *shown = body->shown.items;
    size_t low = 0, high = body->shown.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (shown[middle].y < y || (shown[middle].y == y && shown[middle].x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < body->shown.count && shown[low].x == x && shown[low].y == y;
}
