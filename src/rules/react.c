// A visit to a cell: its acid, its reactions with its neighbors, and its lifetime.
#include "rules/heat.h"
#include "rules/visit.h"

// A cell's reaction with exactly this material, or NULL.
static const ash_reaction *search_reactions(const ash_visit *visit, ash_material other) {
    const ash_reaction *first = visit->materials->reactions.items + visit->props->first_reaction;
    for (size_t count = visit->props->reaction_count; count > 1; count -= count / 2)
        if (first[count / 2 - 1].with < other) first += count / 2;
    return first->with == other ? first : NULL;
}

// A tag never stands for the cell's own material.
static const ash_reaction *search_tag_reactions(const ash_visit *visit, ash_material other) {
    const ash_material_props *props = visit->props;
    if (&visit->materials->properties[other] == props) return NULL;
    const ash_reaction *const end =
        visit->materials->reactions.items + props->first_reaction + props->reaction_count;
    for (const ash_reaction *each = end - props->tag_reaction_count; each < end; each++)
        if (material_is(visit->materials, other, each->with)) return each;
    return NULL;
}

// The reaction with the neighbor on one side, or NULL.
static const ash_reaction *reaction_with(const ash_visit *visit, int side) {
    const ash_material other = grid_material(visit->grid, visit_side(visit, side));
    const ash_reaction *found = search_reactions(visit, other);
    if (!found) found = search_reactions(visit, visit->materials->properties[other].counts_as);
    if (!found) found = search_tag_reactions(visit, other);
    return found && found->sides >> side & 1 ? found : NULL;
}

// A bit for each side whose neighbor may be a reaction's partner; `partners` has false positives.
static inline unsigned likely_sides(const ash_visit *visit) {
    unsigned sides = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const unsigned other = visit->grid->plane[PLANE_MATERIAL][visit_side(visit, side)];
        sides |= (unsigned)(visit->props->partners >> other % 64 & 1) << side;
    }
    return sides ? sides & visit_inner_sides(visit) : 0;
}

static void add_heat(const ash_visit *visit, ptrdiff_t at, int steps) {
    const ash_grid_cell cell = grid_get(visit->grid, at);
    grid_put(visit->grid, at, ash_cell_started_at(visit->materials, cell, cell_heat(cell) + steps));
    visit_mark_dirty(visit);
}

// A reaction with one side is about lying on or under something, so it waits for a cell to land.
static bool waits_for_landing(const ash_visit *visit, const ash_reaction *reaction) {
    return reaction->sides != (1 << SIDE_COUNT) - 1 &&
           rank_falls(grid_rank(visit->grid, visit->at)) &&
           visit->grid->plane[PLANE_MOTION][visit->at] & MOTION_SPEED;
}

// Rolls for the reactions on those sides. False if the cell has become something else.
static bool react(ash_visit *visit, unsigned sides) {
    const int right_first = rng_below(&visit->rng, 2);
    const int order[SIDE_COUNT] = {SIDE_BELOW, SIDE_LEFT + right_first, SIDE_RIGHT - right_first,
                                   SIDE_ABOVE};
    for (int i = 0; i < SIDE_COUNT; i++) {
        if (!(sides >> order[i] & 1)) continue;
        const ash_reaction *const reaction = reaction_with(visit, order[i]);
        if (!reaction || !rng_chance(&visit->rng, reaction->chance) ||
            waits_for_landing(visit, reaction))
            continue;
        if (reaction->wear && !visit_wear(visit, visit->at, reaction->wear)) continue;
        const ptrdiff_t other = visit_side(visit, order[i]);
        if (reaction->report)
            happenings_add_reaction(&visit->grid->happenings, visit->x, visit->y,
                                    grid_material(visit->grid, visit->at),
                                    grid_material(visit->grid, other));
        visit_become(visit, other, &reaction->other_becomes);
        const bool changed = visit_become(visit, visit->at, &reaction->becomes);
        if (reaction->heats) {
            add_heat(visit, visit->at, reaction->heats);
            add_heat(visit, other, reaction->heats);
        }
        if (changed) return false;
    }
    return true;
}

