// Finding places for the loose matter that bodies move onto, so that none is lost and none leaks.
//
// What it can, a body lets flow around it: a grain goes to a place that the body has left, if that
// is next to more of its kind, and in a hollow of the body just if the grain was. The rest is
// carried along with the body, which keeps it on its own side of every wall, and sent flying from
// there.
#include "bodies/parts.h"

#include <stdlib.h>

enum { FILL_PASSES = 4, ESCAPE_REACH = 2 * ASH_MAX_BODY_SIDE };

static bool meets_cell(const ash_field *field, int x, int y, int dx, int dy) {
    for (; field_contains(field, x, y); x += dx, y += dy)
        if (field_has(field, x, y)) return true;
    return false;
}

// Whether the body has cells on three sides of a place in the world.
static bool is_in_hollow(const ash_rigid *body, ash_transform frame, int x, int y) {
    if (!body->build.hollow) return false;
    const ash_field field = body_field(body);
    const ash_point at = frame_undo(frame, middle_of(x, y));
    int open = 0;
    for (int side = 0; side < 8 && open < 2; side += 2)
        open +=
            !meets_cell(&field, floor_int(at.x), floor_int(at.y), AROUND[side][0], AROUND[side][1]);
    return open < 2;
}

// Clears and lists the places that the body has left and no other has taken.
static void vacate(ash_bodies *bodies, const ash_rigid *body, bool list) {
    const ash_grid grid = *bodies->grid;
    const ash_shown_list left = body->spare;
    list = list && RESERVE(bodies, &bodies->work->vacancies, left.count);
    for (size_t i = left.count; i-- > 0;) {
        const ash_shown place = left.items[i];
        const ptrdiff_t at = grid_index(&grid, place.x, place.y);
        if (grid_rank(&grid, at) != RANK_AIR) continue;
        grid_put(&grid, at, (ash_grain){{0}});
        if (!list) continue;
        bodies->work->vacancies.items[bodies->work->vacancies.count++] =
            (ash_evictee){.inside = is_in_hollow(body, body->is.drawn, place.x, place.y),
                          .x = place.x,
                          .y = place.y};
    }
}

static bool would_flow_in(const ash_grid *grid, ptrdiff_t at, int rank) {
    return rank < RANK_AIR || grid_rank(grid, at - 1) == rank || grid_rank(grid, at + 1) == rank ||
           grid_rank(grid, at - grid->stride) == rank;
}

// The grains are all alike. Returns how many at their start are left over.
static size_t flow_around(ash_bodies *bodies, const ash_evictee *grains, size_t count) {
    const ash_grid *grid = bodies->grid;
    const ash_evictee *vacancies = bodies->work->vacancies.items;
    const size_t vacancy_count = bodies->work->vacancies.count;
    const int rank = grain_rank(grains->grain);
    for (size_t pass = 0, before = 0; pass < FILL_PASSES && count != before; pass++) {
        before = count;
        for (size_t i = 0; i < vacancy_count && count; i++) {
            const ash_evictee *place = &vacancies[pass & 1 ? vacancy_count - 1 - i : i];
            const ptrdiff_t at = grid_index(grid, place->x, place->y);
            if (place->inside == grains->inside && grid_rank(grid, at) == RANK_AIR &&
                would_flow_in(grid, at, rank))
                grid_put(grid, at, grains[--count].grain);
        }
    }
    return count;
}

// Moves those like the first to the front, and returns how many there are.
static size_t gather_alike(ash_evictee *grains, size_t count) {
    size_t alike = 1;
    for (size_t i = 1; i < count; i++) {
        const ash_evictee grain = grains[i];
        if (grain_rank(grain.grain) != grain_rank(grains->grain) || grain.inside != grains->inside)
            continue;
        grains[i] = grains[alike];
        grains[alike++] = grain;
    }
    return alike;
}

