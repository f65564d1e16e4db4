// All that the WebAssembly module exports. tools/bindings.ts makes the TypeScript from this.
#pragma once

#include "../sandbox/sandbox.h"
#include "ashfall/ashfall.h"

typedef struct ash_held_file {
    const char *path;
    const void *bytes;
    size_t size;
} ash_held_file;

/// Reads from a list of files in memory, which ends with a NULL path. JavaScript cannot make the
/// function pointer that a reader needs.
ASH_API ash_file_reader ash_held_file_reader(ash_held_file *files);
