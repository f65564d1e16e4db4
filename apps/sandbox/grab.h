// The grab tool. It holds a body, or tears a piece out of terrain and holds that, or else sweeps
// loose matter along.
//
// A lump from deep down is wider than any way out, so it passes through terrain until it is clear.
#pragma once

#include "sandbox/sandbox.h"

void grab_press(sandbox *box);
void grab_hold(sandbox *box);
void grab_release(sandbox *box);
