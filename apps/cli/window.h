// Loading the window's code, which is a separate shared library.
#pragma once

#include "desktop/desktop.h"

/// Loads the module, or fails with ASH_ERROR_UNSUPPORTED and returns NULL.
const desktop *load_desktop(ash_error *error);
