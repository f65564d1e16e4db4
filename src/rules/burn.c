// Fuel catching, burning and going out. Any gas counts as air, so a fire never chokes on its smoke.
#include "rules/visit.h"

#include <stdlib.h>

// Fuel that is put out is left no hotter than this, or it would catch again.
enum { QUENCHED_HEAT = 60 * HEAT_STEPS };

enum { ESCAPE_DISTANCE = 12 }; // In cells; see escape_to_slope.

enum { MOST_ROWS_FOLLOWED = CHUNK_HEIGHT / 2 - 1 }; // Further rows may belong to another thread.

// A bit for each side through which air reaches the cell.
static inline unsigned sides_with_air(const ash_visit *visit) {
    unsigned airy = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        airy |= (unsigned)!(visit_tag(visit, visit_side(visit, side)) & TAG_SEALS) << side;
    return visit->grid->open ? airy : airy & visit_inner_sides(visit);
}

static inline bool can_burn(const ash_visit *visit) {
    return sides_with_air(visit) || !visit->props->burns.needs_air;
}

static bool is_falling(const ash_visit *visit, ptrdiff_t at) {
    return rank_falls(grid_rank(visit->grid, at)) &&
           visit->grid->plane[PLANE_MOTION][at] & MOTION_SPEED;
}

// Fuel that is slow to catch is not lit while it falls, so a load of coal can be dumped through a
// fire's flames.
static bool falls_past_fire(const ash_visit *visit) {
    return rank_falls(visit->props->rank) && is_falling(visit, visit->at) &&
           visit->props->burns.catches < ASH_CERTAIN / 8;
}

void ash_catch_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_CATCHING);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        if (!rng_chance(&visit.rng, visit.props->burns.catches) || falls_past_fire(&visit) ||
            !can_burn(&visit))
            continue;
        sweep->grid->plane[PLANE_TAG][visit.at] |= TAG_BURNING;
        visit_mark_dirty(&visit);
    }
}

bool ash_set_alight(ash_visit *visit) {
    if (!can_burn(visit)) return false;
    visit->grid->plane[PLANE_TAG][visit->at] |= TAG_BURNING;
    visit_mark_dirty(visit);
    return true;
}

// Whether a neighbor puts the fire out. That one gets its outcome, as water turns to steam.
static bool quench(ash_visit *visit) {
    // A burning liquid is put out only from above, so that oil burns on top of water.
    const bool floats = rank_phase(visit->props->rank) == ASH_LIQUID;
    unsigned wet = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        wet |= (unsigned)visit_props(visit, visit_side(visit, side))->quenches.puts_out << side;
    if (floats) wet &= 1u << SIDE_ABOVE;
    if (!wet) return false;

    int side = rng_below(&visit->rng, SIDE_COUNT);
    const int turn = rng_below(&visit->rng, 2) ? 1 : SIDE_COUNT - 1;
    while (!(wet >> side & 1)) side = (side + turn) % SIDE_COUNT;
    const ptrdiff_t at = visit_side(visit, side);
    visit_report(visit, ASH_QUENCHED, at);
    visit_become(visit, at, &visit_props(visit, at)->quenches.becomes);
    return true;
}

