// Melting, boiling, freezing, condensing and igniting.
#include "rules/heat.h"
#include "rules/visit.h"

// The most changes of state in one visit; ice to water to steam is two. A file may define a cycle.
enum { MOST_CHANGES = 4 };

// How far below its freezing point a liquid with nothing to freeze onto can go.
enum { SUPERCOOLING = 25 * HEAT_STEPS };

static const ash_material_props *props_of(const ash_materials *materials, ash_grid_cell cell) {
    return &materials->properties[cell_material(cell)];
}

// The change of state that a cell undergoes, or NULL. With a `pool`, heat past the threshold goes
// into that, and without one the change is free.
static inline const ash_change *change_due(const ash_material_props *props, int *heat,
                                           ash_latent_pool *pool) {
    const int sign = *heat > props->heat.heated.at ? 1 : -1;
    const ash_change *rule = sign > 0 ? &props->heat.heated : &props->heat.cooled;
    const int excess = (*heat - rule->at) * sign;
    if (excess <= 0) return NULL;
    if (!pool) return rule;
    *heat = rule->at + sign * max_int(excess - rule->latent, 0);
    if (excess >= rule->latent) return rule;
    const uint32_t share = UINT32_MAX / (uint32_t)rule->latent * (uint32_t)excess;
    *pool += share;
    return *pool < share ? rule : NULL; // It has wrapped around.
}

// Whether its life byte is health, charge or fuel, and not a timer or what a source copies.
static bool wears(const ash_material_props *props) {
    return props->life && !props->lifetime.expires && !props->copies;
}

// The product keeps the cell's share of life, so that a freeze and a thaw do not renew spent acid.
static ash_grid_cell product_of(const ash_materials *materials, ash_grid_cell cell,
                                const ash_change *rule, ash_rng *rng) {
    ash_grid_cell product = cell_make(materials, outcome_pick(&rule->becomes, rng), rng);
    const ash_material_props *was = props_of(materials, cell), *now = props_of(materials, product);
    if (wears(was) && wears(now))
        product.plane[PLANE_LIFE] =
            (uint8_t)divide_up(cell.plane[PLANE_LIFE] * now->life, was->life);
    return product;
}

static inline ash_grid_cell change(const ash_materials *materials, ash_grid_cell cell, int heat,
                                   ash_latent_pool *pool, ash_rng *rng) {
    for (int i = 0; i < MOST_CHANGES; i++) {
        const ash_material_props *props = props_of(materials, cell);
        if (props->heat.constant) return cell_with_heat(cell, props->heat.start);
        const ash_change *rule = change_due(props, &heat, pool);
        if (!rule) break;
        cell = product_of(materials, cell, rule, rng);
    }
    return cell_with_heat(cell, heat);
}

ash_grid_cell ash_cell_heated(const ash_materials *materials, ash_grid_cell cell, int steps,
                              ash_latent_pool *pool, ash_rng *rng) {
    if (!props_of(materials, cell)->heat.conducts) return cell;
    const int heat = clamp_int(cell_heat(cell) + steps, HEAT_LEAST, HEAT_MOST);
    if (cell.plane[PLANE_TAG] & TAG_BURNING) return cell_with_heat(cell, heat);
    return change(materials, cell, heat, pool, rng);
}

ash_grid_cell ash_cell_brought_to(const ash_materials *materials, ash_grid_cell cell, int heat,
                                  ash_rng *rng) {
    const ash_material_props *props = props_of(materials, cell);
    if (!props->heat.conducts) return cell;
    if (tag_is_alight(cell.plane[PLANE_TAG]) && heat <= props->heat.ignites)
        cell.plane[PLANE_TAG] &= (uint8_t)~TAG_BURNING;
    return change(materials, cell, heat, NULL, rng);
}

ash_grid_cell ash_cell_started_at(const ash_materials *materials, ash_grid_cell cell, int heat) {
    const ash_material_props *props = props_of(materials, cell);
    if (!props->heat.conducts) return cell;
    // The sweep does not look at rows that are all at room temperature.
    const bool skipped = heat == 0 && (props->heat.low > 0 || props->heat.high < 0);
    return cell_with_heat(cell, skipped ? 1 : heat);
}

