// Fuel catching, burning and going out. Any gas counts as air, so a fire never chokes on its smoke.
#include "rules/visit.h"

#include <stdlib.h>

// Fuel that is put out is left no hotter than this, or it would catch again.
enum { QUENCHED_HEAT = 60 * HEAT_STEPS };

enum { THIN_COVER = 12 }; // Grains of its own fuel that a buried fire gets out through.

// A bit for each side through which air reaches the cell.
static inline unsigned airy_sides(const ash_visit *visit) {
    unsigned airy = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        airy |= (unsigned)!(visit_tag(visit, visit_side(visit, side)) & TAG_SEALS) << side;
    return visit->grid->open ? airy : airy & visit_inner_sides(visit);
}

static inline bool can_breathe(const ash_visit *visit) {
    return airy_sides(visit) || !visit->substance->burns.needs_air;
}

// Slow fuel does not catch in passing, so a load of coal can be dumped through a fire's flames.
static bool is_too_fleeting(const ash_visit *visit) {
    const int speed = visit->grid->plane[PLANE_MOTION][visit->at] & MOTION_SPEED;
    return rank_falls(visit->substance->rank) && speed &&
           visit->substance->burns.catches < ASH_CERTAIN / 8;
}

void ash_catch_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_CATCHING);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        if (!rng_chance(&visit.rng, visit.substance->burns.catches) || is_too_fleeting(&visit) ||
            !can_breathe(&visit))
            continue;
        sweep->grid->plane[PLANE_TAG][visit.at] |= TAG_BURNING;
        visit_mark_dirty(&visit);
    }
}

bool ash_light(ash_visit *visit) {
    if (!can_breathe(visit)) return false;
    visit->grid->plane[PLANE_TAG][visit->at] |= TAG_BURNING;
    visit_mark_dirty(visit);
    return true;
}

// Boils one neighbor that puts fire out, if there is one.
static bool quench(ash_visit *visit) {
    // Oil burns on top of water.
    const bool floats = rank_phase(visit->substance->rank) == ASH_LIQUID;
    unsigned wet = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        wet |= (unsigned)visit_substance(visit, visit_side(visit, side))->quenches.puts_out << side;
    if (floats) wet &= 1u << SIDE_ABOVE;
    if (!wet) return false;

    int side = rng_below(&visit->rng, SIDE_COUNT);
    const int turn = rng_below(&visit->rng, 2) ? 1 : SIDE_COUNT - 1;
    while (!(wet >> side & 1)) side = (side + turn) % SIDE_COUNT;
    const ptrdiff_t at = visit_side(visit, side);
    visit_tell(visit, ASH_QUENCHED, at);
    visit_become(visit, at, &visit_substance(visit, at)->quenches.becomes);
    return true;
}

// Puts a fresh flame above the fuel if there is room, or else on any side. It takes the place of
// air, an older flame or that flame's smoke, and never of another gas.
static void give_off_flame(ash_visit *visit) {
    const ash_material flame = visit->substance->burns.flame;
    const ash_material smoke = visit->materials->substances[flame].lifetime.becomes.material[0];
    unsigned room = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ash_material there = grid_material(visit->grid, visit_side(visit, side));
        room |= (unsigned)((there == ASH_AIR) | (there == flame) | (there == smoke)) << side;
    }
    room &= visit_inner_sides(visit);
    const unsigned either_way = 1u << SIDE_LEFT | 1u << SIDE_RIGHT;
    if ((room & either_way) == either_way) room ^= 1u << (SIDE_LEFT + rng_below(&visit->rng, 2));
    _Static_assert(SIDE_BELOW == 0 && SIDE_ABOVE == SIDE_COUNT - 1, "the highest side is the best");
    if (room) visit_replace(visit, visit_side(visit, 31 - __builtin_clz(room)), flame);
}

// What burns away has heated the fuel behind it, which may catch before it ever meets a flame.
static void burn_away(ash_visit *visit) {
    visit_tell(visit, ASH_BURNED, visit->at);
    visit_become(visit, visit->at, &visit->substance->burns.leaves);
    uint8_t *const tags = visit->grid->plane[PLANE_TAG];
    if (tags[visit->at] & TAG_SEALS) return;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (tags[visit_side(visit, side)] & TAG_FUEL &&
            rng_chance(&visit->rng, ASH_CERTAIN * 3 / 4))
            tags[visit_side(visit, side)] |= TAG_BURNING;
}

// A heap that slumps over its burning foot would put itself out, so the fire moves along the row to
// the slope. A load that is dumped on it leaves no slope so near.
static void escape_to_slope(const ash_visit *visit, int step) {
    const ash_grid *grid = visit->grid;
    const ash_material fuel = grid_material(grid, visit->at);
    for (int x = visit->x + step; abs(x - visit->x) <= THIN_COVER; x += step) {
        const ptrdiff_t at = grid_index(grid, x, visit->y);
        if (!grid_contains(grid, x + step, visit->y) || grid_material(grid, at) != fuel) return;
        if (visit_tag(visit, at + step) & TAG_SEALS) continue;
        grid->plane[PLANE_TAG][at] |= TAG_BURNING;
        sweep_mark_dirty(visit->sweep, x);
        return;
    }
}

static void hold_heat(const ash_visit *visit, int least, int most) {
    if (grid_has_heat(visit->grid))
        grid_put_heat(visit->grid, visit->at,
                      clamp_int(grid_heat(visit->grid, visit->at), least, most));
}

// A blast reaches into other jobs' rows, so the sweep only notes where one is due.
static void note_spent(const ash_visit *visit) {
    ash_band_work *const work = visit->sweep->work;
    if (work->spent_count < ASH_COUNT_OF(work->spent))
        work->spent[work->spent_count++] = (ash_coord){(uint16_t)visit->x, (uint16_t)visit->y};
}

static void go_out(ash_visit *visit, bool quenched) {
    const ash_substance *substance = visit->substance;
    visit->grid->plane[PLANE_TAG][visit->at] &= (uint8_t)~TAG_BURNING;
    visit_mark_dirty(visit);
    if (quenched) {
        hold_heat(visit, HEAT_LEAST, min_int(substance->heat.high, QUENCHED_HEAT));
    } else if (rank_phase(substance->rank) == ASH_POWDER) {
        escape_to_slope(visit, -1);
        escape_to_slope(visit, 1);
    }
}

static void burn(ash_visit *visit) {
    const ash_substance *substance = visit->substance;
    const bool quenched = quench(visit);
    if (tag_is_flame(visit_tag(visit, visit->at))) {
        if (quenched) visit_become(visit, visit->at, &substance->lifetime.becomes);
        return;
    }
    if (quenched || !can_breathe(visit)) {
        go_out(visit, quenched);
        return;
    }
    hold_heat(visit, substance->heat.burning, HEAT_MOST);
    if (rng_chance(&visit->rng, substance->burns.flames)) give_off_flame(visit);
    if (!visit_wear(visit, visit->at, substance->burns.wear)) return;
    if (substance->blast.power > 0) {
        note_spent(visit);
    } else {
        burn_away(visit);
    }
}

void ash_burn_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_BURNING);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        if (visit_tag(&visit, visit.at) & TAG_BURNING) burn(&visit);
    }
}
