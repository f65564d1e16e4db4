// What a shell in C can do besides sandbox.h.
#pragma once

#include "sandbox/sandbox.h"

#include <ashfall/world.h>

/// Starts on a world of the caller's, with nothing to undo. It takes ownership, even if it
/// fails. `name` is the scene's or file's.
bool sandbox_start_on(sandbox *box, ash_world *world, const char *name);

/// The world on the stage, until the next call that may change it.
const ash_world *sandbox_world(const sandbox *box);
