// A page is a square of an endless world's cells, which waits compressed while it is outside the
// live area.
//
// The packed form is a list of the page's different cells, and runs of indices into that list. So
// checking, counting, saving and recasting a page look at a few cells and not at 4,096. Shades are
// random and would end every run, so they are kept apart, and only for the rows in which they are
// not those of page_shades.
#pragma once

#include "base/blocks.h"
#include "base/random.h"
#include "grid/grid.h"

enum { PAGE_SHIFT = 6, PAGE_SIDE = 1 << PAGE_SHIFT, PAGE_AREA = PAGE_SIDE * PAGE_SIDE };
_Static_assert((int)PAGE_SIDE == CHUNK_WIDTH, "a page is a column of whole chunks");

// A page's cells, row by row. A plane that the world does not use is all zero.
typedef struct ash_page_cells {
    _Alignas(8) uint8_t plane[PLANE_COUNT][PAGE_AREA];
} ash_page_cells;

// The start of a packed page's bytes. After it come:
//
//     ash_grid_cell[kinds]   the different cells, with no shade, in order of first use
//     ash_page_run[runs]     which cover the page row by row
//     32 bytes               for each bit of `shaded_rows`: two cells' shades to a byte
typedef struct ash_packed_page {
    uint64_t shaded_rows;
    uint32_t kinds, runs;
} ash_packed_page;

// Three bytes, lowest first: 12 bits for the kind of cell, and 12 for the length less 1.
typedef struct ash_page_run {
    uint8_t bytes[3];
} ash_page_run;

enum { SHADE_ROW_SIZE = PAGE_SIDE / 2 };

// Working memory for packing.
typedef struct ash_page_packer {
    ash_grid_cell kinds[PAGE_AREA];
    ash_page_run runs[PAGE_AREA];
    uint16_t table[2 * PAGE_AREA]; // Open addressing: a kind counted from 1, or 0.
    uint8_t shades[PAGE_SIDE][SHADE_ROW_SIZE];
} ash_page_packer;

// A block that holds an ash_packed_page, or NULL if memory runs out. Equal cells give equal bytes.
// A page's `column` and `row` are the world position of its corner, divided by PAGE_SIDE.
ash_block *ash_page_pack(const ash_page_cells *cells, int column, int row, ash_page_packer *packer,
                         ash_block_heap *heap);

void ash_page_unpack(const ash_packed_page *packed, int column, int row, ash_page_cells *cells);

// Whether the runs cover the page exactly, with kinds that it has.
bool ash_packed_page_is_sound(const ash_packed_page *packed);

// XXH3. The hashes of worlds and generators use it too, since each inlined copy is 4 kB.
uint64_t ash_page_hash(const void *bytes, size_t size);

// The shades that cost nothing to keep, for the 8 cells from world position (x, y) on, where x is a
// multiple of 8: a byte for each, lowest first. New ground should have them, except in its air.
static inline uint64_t page_shades(int x, int y) {
    return random_at(0, x & ~15, y) >> (x & 8) / 2 & TAG_SHADE * 0x0101010101010101u;
}

// The column or row of the page that holds a world position.
static inline int page_of(int position) {
    return position >> PAGE_SHIFT;
}

static inline ash_bounds page_bounds(int column, int row) {
    const int x = column * PAGE_SIDE, y = row * PAGE_SIDE;
    return (ash_bounds){x, y, x + PAGE_SIDE - 1, y + PAGE_SIDE - 1};
}

// The columns and rows of the pages that meet an area.
static inline ash_bounds pages_meeting(ash_bounds area) {
    return (ash_bounds){page_of(area.left), page_of(area.top), page_of(area.right),
                        page_of(area.bottom)};
}

static inline size_t packed_size(const ash_packed_page *packed) {
    return sizeof *packed + packed->kinds * sizeof(ash_grid_cell) +
           packed->runs * sizeof(ash_page_run) +
           (size_t)__builtin_popcountll(packed->shaded_rows) * SHADE_ROW_SIZE;
}

static inline ash_grid_cell *packed_kinds(const ash_packed_page *packed) {
    return (ash_grid_cell *)(packed + 1);
}

static inline ash_page_run *packed_runs(const ash_packed_page *packed) {
    return (ash_page_run *)(packed_kinds(packed) + packed->kinds);
}

static inline uint8_t *packed_shades(const ash_packed_page *packed) {
    return (uint8_t *)(packed_runs(packed) + packed->runs);
}

static inline int run_kind(ash_page_run run) {
    return run.bytes[0] | (run.bytes[1] & 15) << 8;
}

static inline int run_length(ash_page_run run) {
    return (run.bytes[1] >> 4 | run.bytes[2] << 4) + 1;
}
