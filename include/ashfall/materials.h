// Materials are data: a table that starts as the built-in one and grows from YAML files.
// docs/reference/materials.md has the format.
#pragma once

#include "base.h"

/// An index into a material table.
typedef uint16_t ash_material;

enum {
    ASH_AIR = 0, ///< The same in every table.
    ASH_NO_MATERIAL = 0xFFFF,
    ASH_MAX_MATERIALS = 4352, ///< Room for 4,096 beside the built-in ones.
    ASH_FIRST_TAG = 0x8000,   ///< Tags are numbered from here; see ash_materials_find_tag.
    ASH_MAX_TAGS = 256,
    ASH_MAX_COLORS = 8, ///< Of one material.
    ASH_MAX_TEXTURE_SIDE = 512,
};

typedef enum ash_phase { ASH_GAS, ASH_LIQUID, ASH_POWDER, ASH_SOLID } ash_phase;

/// The word for a phase in a file, such as "powder"; NULL for a value outside the enum.
ASH_API const char *ash_phase_name(ash_phase phase);

/// sRGB, with straight (not premultiplied) alpha.
typedef struct ash_color {
    uint8_t r, g, b, a;
} ash_color;

typedef struct ash_materials ash_materials;

/// A table of the built-in materials, or NULL on failure. `allocator` may be NULL.
ASH_API ash_materials *ash_materials_create(const ash_allocator *allocator, ash_error *error);

/// Accepts NULL.
ASH_API void ash_materials_destroy(ash_materials *materials);

/// Adds the materials of a file. A name that is already there keeps its index, and changes only in
/// the keys that the file gives, unless one is `phase` or `inherits`. On failure the table is as it
/// was; on success the strings that it gave out before are gone.
ASH_API ash_status ash_materials_add_file(ash_materials *materials, const char *path,
                                          ash_error *error);

/// The same, from `size` bytes of YAML. `name` stands for the file in errors, and may be NULL.
ASH_API ash_status ash_materials_add_text(ash_materials *materials, const char *text, size_t size,
                                          const char *name, ash_error *error);

/// Gives a solid, and the materials that inherit from it, a picture that tiles its terrain at one
/// pixel to a cell. `pixels` has its rows, top first, and is copied; NULL takes the texture away.
/// It affects the table and its strings as ash_materials_add_file does.
ASH_API ash_status ash_materials_set_texture(ash_materials *materials, ash_material material,
                                             int width, int height, const ash_color *pixels,
                                             ash_error *error);

/// The commented YAML of the built-in materials. It is static, and ends in a zero.
ASH_API const char *ash_builtin_materials_text(void);

/// How many materials there are, air included.
ASH_API int ash_materials_count(const ash_materials *materials);

/// The material with this name in any letter case, or ASH_NO_MATERIAL.
ASH_API ash_material ash_materials_find(const ash_materials *materials, const char *name);

/// A material's name, which lives as long as the table; NULL if there is no such material.
ASH_API const char *ash_materials_name(const ash_materials *materials, ash_material material);

/// The tag with this name, such as "metal", in any letter case, or ASH_NO_MATERIAL. Among a
/// filter's materials, a tag stands for every material that has it. It cannot be drawn.
ASH_API ash_material ash_materials_find_tag(const ash_materials *materials, const char *name);

/// Whether a material has a tag. False if either is not in the table.
ASH_API bool ash_materials_has_tag(const ash_materials *materials, ash_material material,
                                   ash_material tag);

/// How many tags there are, from ASH_FIRST_TAG on.
ASH_API int ash_materials_tag_count(const ash_materials *materials);

/// A tag's name, which lives as long as the table; NULL if there is no such tag.
ASH_API const char *ash_materials_tag_name(const ash_materials *materials, ash_material tag);

/// What a list or a palette shows of a material. Its strings belong to the table.
typedef struct ash_material_info {
    const char *name;  ///< NULL if there is no such material.
    const char *about; ///< "" if it has none.
    const char *group; ///< A heading to list it under. Without one, its phase's: "powders".
    bool added;        ///< An added file defines or changes it.
    ash_phase phase;
    float weight; ///< Kilograms a cubic meter.
    float flow;   ///< From 0 to 1, the freest.
    float glow;   ///< From 0 to 1.
    int health;   ///< Hit points; 0 cannot be damaged.
    bool anchored, porous, flame;
    bool burns, quenches, corrodes, explodes;
    int lifetime;      ///< Ticks; 0 for ever.
    float temperature; ///< Of a new cell, in °C.
    float conducts;    ///< From 0 to 1, as metal does.
    int strength;      ///< Against blasts. A solid with 0 cannot be broken.
    int color_count;
    ash_color colors[ASH_MAX_COLORS];
    const char *label;    ///< Its name as a player reads it: "TNT", or "Molten metal".
    const char *keywords; ///< Other words that a search finds it by, with spaces between.
} ash_material_info;

/// A material's properties, with those that it inherits. Zeroed if there is no such material.
ASH_API ash_material_info ash_materials_info(const ash_materials *materials, ash_material material);

/// How well a search fits a material, from not at all to best.
typedef enum ash_search_rank {
    ASH_NOT_FOUND,
    ASH_FOUND_IN_ABOUT,
    ASH_FOUND_IN_KEYWORDS, ///< Or in its tags, its group, or words such as "flammable".
    ASH_FOUND_IN_NAME,     ///< A label counts as a name.
    ASH_FOUND_NAME_START,
    ASH_FOUND_NAME,
} ash_search_rank;

/// How well a material fits all the words that a player has typed, in any letter case. A word may
/// be unfinished. List the materials of the highest rank first.
ASH_API ash_search_rank ash_materials_search(const ash_materials *materials, ash_material material,
                                             const char *query);

/// Says in words what a material does: how it melts, burns, corrodes, ends, reacts and so on.
/// Each is a line that ends in a newline, such as "lasts 240 ticks, then becomes air". Like
/// snprintf, it writes at most `size` bytes, the last a zero, and returns the length of the whole
/// text.
ASH_API size_t ash_materials_describe(const ash_materials *materials, ash_material material,
                                      char *text, size_t size);
