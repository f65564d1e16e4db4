// The scalar rules. A visit is one rule's work on one cell, which it does with the cells around it.
#pragma once

#include "rules/sweep.h"

// Each takes cells of the sweep's band, and checks again what it finds there, since an earlier
// visit may have changed it.
void ash_catch_cells(ash_sweep *sweep, ash_queue cells);
void ash_burn_cells(ash_sweep *sweep, ash_queue cells);
void ash_react_cells(ash_sweep *sweep, ash_queue cells);

// For what cannot wait for a random visit: a lifetime that is over, and a source that would miss
// the first matter to run past it.
void ash_visit_prompt_cells(ash_sweep *sweep, ash_queue cells);

// Whether a visit to any of these cells, a bit each from `place` on, could change something.
bool ash_any_could_react(ash_sweep *sweep, int place, uint64_t cells);

typedef struct ash_visit {
    // The same for a whole band.
    ash_sweep *sweep;
    const ash_grid *grid;
    const ash_materials *materials;
    ptrdiff_t step[SIDE_COUNT];
    uint64_t key;
    ash_bounds running; // The cells of the grid that run.
    unsigned
        inner_width; // How many of those columns from the second on have no cell at their edge.

    int x, y;
    ptrdiff_t at;
    const ash_material_props *props;
    ash_rng rng;
} ash_visit;

// Visits the acid cells at `places`, and overwrites that list.
void ash_corrode_cells(ash_sweep *sweep, int *places, int count);

// Sets hot fuel alight. False if it has no air.
bool ash_set_alight(ash_visit *visit);

// The work of a cell that drains or copies.
void ash_drain_or_copy(ash_visit *visit);
void ash_copy_if_unset(ash_visit *visit);

bool ash_could_corrode(const ash_visit *visit);
bool ash_could_drain_or_copy(const ash_visit *visit);

static inline ash_visit visits_begin(ash_sweep *sweep, ash_purpose purpose) {
    const ash_grid *grid = sweep->grid;
    const ash_bounds running = grid_running_cells(grid);
    return (ash_visit){
        .sweep = sweep,
        .grid = grid,
        .materials = sweep->rules->materials,
        .step = {[SIDE_BELOW] = grid->stride,
                 [SIDE_LEFT] = -1,
                 [SIDE_RIGHT] = 1,
                 [SIDE_ABOVE] = -grid->stride},
        .key = key_for_places(sweep->grid, sweep_key(sweep, purpose)),
        .running = running,
        .inner_width = sweep->top > running.top && sweep->top + CHUNK_HEIGHT <= running.bottom
                           ? (unsigned)max_int(bounds_columns(running) - 2, 0)
                           : 0,
    };
}

static inline const ash_material_props *visit_props(const ash_visit *visit, ptrdiff_t at) {
    return &visit->materials->properties[grid_material(visit->grid, at)];
}

static inline void visit_cell(ash_visit *visit, int place) {
    visit->x = place_x(place);
    visit->y = visit->sweep->top + place_row(place);
    visit->at = grid_index(visit->grid, visit->x, visit->y);
    visit->props = visit_props(visit, visit->at);
    visit->rng = rng_for(visit->key, place);
}

static inline void visit_mark_dirty(const ash_visit *visit) {
    sweep_mark_dirty(visit->sweep, visit->x);
}

static inline ptrdiff_t visit_side(const ash_visit *visit, int side) {
    return visit->at + visit->step[side];
}

// A bit for each side where the world runs. Beyond its edge or a limit, the material reads as air.
static inline unsigned visit_inner_sides(const ash_visit *visit) {
    const int x = visit->x, y = visit->y;
    const ash_bounds *in = &visit->running;
    if ((unsigned)(x - in->left - 1) < visit->inner_width) return (1 << SIDE_COUNT) - 1;
    return (unsigned)(y < in->bottom) << SIDE_BELOW | (unsigned)(x > in->left) << SIDE_LEFT |
           (unsigned)(x < in->right) << SIDE_RIGHT | (unsigned)(y > in->top) << SIDE_ABOVE;
}

static inline bool visit_has_side(const ash_visit *visit, int side) {
    return visit_inner_sides(visit) >> side & 1;
}

static inline int visit_tag(const ash_visit *visit, ptrdiff_t at) {
    return visit->grid->plane[PLANE_TAG][at];
}

static inline void visit_note_edit(const ash_visit *visit, ptrdiff_t at, ash_edit_kind kind) {
    const int x = (int)(at % visit->grid->stride), y = (int)(at / visit->grid->stride);
    ash_band_work *const work = visit->sweep->work;
    ash_chunk_edits *const edits = &work->edits[x / CHUNK_WIDTH];
    edits->rows[y - visit->sweep->top + 1][kind] |= (uint64_t)1 << x % CHUNK_WIDTH;
    columns_add(&work->edited, x / CHUNK_WIDTH);
}

// Overwrites the cell or one beside it. Every rule that may make or remove terrain goes through
// this, so that the collapse hears of it. The caller marks the chunk dirty.
static inline void visit_put(const ash_visit *visit, ptrdiff_t at, ash_grid_cell *cell) {
    if (visit->sweep->rules->notes_edits) {
        const ash_edit_kind kind =
            edit_between(grid_rank(visit->grid, at), (int8_t)cell->plane[PLANE_RANK]);
        if (kind != EDIT_NONE) visit_note_edit(visit, at, kind);
        flag_if_formed(visit->grid, at, cell);
    }
    grid_put_from(visit->grid, at, cell);
}

// Reports an event to the host, for the cell or one beside it, before that is replaced.
static inline void visit_report(const ash_visit *visit, ash_happening_kind kind, ptrdiff_t at) {
    happenings_add(&visit->grid->happenings, kind, visit->x, visit->y,
                   grid_material(visit->grid, at));
}

// Replaces the cell or one beside it. ASH_NO_MATERIAL leaves it, and gives false. A material with
// no temperature of its own takes that of the cell.
static inline bool visit_replace(ash_visit *visit, ptrdiff_t at, ash_material material) {
    if (material == ASH_NO_MATERIAL) return false;
    ash_grid_cell cell;
    cell_make_in(&cell, visit->materials, material, &visit->rng);
    if (grid_has_heat(visit->grid) && material != ASH_AIR &&
        !visit->materials->properties[material].heat.start) {
        EACH_PLANE_UNROLLED(p, PLANES_HEAT) cell.plane[p] = visit->grid->plane[p][at];
    }
    visit_put(visit, at, &cell);
    visit_mark_dirty(visit);
    return true;
}

static inline bool visit_become(ash_visit *visit, ptrdiff_t at, const ash_outcome *outcome) {
    return visit_replace(visit, at, outcome_pick(outcome, &visit->rng));
}

// Takes life from the cell or one beside it. True if it has none left.
static inline bool visit_wear(ash_visit *visit, ptrdiff_t at, ash_wear wear) {
    uint8_t *const life = &visit->grid->plane[PLANE_LIFE][at];
    const int left = max_int(*life - rng_round(&visit->rng, wear), 0);
    *life = (uint8_t)left;
    visit_mark_dirty(visit);
    return left == 0;
}
