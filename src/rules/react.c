// A visit to a cell: its fire, its acid, its reactions with its neighbors, and its lifetime.
#include "rules/heat.h"
#include "rules/visit.h"

typedef struct reaction_list {
    const ash_reaction *first, *end;
} reaction_list;

static reaction_list reactions_with(const ash_visit *visit, int side) {
    if (!visit_has_side(visit, side)) return (reaction_list){NULL, NULL};
    const ash_material other = grid_material(visit->grid, visit->side[side]);
    const ash_reaction *first =
        visit->materials->reactions.items + visit->substance->first_reaction;
    const ash_reaction *const all_end = first + visit->substance->reaction_count;
    for (size_t count = visit->substance->reaction_count; count > 1; count -= count / 2)
        if (first[count / 2 - 1].with < other) first += count / 2;
    const ash_reaction *end = first;
    while (end < all_end && end->with == other && end->sides >> side & 1) end++;
    return (reaction_list){first, end};
}

static bool may_touch_a_partner(const ash_visit *visit) {
    uint64_t found = 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        found |= visit->substance->partners >>
                 visit->grid->plane[PLANE_MATERIAL][visit->side[side]] % 64;
    return found & 1;
}

static void warm(const ash_visit *visit, ptrdiff_t at, int steps) {
    const ash_grain grain = grid_get(visit->grid, at);
    grid_put(visit->grid, at,
             ash_grain_started_at(visit->materials, grain, grain_heat(grain) + steps));
    sweep_stir(visit->sweep, visit->x);
}

// False once the cell has become something else.
static bool react(ash_visit *visit) {
    const int lean = dice_below(&visit->dice, 2);
    const int order[SIDE_COUNT] = {SIDE_BELOW, SIDE_LEFT + lean, SIDE_RIGHT - lean, SIDE_ABOVE};
    for (int i = 0; i < SIDE_COUNT; i++) {
        const reaction_list list = reactions_with(visit, order[i]);
        for (const ash_reaction *reaction = list.first; reaction != list.end; reaction++) {
            if (!dice_pass(&visit->dice, reaction->chance)) continue;
            if (reaction->wear && !visit_wear(visit, visit->at, reaction->wear)) continue;
            const bool other_changed =
                visit_become(visit, visit->side[order[i]], &reaction->other_becomes);
            const bool changed = visit_become(visit, visit->at, &reaction->becomes);
            if (reaction->heats) {
                warm(visit, visit->at, reaction->heats);
                warm(visit, visit->side[order[i]], reaction->heats);
            }
            if (changed) return false;
            if (other_changed) break;
        }
    }
    return true;
}

static bool ages_by_visits(const ash_substance *substance) {
    return substance->lifetime.mortal &&
           (substance->tag & TAG_ALWAYS_VISITED) == TAG_ALWAYS_VISITED;
}

void ash_visit_cells(ash_sweep *sweep, const uint16_t *places, int count) {
    const uint64_t key = sweep_key(sweep, FOR_VISITS);
    for (int i = 0; i < count; i++) {
        ash_visit visit = visit_begin(sweep, places[i], key);
        const ash_substance *substance = visit.substance;
        if (visit_tag(&visit, visit.at) & TAG_BURNING && !ash_burn(&visit)) continue;
        if (substance->corrodes.charge && !ash_corrode(&visit)) continue;
        if (substance->drains || substance->copies) ash_plumb(&visit);
        if (substance->partners && may_touch_a_partner(&visit) && !react(&visit)) continue;
        if (ages_by_visits(substance) && visit_wear(&visit, visit.at, substance->lifetime.wear))
            visit_become(&visit, visit.at, &substance->lifetime.becomes);
    }
}

void ash_expire_cells(ash_sweep *sweep, const uint16_t *places, int count) {
    const uint64_t key = sweep_key(sweep, FOR_EXPIRY);
    for (int i = 0; i < count; i++) {
        ash_visit visit = visit_begin(sweep, places[i], key);
        if (visit.substance->lifetime.mortal && sweep->grid->plane[PLANE_LIFE][visit.at] == 0)
            visit_become(&visit, visit.at, &visit.substance->lifetime.becomes);
    }
}

static bool could_react(const ash_visit *visit) {
    if (visit->substance->lifetime.mortal) return true;
    if ((visit->substance->drains || visit->substance->copies) && ash_could_plumb(visit))
        return true;
    if (visit->substance->corrodes.charge && ash_could_corrode(visit)) return true;
    for (int side = 0; visit->substance->reaction_count && side < SIDE_COUNT; side++) {
        const reaction_list list = reactions_with(visit, side);
        if (list.first != list.end) return true;
    }
    return false;
}

bool ash_any_could_react(ash_sweep *sweep, int x, uint64_t cells) {
    while (cells) {
        const ash_visit visit = visit_begin(sweep, x + take_lowest_bit(&cells), 0);
        if (could_react(&visit)) return true;
    }
    return false;
}
