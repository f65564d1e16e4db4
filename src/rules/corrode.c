// Acid trades its charge for a neighbor's health, hit point for hit point.
#include "rules/visit.h"

// Out of ASH_CERTAIN, how often a visit goes for each side when it has a victim there.
enum { SIDEWAYS_CHANCE = ASH_CERTAIN * 3 / 8, UPWARD_CHANCE = ASH_CERTAIN / 8 };

static unsigned edible_sides(const ash_visit *visit) {
    unsigned edible = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ash_material there = grid_material(visit->grid, visit->side[side]);
        edible |= (unsigned)substance_corrodes(visit->materials, visit->substance, there) << side;
    }
    return edible & visit->inside;
}

// Biting sideways from under a roof is what digs long, thin galleries.
static bool is_under_a_roof(const ash_visit *visit) {
    const ptrdiff_t above = visit->side[SIDE_ABOVE];
    return grid_rank(visit->grid, above) >= RANK_BODY ||
           grid_rank(visit->grid, above - visit->grid->stride) >= RANK_BODY;
}

// SIDE_COUNT for no bite on this visit.
static int choose_side(ash_visit *visit, unsigned edible) {
    const int sideways = SIDE_LEFT + dice_below(&visit->dice, 2);
    const uint32_t roll = dice_roll(&visit->dice);
    if (edible >> sideways & 1 &&
        roll < (is_under_a_roof(visit) ? SIDEWAYS_CHANCE / 4 : SIDEWAYS_CHANCE))
        return sideways;
    if (edible >> SIDE_BELOW & 1) return SIDE_BELOW;
    return edible >> SIDE_ABOVE & 1 && roll >= ASH_CERTAIN - UPWARD_CHANCE ? SIDE_ABOVE
                                                                           : SIDE_COUNT;
}

// Hit points are in 65,536ths here. `whole` is what a cell has at its material's full life.
static uint64_t points_left(const ash_visit *visit, ptrdiff_t at, uint32_t whole) {
    const uint64_t life = visit->grid->plane[PLANE_LIFE][at];
    return (life * whole << 16) / visit_substance(visit, at)->life;
}

// True if that was all it had.
static bool take_points(ash_visit *visit, ptrdiff_t at, uint32_t whole, uint64_t points,
                        uint64_t left) {
    const uint64_t wear = points * visit_substance(visit, at)->life / whole;
    return visit_wear(visit, at, (ash_wear)wear) || points == left;
}

bool ash_could_corrode(const ash_visit *visit) {
    return edible_sides(visit) != 0;
}

bool ash_corrode(ash_visit *visit) {
    const unsigned edible = edible_sides(visit);
    const int side = edible ? choose_side(visit, edible) : SIDE_COUNT;
    if (side == SIDE_COUNT) return true;

    const ptrdiff_t victim = visit->side[side];
    const uint32_t health = visit_substance(visit, victim)->health;
    const uint32_t charge = visit->substance->corrodes.charge;
    const uint64_t health_left = points_left(visit, victim, health);
    const uint64_t charge_left = points_left(visit, visit->at, charge);
    uint64_t bite = (uint64_t)visit->substance->corrodes.bite << 16;
    if (bite > health_left) bite = health_left;
    if (bite > charge_left) bite = charge_left;

    if (take_points(visit, victim, health, bite, health_left))
        visit_replace(visit, victim, ASH_AIR);
    return !take_points(visit, visit->at, charge, bite, charge_left) ||
           !visit_become(visit, visit->at, &visit->substance->corrodes.spent);
}