// Puts a fresh flame above the fuel if there is room, or else on any side. It takes the place of
// air, an older flame or that flame's smoke, and never of another gas.
static void give_off_flame(ash_visit *visit) {
    const ash_material flame = visit->props->burns.flame;
    const ash_material smoke = visit->materials->properties[flame].lifetime.becomes.material[0];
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

static bool is_fuel(const ash_visit *visit, ptrdiff_t at) {
    return visit_tag(visit, at) & TAG_FUEL;
}

static bool is_unlit_fuel(const ash_visit *visit, ptrdiff_t at) {
    return (visit_tag(visit, at) & (TAG_FUEL | TAG_BURNING)) == TAG_FUEL;
}

static bool is_barrier(const ash_visit *visit, ptrdiff_t at) {
    return grid_rank(visit->grid, at) >= RANK_BODY && !is_fuel(visit, at);
}

// Fuel and barriers can cross at a corner, as here, where A burns. That is either a thin wall
// between two lots of fuel, or a thin trail of fuel through solid ground, and only the cells around
// tell which. Ground has barriers in most of them, and a wall has none at e and goes on through two
// w at most.
//
//     . e w .
//     e A # w
//     w # B e
//     . w e .
static bool is_trail_through_ground(const ash_visit *visit, ptrdiff_t across, ptrdiff_t down) {
    const ptrdiff_t a = visit->at, b = a + across + down;
    const ptrdiff_t e[] = {a - across, a - down, b + across, b + down};
    const ptrdiff_t w[] = {a + across - down, a - across + down, b + across - down,
                           b - across + down};
    int beside_trail = 0, beside_wall = 0;
    for (int i = 0; i < 4; i++) {
        beside_trail += is_barrier(visit, e[i]);
        beside_wall += is_barrier(visit, w[i]) - is_fuel(visit, w[i]);
    }
    return beside_trail > 0 && beside_trail + beside_wall >= 4;
}

// In ground that is two cells thick, a shallow trail looks from nearby just like one that a thin
// wall crosses. Further on it meets the ground's second row, which a wall lacks. This follows it
// from `at` for up to `most` cells, while it is one cell thick and has a barrier on the side
// `behind`.
//
//     A # # # #
//     # B F F #
static bool runs_into_ground(const ash_visit *visit, ptrdiff_t at, ptrdiff_t along,
                             ptrdiff_t behind, int most) {
    for (; most-- > 0 && is_fuel(visit, at) && grid_rank(visit->grid, at) >= RANK_BODY;
         at += along) {
        if (is_fuel(visit, at - behind) || !is_barrier(visit, at + along + behind)) return false;
        if (is_barrier(visit, at + along)) return true;
    }
    return false;
}

static bool has_air(const ash_visit *visit, ptrdiff_t at) {
    int seals = visit_tag(visit, at);
    for (int side = 0; side < SIDE_COUNT; side++) seals &= visit_tag(visit, at + visit->step[side]);
    return !(seals & TAG_SEALS);
}

// The corners that have unlit fuel, and no fuel at the two sides next to them. Each corner has a
// byte: top left, top right, bottom left and bottom right.
static uint64_t corners_with_fuel(const ash_visit *visit) {
    const uint8_t *const tags = visit->grid->plane[PLANE_TAG] + visit->at;
    const uint8_t *const above = tags - visit->grid->stride, *const below =
                                                                 tags + visit->grid->stride;
    const uint32_t corners = (uint32_t)above[-1] | (uint32_t)above[1] << 8 |
                             (uint32_t)below[-1] << 16 | (uint32_t)below[1] << 24;
    const uint32_t sides = (tags[-1] * 0x00010001u) | (tags[1] * 0x01000100u) |
                           (above[0] * 0x00000101u) | (below[0] * 0x01010000u);
    const uint32_t burning = corners / (TAG_BURNING / TAG_FUEL); // Moved onto TAG_FUEL.
    return corners & ~burning & ~sides & TAG_FUEL * 0x01010101u;
}

// Lights the resting fuel that touches the cell only at a corner, as the cells of a sloped line do.
// Each catches at its own pace, or at once on the cell's `last` visit.
static void light_corners(ash_visit *visit, bool last) {
    const ash_grid *grid = visit->grid;
    for (uint64_t corners = corners_with_fuel(visit); corners;) {
        const int corner = take_lowest_bit(&corners) / 8;
        const ptrdiff_t across = corner & 1 ? 1 : -1,
                        down = corner & 2 ? grid->stride : -grid->stride;
        const ptrdiff_t at = visit->at + across + down, beside = at - down, level = at - across;
        if (is_falling(visit, at) || !has_air(visit, at)) continue;
        if (is_barrier(visit, beside) && is_barrier(visit, level) &&
            !is_trail_through_ground(visit, across, down) &&
            !runs_into_ground(visit, at, across, -down, grid->width) &&
            !runs_into_ground(visit, at, down, -across, MOST_ROWS_FOLLOWED))
            continue;
        const ash_chance chance =
            visit_props(visit, at)->burns.catches * (VISIT_TICKS / CATCH_TICKS_SOLID);
        if (last || rng_chance(&visit->rng, chance)) grid->plane[PLANE_TAG][at] |= TAG_BURNING;
    }
}

// Whether a cell of fuel has at most two more at its sides, as in a trail or at a bend of one.
static bool is_thin(const ash_visit *visit, ptrdiff_t at) {
    int fuels = 0;
    for (int side = 0; side < SIDE_COUNT; side++) fuels += is_fuel(visit, at + visit->step[side]);
    return fuels <= 2;
}

// What burns away has heated the fuel behind it, which may catch before it ever meets a flame. The
// next cell of a trail always does, since one miss would end the fire.
static void burn_away(ash_visit *visit) {
    visit_report(visit, ASH_BURNED, visit->at);
    visit_become(visit, visit->at, &visit->props->burns.leaves);
    const bool sealed = visit_tag(visit, visit->at) & TAG_SEALS;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ptrdiff_t at = visit_side(visit, side);
        if (is_unlit_fuel(visit, at) &&
            ((!sealed && rng_chance(&visit->rng, ASH_CERTAIN * 3 / 4)) ||
             (is_thin(visit, at) && has_air(visit, at))))
            visit->grid->plane[PLANE_TAG][at] |= TAG_BURNING;
    }
}

