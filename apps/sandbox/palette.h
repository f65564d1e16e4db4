// The palette: the world's materials, group by group, narrowed by the search.
#pragma once

#include "sandbox/sandbox.h"

// Call it when the world's materials or the search have changed.
void list_materials(sandbox *box);

// These two are parts of sandbox_item.
const char *material_field(sandbox *box, int material, sandbox_field field);
const char *match_group(sandbox *box, int index);

// Appends "#rrggbb" to the text that sandbox_item is building.
void add_color(sandbox *box, const uint8_t rgb[3]);
