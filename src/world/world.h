// What a world is made of. Whatever affects later ticks needs a row in state.c.
#pragma once

#include "ashfall/endless.h"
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

typedef struct ash_placed_cell {
    ptrdiff_t at;
    ash_grid_cell cell;
} ash_placed_cell;

struct ash_world {
    ash_world_def def;
    ash_materials *materials;
    ash_jobs jobs;
    ash_grid grid;
    ash_focus focus;
    bool has_focus;
    ash_generator *generator;  // NULL unless the definition has one.
    ash_ground ground;         // Of an endless world.
    ash_block *pages;          // The root of its store.
    struct ash_paging *paging; // NULL unless it is endless.
    ash_region limit;          // In world positions; zeroed if there is none. See limit.h.
    ASH_ARRAY(ash_placed_cell) under_wall; // Empty between ticks.
    ash_rules rules;
    ash_pattern_work patterns;
    ash_flight flight;
    ash_flight
        waiting_flight; // The cells in flight where the world does not run, in its positions.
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
    ash_block *kept_cells;    // The cells as they were last captured or restored, or NULL.
    ash_block *recording;     // The newest link of its chain, or NULL.
    bool half_restored;       // A restore ran out of memory while computing derived values.
    struct ash_change_tracker
        *tracker; // What paint/ knows of the last view that was asked for its changes.
    // Blocks that paint/ allocates when it needs them, and the world releases.
    void *painter, *light_planes;
};

// ash_world_create, but an endless world's live area is left as air, for a load or a restore.
ash_world *ash_world_create_blank(const ash_world_def *def, ash_error *error);

// ash_world_apply for a command that makes something. Returns its handle, or 0 on failure.
uint64_t ash_world_make(ash_world *world, const ash_command *command, ash_error *error);

// Carries out a command that has been checked, and does not record it. `made` gets any new handle.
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

static inline ash_bounds def_extent(const ash_world_def *def) {
    return def->endless ? ENDLESS_EXTENT : (ash_bounds){0, 0, def->width - 1, def->height - 1};
}

// All of the world's cells, in its own positions.
static inline ash_bounds world_extent(const ash_world *world) {
    return bounds_moved(env_extent(&world->env), world->grid.origin.x, world->grid.origin.y);
}

static inline int saturated(int64_t position) {
    return position < -(1 << 29) ? -(1 << 29) : position > 1 << 29 ? 1 << 29 : (int)position;
}

// Of any region. Sides that are far outside every world are brought nearer.
static inline ash_bounds region_bounds(ash_region r) {
    return (ash_bounds){saturated(r.x), saturated(r.y), saturated((int64_t)r.x + r.width - 1),
                        saturated((int64_t)r.y + r.height - 1)};
}

static inline ash_region bounds_region(ash_bounds b) {
    return (ash_region){b.left, b.top, bounds_columns(b), bounds_rows(b)};
}

// The world position of a place in the grid.
static inline ash_point world_place(const ash_world *world, ash_point place) {
    return plus(place, (ash_point){world->grid.origin.x, world->grid.origin.y});
}

// The part of a shape's bounds that is in the grid, whose positions both have. It may be empty.
static inline ash_bounds world_part_of(const ash_world *world, const ash_shape *shape) {
    return bounds_shared(ash_shape_bounds(shape), world_bounds(world));
}

// Before the first tick a world is only being drawn, and what is carved in mid-air stays there.
static inline bool world_drops_cut_terrain(const ash_world *world) {
    return world->def.collapse && world->tick > 0;
}

static inline ash_circuits world_new_circuits(ash_world *world) {
    return (ash_circuits){.env = &world->env,
                          .bodies = &world->bodies,
                          .characters = &world->characters,
                          .discharges = &world->discharges};
}

static inline uint64_t world_tick_key(const ash_world *world) {
    return random_mix(random_mix(0, world->def.seed), (uint64_t)world->tick);
}

static inline uint64_t world_command_key(const ash_world *world) {
    return random_mix(~world_tick_key(world), world->commands_this_tick);
}
