// What a world is made of.
#pragma once

#include "ashfall/world.h"
#include "base/jobs.h"
#include "grid/grid.h"
#include "rules/fly.h"

struct ash_world {
    ash_world_def def;
    ash_materials *materials;
    ash_jobs jobs;
    ash_grid grid;
    ash_flight flight;
    int64_t tick;
    void *painter; // One block that paint/ allocates when it needs it, and the world releases.
};
