// Darkness, daylight, lights, and the wall behind the cells.
//
// Flames, hot cells and glowing materials are lights by themselves. Light changes how a world
// looks, and never how its matter behaves.
#pragma once

#include "commands.h"

/// Short for applying an ASH_COMMAND_SET_LIGHTING with every member. The change is spread over
/// `fade` ticks.
ASH_API ash_status ash_set_lighting(ash_world *world, ash_lighting lighting, int fade);

/// The lighting at this tick, which may be part of the way through a fade.
ASH_API ash_lighting ash_world_lighting(const ash_world *world);

/// Start from ash_default_light_def, so that new fields get their defaults.
typedef struct ash_light_def {
    const char *name; ///< May be NULL.
    float x, y;
    ash_body body;           ///< 0, or the body that carries it from there on.
    ash_character character; ///< 0, or the character that does.
    ash_light_traits traits;
} ash_light_def;

/// A white light that shines all round, and reaches 100 cells.
ASH_API ash_light_def ash_default_light_def(float x, float y);

/// Short for applying an ASH_COMMAND_MAKE_LIGHT. Returns 0 on failure.
ASH_API ash_light ash_light_create(ash_world *world, const ash_light_def *def, ash_error *error);

/// Short for applying an ASH_COMMAND_DESTROY_LIGHT.
ASH_API ash_status ash_light_destroy(ash_world *world, ash_light light);

/// Short for applying an ASH_COMMAND_PLACE_LIGHT. It takes the light off its carrier.
ASH_API ash_status ash_light_place(ash_world *world, ash_light light, float x, float y);

/// Short for applying an ASH_COMMAND_TUNE_LIGHT.
ASH_API ash_status ash_light_tune(ash_world *world, ash_light light, ash_light_traits traits);

typedef struct ash_light_info {
    ash_light handle; ///< 0 if there is no such light.
    char name[ASH_BODY_NAME_SIZE];
    bool shining; ///< False while its carrier is gone, and then it has no place.
    float x, y;
    ash_body body;
    ash_character character;
    ash_light_traits traits;
} ash_light_info;

/// A light as it is now.
ASH_API ash_light_info ash_light_get(const ash_world *world, ash_light light);

/// The newest light with this name, or 0.
ASH_API ash_light ash_light_named(const ash_world *world, const char *name);

/// Writes up to `capacity` handles, oldest first, and returns how many lights there are.
ASH_API int ash_world_lights(const ash_world *world, ash_light *lights, int capacity);

/// How much light falls on a cell. At 1 a color is shown as it is, and each channel ends near 2.
typedef struct ash_brightness {
    float r, g, b;
    float level; ///< The three as the eye weighs them.
} ash_brightness;

/// One cell of ASH_LAYER_LIGHT, with the ambient light in it; all 0 if memory runs out. It has to
/// light all that is near, so for many places paint that layer once.
ASH_API ash_brightness ash_world_light_at(ash_world *world, int x, int y);

/// Short for applying an ASH_COMMAND_BACKDROP: a wall with a material's pattern or texture, at
/// half its brightness. ASH_AIR takes the wall away.
ASH_API ash_status ash_draw_backdrop(ash_world *world, ash_shape shape, ash_material material);

/// Short for applying an ASH_COMMAND_BACKDROP: a picture of `width` by `height` pixels, one for
/// each cell, which repeats from the corner of `area` until that is covered. The world keeps a
/// copy.
ASH_API ash_status ash_draw_backdrop_picture(ash_world *world, ash_shape area, int width,
                                             int height, const ash_color *pixels);
