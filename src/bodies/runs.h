// A body's places as runs, so that drawing it and reading it back take a vector of the grid at a
// time. A body keeps each cell's bytes together, and the grid keeps them in planes, so the cells
// that it shows are first gathered into planes too.
#pragma once

#include "bodies/bodies.h"
#include "bodies/rank_lanes.h"

// Up to a vector's worth of a run.
typedef struct ash_segment {
    int x, y;
    uint32_t first, end; // In the body's `shown`: its first place, and the end of the whole run.
} ash_segment;

#define EACH_SEGMENT(segment, list)                                                                \
    for (const ash_shown_run *run_ = (list).items, *end_ = run_ ? run_ + (list).count : NULL;      \
         run_ != end_; run_++)                                                                     \
        for (ash_segment segment = {run_->x, run_->y, run_->first, run_[1].first};                 \
             (segment).first < (segment).end;                                                      \
             (segment).first += VEC_LANES, (segment).x += VEC_LANES)

// The lanes that hold its places.
static inline vec segment_lanes(ash_segment segment) {
    static const int8_t STEP[2 * VEC_LANES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                               -1, -1, -1, -1, -1, -1, -1, -1};
    return vec_load(STEP + VEC_LANES - min_int((int)(segment.end - segment.first), VEC_LANES));
}

// Those of them that hold air.
static inline vec segment_vacant(const ash_grid *grid, ash_segment segment) {
    return segment_lanes(segment) &
           (lanes_at(grid, PLANE_RANK, grid_index(grid, segment.x, segment.y)) == RANK_AIR);
}

// Lists the runs of `shown` in `runs`, which must have room for one more than there are places.
void ash_body_find_runs(ash_rigid *body);

// From row `top` to `bottom`, writes the planes other than the rank to a body's places, and clears
// them where it has left air. It also
// writes back, unchanged, up to VEC_LANES - 1 cells to the right of each.
void ash_body_put_cells(const ash_grid *grid, const ash_rigid *body, int top, int bottom);

// Lists the indices of the places that differ, in some of these planes, from the cells that they
// show. Returns how many there are.
size_t ash_body_list_differences(const ash_grid *grid, const ash_rigid *body, ash_plane_set planes,
                                 uint32_t *indices);
