// Carrying out a command on each cell of its shape.
//
// brush.c goes cell by cell. Plain drawing, with no temperature and no velocity, is most of what
// loading a level does, so fill.c does that for many cells at once.
#pragma once

#include "rules/heat.h"
#include "world/world.h"

// ash_apply_heat both sets a temperature and adds to one. For a gust, ash_apply_throw throws
// only light powder.
ash_command_step ash_apply_draw, ash_apply_ignite, ash_apply_throw, ash_apply_heat, ash_apply_tint;

enum { FILL_LANES = 16 };
typedef int8_t fill_lanes __attribute__((vector_size(FILL_LANES)));

// A command that is being carried out.
typedef struct ash_brush {
    ash_world *world;
    const ash_command *command;
    uint64_t key;
    ash_latent_pool latent_pool;
    ash_chance density;
    int vx, vy;       // In 256ths of a cell a tick.
    bool damages;     // Terrain that it removes may leave other terrain to collapse.
    bool acts_on_air; // Otherwise empty chunks are skipped.
    size_t flyers;    // The most cells that it can launch.

    // New cells, with no shade yet, of the material that fill.c last drew. Zeroed, they are air.
    ash_material fresh_material;
    fill_lanes fresh[PLANE_COUNT];
} ash_brush;

static inline uint64_t brush_random(const ash_brush *b, int x, int y) {
    return grid_random_at(&b->world->grid, b->key, x, y);
}

// Draws a run of the shape that lies within the world.
void ash_fill_run(ash_brush *b, ash_run run, int y);
