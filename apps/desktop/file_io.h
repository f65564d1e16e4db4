// Reading and writing whole files.
#pragma once

#include <ashfall/base.h>

// The bytes, for SDL_free; or NULL with errno set.
void *read_file(const char *path, size_t *size);

// Whatever goes wrong, a file that was there stays whole.
bool write_file(const char *path, const void *bytes, size_t size, ash_error *error);
