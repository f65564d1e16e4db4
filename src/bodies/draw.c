// Putting a body's cells in the grid, at the places that raster.c finds for them.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/displace.h"
#include "bodies/picture.h"
#include "bodies/runs.h"
#include "bodies/scratch.h"
#include "bodies/share.h"

// A picture stays as it is until some cell has drifted this far. So a body that only trembles costs
// nothing, does not shimmer, and lets the chunks around it sleep.
static const double REDRAW_DISTANCE = 0.25;

// A body is shown square while no cell is further than this from being so.
static const double NEARLY_SQUARE = 0.4;

enum { BAND_ROWS = 64 };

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

// The last stands in for those past the end of the list.
static ash_rigid *redrawn(const ash_bodies *bodies, size_t item) {
    const size_t last = bodies->scratch->redraws.count - 1;
    return &bodies->slots.items[bodies->scratch->redraws.items[item < last ? item : last].slot];
}

// Clears only the ranks. Most of these places are drawn again at once; ash_body_put_cells sees to
// the rest.
static void lift(const ash_grid *grid, ash_rigid *body) {
    uint8_t *const ranks = grid->plane[PLANE_RANK];
    const ash_run_list runs = body->runs;
    EACH_SEGMENT(segment, runs) {
        uint8_t *const at = ranks + grid_index(grid, segment.x, segment.y);
        vec_store(at, vec_load(at) & ~segment_lanes(segment));
    }
    body->runs = body->previous_runs;
    body->previous_runs = runs;
    body->shown.count = body->hidden.count = body->runs.count = 0;
}

static ash_bounds bounds_to_draw(const ash_bodies *bodies, const ash_rigid *body) {
    return bounds_shared(frame_bounds(body->state.drawn, body->derived.box),
                         grid_bounds(bodies->env->grid));
}

// Lists the places for a body in its `shown`, if there is room.
static void rasterize(const ash_bodies *bodies, size_t item) {
    ash_rigid *const body = redrawn(bodies, item);
    const ash_bounds within = bounds_to_draw(bodies, body);
    const bool done = bounds_are_empty(within) || (body->runs.capacity > body->shown.capacity &&
                                                   ash_body_rasterize(body, within, &body->shown));
    bodies->scratch->redraws.items[item].rasterized = done;
    if (!done) body->shown.count = 0;
    ash_body_find_runs(body);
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

// Gives a body's places its rank, and drops those that a solid has taken.
static void claim_places(ash_bodies *bodies, ash_rigid *body) {
    const ash_grid *grid = bodies->env->grid;
    ash_shown *const places = body->shown.items;
    size_t dropped = 0, unmoved = 0;
    EACH_SEGMENT(segment, body->runs) {
        uint8_t *const at = grid->plane[PLANE_RANK] + grid_index(grid, segment.x, segment.y);
        const vec ranks = vec_load(at);
        vec lanes = segment_lanes(segment);
        for (uint64_t taken = mask_bits((ranks != RANK_AIR) & lanes); taken;) {
            const int lane = take_lowest_bit(&taken);
            const size_t index = segment.first + (size_t)lane;
            if (make_room(bodies, body, places[index])) continue;
            lanes &= ~mask_from_bits((uint64_t)1 << lane);
            if (dropped)
                memmove(places + unmoved - dropped, places + unmoved,
                        (index - unmoved) * sizeof *places);
            unmoved = index + 1;
            dropped++;
        }
        vec_store(at, vec_select(lanes, vec_splat(RANK_BODY), ranks));
    }
    if (!dropped) return;
    memmove(places + unmoved - dropped, places + unmoved,
            (body->shown.count - unmoved) * sizeof *places);
    body->shown.count -= dropped;
    ash_body_find_runs(body);
}

// Sets `extent`, and makes room for `rows` and `bottom_rows`.
static void set_extent(ash_bodies *bodies, ash_rigid *body) {
    const ash_bounds extent = bounds_to_draw(bodies, body);
    const int width = extent.right - extent.left + 1, height = extent.bottom - extent.top + 1;
    body->extent = width > 0 && height > 0 ? extent : NO_BOUNDS;
    // A tick must first act on what has happened to a body, as when it has lost all of its live
    // part.
    const bool parked = bodies->env->endless && bounds_are_empty(extent) && !body->pending.lost &&
                        body->pending.damage == 0 && body->pending.impact == 0;
    slot_set_parked(bodies, (size_t)body_slot(bodies, body), parked);
    if (bodies->env->endless && bounds_are_empty(extent)) {
        ash_broadphase_remove(bodies, body);
    } else {
        ash_broadphase_update(bodies, body);
    }
    body->rows.count = body->bottom_rows.count = 0;
    if (width <= 0 || height <= 0 || !RESERVE(bodies, &body->rows, height) ||
        !RESERVE(bodies, &body->bottom_rows, width))
        return;
    body->rows.count = (size_t)height;
    body->bottom_rows.count = (size_t)width;
}

static void find_rows(ash_rigid *body) {
    const ash_bounds extent = body->extent;
    const int width = (int)body->bottom_rows.count, height = (int)body->rows.count;
    if (!height) return;
    int *const bottom_rows = body->bottom_rows.items;
    ash_shown_row *const rows = body->rows.items;
    for (int x = 0; x < width; x++) bottom_rows[x] = -1;
    memset(rows, 0, (size_t)height * sizeof *rows);
    // Only a body that is yet to be drawn again has places outside its extent.
    for (size_t i = 0; i < body->runs.count; i++) {
        const ash_shown_run *run = &body->runs.items[i];
        if (run->y < extent.top || run->y > extent.bottom) continue;
        const int cells = (int)(run[1].first - run->first);
        ash_shown_row *const row = &rows[run->y - extent.top];
        *row = (ash_shown_row){row->cells ? row->first : run->x, run->x + cells - 1,
                               row->cells + cells, (int)run[1].first};
    }
    const ash_shown_list shown = body->shown;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < shown.count; i++) {
        const unsigned column = (unsigned)(shown.items[i].x - extent.left);
        if (column < (unsigned)width) bottom_rows[column] = shown.items[i].y;
    }
}

