// The way to the window, which is a module of its own.
#pragma once

#include "desktop/desktop.h"

/// Loads the module, or fails with ASH_ERROR_UNSUPPORTED and returns NULL.
const desktop *load_desktop(ash_error *error);
