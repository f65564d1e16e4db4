// The choices for a new world: SANDBOX_NEW_WORLD and its two values.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

enum { NEW_WORLD_CHOICE_COUNT = 11 };

typedef struct new_world {
    cell size; // Zero to suit the stage.
    int edges;
    bool stays; // Terrain does not collapse.
} new_world;

list_item new_world_item(int index);
const char *new_world_group(int index);
bool new_world_chosen(const sandbox *box, int index);
void new_world_choose(sandbox *box, int index);
bool new_world_enabled(const sandbox *box, int index);

// A size with the stage's proportions.
cell size_for_stage(const sandbox *box);

cell new_world_size(const sandbox *box);
void new_world_resize(sandbox *box, sandbox_value side, double cells);
bool new_world_is_endless(const sandbox *box);