void ash_body_outline(ash_bodies *bodies, ash_rigid *body) {
    set_extent(bodies, body);
    ash_body_find_runs(body);
    find_rows(body);
}

static void claim(ash_bodies *bodies, size_t item) {
    ash_redraw *const redraw = &bodies->scratch->redraws.items[item];
    ash_rigid *const body = redrawn(bodies, item);
    body->redraw = item + 1;
    redraw->first_displaced = bodies->scratch->displaced.count;
    size_t room =
        (size_t)body->derived.cells + 2 * (size_t)(body->state.width + body->state.height);
    for (; !redraw->rasterized && RENEW(bodies, &body->shown, room) &&
           RENEW(bodies, &body->runs, body->shown.capacity + 1);
         room = body->shown.capacity + 1)
        rasterize(bodies, item);
    claim_places(bodies, body);
    ash_body_sweep_up(bodies, body, redraw->before);
    redraw->displaced_count = bodies->scratch->displaced.count - redraw->first_displaced;
    mark_extent_dirty(bodies->env->grid, body);
    set_extent(bodies, body);
    mark_extent_dirty(bodies->env->grid, body);
    redraw->rows = (ash_run){body->extent.top, body->extent.bottom};
    const ash_run_list left = body->previous_runs;
    if (!left.count) return;
    redraw->rows.first = min_int(redraw->rows.first, left.items[0].y);
    redraw->rows.last = max_int(redraw->rows.last, left.items[left.count - 1].y);
}

// Draws all that is in one band of rows. Threads cannot take a body each, since a body writes back
// the cells beside it.
static void fill_in_band(const ash_bodies *bodies, size_t band) {
    const int top = (int)band * BAND_ROWS, bottom = top + BAND_ROWS - 1;
    for (size_t i = 0; i < bodies->scratch->redraws.count; i++) {
        const ash_run rows = bodies->scratch->redraws.items[i].rows;
        if (rows.last < top || rows.first > bottom) continue;
        ash_body_put_cells(bodies->env->grid, redrawn(bodies, i), top, bottom);
        if (rows.first >= top) find_rows(redrawn(bodies, i));
    }
}

// Only the claims depend on the order of the bodies.
static void draw_on_threads(ash_bodies *bodies, int threads, size_t count) {
    const ash_grid *grid = bodies->env->grid;
    ash_bodies_share(bodies, threads, rasterize, count);
    for (size_t i = 0; i < count; i++) claim(bodies, i);
    // With less padding, a vector at the end of a row would reach the next.
    const bool rows_are_apart = grid->stride - grid->width >= VEC_LANES;
    ash_bodies_share(bodies, rows_are_apart ? threads : 1, fill_in_band,
                     (size_t)divide_up(grid->height, BAND_ROWS));
}

// One thread does better to finish each body while its list of places is still in the cache.
static void draw_alone(ash_bodies *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ash_rigid *const body = redrawn(bodies, i);
        const ash_rigid *next = redrawn(bodies, i + 1);
        prefetch_start(next->shown.items, (size_t)next->derived.cells * sizeof(ash_shown));
        prefetch_start(next->sides.items, sides_size(next));
        prefetch_runs(&next->previous_runs);
        rasterize(bodies, i);
        prefetch_cells(body);
        claim(bodies, i);
        ash_body_put_cells(bodies->env->grid, body, 0, INT32_MAX);
        find_rows(body);
    }
}

// All are lifted before any is drawn, or those that move together would be in each other's way.
void ash_bodies_redraw(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!scratch->redraws.count) return;
    size_t places = 0;
    for (size_t i = 0; i < scratch->redraws.count; i++) {
        prefetch_runs(&redrawn(bodies, i + 2)->runs);
        places += redrawn(bodies, i)->shown.count;
        lift(bodies->env->grid, redrawn(bodies, i));
    }
    const int threads = threads_for(bodies, 3 * places);
    if (threads > 1) {
        draw_on_threads(bodies, threads, scratch->redraws.count);
    } else {
        draw_alone(bodies, scratch->redraws.count);
    }
    ash_bodies_displace(bodies);
    for (size_t i = 0; i < scratch->redraws.count; i++) redrawn(bodies, i)->redraw = 0;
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
    body->shown.count = body->hidden.count = body->runs.count = 0;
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

bool ash_body_lists(const ash_rigid *body, ash_shown_row row, int x) {
    const ash_shown *from = body->shown.items + row.end - row.cells;
    for (int left = row.cells; left > 1; left -= left / 2)
        from += from[left / 2].x <= x ? left / 2 : 0;
    return row.cells && from->x == x;
}
