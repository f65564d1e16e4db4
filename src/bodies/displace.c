// Finding places for the loose matter that bodies move onto, so that none is lost and none leaks.
//
// What is in a hollow of a body rides along with it. What else it can, a body lets flow around it:
// a cell goes to a place that the body has left, if that is next to more of its kind, and in a
// hollow of the body just if the cell was. Deep in a liquid, any place that it has left will do for
// that liquid, or each sinking body would pump some to the surface. The rest is carried along with
// the body, which keeps it on its own side of every wall, and sent flying from there.
#include "bodies/displace.h"
#include "bodies/body.h"
#include "bodies/flow.h"
#include "bodies/picture.h"
#include "bodies/runs.h"
#include "bodies/scratch.h"

enum {
    FILL_PASSES = 4,
    SPLASH_WIDTH = 3,
    GAS_REACH = 64,
    SPLASH_DEPTH = 4,
    HEAP_WIDTH = 16,
    LEAST_SWEEPING_RADIUS = 4,
    FLYER_COLUMNS = 16,
};

// A body that is slower than this, in cells a tick, heaps matter up and does not throw it.
static const double GENTLE_SPEED = 1.2;

// A hollow body that displaces more than this many times its own cells has air in it.
static const double FLOODED_BULK = 1.25;

static bool body_is_small(const ash_rigid *body) {
    return body->derived.radius < LEAST_SWEEPING_RADIUS;
}

// Over this speed through the liquid, a body at the surface raises a bow wave. Each cell a tick
// more puts a share of what it displaces into that wave.
static const double BOW_WAVE_SPEED = 0.25, BOW_WAVE_SHARE = 1, MOST_BOW_WAVE = 0.9;

bool ash_bodies_reserve_displaced(ash_bodies *bodies) {
    return RESERVE(bodies, &bodies->scratch->displaced, 1) &&
           RESERVE(bodies, bodies->env->flight, bodies->scratch->displaced.count + 1);
}

// How far, in whole cells, what is in a body's hollows rides along with it.
static ash_point ride_of(const ash_rigid *body, ash_transform before) {
    // The fraction keeps a center that lies on the side of a cell from wavering.
    const ash_point center = plus(body->derived.center, (ash_point){1e-3, 1e-3});
    const ash_point from = frame_apply(before, center), to = frame_apply(body->state.drawn, center);
    return (ash_point){floor_int(to.x) - floor_int(from.x), floor_int(to.y) - floor_int(from.y)};
}

// Lists the places that the body has left and no other has taken, the lowest first.
static void list_vacancies(ash_bodies *bodies, const ash_rigid *body) {
    const ash_run_list runs = body->previous_runs;
    if (!runs.count || !RESERVE(bodies, &bodies->scratch->vacancies, runs.items[runs.count].first))
        return;
    ash_displaced *const vacancies = bodies->scratch->vacancies.items;
    size_t count = 0;
    EACH_SEGMENT(segment, runs) {
        for (uint64_t bits = mask_bits(segment_vacant(bodies->env->grid, segment)); bits;) {
            const int x = segment.x + take_lowest_bit(&bits);
            vacancies[count++] =
                (ash_displaced){.inside = body_hollow_holds(body, body->state.drawn, x, segment.y),
                                .x = (uint16_t)x,
                                .y = (uint16_t)segment.y};
        }
    }
    for (size_t i = 0; i < count / 2; i++) {
        const ash_displaced upper = vacancies[i];
        vacancies[i] = vacancies[count - 1 - i];
        vacancies[count - 1 - i] = upper;
    }
    bodies->scratch->vacancies.count = count;
}

// One drop on a raft must not draw a flood after it, so a row fills only if it is wet further out.
static bool would_flow_in(const ash_grid *grid, const ash_rigid *body, const ash_displaced *place,
                          int rank) {
    const ptrdiff_t at = grid_index(grid, place->x, place->y);
    if (rank < RANK_AIR || grid_rank(grid, at - grid->stride) == rank) return true;
    if (grid_rank(grid, at - 1) != rank && grid_rank(grid, at + 1) != rank) return false;
    return place->inside || grid_rank_or_edge(grid, body->extent.left - 3, place->y) > RANK_AIR ||
           grid_rank_or_edge(grid, body->extent.right + 3, place->y) > RANK_AIR;
}

