// Maps, which are pictures made of characters, and the legends of maps and images.
#pragma once

#include "ashfall/materials.h"
#include "base/map.h"
#include "base/schema.h"

// What the characters of a map, or the colors of an image, stand for.
typedef struct ash_legend {
    const ash_node *node; // NULL if there is none, and then every mark is `otherwise`.
    ash_material otherwise;
    ash_map places; // From a character or color to its place in `node`.
    ash_material *materials;
} ash_legend;

// Turns a legend's key into the number that it is looked up by.
typedef bool ash_mark_reader(const ash_yaml *yaml, const ash_node *key, uint32_t *mark);

// Fills in the rest of a legend from its `node`. Free it after a failure too.
bool ash_legend_read(const ash_yaml *yaml, const ash_materials *materials, ash_legend *legend,
                     ash_mark_reader *read_mark);
void ash_legend_free(const ash_yaml *yaml, ash_legend *legend);

// False if the legend lacks the mark.
static inline bool legend_find(const ash_legend *legend, uint32_t mark, ash_material *material) {
    const int place = ash_map_get(&legend->places, mark);
    *material = place < 0 ? legend->otherwise : legend->materials[place];
    return place >= 0 || !legend->node;
}

// A map is read in two steps, so that the caller can check its size and make room for its cells.
// The first reads the legend too.
bool ash_measure_map(const ash_yaml *yaml, const ash_materials *materials, const ash_node *map,
                     ash_legend *legend, int *width, int *height);
bool ash_fill_map(const ash_yaml *yaml, const ash_node *map, const ash_legend *legend, int width,
                  ash_material *cells);
