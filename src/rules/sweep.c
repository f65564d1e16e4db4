#include "rules/sweep.h"

#include "rules/heat.h"

#include <string.h>

static void list_awake(ash_sweep *sweep) {
    sweep->awake = ash_chunks_awake(&sweep->grid->chunks, sweep->band);
    sweep->column_count = columns_list(&sweep->awake, sweep->columns);
}

// Copies the sweep's dirty chunks to the grid, so that they wake their neighbors for the next rule.
static void publish_dirty(ash_sweep *sweep) {
    const ash_chunks *chunks = &sweep->grid->chunks;
    ash_columns *const published = &chunks->bands[sweep->band].dirty;
    if (memcmp(published, &sweep->dirty, sizeof *published) == 0) return;
    *published = sweep->dirty;
    if (sweep->column_count < chunks->column_count) list_awake(sweep);
}

void ash_sweep_band(const ash_rules *rules, const ash_scratch *scratch, int band) {
    const ash_grid *grid = rules->grid;
    const ash_columns awake = ash_chunks_awake(&grid->chunks, band);
    if (!columns_any(&awake)) return;
    ash_sweep sweep = {.rules = rules,
                       .grid = grid,
                       .scratch = scratch,
                       .work = &rules->bands[band],
                       .band = band,
                       .top = band * CHUNK_HEIGHT,
                       .row_count = min_int(CHUNK_HEIGHT, grid->height - band * CHUNK_HEIGHT),
                       .origin = grid_index(grid, 0, band * CHUNK_HEIGHT),
                       .dirty = grid->chunks.bands[band].dirty};
    list_awake(&sweep);

    for (int row = 0; row < sweep.row_count; row++)
        sweep.row_keys[row] = noise_key_from(
            random_at(rules->key, FOR_SWEEPING, grid->origin.y + sweep.top + row), grid->origin.x);

    if (grid_has_heat(grid)) {
        ASH_PICK_KERNEL(rules->simd, ash_conduct)(&sweep);
        publish_dirty(&sweep);
    }
    ASH_PICK_KERNEL(rules->simd, ash_contact)(&sweep);
    publish_dirty(&sweep);
    ASH_PICK_KERNEL(rules->simd, ash_slide)(&sweep);
    ASH_PICK_KERNEL(rules->simd, ash_mark_reactive_dirty)(&sweep);
    grid->chunks.bands[band].dirty = sweep.dirty;
    sweep.work->flowing = (ash_columns){{0}};
}
