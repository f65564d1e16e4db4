// Reading back what the grid's rules and commands have done to bodies, and waking the sleepers
// whose surroundings have changed.
//
// Stirred chunks only say where to look. What is done depends on the cells alone, and all bodies
// are read before any is changed, so a world that never sleeps comes out the same.
#include "bodies/parts.h"

#include <string.h>

// How far outside a body the cells lie that it leans on, or floats in.
enum { SURROUNDINGS = 4 };

// Fewer cells than this do not shatter.
enum { LEAST_BRITTLE_CELLS = 24 };

ASH_SPECIALIZED bool shows_otherwise(const ash_grid *grid, ptrdiff_t at, const ash_grain *cell,
                                     int planes) {
    unsigned difference = 0;
    _Pragma("GCC unroll 8") for (int p = 0; p < planes; p++) {
        if (p != PLANE_MOTION && p != PLANE_HEAT_LOW)
            difference |= grid->plane[p][at] ^ cell->plane[p];
    }
    return difference;
}

// Whether the solid cells around one might not hang together without it.
static bool might_part(unsigned ring) {
    const unsigned starts = ring & ~ring_turned(ring, 7);
    return starts & (starts - 1);
}

static void hurt(const ash_bodies *bodies, ash_rigid *body, ash_grain cell, int life_left,
                 ash_cause cause) {
    const ash_substance *substance = &bodies->materials->substances[grain_material(cell)];
    const double share =
        substance->life ? (double)(cell.plane[PLANE_LIFE] - life_left) / substance->life : 1;
    if (share <= 0) return;
    body->news.damage += share * max_real(substance->health, 1);
    const bool burned = cause != ASH_CAUSE_COMMAND && tag_is_alight(cell.plane[PLANE_TAG]);
    body->news.cause = burned ? ASH_CAUSE_FIRE : cause;
}

// Gives a cell the fate of a place that showed it, and marks it in `cell_bytes`.
static void update_cell(const ash_bodies *bodies, ash_rigid *body, int x, int y, ash_grain now,
                        ash_cause cause) {
    ash_grain *const cell = &body->cells[y * body->is.width + x];
    if (!grain_is_there(*cell)) return;
    bodies->work->cell_bytes.items[y * body->is.width + x] = true;
    if (grain_rank(now) != RANK_BODY) {
        hurt(bodies, body, *cell, 0, cause);
        *cell = (ash_grain){{0}};
        const ash_field field = body_field(body);
        body->news.cut = body->news.cut || might_part(field_ring(&field, x, y));
        body->news.lost = true;
    } else if (grain_material(now) != grain_material(*cell)) {
        *cell = now;
        body->news.lost = true;
    } else {
        if (now.plane[PLANE_LIFE] < cell->plane[PLANE_LIFE]) {
            hurt(bodies, body, *cell, now.plane[PLANE_LIFE], cause);
        } else {
            now.plane[PLANE_LIFE] = cell->plane[PLANE_LIFE];
        }
        *cell = now;
    }
}

static bool is_turned(const ash_rigid *body) {
    return body->is.drawn.turn.x != 0 && body->is.drawn.turn.y != 0;
}

enum { NEARLY_MELTING = 200 * HEAT_STEPS };

// Whether a cell that has gone was close enough to its melting point for that to be why.
static bool has_melted(const ash_bodies *bodies, ash_grain was, ash_grain now, ash_cause cause) {
    const int melts = bodies->materials->substances[grain_material(was)].heat.heated.at;
    return cause == ASH_CAUSE_CORROSION && grain_rank(now) != RANK_BODY &&
           grid_has_heat(bodies->grid) && grain_heat(was) > melts - NEARLY_MELTING;
}

