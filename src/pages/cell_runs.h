// An array of cells, packed as runs, for the bodies that wait outside an endless world's live area.
// Shades are random and would end every run, so they are kept apart.
#pragma once

#include "base/blocks.h"
#include "grid/grid.h"

typedef struct ash_cell_run {
    ash_grid_cell cell; // With no shade.
    uint8_t length;
} ash_cell_run;

// The bytes of a block. After the runs come the shades of the cells that are not air, two to a
// byte.
typedef struct ash_cell_runs {
    uint64_t hash; // The ash_page_hash of the array.
    size_t count;
    ash_cell_run items[];
} ash_cell_runs;

// NULL if memory runs out.
ash_block *ash_cell_runs_pack(const ash_grid_cell *cells, size_t count, ash_block_heap *heap);

static inline const ash_cell_runs *runs_in(const ash_block *packed) {
    return block_bytes(packed);
}

// Goes through an array's cells in order. Set `runs` if it is packed, and otherwise `cells`.
typedef struct ash_cell_reader {
    const ash_grid_cell *cells;
    const ash_cell_runs *runs;
    size_t run, in_run, shade;
} ash_cell_reader;

static inline ash_grid_cell next_cell(ash_cell_reader *reader) {
    const ash_cell_runs *runs = reader->runs;
    if (!runs) return *reader->cells++;
    ash_grid_cell cell = runs->items[reader->run].cell;
    if (++reader->in_run == runs->items[reader->run].length) reader->run++, reader->in_run = 0;
    if (cell_rank(cell) == RANK_AIR) return cell;
    const uint8_t *const shades = (const uint8_t *)(runs->items + runs->count);
    cell.plane[PLANE_TAG] |= shades[reader->shade / 2] >> reader->shade % 2 * 4 & TAG_SHADE;
    reader->shade++;
    return cell;
}
