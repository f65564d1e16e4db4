// Marks: colors that cells of powder and solids carry with them, and that change nothing else.
//
// Blasts and fire leave scorch, and a liquid with the key `stains` wets or stains what it touches.
// Those need no calls. A game can also tint cells, and draw a picture that keeps its colors.
#pragma once

#include "commands.h"

/// Short for applying an ASH_COMMAND_TINT. The cells keep their texture. The color's alpha is the
/// tint's strength, in six steps, and 0 takes off a tint or a picture's colors.
ASH_API ash_status ash_tint(ash_world *world, ash_shape shape, ash_color color);

/// Short for applying an ASH_COMMAND_DRAW with a color for each cell of a stamp or rect, top row
/// first. A stamp brings its own materials. Powder and solids keep the colors, but for their alpha.
ASH_API ash_status ash_draw_picture(ash_world *world, ash_shape shape, ash_material material,
                                    const ash_color *colors);