// Fills places that the body has left with cells of one rank. Returns how many, at their start, are
// left over.
static size_t flow_around(ash_bodies *bodies, const ash_rigid *body, const ash_displaced *cells,
                          size_t count) {
    const ash_grid *grid = bodies->env->grid;
    const ash_displaced *vacancies = bodies->scratch->vacancies.items;
    const size_t vacancy_count = bodies->scratch->vacancies.count;
    const int rank = cell_rank(cells->cell);
    for (size_t pass = 0, before = 0; pass < FILL_PASSES && count != before; pass++) {
        before = count;
        for (size_t i = 0; i < vacancy_count && count; i++) {
            // Going back along the row fills all of it before the next is begun.
            for (size_t k = i; k <= i && count; k--) {
                const ash_displaced *place = &vacancies[pass & 1 ? vacancy_count - 1 - k : k];
                const ptrdiff_t at = grid_index(grid, place->x, place->y);
                if (place->inside != cells->inside || grid_rank(grid, at) != RANK_AIR ||
                    !would_flow_in(grid, body, place, rank))
                    break;
                grid_put(grid, at, cells[--count].cell);
            }
        }
    }
    return count;
}

// Whether a body is under the surface, and holds little or no air.
static bool is_flooded(const ash_bodies *bodies, const ash_rigid *body, ash_grid_cell liquid) {
    const double bulk = body->derived.cells * material_mass(bodies, cell_material(liquid));
    return is_submerged(bodies->env->grid, body, 1) &&
           (body->derived.hollow ? body->state.displaced <= FLOODED_BULK * bulk
                                 : body->state.displaced > 0 || body_is_small(body));
}

// Puts a cell of the liquid round a flooded body in a place that the body has left. Places in a
// hollow count only if that liquid `is_inside` too.
static bool fill_vacancy(ash_bodies *bodies, ash_grid_cell liquid, bool is_inside) {
    const ash_grid *grid = bodies->env->grid;
    for (size_t *count = &bodies->scratch->vacancies.count; *count;) {
        const ash_displaced place = bodies->scratch->vacancies.items[--*count];
        const ptrdiff_t at = grid_index(grid, place.x, place.y);
        if (grid_rank(grid, at) != RANK_AIR || (place.inside && !is_inside)) continue;
        grid_put(grid, at, liquid);
        return true;
    }
    return false;
}

// Moves those like the first to the front, and returns how many there are.
static size_t gather_alike(ash_displaced *cells, size_t count) {
    size_t alike = 1;
    for (size_t i = 1; i < count; i++) {
        const ash_displaced cell = cells[i];
        if (cell_rank(cell.cell) != cell_rank(cells->cell) || cell.inside != cells->inside)
            continue;
        cells[i] = cells[alike];
        cells[alike++] = cell;
    }
    return alike;
}

static int flyer_units(double cells_a_tick) {
    return (int)(clamp_real(cells_a_tick, -ASH_MAX_SPEED, ASH_MAX_SPEED) * FLY_CELL);
}

ash_flyer ash_bodies_flyer(const ash_bodies *bodies, ash_grid_cell cell, ash_point place,
                           ash_point velocity) {
    const int x = clamp_int(floor_int(place.x), 0, bodies->env->grid->width - 1);
    const int y = clamp_int(floor_int(place.y), 0, bodies->env->grid->height - 1);
    return flyer_make(cell, x, y, flyer_units(velocity.x), flyer_units(velocity.y));
}

static double roll_between(ash_rng *rng, double low, double high) {
    return low + (high - low) * rng_next(rng) / ASH_CERTAIN;
}

// What a body comes down on runs out from under it, and is thrown up at its side.
static ash_point splash(const ash_bodies *bodies, const ash_rigid *body, ash_grid_cell cell, int *x,
                        int y, double speed, ash_rng *rng) {
    const bool liquid = rank_phase(cell_rank(cell)) == ASH_LIQUID;
    const int spread = liquid && speed < GENTLE_SPEED ? body_width(body) : SPLASH_WIDTH;
    *x = ash_column_beside(bodies, body, *x, y, spread, rng);
    const double vigor = liquid ? speed : speed / 2;
    const double across = roll_between(rng, 0.02, 0.35), up = roll_between(rng, 0.3, 1);
    return (ash_point){vigor * (*x < body->state.pose.at.x ? -across : across), -vigor * up};
}

