// Drains and sources. A drain deletes the loose cells that touch it. A source remembers the first
// loose material that touches it, and fills the air beside it with that.
//
// The source stores 255 minus the material in its life byte, since other code expects life only to
// go down. So it can copy only the first 256 materials.
#include "rules/visit.h"

static bool is_loose(const ash_visit *visit, ptrdiff_t at) {
    const int rank = grid_rank(visit->grid, at);
    return rank != RANK_AIR && rank < RANK_BODY;
}

static ash_material copied_at(const ash_visit *visit, ptrdiff_t at) {
    return (ash_material)(UINT8_MAX - visit->grid->plane[PLANE_LIFE][at]);
}

// The material that a source would copy from a neighbor, or air for none. Rubble is not copied.
static ash_material material_to_copy(const ash_visit *visit, ptrdiff_t at) {
    const ash_substance *other = visit_substance(visit, at);
    if (other->copies) return copied_at(visit, at);
    const ash_material material = grid_material(visit->grid, at);
    return other->rank < RANK_BODY && material <= UINT8_MAX ? material : ASH_AIR;
}

static bool has_work(const ash_visit *visit, int side) {
    const ptrdiff_t at = visit_side(visit, side);
    if (!visit_has_side(visit, side)) return false;
    if (!visit->substance->copies) return is_loose(visit, at);
    return copied_at(visit, visit->at) == ASH_AIR ? material_to_copy(visit, at) != ASH_AIR
                                                  : grid_rank(visit->grid, at) == RANK_AIR;
}

bool ash_could_drain_or_copy(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (has_work(visit, side)) return true;
    return false;
}

void ash_drain_or_copy(ash_visit *visit) {
    const int first = rng_below(&visit->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        const int side = (first + i) % SIDE_COUNT;
        if (!has_work(visit, side)) continue;
        const ptrdiff_t at = visit_side(visit, side);
        const ash_material kept = visit->substance->copies ? copied_at(visit, visit->at) : ASH_AIR;
        if (visit->substance->copies && kept == ASH_AIR) {
            visit->grid->plane[PLANE_LIFE][visit->at] =
                (uint8_t)(UINT8_MAX - material_to_copy(visit, at));
            visit_mark_dirty(visit);
        } else {
            visit_replace(visit, at, kept);
        }
    }
}
