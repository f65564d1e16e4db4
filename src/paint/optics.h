// What each material does to the light that passes through it.
#pragma once

#include "materials/table.h"

enum {
    DEPTH_ONE = 1024, // An optical depth of 1, which lets 37% of the light through.
    DEPTH_MOST = 4095,
    GLOWING_DEPTH = DEPTH_ONE / 8, // The most for matter that glows, so that its light gets out.
    FALLING_DEPTH = DEPTH_ONE / 8, // Of falling powder, whose grains would make shadows flicker.
};

typedef struct ash_optics {
    bool opaque;
    uint16_t depth[3]; // Otherwise, the optical depth of one cell for red, green and blue.
} ash_optics;

ash_optics ash_optics_of(const ash_materials *materials, ash_material material);