// Whether something lighter lies under the cell, through loose matter and within one tick's fall.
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

static bool has_support(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (visit_has_side(visit, side)
                ? grid_rank(visit->grid, visit_side(visit, side)) > RANK_BODY
                : !visit->grid->open)
            return true;
    const ptrdiff_t below = visit_side(visit, SIDE_BELOW);
    return rank_phase(grid_rank(visit->grid, below)) == ASH_POWDER &&
           !(visit->grid->plane[PLANE_MOTION][below] & MOTION_SPEED);
}

// Turns the rubble of the same material that touches a new solid cell into solid too.
static void weld_rubble(const ash_visit *visit, ash_grid_cell solid) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        const ptrdiff_t at = visit_side(visit, side);
        if (grid_material(visit->grid, at) != cell_material(solid) ||
            !rank_falls(grid_rank(visit->grid, at)))
            continue;
        ash_grid_cell rubble = grid_get(visit->grid, at);
        rubble.plane[PLANE_RANK] = solid.plane[PLANE_RANK];
        rubble.plane[PLANE_MOTION] = 0;
        visit_put(visit, at, &rubble);
    }
}

// A still liquid waits for something to freeze onto, so that a casting sets in one piece.
static bool supercools(const ash_visit *visit, int heat) {
    const int limit = visit->props->heat.cooled.at;
    return heat < limit && heat > max_int(limit - SUPERCOOLING, HEAT_LEAST) &&
           rank_phase(visit->props->rank) == ASH_LIQUID && !has_support(visit) &&
           !is_sinking(visit);
}

// Changes the state of a cell in the grid. Liquid that freezes with no support becomes rubble,
// which falls as powder. So does liquid that was sinking, or lava would form a crust over the sea.
static void transform(ash_visit *visit, const ash_change *rule, int heat, ash_latent_pool *pool) {
    const ash_materials *materials = visit->materials;
    ash_grid_cell now = product_of(materials, grid_get(visit->grid, visit->at), rule, &visit->rng);
    now = change(materials, now, heat, pool, &visit->rng);
    if (grid_rank(visit->grid, visit->at) < RANK_BODY && cell_rank(now) > RANK_BODY) {
        if (!is_sinking(visit) && has_support(visit)) {
            weld_rubble(visit, now);
        } else {
            now.plane[PLANE_RANK] = (uint8_t)props_of(materials, now)->body.rubble_rank;
        }
    }
    visit_put(visit, visit->at, &now);
}

// What is left in a pool is dropped, so a new one must start with as much on average. Steps of the
// golden ratio spread a band's starts evenly over the ticks, so that their errors cancel.
static ash_latent_pool pool_start(const ash_sweep *sweep) {
    return (uint32_t)random_mix(0, (uint64_t)sweep->band +
                                       (uint64_t)(sweep->grid->origin.y / CHUNK_HEIGHT)) +
           (uint32_t)sweep->rules->tick * 0x9E3779B9u;
}

void ash_heat_cells(ash_sweep *sweep, ash_queue cells) {
    ash_visit visit = visits_begin(sweep, FOR_THRESHOLDS);
    ash_latent_pool pool = pool_start(sweep);
    while (queue_has_any(cells)) {
        visit_cell(&visit, queue_take(&cells));
        const ash_material_props *props = visit.props;
        const int before = grid_heat(sweep->grid, visit.at);
        if ((before > props->heat.ignites && ash_set_alight(&visit)) || supercools(&visit, before))
            continue;
        int heat = props->heat.constant ? props->heat.start : before;
        const ash_change *rule = change_due(props, &heat, &pool);
        if (rule) {
            transform(&visit, rule, heat, &pool);
        } else {
            grid_put_heat(sweep->grid, visit.at, heat);
        }
        if (rule || heat != before) visit_mark_dirty(&visit);
    }
}
