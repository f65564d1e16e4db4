// Changing the materials of the present world. That takes a new level, which inherits the old
// one's document, its start for Restart, and its replay.
#pragma once

#include "sandbox/history.h"

// Goes on with the present world and other materials, as a step of undo. `name` is their file's.
bool change_materials(sandbox *box, const ash_materials *materials, const char *name);

// The newest of the earlier replays that lead up to the present recording, or NULL.
earlier_replay *last_earlier_replay(const sandbox *box);
int count_earlier_replays(const sandbox *box);
