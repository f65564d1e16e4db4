// Drains and sources. A source keeps its material in its life byte, counted down from full, since
// life is only ever expected to fall. So it can copy only the first 256 materials.
#include "rules/visit.h"

static bool is_loose(const ash_visit *visit, ptrdiff_t at) {
    const int rank = grid_rank(visit->grid, at);
    return rank != RANK_AIR && rank < RANK_BODY;
}

static ash_material kept_at(const ash_visit *visit, ptrdiff_t at) {
    return (ash_material)(UINT8_MAX - visit->grid->plane[PLANE_LIFE][at]);
}

// What a source can learn from a neighbor; air for nothing. It never learns a crumb of a solid.
static ash_material lesson_from(const ash_visit *visit, ptrdiff_t at) {
    const ash_substance *other = visit_substance(visit, at);
    if (other->copies) return kept_at(visit, at);
    const ash_material material = grid_material(visit->grid, at);
    return other->rank < RANK_BODY && material <= UINT8_MAX ? material : ASH_AIR;
}

static bool has_work(const ash_visit *visit, int side) {
    const ptrdiff_t at = visit_side(visit, side);
    if (!visit_has_side(visit, side)) return false;
    if (!visit->substance->copies) return is_loose(visit, at);
    return kept_at(visit, visit->at) == ASH_AIR ? lesson_from(visit, at) != ASH_AIR
                                                : grid_rank(visit->grid, at) == RANK_AIR;
}

bool ash_could_plumb(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (has_work(visit, side)) return true;
    return false;
}

void ash_plumb(ash_visit *visit) {
    const int first = rng_below(&visit->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        const int side = (first + i) % SIDE_COUNT;
        if (!has_work(visit, side)) continue;
        const ptrdiff_t at = visit_side(visit, side);
        const ash_material kept = visit->substance->copies ? kept_at(visit, visit->at) : ASH_AIR;
        if (visit->substance->copies && kept == ASH_AIR) {
            visit->grid->plane[PLANE_LIFE][visit->at] =
                (uint8_t)(UINT8_MAX - lesson_from(visit, at));
            visit_mark_dirty(visit);
        } else {
            visit_replace(visit, at, kept);
        }
    }
}
