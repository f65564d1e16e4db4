// Keeps the built-in materials out of the way of a file that does not use them.
//
// A file that fits with the basic materials must load however many families are built in. So a
// material of those families *yields* until a file changes it: it gives up a weight of its own
// (here), its name (forms.c), and a key that disagrees with the file (resolve.c and heat.c).
#include "materials/definitions.h"

#include <math.h>

static bool has_too_many_weights(const ash_material_file *file, int phase) {
    float weights[RANK_HEAVIEST_LIQUID];
    int count = 0;
    for (int i = ASH_AIR + 1; i < file->materials->count; i++) {
        const ash_material_def *def = &file_entry(file, i)->resolved;
        int at = 0;
        if (def->phase != phase) continue;
        while (at < count && weights[at] != def->weight) at++;
        if (at == RANK_HEAVIEST_LIQUID) return true;
        if (at == count) weights[count++] = def->weight;
    }
    return false;
}

static void take_nearest_weight(const ash_material_file *file, ash_material_def *def) {
    const float own = def->weight;
    float least = INFINITY;
    for (int i = ASH_AIR + 1; i < file->materials->count; i++) {
        const ash_material_entry *other = file_entry(file, i);
        const float distance = fabsf(other->resolved.weight - own);
        if (other->yields || other->resolved.phase != def->phase || distance >= least) continue;
        least = distance;
        def->weight = other->resolved.weight;
    }
}

void ash_yield_weights(const ash_material_file *file) {
    for (int phase = ASH_GAS; phase <= ASH_LIQUID; phase++) {
        if (!has_too_many_weights(file, phase)) continue;
        for (int i = ASH_AIR + 1; i < file->materials->count; i++) {
            ash_material_entry *const entry = file_entry(file, i);
            if (entry->yields && entry->resolved.phase == phase)
                take_nearest_weight(file, &entry->resolved);
        }
    }
}
