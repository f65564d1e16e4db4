// Copying what happened to a body's picture in the grid back to its own cells.
//
// A turned body shows some cells twice, and some not at all. Such a skipped cell shares the fate
// of the place that it lies on or, if that shows another material, of its own material beside it.
// Melting keeps matter, so there the difference is made good.
#include "bodies/body.h"
#include "bodies/picture.h"
#include "bodies/runs.h"
#include "bodies/scratch.h"
#include "bodies/sides.h"
#include "grid/marks.h"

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

static void hurt(const reading *r, ash_grid_cell cell, int life_left) {
    const ash_material_props *props = cell_props(r->bodies, cell);
    const double share =
        props->life ? (double)(cell.plane[PLANE_LIFE] - life_left) / props->life : 1;
    if (share <= 0) return;
    r->body->pending.damage += share * max_real(props->toughness, 1);
    const bool burned = r->cause != ASH_CAUSE_COMMAND && tag_is_alight(cell.plane[PLANE_TAG]);
    r->body->pending.cause = burned ? ASH_CAUSE_FIRE : r->cause;
}

// Also flags the cell as changed, in `cell_bytes`.
static void update_cell(const reading *r, int x, int y, ash_grid_cell now) {
    ash_rigid *const body = r->body;
    ash_grid_cell *const cell = &body->cells[y * body->state.width + x];
    r->bodies->scratch->cell_bytes.items[y * body->state.width + x] = true;
    if (cell_rank(now) != RANK_BODY) {
        hurt(r, *cell, 0);
        r->bodies->lost.total++;
        if (r->bodies->lost.counts) r->bodies->lost.counts[cell_material(*cell)]++;
        now = (ash_grid_cell){{0}};
        ash_body_replace_cell(r->bodies, body, x, y, now);
        const ash_field field = body_field(body);
        body->pending.cut = body->pending.cut || ring_is_broken(field_ring(&field, x, y));
        body->pending.lost = true;
    } else if (cell_material(now) != cell_material(*cell)) {
        ash_body_replace_cell(r->bodies, body, x, y, now);
        body->pending.lost = true;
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
    const int melts = cell_props(r->bodies, was)->heat.heated.at;
    return r->heated || (r->cause == ASH_CAUSE_CORROSION && grid_has_heat(r->bodies->env->grid) &&
                         cell_heat(was) > melts - NEARLY_MELTING);
}

// A cell has melted for the second time in one tick, so the nearest drop of its melt is too many.
static void take_back_melt(const reading *r, ash_shown place, ash_grid_cell was) {
    ash_grid *const grid = r->bodies->env->grid;
    const ash_outcome *melt = &cell_props(r->bodies, was)->heat.heated.becomes;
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

static void share_fate(const reading *r, ash_changed_place change, int skipped, ash_grid_cell now) {
    const ash_grid_cell cell = r->body->cells[skipped];
    // After the rules, `now` may be whatever has flowed in. A crumb will melt in its turn.
    if (has_melted(r, change.was, now) && (!r->heated || cell_has_matter(now)))
        PUSH(r->bodies, r->bodies->env->flight,
             flyer_make(r->heated ? now : ash_rubble_of(r->bodies, cell), change.place.x,
                        change.place.y, 0, 0));
    now = cell_marked_like(now, cell);
    update_cell(r, skipped % r->body->state.width, skipped / r->body->state.width, now);
}

// The material of a body's cell in the grid, or ASH_NO_MATERIAL.
static ash_material body_material_beside(const ash_grid *grid, ash_shown place, int side) {
    const int x = place.x + AROUND[side][0], y = place.y + AROUND[side][1];
    return grid_rank_or_edge(grid, x, y) == RANK_BODY ? grid_material(grid, grid_index(grid, x, y))
                                                      : ASH_NO_MATERIAL;
}

static bool is_shown_beside(const ash_grid *grid, ash_shown place, ash_material material) {
    for (int side = 0; side < 8; side++)
        if (body_material_beside(grid, place, side) == material) return true;
    return false;
}

static void update_skipped(const reading *r, ash_changed_place change, ash_grid_cell now) {
    const ash_rigid *body = r->body;
    const ash_grid *grid = r->bodies->env->grid;
    const ash_shown place = change.place;
    const ash_material changed = cell_material(change.was);
    const bool gone = cell_rank(now) != RANK_BODY;
    const int under = ash_body_skipped_cell(body, place.x, place.y);
    if (under >= 0 && under != (int)place.cell) {
        const ash_material material = cell_material(body->cells[under]);
        if (material == changed ||
            (gone && is_overdrawn(r) && !is_shown_beside(grid, place, material)))
            share_fate(r, change, under, now);
    }
    for (int side = 0; gone && side < 8; side++) {
        const ash_material shown = body_material_beside(grid, place, side);
        if (shown == ASH_NO_MATERIAL || shown == changed) continue;
        const int beside =
            ash_body_skipped_cell(body, place.x + AROUND[side][0], place.y + AROUND[side][1]);
        if (beside >= 0 && cell_material(body->cells[beside]) == changed)
            share_fate(r, change, beside, now);
    }
}

static void take_change(const reading *r, ash_changed_place change) {
    ash_rigid *const body = r->body;
    ash_grid *const grid = r->bodies->env->grid;
    const ash_shown place = change.place;
    const ptrdiff_t at = grid_index(grid, place.x, place.y);
    ash_grid_cell now = grid_get(grid, at);
    // A solid that heat or a reaction leaves, such as rust, is part of the body.
    if (cell_rank(now) > RANK_BODY && !is_overdrawn(r))
        grid->plane[PLANE_RANK][at] = now.plane[PLANE_RANK] = RANK_BODY;
    const int x = (int)place.cell % body->state.width, y = (int)place.cell / body->state.width;
    if (body_is_turned(body)) update_skipped(r, change, now);
    if (cell_has_matter(body->cells[place.cell])) {
        update_cell(r, x, y, now);
    } else if (has_melted(r, change.was, now)) {
        take_back_melt(r, place, change.was);
    }
    body->pending.damage_point = middle_of(place.x, place.y);
}

static void warm_skipped(const ash_grid *grid, ash_rigid *body, ash_shown place) {
    const int under = ash_body_skipped_cell(body, place.x, place.y);
    if (under < 0 || cell_material(body->cells[under]) != cell_material(body->cells[place.cell]))
        return;
    body->cells[under] =
        cell_with_heat(body->cells[under], grid_heat(grid, grid_index(grid, place.x, place.y)));
}

// Gives their places' heat to the cells of all but some places, whose indices are in order.
static void take_heat(const ash_grid *grid, ash_rigid *body, const uint32_t *except, size_t count) {
    // Copies, since a byte that is stored could be any of these as far as the compiler knows.
    ash_grid_cell *const cells = body->cells;
    const ash_shown *const places = body->shown.items;
    const uint32_t *const end = except + count;
    EACH_SEGMENT(segment, body->runs) {
        const ptrdiff_t at = grid_index(grid, segment.x, segment.y);
        const uint8_t *const low = grid->plane[PLANE_HEAT_LOW] + at,
                             *const high = grid->plane[PLANE_HEAT_HIGH] + at;
        uint64_t bits = mask_bits(segment_lanes(segment)), warmed = 0;
        for (; except < end && *except < segment.end && *except < segment.first + VEC_LANES;
             except++)
            bits ^= (uint64_t)1 << (*except - segment.first);
        while (bits) {
            const size_t lane = (size_t)take_lowest_bit(&bits);
            uint8_t *const cell = cells[places[segment.first + lane].cell].plane;
            warmed |= (uint64_t)(cell[PLANE_HEAT_HIGH] != high[lane]) << lane;
            cell[PLANE_HEAT_LOW] = low[lane];
            cell[PLANE_HEAT_HIGH] = high[lane];
        }
        while (warmed && body_is_turned(body))
            warm_skipped(grid, body, places[segment.first + (size_t)take_lowest_bit(&warmed)]);
    }
}

size_t ash_body_find_changes(const ash_grid *grid, ash_rigid *body, bool takes_heat,
                             uint32_t *indices) {
    const ash_plane_set ignored =
        PLANES_MARKS | 1 << PLANE_MOTION | (takes_heat ? PLANES_HEAT : 1 << PLANE_HEAT_LOW);
    const size_t count = ash_body_list_differences(grid, body, grid->planes & ~ignored, indices);
    if (grid->planes & PLANES_HEAT) take_heat(grid, body, indices, count);
    return count;
}

// Writes changed cells to the grid again, since a cell may be shown in two places.
static void show_changes(ash_bodies *bodies, const ash_rigid *body) {
    const uint8_t *const changed = bodies->scratch->cell_bytes.items;
    const ash_shown_list shown = body->shown;
    for (size_t i = 0; i < shown.count; i++) {
        const ash_shown place = shown.items[i];
        if (changed[place.cell])
            grid_set(bodies->env->grid, place.x, place.y, body->cells[place.cell]);
    }
}

void ash_body_read_back(ash_bodies *bodies, ash_rigid *body, const uint32_t *indices, size_t count,
                        ash_cause cause, bool heated) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!count || !RENEW(bodies, &scratch->changes, count) ||
        !RENEW(bodies, &scratch->cell_bytes, body_area(body)))
        return;
    for (size_t i = 0; i < count; i++) {
        const ash_shown place = body->shown.items[indices[i]];
        scratch->changes.items[i] = (ash_changed_place){place, body->cells[place.cell]};
    }
    memset(scratch->cell_bytes.items, 0, body_area(body));
    const reading r = {bodies, body, cause, heated};
    for (size_t i = 0; i < count; i++) take_change(&r, scratch->changes.items[i]);
    if (body->pending.lost) body->pending.uncovered |= ash_body_erase_lost(bodies, body);
    if (body_is_turned(body)) show_changes(bodies, body);
}
