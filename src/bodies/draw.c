// Putting a body's cells in the grid, at the places that raster.c finds for them.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/displace.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"
#include "bodies/share.h"

// A picture stays as it is until some cell has drifted this far. So a body that only trembles costs
// nothing, does not shimmer, and lets the chunks around it sleep.
static const double REDRAW_DISTANCE = 0.25;

// A body is shown square while no cell is further than this from being so.
static const double NEARLY_SQUARE = 0.4;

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

// Clears only the ranks. Most of these places are drawn again at once; displace.c sees to the rest.
static void lift(const ash_bodies *bodies, size_t item) {
    const ash_grid *grid = bodies->env->grid;
    ash_rigid *const body = redrawn(bodies, item);
    uint8_t *const ranks = grid->plane[PLANE_RANK];
    const ptrdiff_t stride = grid->stride;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++)
        ranks[shown.items[i].y * stride + shown.items[i].x] = RANK_AIR;
    body->shown = body->previous_shown;
    body->previous_shown = shown;
    body->shown.count = body->hidden.count = 0;
}

static ash_bounds bounds_to_draw(const ash_bodies *bodies, const ash_rigid *body) {
    return bounds_shared(frame_bounds(body->state.drawn, body->derived.box),
                         grid_bounds(bodies->env->grid));
}

// Lists the places for a body in its `shown`, if there is room.
static void rasterize(const ash_bodies *bodies, size_t item) {
    ash_rigid *const body = redrawn(bodies, item);
    const ash_bounds within = bounds_to_draw(bodies, body);
    bodies->scratch->redraws.items[item].rasterized =
        bounds_are_empty(within) || ash_body_rasterize(body, within, &body->shown);
}

static void lift_and_rasterize(const ash_bodies *bodies, size_t item) {
    lift(bodies, item);
    rasterize(bodies, item);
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
    uint8_t *const ranks = bodies->env->grid->plane[PLANE_RANK];
    const ptrdiff_t stride = bodies->env->grid->stride;
    ash_shown *const places = body->shown.items;
    size_t kept = 0;
    for (size_t i = 0, count = body->shown.count; i < count; i++) {
        const ash_shown place = places[i];
        uint8_t *const rank = &ranks[place.y * stride + place.x];
        if (__builtin_expect(*rank != RANK_AIR, 0) && !make_room(bodies, body, place)) continue;
        *rank = RANK_BODY;
        if (kept != i) places[kept] = place;
        kept++;
    }
    body->shown.count = kept;
}

// Writes some planes, other than the rank, of a body's cells to its places.
ASH_SPECIALIZED void put_planes(const ash_grid *grid, const ash_rigid *body, ash_plane_set planes) {
    // Copies, since a byte that is stored could be any of these as far as the compiler knows.
    uint8_t *to[PLANE_COUNT];
    memcpy(to, grid->plane, sizeof to);
    const ptrdiff_t stride = grid->stride;
    const ash_grid_cell *const cells = body->cells;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        EACH_PLANE_UNROLLED(p, planes & ~(1u << PLANE_RANK))
            to[p][place.y * stride + place.x] = cells[place.cell].plane[p];
    }
}

static void put_plane(const ash_grid *grid, const ash_rigid *body, int plane) {
    uint8_t *const to = grid->plane[plane];
    const ptrdiff_t stride = grid->stride;
    const ash_grid_cell *const cells = body->cells;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++)
        to[shown.items[i].y * stride + shown.items[i].x] = cells[shown.items[i].cell].plane[plane];
}

static void put_cells(const ash_grid *grid, const ash_rigid *body) {
    const ash_plane_set common = grid->planes & (PLANES_CORE | PLANES_HEAT);
    WITH_PLANES(common, put_planes, grid, body);
    EACH_PLANE(p, grid->planes & ~common) put_plane(grid, body, p);
}

