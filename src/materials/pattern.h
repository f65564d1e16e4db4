// A pattern: one item of a material's `rules`, which are conditions on a cell and its eight
// neighbors, and what then happens to them. patterns/patterns.h runs them.
//
// A pattern holds no pointer and has no padding, so it is copied and hashed as bytes.
#pragma once

#include "materials/table.h"

// A pattern's spots are the 3×3 cells, row by row.
enum { SPOT_SELF = 4, SPOT_COUNT = 9 };

enum {
    MAX_PATTERNS = 64, // Of one material.
    MAX_SELECTORS = 8, // In one condition.
    MAX_COUNTER = 255,
    // Stands for the material that has the pattern, so that an heir's patterns speak of the heir.
    OWN_MATERIAL = ASH_NO_MATERIAL - 1,
};

typedef enum ash_mirror { MIRROR_NONE, MIRROR_SIDEWAYS, MIRROR_FACING, MIRROR_ALL } ash_mirror;

// It holds for a material that is any of the plain selectors, if there are any, and none of the
// negated ones.
typedef struct ash_condition {
    uint16_t count, negated; // A bit for each selector.
    ash_material selectors[MAX_SELECTORS];
} ash_condition;

typedef struct ash_cell_pattern {
    ash_condition conditions[SPOT_COUNT];
    ash_condition counted;
    uint32_t counts; // A bit for each number of counted neighbors that matches; 0 counts none.
    int32_t counter_range[2];

    ash_outcome becomes[SPOT_COUNT];
    uint32_t made, swapped; // A bit for each spot with an outcome, and for the two that trade.
    int32_t counter, add;   // The counter is set unless that is negative, and then added to.

    float chance;
    int32_t every;
    int32_t mirror;
    bool turns, report;
    bool unused[2];
} ash_cell_pattern;

static inline ash_material pattern_material(ash_material material, ash_material owner) {
    return material == OWN_MATERIAL ? owner : material;
}

static inline bool pattern_reads_counter(const ash_cell_pattern *pattern) {
    return pattern->counter_range[0] > 0 || pattern->counter_range[1] < MAX_COUNTER;
}

static inline bool pattern_writes_counter(const ash_cell_pattern *pattern) {
    return pattern->counter >= 0 || pattern->add;
}
