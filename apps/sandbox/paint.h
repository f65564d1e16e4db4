// Painting the world or the classic fire into RGBA pixels.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

// The library's view of a part of the world, with the player's settings.
ash_view player_view(const sandbox *box, area part, int scale);

// Paints a part of the world, or all of the classic fire if that is shown.
bool paint_stage(sandbox *box, area part, int scale, uint8_t *pixels, size_t stride);

// Paints any world, or of a large one the part around `center`, to fill a picture.
bool paint_thumbnail(ash_world *world, point center, uint8_t *pixels, area size);
