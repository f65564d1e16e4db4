// Melting, boiling, freezing, condensing and catching light.
#include "rules/heat.h"
#include "rules/visit.h"

// Ice to water to steam is two. A file may have a ring of changes, which must end somewhere.
enum { MOST_CHANGES = 4 };

// How far below its freezing point a liquid with nothing to freeze onto can go.
enum { SUPERCOOLING = 25 * HEAT_STEPS };

static const ash_substance *substance_of(const ash_materials *materials, ash_grid_cell cell) {
    return &materials->substances[cell_material(cell)];
}

// The change that a cell is past the threshold of, or NULL. With `latent`, the heat goes back to
// the threshold, and the change comes by chance.
static inline const ash_change *change_due(const ash_substance *substance, int *heat, bool latent,
                                           ash_rng *rng) {
    const int sign = *heat > substance->heat.heated.at ? 1 : -1;
    const ash_change *rule = sign > 0 ? &substance->heat.heated : &substance->heat.cooled;
    const int excess = (*heat - rule->at) * sign;
    if (excess <= 0) return NULL;
    if (!latent) return rule;
    *heat = rule->at + sign * max_int(excess - rule->latent, 0);
    return rng_below(rng, rule->latent) < excess ? rule : NULL;
}

static inline ash_grid_cell change(const ash_materials *materials, ash_grid_cell cell, int heat,
                                   bool latent, ash_rng *rng) {
    for (int i = 0; i < MOST_CHANGES; i++) {
        const ash_substance *substance = substance_of(materials, cell);
        if (substance->heat.constant) return cell_with_heat(cell, substance->heat.start);
        const ash_change *rule = change_due(substance, &heat, latent, rng);
        if (!rule) break;
        cell = cell_make(materials, outcome_pick(&rule->becomes, rng), rng);
    }
    return cell_with_heat(cell, heat);
}

ash_grid_cell ash_cell_heated(const ash_materials *materials, ash_grid_cell cell, int steps,
                              ash_rng *rng) {
    if (!substance_of(materials, cell)->heat.conducts) return cell;
    const int heat = clamp_int(cell_heat(cell) + steps, HEAT_LEAST, HEAT_MOST);
    if (cell.plane[PLANE_TAG] & TAG_BURNING) return cell_with_heat(cell, heat);
    return change(materials, cell, heat, true, rng);
}

ash_grid_cell ash_cell_brought_to(const ash_materials *materials, ash_grid_cell cell, int heat,
                                  ash_rng *rng) {
    const ash_substance *substance = substance_of(materials, cell);
    if (!substance->heat.conducts) return cell;
    if (tag_is_alight(cell.plane[PLANE_TAG]) && heat <= substance->heat.ignites)
        cell.plane[PLANE_TAG] &= (uint8_t)~TAG_BURNING;
    return change(materials, cell, heat, false, rng);
}

ash_grid_cell ash_cell_started_at(const ash_materials *materials, ash_grid_cell cell, int heat) {
    const ash_substance *substance = substance_of(materials, cell);
    if (!substance->heat.conducts) return cell;
    // The sweep does not look at rows that are all at room temperature.
    const bool overlooked = heat == 0 && (substance->heat.low > 0 || substance->heat.high < 0);
    return cell_with_heat(cell, overlooked ? 1 : heat);
}

// Whether it lies, with other loose matter, on something lighter. It looks no further than a fall.
static bool is_sinking(const ash_visit *visit) {
    const ash_grid *grid = visit->grid;
    const int weight = min_int(grid_rank(grid, visit->at), RANK_POWDER);
    for (int down = 1; down <= LONGEST_FALL; down++) {
        const int rank = grid_rank(grid, visit->at + down * grid->stride);
        if (rank >= RANK_BODY || rank == RANK_AIR) break;
        if (rank < weight) return true;
    }
    return false;
}

static bool has_a_hold(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (visit_has_side(visit, side)
                ? grid_rank(visit->grid, visit_side(visit, side)) > RANK_BODY
                : !visit->grid->open)
            return true;
    const ptrdiff_t below = visit_side(visit, SIDE_BELOW);
    return rank_phase(grid_rank(visit->grid, below)) == ASH_POWDER &&
           !(visit->grid->plane[PLANE_MOTION][below] & MOTION_SPEED);
}

// Makes the crumbs of a solid that touch it part of it.
static void weld_crumbs(const ash_visit *visit, ash_grid_cell solid) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ptrdiff_t at = visit_side(visit, side);
        if (grid_material(visit->grid, at) != cell_material(solid) ||
            !rank_falls(grid_rank(visit->grid, at)))
            continue;
        ash_grid_cell crumb = grid_get(visit->grid, at);
        crumb.plane[PLANE_RANK] = solid.plane[PLANE_RANK];
        crumb.plane[PLANE_MOTION] = 0;
        visit_put(visit, at, crumb);
    }
}

// A still melt waits for something to freeze onto, and so casts in one piece.
static bool supercools(const ash_visit *visit, int heat) {
    const int limit = visit->substance->heat.cooled.at;
    return heat < limit && heat > max_int(limit - SUPERCOOLING, HEAT_LEAST) &&
           rank_phase(visit->substance->rank) == ASH_LIQUID && !has_a_hold(visit) &&
           !is_sinking(visit);
}

// Terrain does not fall, so what sets with nothing to hold it is a crumb. So is what was sinking,
// or lava would roof the sea over.
static void transform(ash_visit *visit, const ash_change *rule, int heat) {
    const ash_materials *materials = visit->materials;
    ash_grid_cell now =
        cell_make(materials, outcome_pick(&rule->becomes, &visit->rng), &visit->rng);
    now = change(materials, now, heat, true, &visit->rng);
    if (grid_rank(visit->grid, visit->at) < RANK_BODY && cell_rank(now) > RANK_BODY) {
        if (!is_sinking(visit) && has_a_hold(visit)) {
            weld_crumbs(visit, now);
        } else {
            now.plane[PLANE_RANK] = (uint8_t)substance_of(materials, now)->body.rubble_rank;
        }
    }
    visit_put(visit, visit->at, now);
}

void ash_heat_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_THRESHOLDS);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        const ash_substance *substance = visit.substance;
        const int before = grid_heat(sweep->grid, visit.at);
        if ((before > substance->heat.ignites && ash_light(&visit)) || supercools(&visit, before))
            continue;
        int heat = substance->heat.constant ? substance->heat.start : before;
        const ash_change *rule = change_due(substance, &heat, true, &visit.rng);
        if (rule) {
            transform(&visit, rule, heat);
        } else {
            grid_put_heat(sweep->grid, visit.at, heat);
        }
        if (rule || heat != before) visit_mark_dirty(&visit);
    }
}
