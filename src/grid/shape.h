// Turning a shape into the runs of cells that it covers.
#pragma once

#include "ashfall/commands.h"
#include "base/bounds.h"

typedef struct ash_run {
    int first, last; // Empty when last is less than first.
} ash_run;

ash_status ash_shape_check(const ash_shape *shape, ash_error *error);

ash_bounds ash_shape_bounds(const ash_shape *shape);

// The cells of one row within the shape's bounds. Every shape is convex, so they are one run.
ash_run ash_shape_row(const ash_shape *shape, int y);

static inline ash_run shape_row_within(const ash_shape *shape, ash_bounds box, int y) {
    const ash_run row = ash_shape_row(shape, y);
    return (ash_run){max_int(row.first, box.left), min_int(row.last, box.right)};
}

static inline size_t shape_stamp_index(const ash_shape *stamp, int x, int y) {
    return (size_t)(y - stamp->y) * (size_t)stamp->width + (size_t)(x - stamp->x);
}

static inline ash_material shape_stamp_cell(const ash_shape *stamp, int x, int y) {
    return stamp->cells[shape_stamp_index(stamp, x, y)];
}

// For a cell of one of its rows. Only a stamp has gaps.
static inline bool shape_has_gap_at(const ash_shape *shape, int x, int y) {
    return shape->kind == ASH_SHAPE_STAMP && shape_stamp_cell(shape, x, y) == ASH_NO_MATERIAL;
}

static inline size_t shape_stamp_size(const ash_shape *stamp) {
    return (size_t)stamp->width * (size_t)stamp->height;
}

// Turns ASH_NO_MATERIAL into air. It has no branch, which a noisy picture would mispredict.
static inline ash_material material_or_air(ash_material material) {
    return (ash_material)(material & -(material != ASH_NO_MATERIAL));
}
