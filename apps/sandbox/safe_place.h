// Finding a place where a character can appear and stay alive.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

// Keeps `feet` if a character has room there and would land safely, and otherwise moves it to the
// nearest safe ground. Returns false if there is none nearby.
bool find_safe_place(sandbox *box, const ash_character_traits *traits, cell *feet);
