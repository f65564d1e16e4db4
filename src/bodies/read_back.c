// Giving a body's cells the fate of the places that show them.
//
// A turned body shows some cells twice, and some not at all. One that is not shown shares the fate
// of the place that it lies on. Melting keeps matter, so there the difference is made good.
#include "bodies/parts.h"

#include <stdlib.h>
#include <string.h>

enum { NEARLY_MELTING = 200 * HEAT_STEPS };

// How far a melt is sought from where it formed: it has had the rest of a tick to run.
enum { MELT_REACH = 16 };

typedef struct reading {
    ash_bodies *bodies;
    ash_rigid *body;
    ash_cause cause;
    bool heated; // By a command, which did nothing else.
} reading;

// Whether a command has put other matter in the place of the body's.
static bool is_overdrawn(const reading *r) {
    return r->cause == ASH_CAUSE_COMMAND && !r->heated;
}

static bool is_turned(const ash_rigid *body) {
    return body->is.drawn.turn.x != 0 && body->is.drawn.turn.y != 0;
}

// Whether the solid cells around one might not hang together without it.
static bool might_part(unsigned ring) {
    const unsigned starts = ring & ~ring_turned(ring, 7);
    return starts & (starts - 1);
}

static void hurt(const reading *r, ash_grid_cell cell, int life_left) {
    const ash_substance *substance = cell_substance(r->bodies, cell);
    const double share =
        substance->life ? (double)(cell.plane[PLANE_LIFE] - life_left) / substance->life : 1;
    if (share <= 0) return;
    r->body->news.damage += share * max_real(substance->health, 1);
    const bool burned = r->cause != ASH_CAUSE_COMMAND && tag_is_alight(cell.plane[PLANE_TAG]);
    r->body->news.cause = burned ? ASH_CAUSE_FIRE : r->cause;
}

// Also marks it in `cell_bytes`.
static void update_cell(const reading *r, int x, int y, ash_grid_cell now) {
    ash_rigid *const body = r->body;
    ash_grid_cell *const cell = &body->cells[y * body->is.width + x];
    r->bodies->work->cell_bytes.items[y * body->is.width + x] = true;
    if (cell_rank(now) != RANK_BODY) {
        hurt(r, *cell, 0);
        now = (ash_grid_cell){{0}};
        const ash_field field = body_field(body);
        body->news.cut = body->news.cut || might_part(field_ring(&field, x, y));
        body->news.lost = true;
    } else if (cell_material(now) != cell_material(*cell)) {
        body->news.lost = true;
    } else if (now.plane[PLANE_LIFE] < cell->plane[PLANE_LIFE]) {
        hurt(r, *cell, now.plane[PLANE_LIFE]);
    } else {
        now.plane[PLANE_LIFE] = cell->plane[PLANE_LIFE];
    }
    *cell = now;
}

// The rules do not say why a cell has gone, so one that was near its melting point has melted.
static bool has_melted(const reading *r, ash_grid_cell was, ash_grid_cell now) {
    if (cell_rank(now) == RANK_BODY) return false;
    const int melts = cell_substance(r->bodies, was)->heat.heated.at;
    return r->heated || (r->cause == ASH_CAUSE_CORROSION && grid_has_heat(r->bodies->grid) &&
                         cell_heat(was) > melts - NEARLY_MELTING);
}

// A cell has melted for the second time in one tick, so the nearest drop of its melt is too many.
static void take_back_melt(const reading *r, ash_shown place, ash_grid_cell was) {
    ash_grid *const grid = r->bodies->grid;
    const ash_outcome *melt = &cell_substance(r->bodies, was)->heat.heated.becomes;
    for (int far = 0; far <= MELT_REACH; far++) {
        for (int dy = -far; dy <= far; dy++) {
            for (int dx = -far; dx <= far; dx += abs(dy) == far ? 1 : 2 * far) {
                const int x = place.x + dx, y = place.y + dy;
                if (!is_clear(grid, x, y) ||
                    !(r->heated ||
                      outcome_includes(melt, grid_material(grid, grid_index(grid, x, y)))))
                    continue;
                grid_set(grid, x, y, (ash_grid_cell){{0}});
                return;
            }
        }
    }
}

