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
#include "scene/packed.h"
#include "world/errand.h"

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
    int size[2];
    uint64_t seed;
    int edges;
    bool collapse;
    int64_t ticks;
    ash_snapshot *start; // NULL unless it starts from a save.
    ASH_ARRAY(ash_entry) entries;
    ASH_ARRAY(uint64_t) commands; // Packed, one for each entry. The scene owns what they point to.
};

// The context of a scene's forms.
typedef struct ash_loader {
    ash_scene *scene;
    ash_yaml yaml;
    int64_t stamp_cells;
    bool trusts_names; // A recording or a save may have bodies and characters that no entry makes.
    bool recorded;     // Its commands may be ones that cannot be carried out.
    ash_map work;      // The cells that the entries cover, by tick.
    ash_map body_names, character_names; // Those that the entries so far have made.

    // The entry that is being read. What its command points to is released if that fails.
    ash_entry entry;
    ash_command command;
    bool does_nothing;
} ash_loader;

// Reads the list under `draw`.
bool ash_load_entries(ash_loader *loader, const ash_node *list);

// Releases a stamp's cells and colors, or those of a paste.
void ash_release_cells(const ash_allocator *allocator, const ash_command *command);

// Counts the entry that has been read against the limit on work.
bool ash_admit_entry(ash_loader *loader, int line);

// Makes a save the scene's start, with its definition and materials. The others read a top key.
bool ash_scene_take_save(ash_scene *scene, const void *save, size_t size, const char *name,
                         ash_error *error);
bool ash_load_save_file(const ash_loader *loader, const ash_node *path);
bool ash_load_save_text(const ash_loader *loader, const ash_node *text);

// Rows for the key tables of entries, each of which has its own KEY.
#define ANYWHERE .low = -ASH_MAX_COORDINATE, .high = ASH_MAX_COORDINATE
// clang-format off
#define TIMING_KEYS \
    {KEY("tick", timing.tick, ash_read_int64), .high = MAX_SCENE_TICK}, \
    {KEY("after", timing.tick, ash_read_int64), .high = MAX_SCENE_TICK}, \
    {KEY("every", timing.every, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK}, \
    {KEY("until", timing.until, ash_read_int64), .low = 1, .high = MAX_SCENE_TICK}
#define TRAIT_KEYS \
    {KEY("kinematic", traits.kinematic, ash_read_bool)}, \
    {KEY("category", traits.category, ash_read_int64), .high = UINT32_MAX}, \
    {KEY("mask", traits.mask, ash_read_int64), .high = UINT32_MAX}, \
    {KEY("user", traits.user, ash_read_uint64)}
// clang-format on

static const char *const POINT[] = {"x", "y", NULL};
static const char *const SIZE[] = {"width", "height", NULL};
static const char *const RECT[] = {"x", "y", "width", "height", NULL};
static const char *const VELOCITY[] = {"x speed", "y speed", NULL};

// Checks what TIMING_KEYS have read, and makes it the time of the entry.
bool ash_time_entry(ash_loader *loader, const ash_node *node, ash_timing timing);

// Fails for a key of an entry that does not go with another.
bool ash_fail_company(const ash_yaml *yaml, const ash_node *node, const char *key,
                      const char *other);

// Whether an order may use a name. One that no earlier entry has given is a slip, which would
// otherwise do nothing unseen.
bool ash_name_is_known(const ash_loader *loader, const ash_map *names, const char *name);

// What bodies.c adds to entries.
typedef struct ash_trait_fields {
    bool kinematic;
    int64_t category, mask;
    uint64_t user;
} ash_trait_fields;

ash_body_traits ash_traits_from(const ash_trait_fields *value, const ash_trait_fields *given);
ash_key_reader ash_read_body_name; // char[ASH_BODY_NAME_SIZE]
ash_key_reader ash_read_ref;       // ash_body_ref: a name, or "#" and a handle.
bool ash_load_colors(ash_loader *loader, const ash_node *list, ash_command *command);
bool ash_check_new_body(const ash_loader *loader, const ash_node *node, const ash_command *command);
bool ash_is_body_order(const ash_node *entry);
bool ash_load_body_order(ash_loader *loader, const ash_node *node);

// An entry with a shape.
bool ash_load_shaped(ash_loader *loader, const ash_node *node);

// One with the key "character".
bool ash_load_character(ash_loader *loader, const ash_node *node);

// One with the key "paste".
bool ash_load_paste(ash_loader *loader, const ash_node *node);

// What the characters of a map, or the colors of an image, stand for.
typedef struct ash_legend {
    const ash_node *node; // NULL if there is none, and then every mark is `otherwise`.
    ash_material otherwise;
    ash_map places; // From a character or color to its place in `node`.
    ash_material *materials;
} ash_legend;

// These two set the size and cells of a stamp. The cells are the caller's, after a failure too.
// They fill in the rest of the legend, which ash_legend_free then releases.
bool ash_load_map(ash_loader *loader, const ash_node *map, ash_legend *legend, ash_shape *stamp);
bool ash_load_image(ash_loader *loader, const ash_node *path, ash_legend *legend, ash_shape *stamp,
                    const ash_color **colors); // NULL, or where its pixels go.

// Turns a legend's key into the number that it is looked up by.
typedef bool ash_mark_reader(const ash_yaml *yaml, const ash_node *key, uint32_t *mark);

bool ash_legend_read(const ash_loader *loader, ash_legend *legend, ash_mark_reader *read_mark);
void ash_legend_free(const ash_loader *loader, ash_legend *legend);

// False if the legend lacks the mark.
static inline bool legend_find(const ash_legend *legend, uint32_t mark, ash_material *material) {
    const int place = ash_map_get(&legend->places, mark);
    *material = place < 0 ? legend->otherwise : legend->materials[place];
    return place >= 0 || !legend->node;
}

// Reads a packed array with an item for each cell of a rect or stamp, within the limits. NULL on
// failure.
void *ash_load_packed(ash_loader *loader, const char *key, const ash_node *node,
                      const ash_shape *shape, size_t item_size);

// Fails for an index under "cells" that is neither a material's nor ASH_NO_MATERIAL.
bool ash_check_cell(const ash_loader *loader, const ash_node *cells, ash_material material);

// Gives a stamp room for its cells, within the limits, or is NULL. `what` names it in errors.
ash_material *ash_stamp_allocate(ash_loader *loader, int line, const char *what, int64_t width,
                                 int64_t height, ash_shape *stamp);
