// What scenes and saves need in order to name, define and write materials.
#pragma once

#include "base/emit.h"
#include "base/folder.h"
#include "base/schema.h"

// A table is changed through a draft, a copy of its definitions with nothing compiled. So a file
// with an error changes nothing, and many files are compiled once. NULL if memory runs out.
ash_materials *ash_materials_draft(const ash_materials *materials, ash_error *error);

// These add a mapping, or a file whose images are in `folder`. After a failure the draft can only
// be discarded. `error` cannot be NULL.
bool ash_draft_add_node(ash_materials *draft, const ash_yaml *yaml, const ash_node *root);
bool ash_draft_add_text(ash_materials *draft, const char *text, size_t size, const char *name,
                        const ash_folder *folder, ash_error *error);

// Frees a draft. If it is `complete`, it first replaces the table; if not, `error` already says
// why.
ash_status ash_materials_adopt(ash_materials *materials, ash_materials *draft, bool complete,
                               ash_error *error);

// Makes a draft, adds a file's text to it, and adopts it. `folder` and `error` may be NULL.
ash_status ash_materials_add_in_folder(ash_materials *materials, const char *text, size_t size,
                                       const char *name, const ash_folder *folder,
                                       ash_error *error);

// Writes every material in full, one to a line that starts with `indent`.
void ash_materials_write(const ash_materials *materials, const char *indent, ash_text *text);

// Reads what ash_materials_write wrote, as a table with no other materials. NULL on failure.
ash_materials *ash_materials_from_node(const ash_yaml *yaml, const ash_node *root);

// Reads a material's name, which is the value of `key`.
bool ash_materials_read_name(const ash_materials *materials, const ash_yaml *yaml, const char *key,
                             const ash_node *node, ash_material *material);

// The same for a selector: a material's name, or "any" and a tag's. See material_is in table.h.
bool ash_materials_read_selector(const ash_materials *materials, const ash_yaml *yaml,
                                 const char *key, const ash_node *node, ash_material *selector);
void ash_emit_selector(ash_text *text, const ash_materials *materials, ash_material selector);
