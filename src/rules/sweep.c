#include "rules/sweep.h"

#include "rules/heat.h"

#include <string.h>

// Lets new stirs wake the chunks beside them at once.
static void publish_stirs(ash_sweep *sweep, ash_chunks *chunks, int band) {
    ash_columns *const published = &chunks->bands[band].stirred;
    if (memcmp(published, &sweep->stirred, sizeof *published) == 0) return;
    *published = sweep->stirred;
    if (sweep->column_count == chunks->column_count) return;
    sweep->awake = ash_chunks_awake(chunks, band);
    sweep->column_count = columns_list(&sweep->awake, sweep->columns);
}

void ash_sweep_band(const ash_rules *rules, const ash_scratch *scratch, int band) {
    ash_grid *const grid = rules->grid;
    ash_sweep sweep = {.rules = rules,
                       .grid = grid,
                       .scratch = scratch,
                       .work = &rules->bands[band],
                       .stirred = grid->chunks.bands[band].stirred,
                       .awake = ash_chunks_awake(&grid->chunks, band)};
    sweep.column_count = columns_list(&sweep.awake, sweep.columns);
    ash_sweep_kernel *const contact = ASH_PICK_KERNEL(rules->simd, ash_contact_row);
    ash_sweep_kernel *const slide = ASH_PICK_KERNEL(rules->simd, ash_slide_row);

    const int end = min_int((band + 1) * CHUNK_HEIGHT, grid->height);
    for (sweep.y = band * CHUNK_HEIGHT; sweep.y < end; sweep.y++) {
        sweep.row = grid_index(grid, 0, sweep.y);
        if (grid_has_heat(grid)) {
            ASH_PICK_KERNEL(rules->simd, ash_heat_row)(&sweep);
            publish_stirs(&sweep, &grid->chunks, band);
        }
        contact(&sweep);
        publish_stirs(&sweep, &grid->chunks, band);
        slide(&sweep);
        publish_stirs(&sweep, &grid->chunks, band);
    }
}
