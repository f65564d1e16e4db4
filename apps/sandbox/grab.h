// The grab tool. It holds a body, or tears a piece out of terrain and holds that, or else sweeps
// loose matter along.
//
// A lump from deep down is wider than any way out, so it passes through terrain until it is clear.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/bodies.h>

// Bodies and switches can be small, so for these two a near miss counts.
ash_body body_near(const sandbox *box, cell at);
bool flip_near(sandbox *box, cell at);

void grab_press(sandbox *box);
void grab_hold(sandbox *box);
void grab_release(sandbox *box);
