// The files that a fire can be given: a palette and a mask. Each is added to `inputs`.
#pragma once

#include "lettering/lettering.h"
#include "media/inputs.h"

#include <ashfall/fire.h>

/// `name` is a built-in palette's or a file's.
bool load_palette(const char *name, ash_palette *palette, input_files *inputs, ash_error *error);

/// The shape in a PNG: what is not transparent, or in an opaque picture, what differs from the
/// border's color. So white on black, black on white, and both on gray all work.
bool load_mask(const char *path, fuel_mask *mask, input_files *inputs, ash_error *error);
