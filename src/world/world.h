// What a world is made of. Whatever affects later ticks needs a row in state.c.
#pragma once

#include "ashfall/world.h"
#include "base/jobs.h"
#include "bodies/bodies.h"
#include "characters/characters.h"
#include "combat/combat.h"
#include "currents/currents.h"
#include "electricity/circuits.h"
#include "generator/generator.h"
#include "grid/grid.h"
#include "lights/lights.h"
#include "pages/store.h"
#include "patterns/patterns.h"
#include "rules/rules.h"
#include "world/schedule.h"

struct ash_world {
    ash_world_def def;
    ash_materials *materials;
    ash_jobs jobs;
    ash_grid grid;
    ash_generator *generator; // NULL unless the definition has one.
    ash_ground ground;        // Of an endless world.
    ash_block *pages;         // The root of its store.
    ash_rules rules;
    ash_pattern_work patterns;
    ash_flight flight;
    ash_currents currents;
    ash_env env;
    ash_bodies bodies;
    ash_characters characters;
    ash_circuits circuits;
    ash_discharges discharges;
    ash_combat combat;
    ash_lights lights;
    ash_schedule schedule;
    ash_event_list events;      // Of the last tick.
    ash_event_list next_events; // Since then.
    int64_t tick;
    uint64_t commands_this_tick; // Gives each command its own random numbers.
    uint64_t def_hash;
    ash_block_heap *heap;     // For snapshots, the recording and the schedule.
    ash_block *last_snapshot; // The one that was last taken or restored, or NULL.
    ash_block *recording;     // The newest link of its chain, or NULL.
    bool half_restored;       // A restore ran out of memory while computing derived values.
    struct ash_change_tracker
        *tracker; // What paint/ knows of the last view that was asked for its changes.
    // Blocks that paint/ allocates when it needs them, and the world releases.
    void *painter, *light_planes;
};

// ash_world_apply, which also gives the handle of a new body or joint.
ash_status ash_world_apply_for_handle(ash_world *world, const ash_command *command, uint64_t *made,
                                      ash_error *error);

// The same for a command of the schedule, which the recording already has.
ash_status ash_world_execute(ash_world *world, const ash_command *command, uint64_t *made,
                             ash_error *error);

// ash_world_schedule, for a command that may be early.
ash_status ash_world_schedule_timed(ash_world *world, ash_timed_command timed, ash_error *error);

// Of a chunk's place, and its bytes in some planes.
uint64_t ash_hash_chunk(const ash_grid *grid, ash_bounds chunk, ash_plane_set planes);

// Covers the materials, and not how the world is run.
uint64_t ash_world_def_hash(const ash_world_def *def);

// A name that is too long is left without its zero, and so refused.
static inline ash_body_ref ref_named(const char *name) {
    ash_body_ref ref = {0};
    for (int i = 0; name && i < ASH_BODY_NAME_SIZE && name[i]; i++) ref.name[i] = name[i];
    return ref;
}

static inline ash_bounds world_bounds(const ash_world *world) {
    return (ash_bounds){0, 0, world->grid.width - 1, world->grid.height - 1};
}

// The part of a shape's bounds that is in the world. It may be empty.
static inline ash_bounds world_part_of(const ash_world *world, const ash_shape *shape) {
    return bounds_shared(ash_shape_bounds(shape), world_bounds(world));
}

static inline uint64_t world_tick_key(const ash_world *world) {
    return random_mix(random_mix(0, world->def.seed), (uint64_t)world->tick);
}

static inline uint64_t world_command_key(const ash_world *world) {
    return random_mix(~world_tick_key(world), world->commands_this_tick);
}
