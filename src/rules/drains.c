// Drains and sources. A drain deletes the loose cells that touch it. A source remembers the first
// loose material that touches it, and fills the air beside it with that.
//
// A source keeps the low byte of the material that it copies in its life, counted down from full
// since life is only ever expected to fall. A solid has no use for its motion byte, so that keeps
// the rest. One that does not conduct also keeps, as its own, the temperature of what it copied.
#include "rules/heat.h"
#include "rules/visit.h"

#include <stdlib.h>

static bool is_loose(const ash_visit *visit, ptrdiff_t at) {
    const int rank = grid_rank(visit->grid, at);
    return rank != RANK_AIR && rank < RANK_BODY;
}

// The material that a source gives off, or air if it has none yet.
static ash_material copied_by(const ash_visit *visit, ptrdiff_t at) {
    const int motion = visit->grid->plane[PLANE_MOTION][at];
    const int high = (motion & SOURCE_BITS_8_9) >> 1 | (motion & SOURCE_BITS_10_11) >> 2 |
                     (motion & SOURCE_BIT_12) << 1;
    const int material = high << 8 | (UINT8_MAX - visit->grid->plane[PLANE_LIFE][at]);
    // A pasted cell may hold any bytes.
    const bool is_valid = material < visit->materials->count &&
                          visit->materials->properties[material].rank < RANK_BODY;
    return is_valid ? (ash_material)material : ASH_AIR;
}

// Otherwise it gives its material off at that material's own temperature.
static bool has_copied_heat(const ash_visit *visit, ptrdiff_t at) {
    return grid_has_heat(visit->grid) && !visit_props(visit, at)->heat.conducts &&
           grid_heat(visit->grid, at);
}

// What a source can copy from a neighbor, or air for nothing. It never copies the rubble of a
// solid.
static ash_material offered_by(const ash_visit *visit, ptrdiff_t at) {
    const ash_material_props *other = visit_props(visit, at);
    if (other->copies && !is_loose(visit, at)) return copied_by(visit, at);
    return other->rank < RANK_BODY ? grid_material(visit->grid, at) : ASH_AIR;
}

static void copy_from(ash_visit *visit, ptrdiff_t at) {
    const ash_grid *grid = visit->grid;
    const ash_material material = offered_by(visit, at);
    uint8_t *const motion = &grid->plane[PLANE_MOTION][visit->at];
    *motion = (uint8_t)((*motion & ~SOURCE_MOTION) | (material >> 7 & SOURCE_BITS_8_9) |
                        (material >> 6 & SOURCE_BITS_10_11) | (material >> 9 & SOURCE_BIT_12));
    grid->plane[PLANE_LIFE][visit->at] = (uint8_t)(UINT8_MAX - material);
    visit_mark_dirty(visit);
    if (!grid_has_heat(grid) || visit->props->heat.conducts) return;
    const int heat = is_loose(visit, at) || has_copied_heat(visit, at) ? grid_heat(grid, at) : 0;
    // Near room temperature it would settle to 0, and so be forgotten.
    const bool forgets = is_loose(visit, at) && abs(heat) <= NEAR_ROOM &&
                         visit->materials->properties[material].heat.start;
    grid_put_heat(grid, visit->at, forgets ? NEAR_ROOM + 1 : heat);
}

static void give_off(ash_visit *visit, ptrdiff_t at) {
    visit_replace(visit, at, copied_by(visit, visit->at));
    if (has_copied_heat(visit, visit->at))
        grid_put_heat(visit->grid, at, grid_heat(visit->grid, visit->at));
}

static bool has_work(const ash_visit *visit, int side) {
    const ptrdiff_t at = visit_side(visit, side);
    if (!visit_has_side(visit, side)) return false;
    if (!visit->props->copies) return is_loose(visit, at);
    if (is_loose(visit, visit->at)) return false; // Rubble needs its motion byte.
    return copied_by(visit, visit->at) == ASH_AIR ? offered_by(visit, at) != ASH_AIR
                                                  : grid_rank(visit->grid, at) == RANK_AIR;
}

bool ash_could_drain_or_copy(const ash_visit *visit) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (has_work(visit, side)) return true;
    return false;
}

void ash_copy_if_unset(ash_visit *visit) {
    const int first = rng_below(&visit->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT && copied_by(visit, visit->at) == ASH_AIR; i++) {
        const int side = (first + i) % SIDE_COUNT;
        if (has_work(visit, side)) copy_from(visit, visit_side(visit, side));
    }
}

void ash_drain_or_copy(ash_visit *visit) {
    const int first = rng_below(&visit->rng, SIDE_COUNT);
    for (int i = 0; i < SIDE_COUNT; i++) {
        const int side = (first + i) % SIDE_COUNT;
        if (!has_work(visit, side)) continue;
        const ptrdiff_t at = visit_side(visit, side);
        if (!visit->props->copies) {
            visit_replace(visit, at, ASH_AIR);
        } else if (copied_by(visit, visit->at) == ASH_AIR) {
            copy_from(visit, at);
        } else {
            give_off(visit, at);
        }
    }
}
