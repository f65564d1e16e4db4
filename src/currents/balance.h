// How far a row of blocks is from hydrostatic balance.
//
// Weight turns the flow only where it differs from left to right. Two blocks are compared over the
// rows that are open in both, less any powder that is afloat, so a level pool has no force on it
// however rough its bed is.
#pragma once

#include "currents/sample.h"

#include <math.h>

// At rest, the surface may have one row that is not full, and so may each layer under it. A smaller
// difference than that counts as level.
static const float LEVEL_CELLS = BLOCK + 0.5f;

// In cells of water.
static const float LEVEL_EXPANSION = 0.25f;

// What the right block weighs more than the left.
typedef struct weight_step {
    float total;
    float lower; // The part of it that acts on the node below, and not on the one above.
    float heat;  // What heat adds to the total.
} weight_step;

// A running sum and its range.
typedef struct running_sum {
    float sum, least, most;
} running_sum;

static inline float range_add(running_sum *s, float step) {
    s->sum += step;
    s->least = smaller(s->sum, s->least);
    s->most = larger(s->sum, s->most);
    return s->most - s->least;
}

// Follows a run of open blocks from left to right.
typedef struct balance {
    running_sum cells, layers, heat;
    float contrast; // Between its heaviest and lightest liquid.
    block_bits compared;
    bool tilted, unevenly_hot;
} balance;

static inline weight_step balance_add(balance *b, const ash_block_sample *left,
                                      const ash_block_sample *right) {
    if (!(left->resting | right->resting)) return (weight_step){0};
    const int rows = min_int(left->aperture, right->aperture);
    const block_bits compared = top_rows(rows) & ~(left->afloat | right->afloat);
    // Steps over different cells do not add up: they may belong to different pools.
    if (compared != b->compared) b->cells = b->layers = (running_sum){0};
    b->compared = compared;

    const block_bits from = left->resting & compared, to = right->resting & compared;
    const float before = (float)count_cells(from), after = (float)count_cells(to);
    const float heat = expansion_beyond(left, right) * smaller(before, after);
    if (heat != 0) b->unevenly_hot |= range_add(&b->heat, heat) > LEVEL_EXPANSION;
    if (from == to && left->weight == right->weight) return (weight_step){0, 0, heat};

    // A block's mean weight takes in the cells that are not compared.
    const float mean = (left->weight + right->weight) / 2;
    const bool uses_mean = ~compared && from && to;
    const float weight = uses_mean ? mean : left->weight, next = uses_mean ? mean : right->weight;
    const float total = next * after - weight * before;
    b->tilted |= range_add(&b->cells, after - before) > LEVEL_CELLS;
    if (!~compared && from && to) {
        const float lightest = smaller(left->lightest, right->lightest);
        b->contrast = larger(b->contrast, larger(left->heaviest, right->heaviest) - lightest);
        b->tilted |= range_add(&b->layers, total - lightest * (after - before)) >
                     LEVEL_CELLS * larger(b->contrast, 1.0f / WEIGHT_STEPS);
    }
    return (weight_step){
        total, (next * sum_of_depths(to) - weight * sum_of_depths(from)) / (float)rows, heat};
}
