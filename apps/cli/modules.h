// The parts of the program that are loaded only when they are needed. Each is NULL on failure.
#pragma once

#include "desktop/desktop.h"
#include "lettering/lettering.h"

const desktop *load_desktop(ash_error *error);
const lettering *load_lettering(ash_error *error);