// A whole wall's worth of cells would otherwise go up one column, as a fountain.
static int column_ahead(const ash_bodies *bodies, const ash_rigid *body, bool inside, int x, int y,
                        ash_rng *rng) {
    const int way = (x < body->state.pose.at.x) == inside ? 1 : -1;
    for (int steps = rng_below(rng, HEAP_WIDTH); steps > 0; steps--, x += way)
        if (!rank_falls(grid_rank_or_edge(bodies->env->grid, x + way, y)) ||
            body_hollow_holds(body, body->state.drawn, x + way, y) != inside)
            break;
    return x;
}

// A cell flies if it is hit hard and has open air near. Otherwise it is heaped up, or seeps up
// through a pile of bodies; and with no way up at all, it waits in flight for room.
static void eject(ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                  const ash_displaced *displaced) {
    const ash_grid_cell cell = displaced->cell;
    int x = displaced->x, y = displaced->y;
    ash_rng rng = {grid_random_at(bodies->env->grid, bodies->env->key, x, y)};
    ash_point velocity = motion_at(body->state.motion, minus(middle_of(x, y), body->state.pose.at));
    ash_body_carry(bodies, body, before, displaced->inside, &x, &y);
    if (rank_falls(cell_rank(cell)) && is_clear(bodies->env->grid, x, y)) {
        const bool liquid = rank_phase(cell_rank(cell)) == ASH_LIQUID;
        const bool gentle =
            displaced->inside || dot(velocity, velocity) < GENTLE_SPEED * GENTLE_SPEED;
        const bool beneath =
            velocity.y > fabs(velocity.x) / 2 || (gentle && liquid && y > body->state.pose.at.y);
        if (!displaced->inside && beneath)
            velocity = splash(bodies, body, cell, &x, y, velocity.y, &rng);
        if (gentle || (liquid && !beneath))
            x = column_ahead(bodies, body, displaced->inside, x, y, &rng);
        int top = ash_open_row_above(bodies, x, y, false);
        const bool flies = !gentle && top >= 0 && top >= body->extent.top - SPLASH_DEPTH;
        if (top < 0 && !displaced->inside && !body->state.traits.kinematic)
            top = ash_open_row_above(bodies, x, y, true);
        if (top >= 0 && !flies) {
            ash_heap_up(bodies, cell, x, y, top);
            return;
        }
        if (liquid && flies)
            happenings_add(&bodies->env->grid->happenings, ASH_SPLASHED, x, y, cell_material(cell));
        if (flies) y = top;
    }
    PUSH(bodies, bodies->env->flight, ash_bodies_flyer(bodies, cell, middle_of(x, y), velocity));
}

// A flame or a wisp of smoke that is crushed only ends a little early.
static bool is_short_lived(const ash_bodies *bodies, ash_grid_cell cell) {
    const ash_material_props *props = cell_props(bodies, cell);
    const ash_outcome *end = &props->lifetime.becomes;
    return cell_rank(cell) < RANK_AIR &&
           (tag_is_flame(props->tag) || (props->lifetime.expires && end->material[0] == ASH_AIR &&
                                         end->below[0] >= ASH_CERTAIN));
}

// How many of some like cells do not flow round the body.
static size_t count_bow_wave(const ash_bodies *bodies, const ash_rigid *body,
                             const ash_displaced *cells, size_t count) {
    const double speed = body->state.motion.at.x;
    if (!bodies->env->currents->enabled || fabs(speed) < BOW_WAVE_SPEED || cells->inside ||
        !rank_is_liquid(cell_rank(cells->cell)) || is_submerged(bodies->env->grid, body, BLOCK))
        return 0;
    const double slip = fabs(speed) - (speed < 0 ? -1 : 1) * ash_body_flow(bodies, body).x;
    return (size_t)((double)count *
                    clamp_real((slip - BOW_WAVE_SPEED) * BOW_WAVE_SHARE, 0, MOST_BOW_WAVE));
}

// The liquid that a flooded body lies in, or air.
static ash_grid_cell sea_round(const ash_bodies *bodies, const ash_rigid *body) {
    const ash_grid *grid = bodies->env->grid;
    const ash_bounds box = bounds_grown(body->extent, 1);
    for (int corner = 0; corner < 4; corner++) {
        const int x = corner & 1 ? box.right : box.left, y = corner & 2 ? box.bottom : box.top;
        if (!rank_is_liquid(grid_rank_or_edge(grid, x, y))) continue;
        const ash_grid_cell liquid = grid_get(grid, grid_index(grid, x, y));
        if (is_flooded(bodies, body, liquid)) return liquid;
        break;
    }
    return (ash_grid_cell){{0}};
}