// Moves the places that a body has left, and no other has taken, to the start of their list.
static void list_vacated(const ash_bodies *bodies, size_t item) {
    const ash_grid *grid = bodies->env->grid;
    ash_rigid *const body = redrawn(bodies, item);
    prefetch_places(&redrawn(bodies, item + 1)->previous_shown);
    const uint8_t *const ranks = grid->plane[PLANE_RANK];
    const ptrdiff_t stride = grid->stride;
    ash_shown *const left = body->previous_shown.items;
    size_t count = 0;
    for (size_t i = 0, all = body->previous_shown.count; i < all; i++) {
        const ash_shown place = left[count] = left[i];
        count += ranks[place.y * stride + place.x] == RANK_AIR;
    }
    bodies->scratch->redraws.items[item].vacated = count;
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
    const ash_shown *const places = body->shown.items;
    int start = 0, end = (int)body->shown.count;
    while (start < end && places[start].y < extent.top) start++;
    while (start < end && places[end - 1].y > extent.bottom) end--;
    for (int i = start; i < end; i++) {
        const ash_shown place = places[i];
        bottom_rows[clamp_int(place.x - extent.left, 0, width - 1)] = place.y;
        rows[place.y - extent.top].end = i + 1;
    }
    for (ash_shown_row *row = rows; row < rows + height; row++) {
        if (!row->end) continue;
        *row = (ash_shown_row){places[start].x, places[row->end - 1].x, row->end - start, row->end};
        start = row->end;
    }
}

void ash_body_outline(ash_bodies *bodies, ash_rigid *body) {
    set_extent(bodies, body);
    find_rows(body);
}

static void claim(ash_bodies *bodies, size_t item) {
    ash_redraw *const redraw = &bodies->scratch->redraws.items[item];
    ash_rigid *const body = redrawn(bodies, item);
    prefetch_places(&redrawn(bodies, item + 1)->shown);
    body->redraw = item + 1;
    redraw->first_displaced = bodies->scratch->displaced.count;
    size_t room =
        (size_t)body->derived.cells + 2 * (size_t)(body->state.width + body->state.height);
    for (; !redraw->rasterized && RENEW(bodies, &body->shown, room);
         room = body->shown.capacity + 1)
        rasterize(bodies, item);
    claim_places(bodies, body);
    ash_body_sweep_up(bodies, body, redraw->before);
    redraw->displaced_count = bodies->scratch->displaced.count - redraw->first_displaced;
    mark_extent_dirty(bodies->env->grid, body);
    set_extent(bodies, body);
    mark_extent_dirty(bodies->env->grid, body);
}

static void fill_in(const ash_bodies *bodies, size_t item) {
    prefetch_cells(redrawn(bodies, item + 1));
    put_cells(bodies->env->grid, redrawn(bodies, item));
    find_rows(redrawn(bodies, item));
}

static void fill_in_and_list_vacated(const ash_bodies *bodies, size_t item) {
    fill_in(bodies, item);
    list_vacated(bodies, item);
}

// Only the claims depend on the order of the bodies.
static void draw_on_threads(ash_bodies *bodies, int threads, size_t count) {
    ash_bodies_share(bodies, threads, lift_and_rasterize, count);
    for (size_t i = 0; i < count; i++) claim(bodies, i);
    ash_bodies_share(bodies, threads, fill_in_and_list_vacated, count);
}

// One thread does better to finish each body while its list of places is still in the cache. It
// can also look ahead at the next body's lists, which another thread would be changing.
static void draw_alone(ash_bodies *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        prefetch_places(&redrawn(bodies, i + 1)->shown);
        lift(bodies, i);
    }
    for (size_t i = 0; i < count; i++) {
        const ash_rigid *next = redrawn(bodies, i + 1);
        prefetch_start(next->shown.items, next->previous_shown.count * sizeof(ash_shown));
        prefetch_start(next->sides.items, sides_size(next));
        rasterize(bodies, i);
        claim(bodies, i);
        fill_in(bodies, i);
    }
    for (size_t i = 0; i < count; i++) list_vacated(bodies, i);
}

// All are lifted before any is drawn, or those that move together would be in each other's way.
void ash_bodies_redraw(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!scratch->redraws.count) return;
    size_t places = 0;
    for (size_t i = 0; i < scratch->redraws.count; i++) places += redrawn(bodies, i)->shown.count;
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

bool ash_body_lists(const ash_rigid *body, ash_shown_row row, int x) {
    const ash_shown *from = body->shown.items + row.end - row.cells;
    for (int left = row.cells; left > 1; left -= left / 2)
        from += from[left / 2].x <= x ? left / 2 : 0;
    return row.cells && from->x == x;
}
