// Temperature and blasts. docs/behavior.md has the rules.
//
// Temperatures are in °C, and are kept in eighths of a degree. Air is always at room temperature.
// Each function that changes something is short for one ash_command.
#pragma once

#include "commands.h"

enum {
    ASH_ROOM_TEMPERATURE = 20,
    ASH_MIN_TEMPERATURE = -273,
    ASH_MAX_TEMPERATURE = 3500,
    ASH_MAX_BLAST_RADIUS = 512,
    ASH_MAX_BLAST_POWER = 1000,
};

/// Brings the matter in a shape to a temperature. What cannot be that hot or cold melts, boils,
/// freezes or condenses at once. What does not conduct, such as wall, is left as it is.
ASH_API ash_status ash_set_temperature(ash_world *world, ash_shape shape, float celsius);

/// Adds to the temperature of the matter in a shape, or with negative degrees takes from it.
/// Melting and boiling use the heat up, as they do when it comes from a neighbor.
ASH_API ash_status ash_heat(ash_world *world, ash_shape shape, float degrees);

/// Sets off a blast that carries `radius` cells through air, and less far through matter.
ASH_API ash_status ash_blast(ash_world *world, int x, int y, int radius);

/// Writes the temperatures of a rectangle of the grid into `celsius`, row after row. Places outside
/// the world are at room temperature.
ASH_API void ash_world_read_temperatures(const ash_world *world, int x, int y, int width,
                                         int height, float *celsius);