// A grain that a flooded body pushes aside takes the place of the first of the liquid above it.
static bool trade_for_sea(ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                          ash_displaced *grain, int sea) {
    ash_grid *const grid = bodies->env->grid;
    int x = grain->x, y = grain->y;
    ash_body_carry(bodies, body, before, grain->inside, &x, &y);
    int top = y;
    while (top > y - HEAP_WIDTH && rank_phase(grid_rank_or_edge(grid, x, top)) == ASH_POWDER) top--;
    if (grid_rank_or_edge(grid, x, top) != sea) return false;
    for (; y >= top; y--) {
        const ash_grid_cell lifted = grid_get(grid, grid_index(grid, x, y));
        grid_set(grid, x, y, grain->cell);
        grain->cell = lifted;
    }
    grain->x = (uint16_t)x;
    grain->y = (uint16_t)top;
    return true;
}

static void place_the_rest(ash_bodies *bodies, const ash_redraw *redraw, ash_displaced *cells,
                           size_t count) {
    const ash_rigid *body = &bodies->slots.items[redraw->slot];
    while (count) {
        const size_t alike = gather_alike(cells, count);
        const size_t wave = count_bow_wave(bodies, body, cells, alike);
        const size_t left = wave + flow_around(bodies, body, cells + wave, alike - wave);
        for (size_t i = 0; i < left; i++)
            if (!is_short_lived(bodies, cells[i].cell))
                eject(bodies, body, redraw->before, &cells[i]);
        cells += alike;
        count -= alike;
    }
}

static void place_displaced(ash_bodies *bodies, const ash_redraw *redraw) {
    ash_rigid *const body = &bodies->slots.items[redraw->slot];
    ash_displaced *cells = bodies->scratch->displaced.items + redraw->first_displaced;
    const ash_point ride = ride_of(body, redraw->before);
    const int sea = cell_rank(sea_round(bodies, body));
    bool sea_is_inside = false;
    size_t count = 0;
    for (size_t i = 0; i < redraw->displaced_count; i++) {
        ash_displaced cell = cells[i];
        const int rank = cell_rank(cell.cell);
        cell.inside = body_hollow_holds(body, redraw->before, cell.x, cell.y);
        sea_is_inside |= cell.inside && rank == sea;
        // What was swept up has left a place too.
        if (sea && grid_rank_or_edge(bodies->env->grid, cell.x, cell.y) == RANK_AIR)
            PUSH(bodies, &bodies->scratch->vacancies, cell);
        cell.inside &= rank != sea;
        if (cell.inside && ash_body_carry_inside(bodies, body, &cell, ride)) continue;
        if (!cell.inside && rank_phase(rank) == ASH_POWDER)
            body->state.plowed += material_mass(bodies, cell_material(cell.cell));
        if (sea && rank_phase(rank) == ASH_POWDER &&
            trade_for_sea(bodies, body, redraw->before, &cell, sea))
            cell.inside = false;
        cells[count++] = cell;
    }
    size_t of_sea = 0;
    for (size_t i = 0; sea && i < count; i++) {
        const ash_displaced cell = cells[i];
        if (cell_rank(cell.cell) != sea) continue;
        cells[i] = cells[of_sea];
        cells[of_sea++] = cell;
    }
    place_the_rest(bodies, redraw, cells + of_sea, count - of_sea);
    for (size_t i = 0; i < of_sea; i++)
        if (!fill_vacancy(bodies, cells[i].cell, sea_is_inside))
            eject(bodies, body, redraw->before, &cells[i]);
}

static void carry_flyer(const ash_bodies *bodies, const ash_redraw *redraw, ash_flyer *flyer) {
    const ash_rigid *body = &bodies->slots.items[redraw->slot];
    int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    const ash_point velocity =
        motion_at(body->state.motion, minus(middle_of(x, y), body->state.pose.at));
    ash_body_carry(bodies, body, redraw->before, body_hollow_holds(body, redraw->before, x, y), &x,
                   &y);
    *flyer = ash_bodies_flyer(bodies, flyer->cell, middle_of(x, y), velocity);
}

// The area that a body swept, if it moved further than it is thick; otherwise no area.
static ash_bounds skipped_bounds(const ash_bodies *bodies, const ash_rigid *body,
                                 ash_transform before) {
    const ash_body_derived *derived = &body->derived;
    const double thickness = derived->hollow ? 0 : derived->cells / (2 * derived->radius);
    // A small body is allowed to pass through loose matter.
    if (body_is_small(body) || body_shift(body, before, body->state.drawn) <= thickness)
        return NO_BOUNDS;
    return bounds_shared(bounds_joined(frame_bounds(before, derived->box),
                                       frame_bounds(body->state.drawn, derived->box)),
                         grid_bounds(bodies->env->grid));
}

