// What other kinds of file need, to name materials and to define their own.
#pragma once

#include "base/schema.h"

// Adds the materials of a mapping. On failure the table is as it was.
bool ash_materials_add_node(ash_materials *materials, const ash_yaml *yaml, const ash_node *root);

// Reads a material's name, which is the value of `key`.
bool ash_materials_read_name(const ash_materials *materials, const ash_yaml *yaml, const char *key,
                             const ash_node *node, ash_material *material);
