// Worlds in which terrain falls.
#pragma once

#include "stage.h"

static inline ash_world *collapsing(int width, int height, ash_edges edges) {
    ash_world_def def = stage_def(width, height, 1);
    def.collapse = true;
    def.edges = edges;
    return stage_from(&def);
}

static inline ash_world *walled(int width, int height) {
    return collapsing(width, height, ASH_EDGES_WALL);
}

// Erases a shape in play, and returns how many cells come loose as bodies.
static inline int cut(ash_world *world, ash_shape shape) {
    if (!ash_world_tick(world)) run(world, 1);
    put(world, "air", shape);
    return (int)step_for(world, ASH_EVENT_TERRAIN_FELL, NULL);
}
