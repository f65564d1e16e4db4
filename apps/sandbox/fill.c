#include "sandbox/fill.h"

#include "sandbox/draw.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

#include <stdlib.h>

enum { REACH = 1024, FLOODED = ASH_MAX_MATERIALS };

// The first cell of a horizontal run, relative to the corner of `flood.part`.
typedef struct run_start {
    int16_t x, y;
} run_start;

typedef struct flood {
    area part;
    ash_material *cells;
    bool is_open[FLOODED + 1]; // By material.
    run_start *runs;           // A stack of filled runs whose neighbors are yet to be checked.
    size_t count;
    area reached;
} flood;

static ash_material gas_as_air(const sandbox *box, ash_material material) {
    return box->phases[material] == ASH_GAS ? ASH_AIR : material;
}

// Floods each open run of a row that touches the columns from `first` to `last`.
static void flood_row(flood *f, int y, int first, int last) {
    if (y < 0 || y >= f->part.height) return;
    ash_material *const row = f->cells + (size_t)y * (size_t)f->part.width;
    for (int x = first; x <= last; x++) {
        if (!f->is_open[row[x]]) continue;
        while (x > 0 && f->is_open[row[x - 1]]) x--;
        const int start = x;
        while (x < f->part.width && f->is_open[row[x]]) row[x++] = FLOODED;
        f->runs[f->count++] = (run_start){(int16_t)start, (int16_t)y};
        f->reached = area_union(f->reached, (area){f->part.x + start, f->part.y + y, x - start, 1});
    }
}

static void spread(flood *f, cell from) {
    const int width = f->part.width;
    flood_row(f, from.y - f->part.y, from.x - f->part.x, from.x - f->part.x);
    while (f->count) {
        const run_start run = f->runs[--f->count];
        int last = run.x;
        while (last + 1 < width && f->cells[run.y * width + last + 1] == FLOODED) last++;
        flood_row(f, run.y - 1, run.x, last);
        flood_row(f, run.y + 1, run.x, last);
    }
}

// Packs a stamp of the filled cells into the start of `f->cells`.
static void make_stamp(const flood *f, ash_material material) {
    ash_material *to = f->cells;
    for (int y = f->reached.y; y < f->reached.y + f->reached.height; y++) {
        const ash_material *row = &f->cells[area_index(f->part, (cell){f->reached.x, y})];
        for (int i = 0; i < f->reached.width; i++)
            *to++ = row[i] == FLOODED ? material : ASH_NO_MATERIAL;
    }
}

void fill_region(sandbox *box) {
    const stroke *s = &box->stroke;
    const ash_material found = ash_world_cell(box->world, s->at.x, s->at.y).material;
    if (found == ASH_NO_MATERIAL || (found == s->material && !s->makes_body)) return;
    flood f = {.part = area_intersection(area_between(s->at, s->at, REACH), world_area(box))};
    for (int m = 0; m < ash_materials_count(materials_of(box)); m++)
        f.is_open[m] = gas_as_air(box, (ash_material)m) == gas_as_air(box, found);
    // Liquid fills an open vessel up to the pointer, and not the whole sky above it.
    const int phase = box->phases[s->material];
    if (f.is_open[ASH_AIR] && (phase == ASH_LIQUID || phase == ASH_POWDER) &&
        !(box->input.modifiers & SANDBOX_SHIFT))
        f.part = area_intersection(f.part, (area){f.part.x, s->at.y, f.part.width, f.part.height});
    f.cells = read_cells(box, f.part);
    f.runs = allocate(box, (size_t)(f.part.width + 1) / 2 * (size_t)f.part.height, sizeof *f.runs);
    if (f.cells && f.runs) {
        spread(&f, s->at);
        make_stamp(&f, s->material);
        stamp_in_place(box, f.reached, f.cells, s->makes_body);
    }
    free(f.cells);
    free(f.runs);
}