// A turned body has cells that no place shows. Each shares the fate of the place that it lies on.
// Melting loses no matter, so there it comes away as a crumb, to melt in its turn.
static void update_unshown(ash_bodies *bodies, ash_rigid *body, ash_shown place, int x, int y,
                           ash_grain was, ash_grain now, ash_cause cause) {
    const ash_field field = body_field(body);
    const ash_point middle = frame_apply(body->is.drawn, middle_of(x, y));
    const ash_point off = minus(middle, middle_of(place.x, place.y));
    for (int side = 0; side < 8; side += 2) {
        const int dx = AROUND[side][0], dy = AROUND[side][1];
        const ash_point there = plus(off, turned((ash_point){dx, dy}, body->is.drawn.turn));
        if (max_real(fabs(there.x), fabs(there.y)) >= 0.5 || !field_has(&field, x + dx, y + dy))
            continue;
        ash_grain follower = body->cells[(y + dy) * field.width + x + dx];
        if (grain_material(follower) != grain_material(was)) {
            if (cause != ASH_CAUSE_COMMAND || grain_rank(now) == RANK_BODY) continue;
        }
        if (has_melted(bodies, was, now, cause))
            PUSH(bodies, bodies->flight,
                 flyer_make(ash_rubble_of(bodies, follower), place.x, place.y, 0, 0));
        const int shade = follower.plane[PLANE_TAG] & TAG_SHADE;
        follower = now;
        follower.plane[PLANE_TAG] = (uint8_t)((now.plane[PLANE_TAG] & ~TAG_SHADE) | shade);
        update_cell(bodies, body, x + dx, y + dy, follower, cause);
    }
}

static void take_change(ash_bodies *bodies, ash_rigid *body, ash_shown place, ash_cause cause) {
    const ptrdiff_t at = grid_index(bodies->grid, place.x, place.y);
    ash_grain now = grid_get(bodies->grid, at);
    // A solid that a reaction leaves, such as rust, is part of the body.
    if (grain_rank(now) > RANK_BODY && cause != ASH_CAUSE_COMMAND)
        bodies->grid->plane[PLANE_RANK][at] = now.plane[PLANE_RANK] = RANK_BODY;
    const int x = (int)place.cell % body->is.width, y = (int)place.cell / body->is.width;
    const ash_grain was = body->cells[place.cell];
    if (is_turned(body)) update_unshown(bodies, body, place, x, y, was, now, cause);
    update_cell(bodies, body, x, y, now, cause);
    body->news.harmed = middle_of(place.x, place.y);
}

// Lists the places that differ from the cells that they show. A slight change of heat, which every
// cell of a warm body has in every tick, is taken in on the way.
ASH_SPECIALIZED void find_changes(ash_bodies *bodies, ash_rigid *body, int planes) {
    const ash_grid grid = *bodies->grid;
    ash_grain *const cells = body->cells;
    const ash_shown_list shown = body->shown;
    ash_shown *const changes = bodies->work->changes.items;
    size_t count = 0;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        const ptrdiff_t at = grid_index(&grid, place.x, place.y);
        if (shows_otherwise(&grid, at, &cells[place.cell], planes)) {
            changes[count++] = place;
        } else if (planes > PLANE_HEAT_LOW) {
            cells[place.cell].plane[PLANE_HEAT_LOW] = grid.plane[PLANE_HEAT_LOW][at];
        }
    }
    bodies->work->changes.count = count;
}

// A turned body may show a cell twice.
static void show_changes(ash_bodies *bodies, const ash_rigid *body) {
    const uint8_t *const changed = bodies->work->cell_bytes.items;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        if (changed[place.cell]) grid_set(bodies->grid, place.x, place.y, body->cells[place.cell]);
    }
}

static void read_back(ash_bodies *bodies, ash_rigid *body, ash_cause cause) {
    ash_shown_list *const changes = &bodies->work->changes;
    if (!RENEW(bodies, changes, body->shown.count) ||
        !RENEW(bodies, &bodies->work->cell_bytes, body_area(body)))
        return;
    FOR_PLANE_COUNT(bodies->grid, find_changes, bodies, body);
    if (!changes->count) return;
    memset(bodies->work->cell_bytes.items, 0, body_area(body));
    for (size_t i = 0; i < changes->count; i++) take_change(bodies, body, changes->items[i], cause);
    if (body->news.lost) ash_body_erase_lost(bodies, body);
    if (is_turned(body)) show_changes(bodies, body);
}

static bool is_uncovered(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->hidden.count; i++)
        if (rank_in_world(bodies->grid, body->hidden.items[i].x, body->hidden.items[i].y) <
            RANK_BODY)
            return true;
    return false;
}

