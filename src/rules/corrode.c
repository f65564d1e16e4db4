// Acid trades its charge for a neighbor's health, hit point for hit point.
#include "rules/visit.h"

// Out of ASH_CERTAIN, how often a visit goes for each side when it has a victim there.
enum { SIDEWAYS_CHANCE = ASH_CERTAIN * 5 / 8, UPWARD_CHANCE = ASH_CERTAIN / 8 };

enum { PROBE_RADIUS = 7, CONFINED_ODDS = 16 };

// A cell is used up once no more than 1 in this many of its life's steps is left by rounding.
enum { REMNANT_SHARE = 64 };

static inline bool can_corrode(const ash_visit *visit, int side) {
    const ash_material there = grid_material(visit->grid, visit_side(visit, side));
    return material_corrodes(visit->materials, visit->props, there);
}

bool ash_could_corrode(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (can_corrode(visit, side)) return true;
    return false;
}

// Whether the acid skips this visit. It probes a random cell along the surface that it would
// corrode, on its own side. In a corner or a slot that is often more of the same material, so acid
// is slow there and pits come out round.
static inline bool is_confined(const ash_visit *visit, int side, uint32_t roll) {
    static const uint8_t along_face[] = {[SIDE_BELOW] = SIDE_RIGHT,
                                         [SIDE_LEFT] = SIDE_BELOW,
                                         [SIDE_RIGHT] = SIDE_BELOW,
                                         [SIDE_ABOVE] = SIDE_RIGHT};
    const int along = (int)((roll >> 8) * (2 * PROBE_RADIUS + 1) >> 8) - PROBE_RADIUS;
    const ptrdiff_t seen =
        visit->at - (int)(roll & 1) * visit->step[side] + along * visit->step[along_face[side]];
    return (grid_material(visit->grid, seen) ==
            grid_material(visit->grid, visit_side(visit, side))) &
           ((roll & 0xFF) >= CONFINED_ODDS);
}

// Picks a side for each acid cell, and keeps those that can corrode there, each as its place times
// SIDE_COUNT plus that side. These choices are too random to predict, so they are worked out
// without branches.
static int choose_sides(ash_sweep *sweep, int *places, int count) {
    ash_visit visit = visits_begin(sweep, FOR_CORROSION_SIDES);
    const uint8_t *const life = sweep->grid->plane[PLANE_LIFE];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        visit_cell(&visit, places[i]);
        if (!visit.props->corrodes.charge) continue;
        const uint32_t roll = rng_next(&visit.rng);
        const int sideways = SIDE_LEFT + (int)(roll & 1);
        const ptrdiff_t below = visit_side(&visit, SIDE_BELOW);
        const bool down = can_corrode(&visit, SIDE_BELOW);
        // Acid finishes a damaged cell below it first, or a little of it would only scratch many
        // cells.
        const bool begun = down & (life[below] < visit_props(&visit, below)->life);
        const bool aside = can_corrode(&visit, sideways) & (roll < SIDEWAYS_CHANCE) & !begun;
        const bool up =
            can_corrode(&visit, SIDE_ABOVE) & (roll >= ASH_CERTAIN - UPWARD_CHANCE) & !down;
        places[kept] = places[i] * SIDE_COUNT + aside * sideways + up * SIDE_ABOVE;
        kept += down | aside | up;
    }
    return kept;
}

// Hit points are in 65,536ths here. Returns the life that is left.
static int life_after(int life, const ash_material_props *props, uint64_t points, ash_rng *rng) {
    const ash_wear wear = (ash_wear)(points * props->life_scale.steps_per_point >> 32);
    const bool remnant =
        ((uint32_t)life << 16) <= wear + ((uint32_t)props->life << 16) / REMNANT_SHARE;
    return (life - rng_round(rng, wear)) * !remnant;
}

static uint64_t least_points(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static void corrode_side(ash_visit *visit, int side) {
    const ptrdiff_t victim = visit_side(visit, side);

    const ash_material_props *acid = visit->props, *target = visit_props(visit, victim);
    uint8_t *const life = visit->grid->plane[PLANE_LIFE];
    const uint64_t points =
        least_points((uint64_t)acid->corrodes.damage << 16,
                     least_points(life[victim] * target->life_scale.points_per_step,
                                  life[visit->at] * acid->life_scale.points_per_step));
    const int health = life_after(life[victim], target, points, &visit->rng);
    const int charge = life_after(life[visit->at], acid, points, &visit->rng);
    life[victim] = (uint8_t)health;
    life[visit->at] = (uint8_t)charge;
    visit_mark_dirty(visit);
    if (health && charge) return;
    if (!health) {
        visit_report(visit, ASH_DISSOLVED, victim);
        visit_replace(visit, victim, ASH_AIR);
    }
    if (!charge) visit_become(visit, visit->at, &acid->corrodes.spent);
}

void ash_corrode_cells(ash_sweep *sweep, int *places, int count) {
    count = choose_sides(sweep, places, count);
    ash_visit visit = visits_begin(sweep, FOR_CORRODING);
    for (int i = 0; i < count; i++) {
        const unsigned choice = (unsigned)places[i];
        visit_cell(&visit, (int)(choice / SIDE_COUNT));
        const int side = (int)(choice % SIDE_COUNT);
        if (can_corrode(&visit, side) && !is_confined(&visit, side, rng_next(&visit.rng)))
            corrode_side(&visit, side);
    }
}