// A heap that slumps over its burning foot would put itself out, so the fire moves along the row to
// the slope. A load that is dumped on it leaves no slope so near.
static void escape_to_slope(const ash_visit *visit, int step) {
    const ash_grid *grid = visit->grid;
    const ash_material fuel = grid_material(grid, visit->at);
    for (int x = visit->x + step; abs(x - visit->x) <= ESCAPE_DISTANCE; x += step) {
        const ptrdiff_t at = grid_index(grid, x, visit->y);
        if (!grid_contains(grid, x + step, visit->y) || grid_material(grid, at) != fuel) return;
        if (visit_tag(visit, at + step) & TAG_SEALS) continue;
        grid->plane[PLANE_TAG][at] |= TAG_BURNING;
        sweep_mark_dirty(visit->sweep, x);
        return;
    }
}

static void clamp_heat(const ash_visit *visit, int least, int most) {
    if (grid_has_heat(visit->grid))
        grid_put_heat(visit->grid, visit->at,
                      clamp_int(grid_heat(visit->grid, visit->at), least, most));
}

// A blast reaches into other threads' rows, so it goes off after the sweep.
static void queue_explosion(const ash_visit *visit) {
    ash_band_work *const work = visit->sweep->work;
    if (work->spent_count < ASH_COUNT_OF(work->spent))
        work->spent[work->spent_count++] = (ash_coord){(uint16_t)visit->x, (uint16_t)visit->y};
}

static void go_out(ash_visit *visit, bool quenched) {
    const ash_material_props *props = visit->props;
    visit->grid->plane[PLANE_TAG][visit->at] &= (uint8_t)~TAG_BURNING;
    visit_mark_dirty(visit);
    if (quenched) {
        clamp_heat(visit, HEAT_LEAST, min_int(props->heat.high, QUENCHED_HEAT));
    } else if (rank_phase(props->rank) == ASH_POWDER) {
        escape_to_slope(visit, -1);
        escape_to_slope(visit, 1);
    }
}

static void burn(ash_visit *visit) {
    const ash_material_props *props = visit->props;
    const bool quenched = quench(visit);
    if (tag_is_flame(visit_tag(visit, visit->at))) {
        if (quenched) visit_become(visit, visit->at, &props->lifetime.becomes);
        return;
    }
    if (quenched || !can_burn(visit)) {
        go_out(visit, quenched);
        return;
    }
    clamp_heat(visit, props->heat.burning, HEAT_MOST);
    if (rng_chance(&visit->rng, props->burns.flames)) give_off_flame(visit);
    const bool spent = visit_wear(visit, visit->at, props->burns.wear);
    light_corners(visit, spent);
    if (!spent) return;
    if (props->blast.power > 0) {
        queue_explosion(visit);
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
