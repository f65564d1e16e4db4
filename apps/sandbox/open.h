// Opening files and stored worlds. Each is first made into a world of its own, so that a failure at
// any point leaves the present world as it was.
#pragma once

#include "sandbox/sandbox.h"

// Frees the files from sandbox_attach.
void free_attachments(sandbox *box);
