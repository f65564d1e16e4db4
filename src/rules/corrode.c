// Acid trades its charge for a neighbor's health, hit point for hit point.
#include "rules/visit.h"

// Out of ASH_CERTAIN, how often a visit goes for each side when it has a victim there.
enum { SIDEWAYS_CHANCE = ASH_CERTAIN * 5 / 8, UPWARD_CHANCE = ASH_CERTAIN / 8 };

enum { SLIVERS = 64, LOOK_AROUND = 7, CRAMPED_ODDS = 16 };

static bool is_edible(const ash_visit *visit, int side) {
    const ash_material there = grid_material(visit->grid, visit->side[side]);
    return (int)substance_corrodes(visit->materials, visit->substance, there) &
           visit_has_side(visit, side);
}

// Looks at a random cell on the acid's side of the face that it would bite. Where that is often
// more of the victim, as in a corner or a slot, the acid is slow: so pits come out round.
static bool is_cramped(const ash_visit *visit, int side, uint32_t roll) {
    const int along = (int)((roll >> 8) * (2 * LOOK_AROUND + 1) >> 8) - LOOK_AROUND;
    const ptrdiff_t inwards = visit->side[side] - visit->at;
    const ptrdiff_t across = side == SIDE_LEFT || side == SIDE_RIGHT ? visit->grid->stride : 1;
    const ptrdiff_t seen = visit->at - (int)(roll & 1) * inwards + along * across;
    return (grid_material(visit->grid, seen) == grid_material(visit->grid, visit->side[side])) &
           ((roll & 0xFF) >= CRAMPED_ODDS);
}

// These choices are too random to predict, so they are worked out without branches.
static int choose_side(const ash_visit *visit, uint32_t roll) {
    const int sideways = SIDE_LEFT + (int)(roll & 1);
    const ptrdiff_t below = visit->side[SIDE_BELOW];
    const bool down = is_edible(visit, SIDE_BELOW);
    // Finishing what is begun keeps a little acid from spending itself on many half-eaten cells.
    const bool begun =
        down & (visit->grid->plane[PLANE_LIFE][below] < visit_substance(visit, below)->life);
    const bool aside = is_edible(visit, sideways) & (roll < SIDEWAYS_CHANCE) & !begun;
    const bool up = !down & (roll >= ASH_CERTAIN - UPWARD_CHANCE);
    return aside * sideways + up * SIDE_ABOVE;
}

// Hit points are in 65,536ths here. `whole` is what a cell has at its material's full life.
static uint64_t points_left(const ash_visit *visit, ptrdiff_t at, uint32_t whole) {
    const uint64_t life = visit->grid->plane[PLANE_LIFE][at];
    return (life * whole << 16) / visit_substance(visit, at)->life;
}

// True if that was all it had. A sliver that is left by rounding goes too.
static bool take_points(ash_visit *visit, ptrdiff_t at, uint32_t whole, uint64_t points,
                        uint64_t left) {
    const uint64_t wear = points * visit_substance(visit, at)->life / whole;
    return visit_wear(visit, at, (ash_wear)wear) ||
           left - points <= ((uint64_t)whole << 16) / SLIVERS;
}

bool ash_could_corrode(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (is_edible(visit, side)) return true;
    return false;
}

bool ash_corrode(ash_visit *visit) {
    const int side = choose_side(visit, dice_roll(&visit->dice));
    const bool cramped = is_cramped(visit, side, dice_roll(&visit->dice));
    if (cramped >= is_edible(visit, side)) return true;

    const ptrdiff_t victim = visit->side[side];
    const uint32_t health = visit_substance(visit, victim)->health;
    const uint32_t charge = visit->substance->corrodes.charge;
    const uint64_t health_left = points_left(visit, victim, health);
    const uint64_t charge_left = points_left(visit, visit->at, charge);
    uint64_t bite = (uint64_t)visit->substance->corrodes.bite << 16;
    if (bite > health_left) bite = health_left;
    if (bite > charge_left) bite = charge_left;

    if (take_points(visit, victim, health, bite, health_left)) {
        visit_tell(visit, ASH_DISSOLVED, victim);
        visit_replace(visit, victim, ASH_AIR);
    }
    return !take_points(visit, visit->at, charge, bite, charge_left) ||
           !visit_become(visit, visit->at, &visit->substance->corrodes.spent);
}
