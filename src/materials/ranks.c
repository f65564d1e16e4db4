// Turns weights into the rank byte that decides what sinks through what; see cell_bits.h.
#include "base/numbers.h"
#include "materials/definitions.h"

#include <stdlib.h>

// The weights of one phase, cut into ranks.
typedef struct rank_scale {
    float lightest[RANK_HEAVIEST_LIQUID]; // The least weight in each rank, in rising order.
    int count;
} rank_scale;

_Static_assert(RANK_LIGHTEST_GAS + RANK_HEAVIEST_LIQUID == 0,
               "gases and liquids have as many ranks");

static int by_weight(const void *a, const void *b) {
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

// Lets a rank take the weights up to `spread` times its lightest. False if the ranks run out.
static bool divide_into_ranks(rank_scale *scale, const float *weights, int count, double spread) {
    scale->count = 0;
    for (int i = 0; i < count; i++) {
        if (scale->count && weights[i] <= scale->lightest[scale->count - 1] * spread) continue;
        if (scale->count == RANK_HEAVIEST_LIQUID) return false;
        scale->lightest[scale->count++] = weights[i];
    }
    return true;
}

// Each weight gets its own rank while they last; after that, the least spread that fits is used.
static rank_scale build_scale(const ash_materials *materials, ash_phase phase, float *weights) {
    int count = 0;
    for (int i = ASH_AIR + 1; i < materials->count; i++) {
        const ash_material_def *def = &materials->defs->entries.items[i].resolved;
        if (def->phase == (int)phase) weights[count++] = def->weight;
    }
    qsort(weights, (size_t)count, sizeof *weights, by_weight);

    rank_scale scale = {0};
    if (divide_into_ranks(&scale, weights, count, 1)) return scale;
    double too_fine = 1, enough = 16; // 16^59 spans every float up to MAX_WEIGHT.
    for (int i = 0; i < 32; i++) {
        const double middle = (too_fine + enough) / 2;
        *(divide_into_ranks(&scale, weights, count, middle) ? &enough : &too_fine) = middle;
    }
    divide_into_ranks(&scale, weights, count, enough);
    return scale;
}

// How many ranks start below a weight, or with `or_equal` at or below it.
static int ranks_under(const rank_scale *scale, float weight, bool or_equal) {
    int count = 0;
    while (count < scale->count &&
           (or_equal ? scale->lightest[count] <= weight : scale->lightest[count] < weight)) {
        count++;
    }
    return count;
}

static int powder_rank(const ash_material_def *def, const rank_scale *liquids) {
    return RANK_POWDER + 1 + ranks_under(liquids, def->weight, false);
}

static int rank_of(const ash_material_def *def, const rank_scale *gases,
                   const rank_scale *liquids) {
    switch (def->phase) {
    case ASH_GAS: return ranks_under(gases, def->weight, true) - gases->count - 1;
    case ASH_LIQUID: return ranks_under(liquids, def->weight, true);
    case ASH_POWDER: return powder_rank(def, liquids);
    default: return def->anchored ? RANK_ANCHOR : RANK_SOLID;
    }
}

bool ash_rank_materials(ash_materials *materials) {
    float *weights = ash_allocate(&materials->allocator, (size_t)materials->count, sizeof *weights);
    if (!weights) return false;
    const rank_scale gases = build_scale(materials, ASH_GAS, weights);
    const rank_scale liquids = build_scale(materials, ASH_LIQUID, weights);
    ash_release(&materials->allocator, weights);
    materials->buoyant_rank = RANK_POWDER + 1 + ranks_under(&liquids, WATER_WEIGHT, false);
    for (int i = 0; i < liquids.count; i++)
        materials->liquid_weights[i + 1] =
            max_int((int)(liquids.lightest[i] * 1000.0), materials->liquid_weights[i] + 1);
    for (int i = ASH_AIR + 1; i < materials->count; i++) {
        const ash_material_def *def = &materials->defs->entries.items[i].resolved;
        materials->properties[i].rank = (int8_t)rank_of(def, &gases, &liquids);
        materials->properties[i].body.rubble_rank = (int8_t)powder_rank(def, &liquids);
    }
    return true;
}
