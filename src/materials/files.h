// What other kinds of file need, to name materials and to define their own.
#pragma once

#include "base/emit.h"
#include "base/folder.h"
#include "base/schema.h"

// Adds the materials of a mapping. On failure the table is as it was.
bool ash_materials_add_node(ash_materials *materials, const ash_yaml *yaml, const ash_node *root);

// Adds a file that has been read. The images that it names are read as those of `from` are.
ash_status ash_materials_add_named(ash_materials *materials, const char *path,
                                   const ash_bytes *bytes, ash_folder from, ash_error *error);

// Writes every material in full, one to a line that starts with `indent`.
void ash_materials_write(const ash_materials *materials, const char *indent, ash_text *text);

// The table that was written so, with none of the built-in materials under it; or NULL.
ash_materials *ash_materials_from_node(const ash_yaml *yaml, const ash_node *root);

// Reads a material's name, which is the value of `key`.
bool ash_materials_read_name(const ash_materials *materials, const ash_yaml *yaml, const char *key,
                             const ash_node *node, ash_material *material);