// For the neighbors of cell (x, y) that lie on the place that shows it.
static void update_unshown(const reading *r, ash_change_seen change, int x, int y,
                           ash_grid_cell now) {
    const ash_rigid *body = r->body;
    const ash_shown place = change.place;
    const ash_field field = body_field(body);
    const ash_point middle = frame_apply(body->is.drawn, middle_of(x, y));
    const ash_point off = minus(middle, middle_of(place.x, place.y));
    for (int side = 0; side < 8; side += 2) {
        const int dx = AROUND[side][0], dy = AROUND[side][1];
        const ash_point there = plus(off, turned((ash_point){dx, dy}, body->is.drawn.turn));
        if (max_real(fabs(there.x), fabs(there.y)) >= 0.5 || !field_has(&field, x + dx, y + dy))
            continue;
        const ash_grid_cell cell = body->cells[(y + dy) * field.width + x + dx];
        const bool erased = is_overdrawn(r) && cell_rank(now) != RANK_BODY;
        if (cell_material(cell) != cell_material(change.was) && !erased) continue;
        // After the rules, `now` may be whatever has flowed in. A crumb will melt in its turn.
        if (has_melted(r, change.was, now) && (!r->heated || cell_has_matter(now)))
            PUSH(r->bodies, r->bodies->flight,
                 flyer_make(r->heated ? now : ash_rubble_of(r->bodies, cell), place.x, place.y, 0,
                            0));
        ash_grid_cell shaded = now;
        shaded.plane[PLANE_TAG] =
            (uint8_t)((now.plane[PLANE_TAG] & ~TAG_SHADE) | (cell.plane[PLANE_TAG] & TAG_SHADE));
        update_cell(r, x + dx, y + dy, shaded);
    }
}

static void take_change(const reading *r, ash_change_seen change) {
    ash_rigid *const body = r->body;
    ash_grid *const grid = r->bodies->grid;
    const ash_shown place = change.place;
    const ptrdiff_t at = grid_index(grid, place.x, place.y);
    ash_grid_cell now = grid_get(grid, at);
    // A solid that heat or a reaction leaves, such as rust, is part of the body.
    if (cell_rank(now) > RANK_BODY && !is_overdrawn(r))
        grid->plane[PLANE_RANK][at] = now.plane[PLANE_RANK] = RANK_BODY;
    const int x = (int)place.cell % body->is.width, y = (int)place.cell / body->is.width;
    if (is_turned(body)) update_unshown(r, change, x, y, now);
    if (cell_has_matter(body->cells[place.cell])) {
        update_cell(r, x, y, now);
    } else if (has_melted(r, change.was, now)) {
        take_back_melt(r, place, change.was);
    }
    body->news.harmed = middle_of(place.x, place.y);
}

ASH_SPECIALIZED bool shows_otherwise(const ash_grid *grid, ptrdiff_t at, const ash_grid_cell *cell,
                                     ash_plane_set planes) {
    unsigned difference = 0;
    EACH_PLANE_UNROLLED(p, planes) {
        if (p != PLANE_MOTION && p != PLANE_HEAT_LOW)
            difference |= grid->plane[p][at] ^ cell->plane[p];
    }
    return difference;
}

// Lists the places that differ from the cells that they show. A slight change of heat, which every
// cell of a warm body has in every tick, is taken in on the way.
ASH_SPECIALIZED void find_changes(ash_bodies *bodies, ash_rigid *body, ash_plane_set planes) {
    const ash_grid grid = *bodies->grid;
    ash_grid_cell *const cells = body->cells;
    const ash_shown_list shown = body->shown;
    ash_change_seen *const changes = bodies->work->changes.items;
    size_t count = 0;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        const ptrdiff_t at = grid_index(&grid, place.x, place.y);
        if (shows_otherwise(&grid, at, &cells[place.cell], planes)) {
            changes[count++] = (ash_change_seen){place, cells[place.cell]};
        } else if (planes_have(planes, PLANE_HEAT_LOW)) {
            cells[place.cell].plane[PLANE_HEAT_LOW] = grid.plane[PLANE_HEAT_LOW][at];
        }
    }
    bodies->work->changes.count = count;
}

// In the other place too, for a cell that is shown twice.
static void show_changes(ash_bodies *bodies, const ash_rigid *body) {
    const uint8_t *const changed = bodies->work->cell_bytes.items;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        if (changed[place.cell]) grid_set(bodies->grid, place.x, place.y, body->cells[place.cell]);
    }
}

void ash_body_read_back(ash_bodies *bodies, ash_rigid *body, ash_cause cause, bool heated) {
    ash_workshop *const work = bodies->work;
    if (!RENEW(bodies, &work->changes, body->shown.count) ||
        !RENEW(bodies, &work->cell_bytes, body_area(body)))
        return;
    WITH_PLANES(bodies->grid->planes, find_changes, bodies, body);
    if (!work->changes.count) return;
    memset(work->cell_bytes.items, 0, body_area(body));
    const reading r = {bodies, body, cause, heated};
    for (size_t i = 0; i < work->changes.count; i++) take_change(&r, work->changes.items[i]);
    if (body->news.lost) ash_body_erase_lost(bodies, body);
    if (is_turned(body)) show_changes(bodies, body);
}
