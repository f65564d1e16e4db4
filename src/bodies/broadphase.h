// Finding the bodies in a part of the world, which the grid does not say.
#pragma once

#include "bodies/bodies.h"

// Each level's tiles have twice the side of the level before.
enum { FINEST_TILE_SHIFT = 4, BROADPHASE_LEVELS = 8 };
_Static_assert((1 << (FINEST_TILE_SHIFT + BROADPHASE_LEVELS - 1)) >= 2 * ASH_MAX_BODY_SIDE,
               "the last level's tiles must hold the longest body at any angle");

typedef struct ash_broadphase_level {
    int first_list, columns;
    int bodies;
} ash_broadphase_level;

typedef struct ash_broadphase {
    ash_broadphase_level levels[BROADPHASE_LEVELS];
    int *heads; // For each list: its first slot, counted from 1, or 0.
} ash_broadphase;

bool ash_broadphase_init(ash_broadphase *broadphase, const ash_grid *grid,
                         const ash_allocator *allocator);

// Puts a body on the list for its extent, or takes it off.
void ash_broadphase_update(const ash_bodies *bodies, ash_rigid *body);
void ash_broadphase_remove(const ash_bodies *bodies, ash_rigid *body);

typedef struct ash_broadphase_query {
    ash_bounds region, tiles;
    int level, column, row, next;
} ash_broadphase_query;

// Starts a query for the bodies whose extents overlap a region; `unseen_too` includes those that
// show no cell. Their order is not part of the state, so it must not matter. None may be redrawn or
// removed meanwhile.
ash_broadphase_query ash_broadphase_begin(const ash_bodies *bodies, ash_bounds region,
                                          bool unseen_too);
ash_rigid *ash_broadphase_next(const ash_bodies *bodies, ash_broadphase_query *query);

#define EACH_BODY_IN(body, bodies, region)                                                         \
    ash_broadphase_query body##_query = ash_broadphase_begin(bodies, region, false);               \
    for (ash_rigid * (body); ((body) = ash_broadphase_next(bodies, &body##_query));)

void ash_bodies_wake_near(const ash_bodies *bodies, ash_bounds region);
