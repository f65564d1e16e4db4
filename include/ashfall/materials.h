// Materials are data: a table that starts as the built-in one and grows from YAML files.
#pragma once

#include "base.h"

/// An index into a material table.
typedef uint16_t ash_material;

enum {
    ASH_AIR = 0, ///< The same in every table.
    ASH_NO_MATERIAL = 0xFFFF,
    ASH_MAX_MATERIALS = 4096,
};

typedef enum ash_phase { ASH_GAS, ASH_LIQUID, ASH_POWDER, ASH_SOLID } ash_phase;

typedef struct ash_materials ash_materials;

/// A table of the built-in materials, or NULL on failure. `allocator` may be NULL.
ASH_API ash_materials *ash_materials_create(const ash_allocator *allocator, ash_error *error);

/// Accepts NULL.
ASH_API void ash_materials_destroy(ash_materials *materials);

/// How many materials there are, air included.
ASH_API int ash_materials_count(const ash_materials *materials);

/// The material with this name in any letter case, or ASH_NO_MATERIAL.
ASH_API ash_material ash_materials_find(const ash_materials *materials, const char *name);

/// A material's name, which lives as long as the table; NULL if there is no such material.
ASH_API const char *ash_materials_name(const ash_materials *materials, ash_material material);