// Goes straight through bodies, and never through terrain, to the nearest place that is in neither.
static bool escape_along(const ash_grid *grid, int *x, int *y, const int8_t (*ways)[2], int count,
                         int reach) {
    unsigned open = (1u << count) - 1;
    for (int steps = 1; steps <= reach && open; steps++) {
        for (int i = 0; i < count; i++) {
            if (!(open >> i & 1)) continue;
            const int to_x = *x + ways[i][0] * steps, to_y = *y + ways[i][1] * steps;
            const int rank =
                grid_contains(grid, to_x, to_y) ? rank_in_world(grid, to_x, to_y) : RANK_ANCHOR;
            if (rank > RANK_BODY) open &= ~(1u << i);
            if (rank >= RANK_BODY) continue;
            *x = to_x;
            *y = to_y;
            return true;
        }
    }
    return false;
}

// What is crushed squirts out sideways, and failing that goes up.
static void escape(const ash_bodies *bodies, int *x, int *y) {
    static const int8_t sideways[2][2][2] = {{{-1, 0}, {1, 0}}, {{1, 0}, {-1, 0}}};
    static const int8_t upright[2][2] = {{0, -1}, {0, 1}};
    const ash_grid *grid = bodies->grid;
    if (rank_in_world(grid, *x, *y) != RANK_BODY) return;
    const int lean = (int)(random_at(bodies->key, *x, *y) & 1);
    if (!escape_along(grid, x, y, sideways[lean], 2, ESCAPE_REACH))
        escape_along(grid, x, y, upright, 2, ESCAPE_REACH);
}

static bool is_clear(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) && rank_in_world(grid, x, y) < RANK_BODY;
}

// Moves a place as the body has moved, short of any terrain, and on until it is clear of the body.
static void carry(const ash_bodies *bodies, const ash_rigid *body, ash_transform before, int *x,
                  int *y) {
    const ash_grid *grid = bodies->grid;
    const ash_point from = middle_of(*x, *y);
    const ash_point way = minus(frame_apply(body->is.drawn, frame_undo(before, from)), from);
    const double far = max_real(fabs(way.x), fabs(way.y));
    const int arrival = floor_int(2 * far + 0.5), last = far > 0.01 ? arrival + 3 : 0;
    for (int step = 1; step <= last; step++) {
        const ash_point to = plus(from, times(way, step / (2 * far)));
        const int to_x = floor_int(to.x), to_y = floor_int(to.y);
        if (!grid_contains(grid, to_x, to_y) || rank_in_world(grid, to_x, to_y) > RANK_BODY ||
            min_int(rank_in_world(grid, *x, to_y), rank_in_world(grid, to_x, *y)) > RANK_BODY)
            break;
        *x = to_x;
        *y = to_y;
        if (step >= arrival && is_clear(grid, to_x, to_y)) return;
    }
    escape(bodies, x, y);
}

static int flyer_units(double cells_a_tick) {
    return (int)(clamp_real(cells_a_tick, -ASH_MAX_SPEED, ASH_MAX_SPEED) * FLY_CELL);
}

ash_flyer ash_bodies_flyer(const ash_bodies *bodies, ash_grain grain, ash_point place,
                           ash_point velocity) {
    const int x = clamp_int(floor_int(place.x), 0, bodies->grid->width - 1);
    const int y = clamp_int(floor_int(place.y), 0, bodies->grid->height - 1);
    return flyer_make(grain, x, y, flyer_units(velocity.x), flyer_units(velocity.y));
}

static double roll_between(ash_dice *dice, double low, double high) {
    return low + (high - low) * dice_roll(dice) / ASH_CERTAIN;
}

