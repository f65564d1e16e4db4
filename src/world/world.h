// What a world is made of.
#pragma once

#include "ashfall/world.h"
#include "base/jobs.h"
#include "grid/grid.h"
#include "rules/rules.h"
#include "world/schedule.h"

struct ash_world {
    ash_world_def def;
    ash_materials *materials;
    ash_jobs jobs;
    ash_grid grid;
    ash_rules rules;
    ash_flight flight;
    ash_schedule schedule;
    int64_t tick;
    uint64_t commands_this_tick; // Gives each command its own random numbers.
    void *painter; // One block that paint/ allocates when it needs it, and the world releases.
};

static inline uint64_t world_tick_key(const ash_world *world) {
    return random_mix(random_mix(0, world->def.seed), (uint64_t)world->tick);
}
