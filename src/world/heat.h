// What commands tell a world of the heat that they bring, so that it tracks heat only if it must.
#pragma once

#include "ashfall/heat.h"
#include "world/world.h"

enum { MOST_TEMPERATURE_CHANGE = ASH_MAX_TEMPERATURE - ASH_MIN_TEMPERATURE };

// The HEAT_FLAG_ bits of what a checked command brings into the world.
int ash_drawing_heat_flags(const ash_call *call); // Its materials, temperature and `burning`.
int ash_flame_heat_flags(const ash_call *call);   // Flames.
int ash_burning_heat_flags(const ash_call *call); // Only its `burning`.
int ash_source_heat_flags(const ash_call *call);  // Heat or cold.
