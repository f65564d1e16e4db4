// Keeping the camera and an endless world's live area together.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/world.h>

// Where the action is: at a character in the live area of an endless world, or else in the middle.
point center_of_interest(const ash_world *world);

// Puts the camera where it is when the world opens.
void frame_world(sandbox *box);

// Brings the live area to the camera. Call it before a tick.
void focus_on_camera(sandbox *box);

// Brings the camera to the live area if a scene, an undo or a restart has moved that out of view.
void follow_live_area(sandbox *box);
