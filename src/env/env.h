// What bodies and characters share of their world: its cells, its events and its memory.
#pragma once

#include "ashfall/events.h"
#include "currents/currents.h"

typedef ASH_ARRAY(ash_event) ash_event_list;

// An endless world has cells this far from the origin, which is room for any live area.
enum { ENDLESS_REACH = 1 << 20 };
#define ENDLESS_EXTENT                                                                             \
    ((ash_bounds){-ENDLESS_REACH, -ENDLESS_REACH, ENDLESS_REACH - 1, ENDLESS_REACH - 1})

// None of this is state.
typedef struct ash_env {
    ash_grid *grid;
    const ash_materials *materials;
    ash_flight *flight;
    ash_currents *currents;
    ash_event_list *events;
    const ash_allocator *allocator;
    const ash_jobs *jobs;
    ash_simd simd;
    bool endless;       // The world goes on past the grid.
    uint64_t key;       // For this tick's or this command's random numbers.
    bool out_of_memory; // An allocation failed, and something was left undone.
} ash_env;

// Makes room for more items. `owner` points at anything that has an `env`. On failure this sets
// `out_of_memory`, and the caller skips its work in a way that harms nothing.
#define RESERVE(owner, array, more)                                                                \
    (ASH_RESERVE((owner)->env->allocator, array, (size_t)(more)) ||                                \
     !((owner)->env->out_of_memory = true))

// Empties an array, and makes room in it.
#define RENEW(owner, array, size)                                                                  \
    ((array)->count = 0, (size_t)(size) <= (array)->capacity ||                                    \
                             env_regrow((owner)->env, &(array)->items, &(array)->capacity,         \
                                        (size_t)(size), sizeof *(array)->items))

// For RENEW. It copies no old items, and so touches no memory that may never be used.
static inline bool env_regrow(ash_env *env, void *items, size_t *capacity, size_t needed,
                              size_t item_size) {
    size_t grown = 0;
    const bool done = ash_grow(env->allocator, items, &grown,
                               needed > 2 * *capacity ? needed : 2 * *capacity, item_size);
    if (done) *capacity = grown;
    env->out_of_memory |= !done;
    return done;
}

#define PUSH(owner, array, ...)                                                                    \
    (RESERVE(owner, array, 1) ? (void)((array)->items[(array)->count++] = (__VA_ARGS__)) : (void)0)

// Names the body or shot that is behind the hurts, deaths and blasts from event `first` on.
static inline void events_blame(const ash_env *env, size_t first, uint64_t culprit) {
    for (size_t i = first; i < env->events->count; i++) {
        ash_event *const event = &env->events->items[i];
        if (event->kind == ASH_EVENT_CHARACTER_HURT || event->kind == ASH_EVENT_CHARACTER_DIED ||
            event->kind == ASH_EVENT_BODY_DAMAGED || event->kind == ASH_EVENT_BLAST)
            event->other = culprit;
    }
}

// All of the world's cells, in the grid's positions.
static inline ash_bounds env_extent(const ash_env *env) {
    return env->endless ? bounds_moved(ENDLESS_EXTENT, -env->grid->origin.x, -env->grid->origin.y)
                        : grid_bounds(env->grid);
}

// Whether a place is in the world, and holds no solid.
static inline bool is_clear(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) && grid_rank_or_edge(grid, x, y) < RANK_BODY;
}

// For a loose cell: whether it is not falling or sinking.
static inline bool has_landed(const ash_grid *grid, ptrdiff_t at) {
    const int speed = grid->plane[PLANE_MOTION][at] & MOTION_SPEED;
    return speed <= SPEED_LEAST || speed == SPEED_LANDED;
}
