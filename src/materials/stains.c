// Gives each liquid that stains an index into the table's stains. A cell has five bits for it, so
// liquids with the same keys share one, and those past the last index take the nearest color.
#include "materials/definitions.h"

#include <limits.h>
#include <stdlib.h>

// Color matters more than time, and 0 means the same.
static int difference(const ash_stain *one, const ash_stain *other) {
    const ash_color a = one->color, b = other->color;
    return 2 * (abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) + abs(a.a - b.a)) +
           (one->lasts != other->lasts);
}

// Among the indices from `first` up to `end`, of which those before `*next` are taken.
static int index_for(ash_stain *stains, ash_stain stain, int first, int *next, int end) {
    int nearest = first, least = INT_MAX;
    for (int i = first; i < *next; i++) {
        if (difference(&stains[i], &stain) >= least) continue;
        least = difference(&stains[i], &stain);
        nearest = i;
    }
    if (least == 0 || *next == end) return nearest;
    stains[*next] = stain;
    return (*next)++;
}

void ash_compile_stains(ash_materials *materials) {
    int next_wet = 1, next_other = WASHING_STAINS;
    for (int i = 0; i < MAX_STAINS; i++) materials->stains[i] = (ash_stain){.lasts = 1};
    for (int i = 0; i < materials->count; i++) {
        const ash_material_def *def = &materials->defs->entries.items[i].resolved;
        if (!def->stains.on || def->phase != ASH_LIQUID) continue;
        const ash_stain stain = {def->stains.color, def->stains.lasts};
        materials->properties[i].stain =
            (uint8_t)(def->stains.washes
                          ? index_for(materials->stains, stain, 1, &next_wet, WASHING_STAINS)
                          : index_for(materials->stains, stain, WASHING_STAINS, &next_other,
                                      MAX_STAINS));
    }
}