static bool was_passed_over(const ash_rigid *body, ash_transform before, int x, int y) {
    const ash_field field = body_field(body);
    const ash_point from = frame_undo(before, middle_of(x, y));
    const ash_point way = minus(frame_undo(body->state.drawn, middle_of(x, y)), from);
    const int steps = floor_int(max_real(fabs(way.x), fabs(way.y))) + 1;
    const ash_point stride = times(way, 1.0 / steps);
    for (int step = 0; step < steps; step++) {
        const ash_point a = plus(from, times(stride, step)), b = plus(a, stride);
        if (field_blocks(&field, floor_int(a.x), floor_int(a.y), floor_int(b.x), floor_int(b.y)))
            return true;
    }
    return false;
}

static void pick_up(ash_bodies *bodies, int x, int y) {
    ash_grid *const grid = bodies->env->grid;
    if (!ash_bodies_reserve_displaced(bodies)) return;
    bodies->scratch->displaced.items[bodies->scratch->displaced.count++] = (ash_displaced){
        .cell = grid_get(grid, grid_index(grid, x, y)), .x = (uint16_t)x, .y = (uint16_t)y};
    grid_set(grid, x, y, (ash_grid_cell){{0}});
}

void ash_body_sweep_up(ash_bodies *bodies, const ash_rigid *body, ash_transform before) {
    ash_grid *const grid = bodies->env->grid;
    const ash_bounds box = skipped_bounds(bodies, body, before);
    if (bounds_are_empty(box)) return;
    const ash_point ride = ride_of(body, before);
    const bool rides = ride.x != 0 || ride.y != 0;
    const int8_t sea = (int8_t)cell_rank(sea_round(bodies, body));
    const double shift = body_shift(body, before, body->state.drawn);
    // A burning wreck is full of smoke, which is not worth carrying. This is the last that was met.
    const bool wreck = body->state.was_terrain || body->state.damage > 0;
    int8_t smoke_rank = RANK_AIR, smoke = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        const ash_run run = frame_row(before, body->derived.box, shift + 1, box, y);
        for (int left = run.first; left <= run.last; left += VEC_LANES) {
            const ptrdiff_t start = grid_index(grid, left, y);
            const vec ranks = lanes_at(grid, PLANE_RANK, start);
            const vec fire = lanes_at(grid, PLANE_TAG, start) & (int8_t)(TAG_BURNING | TAG_FUEL);
            const vec loose =
                (ranks != RANK_AIR) & (ranks != sea) & (ranks < RANK_BODY) &
                (fire != (int8_t)TAG_BURNING) &
                ((ranks != smoke_rank) | (lanes_at(grid, PLANE_MATERIAL, start) != smoke));
            for (uint64_t bits = lanes_bits(loose, run.last - left + 1); bits;) {
                const int x = left + take_lowest_bit(&bits);
                const ptrdiff_t at = grid_index(grid, x, y);
                if (wreck && grid_rank(grid, at) < RANK_AIR &&
                    is_short_lived(bodies, grid_get(grid, at))) {
                    smoke_rank = (int8_t)grid_rank(grid, at);
                    smoke = (int8_t)grid->plane[PLANE_MATERIAL][at];
                } else if ((!sea || has_landed(grid, at)) &&
                           ((rides && body_hollow_holds(body, before, x, y)) ||
                            was_passed_over(body, before, x, y))) {
                    pick_up(bodies, x, y);
                }
            }
        }
    }
}

// Lists the flyers by their columns, FLYER_COLUMNS at a time. `ends` gets where each such group
// ends.
static bool sort_flyers(ash_bodies *bodies, int *ends) {
    const ash_flight *flight = bodies->env->flight;
    if (!RENEW(bodies, &bodies->scratch->flyers_by_column, flight->count)) return false;
    const int groups = divide_up(bodies->env->grid->width, FLYER_COLUMNS);
    memset(ends, 0, (size_t)(groups + 1) * sizeof *ends);
    for (size_t i = 0; i < flight->count; i++)
        ends[(flight->items[i].x >> FLY_SHIFT) / FLYER_COLUMNS + 1]++;
    for (int group = 1; group < groups; group++) ends[group] += ends[group - 1];
    for (size_t i = 0; i < flight->count; i++)
        bodies->scratch->flyers_by_column
            .items[ends[(flight->items[i].x >> FLY_SHIFT) / FLYER_COLUMNS]++] = (int)i;
    return true;
}