static bool is_disturbed(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->touches.count; i++) {
        const ash_touch *touch = &body->touches.items[i];
        if (touch->x < 0) continue;
        const int rank = rank_in_world(bodies->grid, touch->x, touch->y);
        if (rank < RANK_POWDER || rank == RANK_BODY) return true;
    }
    const double change = fabs(ash_body_displacement(bodies, body) - body->is.displaced);
    return change > min_real(body->build.mass / 4, body_width(body) * 0.8);
}

static bool is_near_a_stir(const ash_bodies *bodies, const ash_rigid *body) {
    const ash_bounds box =
        bounds_shared(bounds_grown(body->extent, SURROUNDINGS), grid_bounds(bodies->grid));
    const ash_columns *awake = bodies->work->awake.items;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            if (columns_has(&awake[band], column)) return true;
    return false;
}

static void read_all(ash_bodies *bodies) {
    ash_chunks *const chunks = &bodies->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first || !RENEW(bodies, &bodies->work->awake, chunks->band_count))
        return;
    for (int band = 0; band < chunks->band_count; band++)
        bodies->work->awake.items[band] = band >= range.first && band <= range.last
                                              ? ash_chunks_awake(chunks, band)
                                              : (ash_columns){{0}};
    EACH_BODY(body, bodies) {
        if (!is_near_a_stir(bodies, body)) continue;
        body->news.uncovered = is_uncovered(bodies, body);
        if (body->is.asleep && !body->is.traits.kinematic && is_disturbed(bodies, body))
            body_wake(body);
        body->news.stirred = true;
    }
    EACH_BODY(body, bodies) {
        if (body->news.stirred) read_back(bodies, body, ASH_CAUSE_CORROSION);
    }
}

static bool is_gone(const ash_bodies *bodies, const ash_rigid *body) {
    return bodies->grid->open && !body->is.traits.kinematic && !body->is.asleep &&
           !bounds_meet(frame_bounds(body_frame(body), body->build.box), grid_bounds(bodies->grid));
}

static bool shatters(const ash_rigid *body, double blow) {
    const ash_build *build = &body->build;
    if (build->shatter_speed == 0 || build->cells < LEAST_BRITTLE_CELLS ||
        body->is.traits.kinematic)
        return false;
    return blow >= build->shatter_speed ||
           body->is.damage >= build->shatter_damage * (build->health + body->is.damage);
}

static void act_on_news(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const ash_news news = body->news;
    body->news = (ash_news){0};
    if (news.damage > 0) {
        body->is.damage += news.damage;
        const ash_event event = {
            .kind = ASH_EVENT_BODY_DAMAGED, .cause = news.cause, .amount = (float)news.damage};
        ash_body_tell(bodies, body, event, news.harmed);
    }
    if (is_gone(bodies, body)) {
        ash_body_remove(bodies, body, ASH_CAUSE_EDGE);
        return;
    }
    if (news.lost) {
        const ash_bounds box = body->build.box;
        ash_body_rebuild(bodies, body, body_frame(body));
        if (!body->build.cells) {
            body->build.box = box;
            ash_body_remove(bodies, body, news.cause);
            return;
        }
        ash_body_outline(bodies, body);
    }
    if (news.uncovered) {
        body_wake(body);
        ash_body_plan_redraw(bodies, body, false);
        ash_bodies_redraw(bodies);
    }
    if ((news.damage > 0 || news.blow > 0) && shatters(body, news.blow)) {
        ash_body_burst(bodies, slot,
                       news.blow >= body->build.shatter_speed ? ASH_CAUSE_BLOW : news.cause);
        return;
    }
    if (news.cut) ash_body_split(bodies, slot, news.cause);
}

static void act_on_all(ash_bodies *bodies) {
    for (int slot = 0; slot < (int)bodies->slots.count; slot++)
        if (bodies->slots.items[slot].is.alive) act_on_news(bodies, slot);
}

void ash_bodies_settle(ash_bodies *bodies, const ash_rules *rules) {
    if (bodies->count) {
        read_all(bodies);
        act_on_all(bodies);
    }
    ash_bodies_collapse(bodies, rules);
    ash_joints_check(bodies);
}

void ash_bodies_notice(ash_bodies *bodies, ash_bounds region, ash_cause cause) {
    bool any = false;
    EACH_BODY_IN(body, bodies, region) {
        read_back(bodies, body, cause);
        any |= body->news.lost || body->news.blow > 0;
    }
    if (!any) return;
    act_on_all(bodies);
    ash_joints_check(bodies);
}
