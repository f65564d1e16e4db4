// The fill tool. Gases count as air, so that a wisp of smoke leaves no hole.
#include "sandbox/state.h"

#include <stdlib.h>

enum { REACH = 1024 };

typedef struct flood {
    const sandbox *box;
    area part;
    ash_material *cells; // What has been reached becomes ASH_NO_MATERIAL.
    ash_material target;
    cell *queue;
    size_t count;
} flood;

static ash_material as_seen(const sandbox *box, ash_material material) {
    return material != ASH_NO_MATERIAL && box->phases[material] == ASH_GAS ? ASH_AIR : material;
}

static void reach(flood *f, cell c) {
    if (!area_has(f->part, c)) return;
    ash_material *there = &f->cells[area_index(f->part, c)];
    if (as_seen(f->box, *there) != f->target) return;
    *there = ASH_NO_MATERIAL;
    f->queue[f->count++] = c;
}

static area spread(flood *f, cell from) {
    area reached = area_between(from, from, 0);
    reach(f, from);
    for (size_t i = 0; i < f->count; i++) {
        const cell c = f->queue[i];
        reached = area_joined(reached, area_between(c, c, 0));
        reach(f, (cell){c.x - 1, c.y});
        reach(f, (cell){c.x + 1, c.y});
        reach(f, (cell){c.x, c.y - 1});
        reach(f, (cell){c.x, c.y + 1});
    }
    return reached;
}

void fill_region(sandbox *box) {
    const stroke *s = &box->stroke;
    const ash_material found = ash_world_cell(box->world, s->at.x, s->at.y).material;
    if (found == ASH_NO_MATERIAL || (found == s->material && !s->makes_body)) return;
    flood f = {.box = box,
               .part = area_shared(area_between(s->at, s->at, REACH), world_area(box)),
               .target = as_seen(box, found)};
    // Liquid fills an open vessel up to the pointer, and not the whole sky above it.
    const int phase = box->phases[s->material];
    if (f.target == ASH_AIR && (phase == ASH_LIQUID || phase == ASH_POWDER) &&
        !(box->input.modifiers & SANDBOX_SHIFT))
        f.part = area_shared(f.part, (area){f.part.x, s->at.y, f.part.width, f.part.height});
    f.cells = read_cells(box, f.part);
    f.queue = allocate(box, area_size(f.part), sizeof *f.queue);
    if (f.cells && f.queue) {
        const area reached = spread(&f, s->at);
        for (size_t i = 0; i < area_size(reached); i++) f.cells[i] = ASH_NO_MATERIAL;
        for (size_t i = 0; i < f.count; i++) f.cells[area_index(reached, f.queue[i])] = s->material;
        stamp_in_place(box, reached, f.cells, s->makes_body);
    }
    free(f.cells);
    free(f.queue);
}
