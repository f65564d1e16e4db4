// A world: a grid of cells that fall, flow, burn and corrode, one tick at a time.
//
// The same definition and commands give the same world, bit for bit, with any thread count and
// instruction set. Looking at a world never changes it.
#pragma once

#include "base.h"
#include "materials.h"

enum {
    ASH_MAX_WORLD_SIDE = 16384,
    ASH_TICKS_PER_SECOND = 60,
};

typedef enum ash_edges {
    ASH_EDGES_WALL, ///< Nothing leaves.
    ASH_EDGES_OPEN, ///< What leaves is gone.
} ash_edges;

/// A game's own place for the pages of an endless world that do not fit in memory. Leave it zeroed
/// for a temporary file. It is scratch space, since a save holds its own pages. Its functions are
/// called until the world and its snapshots are all destroyed, by any thread that uses one of them.
typedef struct ash_page_storage {
    /// Keeps a copy of the bytes, and returns a key for them; 0 if it cannot.
    uint64_t (*store)(const void *bytes, size_t size, void *context);
    /// Copies back what was stored under a key. False if it cannot.
    bool (*fetch)(uint64_t key, void *bytes, size_t size, void *context);
    /// The key will not be used again.
    void (*discard)(uint64_t key, size_t size, void *context);
    void *context;
} ash_page_storage;

/// Start from ash_default_world_def, so that new fields get their defaults.
typedef struct ash_world_def {
    int width, height; ///< From 1 to ASH_MAX_WORLD_SIDE.
    uint64_t seed;
    ash_edges edges;
    bool collapse; ///< Terrain that is cut loose falls as bodies.
    bool currents; ///< Liquid and air flow with momentum. Wind and fans need it.
    bool endless;  ///< The world has no edges, and the size is that of its live area.
    float ambient; ///< The light on every cell at first, from 0 to 1. light.h can change it.
    float sky;     ///< The daylight at first, from 0 to 1.
    const ash_materials *materials; ///< The world keeps a copy; NULL for the built-in ones.
    /// The terrain of an endless world, as YAML with the keys of docs/reference/generator.md.
    /// "true" gives the built-in hills and caves, and NULL gives air. The world keeps a copy.
    const char *generator;

    // The rest changes how a world runs, and never what happens in it.
    int threads; ///< Up to ASH_MAX_THREADS; 0 for one for each processor.
    ash_simd simd;
    bool sleep;  ///< Skips the chunks in which nothing can happen.
    bool record; ///< Keeps every command, for ash_world_write_recording.
    ash_allocator allocator;
    ash_job_system jobs; ///< Gets up to `threads` tasks at a time.
    size_t page_memory;  ///< Bytes of an endless world's pages that stay in memory; the rest spill.
    const char *spill_folder; ///< Where their temporary file goes; NULL for the system's choice.
    ash_page_storage storage; ///< Takes the place of that file.
} ash_world_def;

typedef struct ash_world ash_world;

/// 320×180, walled, with the built-in materials, on one thread.
ASH_API ash_world_def ash_default_world_def(void);

/// A world full of air, or NULL on failure.
ASH_API ash_world *ash_world_create(const ash_world_def *def, ash_error *error);

/// Accepts NULL.
ASH_API void ash_world_destroy(ash_world *world);

/// Runs the commands that are due, then one tick. It fails only when out of memory, or when a
/// command needs a page that cannot be read. The next step tries that command again.
ASH_API ash_status ash_world_step(ash_world *world);

/// Pages past `page_memory` spill by themselves, and stay in memory while they cannot. This tries
/// again now, and fails with ASH_ERROR_FILE and the cause, such as a full disk, if some still
/// cannot.
ASH_API ash_status ash_world_spill(ash_world *world, ash_error *error);

/// How many ticks have run.
ASH_API int64_t ash_world_tick(const ash_world *world);

/// The world's definition, with `threads` and `simd` as they are in use, and its own materials.
ASH_API ash_world_def ash_world_get_def(const ash_world *world);

/// The world's material with this name in any letter case, or ASH_NO_MATERIAL.
ASH_API ash_material ash_material_named(const ash_world *world, const char *name);

typedef struct ash_cell {
    ash_material material; ///< ASH_NO_MATERIAL outside the world.
    bool burning;          ///< Fuel that is alight. A flame is a material, and is not fuel.
    float life;            ///< The share that is left of its health, charge, fuel or lifetime.
    float vx, vy;          ///< Cells a tick.
    float temperature;     ///< In °C.
} ash_cell;

/// What is in the grid at one place, with bodies drawn in. Cells in flight are not in the grid.
ASH_API ash_cell ash_world_cell(const ash_world *world, int x, int y);

/// Writes the materials of a rectangle of the grid into `cells`, row after row, with
/// ASH_NO_MATERIAL for the places outside the world.
ASH_API void ash_world_read(const ash_world *world, int x, int y, int width, int height,
                            ash_material *cells);

/// Counts all matter, in flight and in bodies too. `counts` has room for every material, or is
/// NULL. Air counts the empty places in the grid. Returns how many cells of fuel are burning.
ASH_API int64_t ash_world_count(const ash_world *world, int64_t *counts);

typedef struct ash_world_stats {
    int awake_chunks; ///< Chunks in which something has just happened, or could.
    int flying_cells;
    int bodies, awake_bodies;
} ash_world_stats;

/// How busy the world is now.
ASH_API ash_world_stats ash_world_get_stats(const ash_world *world);

/// A hash of everything that affects later ticks.
ASH_API uint64_t ash_world_hash(const ash_world *world);
