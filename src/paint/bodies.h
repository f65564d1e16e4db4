// The colors of bodies' cells, for the overlay.
#pragma once

#include "bodies/bodies.h"
#include "paint/overlay.h"

// The color of one of a body's cells at a level of brightness, without any embers.
ash_pixel ash_body_pixel(const ash_frame *frame, const ash_rigid *body, int x, int y, int level);

// Whether a body is so small that, turned, its cells alone would not show its shape.
bool ash_body_needs_rim(const ash_rigid *body);
void ash_overlay_rim(ash_overlay_builder *builder, const ash_frame *frame, const ash_rigid *body);
