// The editor of materials. Each version of its text is applied to the materials from before the
// first, so what the player deletes from the text is gone from the world too.
#pragma once

#include "sandbox/sandbox.h"

#include <ashfall/scene.h>

// A world never loses a material. One that the text has dropped is put in this group, which the
// palette leaves out.
#define UNUSED_GROUP "unused"

typedef struct editor {
    ash_scene *base;          // It holds those materials. NULL before the first edit.
    unsigned table_changes;   // The sandbox's count after the last edit.
    unsigned history_changes; // The history's count then.
    int error_line;
} editor;
