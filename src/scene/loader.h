// What a scene is made of, and the parts that load one.
//
// Loading turns every entry into an ash_command, and maps and images into stamps, so that all of a
// file's faults show before there is a world and starting one is only a loop over commands.
#pragma once

#include "ashfall/commands.h"
#include "ashfall/saves.h"
#include "ashfall/scene.h"
#include "base/folder.h"
#include "base/map.h"
#include "base/schema.h"
#include "materials/map.h"
#include "scene/packed.h"
#include "world/timed_command.h"

// In all of a scene's maps, images and packed arrays: the largest world, twice over.
enum { MAX_STAMP_CELLS = 2 * ASH_MAX_WORLD_SIDE * ASH_MAX_WORLD_SIDE };

#define MAX_SCENE_TICK ((double)LAST_TICK)

typedef struct ash_entry {
    ash_timing timing;
    int line;
    bool on_loading; // It has neither `tick` nor `after`.
    bool early;      // It has `after`.
} ash_entry;

struct ash_scene {
    ash_allocator allocator;
    ash_materials *materials;
    char name[512]; // Of its file, as much as an error shows.
    char *about;
    char *generator;   // The text of its description, or NULL.
    ash_world_def def; // Only its size, seed and settings.
    int64_t ticks;
    ash_snapshot *start; // NULL unless it starts from a save.
    ASH_ARRAY(ash_entry) entries;
    ASH_ARRAY(uint64_t) commands; // Packed, one for each entry. The scene owns what they point to.
};

// The state of loading one scene, which key readers get as their context.
typedef struct ash_loader {
    ash_scene *scene;
    ash_yaml yaml;
    int64_t stamp_cells;
    bool trusts_names; // A recording or a save may have bodies and characters that no entry makes.
    bool recorded;     // Its commands may be ones that cannot be carried out.
    ash_map work;      // The cells that the entries cover, by tick.
    ash_map names;     // Of the bodies and characters that the entries so far have made.
} ash_loader;

// Reads the list under `draw`.
bool ash_load_entries(ash_loader *loader, const ash_node *list);

// Releases a stamp's cells and colors, or those of a paste.
void ash_release_cells(const ash_allocator *allocator, const ash_command *command);

// Counts an entry against the limit on work.
bool ash_count_entry_work(ash_loader *loader, const ash_entry *entry, const ash_command *command);

// Gives the scene a copy of a generator's text. False if memory runs out.
bool ash_scene_keep_generator(ash_scene *scene, const char *text);

// Makes a save the scene's start, with its definition and materials. The others read a top key.
bool ash_scene_take_save(ash_scene *scene, const void *save, size_t size, const char *name,
                         ash_error *error);
bool ash_load_save_file(const ash_loader *loader, const ash_node *path);
bool ash_load_save_text(const ash_loader *loader, const ash_node *text);

// These two set the size and cells of a stamp. The cells are the caller's, after a failure too.
// They fill in the rest of the legend, which ash_legend_free then releases.
bool ash_load_map(ash_loader *loader, const ash_node *map, ash_legend *legend, ash_shape *stamp);
bool ash_load_image(ash_loader *loader, const ash_node *path, ash_legend *legend, ash_shape *stamp,
                    const ash_color **colors); // NULL, or where its pixels go.

// Reads a packed array with an item for each cell of a rect or stamp, within the limits. NULL on
// failure.
void *ash_load_packed(ash_loader *loader, const char *key, const ash_node *node,
                      const ash_shape *shape, size_t item_size);

// Fails for an index under "cells" that is neither a material's nor ASH_NO_MATERIAL.
bool ash_check_cell(const ash_loader *loader, const ash_node *cells, ash_material material);

// Gives a stamp room for its cells, within the limits, or is NULL. `what` names it in errors.
ash_material *ash_stamp_allocate(ash_loader *loader, int line, const char *what, int64_t width,
                                 int64_t height, ash_shape *stamp);