static void carry_flyers_passed_over(ash_bodies *bodies) {
    int ends[ASH_MAX_WORLD_SIDE / FLYER_COLUMNS + 1];
    bool sorted = false;
    for (size_t r = 0; r < bodies->scratch->redraws.count; r++) {
        const ash_redraw *redraw = &bodies->scratch->redraws.items[r];
        const ash_rigid *body = &bodies->slots.items[redraw->slot];
        if (!body->derived.hollow || cell_has_matter(sea_round(bodies, body))) continue;
        const ash_bounds box = skipped_bounds(bodies, body, redraw->before);
        if (bounds_are_empty(box) || !(sorted = sorted || sort_flyers(bodies, ends))) continue;
        const int first = box.left / FLYER_COLUMNS;
        for (int i = first ? ends[first - 1] : 0; i < ends[box.right / FLYER_COLUMNS]; i++) {
            ash_flyer *const flyer =
                &bodies->env->flight->items[bodies->scratch->flyers_by_column.items[i]];
            const int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
            if (bounds_hold(box, x, y) && was_passed_over(body, redraw->before, x, y))
                carry_flyer(bodies, redraw, flyer);
        }
    }
}

// A flyer that a body has moved onto, or over, would otherwise end on either side of it.
static void carry_flyers(ash_bodies *bodies) {
    ash_flyer *const flyers = bodies->env->flight->items;
    const size_t count = bodies->env->flight->count;
    if (!count) return;
    carry_flyers_passed_over(bodies);
    ash_bounds all = NO_BOUNDS;
    for (size_t r = 0; r < bodies->scratch->redraws.count; r++)
        all =
            bounds_joined(all, bodies->slots.items[bodies->scratch->redraws.items[r].slot].extent);
    for (size_t i = 0; i < count; i++) {
        const int x = flyers[i].x >> FLY_SHIFT, y = flyers[i].y >> FLY_SHIFT;
        if (!bounds_hold(all, x, y) || grid_rank_or_edge(bodies->env->grid, x, y) != RANK_BODY)
            continue;
        const ash_rigid *body = ash_bodies_at(bodies, x, y);
        if (body && body->redraw)
            carry_flyer(bodies, &bodies->scratch->redraws.items[body->redraw - 1], &flyers[i]);
    }
}

static bool seep_up(ash_flyer *flyer, void *context, ash_rng *rng, int *work) {
    (void)rng;
    ash_bodies *const bodies = context;
    const ash_grid *grid = bodies->env->grid;
    const int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
    const bool gas = cell_rank(flyer->cell) < RANK_AIR;
    int top = is_clear(grid, x, y) ? ash_open_row_above(bodies, x, y, true) : -1;
    for (int tries = 0; gas && tries < GAS_REACH && top > 0 && grid_rank_or_edge(grid, x, top);
         tries++)
        top = ash_open_row_above(bodies, x, top - 1, true);
    if (top < 0 || grid_rank_or_edge(grid, x, top) != RANK_AIR) return false;
    *work -= (y - top) / 4;
    ash_heap_up(bodies, flyer->cell, x, gas ? top : y, top);
    return true;
}

void ash_bodies_free_trapped_flyers(ash_bodies *bodies) {
    ash_flight_retry(bodies->env->flight, bodies->env->grid, bodies->env->key, seep_up, bodies);
}

void ash_bodies_displace(ash_bodies *bodies) {
    carry_flyers(bodies);
    for (size_t i = 0; i < bodies->scratch->redraws.count; i++) {
        const ash_redraw *redraw = &bodies->scratch->redraws.items[i];
        ash_rigid *const body = &bodies->slots.items[redraw->slot];
        const bool wet = body->state.displaced > 0;
        bodies->scratch->vacancies.count = 0;
        if (wet || redraw->displaced_count) list_vacancies(bodies, body);
        if (redraw->displaced_count) place_displaced(bodies, redraw);
        for (size_t v = 0; wet && v < bodies->scratch->vacancies.count; v++) {
            const ash_displaced *place = &bodies->scratch->vacancies.items[v];
            if (!place->inside) ash_draw_liquid_in(bodies, body, place->x, place->y);
        }
    }
}
