// What the tools share: reading cells, and drawing the stroke's material.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

// Carries out a command as part of the stroke. Returns false after showing an error.
bool apply_command(sandbox *box, const ash_command *command);

// The materials in an area, or in a body's bounding box, for the caller to free; or NULL.
ash_material *read_cells(sandbox *box, area part);
ash_material *read_body(sandbox *box, const ash_body_info *body);

ash_command stamp_command(ash_command_kind kind, area part, const ash_material *cells);
void draw_shape(sandbox *box, ash_shape shape, float density);
void draw_path_as_body(sandbox *box);

// Replaces whatever is at a stamp's cells with terrain, or with a body.
void stamp_in_place(sandbox *box, area part, const ash_material *cells, bool as_body);

// Adds fuel to the classic fire, or erases it.
void draw_fire_fuel(sandbox *box, ash_shape shape, bool fuel);

// The stroke's shape, if it is a line or rectangle that is drawn when the button is released.
bool pending_shape(const sandbox *box, ash_shape *shape);

// Paints into the picture what the release of the button will draw, and returns where.
area paint_stroke_preview(sandbox *box);