// A bit for each side whose neighbor the cell can light, melt or boil, and has not yet.
static unsigned sides_to_scorch(const ash_visit *visit) {
    unsigned sides = 0;
    for (int side = 0; visit->props->heat.scorches && side < SIDE_COUNT; side++) {
        const ptrdiff_t at = visit_side(visit, side);
        const ash_material_props *other = visit_props(visit, at);
        const bool changes = other->heat.high < visit->props->heat.scorches &&
                             other->heat.conducts && !other->heat.constant;
        sides |= (unsigned)(changes && !(visit_tag(visit, at) & TAG_BURNING)) << side;
    }
    return sides & visit_inner_sides(visit);
}

static void scorch(const ash_visit *visit) {
    for (uint64_t sides = sides_to_scorch(visit); sides;) {
        const ptrdiff_t at = visit_side(visit, take_lowest_bit(&sides));
        const int lack = visit->props->heat.scorches - grid_heat(visit->grid, at);
        if (lack > 0) add_heat(visit, at, divide_up(lack, 2));
    }
}

static bool ages_by_visits(const ash_material_props *props) {
    return props->lifetime.expires && (props->tag & TAG_ALWAYS_VISITED) == TAG_ALWAYS_VISITED;
}

static bool touches_air(const ash_visit *visit) {
    const unsigned sides = visit->grid->open ? ~0u : visit_inner_sides(visit);
    for (int side = 0; side < SIDE_COUNT; side++)
        if (sides >> side & 1 && grid_rank(visit->grid, visit_side(visit, side)) == RANK_AIR)
            return true;
    return false;
}

// A vapor whose lifetime ends in its condensate gives its latent heat to the air. With no air
// beside it that heat would vanish, so it gets a little more life.
static void expire(ash_visit *visit) {
    const ash_material_props *props = visit->props;
    const ash_material product = props->lifetime.becomes.material[0];
    if (props->rank < RANK_AIR && product != ASH_AIR &&
        product == props->heat.cooled.becomes.material[0] && !touches_air(visit)) {
        visit->grid->plane[PLANE_LIFE][visit->at] = (uint8_t)divide_up(props->life, 4);
        visit_mark_dirty(visit);
    } else {
        visit_become(visit, visit->at, &props->lifetime.becomes);
    }
}

static void react_cell(ash_visit *visit) {
    const ash_material_props *props = visit->props;
    if (props->drains || props->copies) ash_drain_or_copy(visit);
    if (props->heat.scorches) scorch(visit);
    const unsigned sides = props->partners ? likely_sides(visit) : 0;
    if (sides && !react(visit, sides)) return;
    if (ages_by_visits(props) && visit_wear(visit, visit->at, props->lifetime.wear)) expire(visit);
}

void ash_react_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_VISITS);
    int *const acids = sweep->scratch->places;
    int acid_count = 0;
    while (queue_has_any(cells)) {
        acids[acid_count] = queue_take(&cells);
        visit_cell(&visit, acids[acid_count]);
        acid_count += visit.props->corrodes.charge != 0;
        react_cell(&visit);
    }
    if (acid_count) ash_corrode_cells(sweep, acids, acid_count);
}

void ash_visit_prompt_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_EXPIRY);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        if (visit.props->copies) ash_copy_if_unset(&visit);
        if (visit.props->lifetime.expires && sweep->grid->plane[PLANE_LIFE][visit.at] == 0)
            expire(&visit);
    }
}

static bool could_react(const ash_visit *visit) {
    if (visit->props->lifetime.expires) return true;
    if ((visit->props->drains || visit->props->copies) && ash_could_drain_or_copy(visit))
        return true;
    if (visit->props->corrodes.charge && ash_could_corrode(visit)) return true;
    if (visit->props->heat.scorches && sides_to_scorch(visit)) return true;
    for (uint64_t sides = likely_sides(visit); sides;)
        if (reaction_with(visit, take_lowest_bit(&sides))) return true;
    return false;
}

bool ash_any_could_react(ash_sweep *sweep, int place, uint64_t cells) {
    ash_visit visit = visits_begin(sweep, FOR_VISITS);
    while (cells) {
        visit_cell(&visit, place + take_lowest_bit(&cells));
        if (could_react(&visit)) return true;
    }
    return false;
}
