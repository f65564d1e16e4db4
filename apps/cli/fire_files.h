// The files that a fire can be given: a palette and a mask.
#pragma once

#include <ashfall/fire.h>

/// `name` is a built-in palette's or a file's.
bool load_palette(const char *name, ash_palette *palette, ash_error *error);

typedef struct fuel_mask {
    uint8_t *fuel; ///< For the caller to free, even after a failure.
    int width, height;
} fuel_mask;

/// The shape in a PNG: what is not transparent, or in an opaque picture, what stands out from the
/// border. So white on black and black on white both work.
bool load_mask(const char *path, fuel_mask *mask, ash_error *error);