// What a body comes down on runs out from under it, and is thrown up at its side.
static ash_point splash(const ash_bodies *bodies, const ash_rigid *body, ash_grain grain, int *x,
                        int y, double speed) {
    ash_dice dice = {random_at(bodies->key, *x, y) + bodies->flight->count};
    const int side = *x + roll_between(&dice, 0, 1) < body->is.pose.at.x ? -1 : 1;
    const int clear =
        (side < 0 ? body->extent.left : body->extent.right) + side * (1 + dice_below(&dice, 3));
    while ((clear - *x) * side > 0 && is_clear(bodies->grid, *x + side, y)) *x += side;
    const double vigor = rank_phase(grain_rank(grain)) == ASH_LIQUID ? speed : speed / 2;
    const double across = roll_between(&dice, 0.02, 0.35), up = roll_between(&dice, 0.3, 1);
    return (ash_point){side * vigor * across, -vigor * up};
}

static void send_off(ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                     const ash_evictee *evictee) {
    int x = evictee->x, y = evictee->y;
    ash_point velocity = motion_at(body->is.motion, minus(middle_of(x, y), body->is.pose.at));
    carry(bodies, body, before, &x, &y);
    if (!evictee->inside && velocity.y > fabs(velocity.x) / 2 &&
        rank_falls(grain_rank(evictee->grain)))
        velocity = splash(bodies, body, evictee->grain, &x, y, velocity.y);
    bodies->flight->items[bodies->flight->count++] =
        ash_bodies_flyer(bodies, evictee->grain, middle_of(x, y), velocity);
}

static void resettle(ash_bodies *bodies, const ash_redraw *redraw) {
    ash_rigid *const body = &bodies->slots.items[redraw->slot];
    bodies->work->vacancies.count = 0;
    vacate(bodies, body, true);
    ash_evictee *grains = bodies->work->evictees.items + redraw->first_evictee;
    size_t count = redraw->evictee_count;
    for (size_t i = 0; i < count; i++) {
        grains[i].inside = is_in_hollow(body, redraw->before, grains[i].x, grains[i].y);
        if (!grains[i].inside && rank_phase(grain_rank(grains[i].grain)) == ASH_POWDER)
            body->is.plowed += material_mass(bodies, grain_material(grains[i].grain));
    }
    while (count) {
        const size_t alike = gather_alike(grains, count);
        const size_t left = flow_around(bodies, grains, alike);
        if (!RESERVE(bodies, bodies->flight, left)) return;
        for (size_t i = 0; i < left; i++) send_off(bodies, body, redraw->before, &grains[i]);
        grains += alike;
        count -= alike;
    }
}

// The redrawn body that shows a cell at this place, if any.
static const ash_redraw *redraw_at(const ash_bodies *bodies, int x, int y) {
    const ash_workshop *work = bodies->work;
    for (size_t i = 0; i < work->redraws.count; i++)
        if (ash_body_shows(&bodies->slots.items[work->redraws.items[i].slot], x, y))
            return &work->redraws.items[i];
    return NULL;
}

// A flyer that a body has moved onto would otherwise find its way out on either side.
static void carry_flyers(ash_bodies *bodies) {
    for (size_t i = 0; i < bodies->flight->count; i++) {
        ash_flyer *const flyer = &bodies->flight->items[i];
        int x = flyer->x >> FLY_SHIFT, y = flyer->y >> FLY_SHIFT;
        if (rank_in_world(bodies->grid, x, y) != RANK_BODY) continue;
        const ash_redraw *redraw = redraw_at(bodies, x, y);
        if (!redraw) continue;
        const ash_rigid *body = &bodies->slots.items[redraw->slot];
        const ash_point velocity =
            motion_at(body->is.motion, minus(middle_of(x, y), body->is.pose.at));
        carry(bodies, body, redraw->before, &x, &y);
        *flyer = ash_bodies_flyer(bodies, flyer->grain, middle_of(x, y), velocity);
    }
}

void ash_bodies_displace(ash_bodies *bodies) {
    carry_flyers(bodies);
    for (size_t i = 0; i < bodies->work->redraws.count; i++) {
        const ash_redraw *redraw = &bodies->work->redraws.items[i];
        if (redraw->evictee_count) {
            resettle(bodies, redraw);
        } else {
            vacate(bodies, &bodies->slots.items[redraw->slot], false);
        }
    }
}
