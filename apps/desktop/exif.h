// A camera stores a photo as its sensor saw it, and says in an EXIF tag which way is up. SDL_image
// does not read that tag.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The orientation of a JPEG, PNG or WebP file, from 1 to 8. It is 1, upright, if the file has none.
int exif_orientation(const uint8_t *file, size_t size);

// Copies pixels the right way up, and updates their size.
void exif_turn_upright(int orientation, const uint32_t *from, uint32_t *to, int *width,
                       int *height);
