// Switching between worlds: opening, clearing, restarting, undo and redo.
#pragma once

#include "sandbox/history.h"

#include <ashfall/scene.h>

// These two return NULL after showing an error. The second destroys the scene.
ash_world *create_world(sandbox *box, int width, int height, const ash_materials *materials);
ash_world *start_scene(sandbox *box, ash_scene *scene);

// Switches to a new world as a step of undo, and takes ownership of it. For NULL it returns false.
bool enter_world(sandbox *box, ash_world *world, const char *title, int scene);

// The same for a level.
bool enter_level(sandbox *box, level *entered);

// Undoes for a `direction` of -1, and redoes for 1.
void undo_or_redo(sandbox *box, int direction);
void clear_world(sandbox *box);
void restart_world(sandbox *box);
