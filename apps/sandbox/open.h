// Opening files and stored worlds. Each is first made into a world of its own, so that a failure at
// any point leaves the present world as it was.
#pragma once

#include "sandbox/sandbox.h"

#include <ashfall/scene.h>

ash_world *load_save(const sandbox *box, const uint8_t *bytes, size_t size, ash_error *error);

// Loads a material file by way of a tiny scene that names it. The scene loader adds it to a copy of
// the table, and reads its textures. The file may be left among the attachments.
ash_scene *load_materials(sandbox *box, const ash_materials *table, const char *name,
                          const uint8_t *bytes, size_t size, ash_error *error);

// Frees the files from sandbox_attach.
void free_attachments(sandbox *box);
