// The scalar rules, which see one cell and the four that share a side with it.
#pragma once

#include "rules/sweep.h"

// Each takes columns of the sweep's row, and checks again what it finds there, since an earlier
// visit may have changed it.
void ash_catch_cells(ash_sweep *sweep, const uint16_t *places, int count);
void ash_visit_cells(ash_sweep *sweep, const uint16_t *places, int count);
void ash_expire_cells(ash_sweep *sweep, const uint16_t *places, int count);

// Whether a visit to any of these cells, a bit each from column `x` on, could change something.
bool ash_any_could_react(ash_sweep *sweep, int x, uint64_t cells);

typedef struct ash_visit {
    ash_sweep *sweep;
    const ash_grid *grid;
    const ash_materials *materials;
    int x;
    ptrdiff_t at;
    const ash_substance *substance;
    ptrdiff_t side[SIDE_COUNT];
    unsigned inside; // A bit for each side that is in the world.
    ash_dice dice;
} ash_visit;

// Each is false once the cell has become something else.
bool ash_burn(ash_visit *visit);
bool ash_corrode(ash_visit *visit);

// Sets hot fuel alight. False if it has no air.
bool ash_light(ash_visit *visit);

// The work of a cell that drains or copies.
void ash_plumb(ash_visit *visit);

bool ash_could_corrode(const ash_visit *visit);
bool ash_could_plumb(const ash_visit *visit);

static inline ash_visit visit_begin(ash_sweep *sweep, int x, uint64_t key) {
    const ash_grid *grid = sweep->grid;
    const ash_materials *materials = sweep->rules->materials;
    const ptrdiff_t at = sweep->row + x;
    return (ash_visit){
        .sweep = sweep,
        .grid = grid,
        .materials = materials,
        .x = x,
        .at = at,
        .substance = &materials->substances[grid_material(grid, at)],
        .side = {at + grid->stride, at - 1, at + 1, at - grid->stride},
        .inside = (unsigned)(sweep->y + 1 < grid->height) << SIDE_BELOW |
                  (unsigned)(x > 0) << SIDE_LEFT | (unsigned)(x + 1 < grid->width) << SIDE_RIGHT |
                  (unsigned)(sweep->y > 0) << SIDE_ABOVE,
        .dice = {random_mix(key, (uint64_t)x)},
    };
}

static inline bool visit_has_side(const ash_visit *visit, int side) {
    return visit->inside >> side & 1;
}

static inline int visit_tag(const ash_visit *visit, ptrdiff_t at) {
    return visit->grid->plane[PLANE_TAG][at];
}

static inline const ash_substance *visit_substance(const ash_visit *visit, ptrdiff_t at) {
    return &visit->materials->substances[grid_material(visit->grid, at)];
}

static inline void visit_note_wound(const ash_visit *visit, ptrdiff_t at, ash_material material) {
    ash_band_work *const work = visit->sweep->work;
    const int rank = grid_rank(visit->grid, at);
    if (rank < RANK_SOLID || rank <= visit->materials->substances[material].rank ||
        work->wound_count == visit->sweep->rules->wound_limit)
        return;
    const ptrdiff_t stride = visit->grid->stride;
    work->wounds[work->wound_count++] =
        (ash_spot){(uint16_t)(at % stride), (uint16_t)(at / stride)};
}

// Tells the host of the cell or one beside it, before that is replaced.
static inline void visit_tell(const ash_visit *visit, ash_happening_kind kind, ptrdiff_t at) {
    notebook_add(&visit->grid->notebook, kind, visit->x, visit->sweep->y,
                 grid_material(visit->grid, at));
}

// Replaces the cell or one beside it. ASH_NO_MATERIAL leaves it, and gives false. A material with
// no temperature of its own takes that of the cell.
static inline bool visit_replace(ash_visit *visit, ptrdiff_t at, ash_material material) {
    if (material == ASH_NO_MATERIAL) return false;
    if (visit->sweep->rules->notes_wounds) visit_note_wound(visit, at, material);
    ash_grain grain = grain_make(visit->materials, material, &visit->dice);
    if (grid_has_heat(visit->grid) && !grain_heat(grain))
        grain = grain_with_heat(grain, grid_heat(visit->grid, at));
    grid_put(visit->grid, at, grain);
    sweep_stir(visit->sweep, visit->x);
    return true;
}

static inline bool visit_become(ash_visit *visit, ptrdiff_t at, const ash_outcome *outcome) {
    return visit_replace(visit, at, outcome_pick(outcome, &visit->dice));
}

// Takes life from the cell or one beside it. True if it has none left.
static inline bool visit_wear(ash_visit *visit, ptrdiff_t at, ash_wear wear) {
    uint8_t *const life = &visit->grid->plane[PLANE_LIFE][at];
    const int left = max_int(*life - dice_round(&visit->dice, wear), 0);
    *life = (uint8_t)left;
    sweep_stir(visit->sweep, visit->x);
    return left == 0;
}
