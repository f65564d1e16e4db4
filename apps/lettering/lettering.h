// Words as a fire's mask, in any script and font. This is all that the program sees of the module.
#pragma once

#include <ashfall/base.h>

typedef struct fuel_mask {
    uint8_t *fuel; ///< For the caller to free, even after a failure.
    int width, height;
} fuel_mask;

typedef struct lettering {
    /// Draws UTF-8 text, wrapped to suit a fire of a size. `font` is a file or the name of one of
    /// the system's, or NULL for a bold sans. The system's other fonts supply what it lacks.
    bool (*draw)(const char *text, const char *font, int width, int height, fuel_mask *mask,
                 ash_error *error);
} lettering;

__attribute__((visibility("default"))) extern const lettering ashfall_lettering;
