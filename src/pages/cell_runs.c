#include "pages/cell_runs.h"

#include "pages/page.h"

static bool are_alike(const ash_grid_cell *a, const ash_grid_cell *b) {
    _Static_assert(PLANE_COUNT - 8 > PLANE_TAG && PLANE_COUNT <= 16,
                   "two words cover a cell, and only the first has its tag");
    uint64_t words[2][2];
    for (int i = 0; i < 2; i++) {
        memcpy(&words[i][0], (i ? a : b)->plane, 8);
        memcpy(&words[i][1], (i ? a : b)->plane + PLANE_COUNT - 8, 8);
    }
    return words[0][1] == words[1][1] &&
           !((words[0][0] ^ words[1][0]) & ~((uint64_t)TAG_SHADE << 8 * PLANE_TAG));
}

static size_t run_from(const ash_grid_cell *cells, size_t left) {
    size_t length = 1;
    while (length < left && length < UINT8_MAX && are_alike(cells, cells + length)) length++;
    return length;
}

ash_block *ash_cell_runs_pack(const ash_grid_cell *cells, size_t count, ash_block_heap *heap) {
    size_t run_count = 0, shade = 0;
    for (size_t at = 0, length; at < count; at += length, run_count++) {
        length = run_from(cells + at, count - at);
        if (cell_rank(cells[at]) != RANK_AIR) shade += length;
    }
    ash_block *const packed = ash_block_make(
        heap, 0, sizeof(ash_cell_runs) + run_count * sizeof(ash_cell_run) + (shade + 1) / 2);
    if (!packed) return NULL;
    ash_cell_runs *const runs = block_bytes(packed);
    uint8_t *const shades = (uint8_t *)(runs->items + run_count);
    runs->hash = ash_page_hash(cells, count * sizeof *cells);
    shade = 0;
    for (size_t at = 0, length; at < count; at += length) {
        length = run_from(cells + at, count - at);
        ash_cell_run *const run = &runs->items[runs->count++];
        *run = (ash_cell_run){cells[at], (uint8_t)length};
        run->cell.plane[PLANE_TAG] &= (uint8_t)~TAG_SHADE;
        for (size_t i = at; cell_rank(run->cell) != RANK_AIR && i < at + length; i++, shade++)
            shades[shade / 2] |=
                (uint8_t)((cells[i].plane[PLANE_TAG] & TAG_SHADE) << shade % 2 * 4);
    }
    return packed;
}
